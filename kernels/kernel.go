package kernels

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// Kernel is one kernel at one revision.
type Kernel struct {
	// Name is the kernel's folder, relative to the repository root.
	Name string
	// Findings say why the manifest cannot be read. Such a kernel cannot be run.
	Findings []finding.Finding
	// Manifest is nil if there are Findings.
	Manifest *model.Manifest

	set   *Set
	needs func() (*needs, error)
}

func (s *Set) newKernel(name string) *Kernel {
	k := &Kernel{Name: name, set: s}
	k.needs = sync.OnceValues(k.findNeeds)
	return k
}

// HasTests reports whether there is anything to run.
func (k *Kernel) HasTests() bool {
	op, _ := kindOf[model.Operator](k)
	return k.Manifest != nil && (len(k.Manifest.Function().Cases) > 0 || op.Host != nil || k.Manifest.Kind.ChecksItself())
}

// OwnSources lists the files whose owners answer for the kernel: its manifest's sources, and the
// code in its folder.
func (k *Kernel) OwnSources() []string {
	dir := k.Name
	if k.isOperator() {
		dir = path.Join(dir, cann.KernelDir)
	}
	sources := k.sourceRoots()
	for _, file := range k.ownFiles(dir) {
		if isCode(file) {
			sources = append(sources, file)
		}
	}
	if len(sources) == 0 {
		return []string{path.Join(k.Name, model.ManifestFile)}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

// kindOf returns how the kernel is tested, if that is of the kind K.
func kindOf[K model.Kind](k *Kernel) (kind K, ok bool) {
	if k.Manifest != nil {
		kind, ok = k.Manifest.Kind.(K)
	}
	return kind, ok
}

func (k *Kernel) isOperator() bool {
	manifest := path.Join(k.Name, model.ManifestFile)
	return !k.set.lists(manifest) || k.set.foreign[manifest]
}

// ownFiles lists the files in a folder of the kernel, less documents and the folders of other kernels.
func (k *Kernel) ownFiles(dir string) []string {
	nested := paths.Under(k.set.names, k.Name)
	return slices.DeleteFunc(slices.Clone(paths.Under(k.set.tree.Files(), dir)), func(file string) bool {
		return isDocument(strings.TrimPrefix(file, k.Name+"/")) || slices.ContainsFunc(nested, func(other string) bool { return paths.Within(file, other) })
	})
}
