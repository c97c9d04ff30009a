// Package cases makes the calls of an operator: from its tables, from its definition alone, and by
// shrinking and varying other calls. It also makes their data. It runs nothing, so a call that it
// makes up is only a candidate, until the operator's host code accepts it and gives its output shapes.
package cases

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// Elements is the number of elements in all the tensors of a call.
func Elements(call model.Call) int {
	total := 0
	for spec := range specs(call.Inputs, call.Outputs) {
		total = min(total+count(spec.Shape), tooMany)
	}
	return total
}

// tooMany is where counts stop, so that no shape overflows them.
const tooMany = math.MaxInt >> 8

func count(shape []int) int {
	total := 1.0
	for _, extent := range shape {
		total = min(total*float64(extent), tooMany)
	}
	return min(int(total), tooMany)
}

// specs yields each tensor of the operands, in place.
func specs(groups ...[]model.Operand) iter.Seq[*model.TensorSpec] {
	return func(yield func(*model.TensorSpec) bool) {
		for _, operand := range slices.Concat(groups...) {
			for i := range operand.Tensors {
				if !yield(&operand.Tensors[i]) {
					return
				}
			}
		}
	}
}

// clone copies what we edit in place. Shapes, values and attribute lists are shared, and only ever replaced.
func clone(call model.Call) model.Call {
	for _, operands := range []*[]model.Operand{&call.Inputs, &call.Outputs} {
		*operands = slices.Clone(*operands)
		for i := range *operands {
			(*operands)[i].Tensors = slices.Clone((*operands)[i].Tensors)
		}
	}
	attributes := map[string]any{}
	maps.Copy(attributes, call.Attributes)
	call.Attributes = attributes
	return call
}

// mainShape is the shape of the input that axes and ranks refer to: the first one with ordinary data
// and more than one element.
func mainShape(def model.Definition, call model.Call) []int {
	if shapes := dataShapes(def.Inputs, call.Inputs); len(shapes) > 0 {
		return shapes[0]
	}
	if shapes := dataShapes(def.Outputs, call.Outputs); len(shapes) > 0 {
		return shapes[0]
	}
	for spec := range specs(call.Inputs, call.Outputs) {
		return spec.Shape
	}
	return nil
}

// dataShapes has a shape for each operand with ordinary data and more than one element.
func dataShapes(ports []model.Port, operands []model.Operand) [][]int {
	var shapes [][]int
	for i, operand := range operands {
		if len(operand.Tensors) > 0 && count(operand.Tensors[0].Shape) != 1 && roleOf(ports[i], operand.Tensors[0].DType) == ordinary {
			shapes = append(shapes, operand.Tensors[0].Shape)
		}
	}
	return shapes
}

// outputShape is the shape of the first output that is present.
func outputShape(call model.Call) []int {
	for spec := range specs(call.Outputs) {
		return spec.Shape
	}
	return nil
}

func newSpec(dtype tensor.DType, format string, shape []int) model.TensorSpec {
	return model.TensorSpec{DType: dtype, Shape: shape, Format: format, OriginShape: shape, OriginFormat: format}
}

// attributeOf returns the value that the operator sees.
func attributeOf(call model.Call, attribute model.Attribute) any {
	if value, ok := call.Attributes[attribute.Name]; ok {
		return value
	}
	return attribute.Default
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
