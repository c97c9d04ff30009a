package gitscan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/owners/owners/gitscan/internal/gitcmd"
	"github.com/owners/owners/gitscan/internal/objects"
)

// conversion is what a checkout does to one file. The zero value does nothing.
type conversion struct {
	filter string
	// others lists the other attributes that bear on it.
	others string
}

// converter turns the blobs of one tree into the files of its checkout.
type converter struct {
	stored      *Tree
	attributes  func() (map[string][]byte, error)
	conversions func() (map[string]conversion, error)
	// twin is the work tree if it has the same attributes, and otherwise nil.
	twin func() *Tree
}

func newConverter(stored *Tree) *converter {
	c := &converter{stored: stored, attributes: sync.OnceValues(stored.attributeFiles)}
	c.conversions, c.twin = sync.OnceValues(c.checkAttributes), sync.OnceValue(c.findTwin)
	return c
}

func (c *converter) findTwin() *Tree {
	if c.stored.isWorkTree {
		return c.stored
	}
	work, err := c.stored.repo.WorkTree()
	if err != nil || !work.isWorkTree {
		return nil
	}
	own, ownErr := c.attributes()
	if theirs, err := work.attributeFiles(); err != nil || ownErr != nil || !maps.EqualFunc(own, theirs, bytes.Equal) {
		return nil
	}
	return work
}

// withOwnAttributes runs git in a scratch work tree that holds only the tree's attributes, since git
// before 2.40 reads them from nowhere else.
func (c *converter) withOwnAttributes(input string, args ...string) ([]byte, error) {
	attributes, err := c.attributes()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "owners-attributes-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for name, data := range attributes {
		if err := cmp.Or(root.MkdirAll(path.Dir(name), 0o700), root.WriteFile(name, data, 0o600)); err != nil {
			return nil, err
		}
	}
	git := gitcmd.Git{Dir: dir, GitDir: c.stored.repo.gitDir, WorkTree: dir, IndexFile: filepath.Join(dir, ".git-index")}
	return git.Run(input, append([]string{"-c", "core.fsmonitor=false"}, args...)...)
}

func (c *converter) checkAttributes() (map[string]conversion, error) {
	repo := c.stored.repo
	attributes, err := c.attributes()
	crlf := repo.conversion().writesCRLF()
	if err != nil || !crlf && !repo.mentions(convertsOnCheckout, attributes) {
		return nil, err
	}
	out, err := c.withOwnAttributes(strings.Join(c.stored.files, "\x00"), "check-attr", "-z", "--stdin", "--all")
	if err != nil {
		return nil, err
	}
	conversions := map[string]conversion{}
	if crlf {
		for _, name := range c.stored.files {
			conversions[name] = conversion{others: "crlf"}
		}
	}
	for fields := strings.Split(string(out), "\x00"); len(fields) >= 3; fields = fields[3:] {
		name, attribute, value := fields[0], fields[1], fields[2]
		found := conversions[name]
		switch {
		case attribute == "filter" && value != "unset":
			found.filter = value
		case crlf && (attribute == "text" || attribute == "eol"), value != "unset" && convertsOnCheckout.MatchString(attribute+"="+value):
			found.others += " " + attribute + "=" + value
		default:
			continue
		}
		conversions[name] = found
	}
	return conversions, nil
}

// of is zero also where git cannot be asked. Reading the file then gives the error.
func (c *converter) of(name string) conversion {
	conversions, _ := c.conversions()
	return conversions[name]
}

func isLFSPointer(data []byte) bool {
	return bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/"))
}

// read returns a file as the checkout has it.
func (c *converter) read(entry objects.Entry) ([]byte, error) {
	conversions, err := c.conversions()
	how := conversions[entry.Name]
	if err == nil && how == (conversion{}) || entry.Mode == filemode.Symlink {
		return c.stored.content(entry)
	}
	data, onDisk, readErr := c.fromWorkTree(entry)
	switch {
	case readErr != nil:
		return nil, readErr
	// CI often checks out without the LFS files.
	case onDisk && (!isLFSPointer(data) || err == nil && how.filter == ""):
		return data, nil
	case err == nil:
		data, err = c.convert(entry, how)
	}
	if err == nil && how.filter != "" && isLFSPointer(data) {
		err = errors.New("only its Git LFS pointer is here; run `git lfs install` and `git lfs fetch --all`")
	}
	if err != nil {
		return nil, fmt.Errorf("its checked-out content is %w: %w", ErrUnavailable, err)
	}
	return data, nil
}

// fromWorkTree reads a file that git has already converted. Base and head then get the very same bytes.
func (c *converter) fromWorkTree(entry objects.Entry) (data []byte, ok bool, err error) {
	work := c.twin()
	if work == nil {
		return nil, false, nil
	}
	if work != c.stored {
		current, found := work.lookUp(entry.Name)
		if !found || isFolder(current) {
			return nil, false, nil
		}
		if id, err := work.id(current); err != nil || id != entry.ID {
			return nil, false, nil //nolint:nilerr // the blob is converted instead
		}
		entry = current
	}
	staged := work.repo.indexOrEmpty()
	if i, found := searchIndex(staged, entry.Name); found && staged.Entries[i].NotOnDisk {
		return nil, false, nil
	}
	data, err = work.repo.readFromDisk(entry)
	return data, true, err
}

// convert starts git for each file, because `cat-file --batch --filters` reports the size of the blob,
// not of what it prints.
func (c *converter) convert(entry objects.Entry, how conversion) ([]byte, error) {
	repo := c.stored.repo
	id, err := c.stored.id(entry)
	if err != nil {
		return nil, err
	}
	args := []string{"cat-file", "--filters", "--path=" + entry.Name, id.String()}
	// Git would otherwise answer a failed filter with the unfiltered blob.
	if driver, set := "filter."+how.filter, repo.conversion().config; set[driver+".smudge"] != "" || set[driver+".process"] != "" {
		args = append([]string{"-c", driver + ".required=true"}, args...)
	}
	if c.twin() != nil {
		return repo.git.Run("", args...)
	}
	// Git runs no filter of a clone whose owner it distrusts, and a scratch work tree must not change that.
	if _, err := repo.git.Output("rev-parse", "--git-dir"); err != nil {
		return nil, err
	}
	return c.withOwnAttributes("", args...)
}
