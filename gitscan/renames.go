package gitscan

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan/internal/index"
	"github.com/owners/owners/gitscan/internal/objects"
	"github.com/owners/owners/gitscan/internal/renames"
)

// compareTrees prepares to find the renames between two trees, and lists the files that only base has.
func compareTrees(base, head *Tree) (_ *renames.Finder, deleted []objects.Entry, err error) {
	change := renames.Change{Prefetch: base.repo.prefetch}
	for before, after := range pairByName(base.entries, head.entries) {
		switch {
		case after.Name == "":
			change.Deleted = append(change.Deleted, before)
		case before.Name == "":
			if after.ID, err = head.id(after); err != nil {
				return nil, nil, err
			}
			change.Added = append(change.Added, after)
		}
	}
	change.Read = func(e objects.Entry) ([]byte, error) {
		if current, ok := head.lookUp(e.Name); ok && !isFolder(current) {
			return head.content(current)
		}
		return base.content(e)
	}
	return renames.New(change), change.Deleted, nil
}

// Renames lists the wanted files of base that have another path at head, or may have. Unlike
// [Tree.Moves] it compares the two trees directly, and names no commit.
func Renames(base, head *Tree, wanted func(path string) bool) ([]Move, error) {
	found, deleted, err := compareTrees(base, head)
	if err != nil {
		return nil, err
	}
	var moves []Move
	for _, entry := range deleted {
		if wanted(entry.Name) {
			to, known := found.Destination(entry.Name)
			moves = append(moves, Move{From: entry.Name, To: to, Unknown: !known})
		}
	}
	err = head.markBoilerplate(moves)
	return slices.DeleteFunc(moves, func(m Move) bool { return m.To == "" && !m.Unknown }), err
}

func (t *Tree) markBoilerplate(moves []Move) error {
	if len(moves) == 0 {
		return nil
	}
	empty := t.repo.objects.BlobID(nil)
	copies := map[objects.ID]int{empty: 1}
	for _, entry := range t.entries {
		id, err := t.id(entry)
		if err != nil {
			return err
		}
		copies[id]++
	}
	for i, move := range moves {
		if at, ok := t.search(move.To); ok {
			id, _ := t.id(t.entries[at]) // it was found above
			moves[i].Boilerplate = copies[id] > 1
			if id == empty && path.Base(move.From) != path.Base(move.To) { // nothing ties the two together
				moves[i].To = ""
			}
		}
	}
	return nil
}

// WithUnstagedMoves returns the work tree with the untracked files that a tracked one was moved to, and
// lists the other untracked files that git does not ignore. Any other tree is returned as it is.
func (t *Tree) WithUnstagedMoves() (moved *Tree, untracked []string, err error) {
	if !t.isWorkTree || t.commit.Hash == "" {
		return t, nil, nil
	}
	with := func(more []objects.Entry) *Tree {
		tree := t.repo.newTree(t.commit, slices.SortedFunc(slices.Values(slices.Concat(t.entries, more)), byName))
		tree.isWorkTree = true
		return tree
	}
	listing, err := t.repo.git.Output("ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		moved = with(nil)
		moved.blindToUntracked = true
		return moved, nil, nil //nolint:nilerr // without git, Moves calls such a file's fate unknown
	}
	others, err := t.repo.describeFiles(strings.Split(listing, "\x00"))
	if err != nil || len(others) == 0 {
		return t, nil, err
	}
	head, err := t.repo.TreeAt(t.commit)
	if err != nil {
		return nil, nil, err
	}
	arrived := map[string]bool{}
	// Untracked files may be large, so they are read only if a file is missing.
	if slices.ContainsFunc(head.files, func(name string) bool { _, ok := t.search(name); return !ok }) {
		moves, err := Renames(head, with(others), func(string) bool { return true })
		if err != nil {
			return nil, nil, err
		}
		for _, move := range moves {
			arrived[move.To] = true
		}
	}
	others = slices.DeleteFunc(others, func(e objects.Entry) bool {
		if !arrived[e.Name] {
			untracked = append(untracked, e.Name)
		}
		return !arrived[e.Name]
	})
	return with(others), untracked, nil
}

// describeFiles returns entries with no ID for the names that are files on disk.
func (r *Repo) describeFiles(names []string) ([]objects.Entry, error) {
	root, err := os.Open(r.root)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var entries []objects.Entry
	for _, name := range names {
		if _, mode, err := index.Lstat(root, name); err == nil && mode.IsFile() {
			entries = append(entries, objects.Entry{Name: name, Mode: mode})
		}
	}
	return entries, nil
}
