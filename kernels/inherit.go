package kernels

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// Inherited returns the kernel as it is at head, but with the manifest, tests and references of the
// base, so that a change cannot pass by editing them. It returns nil if these are unchanged. If they
// no longer make a kernel, the one returned has no tests.
func (s Selection) Inherited() (*Kernel, error) {
	if s.Base == nil || !s.Base.HasTests() {
		return nil, nil
	}
	mixed, changed, err := s.withBaseTests()
	if err != nil || !changed {
		return nil, err
	}
	set, name := s.headSet.At(mixed), s.Name()
	untestable := set.newKernel(name)
	if s.Base.isOperator() {
		k, err := set.Kernel(name)
		return cmp.Or(k, untestable), err
	}
	file := path.Join(name, model.ManifestFile)
	data, err := mixed.ReadFile(file)
	if err != nil {
		return nil, err
	}
	k := set.newKernel(name)
	// The sources may have been renamed, so they are looked for afterwards.
	if k.Manifest, _ = model.ParseManifest(file, data, func(string) error { return nil }); k.Manifest == nil {
		return untestable, nil
	}
	missing := func(name string) bool { return set.checkFile(name) != nil }
	if s.Head != nil && s.Head.Manifest != nil && s.Head.Manifest.Target == k.Manifest.Target {
		now := s.Head.Manifest
		k.Manifest.Kind = withEntry(k.Manifest.Kind, now.Function().Entry)
		k.Manifest.IncludeDirs = slices.Concat(now.IncludeDirs, k.Manifest.IncludeDirs)
		if slices.ContainsFunc(k.Manifest.Sources, missing) && len(now.Sources) > 0 {
			k.Manifest.Sources = now.Sources
		}
	}
	lostScript := len(k.scripts()) < len(s.Base.scripts())
	if lostScript || slices.ContainsFunc(slices.Concat(k.sourceRoots(), k.caseFiles()), missing) {
		return untestable, nil
	}
	return k, nil
}

// withEntry follows an entry that the change renamed.
func withEntry(kind model.Kind, entry string) model.Kind {
	switch kind := kind.(type) {
	case model.Function:
		return model.Function{Entry: cmp.Or(entry, kind.Entry), Cases: kind.Cases}
	case model.Measured:
		return model.Measured{Function: withEntry(kind.Function, entry).(model.Function)}
	}
	return kind
}

// withBaseTests returns head's tree with the base's tests, in the folder where the kernel now is.
func (s Selection) withBaseTests() (mixed overlay, changed bool, err error) {
	tests, err := s.Base.testFiles()
	head := s.headSet.tree
	mixed = overlay{Tree: head, base: s.Base.set.tree, fromBase: map[string]string{}}
	for _, old := range tests {
		name := paths.Moved(old, s.Base.Name, s.Name())
		mixed.fromBase[name] = old
		before, _ := mixed.base.ContentID(old) // A file that is absent has no ID, which differs from any.
		after, _ := head.ContentID(name)
		changed = changed || before != after
	}
	// A kernel.yaml or a test that head adds would otherwise take the place of the base's tests.
	added := []string{path.Join(s.Name(), model.ManifestFile)}
	if s.Base.isOperator() {
		added = append(added, paths.Under(head.Files(), path.Join(s.Name(), cann.TestsDir))...)
	}
	kept := slices.DeleteFunc(slices.Clone(head.Files()), func(name string) bool { return slices.Contains(added, name) && !isDocument(name) })
	mixed.files = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(kept, maps.Keys(mixed.fromBase)))))
	return mixed, changed || !slices.Equal(mixed.files, head.Files()), err
}

// testFiles lists the files that say how the kernel is tested, as opposed to what it does.
func (k *Kernel) testFiles() ([]string, error) {
	if k.isOperator() {
		return k.ownFiles(path.Join(k.Name, cann.TestsDir)), nil
	}
	references, err := k.references()
	return append(slices.Concat(slices.Collect(maps.Values(references))...), k.Manifest.Path), err
}
