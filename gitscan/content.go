package gitscan

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan/internal/objects"
)

// ReadFile returns a file's content, following symbolic links inside the tree.
func (t *Tree) ReadFile(name string) ([]byte, error) {
	entry, err := t.file("read", name)
	if err != nil {
		return nil, err
	}
	data, err := t.content(entry)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

// ContentID returns git's name for the blob that a file is stored as. In a [Tree.Checkout], a file that
// git converts has a name that also depends on how.
func (t *Tree) ContentID(name string) (string, error) {
	entry, err := t.file("read", name)
	if err != nil {
		return "", err
	}
	id, err := t.id(entry)
	if how := t.conversion(entry); how != (conversion{}) {
		id = t.repo.objects.BlobID(fmt.Append(nil, id, how))
	}
	return id.String(), err
}

func (t *Tree) conversion(entry objects.Entry) conversion {
	if t.converter == nil {
		return conversion{}
	}
	holder, entry := t.holder(entry)
	return holder.converter.of(entry.Name)
}

func (t *Tree) id(entry objects.Entry) (objects.ID, error) {
	if entry.ID != "" {
		return entry.ID, nil
	}
	if t.converter != nil {
		holder, entry := t.holder(entry)
		return holder.converter.stored.id(entry)
	}
	if id, ok := t.hashed.Load(entry.Name); ok {
		return id.(objects.ID), nil
	}
	data, err := t.content(entry)
	if err != nil {
		return "", err
	}
	id := t.repo.objects.BlobID(data)
	staged := t.repo.indexOrEmpty()
	if i, ok := searchIndex(staged, entry.Name); !ok || staged.Entries[i].ID != id {
		committed, err := t.committed()
		if err != nil {
			return "", err
		}
		id = cmp.Or(committed[entry.Name], id)
	}
	t.hashed.Store(entry.Name, id)
	return id, nil
}

// content reads an entry, from disk where that has it, because unpacking a blob costs far more.
func (t *Tree) content(entry objects.Entry) ([]byte, error) {
	if t.converter != nil {
		holder, entry := t.holder(entry)
		return holder.converter.read(entry)
	}
	if entry.ID == "" {
		return t.repo.readFromDisk(entry)
	}
	staged := t.repo.indexOrEmpty()
	if i, ok := searchIndex(staged, entry.Name); ok && staged.Entries[i].ID == entry.ID {
		data, err := t.repo.readFromDisk(entry)
		// The work tree's own bytes may differ from the blob by line endings or a filter.
		if err == nil && (t.isWorkTree && !staged.Entries[i].NotOnDisk || t.repo.objects.BlobID(data) == entry.ID) {
			return data, nil
		}
	}
	data, err := t.repo.objects.Blob(entry.ID)
	return bytes.Clone(data), err
}

func (r *Repo) readFromDisk(entry objects.Entry) ([]byte, error) {
	name := filepath.Join(r.root, filepath.FromSlash(entry.Name))
	info, err := os.Lstat(name)
	switch {
	case err != nil:
		return nil, err
	case info.Mode().IsRegular():
		return os.ReadFile(name)
	}
	target, err := os.Readlink(name)
	return []byte(filepath.ToSlash(target)), err
}

// ReadFileAt reads one file of a commit without listing the rest. It follows no symbolic link.
func (r *Repo) ReadFileAt(c Commit, name string) ([]byte, error) {
	commit, err := r.load(c)
	if err != nil {
		return nil, err
	}
	id := commit.Tree
	for part := range strings.SplitSeq(name, "/") {
		entries, err := r.objects.Tree(id)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(entries, func(e objects.Entry) bool { return e.Name == part })
		if i < 0 {
			return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
		}
		id = entries[i].ID
	}
	data, err := r.objects.Blob(id)
	return slices.Clone(data), err
}
