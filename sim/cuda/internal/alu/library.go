package alu

import (
	"math"
	"strings"

	"github.com/owners/owners/sim/cuda/internal/ptx"
)

// The library works in float64 and rounds once more for the functions that end in f.
var (
	unaryFunctions = map[string]func(float64) float64{
		"sqrt": math.Sqrt, "rsqrt": reciprocalRoot, "cbrt": math.Cbrt,
		"rcbrt": func(x float64) float64 { return 1 / math.Cbrt(x) },
		"exp":   math.Exp, "exp2": math.Exp2, "expm1": math.Expm1,
		"exp10": func(x float64) float64 { return power(10, x) },
		"log":   logarithm, "log2": log2, "log10": log10, "log1p": math.Log1p, "logb": math.Logb,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "sinpi": sinPi, "cospi": cosPi,
		"asin": math.Asin, "acos": arcCosine, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"erf": math.Erf, "erfc": math.Erfc, "erfinv": math.Erfinv, "erfcinv": inverseErfc,
		"normcdf":    func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 },
		"normcdfinv": func(x float64) float64 { return -math.Sqrt2 * inverseErfc(2*x) },
		"tgamma":     math.Gamma,
		"lgamma":     func(x float64) float64 { y, _ := math.Lgamma(x); return y },
		"j0":         math.J0, "j1": math.J1, "y0": math.Y0, "y1": math.Y1,
		"fabs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc,
		"round": math.Round, "rint": math.RoundToEven, "nearbyint": math.RoundToEven,
	}
	binaryFunctions = map[string]func(x, y float64) float64{
		"pow": power, "atan2": math.Atan2, "hypot": math.Hypot,
		"rhypot": func(x, y float64) float64 { return 1 / math.Hypot(x, y) },
		"fmod":   math.Mod, "remainder": math.Remainder, "copysign": math.Copysign,
		"fdim": func(x, y float64) float64 {
			if x <= y {
				return 0
			}
			return x - y
		},
	}
	// scalingFunctions take an int as their second argument.
	scalingFunctions = map[string]func(x float64, n int) float64{
		"ldexp": math.Ldexp, "scalbn": math.Ldexp,
		"powi": func(x float64, n int) float64 { return power(x, float64(n)) },
	}
	// wholeFunctions return an integer.
	wholeFunctions = map[string]func(float64) float64{
		"lrint": math.RoundToEven, "llrint": math.RoundToEven, "lround": math.Round, "llround": math.Round,
	}
	// instructionFunctions are single instructions.
	instructionFunctions = map[string]string{"fmin": "min", "fmax": "max", "fma": "fma.rn"}
)

// Library returns a function of the C maths library, such as "expf", as an instruction.
func Library(name string) (Op, bool) {
	if found := libraryFunction(name, "f64"); found.Run != nil {
		return found, true
	}
	stem, ok := strings.CutSuffix(name, "f")
	found := libraryFunction(stem, "f32")
	return found, ok && found.Run != nil
}

func libraryFunction(name, typeName string) Op {
	t, _ := ptx.TypeNamed(typeName)
	s := style{format: formatOf(t)}
	round := func(x float64) uint64 { return s.write(exact{nearest: x}) }
	if f, ok := unaryFunctions[name]; ok {
		return Of(func(a, _, _, _ uint64) uint64 { return round(f(s.read(a))) }, t)
	}
	if f, ok := binaryFunctions[name]; ok {
		return Of(func(a, b, _, _ uint64) uint64 { return round(f(s.read(a), s.read(b))) }, t, t)
	}
	if f, ok := scalingFunctions[name]; ok {
		return Of(func(a, n, _, _ uint64) uint64 { return round(f(s.read(a), int(int32(n)))) }, t, ptx.S32)
	}
	if f, ok := wholeFunctions[name]; ok {
		return Of(func(a, _, _, _ uint64) uint64 {
			if math.IsNaN(s.read(a)) {
				return 1 << 63
			}
			return saturate(f(s.read(a)), ptx.S64)
		}, t)
	}
	if opcode, ok := instructionFunctions[name]; ok {
		found, _ := Lookup(opcode + "." + typeName)
		return found
	}
	switch {
	case name == "ilogb":
		return Of(func(a, _, _, _ uint64) uint64 {
			if math.IsNaN(s.read(a)) {
				return 1 << 31
			}
			return uint64(math.Ilogb(s.read(a)))
		}, t)
	case name == "nextafter" && t == ptx.F32:
		return Of(func(a, b, _, _ uint64) uint64 { return bitsOf32(math.Nextafter32(f32(a), f32(b))) }, t, t)
	case name == "nextafter":
		return Of(func(a, b, _, _ uint64) uint64 { return bitsOf64(math.Nextafter(f64(a), f64(b))) }, t, t)
	}
	return Op{}
}
