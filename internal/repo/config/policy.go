package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/base/paths"
)

// Off is the level of a rule whose findings are dropped.
const Off finding.Severity = "off"

// Waiver lets findings through. A finding must fit every field that is set.
type Waiver struct {
	Rule finding.Rule
	// Path and Kernel are files, folders or globs.
	Path, Kernel string
	Team         string
	Reason       string
	line         int
}

// ownershipRules are those that `owners check` decides.
var ownershipRules = []finding.Rule{
	finding.StaleEntry, finding.ForeignEntry, finding.DuplicateTeam, finding.DuplicateEntry, finding.Overlap,
	finding.ShadowedEntry, finding.Unowned,
}

func (w Waiver) matches(f finding.Finding) bool {
	// A broad waiver must not hide a file that could not be read, nor stand in for an approval.
	needsName := f.Rule == finding.Syntax || f.Rule == finding.Approval
	if w.Rule != f.Rule && (w.Rule != "" || needsName) {
		return false
	}
	// All findings about entries lie in one file, so a path also picks them by what the entry names.
	atPath := paths.Covers(w.Path, f.File) || slices.Contains(ownershipRules, f.Rule) &&
		slices.ContainsFunc(strings.Split(f.Subject, " & "), func(named string) bool { return paths.Covers(w.Path, named) })
	return (w.Path == "" || atPath) && (w.Kernel == "" || paths.Covers(w.Kernel, f.Kernel)) && (w.Team == "" || w.Team == f.Team)
}

// Waives reports whether a waiver accepts the finding.
func (s *Settings) Waives(f finding.Finding) bool {
	return slices.ContainsFunc(s.Waivers, func(w Waiver) bool { return w.matches(f) })
}

// Apply returns the findings with the severities of the settings, less those of rules that are off,
// and with the reason of the waiver that accepts each.
func (s *Settings) Apply(findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		level, set := s.Rules[f.Rule]
		// A check lowers a finding to a note when it knows that this one is no fault.
		excused := f.Severity == finding.Note && f.Rule.Severity() != finding.Note
		switch {
		case level == Off:
			continue
		case set && !excused:
			f.Severity = level
		}
		if i := slices.IndexFunc(s.Waivers, func(w Waiver) bool { return w.matches(f) }); i >= 0 && f.Accepted == "" {
			f.Accepted = fmt.Sprintf("%s (%s:%d)", s.Waivers[i].Reason, FileName, s.Waivers[i].line)
		}
		kept = append(kept, f)
	}
	return kept
}

// Coverage says what a run looked at, and so which waivers it can call unused.
type Coverage struct {
	Ownership bool
	// Kernels are those that ran, and AllKernels is set if the repository has no others.
	Kernels    []string
	AllKernels bool
	// HasBase is set when the settings are the base's, and so not the change's doing.
	HasBase bool
}

// comparisonRules need a base revision and a change that provokes them, so no run shows them to be gone.
var comparisonRules = []finding.Rule{
	finding.ChangedResult, finding.Cost, finding.Occupancy, finding.Spill, finding.WeakenedTest, finding.Approval, finding.LostOwner,
}

func (c Coverage) decides(w Waiver) bool {
	kernels := c.AllKernels || slices.Contains(c.Kernels, w.Kernel)
	switch {
	case slices.Contains(comparisonRules, w.Rule):
		return false
	case slices.Contains(ownershipRules, w.Rule):
		return c.Ownership
	case w.Kernel == "" && (w.Rule == "" || w.Rule == finding.Syntax):
		return c.Ownership && kernels
	}
	return kernels
}

// UnusedWaivers reports the waivers that match none of a run's findings, taken before Apply. The
// result has been through Apply.
func (s *Settings) UnusedWaivers(findings []finding.Finding, covered Coverage) []finding.Finding {
	var unused []finding.Finding
	for _, w := range s.Waivers {
		if covered.decides(w) && !slices.ContainsFunc(findings, w.matches) {
			f := finding.UnusedWaiver.At(FileName, w.line, fmt.Sprintf("the waiver %q matches no finding", w.Reason))
			f.Subject, f.Team, f.New, f.Hint = w.Reason, w.Team, !covered.HasBase, "remove the waiver"
			unused = append(unused, f)
		}
	}
	return (&Settings{Rules: s.Rules}).Apply(unused)
}
