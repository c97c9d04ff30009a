package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/sim/internal/backend"
)

// variant is what a build depends on besides the sources. Cases with equal variants share one.
type variant struct {
	arch    string
	defines map[string]string
	params  []backend.Param
}

func variantOf(m *model.Manifest, arch string, launch model.Launch) variant {
	v := variant{arch: arch, defines: m.DefinesFor(launch)}
	for _, arg := range launch.Args {
		param := backend.Param{Name: arg.Name, Kind: arg.Kind, DType: arg.DType, Struct: arg.Struct}
		for _, field := range arg.Fields {
			param.Fields = append(param.Fields, field.Path)
		}
		slices.Sort(param.Fields)
		v.params = append(v.params, param)
	}
	return v
}

func (v variant) key() string { return fmt.Sprintf("%q %q %v", v.arch, v.defines, v.params) }

// inputError is a mistake in a case that shows only when its data is read.
type inputError struct {
	line int
	err  error
}

// withData makes the contents of each argument.
func (k *KernelRunner) withData(l model.Launch) (backend.Launch, *inputError) {
	launch := backend.Launch{Grid: l.Grid, Block: l.Block, SharedBytes: l.SharedBytes, TilingKey: l.TilingKey}
	for _, arg := range l.Args {
		value := backend.Arg{Undefined: arg.Undefined, Output: arg.Expect != nil}
		if arg.Kind == model.Struct {
			value.Name = arg.Name
			for _, field := range slices.SortedFunc(slices.Values(arg.Fields), func(a, b model.Field) int { return strings.Compare(a.Path, b.Path) }) {
				value.Fields = append(value.Fields, field.Value)
			}
		} else {
			var err error
			if value.Tensor, err = k.contents(arg); err != nil {
				return launch, &inputError{arg.Line, fmt.Errorf("cannot use %s: %w", arg.Data.File, err)}
			}
		}
		launch.Args = append(launch.Args, value)
	}
	return launch, nil
}

func (k *KernelRunner) contents(arg model.Arg) (tensor.Tensor, error) {
	if arg.Data.File != "" {
		return k.load(arg)
	}
	t := tensor.Unwritten(arg.Name, arg.DType, arg.Shape)
	switch values := arg.Data.Values; {
	case arg.Undefined:
		return t, nil
	case values != nil:
		return t.Fill(func(i int) tensor.Number { return values[i%len(values)] }), nil
	default:
		return t.Seed(arg.Data.Seed, arg.Data.Range), nil
	}
}

func (k *KernelRunner) load(arg model.Arg) (tensor.Tensor, error) {
	data, err := k.bundle.ReadFile(arg.Data.File)
	if err != nil {
		return tensor.Tensor{}, err
	}
	t, err := tensor.DecodeNPY(data)
	if err != nil {
		return t, err
	}
	if arg.Shape != nil {
		if count, _ := tensor.Elements(arg.DType, arg.Shape); count != t.Len() {
			return t, fmt.Errorf("its shape is %v, but that of %s is %v", t.Shape, arg.Name, arg.Shape)
		}
		t.Shape = arg.Shape
	}
	t.Name = arg.Name
	return t.Convert(arg.DType)
}

// digestInputs covers the case alone: a change may retile a kernel, and its results
// should still be those of the base.
func digestInputs(c *model.Case, launch backend.Launch) (whole string, byName map[string]cache.Key) {
	var parts []string
	byName = map[string]cache.Key{}
	for _, arg := range launch.Args {
		if model.ArgNamed(c.Args, arg.Name) != nil {
			byName[arg.Name] = cache.NewKey(fmt.Sprint(arg.DType, arg.Output), string(arg.Data))
			parts = append(parts, string(byName[arg.Name]))
		}
	}
	return string(cache.NewKey(parts...)), byName
}
