package machine

import (
	"encoding/binary"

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
		if all := w.block.spread; inside && all.lowest == all.highest && a.Size == wordSize && size == wordSize {
			lanes = w.moveWords(s, lanes, object, offset)
		}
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

const wordSize = 4

// moveWords is the usual access, which on a GPU would be one to a register: every lane's own word
// at one place in a variable. It stops at the first lane that needs more care, and returns the rest.
func (w *warp) moveWords(s *step, lanes []uint8, object memory.Object, offset int) (rest []uint8) {
	at, end := object.Start+offset, object.Start+object.Size
	group, bits := at/memory.DefinedGroup, uint16(1<<wordSize-1)<<(at%memory.DefinedGroup)
	switch {
	case s.Kind == program.Store:
		values := s.at(s.Src[1])[:]
		for i, lane := range lanes {
			lane %= alu.WarpSize
			if end > len(w.stacks[lane]) {
				return lanes[i:]
			}
			binary.LittleEndian.PutUint32(w.stacks[lane][at:end], uint32(values[lane]))
			w.stacksDefined[lane][group] |= bits
		}
	case s.Kind == program.Load && s.Type.Class != ptx.Signed:
		values := s.at(s.Dst[0])[:]
		for i, lane := range lanes {
			lane %= alu.WarpSize
			if end > len(w.stacks[lane]) || w.stacksDefined[lane][group]&bits != bits {
				return lanes[i:]
			}
			values[lane] = uint64(binary.LittleEndian.Uint32(w.stacks[lane][at:end]))
		}
	default:
		return lanes
	}
	return nil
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
