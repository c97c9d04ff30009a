package program

import (
	"slices"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// LibraryPrefix marks a maths function that our build put in place of an LLVM intrinsic.
const LibraryPrefix = "__owners_"

// services are the functions of the device runtime that the machine provides.
var services = map[string]struct {
	kind      Kind
	arguments int
}{"vprintf": {Print, 2}, "__assertfail": {AssertFailed, 5}}

// call reads `call (results), function, (arguments), prototype`, of which only the function must be there.
func (w *lowering) call(code *ptx.Opcode) {
	code.Accept("uni")
	var dst, src []Reg
	operands := w.in.Operands
	if len(operands) > 0 && operands[0].Kind == ptx.List {
		for _, result := range operands[0].Elements {
			dst = append(dst, w.wordsOfName(result)...)
		}
		operands = operands[1:]
	}
	if !w.require(len(operands) > 0 && operands[0].Kind == ptx.Named) {
		return
	}
	if len(operands) > 1 {
		for _, argument := range operands[1].Elements {
			if words := w.parameterWords(argument); words != nil {
				src = append(src, words...)
			} else {
				src = append(src, w.source(argument, ptx.U64))
			}
		}
	}
	name := operands[0].Name
	callee := w.byName[name]
	if callee == nil && w.declared[name] {
		w.callExternal(name, append(dst, Sink)[:1], src)
		return
	}
	if callee != nil {
		w.function.callees[callee] = true
	}
	w.emit(Instruction{Kind: Call, Dst: dst, Src: append([]Reg{w.named(name)}, src...)})
}

func (w *lowering) callExternal(name string, dst, src []Reg) {
	if service, ok := services[name]; ok && len(src) == service.arguments {
		w.emit(Instruction{Kind: service.kind, Dst: dst, Src: src})
		return
	}
	// nvcc's own name for expf is __nv_expf.
	name = strings.TrimPrefix(name, LibraryPrefix)
	if op, ok := alu.Library(strings.TrimPrefix(name, "__nv_")); ok && len(src) == len(op.Sources) {
		w.emitRun(op, dst[0], src...)
		return
	}
	w.lack(SourceName(name))
}

func (w *lowering) leave(code *ptx.Opcode) {
	code.Accept("uni")
	if code.Name == "exit" {
		w.emit(Instruction{Kind: Exit})
		return
	}
	w.emitReturn()
}

func (w *lowering) emitReturn() {
	if w.function.Entry {
		w.emit(Instruction{Kind: Exit})
		return
	}
	var results []Reg
	for _, v := range w.function.source.Results {
		results = slices.Concat(results, w.wordsOfName(ptx.Operand{Name: v.Name}))
	}
	w.emit(Instruction{Kind: Return, Src: results})
}

func (w *lowering) trap(*ptx.Opcode) { w.emit(Instruction{Kind: Trap}) }

// branch leaves a statement's index in Target, until every statement has its place in the code.
func (w *lowering) branch(code *ptx.Opcode) {
	code.Accept("uni")
	if !w.takes(code, 0, 1) {
		return
	}
	label := w.in.Operands[0].Name
	for scope := w.in.Scope; scope != nil; scope = scope.Parent {
		if target, ok := scope.Labels[label]; ok {
			w.emit(Instruction{Kind: Branch, Target: target})
			return
		}
	}
	w.fail("there is no label %s", label)
}
