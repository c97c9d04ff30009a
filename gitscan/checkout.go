package gitscan

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/config"

	"github.com/owners/owners/gitscan/internal/objects"
	"github.com/owners/owners/internal/base/paths"
)

// ErrUnavailable means that this machine cannot give a file's content: a submodule is not checked out
// or lacks a commit, or a filter such as Git LFS fails.
var ErrUnavailable = errors.New("not available in this clone")

// submodule is the checkout of a submodule, or the reason why there is none.
type submodule struct {
	folder string
	tree   *Tree
	err    error
}

// Checkout returns the tree as `git checkout --recurse-submodules` would write it. It lists the files
// of each submodule at the commit that the tree records, and its contents have the tree's own
// attributes applied: filters, line endings and ident.
//
// What the machine cannot give is an error only for those who ask for it; see [ErrUnavailable].
func (t *Tree) Checkout() *Tree {
	if t.converter != nil {
		return t
	}
	t.checkedOut.Do(func() {
		var entries []objects.Entry
		var submodules []submodule
		for _, entry := range t.entries {
			if entry.Mode != filemode.Submodule {
				entries = append(entries, entry)
				continue
			}
			inner, err := t.submoduleTree(entry)
			if err != nil {
				err = fmt.Errorf("the submodule %s is %w: %w", entry.Name, ErrUnavailable, err)
				entries, submodules = append(entries, entry), append(submodules, submodule{folder: entry.Name, err: err})
				continue
			}
			inner = inner.Checkout()
			submodules = append(submodules, submodule{folder: entry.Name, tree: inner})
			for _, file := range inner.entries {
				file.Name = entry.Name + "/" + file.Name
				entries = append(entries, file)
			}
		}
		if submodules != nil {
			slices.SortFunc(entries, byName)
		}
		t.checkout = t.repo.newTree(t.commit, entries)
		t.checkout.isWorkTree, t.checkout.submodules, t.checkout.inner = t.isWorkTree, t.submodules, submodules
		t.checkout.converter = newConverter(t)
	})
	return t.checkout
}

// Unavailable says why a checkout lacks the submodule that is, or holds, name. For any other name it is nil.
func (t *Tree) Unavailable(name string) error {
	for _, s := range t.inner {
		switch {
		case !paths.Within(name, s.folder):
		case s.err != nil:
			return s.err
		default:
			return s.tree.Unavailable(strings.TrimPrefix(name[len(s.folder):], "/"))
		}
	}
	return nil
}

// holder finds the checkout of the repository that tracks an entry, and the entry as it is named there.
func (t *Tree) holder(entry objects.Entry) (*Tree, objects.Entry) {
	for _, s := range t.inner {
		if name, ok := strings.CutPrefix(entry.Name, s.folder+"/"); ok && s.tree != nil {
			entry.Name = name
			return s.tree.holder(entry)
		}
	}
	return t, entry
}

func (t *Tree) submoduleTree(entry objects.Entry) (*Tree, error) {
	if inner := t.repo.checkedOutSubmodule(entry.Name); inner != nil && t.isWorkTree {
		// Either commit may be the one that is meant, and checking the other would prove nothing.
		staged := t.repo.indexOrEmpty()
		if i, ok := searchIndex(staged, entry.Name); ok && staged.Entries[i].ID != entry.ID {
			return nil, fmt.Errorf("it is at %.9s, but %.9s is recorded; run `git submodule update`, or `git add %s`", entry.ID, staged.Entries[i].ID, entry.Name)
		}
		return inner.WorkTree()
	}
	err := errors.New("it is not checked out; run `git submodule update --init --recursive`")
	for _, inner := range []*Repo{t.repo.checkedOutSubmodule(entry.Name), t.storedSubmodule(entry.Name)} {
		if inner == nil {
			continue
		}
		var tree *Tree
		if tree, err = inner.TreeAt(Commit{Hash: entry.ID.String()}); err == nil {
			return tree, nil
		}
		err = fmt.Errorf("%w; run `git -C %s fetch origin %s`", err, inner.root, entry.ID)
	}
	return nil, err
}

// storedSubmodule opens the repository that git keeps for a submodule that was since moved or removed.
func (t *Tree) storedSubmodule(folder string) *Repo {
	data, err := t.ReadFile(".gitmodules")
	modules := config.New()
	if err != nil || config.NewDecoder(strings.NewReader(string(data))).Decode(modules) != nil {
		return nil
	}
	for _, module := range modules.Section("submodule").Subsections {
		if module.Option("path") == folder && fs.ValidPath(module.Name) {
			gitDir := filepath.Join(t.repo.gitDir, "modules", module.Name)
			return t.repo.submodules.open(location{root: gitDir, gitDir: gitDir, named: true})
		}
	}
	return nil
}

// checkedOutSubmodule opens the repository in a folder of the work tree, or returns nil.
func (r *Repo) checkedOutSubmodule(folder string) *Repo {
	root := filepath.Join(r.root, filepath.FromSlash(folder))
	if found, err := discover(root); err == nil && found.root == root && found.gitDir != root {
		return r.submodules.open(found)
	}
	return nil
}

// openRepos holds the submodules that a repository has opened, and closes with itself.
type openRepos struct {
	mu    sync.Mutex
	repos map[location]*Repo
}

// open returns nil for a repository that cannot be read.
func (o *openRepos) open(at location) *Repo {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.repos[at] == nil && isGitDir(at.gitDir) {
		if repo, err := openAt(at); err == nil {
			o.repos[at] = repo
		}
	}
	return o.repos[at]
}

func (o *openRepos) close() (err error) {
	for _, repo := range o.repos {
		err = errors.Join(err, repo.Close())
	}
	return err
}
