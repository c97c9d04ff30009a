package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/owners/owners/internal/result"
)

// kernelDigest is a kernel with its findings.
type kernelDigest struct {
	result.Kernel
	faultSet
	// History and since are set in a report on several commits.
	History []result.Status
	since   []string
}

// State is the status in words.
func (k kernelDigest) State() string { return stateOf(k.Shown()) }

func stateOf(status result.Status) string { return cmp.Or(string(status), notRun) }

// notRun is the state of a kernel that was only listed.
const notRun = "not run"

// Tally writes "5 cases: 2 failed, 3 passed".
func (k kernelDigest) Tally() string { return caseTally(k.Cases) }

func caseTally(cases []result.Case) string {
	var statuses []result.Status
	for _, c := range cases {
		statuses = append(statuses, c.Status)
	}
	switch {
	case len(cases) == 0:
		return ""
	case !slices.ContainsFunc(statuses, func(s result.Status) bool { return s != result.Pass }):
		return plural(len(cases), "case")
	}
	return plural(len(cases), "case") + ": " + byStatus(statuses)
}

// Remarks say why the kernel ran, what limits its status, and which figures moved.
func (k kernelDigest) Remarks() []string { return append(k.Limits(), k.figures()...) }

// Limits are the remarks that are not figures.
func (k kernelDigest) Limits() []string {
	const mostReasons = 3
	lines := slices.Clone(k.since)
	for i, reason := range k.Because {
		if i == mostReasons && len(k.Because) > mostReasons+1 {
			lines = append(lines, fmt.Sprintf("and for %d more reasons", len(k.Because)-i))
			break
		}
		lines = append(lines, "because: "+reason)
	}
	return slices.Concat(lines, k.caveats(), k.caseNotes())
}

// caveats say what the kernel's status leaves out.
func (k kernelDigest) caveats() (lines []string) {
	if k.WritesNothing && k.Status == result.Pass {
		lines = append(lines, "not checked: no case writes an output")
	}
	if len(k.Missing) > 0 {
		lines = append(lines, "not simulated: "+some(k.Missing, 8))
	} else if i := slices.IndexFunc(k.Old, fault.unchecked); i >= 0 {
		// Old findings are only counted, but this one is why the change, or part of it, went unchecked.
		lines = append(lines, "not checked: "+joinNonEmpty(": ", k.Old[i].Place(), k.Old[i].Message))
	}
	if len(k.Old) > 0 {
		lines = append(lines, "already at the base: "+byRule(k.Old))
	}
	return lines
}

// caseNotes gives each distinct note once, with the cases that it is about.
func (k kernelDigest) caseNotes() []string {
	var notes []string
	cases := map[string][]string{}
	add := func(note, name string) {
		if cases[note] == nil {
			notes = append(notes, note)
		}
		cases[note] = append(cases[note], name)
	}
	for _, c := range k.Cases {
		if c.NotCompared != "" {
			add("not compared: "+c.NotCompared, c.Name)
		}
		for _, note := range c.Notes {
			add("note: "+note, c.Name)
		}
	}
	for i, note := range notes {
		if len(cases[note]) < len(k.Cases) {
			notes[i] += " (" + some(cases[note], 3) + ")"
		}
	}
	return notes
}
