package alu

import (
	"cmp"
	"math"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

func convert(code *ptx.Opcode, to ptx.Type) Op {
	switch from := code.Types[1]; {
	case from.Paired:
		return Op{}
	case to.IsFloat():
		return toFloat(code, to, from)
	case from.IsFloat():
		return floatToInteger(code, to, from)
	case code.Accept("sat"):
		return clampInteger(to, from)
	case to.Width <= from.Width:
		return Op{Run: extension(to, ^uint64(0)).run, Sources: []ptx.Type{from}}
	case to.Class == ptx.Signed:
		return Op{Run: extension(from, ^uint64(0)).run, Sources: []ptx.Type{from}}
	default:
		return Op{Run: extension(from, to.Extend(^uint64(0))).run, Sources: []ptx.Type{from}}
	}
}

// extender converts between integers. It extends the result too, since a register may be wider
// than the type written to it.
type extender struct {
	spare uint
	kept  uint64
}

func extension(t ptx.Type, kept uint64) extender {
	return extender{64 - t.Width, kept & t.Extend(^uint64(0))}
}

func (e extender) run(o *Operands) {
	o.each(func(a, _, _ uint64) uint64 { return uint64(int64(a<<(e.spare&63))>>(e.spare&63)) & e.kept })
}

func rangeOf(t ptx.Type) (lowest int64, highest uint64) {
	if t.Class == ptx.Signed {
		return -1 << (t.Width - 1), 1<<(t.Width-1) - 1
	}
	return 0, 1<<t.Width - 1
}

func clampInteger(to, from ptx.Type) Op {
	lowest, highest := rangeOf(to)
	return Of(func(a, _, _, _ uint64) uint64 {
		if a = from.Extend(a); from.Class == ptx.Signed && int64(a) < 0 {
			return uint64(max(int64(a), lowest))
		}
		return min(a, highest)
	}, from)
}

func floatToInteger(code *ptx.Opcode, to, from ptx.Type) Op {
	mode, given := takeRounding(code, "i")
	if !given {
		return Op{}
	}
	code.Accept("sat") // The result always saturates.
	s := style{format: formatOf(from), flushes: code.Accept("ftz")}
	var fromNaN uint64
	if from == ptx.F64 || to.Width == 64 {
		fromNaN = to.Extend(1 << (to.Width - 1))
	}
	return Of(func(a, _, _, _ uint64) uint64 {
		x := s.read(a)
		if math.IsNaN(x) {
			return fromNaN
		}
		return saturate(mode.whole(x), to)
	}, from)
}

// saturate converts a whole number that may be out of range.
func saturate(x float64, to ptx.Type) uint64 {
	switch lowest, highest := rangeOf(to); {
	case x <= float64(lowest):
		return uint64(lowest)
	case x >= float64(highest):
		return highest
	case x < 0:
		return uint64(int64(x))
	}
	return uint64(x)
}

func toFloat(code *ptx.Opcode, to, from ptx.Type) Op {
	whole, toWhole := takeRounding(code, "i")
	result := takeStyle(code, to)
	source := style{format: formatOf(from), flushes: result.flushes && from == ptx.F32}
	result.flushes = result.flushes && to == ptx.F32
	one := func(a, _, _, _ uint64) uint64 {
		switch {
		case !from.IsFloat():
			return result.write(exactInteger(from.Extend(a), from.Class == ptx.Signed))
		case toWhole:
			return result.write(exact{nearest: whole.whole(source.read(a))})
		}
		return result.write(exact{nearest: source.read(a)})
	}
	if to.Paired {
		return Of(func(high, low, _, _ uint64) uint64 { return one(high, 0, 0, 0)<<16 | one(low, 0, 0, 0) }, from, from)
	}
	return Of(one, from)
}

func exactInteger(n uint64, signed bool) exact {
	if signed && int64(n) < 0 {
		x := exactInteger(-n, false)
		return exact{-x.nearest, -x.side}
	}
	nearest := float64(n)
	if nearest == 0x1p64 {
		return exact{nearest, -1}
	}
	return exact{nearest, cmp.Compare(n, uint64(nearest))}
}

// toTF32 rounds to 10 bits of fraction, with ties away from zero.
func toTF32(a, _, _, _ uint64) uint64 {
	const dropped = 1<<13 - 1
	if x := f32(a); x != x {
		return single.nan() &^ dropped
	}
	return (a + (dropped+1)/2) &^ dropped
}
