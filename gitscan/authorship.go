package gitscan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan/internal/objects"
)

// Authorship says who added or edited which files in one commit.
type Authorship struct {
	// Email is in lower case, and tells authors apart better than their names do.
	Author, Email string
	Files         []string
}

// Authorships lists up to limit of the newest commits of the tree's history, oldest first. It leaves out
// merges, which repeat their branches, and commits with no parent in this clone, which add everything.
func (t *Tree) Authorships(limit int) ([]Authorship, error) {
	commits, err := t.repo.history(t.commit, Commit{})
	if err != nil {
		return nil, err
	}
	trees := map[objects.ID]objects.ID{}
	for _, commit := range commits {
		trees[commit.ID] = commit.Tree
	}
	commits = slices.DeleteFunc(commits, func(c *objects.Commit) bool { return len(c.Parents) != 1 })
	commits = commits[max(0, len(commits)-limit):]
	var roots []objects.ID
	for _, commit := range commits {
		roots = append(roots, commit.Tree, trees[commit.Parents[0]])
	}
	t.repo.prefetch(roots)
	var list []Authorship
	for _, commit := range commits {
		d := treeDiff{store: t.repo.objects, keep: func(string) bool { return true }}
		if err := d.compare("", trees[commit.Parents[0]], commit.Tree); err != nil {
			return nil, fmt.Errorf("cannot read commit %.9s: %w", commit.ID, err)
		}
		for _, entry := range d.added {
			d.edited = append(d.edited, entry.Name)
		}
		slices.Sort(d.edited)
		list = append(list, Authorship{commit.Author, strings.ToLower(commit.Email), d.edited})
	}
	return list, nil
}
