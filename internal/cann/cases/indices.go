package cases

import (
	"cmp"
	"slices"

	"github.com/owners/owners/internal/model"
)

// indices are distinct while there are enough of them, since duplicates make a scatter depend on order.
func (in input) indices(n int) (values []int, vouched bool) {
	bounds := mapped(in.addressed(), func(extent int) int { return max(extent, 1) })
	low, span := 0, min(count(bounds), maxElements)
	if first, last, ok := in.tableRange(); ok && len(bounds) == 1 && last < span {
		low, span = first, last-first+1
		vouched = span >= n
	}
	picks := in.distinct(span, n/len(bounds))
	if in.role == sortedIndices || in.role == blockTable {
		slices.Sort(picks)
	}
	values = make([]int, n)
	for i, pick := range picks {
		for axis, bound := range slices.Backward(bounds) {
			values[i*len(bounds)+axis], pick = low+pick%bound, pick/bound
		}
	}
	return values, vouched
}

// RepeatsIndices reports whether a call has more guessed indices than there are places to address.
func RepeatsIndices(def model.Definition, call model.Call) bool {
	for port, operand := range call.Inputs {
		for place, spec := range operand.Tensors {
			if in := newInput(def, call, port, place); in.role == indices && (len(spec.Values) == 0 || spec.Guessed) {
				if bounds := in.addressed(); count(spec.Shape) > len(bounds)*count(bounds) {
					return true
				}
			}
		}
	}
	return false
}

// distinct picks n numbers below span, and starts again with them when all are taken.
func (in input) distinct(span, n int) []int {
	picks := make([]int, n)
	moved := map[int]int{} // A shuffle that touches only the first n places. It holds values plus 1.
	for i := range picks {
		switch {
		case i >= span:
			picks[i] = picks[i-span]
		case in.role == blockTable:
			picks[i] = i
		case in.call.Pattern == model.Extremes:
			picks[i] = span - 1 - i
		default:
			j := i + in.random.IntN(span-i)
			picks[i], moved[j] = cmp.Or(moved[j], j+1)-1, cmp.Or(moved[i], i+1)
		}
	}
	return picks
}

var (
	// coordinateOperator marks the operators whose indices have a last axis of coordinates.
	coordinateOperator = words(`nd`)
	indexLimit         = words(`num_(weights|segments|experts|classes)|expert_num|depth`)
)

// addressed returns the extent that the indices stay below, or one for each coordinate.
func (in input) addressed() []int {
	inputs, outputs := dataShapes(in.def.Inputs, in.call.Inputs), dataShapes(in.def.Outputs, in.call.Outputs)
	shapes := slices.Concat(inputs, outputs)
	if len(shapes) == 0 {
		return []int{1}
	}
	if rank := len(in.Shape); rank > 0 && coordinateOperator.MatchString(snakeCase(in.def.Type)) {
		// The updates start with the shape of the indices, so the tensor that does not is the one addressed.
		coordinates := in.Shape[rank-1]
		target := shapes[max(slices.IndexFunc(shapes, func(shape []int) bool { return !startsWith(shape, in.Shape[:rank-1]) }), 0)]
		if coordinates <= len(target) {
			return target[:coordinates]
		}
	}
	for _, attribute := range in.def.Attributes {
		if limit, _ := attributeOf(in.call, attribute).(int64); limit > 0 && indexLimit.MatchString(snakeCase(attribute.Name)) {
			return []int{int(limit)}
		}
	}
	return []int{slices.Min(in.candidates(inputs, outputs))}
}

func startsWith(shape, prefix []int) bool {
	return len(shape) >= len(prefix) && slices.Equal(shape[:len(prefix)], prefix)
}

// candidates are the extents that the indices could address. There is at least one.
func (in input) candidates(inputs, outputs [][]int) []int {
	shapes := slices.Concat(inputs, outputs)
	first := shapes[0]
	if classes := without(first, in.Shape); in.role == labels && len(classes) > 0 {
		return classes
	}
	if in.role == blockTable && len(inputs) > 0 {
		// The largest input is the cache, and its first axis counts blocks.
		return slices.MaxFunc(inputs, func(a, b []int) int { return cmp.Compare(count(a), count(b)) })[:1]
	}
	if axis, ok := axisOf(in.def, in.call, len(first)); ok {
		// A gradient scatters into its output, and its input is as long as the indices.
		if len(outputs) > 0 && len(outputs[0]) == len(first) && (first[axis] == count(in.Shape) || slices.Equal(first, in.Shape)) {
			return []int{min(first[axis], outputs[0][axis])}
		}
		return first[axis : axis+1]
	}
	// An extent that every tensor has is carried along, and one that the indices have counts them.
	carried := first
	for _, shape := range shapes {
		carried = without(carried, without(carried, shape))
	}
	var left []int
	for _, shape := range shapes {
		left = append(left, without(without(shape, carried), in.Shape)...)
	}
	if len(left) == 0 {
		return first[:1]
	}
	return left
}
