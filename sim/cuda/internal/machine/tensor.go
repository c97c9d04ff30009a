package machine

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/sim/cuda/internal/check"
)

// computeMatrix completes an instruction that works on the registers of the whole warp.
func (w *warp) computeMatrix(group uint32) {
	b, first := w.block, w.strandOf(group)
	in, site := first.waitingAt(), first.frame.siteOf(first.waitingAt())
	// The lanes may have come through different calls, and so have their registers in different places.
	var (
		parts   []strand
		present uint32
	)
	for _, s := range w.strands {
		if s.lanes &= group; s.lanes != 0 && s.waitingAt() == in {
			parts, present = append(parts, s), present|s.lanes
		}
	}
	if present != allLanes && group|^w.live == allLanes {
		b.log.Report(check.Fault{Rule: finding.BarrierDivergence, Site: site, Subject: b.grid.Kernel.Name}, func(f *finding.Finding) {
			f.Message = fmt.Sprintf("%s runs a matrix instruction, which needs all 32 lanes, with only those in 0x%08x", w.describe(present), present)
		})
	}
	sources, count := in.Src[1:], len(in.Src)-1+len(in.Dst)
	b.fragments = slices.Grow(b.fragments[:0], 2*count)[:2*count]
	clear(b.fragments)
	values, undefined := b.fragments[:count], b.fragments[count:]
	var from check.Origins
	for _, s := range parts {
		registers, lanes := w.fileOf(s.frame), active(s.lanes, &b.inside)
		for i, src := range sources {
			b.move(&values[i], registers.at(src), lanes)
			if !b.following {
				continue
			}
			for _, lane := range lanes {
				t := w.shadowOf(s.frame, src).get(lane)
				undefined[i][lane], from = t.bits, from|t.from
			}
		}
	}
	results, undefinedResults := values[len(sources):], undefined[len(sources):]
	if in.Matrix.Run(results, values[:len(sources)]); from != 0 {
		in.Matrix.Flow(undefinedResults, undefined[:len(sources)])
	}
	for _, s := range parts {
		registers, lanes := w.fileOf(s.frame), active(s.lanes, &b.inside)
		for i, dst := range in.Dst {
			b.move(registers.at(dst), &results[i], lanes)
			if !b.following {
				continue
			}
			for _, lane := range lanes {
				w.shadowOf(s.frame, dst).set(lane, taint{undefinedResults[i][lane], from})
			}
		}
	}
}
