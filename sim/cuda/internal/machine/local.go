package machine

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/program"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// accessLocal serves lanes until it meets one whose address is elsewhere. No other thread can see
// local memory, so no listener needs to.
func (w *warp) accessLocal(s *step, lanes []uint8) (rest []uint8) {
	a, size := &w.block.access, s.Type.Size()
	spaceFits := s.Space == ptx.Generic || s.Space == ptx.Local || s.Space == ptx.Param
	for len(lanes) > 0 && memory.SpaceOf(a.Address[lanes[0]]) == ptx.Local {
		// Lanes mostly name the same variable, each in its own stack.
		address := a.Address[lanes[0]]
		object, offset := memory.LocalObject(address)
		inside := spaceFits && offset >= 0 && offset+a.Size <= object.Size && address&uint64(a.Size-1) == 0
		for ; len(lanes) > 0 && a.Address[lanes[0]%alu.WarpSize] == address; lanes = lanes[1:] {
			lane := lanes[0] % alu.WarpSize
			switch stack := w.stacks[lane]; {
			case object.Start+object.Size > len(stack):
				a.Region = nil
			case inside:
				s.transferLane(stack[object.Start+offset:], lane, size)
				w.trackLocal(s, lane, object.Start+offset)
				continue
			default:
				a.Region = &memory.Region{Name: "a local variable", Space: ptx.Local, Base: address - uint64(offset), Size: object.Size}
			}
			w.refuse(s, lane)
		}
	}
	return lanes
}

// trackLocal follows which bytes of a lane's stack have been written.
func (w *warp) trackLocal(s *step, lane uint8, at int) {
	defined, size := w.stacksDefined[lane], w.block.access.Size
	missing := (1<<size - 1) &^ defined.Get(at, size)
	switch {
	case missing == 0:
	case s.Kind == program.Load:
		w.block.loaded(lane, missing, w.obtain(s, check.UnwrittenLocal, lane))
	default:
		defined.Set(at, size)
	}
}

// unwrite starts the life of a local variable that has no initialiser.
func (w *warp) unwrite(s *step) {
	for _, lane := range s.list {
		address, size := s.at(s.Src[0])[lane], s.at(s.Src[1])[lane]
		object, offset := memory.LocalObject(address)
		if start, stack := object.Start+offset, w.stacks[lane]; memory.SpaceOf(address) == ptx.Local && start >= 0 && start <= len(stack) && size <= uint64(len(stack)-start) {
			memory.Fill(stack[start:][:size], memory.Poison)
			w.stacksDefined[lane].ClearRange(start, int(size))
		}
	}
}
