package cases

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model/tensor"
)

// These functions give a parsed literal the type that its place asks for.

var dtypeAliases = map[string]tensor.DType{
	"float": tensor.Float32, "fp32": tensor.Float32, "half": tensor.Float16, "fp16": tensor.Float16,
	"bf16": tensor.BFloat16, "double": tensor.Float64, "fp64": tensor.Float64,
	"c32": tensor.Complex32, "c64": tensor.Complex64, "c128": tensor.Complex128,
}

func asDType(value any) (tensor.DType, error) {
	name, _ := value.(string)
	name = strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	name = strings.TrimPrefix(name, "dt_")
	if dtype, ok := dtypeAliases[name]; ok {
		return dtype, nil
	}
	if tensor.DType(name).Bits() == 0 {
		return "", fmt.Errorf("%s is no dtype that we know", brief(value))
	}
	return tensor.DType(name), nil
}

func asNumber(value any) (tensor.Number, error) {
	switch v := value.(type) {
	case int64:
		return tensor.Integer(v), nil
	case uint64:
		return tensor.Unsigned(v), nil
	case float64:
		return tensor.Real(v), nil
	case bool:
		if v {
			return tensor.Integer(1), nil
		}
		return tensor.Integer(0), nil
	case string:
		// People quote inf and nan.
		word := wordValue(v)
		if _, isText := word.(string); !isText {
			return asNumber(word)
		}
	case []any:
		if len(v) == 1 {
			return asNumber(v[0])
		}
	}
	return tensor.Number{}, fmt.Errorf("%s is not a number", brief(value))
}

func asFloat(value any) (float64, error) {
	n, err := asNumber(value)
	return n.Float, err
}

func asBool(value any) (bool, error) {
	n, err := asNumber(value)
	if err != nil {
		return false, fmt.Errorf("%s is neither True nor False", brief(value))
	}
	return n.Float != 0, nil
}

// asInt also takes the name of a dtype, for its number.
func asInt(value any) (int64, error) {
	if dtype, err := asDType(value); err == nil {
		return int64(dtype.Code()), nil
	}
	n, err := asNumber(value)
	switch {
	case !n.IsFloat:
		return n.Int, err
	case n.Float != math.Trunc(n.Float) || math.Abs(n.Float) >= math.MaxInt64:
		return 0, fmt.Errorf("%s is not a whole number", n)
	default:
		return int64(n.Float), nil
	}
}

func asString(value any) (string, error) {
	if text, ok := value.(string); ok {
		return text, nil
	}
	return "", fmt.Errorf("%s is not a string", brief(value))
}

// listed makes a lone value a list of one.
func listed(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

func asList[T any](value any, convert func(any) (T, error)) ([]T, error) {
	items := listed(value)
	converted := make([]T, len(items))
	for i, item := range items {
		var err error
		if converted[i], err = convert(item); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// asAttribute gives value the type of like.
func asAttribute(value, like any) (any, error) {
	switch like.(type) {
	case int64:
		return asInt(value)
	case float64:
		return asFloat(value)
	case bool:
		return asBool(value)
	case []int64:
		return asList(value, asInt)
	case []float64:
		return asList(value, asFloat)
	case []bool:
		return asList(value, asBool)
	case []string:
		return asList(value, asString)
	case [][]int64:
		return asList(value, func(row any) ([]int64, error) { return asList(row, asInt) })
	default:
		return asString(value)
	}
}

// maxRank is the most axes that a shape of the vendor's host API holds.
const maxRank = 25

func asShape(value any) ([]int, error) {
	extents, err := asList(value, asInt)
	switch {
	case err != nil:
		return nil, err
	case len(extents) > maxRank:
		return nil, fmt.Errorf("a shape has %d axes, and the limit is %d", len(extents), maxRank)
	case slices.ContainsFunc(extents, func(extent int64) bool { return extent < 0 }):
		return nil, fmt.Errorf("shape %s has a negative extent", brief(value))
	}
	return mapped(extents, func(extent int64) int { return int(extent) }), nil
}

// asValues reads the contents of a tensor, nested to any depth.
func asValues(value any, dtype tensor.DType) ([]tensor.Number, error) {
	return asList(flattened(value), func(item any) (tensor.Number, error) {
		n, err := asNumber(item)
		if err != nil || dtype.IsFloat() {
			return tensor.Real(n.Float), err
		}
		if dtype == tensor.Bool {
			return asNumber(n.Float != 0)
		}
		if err := dtype.Holds(n); err != nil || !n.IsFloat {
			return n, err
		}
		return tensor.Integer(int64(n.Float)), nil
	})
}

func flattened(value any) []any {
	list, ok := value.([]any)
	if !ok {
		return []any{value}
	}
	return slices.Concat(mapped(list, flattened)...)
}

// nesting is the number of lists around the deepest value.
func nesting(value any) int {
	list, ok := value.([]any)
	if !ok {
		return 0
	}
	return 1 + slices.Max(append(mapped(list, nesting), 0))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// brief quotes a value in a message.
func brief(value any) string { return fmt.Sprintf("%.40s", literal(value)) }
