package program

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// access takes the modifiers that loads, stores and atomics have in common. It emits the fence
// that a release implies.
func (w *lowering) access(code *ptx.Opcode, kind Kind) Instruction {
	in := Instruction{Kind: kind, Space: code.TakeSpace(), Type: code.Types[0]}
	cache, readOnly := code.Take("ca", "cg", "cs", "lu", "cv", "wb", "wt"), code.Accept("nc")
	in.PastL1 = cache == "cg" && !readOnly
	code.Ignore("L1::", "L2::evict", "L2::64B", "L2::128B", "L2::256B")
	in.BlockWide = takeBlockScope(code)
	switch code.Take("weak", "volatile", "relaxed", "acquire", "release", "acq_rel") {
	case "volatile":
		in.Mode = Volatile
	case "release", "acq_rel":
		w.emit(Instruction{Kind: Fence, BlockWide: in.BlockWide})
		in.Mode = Relaxed
	case "relaxed", "acquire":
		in.Mode = Relaxed
	}
	return in
}

// takeBlockScope removes the scope, and reports whether it is the block's.
func takeBlockScope(code *ptx.Opcode) bool { return code.Take("cta", "gl", "gpu", "sys") == "cta" }

// elements returns the operands that a scalar or vector access moves.
func (w *lowering) elements(code *ptx.Opcode, o ptx.Operand) []ptx.Operand {
	count := map[string]int{"": 1, "v2": 2, "v4": 4}[code.Take("v2", "v4")]
	elements := []ptx.Operand{o}
	if o.Kind == ptx.Vector {
		elements = o.Elements
	}
	w.require(len(elements) == count && count*code.Types[0].Size() <= memory.DefinedGroup)
	return elements
}

// base returns the register that an address starts from.
func (w *lowering) base(o ptx.Operand) Reg {
	if !w.require(o.Kind == ptx.Address) || o.Name == "" {
		return w.constant(0)
	}
	return w.named(o.Name)
}

func (w *lowering) load(code *ptx.Opcode) {
	if !w.takes(code, 1, 2) {
		return
	}
	in, address := w.access(code, Load), w.in.Operands[1]
	for _, element := range w.elements(code, w.in.Operands[0]) {
		in.Dst = append(in.Dst, w.destination(element))
	}
	if words := w.parameterWords(address); words != nil {
		for i, dst := range in.Dst {
			w.loadParameter(dst, words, address.Value+uint64(i*in.Type.Size()), in.Type)
		}
		return
	}
	in.Src, in.Offset = []Reg{w.base(address)}, address.Value
	w.emit(in)
}

func (w *lowering) store(code *ptx.Opcode) {
	if !w.takes(code, 1, 2) {
		return
	}
	in, address := w.access(code, Store), w.in.Operands[0]
	var values []Reg
	for _, element := range w.elements(code, w.in.Operands[1]) {
		values = append(values, w.source(element, in.Type))
	}
	if words := w.parameterWords(address); words != nil {
		for i, value := range values {
			w.storeParameter(value, words, address.Value+uint64(i*in.Type.Size()), in.Type)
		}
		return
	}
	in.Src, in.Offset = append([]Reg{w.base(address)}, values...), address.Value
	w.emit(in)
}

func (w *lowering) atomic(code *ptx.Opcode) {
	name := code.Take(alu.UpdateNames...)
	code.Accept("noftz")
	returns, swaps := int(alu.Bit(code.Name == "atom")), int(alu.Bit(name == "cas"))
	if !w.takes(code, 1, 2+returns+swaps) {
		return
	}
	in, operands := w.access(code, Atomic), w.in.Operands[returns:]
	in.Update, in.Dst = alu.LookupUpdate(name, in.Type), []Reg{Sink}
	w.require(in.Update != nil)
	if returns == 1 {
		in.Dst[0] = w.destination(w.in.Operands[0])
	}
	switch {
	case swaps == 1:
		in.Mode = CompareAndSwap
	case returns == 0 || name == "min" || name == "max" || in.Type.IsFloat():
		in.Mode = Accumulate
	default:
		in.Mode = Relaxed
	}
	in.Src = []Reg{w.base(operands[0]), w.source(operands[1], in.Type), w.source(operands[1+swaps], in.Type)}
	in.Offset = operands[0].Value
	w.emit(in)
}

func (w *lowering) fence(code *ptx.Opcode) {
	code.Take("sc", "acq_rel")
	w.emit(Instruction{Kind: Fence, BlockWide: takeBlockScope(code)})
}

// convertAddress is a move, because every space's addresses are generic ones too.
func (w *lowering) convertAddress(code *ptx.Opcode) {
	code.Accept("to")
	if w.takes(code, 1, 2) && w.require(code.TakeSpace() != ptx.Generic) {
		w.emitMove(w.destination(w.in.Operands[0]), w.source(w.in.Operands[1], ptx.U64))
	}
}

func (w *lowering) testSpace(code *ptx.Opcode) {
	space, device := code.TakeSpace(), w.Device
	if !w.takes(code, 0, 2) {
		return
	}
	w.emitRun(alu.Of(func(address, _, _, _ uint64) uint64 {
		if region := device.Find(address); region != nil {
			return alu.Bit(region.Space == space)
		}
		return alu.Bit(memory.SpaceOf(address) == space)
	}, ptx.U64), w.destination(w.in.Operands[0]), w.source(w.in.Operands[1], ptx.U64))
}
