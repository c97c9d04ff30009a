package cases

import (
	"slices"

	"github.com/owners/owners/internal/model"
)

// guess makes n values for an input that is not ordinary data. They are vouched for if the table's
// range gave them and fits the shapes, or if any values would do.
func (in input) guess(n int) (values []int, vouched bool) {
	each := func(value func(i int) int) []int {
		values := make([]int, n)
		for i := range values {
			values[i] = value(i)
		}
		return values
	}
	all := func(value int) []int { return slices.Repeat([]int{value}, n) }
	shape := mainShape(in.def, in.call)
	low, high, hasRange := in.tableRange()
	switch {
	case in.role.describesShape() && hasRange && low == high:
		return all(low), true
	case in.role.describesShape():
		return each(func(i int) int { return in.shapeValue(shape, i, n) }), false
	case in.call.Pattern == model.Zeros:
		return all(0), in.role == mask
	case in.call.Pattern == model.Ones:
		return all(1), in.role == mask
	}
	switch in.role {
	case mask:
		return each(func(int) int { return in.random.IntN(2) }), true
	case counts:
		return in.counts(shape, n), false
	case offsets:
		return in.offsets(shape, n), false
	case lengths:
		longest := in.longest(shape, n)
		if hasRange && high <= longest {
			return each(func(int) int { return low + in.random.IntN(high-low+1) }), false
		}
		return each(func(i int) int { return in.length(longest, i) }), false
	case unknown:
		if hasRange {
			return each(func(int) int { return low + in.random.IntN(high-low+1) }), low == high
		}
	}
	return in.indices(n)
}

// tableRange is the table's range, unless it is a placeholder such as -100 to 100.
func (in input) tableRange() (low, high int, ok bool) {
	if in.Range == nil || in.Range.Min.Float < 0 && in.Range.Min != in.Range.Max {
		return 0, 0, false
	}
	return int(in.Range.Min.Float), int(in.Range.Max.Float), true
}

// shapeValue is element i of n in an input that describes axes or a shape.
func (in input) shapeValue(shape []int, i, n int) int {
	output := outputShape(in.call)
	switch in.role {
	case axes:
		// The axes on which the output differs are the ones that were meant.
		if changed := changedAxes(shape, output); len(changed) == n {
			return changed[i]
		}
		return max(len(shape)-n, 0) + i
	case permutation:
		return n - 1 - i
	case extents:
		if len(output) < n {
			output = shape
		}
		if len(output) < n {
			return 1
		}
		return output[len(output)-n+i]
	case margins:
		return 0
	case quantity:
		if changed := changedAxes(output, shape); len(changed) > 0 {
			return output[changed[0]]
		}
		return slices.Min(append([]int{2}, shape...))
	default:
		return 1
	}
}

// changedAxes lists the axes of from that are gone, or have another extent, in to.
func changedAxes(from, to []int) []int {
	var changed []int
	next := 0
	for axis, extent := range from {
		kept := next < len(to) && to[next] == extent
		if !kept {
			changed = append(changed, axis)
		}
		if kept || len(from) <= len(to) {
			next++
		}
	}
	return changed
}

// axisOf is the one axis that an attribute or a constant input names, counted from 0.
func axisOf(def model.Definition, call model.Call, rank int) (int, bool) {
	var named []int64
	for port, operand := range call.Inputs {
		if len(operand.Tensors) == 1 && len(operand.Tensors[0].Values) == 1 && roleOf(def.Inputs[port], operand.Tensors[0].DType) == axes {
			named = append(named, operand.Tensors[0].Values[0].Int)
		}
	}
	for _, attribute := range def.Attributes {
		if axis, ok := attributeOf(call, attribute).(int64); ok && roleOfName(attribute.Name) == axes {
			named = append(named, axis)
		}
	}
	if len(named) == 0 || named[0] < -int64(rank) || named[0] >= int64(rank) {
		return 0, false
	}
	return (int(named[0]) + rank) % rank, true
}

// counts add up to the extent of the output that they make, or else of the input that they split.
func (in input) counts(shape []int, n int) []int {
	output := outputShape(in.call)
	axis, ok := axisOf(in.def, in.call, len(shape))
	if changed := changedAxes(shape, output); !ok && len(changed) > 0 {
		axis = changed[0]
	}
	if len(shape) == 0 {
		return in.split(count(output), n)
	}
	if parts := in.call.Outputs; len(parts) > 0 && len(parts[0].Tensors) == n && in.def.Outputs[0].List {
		sizes := mapped(parts[0].Tensors, func(part model.TensorSpec) int { return count(part.Shape) * shape[axis] / max(count(shape), 1) })
		if sum(sizes) == shape[axis] {
			return sizes
		}
		return in.split(shape[axis], n)
	}
	total := count(output) * shape[axis] / max(count(shape), 1)
	switch n {
	case shape[axis]:
		return in.split(total, n)
	case 1:
		return []int{max(total/max(shape[axis], 1), 1)}
	default:
		return in.split(shape[axis], n)
	}
}

func sum(values []int) (total int) {
	for _, value := range values {
		total += value
	}
	return total
}

// split makes n counts that add up to total.
func (in input) split(total, n int) []int {
	parts := make([]int, n)
	var open []int
	for i := range parts {
		if in.call.Pattern != model.Gaps || in.random.IntN(3) > 0 && i != 1 || i == 0 {
			open = append(open, i)
		}
	}
	for _, i := range open[:min(total, len(open))] {
		parts[i]++
		total--
	}
	if in.call.Pattern == model.Extremes {
		open = open[len(open)-1:]
	}
	for share := max(total/(2*len(open)), 1); total > 0; total -= share {
		share = min(share, total)
		parts[open[in.random.IntN(len(open))]] += share
	}
	return parts
}

var startsAtZero = words(`cu|start_loc|indptr|splits|offsets`)

// offsets rise to the number of rows. By their name, they start with 0 or with the end of the first group.
func (in input) offsets(shape []int, n int) []int {
	rows := count(shape[:min(len(shape), 1)])
	var values []int
	if n > 1 && startsAtZero.MatchString(snakeCase(in.name)) {
		values = []int{0}
	}
	end := 0
	for _, size := range in.split(rows, n-len(values)) {
		end += size
		values = append(values, end)
	}
	return values
}

// longest is the most that one of n lengths can be, whichever axis they run along.
func (in input) longest(shape []int, n int) int {
	others := without(shape, []int{n})
	if len(others) == 0 {
		return 1
	}
	return slices.Min(others[:max(len(others)-1, 1)])
}

func (in input) length(longest, i int) int {
	switch {
	case in.call.Pattern == model.Extremes || i == 0:
		return longest
	case in.call.Pattern == model.Gaps && i%3 == 1:
		return 0
	default:
		return min(1+in.random.IntN(max(longest, 1)), longest)
	}
}

// without removes each of some from shape, once.
func without(shape, some []int) []int {
	rest := slices.Clone(shape)
	for _, extent := range some {
		if i := slices.Index(rest, extent); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return rest
}
