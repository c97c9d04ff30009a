// Package revision turns the revisions that a user names into trees. An empty name is the work tree.
package revision

import (
	"cmp"

	"github.com/owners/owners/gitscan"
)

// Tree reads a revision.
func Tree(repo *gitscan.Repo, name string) (*gitscan.Tree, error) {
	if name == "" {
		return repo.WorkTree()
	}
	commit, err := repo.Resolve(name)
	if err != nil {
		return nil, err
	}
	return repo.TreeAt(commit)
}

// MergeBase reads the commit at which head left base.
func MergeBase(repo *gitscan.Repo, base, head string) (*gitscan.Tree, error) {
	tip, err := repo.Resolve(cmp.Or(head, "HEAD"))
	if err != nil {
		return nil, err
	}
	commit, err := repo.Resolve(base)
	if err != nil {
		return nil, err
	}
	if commit, err = repo.MergeBase(commit, tip); err != nil {
		return nil, err
	}
	return repo.TreeAt(commit)
}
