package scratch

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/owners/owners/internal/testkit/must"
)

func TestOnlyAnAbandonedFolderIsCleared(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	usersOwn := filepath.Join(temp, "owners-notes")
	must.Do(t, os.Mkdir(usersOwn, 0o700))
	running, killed := must.Get(New()), must.Get(New())
	must.Do(t, os.MkdirAll(filepath.Join(killed.Path, "closed", "inner"), 0o700))
	must.Do(t, os.Chmod(filepath.Join(killed.Path, "closed"), 0))
	// The system does this for a process that dies.
	must.Do(t, killed.lock.Close())

	next := must.Get(New())
	for dir, want := range map[string]bool{usersOwn: true, running.Path: true, filepath.Dir(killed.Path): false} {
		if _, err := os.Stat(dir); (err == nil) != want {
			t.Errorf("%s should exist: %v; got %v", dir, want, err)
		}
	}
	must.Do(t, next.Close())
	must.Do(t, running.Close())
	if left := must.Get(os.ReadDir(temp)); len(left) != 1 {
		t.Errorf("left: %v", left)
	}
}
