package alu

import (
	"math"
	"math/bits"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

func add(o *Operands)      { o.each(func(a, b, _ uint64) uint64 { return a + b }) }
func subtract(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return a - b }) }
func multiply(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return a * b }) }
func multiplyAdd(o *Operands) {
	o.each(func(a, b, c uint64) uint64 { return a*b + c })
}

func multiplyAddSigned(o *Operands) {
	o.each(func(a, b, c uint64) uint64 { return uint64(int64(int32(a))*int64(int32(b))) + c })
}

func multiplyAddUnsigned(o *Operands) {
	o.each(func(a, b, c uint64) uint64 { return uint64(uint32(a))*uint64(uint32(b)) + c })
}

func integerAdd(code *ptx.Opcode, t ptx.Type) Op { return additive(code, t, add, 1) }
func integerSub(code *ptx.Opcode, t ptx.Type) Op { return additive(code, t, subtract, -1) }

func additive(code *ptx.Opcode, t ptx.Type, plain Func, sign int64) Op {
	switch {
	case code.Accept("cc"):
		return carrying(code, t, false, true)
	case t == ptx.S32 && code.Accept("sat"):
		return Of(func(a, b, _, _ uint64) uint64 {
			return uint64(min(max(int64(int32(a))+sign*int64(int32(b)), math.MinInt32), math.MaxInt32))
		}, t, t)
	}
	return Op{Run: plain, Sources: []ptx.Type{t, t}}
}

// partOfProduct returns the part of a product that .lo, .hi or .wide selects, or nil.
func partOfProduct(part string, t ptx.Type) func(a, b uint64) uint64 {
	switch {
	case part == "lo":
		return func(a, b uint64) uint64 { return a * b }
	case part == "wide" && t.Width < 64:
		return func(a, b uint64) uint64 { return t.Extend(a) * t.Extend(b) }
	case part != "hi":
		return nil
	case t.Width < 64:
		return func(a, b uint64) uint64 { return t.Extend(a) * t.Extend(b) >> t.Width }
	}
	return func(a, b uint64) uint64 {
		high, _ := bits.Mul64(a, b)
		if t.Class == ptx.Signed {
			high -= a>>63*b + b>>63*a
		}
		return high
	}
}

func integerMul(code *ptx.Opcode, t ptx.Type) Op {
	part := code.Take("lo", "hi", "wide")
	if part == "lo" {
		return Op{Run: multiply, Sources: []ptx.Type{t, t}}
	}
	times := partOfProduct(part, t)
	if times == nil {
		return Op{}
	}
	return Of(func(a, b, _, _ uint64) uint64 { return times(a, b) }, t, t)
}

func integerMad(code *ptx.Opcode, t ptx.Type) Op {
	if code.Accept("cc") {
		return carrying(code, t, false, true)
	}
	part := code.Take("lo", "hi", "wide")
	addend := t
	if part == "wide" {
		addend.Width *= 2
	}
	switch sources := []ptx.Type{t, t, addend}; {
	case part == "lo":
		return Op{Run: multiplyAdd, Sources: sources}
	case part == "wide" && t == ptx.S32:
		return Op{Run: multiplyAddSigned, Sources: sources}
	case part == "wide" && t == ptx.U32:
		return Op{Run: multiplyAddUnsigned, Sources: sources}
	}
	times := partOfProduct(part, t)
	if times == nil {
		return Op{}
	}
	return Of(func(a, b, c, _ uint64) uint64 { return times(a, b) + c }, t, t, addend)
}

func withCarry(code *ptx.Opcode, t ptx.Type) Op { return carrying(code, t, true, code.Accept("cc")) }

// carrying builds the extended-precision forms of add, sub and mad.
func carrying(code *ptx.Opcode, t ptx.Type, carryIn, carryOut bool) Op {
	step, sources := bits.Add64, []ptx.Type{t, t}
	terms := func(a, b, c, _ uint64) (x, y, carry uint64) { return a, b, c }
	switch code.Name {
	case "sub", "subc":
		step = bits.Sub64
	case "mad", "madc":
		times := partOfProduct(code.Take("lo", "hi"), t)
		if times == nil {
			return Op{}
		}
		sources = append(sources, t)
		terms = func(a, b, c, d uint64) (x, y, carry uint64) { return times(a, b), c, d }
	}
	unsigned := ptx.Type{Class: ptx.Unsigned, Width: t.Width}
	compute := func(a, b, c, d uint64) (result, carry uint64) {
		x, y, carry := terms(a, b, c, d)
		result, carry = step(unsigned.Extend(x), unsigned.Extend(y), carry&Bit(carryIn))
		return result, carry | result>>t.Width&1
	}
	found := Of(func(a, b, c, d uint64) uint64 { result, _ := compute(a, b, c, d); return result }, sources...)
	found.CarryIn = carryIn
	if carryOut {
		found.CarryOut = lift(func(a, b, c, d uint64) uint64 { _, carry := compute(a, b, c, d); return carry })
	}
	return found
}

// byZero is the result of a division by zero, which PTX leaves to the machine.
const byZero = math.MaxUint64

func integerDiv(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, b, _, _ uint64) uint64 {
		switch a, b = t.Extend(a), t.Extend(b); {
		case b == 0:
			return byZero
		case t.Class == ptx.Signed:
			return uint64(int64(a) / int64(b))
		}
		return a / b
	}, t, t)
}

func integerRem(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, b, _, _ uint64) uint64 {
		switch a, b = t.Extend(a), t.Extend(b); {
		case b == 0:
			return byZero
		case t.Class == ptx.Signed:
			return uint64(int64(a) % int64(b))
		}
		return a % b
	}, t, t)
}

func integerAbs(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, _, _, _ uint64) uint64 { return uint64(max(int64(t.Extend(a)), -int64(t.Extend(a)))) }, t)
}

func integerNeg(_ *ptx.Opcode, t ptx.Type) Op {
	return Of(func(a, _, _, _ uint64) uint64 { return -a }, t)
}

// ranking maps integers of one type to unsigned keys of the same order.
type ranking struct {
	spare uint
	bias  uint64
}

func rankingOf(t ptx.Type) ranking { return ranking{64 - t.Width, Bit(t.Class == ptx.Signed) << 63} }

func (r ranking) key(a uint64) uint64 { return a<<(r.spare&63) ^ r.bias }

func extremeOf(name string, t ptx.Type) scalar {
	rank, smallest := rankingOf(t), name == "min"
	return func(a, b, _, _ uint64) uint64 {
		if rank.key(a) < rank.key(b) == smallest {
			return a
		}
		return b
	}
}

func integerExtreme(code *ptx.Opcode, t ptx.Type) Op { return Of(extremeOf(code.Name, t), t, t) }

func pairedIntegers(code *ptx.Opcode, t ptx.Type) Op {
	switch code.Name {
	case "add":
		return Of(perElement(t, func(a, b, _, _ uint64) uint64 { return a + b }), t, t)
	case "min", "max":
		return Of(perElement(t, extremeOf(code.Name, t)), t, t)
	}
	return Op{}
}

func multiply24(code *ptx.Opcode, t ptx.Type) Op {
	shift, ok := map[string]uint{"lo": 0, "hi": 16}[code.Take("lo", "hi")]
	if !ok {
		return Op{}
	}
	narrow := ptx.Type{Class: t.Class, Width: 24}
	times := func(a, b, _, _ uint64) uint64 { return narrow.Extend(a) * narrow.Extend(b) >> shift }
	if code.Name == "mul24" {
		return Of(times, t, t)
	}
	return Of(func(a, b, c, _ uint64) uint64 { return times(a, b, 0, 0) + c }, t, t, t)
}

func absoluteDifference(_ *ptx.Opcode, t ptx.Type) Op {
	rank := rankingOf(t)
	return Of(func(a, b, c, _ uint64) uint64 {
		if rank.key(a) < rank.key(b) {
			return c + b - a
		}
		return c + a - b
	}, t, t, t)
}

func dotProduct(code *ptx.Opcode, t ptx.Type) Op {
	left, right := ptx.Type{Class: t.Class, Width: 8}, ptx.Type{Class: code.Types[1].Class, Width: 8}
	var skipped uint
	if code.Name == "dp2a" {
		left.Width = 16
		if code.Take("lo", "hi") == "hi" {
			skipped = 16
		}
	}
	return Of(func(a, b, c, _ uint64) uint64 {
		for i := range 32 / left.Width {
			c += left.Extend(a>>(i*left.Width)) * right.Extend(b>>(skipped+i*8))
		}
		return c
	}, t, t, t)
}
