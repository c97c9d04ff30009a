package program

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

func (w *lowering) compute(code *ptx.Opcode) {
	op, ok := alu.Lookup(w.in.Opcode)
	operands := w.in.Operands
	if !w.require(ok && len(operands) == 1+len(op.Sources)) {
		return
	}
	if code.Name == "mov" {
		w.move(code.Types[0], operands[0], operands[1])
		return
	}
	var src []Reg
	for i, t := range op.Sources {
		src = append(src, w.source(operands[1+i], t))
	}
	if t := code.Types[0]; (code.Name == "div" || code.Name == "rem") && !t.IsFloat() && (operands[2].Kind != ptx.Integer || operands[2].Value == 0) {
		src[1] = w.emitChecked(DivisionByZero, t, w.temporary(), src[1], src[1])
	}
	if op.CarryIn {
		src = append(src, w.carry)
	}
	switch {
	case code.Name == "setp" && (operands[0].Kind == ptx.Pair || code.Types[0].Paired):
		w.comparePair(op, code.Types[0], src)
	case op.CarryOut != nil:
		carry := w.emitRun(alu.Op{Run: op.CarryOut, Flow: op.Flow}, w.temporary(), append([]Reg(nil), src...)...)
		w.emitRun(op, w.destination(operands[0]), src...)
		w.emitMove(w.carry, carry)
	default:
		w.emitRun(op, w.destination(operands[0]), src...)
		w.function.Code[len(w.function.Code)-1].Name = w.in.Opcode
	}
}

// comparePair lowers `setp p|q`, where q is the opposite of p or the result for the upper halves.
func (w *lowering) comparePair(op alu.Op, t ptx.Type, src []Reg) {
	if !w.require(len(src) == 2) {
		return
	}
	dst := w.destinationPair(w.in.Operands[0])
	first, second := w.emitRun(op, w.temporary(), src...), w.temporary()
	if t.Paired {
		upper := func(reg Reg) Reg { return w.emitOp("shr.u32", w.temporary(), reg, w.constant(16)) }
		w.emitRun(op, second, upper(src[0]), upper(src[1]))
	} else {
		w.emitOp("not.pred", second, first)
	}
	w.emitMove(dst[1], second)
	w.emitMove(dst[0], first)
}

// move also packs a vector into a number, or unpacks one.
func (w *lowering) move(t ptx.Type, dst, src ptx.Operand) {
	parts := max(len(dst.Elements), len(src.Elements))
	if dst.Kind != ptx.Vector && src.Kind != ptx.Vector {
		w.emitMove(w.destination(dst), w.source(src, t))
		return
	}
	if !w.require(parts == 2 || parts == 4) {
		return
	}
	part := ptx.Type{Width: uint(8 * t.Size() / parts)}
	width := w.constant(uint64(part.Width))
	if dst.Kind == ptx.Vector {
		whole := w.source(src, t)
		for i, element := range dst.Elements {
			w.emitOp("bfe.u64", w.destination(element), whole, w.constant(uint64(i)*uint64(part.Width)), width)
		}
		return
	}
	whole := w.source(src.Elements[0], part)
	for i := 1; i < parts; i++ {
		start := w.constant(uint64(i) * uint64(part.Width))
		whole = w.emitOp("bfi.b64", w.temporary(), w.source(src.Elements[i], part), whole, start, width)
	}
	w.emitMove(w.destination(dst), whole)
}
