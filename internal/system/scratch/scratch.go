// Package scratch gives a run a temporary folder, and clears those of runs that were killed.
package scratch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	prefix = "owners-"
	// lockName marks a folder as ours. Its run holds the lock for as long as it lives.
	lockName = "owners-scratch.lock"
	workName = "w"
)

// Folder is one run's scratch folder.
type Folder struct {
	// Path holds no symbolic link, since compilers report resolved paths.
	Path string
	lock *flock.Flock
}

// TempDir is the system's temporary folder, as an absolute path with no symbolic link.
func TempDir() (string, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(temp)
}

// New makes a folder in the system's temporary folder.
func New() (*Folder, error) {
	temp, err := TempDir()
	if err != nil {
		return nil, err
	}
	sweep(temp)
	dir, err := os.MkdirTemp(temp, prefix)
	if err != nil {
		return nil, err
	}
	// The lock gets its name only once it is held, so that another run's sweep cannot take it.
	f := &Folder{Path: filepath.Join(dir, workName), lock: flock.New(filepath.Join(dir, "new"))}
	if err := errors.Join(f.lock.Lock(), os.Rename(f.lock.Path(), filepath.Join(dir, lockName)), os.Mkdir(f.Path, 0o700)); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// Close removes the folder. The lock goes last, so that the next run can finish the job.
func (f *Folder) Close() error {
	if err := RemoveAll(f.Path); err != nil {
		return errors.Join(err, f.lock.Close())
	}
	return errors.Join(f.lock.Close(), os.RemoveAll(filepath.Dir(f.Path)))
}

// sweep passes over what it cannot open or remove, which is another user's.
func sweep(temp string) {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		dir := filepath.Join(temp, entry.Name())
		lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDWR))
		if abandoned, _ := lock.TryLock(); abandoned {
			_ = (&Folder{filepath.Join(dir, workName), lock}).Close()
		}
	}
}

// RemoveAll also removes folders that a test made read-only.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // The second removal reports what this could not mend.
		}
		return nil
	})
	return os.RemoveAll(dir)
}
