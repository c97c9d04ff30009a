package check

import (
	"slices"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// order knows which accesses come before which, as one block sees it. Its clock advances at every
// act of synchronisation, so an access precedes an act if its clock is lower.
type order struct {
	// block counts from 1, as in a stamp.
	block          uint32
	clock, barrier uint32
	named          meetings
	warps          []warpOrder

	// These are for the block's scope and the grid's.
	fencing [2]fencing
	ledgers [2]*Ledger
	// learned is set once any thread has acquired something.
	learned bool
}

// fencing sums up a block's fences of one scope.
type fencing struct {
	any bool
	// met is the last barrier that a fence has followed, and published the last that a release has.
	met, published uint32
}

type warpOrder struct {
	// whole is the clock at which the warp last met with all its lanes, a barrier aside.
	whole uint32
	parts meetings
	// fenced is the clock of the latest fence by any lane.
	fenced [2]uint32
	// fences holds each lane's last fence, and known its place in each ledger.
	fences, known [2][alu.WarpSize]uint32
}

const (
	blockScope = iota
	gridScope
)

// meeting says that from its clock on, the members of to have seen what those of from did.
type meeting struct{ from, to, clock uint32 }

// meetings is in the order of time. Its members are the lanes of a warp or the warps of a block.
type meetings []meeting

// maxMeetings bounds the cost of a query. No real kernel has as many groups between two barriers.
const maxMeetings = 256

func (m *meetings) add(latest meeting) {
	*m = slices.DeleteFunc(*m, func(old meeting) bool { return old.from&^latest.from == 0 && old.to&^latest.to == 0 })
	if len(*m) == maxMeetings {
		(*m)[1].from, (*m)[1].to = (*m)[1].from|(*m)[0].from, (*m)[1].to|(*m)[0].to
		*m = slices.Delete(*m, 0, 1)
	}
	*m = append(*m, latest)
}

// connects reports whether a chain of meetings after clock leads from one member to another.
func (m meetings) connects(from int, clock uint32, to int) bool {
	var reached uint32
	for _, met := range m {
		if met.clock > clock && met.from&(reached|1<<from) != 0 {
			reached |= met.to
		}
	}
	return reached>>to&1 != 0
}

// lastOf returns the clock of a member's latest meeting.
func (m meetings) lastOf(member int) uint32 {
	for _, met := range slices.Backward(m) {
		if met.to>>member&1 != 0 {
			return met.clock
		}
	}
	return 0
}

// horizon is the quick and usual way for an access to precede whatever a warp does now: to be from
// before the block's last barrier, or from before the last time that the whole warp met.
type horizon struct {
	block, barrier, whole uint32
	warp                  int
}

func (o *order) settledFor(warp int) horizon {
	return horizon{o.block, o.barrier, o.warps[warp].whole, warp}
}

func (h horizon) includes(prior stamp) bool {
	return prior.block == h.block && (prior.clock < h.barrier || prior.clock < h.whole && prior.warp() == h.warp)
}

// precedes reports whether an earlier access is ordered before what a thread does now.
func (o *order) precedes(prior stamp, thread int) bool {
	warp, lane := thread/alu.WarpSize, thread%alu.WarpSize
	w := &o.warps[warp]
	switch {
	case prior.block != o.block:
		return o.ledgers[gridScope].covers(prior, w.known[gridScope][lane])
	case prior.thread() == thread, o.settledFor(warp).includes(prior):
		return true
	case prior.warp() == warp && w.parts.connects(prior.thread()%alu.WarpSize, prior.clock, lane):
		return true
	}
	return o.named.connects(prior.warp(), prior.clock, warp) || o.ledgers[blockScope].covers(prior, w.known[blockScope][lane])
}

func (o *order) synchronize(s Sync) {
	const all = ^uint32(0)
	o.clock++
	switch w := &o.warps[s.Warp]; s.Kind {
	case BlockBarrier:
		o.barrier, o.named = o.clock, o.named[:0]
		o.share(all, all, all)
	case NamedBarrier:
		o.named.add(meeting{s.From, s.To, o.clock})
		o.share(s.From, s.To, all)
	case WarpMeeting:
		if s.From == all {
			w.whole = o.clock
		}
		w.parts.add(meeting{s.From, s.From, o.clock})
		o.share(1<<s.Warp, 1<<s.Warp, s.From)
	default:
		for scope := range 1 + int(s.Kind-BlockFence) {
			f := &o.fencing[scope]
			f.any, f.met, w.fenced[scope] = true, max(f.met, o.lastBarrier(s.Warp)), o.clock
			for lane := range alu.Members(s.From) {
				w.fences[scope][lane] = o.clock
			}
		}
	}
}

// lastBarrier returns the clock of the latest barrier, of either kind, that a warp has passed.
func (o *order) lastBarrier(warp int) uint32 { return max(o.barrier, o.named.lastOf(warp)) }

// share passes what some warps have acquired on to others, among the given lanes.
func (o *order) share(from, to, lanes uint32) {
	if !o.learned {
		return
	}
	present := uint32(1<<len(o.warps) - 1)
	for scope := range o.ledgers {
		var most uint32
		for warp := range alu.Members(from & present) {
			for lane := range alu.Members(lanes) {
				most = max(most, o.warps[warp].known[scope][lane])
			}
		}
		for warp := range alu.Members(to & present) {
			for lane := range alu.Members(lanes) {
				o.warps[warp].known[scope][lane] = max(most, o.warps[warp].known[scope][lane])
			}
		}
	}
}

// acquire learns what was released at the address of a strong read.
func (o *order) acquire(a *Access, lane uint8) {
	for scope := range scopesOf(a) {
		if known := o.ledgers[scope].releasedAt[a.Address[lane]]; known > o.warps[a.Warp].known[scope][lane] {
			o.warps[a.Warp].known[scope][lane], o.learned = known, true
		}
	}
}

// release publishes, with a strong write, the accesses that a fence has followed: the thread's own,
// and those of the threads that it has met since they were made. The fence may be the accessing
// warp's, before the meeting, or any warp's after it.
func (o *order) release(a *Access, lane uint8) {
	w := &o.warps[a.Warp]
	for scope := range scopesOf(a) {
		f, ledger := &o.fencing[scope], o.ledgers[scope]
		if !f.any {
			continue
		}
		met := o.lastBarrier(a.Warp)
		ledger.publish(group{o.block, oneThread, a.thread(lane)}, w.fences[scope][lane])
		ledger.publish(group{o.block, oneWarp, a.Warp}, min(w.fenced[scope], w.parts.lastOf(int(lane))))
		ledger.publish(group{o.block, wholeBlock, 0}, min(f.met, met))
		if f.published < met {
			f.published = met
			for i := range o.warps {
				ledger.publish(group{o.block, oneWarp, i}, min(o.warps[i].fenced[scope], met))
			}
		}
		ledger.releaseAt(a.Address[lane])
	}
}

// scopesOf is 2 for an access that other blocks can count on, and otherwise 1.
func scopesOf(a *Access) int {
	if a.Region.Space == ptx.Global && !a.BlockWide {
		return 2
	}
	return 1
}
