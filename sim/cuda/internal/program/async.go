package program

import (
	"slices"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// copyAsync lowers cp.async to a load and a store that stays in flight until a wait.
func (w *lowering) copyAsync(code *ptx.Opcode) {
	operands := w.in.Operands
	if !w.require(code.Accept("async") && len(code.Types) == 0) {
		return
	}
	switch code.Take("commit_group", "wait_group", "wait_all", "ca", "cg") {
	case "commit_group":
		w.emit(Instruction{Kind: CommitCopies})
	case "wait_all":
		w.emit(Instruction{Kind: CommitCopies})
		w.emit(Instruction{Kind: WaitForCopies})
	case "wait_group":
		if w.require(len(operands) == 1 && operands[0].Kind == ptx.Integer) {
			w.emit(Instruction{Kind: WaitForCopies, Target: int(int32(operands[0].Value))})
		}
	case "":
		w.require(false)
	default:
		w.startCopy(code)
	}
}

// startCopy reads `[shared], [global], size`, which the number of bytes to read may follow. The rest are zeros.
func (w *lowering) startCopy(code *ptx.Opcode) {
	operands := w.in.Operands
	if code.Accept("L2::cache_hint") && len(operands) > 3 {
		operands = operands[:len(operands)-1]
	}
	code.Ignore("L2::")
	to, from := code.TakeSpace(), code.TakeSpace()
	if !w.require(to == ptx.Shared && from == ptx.Global && (len(operands) == 3 || len(operands) == 4)) {
		return
	}
	size := operands[2].Value
	if !w.require(operands[2].Kind == ptx.Integer && (size == 4 || size == 8 || size == 16)) {
		return
	}
	words := w.zeros(int(size / 4))
	load := Instruction{Kind: Load, Space: ptx.Global, Type: ptx.U32, Dst: words, Src: []Reg{w.base(operands[1])}, Offset: operands[1].Value}
	switch {
	case len(operands) == 3 || operands[3].Kind == ptx.Integer && operands[3].Value == size:
		w.emit(load)
	case w.isPredicate(operands[3].Name):
		w.emitIf(load, "setp.eq.u32", w.emitOp("and.b32", w.temporary(), w.source(operands[3], ptx.Pred), w.constant(1)), w.constant(0))
	default:
		w.loadFirstBytes(load, w.source(operands[3], ptx.U32), size)
	}
	w.emit(Instruction{Kind: Store, Space: ptx.Shared, Type: ptx.U32, Async: true, Src: append([]Reg{w.base(operands[0])}, words...), Offset: operands[0].Value})
}

func (w *lowering) loadFirstBytes(load Instruction, count Reg, size uint64) {
	words := load.Dst
	w.emitIf(load, "setp.ge.u32", count, w.constant(size))
	// This is the count where the load above did not run, and zero where it did.
	partial := w.emitOp("selp.b32", w.temporary(), count, w.constant(0), w.emitOp("setp.lt.u32", w.temporary(), count, w.constant(size)))
	for i := range size - 1 {
		one := Instruction{Kind: Load, Space: ptx.Global, Type: ptx.Type{Width: 8}, Dst: w.zeros(1), Src: slices.Clone(load.Src), Offset: load.Offset + i}
		w.emitIf(one, "setp.gt.u32", partial, w.constant(i))
		w.emitOp("or.b32", words[i/4], words[i/4], w.emitOp("shl.b32", w.temporary(), one.Dst[0], w.constant(i%4*8)))
	}
}

func (w *lowering) isPredicate(name string) bool {
	for scope := w.in.Scope; scope != nil; scope = scope.Parent {
		if scope.HasRegister(name) {
			return scope.IsPredicate(name)
		}
	}
	return false
}
