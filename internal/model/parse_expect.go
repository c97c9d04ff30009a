package model

import (
	"maps"
	"math"
	"slices"

	"gopkg.in/yaml.v3"
)

var judges = map[string]Judge{"values": ByValues, "file": ByFile, "reference": ByFunction, "command": ByCommand}

func (r *reader) readExpect(node *yaml.Node, arg Arg, launch *Launch) {
	kinds := slices.Sorted(maps.Keys(judges))
	found := r.keys(node, append(kinds, "function", "args", "rtol", "atol")...)
	expect := arg.Expect
	expect.Line, expect.Judge = node.Line, judges[r.oneOf(found, kinds...)]
	switch expect.Judge {
	case ByValues:
		expect.Values = r.numbers(found["values"], arg.DType)
		r.checkCount(found["values"], expect.Values, arg)
	case ByFile:
		expect.File = r.file(found["file"])
	case ByFunction:
		expect.File, expect.Function = r.file(found["reference"]), "reference"
		found.with("function", func(n *yaml.Node) { expect.Function = r.matching(n, cxxName, "the name of a function") })
		expect.Params = r.params(found["args"], arg.Name, launch)
	case ByCommand:
		expect.Command = r.String(found["command"])
	case ByBase:
	}
	if expect.Judge != ByFunction {
		r.forbid(found, "without `reference`", "function", "args")
	}
	found.with("rtol", func(n *yaml.Node) { expect.Tolerance = expect.Tolerance.WithRelative(r.tolerance(n)) })
	found.with("atol", func(n *yaml.Node) { expect.Tolerance = expect.Tolerance.WithAbsolute(r.tolerance(n)) })
}

func (r *reader) tolerance(node *yaml.Node) float64 {
	value := r.number(node).Float
	if value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		r.Errorf(node, "expected a finite tolerance of 0 or more")
	}
	return value
}

// params reads what a reference function is called with. By default that is what the entry gets.
func (r *reader) params(node *yaml.Node, output string, launch *Launch) []Param {
	var params []Param
	if node == nil {
		for _, arg := range launch.Args {
			params = append(params, Param{Arg: arg.Name})
		}
		return params
	}
	for _, item := range r.List(node) {
		switch {
		case item.ShortTag() != "!!str":
			params = append(params, Param{Value: r.number(item)})
		case ArgNamed(launch.Args, item.Value) == nil:
			r.Errorf(item, "the case has no argument named %s", item.Value)
		default:
			params = append(params, Param{Arg: item.Value})
		}
	}
	if !slices.Contains(params, Param{Arg: output}) {
		r.Errorf(node, "`args` must name %s, which the reference is to fill", output)
	}
	return params
}
