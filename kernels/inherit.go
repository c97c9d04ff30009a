package kernels

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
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
	return graft{tests: s.Base, onto: s.headSet, name: s.Name(), own: s.Head, sources: s.sources}.kernel()
}

// Backported is the reverse of [Selection.Inherited]: the base's source with head's tests. It shows
// what a new test finds without the rest of the change.
func (s Selection) Backported() (*Kernel, error) {
	if s.baseSet == nil || s.Head == nil || !s.Head.HasTests() {
		return nil, nil
	}
	k, err := graft{tests: s.Head, onto: s.baseSet, name: cmp.Or(s.Base, s.Head).Name, own: s.Base}.kernel()
	if k != nil && k.Manifest != nil && s.Base != nil && s.Base.Manifest != nil {
		// How the kernel is built belongs to the rest of the change.
		k.Manifest.Defines, k.Manifest.AutoSync = s.Base.Manifest.Defines, s.Base.Manifest.AutoSync
	}
	return k, err
}

// EditsTestCode reports whether the change edits a script or a main file that tested the kernel at the base.
func (s Selection) EditsTestCode() bool {
	return s.Base != nil && slices.ContainsFunc(s.Base.testCode(), func(old string) bool {
		before, _ := s.baseSet.tree.ContentID(old) // A file that is absent has no ID, which differs from any.
		after, _ := s.headSet.tree.ContentID(paths.Moved(old, s.Base.Name, s.Name()))
		return before != after
	})
}

// graft puts the tests of a kernel onto the source of another revision.
type graft struct {
	tests *Kernel
	onto  *Set
	// name is the kernel's folder in that revision, and own the kernel there, which may be nil.
	name string
	own  *Kernel
	// sources says where that revision has the sources, if it has no kernel to say so.
	sources map[string]string
}

func (g graft) kernel() (*Kernel, error) {
	mixed, changed, err := g.tree()
	if err != nil || !changed {
		return nil, err
	}
	set := g.onto.At(mixed)
	untestable := set.newKernel(g.name)
	if g.tests.isOperator() {
		k, err := set.Kernel(g.name)
		return cmp.Or(k, untestable), err
	}
	file := path.Join(g.name, model.ManifestFile)
	data, err := mixed.ReadFile(file)
	if err != nil {
		return nil, err
	}
	k := set.newKernel(g.name)
	// The sources may have been renamed, so they are looked for afterwards.
	if k.Manifest, _ = model.ParseManifest(file, data, func(string) error { return nil }); k.Manifest == nil {
		return untestable, nil
	}
	missing := func(name string) bool { return set.checkFile(name) != nil }
	g.followRenames(k.Manifest, missing)
	lostScript := len(k.scripts()) < len(g.tests.scripts())
	if lostScript || slices.ContainsFunc(slices.Concat(k.sourceRoots(), k.caseFiles()), missing) {
		return untestable, nil
	}
	return k, nil
}

func (g graft) followRenames(m *model.Manifest, missing func(name string) bool) {
	for i, source := range m.Sources {
		m.Sources[i] = cmp.Or(g.sources[source], source)
	}
	if g.own == nil || g.own.Manifest == nil || g.own.Manifest.Target != m.Target {
		return
	}
	now := g.own.Manifest
	m.Kind = withEntry(m.Kind, now.Function().Entry)
	m.IncludeDirs = slices.Concat(now.IncludeDirs, m.IncludeDirs)
	if slices.ContainsFunc(m.Sources, missing) && len(now.Sources) > 0 {
		m.Sources = now.Sources
	}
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

// tree returns the other revision's tree with the tests, in the folder where the kernel is there.
func (g graft) tree() (mixed overlay, changed bool, err error) {
	tests, err := g.tests.TestFiles()
	onto := g.onto.tree
	mixed = overlay{Tree: onto, other: g.tests.set.tree, fromOther: map[string]string{}}
	for _, old := range tests {
		name := paths.Moved(old, g.tests.Name, g.name)
		mixed.fromOther[name] = old
		before, _ := mixed.other.ContentID(old) // A file that is absent has no ID, which differs from any.
		after, _ := onto.ContentID(name)
		changed = changed || before != after
	}
	// The revision's own kernel.yaml or tests would otherwise take the place of these.
	manifest, testsDir := path.Join(g.name, model.ManifestFile), path.Join(g.name, cann.TestsDir)
	kept := slices.DeleteFunc(slices.Clone(onto.Files()), func(name string) bool {
		return name == manifest || g.tests.isOperator() && paths.Within(name, testsDir) && !isDocument(name)
	})
	mixed.files = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(kept, maps.Keys(mixed.fromOther)))))
	return mixed, changed || !slices.Equal(mixed.files, onto.Files()), err
}

// TestFiles lists the files that say how the kernel is tested, as opposed to what it does.
func (k *Kernel) TestFiles() ([]string, error) {
	if k.isOperator() {
		return k.ownFiles(path.Join(k.Name, cann.TestsDir)), nil
	}
	references, err := k.references()
	return slices.Concat(slices.Concat(slices.Collect(maps.Values(references))...), k.testCode(), []string{k.Manifest.Path}), err
}

var (
	mainFunction = regexp.MustCompile(`\bint\s+main\s*\(`)
	deviceCode   = regexp.MustCompile(`\b__(?:global|device|aicore)__\b[^;{]*\{`)
)

// testCode lists the scripts that a command names, and a file that has a main function and no kernel.
func (k *Kernel) testCode() []string {
	files := k.scripts()
	if _, isProgram := kindOf[model.Program](k); isProgram {
		files = k.sourceRoots()
	}
	return slices.DeleteFunc(files, func(name string) bool {
		text, _ := k.set.tree.ReadFile(name) // The build reports a file that cannot be read.
		isScript := slices.Contains([]string{".sh", ".bash", ".py"}, path.Ext(name)) || bytes.HasPrefix(text, []byte("#!"))
		return !isScript && (!mainFunction.Match(text) || deviceCode.Match(text))
	})
}
