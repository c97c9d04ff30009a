package gitscan

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/owners/owners/gitscan/internal/index"
	"github.com/owners/owners/gitscan/internal/objects"
)

// ErrOutsideTree means that a symbolic link leads out of the repository.
var ErrOutsideTree = errors.New("a symbolic link leads out of the repository")

// Tree is the tracked files of a revision or of the work tree. Names are relative to the root, with
// forward slashes. It is an [fs.FS], and is safe for concurrent use.
type Tree struct {
	repo   *Repo
	commit Commit
	// entries is sorted by name. An entry of the work tree whose content git may not have has no ID.
	entries           []objects.Entry
	files, submodules []string
	isWorkTree        bool
	hasLinks          bool
	// blindToUntracked is set if untracked files were wanted, but git could not list them.
	blindToUntracked bool
	// hashed keeps the IDs that were computed for entries without one.
	hashed    sync.Map
	committed func() (map[string]objects.ID, error)

	checkedOut sync.Once
	checkout   *Tree
	// Only a checkout has these.
	converter *converter
	inner     []submodule
}

func (r *Repo) newTree(commit Commit, entries []objects.Entry) *Tree {
	t := &Tree{repo: r, commit: commit, entries: entries, files: make([]string, 0, len(entries))}
	t.committed = sync.OnceValues(t.committedIDs)
	for _, entry := range entries {
		if entry.Mode == filemode.Submodule {
			t.submodules = append(t.submodules, entry.Name)
			continue
		}
		t.files = append(t.files, entry.Name)
		t.hasLinks = t.hasLinks || entry.Mode == filemode.Symlink
	}
	return t
}

// TreeAt lists a commit. An object that cannot be read is an error, never a shorter list.
func (r *Repo) TreeAt(c Commit) (*Tree, error) {
	commit, err := r.load(c)
	if err != nil {
		return nil, err
	}
	staged := r.indexOrEmpty()
	entries, err := r.list(make([]objects.Entry, 0, len(staged.Entries)), "", commit.Tree, staged)
	if err != nil {
		return nil, fmt.Errorf("cannot list the files of %.9s: %w", c.Hash, err)
	}
	if !slices.IsSortedFunc(entries, byName) {
		slices.SortFunc(entries, byName)
	}
	return r.newTree(describe(commit), entries), nil
}

func byName(a, b objects.Entry) int { return strings.Compare(a.Name, b.Name) }

// indexOrEmpty is for shortcuts, which can do without an index.
func (r *Repo) indexOrEmpty() *index.Index {
	if staged, err := r.index(); err == nil {
		return staged
	}
	return &index.Index{}
}

func searchIndex(staged *index.Index, name string) (int, bool) {
	return slices.BinarySearchFunc(staged.Entries, name, func(e index.Entry, name string) int { return strings.Compare(e.Name, name) })
}

// list appends the files under a folder. Where the index holds the same folder, no object is read.
func (r *Repo) list(entries []objects.Entry, folder string, id objects.ID, staged *index.Index) ([]objects.Entry, error) {
	if staged.Trees[folder] == id {
		start, _ := searchIndex(staged, folder)
		for _, entry := range staged.Entries[start:] {
			if !strings.HasPrefix(entry.Name, folder) {
				break
			}
			if entry.ID != "" {
				entries = append(entries, entry.Entry)
			}
		}
		return entries, nil
	}
	children, err := r.objects.Tree(id)
	for _, child := range children {
		child.Name = folder + child.Name
		if child.Mode != filemode.Dir {
			entries = append(entries, child)
		} else if entries, err = r.list(entries, child.Name+"/", child.ID, staged); err != nil {
			break
		}
	}
	return entries, err
}

// Commit is the tree's commit. For the work tree it is HEAD, and zero before the first commit.
func (t *Tree) Commit() Commit { return t.commit }

// Files lists the regular files and symbolic links, sorted. The caller must not change the list.
func (t *Tree) Files() []string { return t.files }

// Submodules lists the folders that are repositories of their own, sorted. They read as empty,
// except in a [Tree.Checkout].
func (t *Tree) Submodules() []string { return t.submodules }

func (t *Tree) search(name string) (int, bool) {
	return slices.BinarySearchFunc(t.entries, objects.Entry{Name: name}, byName)
}

func (t *Tree) lookUp(name string) (objects.Entry, bool) {
	if i, ok := t.search(name); ok {
		return t.entries[i], true
	}
	if i, _ := t.search(name + "/"); name == "." || i < len(t.entries) && strings.HasPrefix(t.entries[i].Name, name+"/") {
		return objects.Entry{Name: name, Mode: filemode.Dir}, true
	}
	return objects.Entry{}, false
}

// follow finds what a name stands for once symbolic links are followed.
func (t *Tree) follow(name string) (objects.Entry, error) {
	const mostLinks = 40
	if err := t.Unavailable(name); err != nil {
		return objects.Entry{}, err
	}
	if entry, ok := t.lookUp(name); ok && entry.Mode != filemode.Symlink {
		return entry, nil
	}
	if !fs.ValidPath(name) || !t.hasLinks {
		return objects.Entry{}, fs.ErrNotExist
	}
	at, rest := objects.Entry{Name: ".", Mode: filemode.Dir}, strings.Split(name, "/")
	for links := 0; len(rest) > 0; {
		next := path.Join(at.Name, rest[0])
		if next == ".." {
			return objects.Entry{}, ErrOutsideTree
		}
		if err := t.Unavailable(next); err != nil {
			return objects.Entry{}, err
		}
		entry, ok := t.lookUp(next)
		if !ok || at.Mode != filemode.Dir {
			return objects.Entry{}, fs.ErrNotExist
		}
		if rest = rest[1:]; entry.Mode != filemode.Symlink {
			at = entry
			continue
		}
		target, err := t.content(entry)
		switch links++; {
		case err != nil:
			return objects.Entry{}, err
		case links > mostLinks:
			return objects.Entry{}, errors.New("too many levels of symbolic links")
		case path.IsAbs(string(target)):
			return objects.Entry{}, ErrOutsideTree
		}
		rest = append(strings.Split(string(target), "/"), rest...)
	}
	return at, nil
}

func isFolder(entry objects.Entry) bool {
	return entry.Mode == filemode.Dir || entry.Mode == filemode.Submodule
}

var errIsFolder = errors.New("is a folder")

func (t *Tree) file(op, name string) (objects.Entry, error) {
	entry, err := t.follow(name)
	if err == nil && isFolder(entry) {
		err = errIsFolder
	}
	if err != nil {
		return entry, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return entry, nil
}

// RealPath returns the file or folder that name stands for, once symbolic links are followed.
func (t *Tree) RealPath(name string) (string, error) {
	info, err := t.stat("resolve", name)
	return info.entry.Name, err
}

// Executable reports whether name is a file that may be run.
func (t *Tree) Executable(name string) bool {
	entry, err := t.follow(name)
	return err == nil && entry.Mode == filemode.Executable
}
