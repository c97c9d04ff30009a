// Package reach says whether lines of C++ ran. A compiler's coverage knows only the lines that became
// machine code. This package answers for the others too, from the structure of the text, and where the
// record cannot tell, it says that the line did not run.
package reach

import (
	"maps"
	"slices"

	"github.com/owners/owners/internal/base/cxxtext"
	"github.com/owners/owners/internal/model"
)

// State says how far a line got. A later one is nearer to Ran.
type State int

// The states of a line.
const (
	// NotBuilt is a line of a file that no build includes.
	NotBuilt State = iota
	// Skipped is in a branch of an #if that is not taken.
	Skipped
	// Unused is in a template, inline function or macro for which nothing asks.
	Unused
	// NoCode is in a branch for which the compiler made nothing, such as a discarded `if constexpr`.
	NoCode
	// NotReached became code that did not run.
	NotReached
	// Unknown may have run, but the record cannot tell.
	Unknown
	Ran
)

// Line is the answer for one line.
type Line struct {
	Number int
	Verdict
	// Executable is false for a declaration, a directive or a lone brace.
	Executable bool
}

// Verdict is a state with its cause.
type Verdict struct {
	State State
	// Why is empty for Ran and NotBuilt.
	Why string
}

// Runs gathers the coverage of some cases of one revision. It is not safe for concurrent use.
type Runs struct {
	read   func(name string) ([]byte, error)
	builds []*build
}

// NewRuns takes a reader of the revision's files. It serves to find where a macro or a template is used.
func NewRuns(read func(name string) ([]byte, error)) *Runs { return &Runs{read: read} }

// Add takes in one case. Cases that were built from other lines are kept apart, because a declaration
// in one branch of an #if gains nothing from a run of the other.
func (r *Runs) Add(c model.Coverage) {
	if len(c) == 0 {
		return
	}
	sameLines := func(a, b model.FileCoverage) bool { return slices.Equal(a.Built, b.Built) }
	if i := slices.IndexFunc(r.builds, func(b *build) bool { return maps.EqualFunc(b.coverage, c, sameLines) }); i >= 0 {
		r.builds[i] = newBuild(r.builds[i].coverage.Merge(c), r.read)
	} else {
		r.builds = append(r.builds, newBuild(c, r.read))
	}
}

// Lines answers for each line of the named file that the edit changed, in order. A removal counts at the
// line where it stood.
func (r *Runs) Lines(name string, edit cxxtext.Edit) []Line {
	var best []Line
	for _, b := range r.builds {
		if len(b.coverage[name].Built) > 0 {
			best = Best(best, b.open(name, edit.Tokens).lines(edit))
		}
	}
	if best == nil {
		best = newFile(nil, edit.Tokens, model.FileCoverage{}).lines(edit)
	}
	return best
}

// NotRun returns the numbers of the changed lines that have not run.
func (r *Runs) NotRun(name string, edit cxxtext.Edit) []int {
	var numbers []int
	for _, line := range r.Lines(name, edit) {
		if line.State != Ran {
			numbers = append(numbers, line.Number)
		}
	}
	return numbers
}

// Best joins two answers of [Runs.Lines] for the same edit, of which the first may be nil.
func Best(a, b []Line) []Line {
	joined := slices.Clone(b)
	for i, line := range a {
		if line.State >= b[i].State {
			joined[i] = line
		}
	}
	return joined
}
