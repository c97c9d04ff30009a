package alu

import (
	"math"
)

// These functions stand in for those that Go's package math lacks, or computes less accurately than CUDA promises.

func reciprocalRoot(x float64) float64 { return 1 / math.Sqrt(x) }

// logarithm scales subnormals, which math.Log's assembly for amd64 gets wrong.
func logarithm(x float64) float64 {
	if x > 0 && x < 0x1p-1022 {
		return math.Log(x*0x1p54) - 54*math.Ln2
	}
	return math.Log(x)
}

// log2 avoids the cancellation that math.Log2 suffers just above 1.
func log2(x float64) float64 {
	if x > 1 && x < 2 {
		return math.Log(x) * math.Log2E
	}
	return math.Log2(x)
}

// log10 is exact for powers of ten, since callers count digits with it.
func log10(x float64) float64 {
	y := logarithm(x) * math.Log10E
	if whole := math.Round(y); math.Abs(whole) <= 22 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// arcCosine keeps its precision near 1, where math.Acos subtracts nearly equal numbers.
func arcCosine(x float64) float64 { return 2 * math.Atan2(math.Sqrt(1-x), math.Sqrt(1+x)) }

// sinPi reduces its argument exactly, so that whole numbers give zero.
func sinPi(x float64) float64 {
	r := math.Remainder(x, 2)
	if math.Abs(r) > 0.5 {
		r = math.Copysign(1, r) - r
	}
	if r == 0 {
		return math.Copysign(0, x)
	}
	return math.Sin(math.Pi * r)
}

func cosPi(x float64) float64 { return sinPi(0.5 - math.Abs(math.Remainder(x, 2))) }

// inverseErfc refines the tail by Newton's method: math.Erfcinv forms 1-y, which loses a small y.
func inverseErfc(y float64) float64 {
	if !(y > 0 && y < 0.01) {
		return math.Erfcinv(y)
	}
	x := min(math.Sqrt(-logarithm(y)), 26.5)
	for range 6 {
		tail := math.Erfc(x)
		if tail == 0 {
			break
		}
		x += (logarithm(tail) - logarithm(y)) * tail * math.SqrtPi / 2 / math.Exp(-x*x)
	}
	return x
}

// power squares in twice the precision, because math.Pow's error grows with the exponent.
func power(x, y float64) float64 {
	rough := math.Pow(x, y)
	whole, fraction := math.Modf(y)
	if n := math.Abs(whole); n < 3 || n >= 1<<63 || rough == 0 || !finite(x, y, rough) {
		return rough
	}
	total, base := unevaluatedSum{high: 1}, unevaluatedSum{high: x}
	if y < 0 {
		base = unevaluatedSum{1 / x, math.FMA(-1/x, x, 1) / x}
	}
	for n := uint64(math.Abs(whole)); n > 0; n, base = n/2, base.times(base) {
		if n%2 == 1 {
			total = total.times(base)
		}
	}
	if refined := total.high * math.Pow(x, fraction); finite(refined) {
		return refined
	}
	return rough
}

// unevaluatedSum is high+low, where low is too small to change high.
type unevaluatedSum struct{ high, low float64 }

func (a unevaluatedSum) times(b unevaluatedSum) unevaluatedSum {
	product := float64(a.high * b.high)
	rest := math.FMA(a.high, b.high, -product) + math.FMA(a.high, b.low, a.low*b.high)
	high := product + rest
	return unevaluatedSum{high, rest - (high - product)}
}
