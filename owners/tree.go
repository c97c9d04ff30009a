package owners

import (
	"slices"

	"github.com/owners/owners/internal/base/paths"
)

// Tree lists what a repository tracks: sorted paths from its root, with forward slashes.
type Tree struct {
	Files []string
	// Submodules are folders whose content is not listed. No entry within one is called stale.
	Submodules []string
}

func (t Tree) under(folder string) []string { return paths.Under(t.Files, folder) }

func (t Tree) isFile(name string) bool { return paths.Listed(t.Files, name) }

func (t Tree) isFolder(name string) bool { return len(t.under(name)) > 0 || t.inSubmodule(name) }

func (t Tree) has(name string) bool { return t.isFile(name) || t.isFolder(name) }

func (t Tree) inSubmodule(name string) bool {
	return slices.ContainsFunc(t.Submodules, func(folder string) bool { return paths.Within(name, folder) })
}
