package generate

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/types"
	"github.com/expr-lang/expr/vm"
	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/memo"
	"github.com/owners/owners/internal/base/yamldoc"
	"github.com/owners/owners/internal/model/tensor"
)

// formulaPrefix marks a value as an expression, as in a spreadsheet.
const formulaPrefix = "="

// environment holds the variables that have a value so far.
type environment map[string]any

// nodeError is a mistake at a place in the manifest.
type nodeError struct {
	node *yaml.Node
	err  error
}

func (e *nodeError) report(r *yamldoc.Reader) { r.Errorf(e.node, "%v", e.err) }

// formulas compiles each expression once.
type formulas struct {
	programs memo.Map[*yaml.Node, *vm.Program]
}

var functions = []expr.Option{
	// Samples must be the same on every run.
	expr.DisableBuiltin("now"),
	expr.Function("ceil_div", func(args ...any) (any, error) {
		a, aOK := whole(args[0])
		b, bOK := whole(args[1])
		if !aOK || !bOK || a < 0 || b <= 0 {
			return nil, errors.New("ceil_div takes a whole number and a positive one")
		}
		return (a + b - 1) / b, nil
	}, new(func(any, any) int)),
	expr.Function("sizeof", func(args ...any) (any, error) {
		if size := tensor.DType(fmt.Sprint(args[0])).Size(); size > 0 {
			return size, nil
		}
		return nil, fmt.Errorf("unknown dtype %v", args[0])
	}, new(func(any) int)),
}

func isFormula(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && strings.HasPrefix(node.Value, formulaPrefix)
}

// value evaluates an expression, or decodes a plain value.
func (f *formulas) value(node *yaml.Node, env environment) (any, *nodeError) {
	var value any
	var err error
	if isFormula(node) {
		value, err = f.evaluate(node, env)
	} else {
		err = node.Decode(&value)
	}
	if err != nil {
		// The library goes on to draw the expression over further lines.
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return nil, &nodeError{node, fmt.Errorf("%s: %s", node.Value, reason)}
	}
	if n, ok := whole(value); ok {
		return n, nil
	}
	return value, nil
}

func (f *formulas) evaluate(node *yaml.Node, env environment) (any, error) {
	program, err := f.programs.Do(node, func() (*vm.Program, error) {
		// A variable's type may differ between samples, so only its name is declared.
		names := types.Map{}
		for name := range env {
			names[name] = types.Any
		}
		return expr.Compile(strings.TrimPrefix(node.Value, formulaPrefix), append([]expr.Option{expr.Env(names)}, functions...)...)
	})
	if err != nil {
		return nil, err
	}
	return expr.Run(program, map[string]any(env))
}

// whole also takes a float with no fraction, since `/` always gives a float.
func whole(value any) (int, bool) {
	switch n := value.(type) {
	case int:
		return n, true
	case float64:
		return int(n), n == math.Trunc(n) && math.Abs(n) < 1<<53
	default:
		return 0, false
	}
}

// integer evaluates a whole number. A missing node gives the fallback.
func (f *formulas) integer(node *yaml.Node, env environment, fallback, least int) (int, *nodeError) {
	if node == nil {
		return fallback, nil
	}
	value, err := f.value(node, env)
	if err != nil {
		return 0, err
	}
	n, ok := value.(int)
	switch {
	case !ok:
		return 0, &nodeError{node, fmt.Errorf("expected a whole number, not %v", value)}
	case n < least || n > maxMagnitude:
		return 0, &nodeError{node, fmt.Errorf("expected a number from %d to %d, not %d", least, maxMagnitude, n)}
	default:
		return n, nil
	}
}

// Expand returns a copy of node, without aliases or comments, in which each expression is replaced
// by its value.
func (d Draw) Expand(r *yamldoc.Reader, budget *Budget, node *yaml.Node) *yaml.Node {
	node = yamldoc.Resolve(node)
	expanded := &yaml.Node{Kind: node.Kind, Style: node.Style, Tag: node.Tag, Value: node.Value}
	if budget.Exhausted() {
		return expanded
	}
	if problem := budget.spend(node, 1); problem != nil {
		problem.report(r)
		return expanded
	}
	if isFormula(node) {
		value, problem := d.space.formulas.value(node, d.env)
		if problem == nil {
			problem = budget.spend(node, size(value))
		}
		if problem != nil {
			problem.report(r)
		} else if err := encode(expanded, value); err != nil {
			r.Errorf(node, "%s: %v", node.Value, err)
		}
		place(expanded, node)
		return expanded
	}
	expanded.Line, expanded.Column = node.Line, node.Column
	if node.Kind == yaml.MappingNode {
		for _, pair := range r.Pairs(node) {
			expanded.Content = append(expanded.Content, d.Expand(r, budget, pair.Key), d.Expand(r, budget, pair.Value))
		}
		return expanded
	}
	for _, item := range node.Content {
		expanded.Content = append(expanded.Content, d.Expand(r, budget, item))
	}
	return expanded
}

// encode builds whole numbers and lists of them itself, since the library goes through text.
func encode(node *yaml.Node, value any) error {
	switch value := value.(type) {
	case int:
		*node = yaml.Node{Kind: yaml.ScalarNode, Tag: "!!int", Value: strconv.Itoa(value)}
	case []int:
		*node = yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq"}
		for _, n := range value {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!int", Value: strconv.Itoa(n)})
		}
	default:
		return node.Encode(value)
	}
	return nil
}

// place puts a computed value on one line, where its expression stood.
func place(value, at *yaml.Node) {
	value.Line, value.Column = at.Line, at.Column
	if value.Kind != yaml.ScalarNode {
		value.Style = yaml.FlowStyle
	}
	for _, child := range value.Content {
		place(child, at)
	}
}
