package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// inUseSuffix names the lock that every run shares while it reads a folder.
	inUseSuffix = ".used"
	// abandonedAfter is the age at which a half-written value must belong to a run that was killed.
	abandonedAfter = time.Hour
)

type entry struct {
	path  string
	bytes int64
	used  time.Time
	isDir bool
}

// Close ends this run's use of the cache. If the run added to it, the entries that have gone unused
// the longest are removed until it fits in limit bytes.
func (c *Cache) Close(limit int64) error {
	if c.remote != nil {
		c.remote.finishUploads()
	}
	var errs []error
	c.inUse.Range(func(_, held any) bool {
		errs = append(errs, held.(heldFolder).lock.Close())
		return true
	})
	if c.grown.Load() {
		errs = append(errs, c.trim(limit))
	}
	return errors.Join(errs...)
}

func (c *Cache) trim(limit int64) error {
	for _, e := range c.entries(pendingDir) {
		if time.Since(e.used) > abandonedAfter {
			if err := e.remove(); err != nil {
				return err
			}
		}
	}
	entries := append(c.entries(valuesDir), c.entries(foldersDir)...)
	slices.SortFunc(entries, func(a, b entry) int { return b.used.Compare(a.used) })
	for _, e := range entries {
		if limit -= e.bytes; limit < 0 {
			if err := e.remove(); err != nil {
				return err
			}
		}
	}
	return nil
}

// entries passes over what it cannot read, which another run has just removed.
func (c *Cache) entries(dir string) []entry {
	listed, _ := os.ReadDir(filepath.Join(c.root, dir))
	var entries []entry
	for _, item := range listed {
		info, err := item.Info()
		if err != nil || strings.Contains(item.Name(), ".") {
			continue
		}
		e := entry{path: filepath.Join(c.root, dir, item.Name()), bytes: info.Size(), used: info.ModTime(), isDir: item.IsDir()}
		if e.isDir {
			e.bytes = folderBytes(e.path)
		}
		entries = append(entries, e)
	}
	return entries
}

func folderBytes(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, item fs.DirEntry, err error) error {
		if err == nil && !item.IsDir() {
			if info, err := item.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}

// remove leaves a folder that another run is using.
func (e entry) remove() error {
	if e.isDir {
		lock := flock.New(e.path + inUseSuffix)
		if free, err := lock.TryLock(); !free {
			return err
		}
		defer lock.Close()
	}
	return os.RemoveAll(e.path)
}
