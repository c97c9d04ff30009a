package host

import (
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"

	"github.com/owners/owners/internal/model/tensor"
)

var (
	selectedField = regexp.MustCompile(`\{\s*(\d+)\s*"([^"]*)"([^{}]*)\}`)
	integerSuffix = regexp.MustCompile(`\b(0[xX][[:xdigit:]]+|\d+)[uUlL]+\b`)
)

// parseSelections reads an ASCENDC_TPL_SEL as template_key.h writes it. The vendor's build reads that
// as text too, so a C++ compiler need not accept it.
func parseSelections(text string) [][]keyField {
	var selections [][]keyField
	for _, group := range strings.Split(text, "@")[1:] {
		var fields []keyField
		for _, match := range selectedField.FindAllStringSubmatch(group, -1) {
			kind, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
			field := keyField{Kind: keyKind(kind), Name: match[2]}
			for word := range strings.SplitSeq(match[3], ",") {
				if word = strings.TrimSpace(word); word != "" {
					value, known := evaluate(word)
					field.Values, field.open = append(field.Values, value), field.open || !known
				}
			}
			if field.Kind == indexedField && !field.open {
				field.Values = spellOut(field.Values)
			} else if field.open {
				field.Values = nil
			}
			fields = append(fields, field)
		}
		selections = append(selections, fields)
	}
	return selections
}

// evaluate takes a data type's name, a truth value, or arithmetic on integers. It does not know the
// value that stands for a tensor's own type.
func evaluate(word string) (uint64, bool) {
	if name := word[strings.LastIndex(word, ":")+1:]; strings.HasPrefix(strings.TrimPrefix(name, "C_"), "DT_") {
		for code := range 64 {
			if dtype, ok := tensor.FromCode(code); ok && dtype.Enum() == strings.TrimPrefix(name, "C_") {
				return uint64(code), true
			}
		}
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, integerSuffix.ReplaceAllString(word, "$1"))
	if err != nil || result.Value == nil {
		return 0, false
	}
	if result.Value.Kind() == constant.Bool {
		return uint64(oneIf(constant.BoolVal(result.Value))), true
	}
	value, exact := constant.Uint64Val(constant.ToInt(result.Value))
	return value, exact && value < anyOfTensor
}

// The ways in which a UINT lists its values.
const (
	byRanges = iota
	byList
)

// spellOut expands the values of a UINT, which start with the way that they are listed.
func spellOut(listed []uint64) []uint64 {
	if len(listed) < 2 || listed[0] == byList {
		return listed[min(1, len(listed)):]
	}
	var values []uint64
	rest := listed[2:]
	for ranges := listed[1]; ranges > 0 && len(rest) >= 2; ranges, rest = ranges-1, rest[2:] {
		for value := rest[0]; value <= rest[1]; value++ {
			values = append(values, value)
		}
	}
	if listed[0] == byRanges {
		return values
	}
	return append(values, rest...)
}
