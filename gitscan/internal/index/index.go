// Package index reads git's index, as gitformat-index(5) describes it.
//
// go-git's decoder takes longer than the rest of a lint, and refuses SHA-256 and index.skipHash.
package index

import (
	"crypto"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/owners/owners/gitscan/internal/objects"
)

// Entry is one tracked path. Its ID is empty if the index holds no content for it: the path is in
// conflict, or was added with `git add -N`.
type Entry struct {
	objects.Entry
	Stat Stat
	// NotOnDisk is set where git does not look at the work tree: outside a sparse checkout, or for
	// a path that is marked as unchanged.
	NotOnDisk bool
	// Unchanged is set in place of Stat where git itself has compared the file.
	Unchanged bool
}

// Stat is what git remembers of a file in order to see that it has not changed.
type Stat struct {
	// Changed is the status-change time in seconds, and zero where the system has none.
	Changed                 uint32
	Modified, ModifiedNanos uint32
	Size                    uint32
}

// Index is the list of tracked paths, sorted.
type Index struct {
	Entries []Entry
	// Trees holds the tree object of each folder, as "" or "a/b/", that has not changed since git
	// last wrote one.
	Trees   map[string]objects.ID
	Written time.Time
}

// ErrNeedsGit means that the index is split or sparse.
var ErrNeedsGit = errors.New("the index is split or sparse")

var errDamaged = errors.New("the index is damaged")

// Read reads an index file.
func Read(path string, hash crypto.Hash) (*Index, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, err
	}
	index, err := decode(data, hash)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	index.Written = info.ModTime()
	return index, nil
}

// cursor reads fields off the front of the data. Past the end it yields zeros and sets short.
type cursor struct {
	rest  string
	short bool
}

func (c *cursor) take(n int) string {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = "", true
		return ""
	}
	field := c.rest[:n]
	c.rest = c.rest[n:]
	return field
}

func (c *cursor) number(size int) (value uint32) {
	for _, b := range []byte(c.take(size)) {
		value = value<<8 | uint32(b)
	}
	return value
}

func (c *cursor) until(end byte) string {
	field := c.take(strings.IndexByte(c.rest, end))
	c.take(1)
	return field
}

// offset reads the variable-length number of index version 4.
func (c *cursor) offset() int {
	b := c.number(1)
	value := b & 0x7f
	for b&0x80 != 0 {
		b = c.number(1)
		value = (value+1)<<7 | b&0x7f
	}
	return int(value)
}

func decode(data []byte, hash crypto.Hash) (*Index, error) {
	body := data[:max(0, len(data)-hash.Size())]
	sum := hash.New()
	sum.Write(body)
	// index.skipHash leaves the checksum zero.
	if stored := string(data[len(body):]); stored != string(sum.Sum(nil)) && strings.Trim(stored, "\x00") != "" {
		return nil, errDamaged
	}
	c := &cursor{rest: string(body)}
	signature, version, count := c.take(4), c.number(4), int(c.number(4))
	if signature != "DIRC" || version < 2 || version > 4 || count > len(c.rest) {
		return nil, errDamaged
	}
	index := &Index{Entries: make([]Entry, 0, count), Trees: map[string]objects.ID{}}
	previous := ""
	for range count {
		entry := c.entry(version, hash.Size(), previous)
		index.add(entry)
		previous = entry.Name
	}
	for c.rest != "" {
		name := c.take(4)
		extension := &cursor{rest: c.take(int(c.number(4)))}
		switch {
		case name == "TREE":
			extension.trees(index.Trees, "", hash.Size())
			c.short = c.short || extension.short
		case name >= "a": // lower case marks an extension that a reader must understand
			return nil, ErrNeedsGit
		}
	}
	if c.short {
		return nil, errDamaged
	}
	return index, nil
}

// add keeps one entry of the several that a path in conflict has.
func (x *Index) add(entry Entry) {
	if n := len(x.Entries); n == 0 || x.Entries[n-1].Name != entry.Name {
		x.Entries = append(x.Entries, entry)
	}
}

func (c *cursor) entry(version uint32, hashSize int, previous string) Entry {
	const (
		assumeUnchanged, extended, stage = 1 << 15, 1 << 14, 3 << 12
		skipWorkTree, intentToAdd        = 1 << 14, 1 << 13
	)
	var e Entry
	before := len(c.rest)
	e.Stat.Changed = c.number(4)
	c.take(4) // its nanoseconds
	e.Stat.Modified, e.Stat.ModifiedNanos = c.number(4), c.number(4)
	c.take(8) // device and inode
	e.Mode = objects.CanonicalMode(c.number(4))
	c.take(8) // user and group
	e.Stat.Size = c.number(4)
	e.ID = objects.ID(c.take(hashSize))
	flags, moreFlags := c.number(2), uint32(0)
	if flags&extended != 0 {
		moreFlags = c.number(2)
	}
	if version == 4 {
		e.Name = previous[:max(0, len(previous)-c.offset())] + c.until(0)
	} else {
		e.Name = c.until(0)
		c.take((len(c.rest) - before) & 7) // padding to a multiple of eight
	}
	e.NotOnDisk = flags&assumeUnchanged != 0 || moreFlags&skipWorkTree != 0
	if flags&stage != 0 || moreFlags&intentToAdd != 0 {
		e.ID = ""
	}
	return e
}

// trees reads the record of one folder, then those of its children.
func (c *cursor) trees(into map[string]objects.ID, parent string, hashSize int) {
	folder := parent
	if name := c.until(0); name != "" {
		folder = parent + name + "/"
	}
	files := c.until(' ')
	children, _ := strconv.Atoi(c.until('\n'))
	if !strings.HasPrefix(files, "-") {
		into[folder] = objects.ID(c.take(hashSize))
	}
	for i := 0; i < children && !c.short; i++ {
		c.trees(into, folder, hashSize)
	}
}
