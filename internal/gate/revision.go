package gate

import (
	"strings"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/result"
)

// Describe gives a commit as results name it.
func Describe(name string, commit gitscan.Commit) *result.Revision {
	subject, _, _ := strings.Cut(strings.TrimSpace(commit.Message), "\n")
	r := &result.Revision{Name: name, Commit: commit.Hash, Time: commit.Time, Author: commit.Author, Subject: strings.TrimSpace(subject)}
	if !commit.IsMerge {
		r.Parent = commit.Parent
	}
	return r
}

// markEdits keeps a report from blaming HEAD for what was never committed.
func (c *change) markEdits() error {
	if c.Head != "" || c.head.Commit().Hash == "" {
		return nil
	}
	committed, err := c.Repo.TreeAt(c.head.Commit())
	if err != nil {
		return err
	}
	edited, err := gitscan.Changed(committed, c.head)
	c.result.Head.Edited = len(edited) > 0
	return err
}
