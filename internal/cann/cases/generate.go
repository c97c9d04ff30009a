package cases

import (
	"reflect"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// guessedShapes have distinct extents, so that each can be varied alone. The aligned ones are for
// operators that ask for whole blocks.
var guessedShapes = [][]int{{6, 40}, {200}, {3, 6, 40}, {2, 3, 6, 40}, {2, 3, 4, 6, 10}, {16, 128}, {2, 16, 128}, {2, 4, 16, 128}}

// style is a way to shape an input after the first.
type style int

const (
	byName style = iota
	alike
	lastExtent
	oneElement
	firstExtent
	leadingExtents
)

var styles = []style{byName, alike, lastExtent, oneElement, firstExtent, leadingExtents}

func (s style) shape(port model.Port, dtype tensor.DType, main []int) []int {
	rank, name, role := len(main), snakeCase(port.Name), roleOf(port, dtype)
	switch {
	case rank == 0 || role == axes || role == quantity:
		return []int{1}
	case role == margins && marginPairs.MatchString(name):
		return []int{rank, 2}
	case role.describesShape() && (s == oneElement || scalarInput.MatchString(name)):
		return []int{1}
	case role.describesShape():
		return []int{rank}
	case s == oneElement || s != alike && scalarInput.MatchString(name):
		return []int{1}
	case s == lastExtent || s == byName && rowInput.MatchString(name):
		return main[rank-1:]
	case s == firstExtent || s == byName && role.addresses():
		return main[:1]
	case s == leadingExtents:
		return main[:max(rank-1, 1)]
	default:
		return main
	}
}

var marginPairs = words(`paddings|crops`)

// Generate guesses calls from the definition alone, likeliest first. The host code refuses most of them.
func Generate(def model.Definition) []model.Call {
	legal := combinations(def)
	// A private format ties extents to each other, so plain ones go first.
	ports := slices.Concat(def.Inputs, def.Outputs)
	plain := slices.DeleteFunc(slices.Clone(legal), func(combination int) bool {
		return slices.ContainsFunc(ports, func(port model.Port) bool { return formatOf(port, combination) != "ND" })
	})
	if len(plain) > 0 {
		legal = plain
	}
	var calls []model.Call
	seen := map[string]bool{}
	add := func(combination int, style style, withOptional bool) {
		for _, shape := range guessedShapes {
			if call := generate(def, combination, shape, style, withOptional); !seen[call.Name] {
				calls, seen[call.Name] = append(calls, call), true
			}
		}
	}
	for turn, combination := range legal[:min(len(legal), 3)] {
		for _, style := range styles[:len(styles)/(turn+1)] {
			add(combination, style, false)
		}
		add(combination, byName, true)
	}
	return calls
}

func generate(def model.Definition, combination int, main []int, s style, withOptional bool) model.Call {
	const listLength = 2
	call := model.Call{Origin: model.FromDefinition, Attributes: map[string]any{}}
	hasMain := false
	operand := func(port model.Port, isInput bool) model.Operand {
		if isInput && port.Optional && !withOptional {
			return model.Operand{Name: port.Name}
		}
		dtype, shape := port.DTypes[combination], main
		if isFirstData := !hasMain && roleOf(port, dtype) == ordinary; isInput && !isFirstData {
			shape = s.shape(port, dtype, main)
		} else {
			hasMain = true
		}
		tensors := []model.TensorSpec{newSpec(dtype, formatOf(port, combination), shape)}
		if port.List {
			tensors = slices.Repeat(tensors, listLength)
		}
		return model.Operand{Name: port.Name, Tensors: tensors}
	}
	call.Inputs = mapped(def.Inputs, func(port model.Port) model.Operand { return operand(port, true) })
	call.Outputs = mapped(def.Outputs, func(port model.Port) model.Operand { return operand(port, false) })
	for _, attribute := range def.Attributes {
		if attribute.Required {
			call.Attributes[attribute.Name] = guessAttribute(attribute, main, listLength)
		}
		if _, isInt := attribute.Default.(int64); isInt && roleOfName(attribute.Name) == dtypeCode && len(def.Outputs) > 0 {
			call.Attributes[attribute.Name] = int64(def.Outputs[0].DTypes[combination].Code())
		}
	}
	return named(Constants(def, call), "guess")
}

// guessAttribute finds a value for a required attribute, which seldom has a default that works.
func guessAttribute(attribute model.Attribute, main []int, listLength int) any {
	if value := reflect.ValueOf(attribute.Default); value.IsValid() && !value.IsZero() && (value.Kind() != reflect.Slice || value.Len() > 0) {
		return attribute.Default
	}
	role := roleOfName(attribute.Name)
	switch attribute.Default.(type) {
	case float64:
		return 0.5
	case int64:
		switch role {
		case axes, margins:
			return int64(0)
		case quantity:
			return int64(listLength)
		default:
			return int64(1)
		}
	case []int64:
		values := make([]int64, len(main))
		for axis, extent := range main {
			switch role {
			case axes:
				return []int64{int64(len(main) - 1)}
			case extents:
				values[axis] = int64(extent)
			case permutation:
				values[axis] = int64(len(main) - 1 - axis)
			case margins:
			default:
				values[axis] = 1
			}
		}
		return values
	case string:
		if known := modes[attribute.Name]; known != nil {
			return known[0]
		}
	}
	return attribute.Default
}
