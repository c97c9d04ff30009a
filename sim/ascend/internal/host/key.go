package host

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// keyDeclaration is one ASCENDC_TPL_ARGS_DECL, with the combinations of its ASCENDC_TPL_SEL.
type keyDeclaration struct {
	// File holds the declaration, and Source is the unit that was compiled.
	File, Source string
	Fields       []keyField
	// Selected is the text of the selections.
	Selected   string
	selections [][]keyField
	// partial is set if the kernel's build may see further selections, which the host's does not.
	partial bool
}

// ofKernel is true of a header that was compiled alone, and so with the kernel's macros.
func (d keyDeclaration) ofKernel() bool { return isHeader(d.Source) }

type keyField struct {
	Kind   keyKind
	Name   string
	Bits   int
	Values []uint64
	// open is set for a selection with a value that only the vendor's build can tell.
	open bool
}

// keyKind has the values of KeyField::Kind.
type keyKind int

const (
	numberField keyKind = iota
	boolField
	indexedField
	typeField
	kernelTypeField
	structField
)

// anyOfTensor starts the values that stand for whatever type or format one of the call's tensors has.
const anyOfTensor = 100000000

func (f keyField) allows(value uint64) bool {
	return f.open || slices.Contains(f.Values, value)
}

var kernelTypes = map[uint64]string{0: "AIV_ONLY", 1: "AIC_ONLY", 4: "MIX_AIV_1_0", 5: "MIX_AIC_1_0", 6: "MIX_AIC_1_1", 7: "MIX_AIC_1_2"}

// instance is one instance of a kernel's entry.
type instance struct {
	arguments                []string
	kernelType, tilingStruct string
}

// decode returns the instance that a key launches, or says why the kernel has none.
func (d keyDeclaration) decode(key uint64) (instance, error) {
	var values []uint64
	rest := key
	for _, field := range d.Fields {
		value := rest & (1<<field.Bits - 1)
		if rest >>= field.Bits; field.Kind == indexedField {
			if value >= uint64(len(field.Values)) {
				return instance{}, fmt.Errorf("ASCENDC_TPL_ARGS_DECL lists no such %s", field.Name)
			}
			value = field.Values[value]
		}
		values = append(values, value)
	}
	if rest != 0 {
		return instance{}, errors.New("it has more bits than ASCENDC_TPL_ARGS_DECL declares")
	}
	if len(d.selections) == 0 {
		return d.instance(values, nil), nil
	}
	for _, selection := range d.selections {
		if d.selects(selection, values) {
			return d.instance(values, selection), nil
		}
	}
	if d.partial {
		return d.instance(values, d.selections[0]), nil
	}
	var named []string
	for i, field := range d.Fields {
		named = append(named, fmt.Sprintf("%s=%d", field.Name, values[i]))
	}
	return instance{}, fmt.Errorf("ASCENDC_TPL_SEL has no combination with %s", strings.Join(named, ", "))
}

func (d keyDeclaration) selects(selection []keyField, values []uint64) bool {
	for i, field := range d.Fields {
		if slices.ContainsFunc(selection, func(f keyField) bool { return f.Name == field.Name && f.Kind != structField && !f.allows(values[i]) }) {
			return false
		}
	}
	return true
}

// first is the instance of the first selection's first values.
func (d keyDeclaration) first() instance {
	var selection []keyField
	if len(d.selections) > 0 {
		selection = d.selections[0]
	}
	values := make([]uint64, len(d.Fields))
	for i, field := range d.Fields {
		for _, f := range slices.Concat([]keyField{field}, selection) {
			if f.Name == field.Name && len(f.Values) > 0 && (f.Kind == indexedField || f.Values[0] < anyOfTensor) {
				values[i] = f.Values[0]
			}
		}
	}
	return d.instance(values, selection)
}

func (d keyDeclaration) instance(values []uint64, selection []keyField) instance {
	var chosen instance
	for _, field := range selection {
		if field.Kind == structField {
			chosen.tilingStruct = field.Name
		} else if field.Kind == kernelTypeField && len(field.Values) > 0 {
			chosen.kernelType = kernelTypes[field.Values[0]]
		}
	}
	for i, field := range d.Fields {
		text := strconv.FormatUint(values[i], 10)
		switch field.Kind {
		case typeField:
			text = "TypeFromId<" + text + ">::type"
		case kernelTypeField:
			chosen.kernelType = kernelTypes[values[i]]
		}
		chosen.arguments = append(chosen.arguments, text)
	}
	return chosen
}
