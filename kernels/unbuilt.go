package kernels

import (
	"maps"
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// Unbuilt lists the code that belongs to the kernel but that none of its tests compiles, sorted. It
// names only what is certain: no input of the manifest, and nothing where a command or an include by macro may reach any file.
func (k *Kernel) Unbuilt() ([]string, error) {
	if _, isShell := kindOf[model.Shell](k); isShell || !k.HasTests() {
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
	if host := k.hostCode(); host != nil {
		planning, err := k.set.graph.Reach(host.Units(), k.set.operators.HostSearch(k.Name))
		if err != nil || planning.Computed != "" {
			return nil, err
		}
		built.Add(planning)
	}
	reached := map[string]bool{}
	for name := range built.Includer {
		reached[name], reached[n.targets[name]] = true, true
	}
	code := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(k.OwnSources(), maps.Keys(n.Includer)))))
	return slices.DeleteFunc(code, func(name string) bool {
		isInput := !k.isOperator() && slices.ContainsFunc(k.Manifest.Inputs, func(pattern string) bool { return paths.Covers(pattern, name) })
		return reached[name] || isInput || !isCode(name) || paths.Within(name, path.Join(k.Name, cann.TestsDir))
	}), nil
}

// builtRoots leaves out an operator's sources for which it has no suite, such as those of another chip.
func (k *Kernel) builtRoots() []string {
	op, _ := kindOf[model.Operator](k)
	tests := op.UnitTest
	// Which kernel source a chip's config names is known only once the definition is built.
	if tests == nil || op.Host != nil {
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
