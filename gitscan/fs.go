package gitscan

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/owners/owners/gitscan/internal/objects"
)

// Open implements [fs.FS].
func (t *Tree) Open(name string) (fs.File, error) {
	info, err := t.stat("open", name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return &openFolder{info, t.children(info.entry.Name)}, nil
	}
	data, err := t.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return openFile{info, bytes.NewReader(data)}, nil
}

// Stat implements [fs.StatFS]. It reads no content until the size is asked for.
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	info, err := t.stat("stat", name)
	if err != nil {
		return nil, err
	}
	return info, nil
}

func (t *Tree) stat(op, name string) (fileInfo, error) {
	entry, err := t.follow(name)
	if err != nil {
		return fileInfo{}, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return fileInfo{t, path.Base(name), entry}, nil
}

func (t *Tree) children(folder string) []fs.DirEntry {
	prefix := strings.TrimPrefix(folder+"/", "./")
	var children []fs.DirEntry
	for i, _ := t.search(prefix); i < len(t.entries) && strings.HasPrefix(t.entries[i].Name, prefix); i++ {
		entry := t.entries[i]
		name, _, deeper := strings.Cut(entry.Name[len(prefix):], "/")
		if deeper {
			entry = objects.Entry{Name: prefix + name, Mode: filemode.Dir}
			after, _ := t.search(entry.Name + "0") // the character that follows "/"
			i = after - 1
		}
		children = append(children, fs.FileInfoToDirEntry(fileInfo{t, name, entry}))
	}
	slices.SortFunc(children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return children
}

type fileInfo struct {
	tree  *Tree
	name  string
	entry objects.Entry
}

func (i fileInfo) Name() string     { return i.name }
func (i fileInfo) IsDir() bool      { return isFolder(i.entry) }
func (fileInfo) ModTime() time.Time { return time.Time{} }
func (fileInfo) Sys() any           { return nil }
func (i fileInfo) Mode() fs.FileMode {
	mode, _ := i.entry.Mode.ToOSFileMode() // fails only for modes that no entry has
	return mode
}

// Size is zero for a file that cannot be read; opening it gives the error.
func (i fileInfo) Size() int64 {
	if i.IsDir() {
		return 0
	}
	data, _ := i.tree.content(i.entry)
	return int64(len(data))
}

type openFile struct {
	info fileInfo
	*bytes.Reader
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (openFile) Close() error                 { return nil }

type openFolder struct {
	info   fileInfo
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (*openFolder) Close() error                 { return nil }
func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.entry.Name, Err: errIsFolder}
}

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	read := f.unread[:n:n]
	f.unread = f.unread[n:]
	return read, nil
}
