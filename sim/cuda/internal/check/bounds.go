package check

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// Permitted reports whether the access's instruction may touch its region at all.
func Permitted(a *Access) bool {
	region := a.Region
	readOnly := region.Space == ptx.Const || region.Space == ptx.Param
	return !region.Freed && (a.Space == ptx.Generic || a.Space == region.Space) && (a.Kind == program.Load || !readOnly)
}

// Refuse reports a lane's access that cannot be made. Its Region is nil if there is none.
func (l *Log) Refuse(a *Access, lane uint8) {
	address, region := a.Address[lane], a.Region
	fault := Fault{Rule: finding.OutOfBounds, Site: a.Line, Subject: a.Verb() + " through a wild pointer"}
	if region != nil {
		fault.Subject = a.Verb() + " " + region.Name
	}
	if region != nil && Permitted(a) && region.Holds(address, a.Size) {
		fault.Rule = finding.Misaligned
	}
	l.Report(fault, func(f *finding.Finding) {
		f.Message = fmt.Sprintf("%s %s %s ", l.Thread(a.thread(lane)), a.Verb(), bytes(a.Size))
		if region == nil {
			f.Message += describeWild(address)
			return
		}
		f.Message += fmt.Sprintf("at offset %d of %s, ", int64(address-region.Base), region.Name)
		switch {
		case region.Freed:
			f.Message += "which has been freed"
		case a.Space != ptx.Generic && a.Space != region.Space:
			f.Message += fmt.Sprintf("with an instruction for %s memory", a.Space)
		case !Permitted(a):
			f.Message += "which kernels can only read"
		case fault.Rule == finding.Misaligned:
			f.Message += fmt.Sprintf("which is not aligned to %d bytes", a.Size)
		default:
			f.Message += "which has " + bytes(region.Size)
		}
	})
}

func describeWild(address uint64) string {
	if memory.IsNull(address) {
		return "through a null pointer"
	}
	return "through a pointer to no device memory, such as one to the host's own"
}

func bytes(n int) string {
	if n == 1 {
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", n)
}
