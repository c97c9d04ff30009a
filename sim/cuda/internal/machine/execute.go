package machine

import (
	"fmt"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// maxPolls is how many fruitless reads a loop may make before its strand makes way.
const maxPolls = 16

// file is the registers that one call can name.
type file struct{ own, constants []alu.Lanes }

func (f *file) at(r program.Reg) *alu.Lanes {
	if r < 0 {
		return &f.constants[^r]
	}
	return &f.own[r]
}

func (w *warp) fileOf(f *frame) file {
	return file{w.registers[f.registers:], w.block.grid.Program.Constants}
}

// step is an instruction with the lanes that execute it.
type step struct {
	*program.Instruction
	file
	frame *frame
	lanes uint32
	list  []uint8
	// next is the instruction after this one.
	next int
}

func (s *step) site() program.Site { return s.frame.siteOf(s.Instruction) }

// execute runs a strand until it parts, waits, changes its call or catches up with another.
func (w *warp) execute(s strand) {
	b, code, ahead := w.block, s.frame.function.Code, w.nextAhead(s.frame)
	at, operands, running := step{file: w.fileOf(s.frame), frame: s.frame}, &b.operands, active(s.lanes, &b.running)
	for s.pc < ahead {
		in := &code[s.pc]
		s.pc++
		if in.Kind == program.Mark {
			if !b.marked[in.Target] && (in.Guard == program.Sink || at.passing(in)&s.lanes != 0) {
				b.marked[in.Target], b.outcome.Marks = true, append(b.outcome.Marks, in.Target)
			}
			continue
		}
		b.steps++
		at.lanes, at.list = s.lanes, running
		at.Instruction = in
		if in.Guard != program.Sink && !w.guard(&at) {
			continue
		}
		if b.following {
			w.follow(&at)
		}
		if in.Kind == program.Compute {
			operands.Dst, operands.Active = &at.own[in.Dst[0]], at.list
			for i, src := range in.Src {
				operands.Src[i%len(operands.Src)] = at.at(src)
			}
			in.Run(operands)
			continue
		}
		at.next = s.pc
		if in.Kind == program.Branch {
			state := w.beforeJump(&at)
			if at.lanes == s.lanes && state == ready && !b.stopped {
				s.pc = in.Target
				continue
			}
			w.park(at.lanes, state, in.Target, s.frame)
		} else if w.perform(&at) && !b.stopped {
			continue
		}
		s.lanes &^= at.lanes
		break
	}
	w.park(s.lanes, ready, s.pc, s.frame)
}

// guard narrows the step to the lanes that its predicate lets through, and reports whether any are left.
func (w *warp) guard(s *step) bool {
	if w.block.following {
		w.use(s, s.Guard, ptx.Pred, decides)
	}
	if passing := s.passing(s.Instruction); passing&s.lanes != s.lanes {
		s.lanes &= passing
		s.list = listLanes(s.lanes, &w.block.guarded)
	}
	return s.lanes != 0
}

// passing returns the lanes that an instruction's guard lets through.
func (f *file) passing(in *program.Instruction) uint32 {
	if in.Negated {
		return ^truth(f.at(in.Guard))
	}
	return truth(f.at(in.Guard))
}

// truth returns the lanes in which a predicate holds.
func truth(predicate *alu.Lanes) uint32 {
	var lanes uint32
	for lane := alu.WarpSize - 4; lane >= 0; lane -= 4 {
		lanes = lanes<<4 | uint32(predicate[lane]&1|predicate[lane+1]&1<<1|predicate[lane+2]&1<<2|predicate[lane+3]&1<<3)
	}
	return lanes
}

// beforeJump applies the limits on every turn of a loop, and says in which state the lanes go on.
func (w *warp) beforeJump(s *step) strandState {
	if s.Target >= s.next || !w.mayGoOn(s) || w.polls < maxPolls {
		return ready
	}
	w.polls = 0
	return polling
}

func (w *warp) mayGoOn(s *step) bool {
	switch b := w.block; {
	case b.grid.halted.Load():
		b.stopped = true
	case b.steps > b.grid.maxSteps:
		b.stop(Abandoned, finding.Timeout, s.site(), fmt.Sprintf(
			"%s is still running here after its block's budget of %d warp instructions", w.describe(s.lanes), b.grid.maxSteps))
	}
	return !w.block.stopped
}

// perform executes any instruction but a computation or a branch. It returns false if the lanes
// have left the strand.
func (w *warp) perform(s *step) bool {
	b := w.block
	switch s.Kind {
	case program.Load, program.Store, program.Atomic:
		w.access(s)
	case program.ReadSpecial:
		w.readSpecial(s)
	case program.StackAddress:
		s.fill(memory.Object{Start: s.frame.stack + int(s.Offset), Size: s.Target}.Address())
	case program.Checked:
		w.checked(s)
	case program.Unwrite:
		w.unwrite(s)
	case program.Fence:
		kind := check.GridFence
		if s.BlockWide {
			kind = check.BlockFence
		}
		b.announce(check.Sync{Kind: kind, Warp: w.index, From: s.lanes})
	case program.CommitCopies:
		for _, lane := range s.list {
			w.commits[lane]++
		}
	case program.WaitForCopies:
		w.waitForCopies(s)
	case program.Print:
		w.print(s)
	default:
		w.leave(s)
		return false
	}
	return true
}

// leave executes an instruction after which the lanes are in another strand, or in none.
func (w *warp) leave(s *step) {
	switch b := w.block; s.Kind {
	case program.Barrier:
		w.arrive(s)
	case program.Collective:
		w.offer(s)
	case program.Call:
		w.call(s)
	case program.Return:
		w.finishCall(s)
	case program.AssertFailed:
		w.failAssertion(s)
		w.exit(s.lanes)
	case program.Exit:
		w.exit(s.lanes)
	case program.Trap:
		b.stop(Trapped, finding.Crash, s.site(), w.describe(s.lanes)+" traps")
	default:
		b.lack(s.site(), s.Name)
	}
}

func (w *warp) exit(lanes uint32) {
	w.live &^= lanes
	w.completeCollectives()
}

// fill gives every lane the same result.
func (s *step) fill(value uint64) {
	dst := s.at(s.Dst[0])
	for _, lane := range s.list {
		dst[lane%alu.WarpSize] = value
	}
}

func (b *block) move(dst, src *alu.Lanes, lanes []uint8) {
	b.operands.Dst, b.operands.Src[0], b.operands.Active = dst, src, lanes
	alu.Move(&b.operands)
}
