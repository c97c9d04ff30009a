package ownership

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/owners/owners/gitscan"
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

// Meant picks between the readings of a typed path: from the current folder, which is the rule, or
// else from the root as `git diff` prints it, or with Windows separators.
func (l *Loaded) Meant(fromHere, typed string) string {
	forward := strings.NewReplacer(`\`, "/").Replace
	for _, name := range []string{fromHere, forward(fromHere), forward(typed)} {
		if _, err := l.tree.Stat(path.Clean(name)); err == nil {
			return path.Clean(name)
		}
	}
	return fromHere
}

// Who answers a question.
func (l *Loaded) Who(q Question) (*Answer, error) {
	paths, base, err := l.subjects(q)
	if err != nil {
		return nil, err
	}
	if teams := l.File.Teams(); q.Team != "" && !slices.Contains(teams, q.Team) {
		return nil, fmt.Errorf("%s has no team %q; its teams are %s", l.File.Name(), q.Team, strings.Join(teams, ", "))
	}
	answer := &Answer{Schema: result.Schema, File: l.File.Name(), Paths: []Owned{}}
	for _, name := range paths {
		owned := l.owned(l.File, name)
		if owned.Missing && q.Base != "" {
			owned = l.owned(cmp.Or(base, l.File), name)
			owned.Missing, owned.Deleted = false, true
		}
		if q.Team == "" && !q.Unowned || slices.Contains(owned.Teams, q.Team) || q.Unowned && len(owned.Teams) == 0 {
			answer.Paths = append(answer.Paths, owned)
		}
	}
	return answer, nil
}

// subjects lists the paths that a question is about, with the base's ownership if there is one.
func (l *Loaded) subjects(q Question) (paths []string, base *owners.File, err error) {
	switch {
	case q.Base != "":
		if paths, base, err = l.changedSince(q.Base); err != nil {
			return nil, nil, err
		}
	case q.Team != "" || q.Unowned:
		paths = l.tree.Files()
	default:
		return q.Paths, nil, nil
	}
	asked := map[string]bool{}
	for _, name := range q.Paths {
		asked[name] = true
	}
	if asked["."] {
		return paths, base, nil
	}
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		for i := range len(name) {
			if name[i] == '/' && asked[name[:i]] {
				return false
			}
		}
		return !asked[name]
	}), base, nil
}

func (l *Loaded) changedSince(revision string) ([]string, *owners.File, error) {
	commit, err := l.repo.Resolve(revision)
	if err != nil {
		return nil, nil, err
	}
	if commit, err = l.repo.MergeBase(commit, l.tree.Commit()); err != nil {
		return nil, nil, err
	}
	tree, err := l.repo.TreeAt(commit)
	if err != nil {
		return nil, nil, err
	}
	changed, err := gitscan.Changed(tree, l.tree)
	if err != nil {
		return nil, nil, err
	}
	base, err := openTree(l.repo, tree)
	if _, unreadable := errors.AsType[*UnreadableError](err); unreadable || errors.Is(err, ErrNoFile) {
		return changed, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	return changed, base.File, nil
}

func (l *Loaded) owned(file *owners.File, name string) Owned {
	owned := Owned{Path: name, Teams: []string{}}
	inside := listing(l.tree).Under(name)
	if len(inside) == 0 {
		_, isFile := slices.BinarySearch(l.tree.Files(), name)
		owned.Missing = !isFile && !slices.Contains(l.tree.Submodules(), name)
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
	return owned
}

// ReadPaths reads paths as git prints them: one a line and perhaps quoted, or with NULs between.
func ReadPaths(input io.Reader) ([]string, error) {
	data, err := io.ReadAll(input)
	text := strings.TrimPrefix(string(data), "\ufeff")
	if strings.Contains(text, "\x00") {
		return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), err
	}
	paths := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for i, name := range paths {
		if unquoted, err := strconv.Unquote(name); err == nil && name[0] == '"' {
			paths[i] = unquoted
		}
	}
	return paths, err
}
