package kernels

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/model"
)

// includeDirs splits the include folders into those of the tree and absolute ones outside it.
func (k *Kernel) includeDirs() (inside, outside []string) {
	var dirs []string
	if k.manifest != nil {
		dirs = k.manifest.IncludeDirs
	}
	for _, dir := range slices.Concat(dirs, k.set.options.IncludeDirs) {
		if filepath.IsAbs(dir) {
			outside = append(outside, dir)
		} else if dir = path.Clean(dir); k.set.hasFolder(dir) {
			inside = append(inside, dir)
		} else if k.set.isUntrackedFolder(dir) {
			outside = append(outside, filepath.Join(k.set.options.Root, dir))
		}
	}
	return inside, outside
}

func (s *Set) hasFolder(dir string) bool {
	target, err := s.tree.RealPath(dir)
	return dir == "." || err == nil && len(paths.Under(s.tree.Files(), target)) > 0
}

// isUntrackedFolder is true of a submodule, say. It refuses a link that leads out of the work tree,
// which a change could plant; only the settings can name a folder above the root, and openly.
func (s *Set) isUntrackedFolder(dir string) bool {
	if s.options.Root == "" {
		return false
	}
	if !filepath.IsLocal(dir) {
		return true
	}
	root, err := os.OpenRoot(s.options.Root)
	if err != nil {
		return false
	}
	defer root.Close()
	_, err = root.Stat(dir)
	return err == nil
}

func (k *Kernel) search() includes.Search {
	inside, outside := k.includeDirs()
	search := includes.Search{Dirs: inside, Outside: func(spelling string) bool {
		return slices.ContainsFunc(outside, func(dir string) bool {
			_, err := os.Stat(filepath.Join(dir, spelling))
			return err == nil
		})
	}}
	if k.manifest != nil && k.manifest.Target == model.Ascend {
		search.Operator = k.Name
	}
	return search
}
