package tensor

import (
	"cmp"
	"math"
	"slices"

	"github.com/x448/float16"
)

// minifloat is a floating-point type of at most 8 bits, which a table describes whole.
type minifloat struct {
	// values has the value of each code.
	values []float64
	// rising has the codes of the finite values in order, without that of minus zero.
	rising []int
}

var minifloats = map[DType]*minifloat{
	Float4E2M1: tabulate(4, func(code int) float64 { return decodeBinary(code, 2, 1, 1) }),
	Float4E1M2: tabulate(4, func(code int) float64 { return decodeBinary(code, 1, 2, 1) }),
	Float8E4M3: tabulate(8, func(code int) float64 {
		if code&0x7f == 0x7f {
			return math.NaN()
		}
		return decodeBinary(code, 4, 3, 7)
	}),
	// This is the upper byte of a float16.
	Float8E5M2: tabulate(8, func(code int) float64 { return float64(float16.Frombits(uint16(code) << 8).Float32()) }),
	Float8E8M0: tabulate(8, func(code int) float64 {
		if code == 0xff {
			return math.NaN()
		}
		return math.Ldexp(1, code-127)
	}),
	HiFloat8: tabulate(8, decodeHiFloat8),
}

func tabulate(bits int, decode func(code int) float64) *minifloat {
	m := &minifloat{values: make([]float64, 1<<bits)}
	for code := range m.values {
		value := decode(code)
		m.values[code] = value
		if !math.IsNaN(value) && !math.IsInf(value, 0) && (value != 0 || code == 0) {
			m.rising = append(m.rising, code)
		}
	}
	slices.SortFunc(m.rising, func(a, b int) int { return cmp.Compare(m.values[a], m.values[b]) })
	return m
}

// decodeBinary reads a sign, an exponent and a fraction, with subnormals as in IEEE 754.
func decodeBinary(code, exponentBits, fractionBits, bias int) float64 {
	significand, exponent := code&(1<<fractionBits-1), code>>fractionBits&(1<<exponentBits-1)
	if exponent > 0 {
		significand += 1 << fractionBits
	}
	sign := float64(1 - 2*(code>>(exponentBits+fractionBits)))
	return sign * math.Ldexp(float64(significand), max(exponent, 1)-bias-fractionBits)
}

// decodeHiFloat8 reads a sign, a prefix that gives the exponent's width, the exponent and a fraction.
// The exponent has a sign of its own, and the leading 1 of its magnitude is not stored.
func decodeHiFloat8(code int) float64 {
	sign, rest := float64(1-2*(code>>7)), code&0x7f
	switch {
	case code == 0:
		return 0
	case rest == 0:
		return math.NaN()
	case rest == 0x6f:
		return math.Inf(int(sign))
	case rest < 0x08:
		return math.Ldexp(sign, rest-23)
	}
	prefixes := []int{0x08, 0x10, 0x20, 0x40, 0x60}
	width, _ := slices.BinarySearch(prefixes, rest+1)
	width--
	fractionBits := min(3, 5-width)
	exponent, lead := (rest-prefixes[width])>>fractionBits, 1<<width/2
	if exponent&lead != 0 {
		exponent = -exponent
	} else {
		exponent |= lead
	}
	return sign * math.Ldexp(float64(1<<fractionBits|rest&(1<<fractionBits-1)), exponent-fractionBits)
}

// encode rounds to the nearest finite value, and a tie to the even code. A NaN or an infinity stays
// one if the type has it.
func (m *minifloat) encode(f float64) uint64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		if code := slices.IndexFunc(m.values, func(value float64) bool { return cmp.Compare(value, f) == 0 }); code >= 0 {
			return uint64(code)
		}
	}
	i, _ := slices.BinarySearchFunc(m.rising, f, func(code int, f float64) int { return cmp.Compare(m.values[code], f) })
	below, above := m.rising[max(i-1, 0)], m.rising[min(i, len(m.rising)-1)]
	if down, up := f-m.values[below], m.values[above]-f; down < up || down == up && below%2 == 0 {
		return uint64(below)
	}
	return uint64(above)
}

func (m *minifloat) limits() Range {
	return Range{Real(m.values[m.rising[0]]), Real(m.values[m.rising[len(m.rising)-1]])}
}
