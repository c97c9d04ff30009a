package check

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// Origins is a set of the lines at which a block has come by undefined values.
type Origins uint32

const (
	// maxOrigins lines have a bit of their own, and any more share the last.
	maxOrigins = 31
	// Contested is the origin of what is read from bytes that another thread races to write.
	Contested Origins = 1 << maxOrigins
)

// Cause is a way to come by an undefined value.
type Cause uint8

// The causes.
const (
	UnwrittenMemory Cause = iota
	UnwrittenLocal
	AbsentLane
	DivisionByZero
	// RefusedLoad has its finding already. It is followed only to learn which outputs it spoils.
	RefusedLoad
)

// Undefined finds reads of shared and global bytes that nobody wrote. Correct kernels often read
// such bytes and drop them, so a read is an error only once the machine says that its value is used.
type Undefined struct {
	Log *Log
	// Loaded is told which bytes of a lane's load are undefined.
	Loaded func(lane uint8, bytes uint32, from Origins)
	// UsedContested is set once a [Contested] value is used.
	UsedContested bool

	origins []origin
}

type origin struct {
	site             program.Site
	cause            Cause
	subject, message string
	count            int
	// suspect reads deserve a warning even if nothing uses them.
	suspect bool
	use     []finding.Location
}

// Access implements [Listener].
func (u *Undefined) Access(a *Access) {
	defined, base, size := a.Region.Defined, a.Region.Base, a.Size
	if defined == nil || defined.SurelyHas(int(a.Span.Start-base), int(a.Span.End-base)) {
		return
	}
	all := uint32(1)<<size - 1
	for _, lane := range a.Lanes {
		offset := int(a.Address[lane%alu.WarpSize] - base)
		written := defined.Get(offset, size)
		if written == all {
			continue
		}
		if a.Kind != program.Store {
			u.read(a, lane, offset, all&^written)
		}
		if a.Kind != program.Load {
			defined.Set(offset, size)
		}
	}
}

func (u *Undefined) read(a *Access, lane uint8, offset int, missing uint32) {
	from := u.Obtain(a.Line, UnwrittenMemory, a.Region.Name, !IsPadding(a.Instruction, missing, a.Size), func() string {
		return fmt.Sprintf("%s %s offset %d of %s, which nothing has written",
			u.Log.Thread(a.thread(lane)), a.Verb(), a.Region.Defined.Missing(offset, a.Size).First, a.Region.Name)
	})
	if a.Kind == program.Atomic {
		u.Use(from, a.Line, "an atomic builds on the value here")
	} else {
		u.Loaded(lane, missing, from)
	}
}

// IsPadding reports whether an access's undefined bytes may be a struct's padding. A struct is
// copied as integers, none of which is all padding.
func IsPadding(in *program.Instruction, undefinedBytes uint32, size int) bool {
	return !in.Type.IsFloat() && undefinedBytes != 1<<size-1
}

// Obtain counts an undefined value that a thread gets at a line.
func (u *Undefined) Obtain(site program.Site, cause Cause, subject string, suspect bool, describe func() string) Origins {
	i := slices.IndexFunc(u.origins, func(o origin) bool { return o.site == site && o.cause == cause && o.subject == subject })
	if i < 0 {
		i, u.origins = len(u.origins), append(u.origins, origin{site: site, cause: cause, subject: subject})
	}
	o := &u.origins[i]
	if o.count == 0 || suspect && !o.suspect {
		o.message = describe()
	}
	o.count, o.suspect = o.count+1, o.suspect || suspect
	return 1 << min(i, maxOrigins-1)
}

// Use notes that undefined values reach an output or a decision.
func (u *Undefined) Use(from Origins, site program.Site, how string) {
	u.UsedContested = u.UsedContested || from&Contested != 0
	for i := range u.origins {
		if o := &u.origins[i]; from>>min(i, maxOrigins-1)&1 != 0 && o.use == nil {
			o.use = u.Log.Related(site, how)
		}
	}
}

// Unused ends the message of a finding that is only a warning, because its value does not matter.
const Unused = "; the value reaches no output or decision"

// End reports the block's undefined reads, and forgets them.
func (u *Undefined) End() {
	for _, o := range u.origins {
		place, rule := u.Log.Places[o.site], finding.Uninitialized
		if o.cause == DivisionByZero {
			rule = finding.Crash
		}
		found := rule.At(place.File, place.Line, o.message)
		if found.Subject, found.Related = o.subject, o.use; o.count > 1 {
			found.Count = o.count
		}
		if o.use == nil {
			found.Severity, found.Message = finding.Warning, o.message+Unused
		}
		if o.cause != RefusedLoad && (o.use != nil || o.suspect) {
			u.Log.Add(found)
		}
	}
	u.origins = u.origins[:0]
}

// Sync implements [Listener]. Order makes no byte defined.
func (*Undefined) Sync(Sync) {}
