package cases

import (
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// dimension is a set of axes that should change together.
type dimension struct {
	extent int
	// fromEnd is 1 for the last axis, and so on. Zero means every axis that has the extent.
	fromEnd int
}

func (d dimension) has(shape []int, axis int) bool {
	if shape[axis] != d.extent {
		return false
	}
	// A vector of weights may belong to any axis.
	return d.fromEnd == 0 || d.fromEnd == len(shape)-axis && (d.extent > 1 || len(shape) > 1) || len(shape) == 1 && d.extent > 1
}

// dimensions lists each extent above 1 once, leading axes first.
func dimensions(def model.Definition, call model.Call) []dimension {
	var found []dimension
	add := func(shape []int) {
		for _, extent := range shape {
			if d := (dimension{extent: extent}); extent > 1 && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
	}
	add(mainShape(def, call))
	for port, operand := range call.Inputs {
		for _, spec := range operand.Tensors {
			if !describesShape(def.Inputs[port], spec) {
				add(spec.Shape)
			}
		}
	}
	for spec := range specs(call.Outputs) {
		add(spec.Shape)
	}
	return found
}

// mainAxes lists the axes of the main input one by one, including those of extent 1.
func mainAxes(def model.Definition, call model.Call) []dimension {
	shape := mainShape(def, call)
	found := make([]dimension, len(shape))
	for axis, extent := range shape {
		found[axis] = dimension{extent, len(shape) - axis}
	}
	return found
}

func describesShape(port model.Port, spec model.TensorSpec) bool {
	return count(spec.Shape) <= 2*maxRank && roleOf(port, spec.DType).describesShape()
}

// reshape also drops values that no longer fill the tensor.
func reshape(spec *model.TensorSpec, shape []int) {
	if slices.Equal(spec.OriginShape, spec.Shape) {
		spec.OriginShape = shape
	}
	if spec.Shape = shape; len(spec.Values) != count(shape) {
		spec.Values = nil
	}
}

// resize returns the call with another extent for a dimension. Constants that held the old extent
// follow it, and indices and counts are left to be guessed again.
func resize(def model.Definition, call model.Call, d dimension, extent int) model.Call {
	main := mainShape(def, call)
	call = withoutGuesses(call)
	changed := func(shape []int) []int {
		shape = slices.Clone(shape)
		for axis := range shape {
			if d.has(shape, axis) {
				shape[axis] = extent
			}
		}
		return shape
	}
	follow := func(value int64) int64 {
		if value == int64(d.extent) && d.extent > 1 {
			return int64(extent)
		}
		return value
	}
	for port, operand := range call.Inputs {
		for i := range operand.Tensors {
			spec := &operand.Tensors[i]
			role := roleOf(def.Inputs[port], spec.DType)
			if isFactor := role == counts && count(spec.Shape) == 1; role.addresses() && !isFactor {
				spec.Values, spec.Range = nil, nil
			}
			if !describesShape(def.Inputs[port], *spec) {
				spec.OriginShape = changed(spec.OriginShape)
				reshape(spec, changed(spec.Shape))
			} else if role == extents || role == quantity {
				spec.Values = mapped(spec.Values, func(n tensor.Number) tensor.Number { return tensor.Integer(follow(n.Int)) })
			}
		}
	}
	for spec := range specs(call.Outputs) {
		spec.OriginShape = scaled(changed(spec.OriginShape), spec.OriginShape, main, d, extent)
		spec.Shape = scaled(changed(spec.Shape), spec.Shape, main, d, extent)
	}
	for name, value := range call.Attributes {
		if role := roleOfName(name); role == extents || role == quantity {
			switch v := value.(type) {
			case int64:
				call.Attributes[name] = follow(v)
			case []int64:
				call.Attributes[name] = mapped(v, follow)
			}
		}
	}
	return call
}

// scaled keeps an output's proportion to the main input, on an axis where the two differ. Infershape
// has the last word, but guessed counts add up to this extent before it runs.
func scaled(shape, before, main []int, d dimension, extent int) []int {
	for axis := range before {
		if len(before) == len(main) && d.has(main, axis) && before[axis] != d.extent && before[axis] > 1 && d.extent > 0 {
			shape[axis] = max(int(min(float64(before[axis])*float64(extent)/float64(d.extent), tooMany)), min(extent, 1))
		}
	}
	return shape
}

func longestList(call model.Call) int {
	longest := 0
	for _, operand := range slices.Concat(call.Inputs, call.Outputs) {
		longest = max(longest, len(operand.Tensors))
	}
	return longest
}

// relist gives the longest lists another length, and with them what has an element for each of their tensors.
func relist(def model.Definition, call model.Call, length int) model.Call {
	old := longestList(call)
	call = withoutGuesses(call)
	ports := slices.Concat(def.Inputs, def.Outputs)
	for i, port := range ports {
		operand := operandAt(call, i)
		switch tensors := operand.Tensors; {
		case port.List && len(tensors) == old && old > 0:
			operand.Tensors = slices.Repeat(tensors, length/old+1)[:length]
		case len(tensors) == 1 && old > 1 && slices.Equal(tensors[0].Shape, []int{old}):
			reshape(&tensors[0], []int{length})
		}
	}
	for name, value := range call.Attributes {
		if value == any(int64(old)) && roleOfName(name) == quantity {
			call.Attributes[name] = int64(length)
		}
	}
	return call
}

// operandAt counts the inputs and then the outputs.
func operandAt(call model.Call, i int) *model.Operand {
	if i < len(call.Inputs) {
		return &call.Inputs[i]
	}
	return &call.Outputs[i-len(call.Inputs)]
}
