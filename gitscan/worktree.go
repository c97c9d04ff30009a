package gitscan

import (
	"errors"
	"fmt"
	"os"
	"path"
	"runtime"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"golang.org/x/sync/errgroup"

	"github.com/owners/owners/gitscan/internal/index"
	"github.com/owners/owners/gitscan/internal/objects"
)

// WorkTree lists what `git commit -a` would commit: the tracked and staged files that are still on
// disk, with their content there. A bare repository gives HEAD.
func (r *Repo) WorkTree() (*Tree, error) {
	head, err := r.Resolve("HEAD")
	if err != nil && (r.bare || !errors.Is(err, ErrUnknownRevision)) {
		return nil, err
	}
	if r.bare {
		return r.TreeAt(head)
	}
	staged, err := r.index()
	switch {
	case errors.Is(err, errNoIndex) && head.Hash == "":
		staged = &index.Index{}
	case errors.Is(err, errNoIndex):
		return nil, errors.New("nothing is checked out; run `git checkout`, or name a revision")
	case err != nil:
		return nil, err
	}
	entries, err := r.scan(staged)
	if err != nil {
		return nil, fmt.Errorf("cannot list the work tree: %w", err)
	}
	tree := r.newTree(head, entries)
	tree.isWorkTree = true
	return tree, nil
}

// scanner compares the index with the disk.
type scanner struct {
	repo   *Repo
	root   *os.File
	staged *index.Index
	// Some file systems keep no executable bit, or no symbolic links.
	ignoreExecutable, linksAreFiles bool
}

func (r *Repo) scan(staged *index.Index) ([]objects.Entry, error) {
	root, err := os.Open(r.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	s := scanner{r, root, staged, r.switchedOff("core", "filemode"), r.switchedOff("core", "symlinks")}

	const batch = 1024
	entries := make([]objects.Entry, len(staged.Entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start := 0; start < len(entries); start += batch {
		group.Go(func() (err error) {
			for i := start; i < min(start+batch, len(entries)) && err == nil; i++ {
				entries[i], err = s.current(&staged.Entries[i])
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(entries, func(e objects.Entry) bool { return e.Mode == filemode.Empty }), nil
}

// current returns an entry as it is on disk: with no ID if it may have changed, and zero if it is gone.
func (s scanner) current(staged *index.Entry) (objects.Entry, error) {
	entry := staged.Entry
	if staged.NotOnDisk {
		return entry, nil
	}
	stat, mode, err := index.Lstat(s.root, entry.Name)
	switch {
	case err != nil:
		return objects.Entry{}, err
	case mode == filemode.Dir && entry.Mode == filemode.Submodule:
		if inner := s.repo.checkedOutSubmodule(entry.Name); inner != nil {
			if head, err := inner.resolve("HEAD"); err == nil {
				entry.ID = head.ID
			}
		}
		if entry.ID == "" { // in conflict, and with no content that could be hashed
			entry.ID = "unmerged"
		}
		return entry, nil
	case !mode.IsFile():
		return objects.Entry{}, nil
	}
	keepsMode := mode != filemode.Symlink &&
		(s.linksAreFiles && entry.Mode == filemode.Symlink || s.ignoreExecutable && (entry.Mode == filemode.Regular || entry.Mode == filemode.Executable))
	if !keepsMode {
		entry.Mode = mode
	}
	if stat.Changed == 0 {
		stat.Changed = staged.Stat.Changed
	}
	if !staged.Unchanged && (stat != staged.Stat || s.racy(stat)) || staged.Mode == filemode.Submodule {
		entry.ID = ""
		if s.behindLink(entry.Name) {
			return objects.Entry{}, nil
		}
	}
	return entry, nil
}

// racy reports whether a file could have changed again within the clock tick in which git looked at it.
func (s scanner) racy(stat index.Stat) bool {
	return int64(stat.Modified)*1e9+int64(stat.ModifiedNanos) >= s.staged.Written.UnixNano()
}

// behindLink reports whether a folder above name has been replaced by a symbolic link.
func (s scanner) behindLink(name string) bool {
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if _, mode, _ := index.Lstat(s.root, folder); mode == filemode.Symlink {
			return true
		}
	}
	return false
}
