package compile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim/cuda/internal/llvmir"
)

// Coverage returns what runs of these modules did with their lines. passed has the marks that
// threads passed in each. A module may be nil.
func Coverage(modules []*Module, passed [][]int) model.Coverage {
	covered, reached := model.Coverage{}, map[llvmir.Position]bool{}
	for i, m := range modules {
		if m == nil {
			continue
		}
		covered = covered.Merge(m.built)
		for _, mark := range passed[i] {
			for _, at := range m.marks[mark] {
				reached[at] = true
			}
		}
	}
	// A position that ran in one copy of a template or an inlined function has run.
	executed, missed := map[string]model.Lines{}, map[string]model.Lines{}
	for _, m := range modules {
		if m == nil {
			continue
		}
		for _, at := range slices.Concat(m.marks...) {
			tally := missed
			if reached[at] {
				tally = executed
			}
			lines := tally[at.File]
			lines.Add(at.Line)
			tally[at.File] = lines
		}
	}
	for name, file := range covered {
		ran := executed[name]
		covered[name] = model.FileCoverage{
			Built: file.Built, Compiled: ran.Union(missed[name]), Executed: ran, Partial: ran.Without(ran.Without(missed[name])),
		}
	}
	return covered
}

// repositorySources implements [llvmir.Sources] for one unit.
type repositorySources struct {
	*Builder
	lines map[string][]string
}

func (s repositorySources) Name(path string) (string, bool) {
	name, ok := s.userFile(path)
	return name, ok && filepath.IsLocal(name)
}

func (s repositorySources) TextAt(at llvmir.Position) string {
	lines, read := s.lines[at.File]
	if !read {
		text, _ := os.ReadFile(s.Path(at.File)) // A #line directive may name a file that is not there.
		lines = strings.Split(string(text), "\n")
		s.lines[at.File] = lines
	}
	if at.Line > len(lines) || at.Column < 1 || at.Column > len(lines[at.Line-1]) {
		return ""
	}
	return lines[at.Line-1][at.Column-1:]
}

// markLines gives each statement of a PTX file a mark with the number of its line.
func (m *Module) markLines(text string) {
	m.Marks, m.MarkLines = strings.Count(text, "\n")+2, true
	m.marks = make([][]llvmir.Position, m.Marks)
	var all model.Lines
	for line := range m.Marks {
		all.Add(line)
	}
	m.built = model.Coverage{m.name: {Built: all}}
	for _, f := range m.Functions {
		for _, in := range f.Body {
			m.marks[in.Line] = []llvmir.Position{{File: m.name, Line: in.Line}}
		}
	}
}
