package check

import (
	"iter"
	"slices"

	"github.com/owners/owners/sim/ascend/internal/trace"
)

const (
	pageSize   = 4096
	groupBits  = 6
	groupPages = 1 << groupBits
	// A page forgets its oldest visits beyond this. That bounds memory, and can only hide a race.
	maxVisits = 192
	// mergeDepth is how far back a visit looks for one of the same loop that it continues.
	mergeDepth = 8
)

// visit is an access without its address.
type visit struct {
	at    *trace.Label
	core  int32
	epoch uint32
	lane  trace.Pipe
	mode  trace.Mode
	raw   bool
}

func (v *visit) pipe() trace.Pipe {
	if v.lane == scalarLoads {
		return trace.S
	}
	return v.lane
}

// stay is a visit to the bytes [low, high) of one page.
type stay struct {
	visit
	low, high int32
}

// history remembers the latest accesses to each byte of one memory.
type history struct {
	groups map[int64]*[groupPages]page
	// The next access mostly falls in the latest group, which saves looking it up.
	latest       *[groupPages]page
	latestNumber int64
}

func (h *history) page(number int64) *page {
	if group := number >> groupBits; h.latest == nil || group != h.latestNumber {
		if h.groups == nil {
			h.groups = map[int64]*[groupPages]page{}
		}
		if h.latest, h.latestNumber = h.groups[group], group; h.latest == nil {
			h.latest = new([groupPages]page)
			h.groups[group] = h.latest
		}
	}
	return &h.latest[number&(groupPages-1)]
}

// page holds its stays, oldest first.
type page struct {
	stays []stay
	// The last few stays, as many as rising, end at or below top. A scalar loop walks upwards and
	// leaves a stay for each element, which its next access then need not look at.
	rising int
	top    int32
}

// inReach returns the stays that may overlap a range that starts at low.
func (p *page) inReach(low int32) []stay {
	if low >= p.top {
		return p.stays[:len(p.stays)-p.rising]
	}
	return p.stays
}

// parts yields each page's number with its share of a range.
func parts(low, high int64) iter.Seq2[int64, stay] {
	return func(yield func(int64, stay) bool) {
		for number := low / pageSize; number*pageSize < high; number++ {
			start := number * pageSize
			if !yield(number, stay{low: int32(max(low-start, 0)), high: int32(min(high-start, pageSize))}) {
				return
			}
		}
	}
}

type byteRange struct{ low, high int64 }

// overlaps yields the visits to a range, newest first on each page, each with the bytes in common.
func (h *history) overlaps(low, high int64) iter.Seq2[*visit, byteRange] {
	return func(yield func(*visit, byteRange) bool) {
		for number, part := range parts(low, high) {
			stays := h.page(number).inReach(part.low)
			for i := len(stays) - 1; i >= 0; i-- {
				old := &stays[i]
				from, to := int64(max(old.low, part.low)), int64(min(old.high, part.high))
				if from < to && !yield(&old.visit, byteRange{number*pageSize + from, number*pageSize + to}) {
					return
				}
			}
		}
	}
}

// add remembers a visit. One that is unchecked leaves the earlier reads of its bytes in place, since
// nothing says that it comes after them.
func (h *history) add(v visit, low, high int64, unchecked bool) {
	for number, part := range parts(low, high) {
		part.visit = v
		p := h.page(number)
		p.trim(part, unchecked)
		p.push(part)
	}
}

// trim takes from the stays what next makes needless.
func (p *page) trim(next stay, unchecked bool) {
	stays := p.inReach(next.low)
	if next.low < p.top {
		p.rising = 0
	}
	overwrites := next.mode == trace.Write || next.mode == trace.Store
	kept := 0
	for i := range stays {
		old := &stays[i]
		// Whatever races with the old visit on these bytes races with the new one too.
		if old.low < next.high && next.low < old.high &&
			(overwrites && (!unchecked || old.mode != trace.Read) || old.mode == next.mode && old.core == next.core && old.lane == next.lane) {
			if next.low <= old.low {
				old.low = next.high
			} else if next.high >= old.high {
				old.high = next.low
			}
		}
		if old.low < old.high {
			if kept != i {
				stays[kept] = *old
			}
			kept++
		}
	}
	p.stays = slices.Delete(p.stays, kept, len(stays))
}

func (p *page) push(next stay) {
	p.top = next.high
	for i := len(p.stays) - 1; i >= max(len(p.stays)-mergeDepth, 0); i-- {
		if old := &p.stays[i]; old.visit == next.visit && old.low <= next.high && next.low <= old.high {
			old.low, old.high = min(old.low, next.low), max(old.high, next.high)
			return
		}
	}
	if len(p.stays) >= maxVisits {
		p.stays = slices.Delete(p.stays, 0, maxVisits/4)
	}
	p.stays = append(p.stays, next)
	p.rising = min(p.rising+1, len(p.stays))
}
