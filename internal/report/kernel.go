package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/internal/result"
)

// kernelDigest is a kernel with its findings.
type kernelDigest struct {
	result.Kernel
	faultSet
	// History and since are set in a report on several commits.
	History []result.Status
	since   string
}

// State is the status in words.
func (k kernelDigest) State() string { return cmp.Or(string(k.Status), notRun) }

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
	var lines []string
	if k.since != "" {
		lines = append(lines, k.since)
	}
	for i, reason := range k.Because {
		if i == mostReasons && len(k.Because) > mostReasons+1 {
			lines = append(lines, fmt.Sprintf("and for %d more reasons", len(k.Because)-i))
			break
		}
		lines = append(lines, "because: "+reason)
	}
	if len(k.Missing) > 0 {
		lines = append(lines, "not simulated: "+some(k.Missing, 8))
	}
	if len(k.Old) > 0 {
		lines = append(lines, "already at the base: "+byRule(k.Old))
	}
	return append(lines, k.caseNotes()...)
}

func (k kernelDigest) figures() []string {
	lines := k.counterChanges()
	for _, c := range k.Cases {
		for _, head := range c.Resources {
			if line := resourceChange(c, head); line != "" {
				lines = append(lines, line)
			}
		}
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

// counterChanges gives each counter that moved once, in the case where it moved most.
func (k kernelDigest) counterChanges() []string {
	type change struct {
		line  string
		size  float64
		cases int
	}
	changes := map[string]change{}
	for _, c := range k.Cases {
		if len(c.BaseCounters) == 0 || len(c.Counters) == 0 {
			continue
		}
		for _, name := range counterNames(c) {
			base, head := c.BaseCounters[name], c.Counters[name]
			if base == head {
				continue
			}
			largest := changes[name]
			largest.cases++
			if size := math.Abs(math.Log(float64(head+1) / float64(base+1))); largest.line == "" || size > largest.size {
				largest.size, largest.line = size, fmt.Sprintf("%s %d → %d in case %s", name, base, head, c.Name)
			}
			changes[name] = largest
		}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		line := changes[name].line
		if others := changes[name].cases - 1; others > 0 {
			line += ", and changed in " + plural(others, "other")
		}
		lines = append(lines, line)
	}
	return lines
}

// counterNames includes the counters of either side, since a back end may leave out a zero.
func counterNames(c result.Case) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(c.Counters)), maps.Keys(c.BaseCounters))
	slices.Sort(names)
	return slices.Compact(names)
}

// resourceFigure is one column of a resource report.
type resourceFigure struct {
	name string
	// always marks the figures that are worth showing when they are zero.
	always bool
	of     func(outcome.Resources) int
}

var resourceFigures = []resourceFigure{
	{"waves", true, func(r outcome.Resources) int { return r.Occupancy }},
	{"SGPRs", true, func(r outcome.Resources) int { return r.SGPRs }},
	{"of them reserved", false, func(r outcome.Resources) int { return r.ReservedSGPRs }},
	{"VGPRs", true, func(r outcome.Resources) int { return r.VGPRs }},
	{"AGPRs", false, func(r outcome.Resources) int { return r.AGPRs }},
	{"LDS bytes", false, func(r outcome.Resources) int { return r.LDSBytes }},
	{"scratch bytes", false, func(r outcome.Resources) int { return r.ScratchBytes }},
	{"SGPR spills", false, func(r outcome.Resources) int { return r.SGPRSpills }},
	{"VGPR spills", false, func(r outcome.Resources) int { return r.VGPRSpills }},
}

// baseResources finds the function at the base. A function that is new stands for itself.
func baseResources(c result.Case, head outcome.Resources) (base outcome.Resources, found bool) {
	i := slices.IndexFunc(c.BaseResources, func(r outcome.Resources) bool { return r.Function == head.Function })
	if i < 0 {
		return head, false
	}
	return c.BaseResources[i], true
}

// resourceChange describes a function's resources, unless they are as at the base.
func resourceChange(c result.Case, head outcome.Resources) string {
	base, compared := baseResources(c, head)
	var parts []string
	changed := false
	for _, figure := range resourceFigures {
		before, after := figure.of(base), figure.of(head)
		changed = changed || before != after
		if before != after || after != 0 || figure.always {
			parts = append(parts, movement(before, after)+" "+figure.name)
		}
	}
	if compared && !changed {
		return ""
	}
	return joinNonEmpty("; ", fmt.Sprintf("%s (%s): %s", head.Function, c.Name, strings.Join(parts, ", ")), head.Limit)
}

// movement writes "8 → 6", or "8" for a figure that stayed.
func movement[N int | int64](base, head N) string {
	if base == head {
		return fmt.Sprint(head)
	}
	return fmt.Sprintf("%d → %d", base, head)
}
