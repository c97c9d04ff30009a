package program

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/matrix"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

const wholeWarp = 1<<32 - 1

func (w *lowering) emitMatrix(op matrix.Op, dst, src []Reg) {
	w.emit(Instruction{Kind: Collective, Mode: WholeMatrix, Matrix: &op, Dst: dst, Src: append([]Reg{w.constant(wholeWarp)}, src...)})
}

// fragment returns the registers in braces, of which there must be count.
func (w *lowering) fragment(o ptx.Operand, count int, register func(ptx.Operand) Reg) []Reg {
	elements := []ptx.Operand{o}
	if o.Kind == ptx.Vector {
		elements = o.Elements
	}
	if len(elements) != count {
		w.fail("%s needs a fragment of %d registers, not %d", w.in.Opcode, count, len(elements))
	}
	registers := make([]Reg, len(elements))
	for i, element := range elements {
		registers[i] = register(element)
	}
	return registers
}

// productForms are those of mma.sync that we have, by their shapes and the types of D, A, B and C.
var productForms = regexp.MustCompile(`^(m16n8k(8|16) (f16 f16 f16 f16|f32 f16 f16 f32|f32 bf16 bf16 f32)|m16n8k[48] f32 tf32 tf32 f32|` +
	`(m8n8k16|m16n8k(16|32)) s32 [su]8 [su]8 s32|m8n8k4 f64 f64 f64 f64)$`)

var typeModifier = regexp.MustCompile(`^(b?f16|t?f32|f64|[su]8|s32)$`)

func (w *lowering) multiplyMatrices(code *ptx.Opcode) {
	shape := code.Take("m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32", "m8n8k4", "m8n8k16")
	form, types := shape, []ptx.Type(nil)
	for modifier := range strings.SplitSeq(w.in.Opcode, ".") {
		if typeModifier.MatchString(modifier) {
			t, _ := ptx.TypeNamed(strings.TrimPrefix(modifier, "t"))
			form, types = form+" "+modifier, append(types, t)
		}
	}
	code.Ignore("tf32", "rn")
	if !w.require(productForms.MatchString(form) && len(w.in.Operands) == 4 && code.Accept("sync") && code.Accept("aligned") &&
		code.Take("row", "col") == "row" && code.Accept("col")) {
		return
	}
	p := matrix.Product{D: types[0], A: types[1], B: types[2], C: types[3], Saturates: code.Accept("satfinite")}
	_, _ = fmt.Sscanf(shape, "m%dn8k%d", &p.M, &p.K) // Every shape above has this form.
	counts := p.Registers()
	var src []Reg
	for i := 1; i < len(counts); i++ {
		src = append(src, w.fragment(w.in.Operands[i], counts[i], func(o ptx.Operand) Reg { return w.source(o, types[i]) })...)
	}
	w.emitMatrix(p.Op(), w.fragment(w.in.Operands[0], counts[0], w.destination), src)
}

func (w *lowering) takeSmallMatrix(code *ptx.Opcode) bool {
	return w.takes(code, 1, 2) && w.require(code.Types[0].Width == 16 && code.Accept("sync") && code.Accept("aligned") && code.Accept("m8n8"))
}

// loadMatrix has each lane load the row that it names, so the checks and the bank conflicts are those of any load.
func (w *lowering) loadMatrix(code *ptx.Opcode) {
	count := map[string]int{"x1": 1, "x2": 2, "x4": 4}[code.Take("x1", "x2", "x4")]
	if !w.takeSmallMatrix(code) || !w.require(count > 0) {
		return
	}
	zero, address := w.constant(0), w.in.Operands[1]
	w.emit(Instruction{Kind: Collective, Dst: []Reg{Sink, Sink}, Src: []Reg{w.constant(wholeWarp), zero, zero, zero}})
	row := Instruction{Kind: Load, Space: code.TakeSpace(), Type: ptx.U32, Dst: w.zeros(4), Src: []Reg{w.base(address)}, Offset: address.Value}
	w.emitIf(row, "setp.lt.u32", w.named("%laneid"), w.constant(uint64(8*count)))
	w.emitMatrix(matrix.Distribute(code.Accept("trans")), w.fragment(w.in.Operands[0], count, w.destination), row.Dst)
}

func (w *lowering) moveMatrix(code *ptx.Opcode) {
	if operands := w.in.Operands; w.takeSmallMatrix(code) && w.require(code.Accept("trans")) {
		w.emitMatrix(matrix.Transpose(), []Reg{w.destination(operands[0])}, []Reg{w.source(operands[1], ptx.U32)})
	}
}

// zeros returns new registers that hold zero.
func (w *lowering) zeros(count int) []Reg {
	registers := make([]Reg, count)
	for i := range registers {
		registers[i] = w.temporary()
		w.emitMove(registers[i], w.constant(0))
	}
	return registers
}

// emitIf emits an instruction for the lanes that pass both the statement's guard and a comparison.
func (w *lowering) emitIf(in Instruction, comparison string, a, b Reg) {
	statement, passes := w.template, w.temporary()
	w.template = Instruction{Site: statement.Site}
	w.emitMove(passes, w.constant(0))
	w.template = statement
	w.emitOp(comparison, passes, a, b)
	w.template.Guard, w.template.Negated = passes, false
	w.emit(in)
	w.template = statement
}
