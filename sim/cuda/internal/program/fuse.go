package program

import (
	"math"

	"github.com/owners/owners/sim/cuda/internal/alu"
)

// fuseIndexing turns the three instructions of `base + int64(index)*size`, which unoptimised code
// spends most of its time on, into one.
func (w *lowering) fuseIndexing() {
	w.fusePairs(w.fuseScaling)
	w.fusePairs(w.fuseWidening)
}

// fusePairs offers fuse each computation whose result only the next one reads. If it has changed
// the second to do the work of both, the first is dropped.
func (w *lowering) fusePairs(fuse func(first, second *Instruction) bool) {
	f := w.function
	counts, dropped := f.readCounts(), make([]bool, len(f.Code))
	for i, j := range f.pairs() {
		first, second := &f.Code[i], &f.Code[j]
		if first.Kind == Compute && second.Kind == Compute && first.Guard == Sink && counts[first.Dst[0]] == 1 && first.Dst[0] != Sink {
			dropped[i] = fuse(first, second)
		}
	}
	f.remove(dropped)
}

func (w *lowering) fuseScaling(scale, sum *Instruction) bool {
	if sum.Name != "add.s64" || sum.Src[1] != scale.Dst[0] || scale.Name != "shl.b64" && scale.Name != "mul.lo.s64" || scale.Src[1] >= 0 {
		return false
	}
	factor := w.Constants[^scale.Src[1]][0]
	if scale.Name == "shl.b64" {
		factor = 1 << uint32(factor)
	}
	sum.become("mad.lo.s64", scale.Src[0], w.constant(factor), sum.Src[0])
	return true
}

var wideForms = map[string]string{"cvt.s64.s32": "mad.wide.s32", "cvt.u64.u32": "mad.wide.u32"}

func (w *lowering) fuseWidening(widen, index *Instruction) bool {
	opcode := wideForms[widen.Name]
	if opcode == "" || index.Name != "mad.lo.s64" || index.Src[0] != widen.Dst[0] || index.Src[1] >= 0 || w.Constants[^index.Src[1]][0] > math.MaxInt32 {
		return false
	}
	index.become(opcode, widen.Src[0], index.Src[1], index.Src[2])
	return true
}

func (in *Instruction) become(opcode string, src ...Reg) {
	op, _ := alu.Lookup(opcode)
	in.Name, in.Run, in.Flow, in.Src = opcode, op.Run, op.Flow, src
}
