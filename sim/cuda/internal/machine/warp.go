package machine

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

const allLanes = ^uint32(0)

// warp is up to 32 threads. Those at the same instruction of the same call form a strand.
//
// The strand that is furthest behind runs first, so strands that have parted meet again at the
// first instruction that they have in common. A strand that seems to wait on memory makes way for
// the others, as it does on every GPU since Volta.
type warp struct {
	block *block
	index int
	// present has the lanes that the block's size gives the warp, and live those yet to exit.
	present, live uint32
	threadIndex   [3]alu.Lanes
	strands       []strand

	registers []alu.Lanes
	shadows   []shadow
	stacks    [alu.WarpSize][]byte
	// stacksDefined has every byte of the stacks but those of variables that are yet to be written.
	stacksDefined [alu.WarpSize]memory.Defined
	// arrivals holds the warp's first arrival at each barrier that it is at.
	arrivals [barrierCount]arrival
	// copies has each lane's asynchronous copies in flight, and commits its number of groups so far.
	copies  [alu.WarpSize][]copyInFlight
	commits [alu.WarpSize]int
	// polls counts reads that look like waiting, since the warp last made way.
	polls int
	// offers holds what each lane has brought to a collective.
	offers        [alu.WarpSize]offer
	offeredTaints [alu.WarpSize]taint
}

type strandState uint8

const (
	ready strandState = iota
	// Polling strands are ready again on the warp's next turn.
	polling
	atBarrier
	atCollective
)

type strand struct {
	lanes uint32
	state strandState
	// pc is the next instruction to run, so a waiting strand has passed the one that it waits at.
	pc    int
	frame *frame
}

func (s *strand) waitingAt() *program.Instruction { return &s.frame.function.Code[s.pc-1] }

func (w *warp) create(b *block, index int) {
	w.block, w.index = b, index
	size := b.grid.Block
	for lane := range min(alu.WarpSize, size.Count()-index*alu.WarpSize) {
		w.present |= 1 << lane
		for axis, coordinate := range size.At(w.thread(lane)) {
			w.threadIndex[axis][lane] = uint64(coordinate)
		}
	}
}

func (w *warp) begin() {
	w.live, w.polls, w.registers, w.shadows = w.present, 0, w.registers[:0], w.shadows[:0]
	clear(w.offeredTaints[:])
	for lane := range w.stacks {
		w.stacks[lane], w.stacksDefined[lane] = w.stacks[lane][:0], w.stacksDefined[lane][:0]
		w.copies[lane], w.commits[lane] = w.copies[lane][:0], 0
	}
	kernel := w.block.grid.Kernel
	root := &frame{function: kernel, caller: kernel.Site}
	w.strands = append(w.strands[:0], strand{lanes: w.present, frame: root})
	w.reserve(root, w.present)
}

// thread is a lane's index in the block.
func (w *warp) thread(lane int) int { return w.index*alu.WarpSize + lane }

// describe names the first of some lanes.
func (w *warp) describe(lanes uint32) string {
	return w.block.log.Thread(w.thread(bits.TrailingZeros32(lanes)))
}

func (w *warp) ready() bool {
	return slices.ContainsFunc(w.strands, func(s strand) bool { return s.state <= polling })
}

// run advances the warp until each of its strands has exited or waits.
func (w *warp) run() {
	for i := range w.strands {
		if w.strands[i].state == polling {
			w.strands[i].state = ready
		}
	}
	for !w.block.stopped {
		s, ok := w.takeNext()
		if !ok {
			return
		}
		w.execute(s)
	}
}

// takeNext removes the ready strand that is furthest behind, joined by all at the same place.
func (w *warp) takeNext() (next strand, ok bool) {
	for _, s := range w.strands {
		if s.state == ready && (!ok || cmp.Or(cmp.Compare(next.frame.depth, s.frame.depth), cmp.Compare(s.pc, next.pc)) < 0) {
			next, ok = s, true
		}
	}
	kept := w.strands[:0]
	for _, s := range w.strands {
		if s.state == ready && s.frame == next.frame && s.pc == next.pc {
			next.lanes |= s.lanes
		} else {
			kept = append(kept, s)
		}
	}
	w.strands = kept
	return next, ok
}

// nextAhead returns the nearest instruction at which a ready strand of this call is, or one beyond any.
func (w *warp) nextAhead(f *frame) int {
	nearest := len(f.function.Code)
	for _, s := range w.strands {
		if s.state == ready && s.frame == f {
			nearest = min(nearest, s.pc)
		}
	}
	return nearest
}

// park puts lanes back among the strands.
func (w *warp) park(lanes uint32, state strandState, pc int, f *frame) {
	if lanes != 0 {
		w.strands = append(w.strands, strand{lanes, state, pc, f})
	}
}

// wake makes the given lanes ready, after finish has completed the instruction that they wait at.
func (w *warp) wake(lanes uint32, finish func(s *strand, lanes uint32)) {
	for i := range len(w.strands) {
		s := &w.strands[i]
		woken := s.lanes & lanes
		if woken == 0 || s.state <= polling {
			continue
		}
		finish(s, woken)
		rest, state := s.lanes&^woken, s.state
		s.lanes, s.state = woken, ready
		w.park(rest, state, s.pc, s.frame)
	}
}

// lanesIn returns the lanes of the strands in a state.
func (w *warp) lanesIn(state strandState) uint32 {
	var lanes uint32
	for _, s := range w.strands {
		if s.state == state {
			lanes |= s.lanes
		}
	}
	return lanes
}

// strandOf returns the strand that has the first of some live lanes.
func (w *warp) strandOf(lanes uint32) *strand {
	first := lanes & -lanes
	return &w.strands[slices.IndexFunc(w.strands, func(s strand) bool { return s.lanes&first != 0 })]
}

var everyLane = listLanes(allLanes, new([alu.WarpSize]uint8))

func listLanes(lanes uint32, into *[alu.WarpSize]uint8) []uint8 {
	list := into[:0]
	for lane := range alu.Members(lanes) {
		list = append(list, uint8(lane))
	}
	return list
}

// active lists the lanes of a mask, in storage that is only used when some are missing.
func active(lanes uint32, storage *[alu.WarpSize]uint8) []uint8 {
	if lanes == allLanes {
		return everyLane
	}
	return listLanes(lanes, storage)
}
