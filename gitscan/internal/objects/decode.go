package objects

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// go-git's object package holds only SHA-1 names and refuses some file names that git allows, so
// commits and trees are decoded here.

// Commit is a decoded commit.
type Commit struct {
	ID      ID
	Tree    ID
	Parents []ID
	Time    time.Time
	// Author is a name, and Email the address that follows it.
	Author, Email string
	Message       string
}

// Commit reads a commit, or the commit that an annotated tag names.
func (s *Store) Commit(id ID) (*Commit, error) {
	object, err := s.Read(id)
	if err != nil {
		return nil, err
	}
	if object.Type != plumbing.CommitObject && object.Type != plumbing.TagObject {
		return nil, fmt.Errorf("object %s is a %s, not a commit", id, object.Type)
	}
	headers, message, _ := strings.Cut(string(object.Data), "\n\n")
	commit := &Commit{ID: id, Message: message}
	for line := range strings.SplitSeq(headers, "\n") {
		key, value, _ := strings.Cut(line, " ")
		switch named, isID := s.ParseID(value); {
		case key == "object" && isID:
			return s.Commit(named)
		case key == "tree" && isID:
			commit.Tree = named
		case key == "parent" && isID:
			commit.Parents = append(commit.Parents, named)
		case key == "author":
			name, rest, _ := strings.Cut(value, "<")
			commit.Author = strings.TrimSpace(name)
			commit.Email, _, _ = strings.Cut(rest, ">")
		case key == "committer":
			stamp, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndexByte(value, '>')+1:]), " ")
			seconds, _ := strconv.ParseInt(stamp, 10, 64) // like git, take a damaged date as zero
			commit.Time = time.Unix(seconds, 0).UTC()
		}
	}
	if commit.Tree == "" {
		return nil, fmt.Errorf("commit %s is damaged", id)
	}
	return commit, nil
}

// Entry is a name in a tree, or a whole path in a listing.
type Entry struct {
	Name string
	Mode filemode.FileMode
	ID   ID
}

// Tree reads one folder, in git's order. The empty ID is the empty folder.
func (s *Store) Tree(id ID) ([]Entry, error) {
	if id == "" {
		return nil, nil
	}
	data, err := s.read(id, plumbing.TreeObject)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, 0, bytes.Count(data, []byte{0}))
	for rest := string(data); rest != ""; {
		head, tail, _ := strings.Cut(rest, "\x00")
		octal, name, _ := strings.Cut(head, " ")
		mode, err := strconv.ParseUint(octal, 8, 32)
		if err != nil || len(tail) < s.hash.Size() {
			return nil, fmt.Errorf("tree %s is damaged", id)
		}
		if name == "" || name == "." || name == ".." || strings.Contains(name, "/") {
			return nil, fmt.Errorf("tree %s holds the invalid name %q", id, name)
		}
		entries = append(entries, Entry{name, CanonicalMode(uint32(mode)), ID(tail[:s.hash.Size()])})
		rest = tail[s.hash.Size():]
	}
	return entries, nil
}

// CanonicalMode reduces a Unix file mode to one of the five that git tells apart.
func CanonicalMode(mode uint32) filemode.FileMode {
	const kindBits, ownerExecutes = 0o170000, 0o100
	switch kind := filemode.FileMode(mode & kindBits); {
	case kind != filemode.Regular&kindBits:
		return kind
	case mode&ownerExecutes != 0:
		return filemode.Executable
	default:
		return filemode.Regular
	}
}
