package kernels

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/owners/owners/internal/base/includes"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
)

// includeDirs splits the include folders into those of the tree and absolute ones outside it.
func (k *Kernel) includeDirs() (inside, outside []string) {
	var dirs []string
	if k.Manifest != nil {
		// A change writes its manifest, and must not open a folder that git does not track, where CI may keep secrets.
		dirs = slices.DeleteFunc(slices.Clone(k.Manifest.IncludeDirs), func(dir string) bool { return !k.set.hasFolder(path.Clean(dir)) })
	}
	dirs = slices.Concat(dirs, k.set.options.IncludeDirs)
	if k.isOperator() {
		dirs = append(dirs, k.set.opbaseDirs()...)
	}
	for _, dir := range dirs {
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

// findOpbase returns opbase's folders. Those in the work tree are relative, so that they are checked like any other.
func (s *Set) findOpbase() []string {
	opbase, _ := cann.FindOpbase(s.options.Root, s.options.IncludeDirs)
	for i, dir := range opbase.IncludeDirs {
		if inner, err := filepath.Rel(s.options.Root, dir); err == nil && filepath.IsLocal(inner) {
			opbase.IncludeDirs[i] = filepath.ToSlash(inner)
		}
	}
	return opbase.IncludeDirs
}

func (s *Set) hasFolder(dir string) bool {
	target, err := s.tree.RealPath(dir)
	return dir == "." || err == nil && len(paths.Under(s.tree.Files(), target)) > 0
}

// isUntrackedFolder is true of generated headers, say. It refuses a link that leads out of the work tree,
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
	search := includes.Search{Dirs: inside}
	isOutside := func(spelling string) bool {
		return slices.ContainsFunc(outside, func(dir string) bool {
			_, err := os.Stat(filepath.Join(dir, spelling))
			return err == nil
		})
	}
	if k.Manifest != nil && k.Manifest.Target == model.Ascend {
		search.Fallback = func(includer, spelling string) string {
			return k.set.operators.Flat().Resolve(k.Name, includer, spelling, isOutside)
		}
	}
	return search
}

// throughLinks lets the include graph see a name that leads to a file through symbolic links.
func throughLinks(tree Tree) includes.Files {
	return includes.Files{
		ReadFile: tree.ReadFile,
		IsFile: func(name string) bool {
			if !fs.ValidPath(name) {
				return false
			}
			target, err := tree.RealPath(name)
			return err == nil && paths.Listed(tree.Files(), target)
		},
		ContentID: func(name string) (string, error) {
			target, err := tree.RealPath(name)
			if err != nil {
				return "", err
			}
			return tree.ContentID(target)
		},
	}
}
