package alu

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// TestRoundingAgreesWithBigFloat covers normal results. The vectors have the ends of the range.
func TestRoundingAgreesWithBigFloat(t *testing.T) {
	modes := map[string]big.RoundingMode{"rn": big.ToNearestEven, "rz": big.ToZero, "rm": big.ToNegativeInf, "rp": big.ToPositiveInf}
	operations := map[string]func(z, a, b, c *big.Float) *big.Float{
		"add": func(z, a, b, _ *big.Float) *big.Float { return z.Add(a, b) },
		"sub": func(z, a, b, _ *big.Float) *big.Float { return z.Sub(a, b) },
		"mul": func(z, a, b, _ *big.Float) *big.Float { return z.Mul(a, b) },
		"div": func(z, a, b, _ *big.Float) *big.Float { return z.Quo(a, b) },
		"fma": func(z, a, b, c *big.Float) *big.Float { return z.Add(new(big.Float).SetPrec(200).Mul(a, b), c) },
		"sqrt": func(z, a, _, _ *big.Float) *big.Float {
			return z.Set(new(big.Float).SetPrec(400).Sqrt(a))
		},
	}
	for typeName, f := range map[string]*format{"f16": half, "bf16": brain, "f32": single, "f64": double} {
		for modeName, mode := range modes {
			for name, reference := range operations {
				opcode := fmt.Sprintf("%s.%s.%s", name, modeName, typeName)
				op, random := lookup(t, opcode), rand.New(rand.NewPCG(1, 2))
				for range 500 {
					a, b, c := randomNumber(random, f)&^f.sign, randomNumber(random, f), randomNumber(random, f)
					exactly := func(bits uint64) *big.Float { return big.NewFloat(f.decode(bits)) }
					want, _ := reference(new(big.Float).SetPrec(uint(f.precision)).SetMode(mode), exactly(a), exactly(b), exactly(c)).Float64()
					if size := math.Abs(want); size <= math.Ldexp(1, f.minExponent) || size > f.largest {
						continue
					}
					if got := f.decode(evaluate(op.Run, a, b, c)); got != want {
						t.Fatalf("%s of %#x, %#x, %#x gives %x, want %x", opcode, a, b, c, got, want)
					}
				}
			}
		}
	}
}

// randomNumber favours short significands, whose results are often exact or halfway.
func randomNumber(random *rand.Rand, f *format) uint64 {
	digits, spread := 1+random.IntN(f.precision), min(f.precision+8, -f.minExponent-1)
	significand := float64(random.Uint64N(1<<(digits-1)) | 1<<(digits-1))
	return f.pack(math.Ldexp(significand, random.IntN(2*spread)-spread-digits+1)) | f.sign*random.Uint64N(2)
}

// The CUDA Math API allows pow an error of 2 units in the last place.
func TestPowerAgreesWithBigFloat(t *testing.T) {
	op, _ := Library("pow")
	for _, c := range []struct{ x, y float64 }{{1.1, 100}, {1.0001, 30000}, {0.999, -5000.5}, {-1.7, 301}, {10, -300}, {3, 7.5}} {
		exactly, base := big.NewFloat(1).SetPrec(300), big.NewFloat(c.x).SetPrec(300)
		for range int(math.Abs(c.y)) {
			exactly.Mul(exactly, base)
		}
		if c.y != math.Trunc(c.y) {
			exactly.Mul(exactly, base.Sqrt(base))
		}
		if c.y < 0 {
			exactly.Quo(big.NewFloat(1), exactly)
		}
		want, _ := exactly.Float64()
		got := evaluate(op.Run, math.Float64bits(c.x), math.Float64bits(c.y))
		if units := int64(got - math.Float64bits(want)); units < -2 || units > 2 {
			t.Errorf("pow(%g, %g) is off by %d units", c.x, c.y, units)
		}
	}
}
