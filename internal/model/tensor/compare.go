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
	allowed := tolerance.fit(want)
	var elements big.Int
	var differing, first, worst int
	var greatest float64
	// Going backwards sizes the bit set once, and makes the earliest of equal errors the worst.
	for i := got.Len() - 1; i >= 0; i-- {
		distance := allowed.distance(got.At(i), want.At(i))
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
