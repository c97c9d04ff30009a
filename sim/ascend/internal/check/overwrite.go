package check

import (
	"slices"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

// Past this many clashes in one buffer, each new one is reported at once.
const maxClashes = 1024

// clash is a range of global memory that two cores wrote in no order. Kernels do that on purpose at
// the seam between two cores' shares, and write the right value after a barrier. So a clash is a
// race only if the range is read, or the launch ends, before it is overwritten.
type clash struct {
	race
	high int64
}

// postpone reports whether it took the race.
func (r *races) postpone(found race, high int64) bool {
	clashes := r.clashes[found.buffer]
	if n := len(clashes); n > 0 && clashes[n-1].high == found.offset && clashes[n-1].earlier == found.earlier && clashes[n-1].later == found.later {
		clashes[n-1].high = high
		return true
	}
	if len(clashes) >= maxClashes {
		return false
	}
	if len(clashes) == 0 && !slices.Contains(r.clashed, found.buffer) {
		r.clashed = append(r.clashed, found.buffer)
	}
	r.clashes[found.buffer] = append(clashes, clash{found, high})
	return true
}

// settle applies an access to the clashes that it touches.
func (r *races) settle(pipe trace.Pipe, access *trace.Access) {
	if access.Mode == trace.Change || len(r.clashes[access.Buffer]) == 0 {
		return
	}
	writes := access.Mode == trace.Store || access.Mode == trace.Write
	for low, high := range runs(access) {
		touched := func(c clash) bool { return c.offset < high && low < c.high }
		if !slices.ContainsFunc(r.clashes[access.Buffer], touched) {
			continue
		}
		var left []clash
		for _, c := range r.clashes[access.Buffer] {
			switch {
			case touched(c) && !writes:
				r.report(c.race)
			case touched(c) && r.order.after(pipe, &c.earlier) && r.order.after(pipe, &c.later):
				left = c.appendOutside(left, low, high)
			default:
				left = append(left, c)
			}
		}
		r.clashes[access.Buffer] = left
	}
}

func (c clash) appendOutside(clashes []clash, low, high int64) []clash {
	if c.offset < low {
		clashes = append(clashes, clash{c.race, low})
	}
	if high < c.high {
		c.offset = high
		clashes = append(clashes, c)
	}
	return clashes
}

func (r *races) reportClashes() {
	for _, buffer := range r.clashed {
		for _, c := range r.clashes[buffer] {
			r.report(c.race)
		}
	}
}
