package cache

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func open(t *testing.T, dir string) *Cache {
	t.Helper()
	c, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func has(t *testing.T, c *Cache, key Key, value any) bool {
	t.Helper()
	_, found := c.Get(t.Context(), key, value)
	return found
}

func TestKeysTellPartsApart(t *testing.T) {
	if NewKey("ab", "c") == NewKey("a", "bc") {
		t.Error("different parts gave one key")
	}
}

func TestADamagedValueIsAMiss(t *testing.T) {
	c, key := open(t, t.TempDir()), NewKey("k")
	must(t, c.Put(key, "the value", 0))
	var got string
	if !has(t, c, key, &got) || got != "the value" {
		t.Fatalf("got %q", got)
	}
	sound, err := os.ReadFile(c.valuePath(c.scoped(key)))
	must(t, err)
	for _, damaged := range []string{"", string(sound[:len(sound)-1]), strings.Replace(string(sound), "value", "valve", 1)} {
		must(t, os.WriteFile(c.valuePath(c.scoped(key)), []byte(damaged), 0o600))
		if has(t, c, key, &got) {
			t.Errorf("%q was a hit", damaged)
		}
	}
	must(t, os.WriteFile(c.valuePath(c.scoped(NewKey("other"))), sound, 0o600))
	if has(t, c, NewKey("other"), &got) {
		t.Error("another key's value was a hit")
	}
}

func TestAFolderIsBuiltOnceUnlessItIsDamagedOrUnfinished(t *testing.T) {
	root := t.TempDir()
	var builds atomic.Int32
	build := func(dir string) error {
		builds.Add(1)
		return os.WriteFile(filepath.Join(dir, "product"), []byte("sound"), 0o600)
	}
	use := func() string {
		c := open(t, root)
		dir, err := c.Folder(t.Context(), "key", build)
		must(t, errors.Join(err, c.Close(1<<20)))
		return dir
	}
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { use() })
	}
	runs.Wait()
	must(t, os.WriteFile(filepath.Join(use(), "product"), []byte("wrong"), 0o600))
	if builds.Load() != 1 {
		t.Errorf("runs at the same time built it %d times", builds.Load())
	}
	// A run that is killed leaves a folder with no checksum.
	must(t, os.Remove(filepath.Join(use(), checksumFile)))
	use()
	if builds.Load() != 3 {
		t.Errorf("after two kinds of damage it was built %d times, want 3", builds.Load())
	}
}

func TestTrimmingRemovesTheLeastRecentlyUsedButNothingInUse(t *testing.T) {
	root := t.TempDir()
	other, c := open(t, root), open(t, root)
	held, err := other.Folder(t.Context(), "held", func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "product"), make([]byte, 5000), 0o600)
	})
	must(t, err)
	longAgo := time.Now().Add(-time.Hour)
	must(t, os.Chtimes(held, longAgo.Add(-time.Hour), longAgo.Add(-time.Hour)))
	var value []byte
	for _, key := range []Key{"read", "unread"} {
		must(t, c.Put(key, make([]byte, 1000), 0))
		must(t, os.Chtimes(c.valuePath(c.scoped(key)), longAgo, longAgo))
	}
	has(t, c, "read", &value)
	must(t, c.Close(1500))
	if _, err := os.Stat(held); err != nil || !has(t, c, "read", &value) || has(t, c, "unread", &value) {
		t.Errorf("want the held folder and the value that was read, and nothing else (%v)", err)
	}
	must(t, other.Close(1500))
	if _, err := os.Stat(held); err == nil {
		t.Error("the folder outlived its last user, over the limit")
	}
}

func TestAFolderThatChangesDuringARunIsNoticed(t *testing.T) {
	c := open(t, t.TempDir())
	dir, err := c.Folder(t.Context(), NewKey("headers"), func(dir string) error {
		return os.WriteFile(filepath.Join(dir, "a.h"), []byte("int a;"), 0o600)
	})
	must(t, err)
	must(t, c.CheckInUse())
	must(t, os.Remove(filepath.Join(dir, "a.h")))
	if c.CheckInUse() == nil {
		t.Error("the loss of a file went unnoticed")
	}
}
