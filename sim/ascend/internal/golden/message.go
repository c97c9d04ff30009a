package golden

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// request and response are the lines of JSON that we exchange with driver.py.
type request struct {
	// Load is a file to import, in which to look for the scripts of Operator.
	Load     string `json:"load,omitempty"`
	Operator string `json:"operator,omitempty"`
	// Run is the script to call. Each of the Inputs is nil, an array or a list of arrays.
	Run      kind           `json:"run,omitempty"`
	Inputs   []any          `json:"inputs"`
	Keywords map[string]any `json:"keywords"`
}

type response struct {
	Skip    *SkipError
	Scripts map[kind]script
	// Arrays are the results in order, with lists flattened, and nil for None.
	Arrays    []*array
	Standards map[tensor.DType]standard
}

// array is a tensor in transit. The types that NumPy itself lacks travel as float32.
type array struct {
	DType  tensor.DType `json:"dtype"`
	Stored tensor.DType `json:"stored"`
	Shape  []int        `json:"shape"`
	Data   []byte       `json:"data"`
}

// pythonFloat is written as text, since JSON has no NaN and no infinity, and would lose the point of 1.0.
type pythonFloat struct {
	Text string `json:"float"`
}

func floatOf(f float64) pythonFloat { return pythonFloat{strconv.FormatFloat(f, 'g', -1, 64)} }

func newRequest(which kind, def model.Definition, arch string, call model.Call, inputs [][]tensor.Tensor) request {
	chip, _ := cann.ChipOf(arch)
	keywords := map[string]any{"testcase_name": call.Name, "full_soc_version": chip.Figures().Part, "short_soc_version": chip.Figures().ShortName}
	for name, field := range map[string]func(model.TensorSpec) any{
		"_dtypes":      func(s model.TensorSpec) any { return s.DType },
		"_formats":     func(s model.TensorSpec) any { return cmp.Or(s.Format, "ND") },
		"_ori_formats": func(s model.TensorSpec) any { return cmp.Or(s.OriginFormat, s.Format, "ND") },
		"_ori_shapes": func(s model.TensorSpec) any {
			if len(s.OriginShape) > 0 {
				return s.OriginShape
			}
			return append([]int{}, s.Shape...)
		},
	} {
		keywords["input"+name] = byPort(def.Inputs, specsOf(call.Inputs), field)
		keywords["output"+name] = byPort(def.Outputs, specsOf(call.Outputs), field)
	}
	if which == inputKind {
		keywords["input_ranges"] = byPort(def.Inputs, specsOf(call.Inputs), rangeOf)
	}
	for _, attribute := range def.Attributes {
		value, ok := call.Attributes[attribute.Name]
		if !ok {
			value = attribute.Default
		}
		keywords[attribute.Name] = attributeOf(value)
	}
	return request{Run: which, Keywords: keywords, Inputs: byPort(def.Inputs, inputs, arrayOf)}
}

func specsOf(operands []model.Operand) [][]model.TensorSpec {
	specs := make([][]model.TensorSpec, len(operands))
	for i, operand := range operands {
		specs[i] = operand.Tensors
	}
	return specs
}

// byPort nests values as scripts expect: nil for an absent port, and a list for a list.
func byPort[T any](ports []model.Port, items [][]T, convert func(T) any) []any {
	nested := make([]any, len(items))
	for i, list := range items {
		values := make([]any, len(list))
		for j, item := range list {
			values[j] = convert(item)
		}
		switch {
		case len(list) == 0:
		case ports[i].List:
			nested[i] = values
		default:
			nested[i] = values[0]
		}
	}
	return nested
}

func rangeOf(spec model.TensorSpec) any {
	within := tensor.DefaultRange(spec.DType)
	if spec.Range != nil {
		within = *spec.Range
	}
	if spec.DType.IsFloat() {
		return []pythonFloat{floatOf(within.Min.Float), floatOf(within.Max.Float)}
	}
	return []int64{within.Min.Int, within.Max.Int}
}

// attributeOf also keeps an empty list from arriving as None.
func attributeOf(value any) any {
	switch v := value.(type) {
	case float64:
		return floatOf(v)
	case []float64:
		floats := []pythonFloat{}
		for _, f := range v {
			floats = append(floats, floatOf(f))
		}
		return floats
	}
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice && list.Len() == 0 {
		return []any{}
	}
	return value
}

func arrayOf(t tensor.Tensor) any {
	switch t.DType {
	case tensor.Complex32: // NumPy has no such type, and goldens take the parts.
		t = t.Parts()
	case tensor.Uint1: // Goldens unpack the bits themselves.
		shape := []int{len(t.Data)}
		if last := len(t.Shape) - 1; last >= 0 && t.Shape[last]%8 == 0 {
			shape = append(slices.Clone(t.Shape[:last]), t.Shape[last]/8)
		}
		t.DType, t.Shape = tensor.Uint8, shape
	}
	stored := t
	if !isInNumPy(t.DType) {
		stored = tensor.Unwritten("", tensor.Float32, t.Shape).Fill(t.At)
	}
	return array{DType: t.DType, Stored: stored.DType, Shape: append([]int{}, t.Shape...), Data: append([]byte{}, stored.Data...)}
}

func isInNumPy(dtype tensor.DType) bool {
	return dtype != tensor.BFloat16 && slices.Contains(tensor.DTypes(), dtype.Part())
}

// distribute gives each tensor of the operands its array. One for which the script gave None has no Data.
// An error completes a sentence that starts with the script.
func distribute(arrays []*array, operands []model.Operand) ([][]tensor.Tensor, error) {
	present, places := 0, 0
	for _, operand := range operands {
		present, places = present+len(operand.Tensors), places+max(len(operand.Tensors), 1)
	}
	// A script may or may not keep the place of an absent operand.
	keepsPlaces := len(arrays) == places
	if !keepsPlaces {
		given := slices.DeleteFunc(slices.Clone(arrays), func(a *array) bool { return a == nil })
		if len(given) != present {
			return nil, fmt.Errorf("returned %d arrays for %d tensors", len(given), present)
		}
		arrays = given
	}
	tensors := make([][]tensor.Tensor, len(operands))
	for port, operand := range operands {
		if keepsPlaces && len(operand.Tensors) == 0 {
			arrays = arrays[1:]
		}
		for _, spec := range operand.Tensors {
			t, err := arrays[0].as(operand.Name, spec)
			if err != nil {
				return nil, err
			}
			tensors[port], arrays = append(tensors[port], t), arrays[1:]
		}
	}
	return tensors, nil
}

// as reads the array as a tensor of the call. Like the vendor's test tool, it minds the number of
// elements and not the shape.
func (a *array) as(name string, spec model.TensorSpec) (tensor.Tensor, error) {
	if a == nil {
		return tensor.Tensor{Name: name, DType: spec.DType, Shape: spec.Shape}, nil
	}
	if a.Stored.Bits() < 8 {
		return tensor.Tensor{}, fmt.Errorf("returned an array of type %q for %s", a.Stored, name)
	}
	want, got := tensor.Unwritten(name, spec.DType, spec.Shape), tensor.Tensor{DType: a.Stored, Shape: a.Shape, Data: a.Data}
	// Integers of the right size hold bits: packed elements, the codes of a type that NumPy lacks, or another sign.
	holdsBits := !a.Stored.IsFloat() && spec.DType != tensor.Bool && (!spec.DType.IsFloat() || !isInNumPy(spec.DType)) &&
		a.Stored.Size() == spec.DType.Size()
	if len(a.Data) == len(want.Data) && (a.Stored == spec.DType || holdsBits) {
		copy(want.Data, a.Data)
		return want, nil
	}
	if got.Len() != want.Len() {
		return tensor.Tensor{}, fmt.Errorf("returned shape %v for %s, which has shape %v", a.Shape, name, spec.Shape)
	}
	converted, err := got.Convert(spec.DType)
	if err != nil {
		return tensor.Tensor{}, fmt.Errorf("returned a wrong type for %s: %w", name, err)
	}
	copy(want.Data, converted.Data)
	return want, nil
}
