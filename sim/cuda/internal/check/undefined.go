package check

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// Undefined finds reads of shared and global bytes that nobody wrote.
type Undefined struct{ Log *Log }

// Access implements [Listener].
func (u Undefined) Access(a *Access) {
	defined, base, size := a.Region.Defined, a.Region.Base, a.Size
	if defined == nil {
		return
	}
	all := uint32(1)<<size - 1
	for _, lane := range a.Lanes {
		offset := int(a.Address[lane%32] - base)
		written := defined.Get(offset, size)
		if written == all {
			continue
		}
		if a.Kind != program.Store && usesUndefined(a, written) {
			u.report(a, lane, offset)
		}
		if a.Kind != program.Load {
			defined.Set(offset, size)
		}
	}
}

// usesUndefined forgives an integer that is partly written: that is how a struct with padding is copied.
func usesUndefined(a *Access, written uint32) bool {
	if a.Type.IsFloat() {
		return true
	}
	size := a.Type.Size()
	for start := 0; start < a.Size; start += size {
		if written>>start&(1<<size-1) == 0 {
			return true
		}
	}
	return false
}

func (u Undefined) report(a *Access, lane uint8, offset int) {
	u.Log.Report(Fault{Rule: finding.Uninitialized, Site: a.Line}, func(f *finding.Finding) {
		f.Subject = a.Region.Name
		f.Message = fmt.Sprintf("%s %s offset %d of %s, which nothing has written",
			u.Log.Thread(a.thread(lane)), a.verb(), a.Region.Defined.Missing(offset, a.Size).First, a.Region.Name)
	})
}

// Sync implements [Listener]. Order makes no byte defined.
func (Undefined) Sync(Sync) {}
