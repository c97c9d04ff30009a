package kernels

import (
	"maps"
	"path"
	"slices"

	"github.com/owners/owners/internal/manifest"
)

// Inherited returns the kernel as it is at head, but with the manifest, tests and references of the
// base, so that a change cannot pass by editing them. It returns nil if these are unchanged, or no
// longer make a kernel.
func (s Selection) Inherited() (*Kernel, error) {
	if s.Base == nil || !s.Base.HasTests() {
		return nil, nil
	}
	for _, script := range s.Base.namedIn(s.Base.manifest.Run) {
		if !s.headSet.lists(script) {
			return nil, nil
		}
	}
	tests, err := s.Base.testFiles()
	if err != nil {
		return nil, err
	}
	base, head := s.Base.set.tree, s.headSet.tree
	mixed := overlay{Tree: head, base: base, fromBase: map[string]bool{}}
	changed := false
	for _, name := range tests {
		mixed.fromBase[name] = true
		before, _ := base.ContentID(name) // A file that is absent has no ID, which differs from any.
		after, _ := head.ContentID(name)
		changed = changed || before != after
	}
	// A kernel.yaml or a test that head adds would otherwise take the place of the base's tests.
	added := []string{path.Join(s.Base.Name, manifest.FileName)}
	if s.Base.isOperator() {
		added = append(added, below(head.Files(), path.Join(s.Base.Name, "tests"))...)
	}
	kept := slices.DeleteFunc(slices.Clone(head.Files()), func(name string) bool { return slices.Contains(added, name) && !isDocument(name) })
	mixed.files = slices.Compact(slices.Sorted(slices.Values(append(kept, tests...))))
	if !changed && slices.Equal(mixed.files, head.Files()) {
		return nil, nil
	}
	return s.headSet.At(mixed).Kernel(s.Base.Name)
}

// Remains reports whether the kernel's code is still in the repository, with or without a manifest.
func (s Selection) Remains() bool {
	if s.Head != nil {
		return true
	}
	var code []string
	if m := s.Base.manifest; m != nil && m.Target == manifest.Command {
		code = s.Base.ownFiles(s.Base.Name)
	} else {
		code = s.Base.sourceRoots()
	}
	return slices.ContainsFunc(code, s.headSet.lists)
}

// testFiles lists the files that say how the kernel is tested, as opposed to what it does.
func (k *Kernel) testFiles() ([]string, error) {
	if k.isOperator() {
		return k.ownFiles(path.Join(k.Name, "tests")), nil
	}
	judges, err := k.judges()
	return append(slices.Concat(slices.Collect(maps.Values(judges))...), k.manifest.Path), err
}

// overlay is head's tree with some files taken from the base.
type overlay struct {
	Tree
	base     Tree
	fromBase map[string]bool
	files    []string
}

func (o overlay) treeOf(name string) Tree {
	if o.fromBase[name] {
		return o.base
	}
	return o.Tree
}

func (o overlay) Files() []string                       { return o.files }
func (o overlay) ReadFile(name string) ([]byte, error)  { return o.treeOf(name).ReadFile(name) }
func (o overlay) ContentID(name string) (string, error) { return o.treeOf(name).ContentID(name) }
func (o overlay) Executable(name string) bool           { return o.treeOf(name).Executable(name) }

// RealPath takes a link of the base for the file that it led to there.
func (o overlay) RealPath(name string) (string, error) {
	if o.fromBase[name] {
		return name, nil
	}
	return o.Tree.RealPath(name)
}
