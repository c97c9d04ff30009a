package machine

import (
	"fmt"
	"math/bits"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/program"
)

// offer is a lane's part in a shuffle, a vote or their kin. Lanes meet if they name the same mask
// and mode, even at different instructions.
type offer struct {
	mask  uint32
	mode  program.Mode
	value uint64
}

func (w *warp) offer(s *step) {
	masks, values := s.at(s.Src[0]), s.at(s.Src[1])
	var outsiders uint32
	for _, lane := range s.list {
		mask := uint32(masks[lane%alu.WarpSize])
		if mask>>lane&1 == 0 {
			mask, outsiders = 1<<lane, outsiders|1<<lane
		}
		w.offers[lane%alu.WarpSize] = offer{mask, s.Mode, values[lane%alu.WarpSize]}
	}
	if outsiders != 0 {
		w.block.log.Report(check.Fault{Rule: finding.BarrierDivergence, Site: s.site(), Subject: w.block.grid.Kernel.Name}, func(f *finding.Finding) {
			f.Message = fmt.Sprintf("%s takes part in this warp operation, but its mask 0x%08x leaves it out",
				w.describe(outsiders), uint32(masks[bits.TrailingZeros32(outsiders)]))
		})
	}
	w.park(s.lanes, atCollective, s.next, s.frame)
	w.completeCollectives()
}

// partners returns those of the waiting lanes that have made the same offer as the first.
func (w *warp) partners(waiting uint32) (group, mask uint32) {
	first := w.offers[bits.TrailingZeros32(waiting)]
	for lane := range alu.Members(waiting & first.mask) {
		if w.offers[lane].mask == first.mask && w.offers[lane].mode == first.mode {
			group |= 1 << lane
		}
	}
	return group, first.mask
}

// completeCollectives completes those that every lane in the mask has reached, or exited before.
func (w *warp) completeCollectives() {
	for waiting := w.lanesIn(atCollective); waiting != 0; {
		group, mask := w.partners(waiting)
		if waiting &^= group; mask&w.live == group {
			w.exchange(group, mask)
		}
	}
}

// abandonCollectives reports one that can never complete, and completes it with the lanes it has.
func (w *warp) abandonCollectives() bool {
	waiting := w.lanesIn(atCollective)
	if waiting == 0 {
		return false
	}
	group, mask := w.partners(waiting)
	s := w.strandOf(group)
	w.block.log.Report(check.Fault{Rule: finding.BarrierDivergence, Site: s.frame.siteOf(s.waitingAt()), Subject: w.block.grid.Kernel.Name}, func(f *finding.Finding) {
		f.Message = fmt.Sprintf("%s waits at this warp operation for the lanes in its mask 0x%08x", w.describe(group), mask)
		w.explainAbsence(f, mask&w.live&^group)
	})
	w.exchange(group, mask)
	return true
}

// exchange gives each lane of a group its results.
func (w *warp) exchange(group, mask uint32) {
	if w.offers[bits.TrailingZeros32(group)].mode == program.WholeMatrix {
		w.computeMatrix(group)
	}
	w.wake(group, func(s *strand, lanes uint32) {
		in, registers := s.waitingAt(), w.fileOf(s.frame)
		switch {
		case in.Mode >= program.ShuffleUp && in.Mode <= program.ShuffleIndex:
			w.shuffle(s, lanes, group)
		case in.Mode == program.MatchAny:
			for lane := range alu.Members(lanes) {
				registers.at(in.Dst[0])[lane] = uint64(w.matching(in, group, lane))
			}
		case in.Mode != program.Plain && in.Mode != program.WholeMatrix:
			result := w.combine(in, group)
			for lane := range alu.Members(lanes) {
				registers.at(in.Dst[0])[lane], registers.at(in.Dst[1])[lane] = result, alu.Bit(result != 0)
			}
		}
	})
	// Lanes that the mask names and that have exited are ordered with the others too.
	w.block.announce(check.Sync{Kind: check.WarpMeeting, Warp: w.index, From: group | mask&^w.live | ^w.present})
}

func (w *warp) matching(in *program.Instruction, group uint32, lane int) uint32 {
	var same uint32
	for other := range alu.Members(group) {
		same |= uint32(alu.Bit(in.Type.Extend(w.offers[other].value^w.offers[lane].value) == 0)) << other
	}
	return same
}

// combine computes a result that is the same for the whole group.
func (w *warp) combine(in *program.Instruction, group uint32) uint64 {
	first := bits.TrailingZeros32(group)
	var ballot uint32
	for lane := range alu.Members(group) {
		ballot |= uint32(w.offers[lane].value&1) << lane
	}
	switch in.Mode {
	case program.AllTrue:
		return alu.Bit(ballot == group)
	case program.AnyTrue:
		return alu.Bit(ballot != 0)
	case program.Uniform:
		return alu.Bit(ballot == 0 || ballot == group)
	case program.Ballot:
		return uint64(ballot)
	case program.MatchAll:
		return uint64(group) * alu.Bit(w.matching(in, group, first) == group)
	}
	total := w.offers[first].value
	for lane := range alu.Members(group & (group - 1)) {
		total = in.Update(total, w.offers[lane].value, 0)
	}
	return total
}

// shuffle gives an undefined value for a lane that is not in the group. Correct reductions often
// fetch one and then ignore it.
func (w *warp) shuffle(s *strand, lanes, group uint32) {
	b, in, registers := w.block, s.waitingAt(), w.fileOf(s.frame)
	selectors, bounds := registers.at(in.Src[2]), registers.at(in.Src[3])
	values, found := registers.at(in.Dst[0]), registers.at(in.Dst[1])
	for lane := range alu.Members(lanes) {
		source, inRange := shuffleSource(in.Mode, lane, int(selectors[lane]%alu.WarpSize), bounds[lane])
		value, undefined := w.offers[source].value, w.offeredTaints[source]
		if group>>source&1 == 0 {
			value, undefined.bits, b.following = 0, ^uint64(0), true
			undefined.from = b.undefined.Obtain(s.frame.siteOf(in), check.AbsentLane, b.grid.Kernel.Name, false, func() string {
				return fmt.Sprintf("%s shuffles from lane %d, which takes no part", w.describe(1<<lane), source)
			})
		}
		if values[lane], found[lane] = value, alu.Bit(inRange); b.following {
			w.shadowOf(s.frame, in.Dst[0]).set(uint8(lane), undefined)
		}
	}
}

// shuffleSource follows the PTX ISA's description of shfl.sync.
func shuffleSource(mode program.Mode, lane, selector int, bounds uint64) (source int, inRange bool) {
	segment := int(bounds>>8) & (alu.WarpSize - 1)
	limit := lane&segment | int(bounds%alu.WarpSize)&^segment
	switch mode {
	case program.ShuffleUp:
		source = lane - selector
	case program.ShuffleDown:
		source = lane + selector
	case program.ShuffleXor:
		source = lane ^ selector
	default:
		source = lane&segment | selector&^segment
	}
	if mode == program.ShuffleUp && source < limit || mode != program.ShuffleUp && source > limit {
		return lane, false
	}
	return source, true
}
