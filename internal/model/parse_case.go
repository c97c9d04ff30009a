package model

import (
	"cmp"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/yamldoc"
	"github.com/owners/owners/internal/model/tensor"
)

// readSample reads a case that holds no expression.
func (r *reader) readSample(node *yaml.Node, target Target) Sample {
	found := r.keys(node, slices.Concat(generatorKeys, []string{"name", "blocks", "tiling_key", "grid", "block", "shared_bytes", "defines", "args"})...)
	launch := &Launch{ArgsLine: cmp.Or(found["args"], node).Line, Grid: [3]int{1, 1, 1}, Block: [3]int{1, 1, 1}}
	found.with("defines", func(n *yaml.Node) { launch.Defines = r.defines(n) })
	if target == Ascend {
		r.forbid(found, "to target ascend, which takes `blocks`", "grid", "block", "shared_bytes")
		found.with("blocks", func(n *yaml.Node) { launch.Grid[0] = r.integer(n, 1) })
		found.with("tiling_key", func(n *yaml.Node) { launch.TilingKey = uint64(r.single(n, tensor.Uint64).Int) })
	} else {
		r.forbid(found, fmt.Sprintf("to target %s, which takes `grid` and `block`", target), "blocks", "tiling_key")
		found.with("grid", func(n *yaml.Node) { launch.Grid = r.dimensions(n) })
		found.with("block", func(n *yaml.Node) { launch.Block = r.dimensions(n) })
		found.with("shared_bytes", func(n *yaml.Node) { launch.SharedBytes = r.integer(n, 0) })
	}
	var expects []func()
	for _, item := range r.List(found["args"]) {
		arg, expect := r.readArg(item)
		if arg.Name != "" && ArgNamed(launch.Args, arg.Name) != nil {
			r.Errorf(item, "the case already has an argument named %s", arg.Name)
		}
		launch.Args = append(launch.Args, arg)
		if arg.Expect != nil && expect != nil {
			// A reference function may name arguments that come later.
			expects = append(expects, func() { r.readExpect(expect, arg, launch) })
		}
	}
	for _, read := range expects {
		read()
	}
	return Sample{Case: launch.Case(node.Line), Launch: *launch}
}

func (r *reader) dimensions(node *yaml.Node) [3]int {
	dimensions := [3]int{1, 1, 1}
	extents := yamldoc.Each(&r.Reader, node, func(n *yaml.Node) int { return r.integer(n, 1) })
	if len(extents) == 0 || len(extents) > len(dimensions) {
		r.Errorf(node, "expected one to three sizes, as in [16, 16, 1]")
	}
	copy(dimensions[:], extents)
	return dimensions
}

func (r *reader) single(node *yaml.Node, dtype tensor.DType) tensor.Number {
	if node.Kind != yaml.ScalarNode {
		r.Errorf(node, "expected one number")
		return tensor.Number{}
	}
	return r.numbers(node, dtype)[0]
}

// readArg also returns the argument's `expect`, if it has one.
func (r *reader) readArg(node *yaml.Node) (Arg, *yaml.Node) {
	found := r.keys(node, "name", "dtype", "shape", "value", "values", "file", "range", "seed", "output", "expect", "bytes", "struct", "fields")
	arg := Arg{Line: node.Line}
	if found["name"] == nil {
		r.Errorf(node, "an argument needs a `name`")
		return arg, nil
	}
	arg.Name = r.matching(found["name"], identifier, "a name of letters, digits and underscores")
	switch kind := r.oneOf(found, "struct", "bytes", "dtype"); kind {
	case "struct":
		r.forbid(found, "to a struct", "shape", "value", "values", "file", "range", "seed", "output", "expect")
		arg.Kind, arg.Struct = Struct, r.matching(found["struct"], cxxName, "the name of a type")
		found.with("fields", func(n *yaml.Node) { arg.Fields = r.members(n, "") })
	case "bytes":
		r.forbid(found, "beside `bytes`", "shape", "fields")
		arg.DType, arg.Shape = tensor.Uint8, []int{r.integer(found["bytes"], 0)}
		r.readTensor(node, found, &arg)
	case "dtype":
		r.forbid(found, "without `struct`", "fields")
		if arg.DType = tensor.DType(found["dtype"].Value); !slices.Contains(tensor.DTypes(), arg.DType) {
			r.Errorf(found["dtype"], "unknown dtype %q; the dtypes are %v", arg.DType, tensor.DTypes())
			return arg, nil
		}
		found.with("shape", func(n *yaml.Node) {
			arg.Shape = yamldoc.Each(&r.Reader, n, func(extent *yaml.Node) int { return r.integer(extent, 0) })
		})
		r.readTensor(node, found, &arg)
	default:
		r.Errorf(node, "argument %s needs `dtype`, `bytes` or `struct`", arg.Name)
	}
	return arg, found["expect"]
}

func (r *reader) readTensor(node *yaml.Node, found keys, arg *Arg) {
	source := r.oneOf(found, "value", "values", "file", "range")
	if source == "value" && arg.Shape == nil {
		r.forbid(found, "to a number passed by value", "seed", "output", "expect")
		arg.Kind, arg.Data.Values = Scalar, []tensor.Number{r.single(found["value"], arg.DType)}
		return
	}
	arg.Data = r.readData(found, source, arg.DType)
	if source == "values" && arg.Shape == nil {
		arg.Shape = []int{len(arg.Data.Values)}
	}
	switch _, err := tensor.Elements(arg.DType, arg.Shape); {
	case err != nil:
		r.Errorf(node, "%v", err)
	case source == "values":
		r.checkCount(found["values"], arg.Data.Values, *arg)
	case source != "file" && arg.Shape == nil:
		r.Errorf(node, "argument %s needs a `shape`, or a `value` to be passed by value", arg.Name)
	}
	output := found["expect"] != nil
	found.with("output", func(n *yaml.Node) {
		if output = r.Bool(n); !output {
			r.forbid(found, "beside `output: false`", "expect")
		}
	})
	if output {
		arg.Expect = &Expect{Line: node.Line, Tolerance: tensor.DefaultTolerance(arg.DType)}
	}
	arg.Undefined = source == "" && found["seed"] == nil && (output || found["bytes"] != nil)
}

func (r *reader) readData(found keys, source string, dtype tensor.DType) Data {
	data := Data{Range: tensor.DefaultRange(dtype)}
	switch node := found[source]; source {
	case "value":
		data.Values = []tensor.Number{r.single(node, dtype)}
	case "values":
		data.Values = r.numbers(node, dtype)
	case "file":
		data.File = r.file(node)
	case "range":
		ends := r.numbers(node, dtype)
		if len(ends) != 2 || ends[0].Float > ends[1].Float || !dtype.IsFloat() && (ends[0].IsFloat || ends[1].IsFloat) {
			r.Errorf(node, "expected the least and the greatest %s, as in [0, 9]", dtype)
		} else {
			data.Range = tensor.Range{Min: ends[0], Max: ends[1]}
		}
	}
	if source != "" && source != "range" {
		r.forbid(found, "beside `"+source+"`", "seed")
	}
	found.with("seed", func(n *yaml.Node) { data.Seed = r.integer(n, 0) })
	return data
}

func (r *reader) checkCount(node *yaml.Node, values []tensor.Number, arg Arg) {
	if count, err := tensor.Elements(arg.DType, arg.Shape); err == nil && arg.Shape != nil && count != len(values) {
		r.Errorf(node, "there are %d values, but shape %v of %s holds %d", len(values), arg.Shape, arg.Name, count)
	}
}

// members flattens a struct's fields, which may hold arrays and further structs.
func (r *reader) members(node *yaml.Node, prefix string) []Field {
	var fields []Field
	for _, pair := range r.Pairs(node) {
		fields = append(fields, r.member(pair.Value, prefix+r.matching(pair.Key, identifier, "the name of a field"))...)
	}
	return fields
}

func (r *reader) member(node *yaml.Node, path string) []Field {
	switch node.Kind {
	case yaml.MappingNode:
		return r.members(node, path+".")
	case yaml.SequenceNode:
		var fields []Field
		for i, item := range r.List(node) {
			fields = append(fields, r.member(item, fmt.Sprintf("%s[%d]", path, i))...)
		}
		return fields
	default:
		return []Field{{Path: path, Value: r.number(node)}}
	}
}
