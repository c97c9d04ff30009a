package machine

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/program"
)

func (w *warp) readSpecial(s *step) {
	b, dst := w.block, s.at(s.Dst[0])
	switch axis := s.Special % 3; s.Special - axis {
	case program.ThreadIndex:
		b.move(dst, &w.threadIndex[axis], s.list)
	case program.BlockSize:
		s.fill(uint64(b.grid.Block[axis]))
	case program.BlockIndex:
		s.fill(uint64(b.grid.Grid.At(b.index)[axis]))
	case program.GridSize:
		s.fill(uint64(b.grid.Grid[axis]))
	case program.WarpIndex:
		s.fill(uint64(w.index))
	case program.ActiveMask:
		s.fill(uint64(s.lanes))
	case program.Processor:
		s.fill(uint64(b.index % program.Processors))
	case program.Clock:
		s.fill(uint64(b.steps))
	case program.DynamicSharedSize:
		s.fill(uint64(b.grid.SharedBytes))
	case program.Cooperative:
		s.fill(alu.Bit(b.grid.Cooperative))
	default:
		for _, lane := range s.list {
			dst[lane] = uint64(laneSpecial(s.Special, lane))
		}
	}
}

func laneSpecial(special program.Special, lane uint8) uint32 {
	switch this := uint32(1) << lane; special {
	case program.ThisLane:
		return this
	case program.LanesBelow:
		return this - 1
	case program.LanesUpTo:
		return this<<1 - 1
	case program.LanesAbove:
		return -(this << 1)
	case program.LanesFrom:
		return -this
	}
	return uint32(lane)
}
