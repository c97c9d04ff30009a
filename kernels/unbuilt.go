package kernels

import (
	"maps"
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// Unbuilt names only what is certain: nothing that the manifest lists as an input, and nothing at
// all where a command or an include by macro may reach any file.
func (k source) Unbuilt() ([]string, error) {
	if !k.HasTests() || k.manifest.Target == model.Command {
		return nil, nil
	}
	n, err := k.needs()
	if err != nil {
		return nil, err
	}
	built, err := k.set.graph.Reach(k.builtRoots(), k.search())
	if err != nil || built.Computed != "" {
		return nil, err
	}
	reached := map[string]bool{}
	for name := range built.Includer {
		reached[name], reached[n.targets[name]] = true, true
	}
	code := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(k.OwnSources(), maps.Keys(n.Includer)))))
	return slices.DeleteFunc(code, func(name string) bool {
		isInput := !k.isOperator() && slices.ContainsFunc(k.manifest.Inputs, func(pattern string) bool { return paths.Covers(pattern, name) })
		return reached[name] || isInput || !isCode(name) || paths.Within(name, path.Join(k.Name, "tests"))
	}), nil
}

// builtRoots leaves out an operator's sources for which it has no suite, such as those of another chip.
func (k *Kernel) builtRoots() []string {
	tests := k.manifest.UnitTest
	if tests == nil {
		return k.codeRoots()
	}
	roots := slices.Concat(tests.Sources, tests.Headers)
	for _, suite := range tests.Suites {
		if suite.Kernel != "" {
			roots = append(roots, suite.Kernel)
		}
	}
	return roots
}
