package tensor

import "strconv"

// Number is a value written in a manifest. Integers keep all their 64 bits.
type Number struct {
	IsFloat bool
	// Float is the value, rounded for a large integer.
	Float float64
	// Int is an integer's value in two's complement.
	Int int64
}

// Integer returns n as a Number.
func Integer(n int64) Number { return Number{Int: n, Float: float64(n)} }

// Unsigned returns n as a Number.
func Unsigned(n uint64) Number { return Number{Int: int64(n), Float: float64(n)} }

// Real returns f as a Number.
func Real(f float64) Number { return Number{IsFloat: true, Float: f} }

func (n Number) String() string {
	switch {
	case n.IsFloat:
		return strconv.FormatFloat(n.Float, 'g', -1, 64)
	case n.Float < 0:
		return strconv.FormatInt(n.Int, 10)
	default:
		return strconv.FormatUint(uint64(n.Int), 10)
	}
}
