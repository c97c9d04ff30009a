// Package finding defines the one record that every check produces.
package finding

import (
	"cmp"
	"slices"
)

// Severity says how much a finding matters. Only errors block a merge.
type Severity string

// The severities, from the most to the least serious.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Finding is one problem at one place.
type Finding struct {
	Rule     Rule     `json:"rule"`
	Severity Severity `json:"severity"`
	// File is relative to the repository root, with forward slashes.
	File string `json:"file"`
	// Line and Column count from 1, Column in characters. Zero means unknown.
	Line    int    `json:"line"`
	Column  int    `json:"column,omitempty"`
	Team    string `json:"team,omitempty"`
	Kernel  string `json:"kernel,omitempty"`
	Case    string `json:"case,omitempty"`
	Message string `json:"message"`
	// New is false for a finding that the base revision has too. With no base, every finding is new.
	New bool `json:"new"`

	// Subject names what the finding is about, such as an ownership entry or an output. It holds no
	// line number, address or count, so that it identifies the finding in another revision.
	Subject string `json:"subject,omitempty"`
	// Count is how often the fault occurred at this place, where that is more than once.
	Count int `json:"count,omitempty"`
	// Source is the text of the line, kept so that a saved result can show it.
	Source string `json:"source,omitempty"`
	// Detail is text of several lines: the end of a log, or a case to paste into a manifest.
	Detail string `json:"detail,omitempty"`
	// Hint says what to do next.
	Hint    string     `json:"hint,omitempty"`
	Related []Location `json:"related,omitempty"`
	// Accepted quotes the waiver or commit trailer that lets the finding through.
	Accepted string    `json:"accepted,omitempty"`
	Mismatch *Mismatch `json:"mismatch,omitempty"`
}

// Location is a second place that a finding involves, such as the other side of a race.
type Location struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	// Team is set where the place is another team's, which the finding then concerns too.
	Team string `json:"team,omitempty"`
}

// Blocks reports whether the finding fails the verdict. An error that means "this was not checked"
// blocks even if the base has it too, because it is the change that goes unchecked.
func (f Finding) Blocks() bool {
	unchecked := f.Rule == Syntax || f.Rule == Unsupported || f.Rule == Untested
	return f.Severity == Error && f.Accepted == "" && (f.New || unchecked)
}

// FailsKernel is true of an error in a kernel itself, old or new.
func (f Finding) FailsKernel() bool {
	return f.Severity == Error && f.Accepted == "" && f.Rule != Unsupported && f.Rule != Untested
}

// Sort orders findings by place, so that the same findings always print the same bytes.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.Kernel, b.Kernel),
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Case, b.Case),
			cmp.Compare(a.Subject, b.Subject),
			cmp.Compare(a.Message, b.Message),
		)
	})
}
