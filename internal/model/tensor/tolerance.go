package tensor

import (
	"fmt"
	"math"
	"slices"
)

// Tolerance accepts a value when |got - want| <= Absolute + Relative * |want|.
type Tolerance struct {
	Relative, Absolute float64
	// ScaleAbsolute lowers Absolute for a tensor of small values, which it would otherwise swallow.
	ScaleAbsolute bool
	// ScaleRelative gives an element near zero the error of a typical one, since a sum that cancels
	// keeps the rounding errors of its terms.
	ScaleRelative bool
}

// precision holds the default tolerance of a floating-point type.
type precision struct {
	relative, absolute float64
	// share is the part of a tensor's root mean square that a scaled absolute tolerance may reach.
	share float64
	// underflow is the error of a value that is too small for the type.
	underflow float64
}

// An 8-bit type may be off by one step. In a narrower one, that is too much to allow.
var precisions = map[DType]precision{
	Float8E4M3: {relative: 0x1p-3, absolute: 0x1p-9, underflow: 0x1p-9},
	Float8E5M2: {relative: 0x1p-2, absolute: 0x1p-16, underflow: 0x1p-16},
	HiFloat8:   {relative: 0x1p-2, absolute: 0x1p-15, underflow: 0x1p-22, share: 2e-2},
	Float16:    {relative: 2e-3, absolute: 1e-3, underflow: 0x1p-24, share: 1e-2},
	BFloat16:   {relative: 1.6e-2, absolute: 8e-3, underflow: 0x1p-126, share: 2e-2},
	Float32:    {relative: 1e-5, absolute: 1e-5, underflow: 0x1p-126, share: 1e-3},
	Float64:    {relative: 1e-10, absolute: 1e-10, underflow: 0x1p-1022, share: 1e-8},
}

// DefaultTolerance leaves room for a sum taken in another order, and follows the size of the data.
// Integers must be equal.
func DefaultTolerance(dtype DType) Tolerance {
	p, isFloat := precisions[dtype.Part()]
	return Tolerance{Relative: p.relative, Absolute: p.absolute, ScaleAbsolute: isFloat, ScaleRelative: isFloat && dtype.Size() > 1}
}

// WithRelative sets rtol to exactly that value.
func (t Tolerance) WithRelative(rtol float64) Tolerance {
	t.Relative, t.ScaleRelative = rtol, false
	return t
}

// WithAbsolute sets atol to exactly that value, which then also decides about elements near zero.
func (t Tolerance) WithAbsolute(atol float64) Tolerance {
	t.Absolute, t.ScaleAbsolute, t.ScaleRelative = atol, false, false
	return t
}

// LooserThan reports whether t has a higher rtol or atol than other.
func (t Tolerance) LooserThan(other Tolerance) bool {
	return t.Relative > other.Relative || t.Absolute > other.Absolute
}

func (t Tolerance) String() string { return fmt.Sprintf("rtol %g, atol %g", t.Relative, t.Absolute) }

// bound is a tolerance that has been fitted to one tensor.
type bound struct{ relative, absolute, typical float64 }

func (t Tolerance) fit(want Tensor) bound {
	b := bound{relative: t.Relative, absolute: t.Absolute}
	if !t.ScaleAbsolute && !t.ScaleRelative {
		return b
	}
	sizes := magnitudes(want)
	if len(sizes) == 0 {
		return b
	}
	if p := precisions[want.DType.Part()]; t.ScaleAbsolute {
		b.absolute = min(t.Absolute, max(p.share*rootMeanSquare(sizes), p.underflow))
	}
	if t.ScaleRelative {
		// For normally distributed data both are near the standard deviation. The second stays small
		// where the values span many powers of ten, so that the large ones do not hide the rest.
		b.typical = min(sizes[(len(sizes)-1)*3/4], 8*sizes[len(sizes)/10])
	}
	return b
}

// maxMagnitudes bounds how many elements are sorted to tell the size of a tensor's values.
const maxMagnitudes = 1 << 16

// magnitudes returns the sizes of a tensor's results, sorted. Zeros, infinities and unwritten elements
// are no results. The largest size counts once, since it may be a mask that fills most of the tensor.
func magnitudes(t Tensor) []float64 {
	unwritten := Unwritten("", t.DType.Part(), nil).At(0).Float
	var sizes []float64
	// An odd stride does not keep to one column of a row whose length is a power of two.
	for i, length, stride := 0, t.Len(), t.Len()/maxMagnitudes|1; i < length; i += stride {
		if value := t.At(i).Float; value != 0 && value != unwritten && !math.IsNaN(value) && !math.IsInf(value, 0) {
			sizes = append(sizes, math.Abs(value))
		}
	}
	if len(sizes) == 0 {
		return nil
	}
	slices.Sort(sizes)
	largest, _ := slices.BinarySearch(sizes, sizes[len(sizes)-1])
	return sizes[:largest+1]
}

func rootMeanSquare(sorted []float64) float64 {
	largest, sum := sorted[len(sorted)-1], 0.0
	for _, size := range sorted {
		sum += float64(size / largest * (size / largest)) // The conversion keeps arm64 from fusing.
	}
	return largest * math.Sqrt(sum/float64(len(sorted)))
}

// distance is zero for a value that is accepted, and otherwise grows with the error.
func (b bound) distance(got, want Number) float64 {
	if got == want || math.IsNaN(got.Float) && math.IsNaN(want.Float) {
		return 0
	}
	distance := math.Abs(got.Float - want.Float)
	if !got.IsFloat {
		// Large integers that differ can round to the same float.
		distance = max(distance, 1)
	}
	switch {
	case math.IsNaN(distance) || math.IsInf(distance, 0):
		return math.Inf(1)
	case distance <= b.absolute+float64(b.relative*max(math.Abs(want.Float), b.typical)): // The conversion keeps arm64 from fusing.
		return 0
	default:
		return distance
	}
}
