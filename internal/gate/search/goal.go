package search

import (
	"maps"
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/reach"
)

// Goal is the changed lines that a search should run. It remembers which of them have.
type Goal struct {
	edits map[string]cxxtext.Edit
	lines map[string]model.Lines
	runs  *reach.Runs
}

// NewGoal takes the edits by file, and a reader of head's files. With no edit, any line is as good as another.
func NewGoal(edits map[string]cxxtext.Edit, read func(name string) ([]byte, error)) *Goal {
	g := &Goal{edits: edits, lines: map[string]model.Lines{}, runs: reach.NewRuns(read)}
	for name, edit := range edits {
		g.lines[name] = model.LinesOf(g.runs.NotRun(name, edit)...)
	}
	return g
}

// among lists the changed files that are in a sorted list.
func (g *Goal) among(files []string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(g.edits)), func(name string) bool {
		_, found := slices.BinarySearch(files, name)
		return !found
	})
}

// remains reports whether a changed line in one of the files has not run yet.
func (g *Goal) remains(files []string) bool {
	return slices.ContainsFunc(files, func(name string) bool { return len(g.runs.NotRun(name, g.edits[name])) > 0 })
}

// line is a place in a file.
type line struct {
	file   string
	number int
}

// executed lists the changed lines whose code ran.
func (g *Goal) executed(c model.Coverage) (lines []line) {
	for name, changed := range g.lines {
		for number := range changed.All() {
			if c[name].Executed.Has(number) {
				lines = append(lines, line{name, number})
			}
		}
	}
	return lines
}

// The nearness of a run that executed other lines of the changed files, and of one that executed a changed line.
const (
	inFile   = 1
	atChange = 2
)

// nearness is 0 for a run that executed nothing of the files.
func (g *Goal) nearness(c model.Coverage, files []string) int {
	switch {
	case slices.ContainsFunc(g.executed(c), func(l line) bool { return slices.Contains(files, l.file) }):
		return atChange
	case slices.ContainsFunc(files, func(name string) bool { return len(c[name].Executed) > 0 }):
		return inFile
	}
	return 0
}
