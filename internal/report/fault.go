package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/inert"
	"github.com/owners/owners/internal/result"
)

// fault adds the words that every format uses.
type fault struct {
	result.Fault
	fixed bool
	// lastLine is set for a fault that may span lines.
	lastLine int
}

// faultsOf folds repeats, and puts what blocks first.
func faultsOf(findings []finding.Finding, fixed bool) []fault {
	var faults []fault
	for _, f := range result.Fold(findings) {
		faults = append(faults, fault{Fault: f, fixed: fixed})
	}
	slices.SortStableFunc(faults, moreUrgent)
	return faults
}

// urgency is lowest for what the reader must see first.
type urgency int

const (
	blocks urgency = iota
	newWarning
	newNote
	accepted
	old
)

func (f fault) urgency() urgency {
	switch {
	case f.Blocks():
		return blocks
	case !f.New:
		return old
	case f.Accepted != "":
		return accepted
	case f.Severity == finding.Note:
		return newNote
	}
	return newWarning
}

func moreUrgent(a, b fault) int { return cmp.Compare(a.urgency(), b.urgency()) }

// unchecked is true for a finding that says what was not checked, and not what is wrong.
func (f fault) unchecked() bool { return f.Rule == finding.Untested || f.Rule == finding.Unsupported }

// Label is the word before the fault's message.
func (f fault) Label() string {
	if f.Accepted != "" && !f.fixed {
		return "accepted"
	}
	return string(f.Kind())
}

// place writes a position as compilers do, leaving out what is unknown.
func place(file string, line, column int) string {
	switch {
	case file == "" || line <= 0:
		return file
	case column <= 0:
		return fmt.Sprintf("%s:%d", file, line)
	}
	return fmt.Sprintf("%s:%d:%d", file, line, column)
}

// Place is where the fault lies.
func (f fault) Place() string { return place(f.File, f.Line, f.Column) }

// Context is what follows the source line: the cases, the other places and any waiver.
func (f fault) Context() []string {
	var lines []string
	if occurrence := f.occurrence(); occurrence != "" {
		lines = append(lines, occurrence)
	}
	for _, other := range f.Related {
		lines = append(lines, joinNonEmpty(": ", place(other.File, other.Line, 0), other.Message))
	}
	if f.Accepted != "" {
		lines = append(lines, "accepted by "+f.Accepted)
	}
	return lines
}

func (f fault) occurrence() string {
	var times, first, others string
	if f.Count > 1 {
		times = fmt.Sprintf("%d times", f.Count)
	}
	if len(f.Cases) > 0 {
		first = "in case " + f.Cases[0]
	}
	if len(f.Cases) > 1 {
		others = "also in " + some(f.Cases[1:], 5)
	}
	return joinNonEmpty("; ", joinNonEmpty(" ", times, first), others)
}

// explanation is the message with all that follows it, for hosts that show the source themselves.
// The detail comes last, since GitHub cuts a long message.
func (f fault) explanation() string {
	lines := slices.Concat([]string{f.Message}, f.Context(), f.hintLines(), linesOf(f.Detail))
	for i, line := range lines {
		lines[i] = inert.Line(line)
	}
	return strings.Join(lines, "\n")
}

// title writes "race in blas/gemm (blas)".
func (f fault) title() string {
	title := joinNonEmpty(" in ", string(f.Rule), f.Kernel)
	if f.Team != "" {
		title += " (" + f.Team + ")"
	}
	return inert.Line(title)
}

// Kind is the word by which the fault is counted and filtered.
func (f fault) Kind() result.Kind {
	if f.fixed {
		return "fixed"
	}
	return result.KindOf(f.Finding)
}

// kinds are those of the faults that remain, the most urgent first.
var kinds = []result.Kind{"error", "warning", "note", "accepted", "old error", "old warning", "old note"}

// countOfKind writes "2 old errors", or nothing for none.
func countOfKind(n int, kind result.Kind) string {
	if n == 0 || kind == "accepted" {
		return counted(n, string(kind))
	}
	return plural(n, string(kind))
}
