package program

import (
	"github.com/owners/owners/sim/cuda/internal/alu"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// barrier reads `bar.sync number, threads` and `bar.red.OP d, number, threads, predicate`, where
// the number of threads may be left out.
func (w *lowering) barrier(code *ptx.Opcode) {
	if code.Accept("warp") {
		if w.takes(code, 0, 1) {
			w.collective(code, Instruction{})
		}
		return
	}
	code.Accept("cta")
	zero, operands := w.constant(0), w.in.Operands
	in := Instruction{Kind: Barrier, Aligned: code.Accept("aligned") || code.Name == "bar", Dst: []Reg{Sink}, Src: []Reg{zero, zero, zero}}
	switch code.Take("sync", "arrive", "red") {
	case "arrive":
		in.Mode = Arrive
	case "red":
		in.Mode = map[string]Mode{"popc": CountTrue, "and": AllTrue, "or": AnyTrue}[code.Take("popc", "and", "or")]
		if !w.require(in.Mode != Plain && len(operands) >= 3) {
			return
		}
		last := len(operands) - 1
		in.Dst[0], in.Src[2], operands = w.destination(operands[0]), w.source(operands[last], ptx.Pred), operands[1:last]
	}
	if w.require(len(operands) == 1 || len(operands) == 2) {
		for i, operand := range operands {
			in.Src[i] = w.source(operand, ptx.U32)
		}
		w.emit(in)
	}
}

// collective emits an instruction whose last operand is the mask of the lanes that take part. Any
// before it are its result and then its sources.
func (w *lowering) collective(code *ptx.Opcode, in Instruction, sources ...ptx.Type) {
	w.require(code.Accept("sync"))
	operands, zero := w.in.Operands, w.constant(0)
	in.Kind, in.Dst = Collective, []Reg{Sink, Sink}
	in.Src = []Reg{w.source(operands[len(operands)-1], ptx.U32), zero, zero, zero}
	if len(operands) > 1 {
		in.Dst = w.destinationPair(operands[0])
	}
	for i, t := range sources {
		in.Src[1+i], in.Type = w.source(operands[1+i], t), sources[0]
	}
	w.emit(in)
}

// takeMode removes the modifier that selects among modes, one of which must be there.
func (w *lowering) takeMode(code *ptx.Opcode, modes map[string]Mode) Mode {
	for name, mode := range modes {
		if code.Accept(name) {
			return mode
		}
	}
	w.require(false)
	return Plain
}

func (w *lowering) shuffle(code *ptx.Opcode) {
	mode := w.takeMode(code, map[string]Mode{"up": ShuffleUp, "down": ShuffleDown, "bfly": ShuffleXor, "idx": ShuffleIndex})
	if w.takes(code, 1, 5) {
		w.collective(code, Instruction{Mode: mode}, code.Types[0], ptx.U32, ptx.U32)
	}
}

func (w *lowering) vote(code *ptx.Opcode) {
	mode := w.takeMode(code, map[string]Mode{"all": AllTrue, "any": AnyTrue, "uni": Uniform, "ballot": Ballot})
	if w.takes(code, 1, 3) {
		w.collective(code, Instruction{Mode: mode}, ptx.Pred)
	}
}

func (w *lowering) match(code *ptx.Opcode) {
	mode := w.takeMode(code, map[string]Mode{"any": MatchAny, "all": MatchAll})
	if w.takes(code, 1, 3) {
		w.collective(code, Instruction{Mode: mode}, code.Types[0])
	}
}

func (w *lowering) reduce(code *ptx.Opcode) {
	if !w.takes(code, 1, 3) {
		return
	}
	update := alu.LookupUpdate(code.Take("add", "min", "max", "and", "or", "xor"), code.Types[0])
	w.require(update != nil)
	w.collective(code, Instruction{Mode: Reduce, Update: update}, code.Types[0])
}

func (w *lowering) activeMask(code *ptx.Opcode) {
	if w.takes(code, 1, 1) {
		w.emit(Instruction{Kind: ReadSpecial, Special: ActiveMask, Dst: []Reg{w.destination(w.in.Operands[0])}})
	}
}
