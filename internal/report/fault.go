package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/inert"
	"github.com/owners/owners/internal/result"
)

// fault adds the words that every format uses.
type fault struct {
	result.Fault
	fixed bool
}

// faultsOf folds repeats, and puts what blocks first.
func faultsOf(findings []finding.Finding, fixed bool) []fault {
	var faults []fault
	for _, f := range result.Fold(findings) {
		faults = append(faults, fault{f, fixed})
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return urgency(a.Finding) - urgency(b.Finding) })
	return faults
}

// urgency is lowest for what the reader must see first.
func urgency(f finding.Finding) int {
	switch {
	case f.Blocks():
		return 0
	case !f.New:
		return 4
	case f.Accepted != "":
		return 3
	case f.Severity == finding.Note:
		return 2
	}
	return 1
}

// Label is the word before the fault's message.
func (f fault) Label() string {
	switch {
	case f.fixed:
		return "fixed"
	case f.Accepted != "":
		return "accepted"
	case !f.New && !f.Blocks():
		return "old " + string(f.Severity)
	}
	return string(f.Severity)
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

// hintsOf lists what to do next, each thing once. Among several, advice says which rule it is for;
// a command speaks for itself.
func hintsOf(faults []fault) []string {
	var hints []string
	rules := map[string]finding.Rule{}
	for _, f := range faults {
		if hint := strings.TrimSpace(f.Hint); hint != "" && f.Accepted == "" && rules[hint] == "" {
			hints, rules[hint] = append(hints, hint), f.Rule
		}
	}
	for i, hint := range hints {
		if len(hints) > 1 && !strings.Contains(hint, "owners ") {
			hints[i] = fmt.Sprintf("%s: %s", rules[hint], hint)
		}
	}
	return hints
}

// explanation is the message with all that follows it, for hosts that show the source themselves.
func (f fault) explanation() string {
	lines := slices.Concat([]string{f.Message}, f.Context(), linesOf(f.Detail), linesOf(f.Hint))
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

// Age is new, old or fixed.
func (f fault) Age() string {
	switch {
	case f.fixed:
		return "fixed"
	case f.New:
		return "new"
	}
	return "old"
}
