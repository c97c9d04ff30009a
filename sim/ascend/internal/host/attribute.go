package host

import (
	"math"
	"reflect"
	"strconv"
)

// attribute is a value as attribute.h holds it.
type attribute struct {
	Kind    attributeKind
	Numbers []int64
	Texts   []string
	Rows    [][]int64
}

type attributeKind int

const (
	intAttribute attributeKind = iota
	floatAttribute
	boolAttribute
	stringAttribute
	intsAttribute
	floatsAttribute
	boolsAttribute
	stringsAttribute
	intListsAttribute
)

// value has the type that [model.Call] gives such an attribute.
func (a attribute) value() any {
	floats, bools := make([]float64, len(a.Numbers)), make([]bool, len(a.Numbers))
	for i, n := range a.Numbers {
		// The shortest decimal gives 1e-5 for 1e-5f, as its source and a golden write it.
		floats[i], _ = strconv.ParseFloat(strconv.FormatFloat(float64(math.Float32frombits(uint32(n))), 'g', -1, 32), 64)
		bools[i] = n != 0
	}
	switch a.Kind {
	case intAttribute:
		return a.Numbers[0]
	case floatAttribute:
		return floats[0]
	case boolAttribute:
		return bools[0]
	case stringAttribute:
		return a.Texts[0]
	case intsAttribute:
		return a.Numbers
	case floatsAttribute:
		return floats
	case boolsAttribute:
		return bools
	case stringsAttribute:
		return a.Texts
	default:
		return a.Rows
	}
}

// convert gives a value the kind that the definition declares. A number stands for any kind of
// number that holds it, and one element for a list of one.
func convert(value any, kind attributeKind) (a attribute, ok bool) {
	a.Kind = kind
	elements := []any{value}
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice {
		elements = make([]any, list.Len())
		for i := range elements {
			elements[i] = list.Index(i).Interface()
		}
	}
	if kind <= stringAttribute && len(elements) != 1 {
		return a, false
	}
	for _, element := range elements {
		if !a.add(element) {
			return a, false
		}
	}
	return a, true
}

func (a *attribute) add(element any) bool {
	isFloat, isText := a.Kind == floatAttribute || a.Kind == floatsAttribute, a.Kind == stringAttribute || a.Kind == stringsAttribute
	switch v := element.(type) {
	case string:
		a.Texts = append(a.Texts, v)
		return isText
	case []int64:
		a.Rows = append(a.Rows, v)
		return a.Kind == intListsAttribute
	case bool:
		return a.add(oneIf(v))
	case int64:
		if isFloat {
			return a.add(float64(v))
		}
		a.Numbers = append(a.Numbers, v)
		return !isText && a.Kind != intListsAttribute && (a.Kind != boolAttribute && a.Kind != boolsAttribute || v == 0 || v == 1)
	case float64:
		if !isFloat {
			return float64(int64(v)) == v && a.add(int64(v))
		}
		a.Numbers = append(a.Numbers, int64(math.Float32bits(float32(v))))
		return true
	default:
		return false
	}
}

func (a attribute) write(r *request) {
	r.count(int(a.Kind))
	writeNumbers(r, a.Numbers)
	r.count(len(a.Texts))
	for _, text := range a.Texts {
		r.text(text)
	}
	r.count(len(a.Rows))
	for _, row := range a.Rows {
		writeNumbers(r, row)
	}
}
