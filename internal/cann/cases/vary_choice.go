package cases

import (
	"cmp"
	"maps"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// combinations lists the legal combinations of types. Each comes before any second one with the same
// type for the first port.
func combinations(def model.Definition) []int {
	ports := slices.Concat(def.Inputs, def.Outputs)
	if len(ports) == 0 {
		return nil
	}
	var all []int
	turn, uses := map[int]int{}, map[tensor.DType]int{}
	for n, dtype := range ports[0].DTypes {
		if !slices.ContainsFunc(ports, func(port model.Port) bool { return n >= len(port.DTypes) || port.DTypes[n].Bits() == 0 }) {
			all, turn[n] = append(all, n), uses[dtype]
			uses[dtype]++
		}
	}
	slices.SortStableFunc(all, func(a, b int) int { return cmp.Compare(turn[a], turn[b]) })
	return all
}

func formatOf(port model.Port, combination int) string {
	if combination < len(port.Formats) {
		return port.Formats[combination]
	}
	return "ND"
}

// dtypes takes another legal combination, among those that suit the call's formats.
func (v varier) dtypes(call model.Call, n int) model.Call {
	ports := slices.Concat(v.def.Inputs, v.def.Outputs)
	options := slices.DeleteFunc(combinations(v.def), func(combination int) bool {
		same := true
		for i, port := range ports {
			for _, spec := range operandAt(call, i).Tensors {
				if format := formatOf(port, combination); format != "ND" && format != spec.Format {
					return true
				}
				same = same && spec.DType == port.DTypes[combination]
			}
		}
		return same
	})
	if len(options) == 0 {
		return call
	}
	combination := pick(options, n)
	before, call := call, withoutGuesses(call)
	for i, port := range ports {
		for j := range operandAt(call, i).Tensors {
			retype(&operandAt(call, i).Tensors[j], port.DTypes[combination])
		}
	}
	// An attribute that named an output's type goes on naming it.
	for _, attribute := range v.def.Attributes {
		for i, output := range before.Outputs {
			if roleOfName(attribute.Name) == dtypeCode && len(output.Tensors) > 0 && attributeOf(before, attribute) == any(int64(output.Tensors[0].DType.Code())) {
				call.Attributes[attribute.Name] = int64(call.Outputs[i].Tensors[0].DType.Code())
				break
			}
		}
	}
	return call
}

func retype(spec *model.TensorSpec, dtype tensor.DType) {
	if dtype == spec.DType {
		return
	}
	if spec.Range != nil && dtype.IsFloat() == spec.DType.IsFloat() {
		spec.Range = rangeIn(dtype, spec.Range.Min.Float, spec.Range.Max.Float)
	} else {
		spec.Range = nil
	}
	if dtype.IsFloat() != spec.DType.IsFloat() || slices.ContainsFunc(spec.Values, func(n tensor.Number) bool { return dtype.Holds(n) != nil }) {
		spec.Values = nil
	}
	spec.DType, spec.Tolerance, spec.Outliers = dtype, nil, 0
}

// modes are the values of string attributes that many operators share with PyTorch and TensorFlow.
var modes = map[string][]any{
	"reduction":   {"none", "mean", "sum"},
	"reduce":      {"none", "add", "mul"},
	"approximate": {"none", "tanh"},
	"padding":     {"SAME", "VALID"},
	"round_mode":  {"rint", "round", "floor"},
}

// attribute changes one attribute. It gives each a first other value before any gets a second.
func (v varier) attribute(call model.Call, n int) model.Call {
	var options []map[string]any
	values := mapped(v.def.Attributes, func(attribute model.Attribute) []any { return v.alternatives(call, attribute) })
	for turn := range maxAlternatives {
		for i, attribute := range v.def.Attributes {
			if turn < len(values[i]) {
				options = append(options, map[string]any{attribute.Name: values[i][turn]})
			}
		}
	}
	if len(options) == 0 {
		return call
	}
	call = withoutGuesses(call)
	maps.Copy(call.Attributes, pick(options, n))
	return call
}

const maxAlternatives = 8

// alternatives are other values for an attribute, those of the operator's other calls first.
func (v varier) alternatives(call model.Call, attribute model.Attribute) []any {
	current, role := attributeOf(call, attribute), roleOfName(attribute.Name)
	var values []any
	if role != axes {
		for _, other := range v.others {
			values = append(values, attributeOf(other, attribute))
		}
	}
	rank := len(mainShape(v.def, call))
	switch value := current.(type) {
	case bool:
		values = append(values, !value)
	case string:
		values = append(values, modes[attribute.Name]...)
	case float64:
		values = append(values, value/2, 1.0, 0.0, 2.0)
	case int64:
		if role == axes {
			for axis := range rank {
				values = append(values, int64(axis))
			}
			values = append(values, int64(-1))
		} else {
			values = append(values, int64(0), int64(1), int64(2), value+1, value*2)
		}
	case []int64:
		if role == axes {
			values = append(values, mapped(axisSets(rank), func(set []int64) any { return set })...)
		}
	}
	if role == dtypeCode {
		return nil // It changes with the types.
	}
	seen := map[string]bool{literal(current): true}
	return slices.DeleteFunc(values, func(value any) bool {
		text := literal(value)
		defer func() { seen[text] = true }()
		return seen[text]
	})
}

// axisSets are the patterns of a reduction: the last axis, the first, all, the outer two, and each inner one.
func axisSets(rank int) [][]int64 {
	all := make([]int64, rank)
	for axis := range all {
		all[axis] = int64(axis)
	}
	sets := [][]int64{{-1}, {0}, all}
	for axis := 1; axis < rank-1; axis++ {
		sets = append(sets, []int64{int64(axis)}, slices.Delete(slices.Clone(all), axis, axis+1))
	}
	return sets
}

// constant changes an input that the host code reads as axes, margins, steps or a quantity.
func (v varier) constant(call model.Call, n int) model.Call {
	var ports []int
	for port, operand := range call.Inputs {
		if len(operand.Tensors) == 1 && len(operand.Tensors[0].Values) > 0 && describesShape(v.def.Inputs[port], operand.Tensors[0]) {
			ports = append(ports, port)
		}
	}
	if len(ports) == 0 {
		return call
	}
	port, n := pick(ports, n), n/len(ports)
	rank := len(mainShape(v.def, call))
	call = clone(call)
	spec := &call.Inputs[port].Tensors[0]
	values := mapped(spec.Values, func(n tensor.Number) int64 { return n.Int })
	switch place := v.random.IntN(len(values)); roleOf(v.def.Inputs[port], spec.DType) {
	case axes:
		if values = pick(axisSets(rank), n); len(values) != count(spec.Shape) {
			reshape(spec, []int{len(values)})
		}
	case permutation:
		v.random.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
	case margins:
		values[place] = pick([]int64{1, 0, 3, 9}, n)
	case steps:
		values[place] = pick([]int64{2, 1, 3}, n)
	default:
		values[place] = pick([]int64{max(values[place]/2, 1), 1, max(values[place]-1, 1)}, n)
	}
	spec.Values, spec.Guessed = mapped(values, tensor.Integer), false
	return call
}

// optional adds or removes one optional input or output.
func (v varier) optional(call model.Call, n int) model.Call {
	ports := slices.Concat(v.def.Inputs, v.def.Outputs)
	var options []int
	for i, port := range ports {
		if port.Optional && len(port.DTypes) > 0 {
			options = append(options, i)
		}
	}
	if len(options) == 0 {
		return call
	}
	i, n := pick(options, n), n/len(options)
	main := mainShape(v.def, call)
	call = withoutGuesses(call)
	operand := operandAt(call, i)
	if len(operand.Tensors) > 0 {
		operand.Tensors = nil
		return call
	}
	if combination, ok := v.combinationOf(call); ok {
		dtype := ports[i].DTypes[combination]
		operand.Tensors = []model.TensorSpec{newSpec(dtype, formatOf(ports[i], combination), pick(styles, n).shape(ports[i], dtype, main))}
	}
	return call
}

// combinationOf finds a legal combination that has the call's types.
func (v varier) combinationOf(call model.Call) (int, bool) {
	ports := slices.Concat(v.def.Inputs, v.def.Outputs)
	for _, combination := range combinations(v.def) {
		fits := true
		for i, port := range ports {
			tensors := operandAt(call, i).Tensors
			fits = fits && (len(tensors) == 0 || tensors[0].DType == port.DTypes[combination])
		}
		if fits {
			return combination, true
		}
	}
	return 0, false
}
