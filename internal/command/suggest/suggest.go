// Package suggest proposes a team for each path that has none, from its neighbours and its authors.
package suggest

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/base/paths"
	"github.com/owners/owners/internal/repo/ownership"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/kernels"
	"github.com/owners/owners/owners"
)

// mostCommits bounds the time for a long history, whose older part says little of today's teams.
const mostCommits = 10_000

// Result is the JSON of `owners suggest`.
type Result struct {
	Schema      int          `json:"schema"`
	File        string       `json:"file"`
	Suggestions []Suggestion `json:"suggestions"`
}

// Suggestion is a team for one file, or for a folder in which no file has a team.
type Suggestion struct {
	Path string `json:"path"`
	Team string `json:"team"`
	// Likely is set if the team is well ahead. Otherwise RunnerUp is the next, if there is one.
	Likely   bool     `json:"likely"`
	RunnerUp string   `json:"runner_up,omitempty"`
	Reasons  []string `json:"reasons"`
}

// Run covers every unowned file within some paths, or with none those that `owners check` reports.
func Run(l *ownership.Loaded, within []string) (*Result, error) {
	gaps, err := findGaps(l, within)
	r := &Result{Schema: result.Schema, File: l.File.Name(), Suggestions: []Suggestion{}}
	if err != nil || len(gaps) == 0 {
		return r, err
	}
	history, err := l.Tree.Authorships(mostCommits)
	if err != nil {
		return nil, err
	}
	e := gather(l.File, l.Tree.Files(), history)
	for _, gap := range gaps {
		s := e.guess(gap)
		if s.Team == "" {
			return nil, fmt.Errorf("%s gives no file a team, so there is nothing to go by", r.File)
		}
		r.Suggestions = append(r.Suggestions, s)
	}
	return r, nil
}

func findGaps(l *ownership.Loaded, within []string) ([]string, error) {
	files := l.Tree.Files()
	if len(within) == 0 {
		return unowned(l.File, ownership.NeedTeam(files, kernels.Sources(files, l.Settings.Exclude), l.Settings), "."), nil
	}
	var gaps []string
	for _, name := range within {
		inside := paths.Under(files, name)
		if paths.Listed(files, name) {
			inside = []string{name}
		} else if len(inside) == 0 {
			return nil, fmt.Errorf("git tracks no file at %s", name)
		}
		gaps = append(gaps, unowned(l.File, inside, name)...)
	}
	slices.Sort(gaps)
	return slices.Compact(gaps), nil
}

// unowned folds files up to the highest folders with no owned file, but not above top.
func unowned(file *owners.File, files []string, top string) []string {
	var gaps []string
	for _, gap := range file.Unowned(files) {
		switch {
		case slices.ContainsFunc(gap.Files, file.Disowns):
		case paths.Within(top, gap.Path):
			gaps = append(gaps, top)
		default:
			gaps = append(gaps, gap.Path)
		}
	}
	return gaps
}

// Patch returns the suggestions as a patch for `git apply`, with a note for each that it lacks.
func (r *Result) Patch(l *ownership.Loaded) (patch string, notes []string, err error) {
	teamOf := map[string]string{}
	for _, s := range r.Suggestions {
		teamOf[s.Path] = s.Team
	}
	repair, skipped, err := l.File.Assign(teamOf)
	if err != nil {
		return "", nil, err
	}
	for _, name := range skipped {
		notes = append(notes, fmt.Sprintf("the patch lacks %s, because %s has no `release` list of its own to add it to", name, teamOf[name]))
	}
	name, err := l.Tree.RealPath(r.File)
	if err != nil {
		return "", nil, err
	}
	patch, err = repair.Diff(name)
	return patch, notes, err
}

// WriteText prints each suggestion with its reasons.
func (r *Result) WriteText(w io.Writer) error {
	var lines []string
	for _, s := range r.Suggestions {
		headline := s.Path + ": " + s.Team
		switch {
		case s.RunnerUp != "":
			headline += " (unsure; the next is " + s.RunnerUp + ")"
		case !s.Likely:
			headline += " (unsure)"
		}
		lines = append(lines, inert.Line(headline))
		for _, reason := range s.Reasons {
			lines = append(lines, inert.Line("  "+reason))
		}
	}
	if len(lines) == 0 {
		lines = []string{"nothing here needs a team; name a folder, or `.`, to cover every file"}
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
