package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

// untestedFile is a file with lines that no test runs.
type untestedFile struct{ result.FileCoverage }

// Untested lists a team's such files, those with the most such lines first.
func (t teamDigest) Untested() (files []untestedFile) {
	for _, file := range t.result.Coverage {
		if len(file.NotRun) > 0 {
			files = append(files, untestedFile{file})
		}
	}
	slices.SortStableFunc(files, func(a, b untestedFile) int { return cmp.Compare(b.NotRun.Len(), a.NotRun.Len()) })
	return files
}

// UntestedSummary is empty if no result has the team's coverage.
func (t teamDigest) UntestedSummary() string {
	files, whole := t.Untested(), 0
	for _, file := range files {
		if len(file.Ran) == 0 {
			whole++
		}
	}
	switch {
	case t.Figures.Lines == 0:
		return ""
	case len(files) == 0:
		return "Tests run every line of code: " + plural(t.Figures.Lines, "line")
	}
	return fmt.Sprintf("No test runs %d of %s of code: all of %s, and part of %d",
		t.Figures.LinesNotRun, plural(t.Figures.Lines, "line"), plural(whole, "file"), len(files)-whole)
}

// Lines names up to most stretches of the lines that did not run.
func (f untestedFile) Lines(most int) string {
	if len(f.Ran) == 0 {
		return "all of it, " + plural(f.NotRun.Len(), "line")
	}
	return fmt.Sprintf("%d of %d lines, in %s", f.NotRun.Len(), f.NotRun.Len()+f.Ran.Len(), some(f.Stretches(), most))
}

// untestedLines is whole in a report on one team, and otherwise has the first few files.
func (s standing) untestedLines(team teamDigest) (lines []string) {
	files := team.Untested()
	mostFiles, mostStretches := 5, 12
	if len(s.Teams) == 1 {
		mostFiles, mostStretches = len(files), model.MaxLine
	}
	for i, file := range files {
		if i == mostFiles && len(files) > mostFiles+1 {
			return append(lines, "and "+plural(len(files)-i, "more file")+"; --team lists them all")
		}
		lines = append(lines, file.File+": "+file.Lines(mostStretches))
	}
	return lines
}

func (t *terminal) untested(s standing, team teamDigest) {
	t.gap()
	t.lines(0, bold, team.UntestedSummary())
	t.lines(2, plain, s.untestedLines(team)...)
}

func (doc *document) untested(s standing, team teamDigest) {
	doc.add(background, strings.TrimSpace(prose(team.UntestedSummary())+"\n\n"+bullets("", s.untestedLines(team))))
}
