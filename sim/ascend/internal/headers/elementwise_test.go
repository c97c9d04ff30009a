package headers_test

import (
	"math"
	"math/rand/v2"
	"testing"
)

// masksAndStrides subtracts 16-bit integers under random masks and strides. Block b of repeat r lies
// 32 * (r*repeatStride + b*blockStride) bytes into an operand.
func (p probe) masksAndStrides(t *testing.T) {
	const lanes, perBlock, elements = 128, 16, bufferBytes / 2
	a, b := series[int16](elements, func(i int) int { return 7 * i }), series[int16](elements, func(i int) int { return i % 251 })
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 48 {
		name := []string{"bits", "outside", "leading", "counter"}[trial%4]
		low, high, repeats := random.Uint64(), random.Uint64()>>random.IntN(64), 1+random.IntN(5)
		active := func(_, lane int) bool { return []uint64{low, high}[lane/64]>>(lane%64)&1 != 0 }
		switch name {
		case "leading":
			low = min(random.Uint64N(2*lanes), lanes)
			active = func(_, lane int) bool { return lane < int(low) }
		case "counter":
			low = random.Uint64N(uint64(repeats) * lanes)
			active = func(repeat, lane int) bool { return repeat*lanes+lane < int(low) }
		}
		// Destination, a and b; first the block strides and then the repeat strides.
		strides := []uint64{1, 1, 1, 8, 8, 8}
		if trial >= 8 {
			strides = []uint64{1 + random.Uint64N(3), random.Uint64N(3), random.Uint64N(3), random.Uint64N(30), random.Uint64N(30), random.Uint64N(9)}
		}
		want := decode[int16](untouchedBytes, elements)
		for i := range repeats * lanes {
			repeat, lane := i/lanes, i%lanes
			at := func(operand int) int {
				return (repeat*int(strides[3+operand])+lane/perBlock*int(strides[operand]))*perBlock + lane%perBlock
			}
			if active(repeat, lane) {
				want[at(0)] = a[at(1)] - b[at(2)]
			}
		}
		p.examples(t, []example{{scenario{name, a, b, append([]uint64{low, high, uint64(repeats)}, strides...)}, want}})
	}
}

func logistic(x float64) float64 { return (1 + math.Tanh(x/2)) / 2 }

func gelu(x float64) float64 {
	return x / 2 * (1 + math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x)))
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func leaky(x, slope float64) float64 {
	if x > 0 {
		return x
	}
	return x * slope
}

// The fixture's scalar is 3.
var unaryFormulas = map[string]func(x float64) float64{
	"Abs": math.Abs, "Exp": math.Exp, "Ln": math.Log, "Sqrt": math.Sqrt, "Sin": math.Sin, "Cos": math.Cos, "Tan": math.Tan,
	"Asin": math.Asin, "Acos": math.Acos, "Atan": math.Atan, "Sinh": math.Sinh, "Cosh": math.Cosh, "Tanh": math.Tanh,
	"Asinh": math.Asinh, "Acosh": math.Acosh, "Atanh": math.Atanh, "Erf": math.Erf, "Erfc": math.Erfc, "Log": math.Log,
	"Log2": math.Log2, "Log10": math.Log10, "Floor": math.Floor, "Ceil": math.Ceil, "Trunc": math.Trunc,
	"Round": math.RoundToEven, "Sigmoid": logistic, "Gelu": gelu,
	"Neg":               func(x float64) float64 { return -x },
	"Relu":              func(x float64) float64 { return max(x, 0) },
	"Rsqrt":             func(x float64) float64 { return 1 / math.Sqrt(x) },
	"Reciprocal":        func(x float64) float64 { return 1 / x },
	"Lgamma":            func(x float64) float64 { return math.Log(math.Abs(math.Gamma(x))) },
	"Frac":              func(x float64) float64 { return math.Mod(x, 1) },
	"Sign":              func(x float64) float64 { return truth(x > 0) - truth(x < 0) },
	"Silu":              func(x float64) float64 { return x * logistic(x) },
	"Swish":             func(x float64) float64 { return x * logistic(3*x) },
	"FasterGelu":        func(x float64) float64 { return x * logistic(1.702*x) },
	"IsNan":             func(x float64) float64 { return truth(math.IsNaN(x)) },
	"IsInf":             func(x float64) float64 { return truth(math.IsInf(x, 0)) },
	"IsFinite":          func(x float64) float64 { return truth(math.Abs(x) <= math.MaxFloat32) },
	"Adds":              func(x float64) float64 { return x + 3 },
	"Subs":              func(x float64) float64 { return x - 3 },
	"Muls":              func(x float64) float64 { return x * 3 },
	"Divs":              func(x float64) float64 { return x / 3 },
	"Maxs":              func(x float64) float64 { return max(x, 3) },
	"Mins":              func(x float64) float64 { return min(x, 3) },
	"ClampMin":          func(x float64) float64 { return max(x, 3) },
	"ClampMax":          func(x float64) float64 { return min(x, 3) },
	"Clamp":             func(x float64) float64 { return min(max(x, -1), 3) },
	"LeakyRelu":         func(x float64) float64 { return leaky(x, 3) },
	"Axpy":              func(x float64) float64 { return 3*x + untouched },
	"Axpy with scratch": func(x float64) float64 { return 3*x + untouched },
	"scalar first":      func(x float64) float64 { return 3 - x },
	"first element":     func(x float64) float64 { return x - 2 },
}

var binaryFormulas = map[string]func(x, y float64) float64{
	"Power": math.Pow, "Fmod": math.Mod, "Hypot": math.Hypot, "Prelu": leaky,
	"Add":         func(x, y float64) float64 { return x + y },
	"Sub":         func(x, y float64) float64 { return x - y },
	"Mul":         func(x, y float64) float64 { return x * y },
	"Div":         func(x, y float64) float64 { return x / y },
	"Max":         func(x, y float64) float64 { return max(x, y) },
	"Min":         func(x, y float64) float64 { return min(x, y) },
	"+":           func(x, y float64) float64 { return x + y },
	"-":           func(x, y float64) float64 { return x - y },
	"*":           func(x, y float64) float64 { return x * y },
	"/":           func(x, y float64) float64 { return x / y },
	"AddRelu":     func(x, y float64) float64 { return max(x+y, 0) },
	"SubRelu":     func(x, y float64) float64 { return max(x-y, 0) },
	"AbsSub":      func(x, y float64) float64 { return math.Abs(x - y) },
	"ExpSub":      func(x, y float64) float64 { return math.Exp(x - y) },
	"MulAddDst":   func(x, y float64) float64 { return x*y + untouched },
	"FusedMulAdd": func(x, y float64) float64 { return x*untouched + y },
	"MulAddRelu":  func(x, y float64) float64 { return max(x*untouched+y, 0) },
	"ReGlu":       func(x, y float64) float64 { return x * max(y, 0) },
	"GeGLU":       func(x, y float64) float64 { return x * gelu(y) },
	"SwiGLU":      func(x, y float64) float64 { return x * y * logistic(3*y) },
}

func (p probe) formulas(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	a, b := []float32{-2.5, -0.75, 0, 0.5, 2.5, 7.25, nan, 1.5, inf}, []float32{3, 2, -1, 0, -1.5, 0.25, 1, nan, 2}
	check := func(name string, formula func(x, y float64) float64) {
		want := make([]float64, len(a))
		for i := range want {
			want[i] = formula(float64(a[i]), float64(b[i]))
		}
		p.examples(t, []example{{scenario{name, a, b, []uint64{uint64(len(a))}}, want}})
	}
	for name, formula := range unaryFormulas {
		check(name, func(x, _ float64) float64 { return formula(x) })
	}
	for name, formula := range binaryFormulas {
		check(name, formula)
	}
}

// Go's integers wrap, and shift by any count, as the device's do.
func (p probe) integers(t *testing.T) {
	a, b := []int32{math.MaxInt32, -7, 12345, -3, math.MinInt32}, []int32{1, 2, 32, 5, 3}
	for name, formula := range map[string]func(x, y int32) int32{
		"Add":        func(x, y int32) int32 { return x + y },
		"Mul":        func(x, y int32) int32 { return x * y },
		"Div":        func(x, y int32) int32 { return x / y },
		"&":          func(x, y int32) int32 { return x & y },
		"|":          func(x, y int32) int32 { return x | y },
		"Xor":        func(x, y int32) int32 { return x ^ y },
		"ShiftLeft":  func(x, y int32) int32 { return x << y },
		"ShiftRight": func(x, y int32) int32 { return x >> y },
		"Power": func(x, y int32) int32 {
			product := int32(1)
			for range y {
				product *= x
			}
			return product
		},
	} {
		want := series[int32](len(a), func(i int) int { return int(formula(a[i], b[i])) })
		p.examples(t, []example{{scenario{"integer " + name, a, b, []uint64{uint64(len(a))}}, want}})
	}
}
