package machine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
)

const (
	// maxDepth is beyond what a GPU's stack holds.
	maxDepth      = 2048
	registerBytes = 8 * alu.WarpSize
)

// frame is one call, by some of a warp's lanes. Calls by other lanes may use the same registers.
type frame struct {
	function *program.Function
	parent   *frame
	// resume is the instruction after the call, and caller the last of the user's lines on the way here.
	resume int
	caller program.Site
	// registers and stack are where the frame starts.
	registers, stack, depth int
}

func (f *frame) siteOf(in *program.Instruction) program.Site { return cmp.Or(in.Site, f.caller) }

var poisonedRegister = func() (lanes alu.Lanes) {
	memory.Fill(lanes[:], memory.Poison*0x0101010101010101)
	return lanes
}()

// reserve makes room for a frame, or stops the launch.
func (w *warp) reserve(f *frame, lanes uint32) bool {
	b := w.block
	if f.depth > maxDepth || f.stack+f.function.Stack > memory.MaxStack {
		b.stop(Trapped, finding.Crash, f.caller, fmt.Sprintf("%s overflows its stack in %s", w.describe(lanes), f.function.Name))
		return false
	}
	w.registers = extend(w.registers, f.registers+f.function.Registers, poisonedRegister, registerBytes, b.grid.budget)
	if f.function.Stack > 0 {
		for lane := range alu.Members(lanes) {
			w.stacks[lane] = extend(w.stacks[lane], f.stack+f.function.Stack, memory.Poison, 1, b.grid.budget)
			w.stacksDefined[lane] = extend(w.stacksDefined[lane], len(w.stacks[lane])/memory.DefinedGroup+1, ^uint16(0), 2, b.grid.budget)
		}
	}
	return b.withinMemory()
}

// extend lengthens a slice with poison, and charges for any memory that it takes.
func extend[T any](elements []T, length int, poison T, elementSize int, budget *memory.Budget) []T {
	had := len(elements)
	if length <= had {
		return elements
	}
	if capacity := cap(elements); length > capacity {
		elements = slices.Grow(elements, length-had)
		budget.Charge((cap(elements) - capacity) * elementSize)
	}
	memory.Fill(elements[had:length], poison)
	return elements[:length]
}

// call starts a frame for each function that the lanes point to.
func (w *warp) call(s *step) {
	b, caller := w.block, s.frame
	for rest := s.lanes; rest != 0 && w.mayGoOn(s); {
		outer := w.fileOf(caller)
		targets := outer.at(s.Src[0])
		list := active(rest, &b.inside)
		target, together := targets[list[0]], rest
		if s.Src[0] >= 0 {
			together &= lanesEqual(targets, target)
			list = active(together, &b.inside)
		}
		rest &^= together
		callee := b.grid.Program.FunctionAt(target)
		if callee == nil || callee.Entry {
			b.stop(Trapped, finding.Crash, s.site(), w.describe(together)+" calls through a pointer to no device function")
			return
		}
		f := &frame{
			function: callee, parent: caller, resume: s.next, caller: s.site(), depth: caller.depth + 1,
			registers: caller.registers + caller.function.Registers, stack: caller.stack + caller.function.Stack,
		}
		if w.reserve(f, together) {
			w.pass(f, callee.Arguments, caller, s.Src[1:], list)
			w.park(together, ready, 0, f)
		}
	}
}

func lanesEqual(values *alu.Lanes, wanted uint64) uint32 {
	var lanes uint32
	for lane, value := range values {
		lanes |= uint32(alu.Bit(value == wanted)) << lane
	}
	return lanes
}

func (w *warp) finishCall(s *step) {
	f := s.frame
	w.pass(f.parent, f.parent.function.Code[f.resume-1].Dst, f, s.Src, s.list)
	w.park(s.lanes, ready, f.resume, f.parent)
}

// pass copies arguments or results between frames.
func (w *warp) pass(to *frame, dst []program.Reg, from *frame, src []program.Reg, lanes []uint8) {
	target, source := w.fileOf(to), w.fileOf(from)
	for i := range min(len(dst), len(src)) {
		w.block.move(target.at(dst[i]), source.at(src[i]), lanes)
		if !w.block.following {
			continue
		}
		for _, lane := range lanes {
			w.shadowOf(to, dst[i]).set(lane, w.shadowOf(from, src[i]).get(lane))
		}
	}
}
