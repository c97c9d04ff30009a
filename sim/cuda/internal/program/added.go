package program

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// added lowers the instructions `owners.*`, which our build adds to the user's code.
func (w *lowering) added(code *ptx.Opcode) {
	switch code.Take("object", "read", "unwrite", "mma", "mark") {
	case "object":
		w.boundObject(code)
	case "read":
		// owners.read d, variable, written
		if operands := w.in.Operands; w.takes(code, 0, 3) {
			w.emitChecked(Unwritten, ptx.U32, w.destination(operands[0]), w.source(operands[1], ptx.U64), w.source(operands[2], ptx.U32))
		}
	case "unwrite":
		// owners.unwrite address, size
		if operands := w.in.Operands; w.takes(code, 0, 2) {
			w.emit(Instruction{Kind: Unwrite, Src: []Reg{w.source(operands[0], ptx.U64), w.source(operands[1], ptx.U64)}})
		}
	case "mma":
		// mma.h uses mma.sync under this name, also for chips that have only wmma.
		w.multiplyMatrices(code)
	case "mark":
		w.mark(code)
	default:
		w.require(false)
	}
}

// boundObject lowers `owners.object d, address, size`, by which our build narrows a pointer into
// the frame to the one variable that it points at.
func (w *lowering) boundObject(code *ptx.Opcode) {
	if !w.takes(code, 0, 3) {
		return
	}
	operands := w.in.Operands
	w.emitRun(alu.Of(func(address, size, _, _ uint64) uint64 {
		frame, offset := memory.LocalObject(address)
		return memory.Object{Start: frame.Start + offset, Size: int(size)}.Address()
	}, ptx.U64, ptx.U64), w.destination(operands[0]), w.source(operands[1], ptx.U64), w.source(operands[2], ptx.U64))
}

func (w *lowering) mark(code *ptx.Opcode) {
	if !w.takes(code, 0, 1) {
		return
	}
	if number := w.in.Operands[0]; w.require(number.Kind == ptx.Integer && number.Value < uint64(w.Marks)) {
		w.emit(Instruction{Kind: Mark, Target: int(number.Value)})
	}
}

// markLine marks the statement at hand. A branch has run even if no lane takes it.
func (w *lowering) markLine(code *ptx.Opcode) {
	mark := w.template
	if code.Name == "bra" {
		mark = Instruction{}
	}
	mark.Kind, mark.Target = Mark, w.in.Line
	w.function.Code = append(w.function.Code, mark)
}
