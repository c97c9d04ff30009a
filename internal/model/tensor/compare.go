package tensor

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
)

// Tolerance accepts a value when |got - want| <= Absolute + Relative * |want|.
type Tolerance struct{ Relative, Absolute float64 }

// DefaultTolerance leaves room for a sum taken in another order. Integers must be equal.
func DefaultTolerance(dtype DType) Tolerance {
	switch dtype.Part() {
	case Float16:
		return Tolerance{2e-3, 1e-3}
	case BFloat16:
		return Tolerance{1.6e-2, 8e-3}
	case Float32:
		return Tolerance{1e-5, 1e-5}
	case Float64:
		return Tolerance{1e-10, 1e-10}
	default:
		return Tolerance{}
	}
}

// LooserThan reports whether t accepts something that other does not.
func (t Tolerance) LooserThan(other Tolerance) bool {
	return t.Relative > other.Relative || t.Absolute > other.Absolute
}

// distance is zero for a value that is accepted, and otherwise grows with the error.
func (t Tolerance) distance(got, want Number) float64 {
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
	case distance <= t.Absolute+float64(t.Relative*math.Abs(want.Float)): // The conversion keeps arm64 from fusing.
		return 0
	default:
		return distance
	}
}

// Difference is how one tensor departs from another.
type Difference struct {
	finding.Mismatch
	// Elements has a bit set for each element that differs.
	Elements *big.Int
}

// Compare returns nil if got is within tolerance of want, which has the same type and length.
func Compare(got, want Tensor, tolerance Tolerance) *Difference {
	if bytes.Equal(got.Data, want.Data) {
		return nil
	}
	var elements big.Int
	var differing, first, worst int
	var greatest float64
	// Going backwards sizes the bit set once, and makes the earliest of equal errors the worst.
	for i := got.Len() - 1; i >= 0; i-- {
		distance := tolerance.distance(got.At(i), want.At(i))
		if distance == 0 {
			continue
		}
		elements.SetBit(&elements, i, 1)
		differing, first = differing+1, i
		if distance >= greatest {
			greatest, worst = distance, i
		}
	}
	if differing == 0 {
		return nil
	}
	shape := got.Parts().Shape
	if len(shape) == 0 {
		shape = []int{got.Len()}
	}
	element := func(i int) finding.Element {
		return finding.Element{Index: coordinates(i, shape), Got: got.text(i), Want: want.text(i)}
	}
	return &Difference{Elements: &elements, Mismatch: finding.Mismatch{
		Output: got.Name, DType: string(got.DType), Shape: shape, Differing: differing, Total: got.Len(),
		First: element(first), Worst: element(worst), Map: heatmap(&elements, got.Len(), shape),
	}}
}

func coordinates(i int, shape []int) []int {
	index := make([]int, len(shape))
	for axis := len(shape) - 1; axis >= 0; axis-- {
		index[axis], i = i%shape[axis], i/shape[axis]
	}
	return index
}

const (
	heatmapRows    = 32
	heatmapColumns = 64
)

func heatmap(differing *big.Int, total int, shape []int) finding.Heatmap {
	rowLength := shape[len(shape)-1]
	if rowLength == total || rowLength == 1 {
		// A single row or column would be a picture one cell thick, so it is wrapped.
		rowLength = min(total, heatmapColumns*ceilDiv(total, heatmapRows*heatmapColumns))
	}
	rows := ceilDiv(total, rowLength)
	picture := finding.Heatmap{RowLength: rowLength, Rows: min(rows, heatmapRows), Columns: min(rowLength, heatmapColumns)}
	wrong, all := make([]int, picture.Rows*picture.Columns), make([]int, picture.Rows*picture.Columns)
	for i := range total {
		cell := i/rowLength*picture.Rows/rows*picture.Columns + i%rowLength*picture.Columns/rowLength
		all[cell]++
		wrong[cell] += int(differing.Bit(i))
	}
	picture.Cells = make([]byte, len(all))
	for cell := range all {
		// Rounding up keeps one wrong element among thousands visible.
		picture.Cells[cell] = byte(ceilDiv(wrong[cell]*math.MaxUint8, max(all[cell], 1)))
	}
	return picture
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Describe says how many elements differ from the named reference, and gives the first and the worst.
func (d *Difference) Describe(reference string) string {
	at := func(e finding.Element) string {
		return fmt.Sprintf("%s%s = %s, not %s", d.Output, strings.ReplaceAll(fmt.Sprint(e.Index), " ", ","), e.Got, e.Want)
	}
	summary := fmt.Sprintf("%d of %d elements of %s differ from %s", d.Differing, d.Total, d.Output, reference)
	if slices.Equal(d.First.Index, d.Worst.Index) {
		return summary + "; first and worst: " + at(d.First)
	}
	return summary + "; first: " + at(d.First) + "; worst: " + at(d.Worst)
}
