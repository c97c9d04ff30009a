package machine

import (
	"fmt"
	"math/bits"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/program"
)

const barrierCount = 16

// barrier is one of a block's numbered barriers, between two of its completions.
type barrier struct {
	// arrived and waiting hold the lanes of each warp.
	arrived, waiting [MaxThreads / alu.WarpSize]uint32
	threads, votes   int
	// expected is the number of threads that the barrier names, or 0 for the whole block.
	expected int
	first    arrival
}

type arrival struct {
	in     *program.Instruction
	frame  *frame
	thread int
}

func (a arrival) site() program.Site { return a.frame.siteOf(a.in) }

// caller is the call that led to the arrival.
func (a arrival) caller() arrival {
	return arrival{&a.frame.parent.function.Code[a.frame.resume-1], a.frame.parent, a.thread}
}

// fork returns the innermost instructions at which two threads' ways to a barrier differ, if any
// do. One barrier that is reached through two calls is two barriers once they are inlined.
func fork(a, b arrival) (arrival, arrival) {
	for a.in == b.in && a.frame.parent != nil && b.frame.parent != nil {
		a, b = a.caller(), b.caller()
	}
	return a, b
}

func (w *warp) arrive(s *step) {
	b, lane := w.block, s.list[0]
	number := s.at(s.Src[0])[lane] % barrierCount
	bar, here := &b.barriers[number], arrival{s.Instruction, s.frame, w.thread(int(lane))}
	if bar.arrived[w.index] == 0 {
		w.arrivals[number] = here
	}
	if bar.threads == 0 {
		bar.first, bar.expected = here, int(uint32(s.at(s.Src[1])[lane]))
	} else if bar.expected == 0 {
		// A barrier counts warps, so only the threads of one must be at the same instruction.
		// An AMD wavefront may be two of ours.
		inStep := w
		if b.grid.AMD && bar.arrived[w.index^1] != 0 {
			inStep = &b.warps[w.index^1]
		}
		if !b.compareArrivals(here, inStep.arrivals[number], false) {
			b.compareArrivals(here, bar.first, true)
		}
	}
	bar.arrived[w.index] |= s.lanes
	bar.threads += len(s.list)
	if s.Mode == program.Arrive {
		w.park(s.lanes, ready, s.next, s.frame)
	} else {
		bar.waiting[w.index] |= s.lanes
		w.park(s.lanes, atBarrier, s.next, s.frame)
	}
	if s.Mode >= program.CountTrue {
		bar.votes += bits.OnesCount32(truth(s.at(s.Src[2])) & s.lanes)
	}
	if b.isComplete(bar) {
		b.lift(bar)
		w.pause()
	}
}

// pause ends the warp's turn, so that after a barrier the warps run in order again.
func (w *warp) pause() {
	for i := range w.strands {
		if w.strands[i].state == ready {
			w.strands[i].state = polling
		}
	}
}

// isComplete counts whole warps for a barrier that names its number of threads, as the hardware does.
func (b *block) isComplete(bar *barrier) bool {
	if bar.expected == 0 {
		return bar.threads >= b.grid.Block.Count()
	}
	var warps int
	for i := range b.warps {
		if bar.arrived[i] != 0 && b.warps[i].live&^bar.arrived[i] == 0 {
			warps++
		}
	}
	return warps*alu.WarpSize >= bar.expected
}

func (b *block) lift(bar *barrier) {
	met := check.Sync{Kind: check.NamedBarrier}
	for i := range b.warps {
		w := &b.warps[i]
		met.From |= uint32(alu.Bit(bar.arrived[i] != 0)) << i
		met.To |= uint32(alu.Bit(bar.waiting[i] != 0)) << i
		w.wake(bar.waiting[i], func(s *strand, lanes uint32) {
			if in := s.waitingAt(); in.Mode >= program.CountTrue {
				dst := &w.fileOf(s.frame).own[in.Dst[0]]
				for lane := range alu.Members(lanes) {
					dst[lane] = bar.reduction(in.Mode)
				}
			}
		})
	}
	if bar.expected == 0 || bits.OnesCount32(met.To) == len(b.warps) {
		met.Kind = check.BlockBarrier
	}
	b.announce(met)
	*bar = barrier{}
}

func (bar *barrier) reduction(mode program.Mode) uint64 {
	switch mode {
	case program.AllTrue:
		return alu.Bit(bar.votes == bar.threads)
	case program.AnyTrue:
		return alu.Bit(bar.votes > 0)
	}
	return uint64(bar.votes)
}

// compareArrivals reports two threads that meet at different instructions, and says whether they do.
func (b *block) compareArrivals(here, first arrival, wholeWarps bool) bool {
	if !here.in.Aligned || !first.in.Aligned {
		return false
	}
	if here, first = fork(here, first); here.in == first.in {
		return false
	}
	b.log.Report(check.Fault{Rule: finding.BarrierDivergence, Site: here.site(), Mild: wholeWarps, Subject: b.grid.Kernel.Name}, func(f *finding.Finding) {
		other := b.log.Thread(first.thread)
		f.Message = fmt.Sprintf("%s reaches a barrier here, but %s reaches one elsewhere", b.log.Thread(here.thread), other)
		if wholeWarps {
			f.Message += "; this works for whole warps, though the language does not promise it"
		}
		f.Related = b.log.Related(first.site(), other+" waits here")
	})
	return true
}

// breakStall reports why no thread can go on, and then lets some go on so that the rest is checked.
// Threads that a failed assertion took away are no second fault.
func (b *block) breakStall() {
	for i := range b.warps {
		if b.warps[i].abandonCollectives() {
			return
		}
	}
	for i := range b.barriers {
		bar := &b.barriers[i]
		if bar.waiting == [len(bar.waiting)]uint32{} {
			continue
		}
		if !b.isComplete(bar) && b.outcome.Ending == Completed {
			b.reportAbsence(bar)
		}
		b.lift(bar)
		return
	}
}

func (b *block) reportAbsence(bar *barrier) {
	b.log.Report(check.Fault{Rule: finding.BarrierDivergence, Site: bar.first.site(), Subject: b.grid.Kernel.Name}, func(f *finding.Finding) {
		expected := bar.expected
		if expected == 0 {
			expected = b.grid.Block.Count()
		}
		f.Message = fmt.Sprintf("only %d of %d threads reach this barrier: %s waits", bar.threads, expected, b.log.Thread(bar.first.thread))
		for i := range b.warps {
			if absent := b.warps[i].present &^ bar.arrived[i]; absent != 0 {
				b.warps[i].explainAbsence(f, absent)
				return
			}
		}
	})
}

// explainAbsence adds to a finding where the first of some lanes is.
func (w *warp) explainAbsence(f *finding.Finding, lanes uint32) {
	name := w.describe(lanes)
	if lanes&-lanes&w.live == 0 {
		f.Message += fmt.Sprintf(", but %s has exited", name)
		return
	}
	s := w.strandOf(lanes)
	f.Message += fmt.Sprintf(", but %s waits elsewhere", name)
	f.Related = w.block.log.Related(s.frame.siteOf(s.waitingAt()), name+" waits here")
}
