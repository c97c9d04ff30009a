package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	checksumFile   = ".checksum"
	buildingSuffix = ".building"
	lockRetry      = 20 * time.Millisecond
)

// Folder returns the folder for key, which callers must only read. If it is missing or damaged,
// build fills it first, once for all the runs that ask at the same time.
//
// The folder is built in place, because a precompiled header records the paths of its sources. It
// counts as present only once its checksum is there.
func (c *Cache) Folder(ctx context.Context, key Key, build func(dir string) error) (string, error) {
	// The path is part of the name for the same reason: a cache restored elsewhere rebuilds.
	dir := filepath.Join(c.root, foldersDir, string(NewKey(string(c.scoped(key)), c.root)[:32]))
	if _, ok := c.inUse.Load(key); ok {
		return dir, nil
	}
	building := flock.New(dir + buildingSuffix)
	if _, err := building.TryLockContext(ctx, lockRetry); err != nil {
		return "", fmt.Errorf("locking the cache: %w", err)
	}
	defer building.Close()
	if _, ok := c.inUse.Load(key); ok {
		return dir, nil
	}
	using := flock.New(dir + inUseSuffix)
	if _, err := using.TryRLockContext(ctx, lockRetry); err != nil {
		return "", fmt.Errorf("locking the cache: %w", err)
	}
	if !intact(dir) {
		c.grown.Store(true)
		if err := rebuild(dir, build); err != nil {
			return "", errors.Join(err, using.Close())
		}
	}
	markUsed(dir)
	c.inUse.Store(key, heldFolder{dir, using, stamp(dir)})
	return dir, nil
}

// heldFolder is a folder that this run has checked, with the lock that keeps it from being trimmed.
type heldFolder struct {
	dir   string
	lock  *flock.Flock
	stamp Key
}

// CheckInUse returns an error if a folder has changed since this run checked it, as when something
// clears the cache during a run. The next run finds that by the checksum, and builds it again.
func (c *Cache) CheckInUse() (err error) {
	c.inUse.Range(func(_, value any) bool {
		if held := value.(heldFolder); stamp(held.dir) != held.stamp {
			err = fmt.Errorf("the cache was changed or removed during the run (%s); run again", held.dir)
		}
		return err == nil
	})
	return err
}

// stamp identifies the names, sizes and times of a folder's files. One that cannot be seen is left out.
func stamp(dir string) Key {
	var parts []string
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				parts = append(parts, name, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
			}
		}
		return nil
	})
	return NewKey(parts...)
}

func intact(dir string) bool {
	want, err := os.ReadFile(filepath.Join(dir, checksumFile))
	if err != nil {
		return false
	}
	got, err := folderChecksum(dir)
	return err == nil && got == string(want)
}

func rebuild(dir string, build func(dir string) error) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o750); err != nil {
		return err
	}
	if err := build(dir); err != nil {
		_ = os.RemoveAll(dir) // With no checksum, what is left is a miss anyway.
		return err
	}
	sum, err := folderChecksum(dir)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, checksumFile), []byte(sum), 0o600)
}

// folderChecksum uses CRC-32C for contents: it guards against accidents, and a precompiled header
// of a hundred megabytes is checked on every run.
func folderChecksum(dir string) (string, error) {
	listing := sha256.New()
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || name == checksumFile {
			return err
		}
		file, err := folder.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		contents := crc32.New(crc32.MakeTable(crc32.Castagnoli))
		size, err := io.Copy(contents, file)
		fmt.Fprintf(listing, "%q %d %x\n", name, size, contents.Sum32())
		return err
	})
	return hex.EncodeToString(listing.Sum(nil)), err
}
