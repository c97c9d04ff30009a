// Package generate draws values for a case's variables, favouring edges, and proposes smaller ones
// for a case that fails.
package generate

import (
	"regexp"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/yamldoc"
)

// Space is the set of values that a case's variables may take together.
type Space struct {
	node *yaml.Node
	// variables are in the order written; each may depend on those before it.
	variables []variable
	where     *yaml.Node
	formulas  formulas
}

// variable is derived, or a choice, or a range. With a length, a range gives a list.
type variable struct {
	name    string
	derived *yaml.Node
	choices []*yaml.Node

	min, max, step, tile, length *yaml.Node
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// ReadSpace reads a case's `generate` and its `where`, which may be nil.
func ReadSpace(r *yamldoc.Reader, node, where *yaml.Node) *Space {
	space := &Space{node: node, where: where}
	for _, pair := range r.Pairs(node) {
		if !variableName.MatchString(pair.Key.Value) {
			r.Errorf(pair.Key, "expected a name of letters, digits and underscores")
		}
		space.variables = append(space.variables, readVariable(r, pair.Key.Value, pair.Value))
	}
	return space
}

func readVariable(r *yamldoc.Reader, name string, node *yaml.Node) variable {
	v := variable{name: name}
	switch node.Kind {
	case yaml.SequenceNode:
		if v.choices = r.List(node); len(v.choices) == 0 {
			r.Errorf(node, "%s has nothing to choose from", name)
		}
	case yaml.MappingNode:
		into := func(field **yaml.Node) func(*yaml.Node) { return func(value *yaml.Node) { *field = value } }
		r.Map(node, yamldoc.Fields{
			"min": into(&v.min), "max": into(&v.max), "step": into(&v.step), "tile": into(&v.tile), "length": into(&v.length),
		})
		if v.min == nil || v.max == nil {
			r.Errorf(node, "the range of %s needs `min` and `max`", name)
		}
	default:
		v.derived = node
	}
	return v
}
