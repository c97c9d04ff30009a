package kernels

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/model"
)

// unavailable returns the reason for a name in a submodule that this clone lacks, and otherwise nil.
func (s *Set) unavailable(name string) error {
	if _, err := s.tree.RealPath(name); errors.Is(err, gitscan.ErrUnavailable) {
		return err
	}
	return nil
}

// missingPlaces lists, sorted, the places in such submodules where the kernel looks for a file.
func (k *Kernel) missingPlaces() ([]string, error) {
	if k.Manifest == nil {
		return nil, nil
	}
	missing := map[string]bool{}
	look := func(name string) {
		if name = path.Clean(name); filepath.IsLocal(name) && k.set.unavailable(name) != nil {
			missing[name] = true
		}
	}
	for _, name := range slices.Concat(k.Manifest.IncludeDirs, k.sourceRoots(), k.declaredFiles()) {
		look(name)
	}
	for _, pattern := range k.Manifest.Inputs {
		dir, _ := doublestar.SplitPattern(pattern)
		look(dir)
		look(pattern)
	}
	if _, isShell := kindOf[model.Shell](k); !isShell {
		for _, dir := range k.set.options.IncludeDirs {
			look(dir)
		}
	}
	var err error
	if len(missing) == 0 {
		files := throughLinks(k.set.tree)
		isFile := files.IsFile
		files.IsFile = func(name string) bool {
			look(name)
			return isFile(name)
		}
		_, err = includes.New(files, k.set.graph).Reach(k.codeRoots(), k.search())
	}
	return slices.Sorted(maps.Keys(missing)), err
}

// checkAvailable keeps a kernel from being built without a submodule. That would fail alike at both
// revisions, and look like the kernel's own old fault.
func (k *Kernel) checkAvailable() error {
	missing, err := k.missingPlaces()
	if len(missing) > 0 {
		return k.set.unavailable(missing[0])
	}
	return err
}
