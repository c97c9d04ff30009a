package search

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
)

// comparePlans judges the host code by its own answers. A call that both revisions plan alike has the
// base for its reference, whether or not the kernel can run. One pair stands for each fault.
func (s *searcher) comparePlans() {
	candidates := slices.Clone(s.pool)
	// The repository's own calls speak first, and then the smallest.
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		switch {
		case a.given == b.given:
			return a.elements - b.elements
		case a.given:
			return -1
		default:
			return 1
		}
	})
	takesAny := slices.ContainsFunc(s.pool, func(c *candidate) bool { return c.head.Launch != nil })
	reported := map[string]finding.Severity{}
	for _, c := range candidates {
		if c.plannedAlike() {
			s.Alike, s.Plans = s.Alike.Merge(c.head.Coverage), s.Plans+1
			continue
		}
		s.Unjudged = s.Unjudged.Merge(c.head.Coverage)
		faults := s.faultsOfPlan(c, takesAny)
		if len(faults) == 0 || c.ran {
			continue
		}
		// A warning must not stand for an error that a later call has at the same place.
		if place := fmt.Sprint(faults[0].Rule, faults[0].File, faults[0].Line); reported[place] != finding.Error && reported[place] != faults[0].Severity {
			reported[place] = faults[0].Severity
			pair := s.pairOf(c, c.head.Call)
			pair.Head = &model.Run{Outcome: model.Outcome{Findings: faults}}
			if s.planningBase() != nil {
				pair.Base = &model.Run{Outcome: model.Outcome{Findings: c.base.Findings, Finished: len(c.base.Findings) == 0}}
			}
			s.Pairs = append(s.Pairs, pair)
		}
	}
	// Equal plans say nothing of what a header that both sides include does to the kernel.
	s.Unjudged = s.Unjudged.Merge(s.Alike)
	for _, name := range s.head.KernelFiles {
		delete(s.Alike, name)
	}
}

func (c *candidate) plannedAlike() bool {
	if c.base.Launch != nil && c.head.Launch != nil {
		return c.base.Launch.Digest == c.head.Launch.Digest
	}
	return c.base.Refusal != nil && c.head.Refusal != nil
}

func (s *searcher) faultsOfPlan(c *candidate, takesAny bool) []finding.Finding {
	switch {
	case len(c.head.Missing) > 0:
		if c.base.Launch != nil && c.given {
			return c.head.Findings
		}
	case len(c.head.Findings) > 0:
		// A guess that no revision can plan was probably no valid call.
		if c.given || s.planningBase() != nil && len(c.base.Findings) == 0 {
			return onFewCores(c.head.Call, c.head.Findings)
		}
	case c.head.Refusal != nil && c.base.Launch != nil && !s.expectedRefusals[cases.Fingerprint(c.head.Call)]:
		f := *c.head.Refusal
		f.Message += "; the base revision took it"
		if !c.given && takesAny {
			// Changes often mean to refuse more. Only a case that the repository still wants shows that this one did not.
			f.Severity = finding.Warning
		}
		return []finding.Finding{f}
	}
	return nil
}

// onFewCores softens the faults of a plan for fewer cores than any chip has. Host code may rightly keep
// some cores back, and then has none left.
func onFewCores(call model.Call, faults []finding.Finding) []finding.Finding {
	if call.Cores == 0 {
		return faults
	}
	faults = slices.Clone(faults)
	for i := range faults {
		faults[i].Severity = finding.Warning
	}
	return faults
}
