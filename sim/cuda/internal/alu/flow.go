package alu

import "github.com/owners/owners/sim/cuda/internal/ptx"

// Flow computes which bits of an instruction's result are undefined. undefined holds those of the
// sources and receives those of the result, which must be another register; values is only read.
type Flow func(values, undefined *Operands)

// movers maps an instruction that only rearranges bits to the number of its leading sources that
// supply them. The others say where the bits go.
var movers = map[string]int{"mov": 1, "cvt": 1, "shl": 1, "shr": 1, "bfe": 1, "bfi": 2, "prmt": 2, "shf": 2, "selp": 2}

// MoveFlow is the Flow of [Move].
func MoveFlow(_, undefined *Operands) { Move(undefined) }

// flowOf is exact for what packs and unpacks structs. Any other result depends on all its sources.
func flowOf(code *ptx.Opcode, found Op) Flow {
	switch code.Name {
	case "and":
		return logicFlow(0)
	case "or":
		return logicFlow(^uint64(0))
	case "cvt":
		if code.Types[0].IsFloat() || code.Types[1].IsFloat() {
			return spread(found.Sources, 0, nil)
		}
	}
	return spread(found.Sources, movers[code.Name], found.Run)
}

// logicFlow knows that a defined bit with the deciding value settles the result.
func logicFlow(deciding uint64) Flow {
	return func(values, undefined *Operands) {
		for _, lane := range undefined.Active {
			a, b := undefined.Src[0][lane], undefined.Src[1][lane]
			undefined.Dst[lane] = a&b | a&(values.Src[1][lane]^deciding) | b&(values.Src[0][lane]^deciding)
		}
	}
}

// spread has run move the undefined bits of the first few sources. An undefined bit in any other
// source makes the whole result undefined.
func spread(sources []ptx.Type, moved int, run Func) Flow {
	return func(values, undefined *Operands) {
		if moved > 0 {
			mixed := *undefined
			copy(mixed.Src[moved:], values.Src[moved:])
			run(&mixed)
		}
		for _, lane := range undefined.Active {
			if moved == 0 {
				undefined.Dst[lane] = 0
			}
			for i := moved; i < len(sources); i++ {
				if sources[i].Significant(undefined.Src[i][lane]) != 0 {
					undefined.Dst[lane] = ^uint64(0)
				}
			}
		}
	}
}
