// Package who answers `owners who`.
package who

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/owners/owners/gitscan"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

// Answer is the JSON of `owners who`.
type Answer struct {
	Schema int `json:"schema"`
	// File is the ownership file that the lines refer to.
	File  string  `json:"file"`
	Paths []Owned `json:"paths"`
}

// Owned says who owns one path. A folder has the teams of all its files.
type Owned struct {
	Path  string   `json:"path"`
	Teams []string `json:"teams"`
	// Line is that of the first of Entries, or zero.
	Line    int     `json:"line"`
	Entries []Claim `json:"entries,omitempty"`
	// People may approve a change to the path.
	People []string `json:"people,omitempty"`
	// Files counts a folder's files, and Unowned those of them that have no team.
	Files   int `json:"files,omitempty"`
	Unowned int `json:"unowned,omitempty"`
	// Missing is set for a path that the tree lacks. The answer is who would own it.
	Missing bool `json:"missing,omitempty"`
	// Deleted is set for a path that the change removes. Its lines are those of the base.
	Deleted bool `json:"deleted,omitempty"`
}

// Claim is an entry that gives a team the path, or some files of a folder.
type Claim struct {
	Team  string `json:"team"`
	Line  int    `json:"line"`
	Entry string `json:"entry"`
	Files int    `json:"files,omitempty"`
}

// Question says what `owners who` is asked.
type Question struct {
	// Paths are from the repository root. With Base set, the changed paths within them are meant.
	Paths []string
	Base  string
	// Team and Unowned list files one by one, and keep those of that team or of none.
	Team    string
	Unowned bool
}

// Ask answers a question.
func Ask(l *ownership.Loaded, q Question) (*Answer, error) {
	names, base, err := subjects(l, q)
	if err != nil {
		return nil, err
	}
	if q.Team != "" {
		if err := l.File.CheckTeam(q.Team); err != nil {
			return nil, err
		}
	}
	answer := &Answer{Schema: result.Schema, File: l.File.Name(), Paths: []Owned{}}
	for _, name := range names {
		owned := describe(l, l.File, name)
		if owned.Missing && q.Base != "" {
			owned = describe(l, cmp.Or(base, l.File), name)
			owned.Missing, owned.Deleted = false, true
		}
		if q.Team == "" && !q.Unowned || slices.Contains(owned.Teams, q.Team) || q.Unowned && len(owned.Teams) == 0 {
			answer.Paths = append(answer.Paths, owned)
		}
	}
	return answer, nil
}

// subjects lists the paths that a question is about, with the base's ownership if there is one.
func subjects(l *ownership.Loaded, q Question) (names []string, base *owners.File, err error) {
	switch {
	case q.Base != "":
		if names, base, err = changedSince(l, q.Base); err != nil {
			return nil, nil, err
		}
	case q.Team != "" || q.Unowned:
		names = l.Tree.Files()
	default:
		return q.Paths, nil, nil
	}
	asked := map[string]bool{}
	for _, name := range q.Paths {
		asked[name] = true
	}
	if asked["."] {
		return names, base, nil
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !asked[name] && !paths.InAny(name, asked)
	}), base, nil
}

func changedSince(l *ownership.Loaded, name string) ([]string, *owners.File, error) {
	tree, err := l.Repo.MergeBaseTree(name, l.Tree.Commit().Hash)
	if err != nil {
		return nil, nil, err
	}
	changed, err := gitscan.Changed(tree, l.Tree)
	if err != nil {
		return nil, nil, err
	}
	base, err := ownership.OpenTree(l.Repo, tree)
	if _, unreadable := errors.AsType[*ownership.UnreadableError](err); unreadable || errors.Is(err, ownership.ErrNoFile) {
		return changed, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	return changed, base.File, nil
}

func describe(l *ownership.Loaded, file *owners.File, name string) Owned {
	owned := Owned{Path: name, Teams: []string{}}
	inside := paths.Under(l.Tree.Files(), name)
	if len(inside) == 0 {
		owned.Missing = !paths.Listed(l.Tree.Files(), name) && !slices.Contains(l.Tree.Submodules(), name)
		for _, owner := range file.Owners(name) {
			owned.Entries = append(owned.Entries, Claim{Team: owner.Team, Line: owner.Line, Entry: owner.Entry})
		}
	}
	counts := map[owners.Owner]int{}
	for _, one := range inside {
		found := file.Owners(one)
		for _, owner := range found {
			counts[owner]++
		}
		if owned.Files++; len(found) == 0 {
			owned.Unowned++
		}
	}
	for owner, count := range counts {
		owned.Entries = append(owned.Entries, Claim{owner.Team, owner.Line, owner.Entry, count})
	}
	slices.SortFunc(owned.Entries, func(a, b Claim) int {
		return cmp.Or(strings.Compare(a.Team, b.Team), b.Files-a.Files, a.Line-b.Line, strings.Compare(a.Entry, b.Entry))
	})
	for _, claim := range owned.Entries {
		owned.Teams = append(owned.Teams, claim.Team)
		owned.Line = cmp.Or(owned.Line, claim.Line)
	}
	owned.Teams = slices.Compact(owned.Teams)
	for _, team := range append(file.TeamsOf(name), "") {
		owned.People = slices.Concat(owned.People, l.Settings.Teams[team].Members, file.People(team, name))
	}
	slices.Sort(owned.People)
	owned.People = slices.Compact(owned.People)
	return owned
}
