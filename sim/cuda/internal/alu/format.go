package alu

import (
	"math"

	"github.com/x448/float16"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// rounding is a direction of rounding.
type rounding uint8

const (
	toNearest rounding = iota
	toZero
	downward
	upward
)

// takeRounding removes .rn and its kin or, with the suffix "i", .rni and its kin.
func takeRounding(code *ptx.Opcode, suffix string) (mode rounding, given bool) {
	for mode, name := range []string{"rn", "rz", "rm", "rp"} {
		if code.Accept(name + suffix) {
			return rounding(mode), true
		}
	}
	return toNearest, false
}

func (r rounding) whole(x float64) float64 {
	switch r {
	case toZero:
		return math.Trunc(x)
	case downward:
		return math.Floor(x)
	case upward:
		return math.Ceil(x)
	default:
		return math.RoundToEven(x)
	}
}

// shrinks reports whether the mode moves a number of x's sign toward zero.
func (r rounding) shrinks(x float64) bool {
	return r == toZero || r == downward && !math.Signbit(x) || r == upward && math.Signbit(x)
}

// exact is a real number, as the nearest float64 and the side of it on which the number lies.
type exact struct {
	nearest float64
	// side is -1, 0 or 1.
	side int
}

// format is a binary floating-point format.
type format struct {
	// precision counts the significand's bits, and the smallest normal number is 2^minExponent.
	precision, minExponent int
	largest                float64
	sign                   uint64
	decode                 func(bits uint64) float64
	// pack encodes a number that the format can hold.
	pack func(float64) uint64
}

var (
	half = &format{11, -14, 65504, 1 << 15,
		func(bits uint64) float64 { return float64(float16.Frombits(uint16(bits)).Float32()) },
		func(x float64) uint64 { return uint64(float16.Fromfloat32(float32(x)).Bits()) }}
	brain = &format{8, -126, 0x1.fep127, 1 << 15,
		func(bits uint64) float64 { return float64(f32(bits << 16)) },
		func(x float64) uint64 { return bitsOf32(float32(x)) >> 16 }}
	single = &format{24, -126, math.MaxFloat32, 1 << 31,
		func(bits uint64) float64 { return float64(f32(bits)) },
		func(x float64) uint64 { return bitsOf32(float32(x)) }}
	double = &format{53, -1022, math.MaxFloat64, 1 << 63, math.Float64frombits, math.Float64bits}
)

func formatOf(t ptx.Type) *format {
	switch {
	case t.Class == ptx.Brain:
		return brain
	case t.Width == 16:
		return half
	case t.Width == 32:
		return single
	}
	return double
}

func f32(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }

// bitsOf32 gives every NaN the canonical bits, as the hardware does and hosts do not.
func bitsOf32(x float32) uint64 {
	if x != x {
		return math.MaxInt32
	}
	return uint64(math.Float32bits(x))
}

// nan is the canonical NaN: every bit but the sign.
func (f *format) nan() uint64 { return f.sign - 1 }

// encode rounds x once.
func (f *format) encode(x exact, mode rounding) uint64 {
	switch {
	case math.IsNaN(x.nearest):
		return f.nan()
	case f == double:
		return f.pack(x.toDouble(mode))
	case math.IsInf(x.nearest, 0), f == single && mode == toNearest && x.side == 0:
		return f.pack(x.nearest)
	}
	value := x.toOdd()
	_, exponent := math.Frexp(value)
	unit := max(exponent-1, f.minExponent) - f.precision + 1
	value = math.Ldexp(mode.whole(math.Ldexp(value, -unit)), unit)
	switch {
	case math.Abs(value) <= f.largest:
		return f.pack(value)
	case mode.shrinks(value):
		return f.pack(math.Copysign(f.largest, value))
	}
	return f.pack(math.Copysign(math.Inf(1), value))
}

func (x exact) neighbour() float64 { return math.Nextafter(x.nearest, math.Inf(x.side)) }

func (x exact) toDouble(mode rounding) float64 {
	if x.side == 0 || mode == toNearest {
		return x.nearest
	}
	inward := x.side < 0 != math.Signbit(x.nearest)
	if inward == mode.shrinks(x.nearest) {
		return x.neighbour()
	}
	return x.nearest
}

// toOdd keeps in the last bit that x is inexact, so that narrowing it does not round twice.
func (x exact) toOdd() float64 {
	if x.side != 0 && math.Float64bits(x.nearest)&1 == 0 {
		return x.neighbour()
	}
	return x.nearest
}

// flush turns a subnormal number into a zero of its sign.
func (f *format) flush(bits uint64) uint64 {
	if bits&(f.sign-1)>>(f.precision-1) == 0 {
		return bits & f.sign
	}
	return bits
}

// style holds the modifiers that act on an instruction's sources and on its rounded result.
type style struct {
	*format
	mode                  rounding
	flushes, clamps, relu bool
}

func takeStyle(code *ptx.Opcode, t ptx.Type) style {
	mode, _ := takeRounding(code, "")
	return style{formatOf(t), mode, code.Accept("ftz"), code.Accept("sat"), code.Accept("relu")}
}

func (s style) read(bits uint64) float64 {
	if s.flushes {
		bits = s.flush(bits)
	}
	return s.decode(bits)
}

func (s style) write(x exact) uint64 {
	switch {
	case s.clamps && !(x.nearest > 0), s.relu && x.nearest < 0:
		return 0
	case s.clamps && (x.nearest > 1 || x.nearest == 1 && x.side > 0):
		x = exact{nearest: 1}
	}
	bits := s.encode(x, s.mode)
	if s.flushes {
		return s.flush(bits)
	}
	return bits
}

// Literal returns the bits of a number in the PTX text, as an operand of type t sees it.
func Literal(number ptx.Operand, t ptx.Type) uint64 {
	switch {
	case number.Kind == ptx.Integer && t == ptx.Pred:
		return Bit(number.Value != 0)
	case number.Kind == ptx.Single && t == ptx.F64:
		return double.pack(single.decode(number.Value))
	case number.Kind == ptx.Double && t.Width < 64 && t.IsFloat():
		return formatOf(t).encode(exact{nearest: double.decode(number.Value)}, toNearest)
	case number.Kind == ptx.Integer && t.IsFloat() && t.Width > 16:
		return formatOf(t).encode(exactInteger(number.Value, true), toNearest)
	}
	return number.Value
}

// Decode returns the number that an element of a floating-point type holds.
func Decode(t ptx.Type, bits uint64) float64 { return formatOf(t).decode(bits) }

// Encode rounds a number to the nearest of a floating-point type.
func Encode(t ptx.Type, x float64) uint64 { return formatOf(t).encode(exact{nearest: x}, toNearest) }
