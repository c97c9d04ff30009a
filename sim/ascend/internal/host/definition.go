package host

import (
	"cmp"
	"slices"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

// declaration is what definition.cpp says of one OP_ADD.
type declaration struct {
	Type            string
	Inputs, Outputs []port
	Attributes      []struct {
		Name     string
		Required bool
		Default  attribute
	}
	Configs        []config
	ValueDependent []int
	// The addresses of the registered functions, or 0.
	InferShape, Parse, Tiling uint64
}

// config is what a definition says of one chip.
type config struct {
	Chip, File, Entry string
	Inputs, Outputs   []port
}

type port struct {
	Name   string
	Option option
	// Types and Formats run parallel to those of the other ports, unless they are crossed with them.
	Types                             []int
	Formats                           []string
	CrossTypes, CrossFormats          bool
	TypesFrom, FormatsFrom, ShapeFrom string
	ValueDependent, ShapeComputed     bool
	InitValues                        []string
}

// option has the values of ops::Option.
type option int

const (
	optionalPort option = 1
	listPort     option = 3
)

// overridden returns the ports with what a chip's config declares again.
func overridden(ports, again []port) []port {
	ports = slices.Clone(ports)
	for _, own := range again {
		i := indexOf(ports, own.Name)
		if i < 0 {
			ports = append(ports, own)
			continue
		}
		p := &ports[i]
		p.Option = cmp.Or(own.Option, p.Option)
		p.ValueDependent, p.ShapeComputed = p.ValueDependent || own.ValueDependent, p.ShapeComputed || own.ShapeComputed
		if len(own.Types) > 0 || own.TypesFrom != "" {
			p.Types, p.CrossTypes, p.TypesFrom = own.Types, own.CrossTypes, own.TypesFrom
		}
		if len(own.Formats) > 0 || own.FormatsFrom != "" {
			p.Formats, p.CrossFormats, p.FormatsFrom = own.Formats, own.CrossFormats, own.FormatsFrom
		}
		if len(own.InitValues) > 0 {
			p.InitValues = own.InitValues
		}
	}
	return ports
}

func indexOf(ports []port, name string) int {
	return slices.IndexFunc(ports, func(p port) bool { return p.Name == name })
}

// maxCombinations keeps crossed lists from taking the machine's memory.
const maxCombinations = 1 << 16

// combinations counts the rows of the parallel lists, and the combinations that crossing makes of them.
func combinations(ports []port) (rows, total int) {
	rows, total = 1, 1
	for _, p := range ports {
		for _, list := range []struct {
			length  int
			crossed bool
		}{{len(p.Types), p.CrossTypes}, {len(p.Formats), p.CrossFormats}} {
			if list.crossed {
				total = min(total*max(list.length, 1), maxCombinations+1)
			} else {
				rows = max(rows, list.length)
			}
		}
	}
	return rows, rows * total
}

// pick returns a list's element in a row. A crossed list takes its own digit of rest instead.
func pick[T any](list []T, crossed bool, row int, rest *int, otherwise T) T {
	if len(list) == 0 {
		return otherwise
	}
	if crossed {
		row, *rest = *rest, *rest/len(list)
	}
	return list[row%len(list)]
}

// definition spells out every combination, less those with a type that no tensor of ours has.
func (d *declaration) definition() model.Definition {
	declared := slices.Concat(d.Inputs, d.Outputs)
	ports := make([]model.Port, len(declared))
	for i, p := range declared {
		valueDependent := i < len(d.Inputs) && (p.ValueDependent || slices.Contains(d.ValueDependent, i))
		ports[i] = model.Port{Name: p.Name, Optional: p.Option == optionalPort, List: p.Option == listPort, ValueDependent: valueDependent}
	}
	rows, total := combinations(declared)
	types, formats := make([]tensor.DType, len(ports)), make([]string, len(ports))
	for n := range total {
		rest := n / rows
		for i, p := range declared {
			types[i], _ = tensor.FromCode(pick(p.Types, p.CrossTypes, n%rows, &rest, -1))
			formats[i] = pick(p.Formats, p.CrossFormats, n%rows, &rest, "ND")
			if from := indexOf(d.Inputs, p.TypesFrom); from >= 0 {
				types[i] = types[from]
			}
			if from := indexOf(d.Inputs, p.FormatsFrom); from >= 0 {
				formats[i] = formats[from]
			}
		}
		for i := 0; i < len(ports) && !slices.Contains(types, ""); i++ {
			ports[i].DTypes, ports[i].Formats = append(ports[i].DTypes, types[i]), append(ports[i].Formats, formats[i])
		}
	}
	definition := model.Definition{Type: d.Type, Inputs: slices.Clip(ports[:len(d.Inputs)]), Outputs: ports[len(d.Inputs):]}
	for _, a := range d.Attributes {
		definition.Attributes = append(definition.Attributes, model.Attribute{Name: a.Name, Required: a.Required, Default: a.Default.value()})
	}
	return definition
}
