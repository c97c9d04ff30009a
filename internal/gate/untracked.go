package gate

import (
	"maps"
	"os"
	"path"
	"slices"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/base/shell"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/kernels"
)

// untrackedManifest says what to do about a kernel.yaml that lies in a folder of the work tree, but that git
// does not track. It returns "" if there is none.
func (c *change) untrackedManifest(dir string) string {
	name := path.Join(dir, model.ManifestFile)
	if c.Head != "" || c.Repo.Bare() || paths.Listed(c.head.Checkout().Files(), name) {
		return ""
	}
	if data, err := os.ReadFile(paths.OnDisk(c.Repo.Root(), name)); err != nil || model.IsForeign(data) {
		return ""
	}
	return name + " is not used, because git does not track it; " + shell.Join("git", "add", name)
}

// noteUntrackedManifests looks in the kernels' folders, and in those that hold a changed file.
func (c *change) noteUntrackedManifests(selections []kernels.Selection) error {
	changed, err := c.changed()
	folders := map[string]bool{}
	for _, s := range selections {
		folders[s.Name()] = true
	}
	for _, name := range changed {
		for name != "." {
			name = path.Dir(name)
			folders[name] = true
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		if advice := c.untrackedManifest(dir); advice != "" {
			c.note("%s", advice)
		}
	}
	return err
}
