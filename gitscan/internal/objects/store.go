// Package objects reads a repository's commits, trees and blobs.
//
// It decodes them with go-git's format packages but finds them itself. go-git's storage layer loads
// every pack index whole, which alone costs more than a lint of a large repository, serves one reader
// at a time, and misses the packs that `git maintenance` writes.
package objects

import (
	"crypto"
	_ "crypto/sha1"   // registers crypto.SHA1
	_ "crypto/sha256" // registers crypto.SHA256
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"

	"github.com/owners/owners/gitscan/internal/gitcmd"
)

// ID is the name of an object, as raw bytes.
type ID string

func (id ID) String() string { return hex.EncodeToString([]byte(id)) }

// Object is the content of an object. Its Data is shared and must not be changed.
type Object struct {
	Type plumbing.ObjectType
	Data []byte
}

// ErrMissing means that the repository does not hold an object.
var ErrMissing = errors.New("missing from this clone")

// Store is a repository's object database. It is safe for concurrent use.
type Store struct {
	hash crypto.Hash
	// dirs holds the objects folder, then those that it borrows from.
	dirs    []string
	packs   []*pack
	program catFile
}

// Open opens the objects folder dir. What cannot be read from it is asked of git, which also fetches
// what a partial clone lacks. With an empty dir, everything is.
func Open(dir string, hash crypto.Hash, git gitcmd.Git) *Store {
	s := &Store{hash: hash, program: catFile{git: git}}
	if dir != "" {
		s.addFolder(dir)
	}
	return s
}

// addFolder ignores what it cannot open: an object that is then not found is an error of its own.
func (s *Store) addFolder(dir string) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil || slices.Contains(s.dirs, dir) {
		return
	}
	s.dirs = append(s.dirs, dir)
	files, _ := os.ReadDir(filepath.Join(dir, "pack"))
	for _, file := range files {
		if stem, ok := strings.CutSuffix(file.Name(), ".idx"); ok {
			if p, err := openPack(filepath.Join(dir, "pack", stem)); err == nil {
				s.packs = append(s.packs, p)
			}
		}
	}
	alternates, _ := os.ReadFile(filepath.Join(dir, "info", "alternates"))
	for line := range strings.Lines(string(alternates)) {
		other := strings.TrimSpace(line)
		if !filepath.IsAbs(other) {
			other = filepath.Join(dir, other)
		}
		s.addFolder(other)
	}
}

// Close releases the packs and ends git.
func (s *Store) Close() error {
	s.program.close()
	var errs []error
	for _, p := range s.packs {
		errs = append(errs, p.close())
	}
	return errors.Join(errs...)
}

// ParseID reads a full hexadecimal name.
func (s *Store) ParseID(text string) (ID, bool) {
	raw, err := hex.DecodeString(text)
	return ID(raw), err == nil && len(raw) == s.hash.Size()
}

// BlobID is the name that git gives to a file's content.
func (s *Store) BlobID(data []byte) ID {
	h := s.hash.New()
	fmt.Fprintf(h, "blob %d\x00", len(data))
	h.Write(data)
	return ID(h.Sum(nil))
}

// Read returns an object of any type.
func (s *Store) Read(id ID) (Object, error) {
	object, err := s.readFiles(id)
	if err == nil {
		return object, nil
	}
	object, programErr := s.program.read(id)
	if programErr == nil {
		return object, nil
	}
	if errors.Is(programErr, gitcmd.ErrNotInstalled) && len(s.dirs) > 0 {
		programErr = fmt.Errorf("%w (a partial clone needs the git program to fetch it)", err)
	}
	return Object{}, fmt.Errorf("object %s: %w", id, programErr)
}

func (s *Store) read(id ID, want plumbing.ObjectType) ([]byte, error) {
	object, err := s.Read(id)
	if err == nil && object.Type != want {
		return nil, fmt.Errorf("object %s is a %s, not a %s", id, object.Type, want)
	}
	return object.Data, err
}

// Blob returns a file's content, which must not be changed.
func (s *Store) Blob(id ID) ([]byte, error) { return s.read(id, plumbing.BlobObject) }

// Has reports whether the object can be read without git's help.
func (s *Store) Has(id ID) bool {
	return slices.ContainsFunc(s.packs, func(p *pack) bool { _, ok := p.find(id); return ok }) ||
		slices.ContainsFunc(s.dirs, func(dir string) bool { _, err := os.Stat(loosePath(dir, id)); return err == nil })
}

func (s *Store) readFiles(id ID) (Object, error) {
	for _, p := range s.packs {
		if offset, ok := p.find(id); ok {
			return p.read(offset, 0)
		}
	}
	for _, dir := range s.dirs {
		if object, err := readLoose(loosePath(dir, id)); !errors.Is(err, os.ErrNotExist) {
			return object, err
		}
	}
	return Object{}, ErrMissing
}

func loosePath(dir string, id ID) string {
	name := id.String()
	return filepath.Join(dir, name[:2], name[2:])
}

func readLoose(path string) (Object, error) {
	file, err := os.Open(path)
	if err != nil {
		return Object{}, err
	}
	defer file.Close()
	reader, err := objfile.NewReader(file)
	if err != nil {
		return Object{}, err
	}
	defer reader.Close()
	kind, _, err := reader.Header()
	if err != nil {
		return Object{}, err
	}
	data, err := io.ReadAll(reader)
	return Object{kind, data}, err
}

// Abbreviated lists the objects whose hexadecimal name starts with prefix.
func (s *Store) Abbreviated(prefix string) []ID {
	const shortest = 4
	lowest, ok := s.ParseID(prefix + strings.Repeat("0", max(0, 2*s.hash.Size()-len(prefix))))
	if !ok || len(prefix) < shortest {
		return nil
	}
	prefix = strings.ToLower(prefix)
	var ids []ID
	for _, p := range s.packs {
		for i := p.search(lowest); i < p.count && strings.HasPrefix(p.idAt(i).String(), prefix); i++ {
			ids = append(ids, p.idAt(i))
		}
	}
	for _, dir := range s.dirs {
		files, _ := os.ReadDir(filepath.Join(dir, prefix[:2]))
		for _, file := range files {
			if id, ok := s.ParseID(prefix[:2] + file.Name()); ok && strings.HasPrefix(file.Name(), prefix[2:]) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
