package alu

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// operation is one of the correctly rounded operations.
type operation struct {
	arity   int
	compute func(s style, a, b, c float64) exact
	// plain32 and plain64, where set, are the usual forms: to nearest, with no other modifier.
	plain32, plain64 Func
}

var (
	sum = operation{2, func(s style, a, b, _ float64) exact { return s.fuse(a, 1, b) },
		func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return bitsOf32(f32(a) + f32(b)) }) },
		func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return bitsOf64(f64(a) + f64(b)) }) }}
	difference = operation{2, func(s style, a, b, _ float64) exact { return s.fuse(a, 1, -b) },
		func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return bitsOf32(f32(a) - f32(b)) }) },
		func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return bitsOf64(f64(a) - f64(b)) }) }}
	// Adding a zero of the product's own sign changes nothing in any mode.
	product = operation{2, func(s style, a, b, _ float64) exact { return s.fuse(a, b, math.Copysign(0, a*b)) },
		func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return bitsOf32(f32(a) * f32(b)) }) },
		func(o *Operands) { o.each(func(a, b, _ uint64) uint64 { return bitsOf64(f64(a) * f64(b)) }) }}
	fused = operation{3, style.fuse,
		fuseEach32,
		func(o *Operands) {
			o.each(func(a, b, c uint64) uint64 { return bitsOf64(math.FMA(f64(a), f64(b), f64(c))) })
		}}
	quotient   = operation{arity: 2, compute: func(s style, a, b, _ float64) exact { return s.divide(a, b) }}
	reciprocal = operation{arity: 1, compute: func(s style, a, _, _ float64) exact { return s.divide(1, a) }}
	root       = operation{arity: 1, compute: func(s style, a, _, _ float64) exact { return s.squareRoot(a) }}
)

func f64(bits uint64) float64 { return math.Float64frombits(bits) }

func bitsOf64(x float64) uint64 {
	if math.IsNaN(x) {
		return math.MaxInt64
	}
	return math.Float64bits(x)
}

// arithmetic gives the .approx and .full forms the correctly rounded result, which is within
// their stated error.
func arithmetic(o operation) builder {
	return func(code *ptx.Opcode, t ptx.Type) Op {
		code.Take("approx", "full")
		s := takeStyle(code, t)
		found := Of(perElement(t, func(a, b, c, _ uint64) uint64 {
			return s.write(o.compute(s, s.read(a), s.read(b), s.read(c)))
		}), slices.Repeat([]ptx.Type{t}, o.arity)...)
		switch {
		case o.plain32 == nil:
		case s == style{format: single}:
			found.Run = o.plain32
		case s == style{format: double}:
			found.Run = o.plain64
		}
		return found
	}
}

// floatDiv knows that div.approx multiplies by a reciprocal, which is zero for a divisor above 2^126.
func floatDiv(code *ptx.Opcode, t ptx.Type) Op {
	if t != ptx.F32 || !code.Accept("approx") {
		return arithmetic(quotient)(code, t)
	}
	return arithmetic(operation{arity: 2, compute: func(s style, a, b, _ float64) exact {
		if math.Abs(b) > 0x1p126 {
			return exact{nearest: a * math.Copysign(0, b)}
		}
		return s.divide(a, b)
	}})(code, t)
}

// fuseEach32 rounds to float64 first. That is harmless unless it lands halfway between two float32s,
// whose spacing differs among subnormals.
func fuseEach32(o *Operands) {
	const dropped, halfway = 1<<29 - 1, 1 << 28
	dst, a, b, c := o.Dst[:], o.Src[0][:], o.Src[1][:], o.Src[2][:]
	var doubtful uint32
	for _, lane := range o.Active {
		lane %= WarpSize
		wide := float64(f32(a[lane]))*float64(f32(b[lane])) + float64(f32(c[lane]))
		if math.Float64bits(wide)&dropped != halfway && (math.Abs(wide) >= 0x1p-126 || wide == 0) {
			dst[lane] = uint64(math.Float32bits(float32(wide)))
		} else {
			doubtful |= 1 << lane
		}
	}
	for lane := range Members(doubtful) {
		dst[lane] = single.encode(style{format: single}.fuse(float64(f32(a[lane])), float64(f32(b[lane])), float64(f32(c[lane]))), toNearest)
	}
}

// fuse computes a*b+c.
func (s style) fuse(a, b, c float64) exact {
	x := exact{nearest: math.FMA(a, b, c)}
	switch {
	case !finite(a, b, c):
	case s.format != double:
		// The product is exact in a float64, so Knuth's two-sum recovers the error.
		p := float64(a * b)
		virtual := x.nearest - p
		x.side = cmp.Compare((p-(x.nearest-virtual))+(c-virtual), 0)
	case s.mode != toNearest:
		x.side = compareFused(a, b, c, x.nearest)
	}
	if x.nearest == 0 && x.side == 0 && s.mode == downward {
		x.nearest = -math.FMA(-a, b, -c) // Terms that cancel give -0 in this mode alone.
	}
	return x
}

// divide and squareRoot need the side for float64 only: from narrower sources, an inexact result
// never rounds to a float64 that the narrow format holds or that lies halfway in it.
func (s style) divide(a, b float64) exact {
	x := exact{nearest: a / b}
	switch {
	case s.format != double || s.mode == toNearest || !finite(a, b) || b == 0:
	case math.IsInf(x.nearest, 0):
		x.side = cmp.Compare(0, x.nearest)
	default:
		x.side = compareFused(x.nearest, b, 0, a) * cmp.Compare(0, b)
	}
	return x
}

func (s style) squareRoot(a float64) exact {
	x := exact{nearest: math.Sqrt(a)}
	if s.format == double && s.mode != toNearest && finite(x.nearest) {
		x.side = -compareFused(x.nearest, x.nearest, 0, a)
	}
	return x
}

// compareFused compares the real a*b+c with x.
func compareFused(a, b, c, x float64) int {
	const enough = 4400 // bits between the largest product's first and the smallest one's last
	total := new(big.Float).SetPrec(enough).Mul(big.NewFloat(a), big.NewFloat(b))
	return total.Add(total, big.NewFloat(c)).Cmp(big.NewFloat(x))
}

func finite(values ...float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

func floatAbs(code *ptx.Opcode, t ptx.Type) Op {
	return changeSign(code, t, func(bits, sign uint64) uint64 { return bits &^ sign })
}

func floatNeg(code *ptx.Opcode, t ptx.Type) Op {
	return changeSign(code, t, func(bits, sign uint64) uint64 { return bits ^ sign })
}

func changeSign(code *ptx.Opcode, t ptx.Type, change func(bits, sign uint64) uint64) Op {
	f, flushes := formatOf(t), code.Accept("ftz")
	return Of(perElement(t, func(a, _, _, _ uint64) uint64 {
		if flushes {
			a = f.flush(a)
		}
		return change(a, f.sign)
	}), t)
}

// copySign takes the sign from its first source, unlike C's function.
func copySign(_ *ptx.Opcode, t ptx.Type) Op {
	sign := formatOf(t).sign
	return Of(func(a, b, _, _ uint64) uint64 { return a&sign | b&^sign }, t, t)
}

// floatExtreme ranks -0 below +0, as Go's min and max do, and prefers a number to a NaN.
func floatExtreme(code *ptx.Opcode, t ptx.Type) Op {
	s := style{format: formatOf(t), flushes: code.Accept("ftz")}
	keepsNaN, smallest := code.Accept("NaN"), code.Name == "min"
	return Of(perElement(t, func(a, b, _, _ uint64) uint64 {
		x, y := s.read(a), s.read(b)
		switch {
		case !keepsNaN && math.IsNaN(x):
			x = y
		case !keepsNaN && math.IsNaN(y):
		case smallest:
			x = min(x, y)
		default:
			x = max(x, y)
		}
		return s.write(exact{nearest: x})
	}), t, t)
}

var approximated = map[string]func(float64) float64{
	"rsqrt": reciprocalRoot, "sin": math.Sin, "cos": math.Cos, "lg2": log2, "ex2": math.Exp2, "tanh": math.Tanh,
}

func approximation(code *ptx.Opcode, t ptx.Type) Op {
	code.Accept("approx")
	s, f := style{format: formatOf(t), flushes: code.Accept("ftz")}, approximated[code.Name]
	return Of(perElement(t, func(a, _, _, _ uint64) uint64 { return s.write(exact{nearest: f(s.read(a))}) }), t)
}

func classify(code *ptx.Opcode, t ptx.Type) Op {
	f := formatOf(t)
	subnormal := func(x float64) bool { return x != 0 && math.Abs(x) < math.Ldexp(1, f.minExponent) }
	for name, test := range map[string]func(float64) bool{
		"finite":     func(x float64) bool { return finite(x) },
		"infinite":   func(x float64) bool { return math.IsInf(x, 0) },
		"number":     func(x float64) bool { return !math.IsNaN(x) },
		"notanumber": math.IsNaN,
		"normal":     func(x float64) bool { return finite(x) && !subnormal(x) },
		"subnormal":  subnormal,
	} {
		if code.Accept(name) {
			return Of(func(a, _, _, _ uint64) uint64 { return Bit(test(f.decode(a))) }, t)
		}
	}
	return Op{}
}
