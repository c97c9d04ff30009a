package kernels

import (
	"reflect"
	"slices"

	"github.com/owners/owners/internal/model"
)

// SameUnitTests reports whether an operator's kernel unit tests, and all that they are built from, are
// alike at both revisions. They then say nothing about the change, which can only be to the host code.
func (s Selection) SameUnitTests() (bool, error) {
	if s.Base == nil || s.Head == nil || s.Head.hostCode() == nil {
		return false, nil
	}
	before, isOperator := kindOf[model.Operator](s.Base)
	after, _ := kindOf[model.Operator](s.Head)
	if !isOperator || after.UnitTest == nil || !reflect.DeepEqual(before.UnitTest, after.UnitTest) {
		return false, nil
	}
	var contents [2]map[string]string
	for i, k := range []*Kernel{s.Base, s.Head} {
		closure, err := k.set.graph.Reach(k.codeRoots(), k.search())
		if err != nil || closure.Computed != "" {
			return false, err
		}
		contents[i] = map[string]string{}
		for _, name := range slices.Concat(closure.Files, k.declaredFiles()) {
			if contents[i][name], err = throughLinks(k.set.tree).ContentID(name); err != nil {
				return false, nil //nolint:nilerr // Running the tests reports a file that cannot be read.
			}
		}
	}
	return reflect.DeepEqual(contents[0], contents[1]), nil
}
