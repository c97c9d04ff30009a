package gate

import (
	"fmt"
	"path/filepath"

	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/system/cache"
)

// refuseCommittedCache stops a change from bringing its own results. GitLab keeps a cache only inside
// the work tree, where a commit can put files too.
func (c *change) refuseCommittedCache() error {
	dir, err := filepath.Abs(cache.DefaultDir())
	if err != nil {
		return err
	}
	for above := dir; above != filepath.Dir(above); above = filepath.Dir(above) {
		if resolved, _ := filepath.EvalSymlinks(above); resolved != c.Repo.Root() && above != c.Repo.Root() {
			continue
		}
		name, err := filepath.Rel(above, dir)
		if err != nil {
			return err
		}
		name = filepath.ToSlash(name)
		for _, file := range c.head.Checkout().Files() {
			if paths.Within(file, name) || paths.Within(name, file) {
				return fmt.Errorf("git tracks %s, so a commit could forge the cache; remove it from git, or set OWNERS_CACHE to another folder", file)
			}
		}
	}
	return nil
}
