package regression

import (
	"context"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

// Case is what users see as one case: a single one, or a generated family.
type Case struct {
	// Case.Status holds unless one of the findings is an error after the policy.
	result.Case
	ID model.CaseID
	// Selector is the name by which `owners test --case` finds it.
	Selector string
	// Inherited marks a case that the change dropped or edited, run as the base wrote it.
	Inherited bool
	// LostCheck is set if the case is not simulated, though the base's was.
	LostCheck bool
	Findings  []finding.Finding
	Trials    []Trial
}

// Single describes one run of a program that is no kernel of the repository.
func Single(name string, ran model.Outcome, files Files) *Result {
	id := model.CaseID{Name: ran.Case}
	only, _ := (&family{trials: []*trial{{run: &model.Run{Outcome: ran, ID: id}}}}).summary()
	only.Name, only.Findings = id.Label(false), ran.Findings
	newSources(files).quote(only.Findings)
	return &Result{Kernel: result.Kernel{Name: name, Missing: ran.Missing}, Cases: []Case{only}, Ran: true, Finished: ran.Finished}
}

func (s *tester) addCases(ctx context.Context, c *comparison) error {
	for _, f := range s.families(c) {
		summary, err := s.caseOf(ctx, c, f)
		if err != nil {
			return err
		}
		s.Result.Cases = append(s.Result.Cases, summary)
		s.Fixed = append(s.Fixed, f.fixed(c, summary.Name)...)
		for _, t := range f.trials {
			s.Kernel.Missing = append(s.Kernel.Missing, t.run.Missing...)
		}
	}
	s.Kernel.Missing = slices.Compact(slices.Sorted(slices.Values(s.Kernel.Missing)))
	finding.Sort(s.Fixed)
	s.Fixed = slices.CompactFunc(s.Fixed, func(a, b finding.Finding) bool {
		return a.Case == b.Case && siteOf(a, "") == siteOf(b, "")
	})
	return nil
}

func (s *tester) caseOf(ctx context.Context, c *comparison, f *family) (_ Case, err error) {
	summary, cost := f.summary()
	summary.Trials = f.exported()
	summary.Selector = summary.ID.Label(len(f.of.kernel.Manifest.Archs) > 1)
	if summary.Name = summary.Selector; summary.Inherited {
		summary.Name += " (base)"
	}
	if summary.Findings, err = s.fold(ctx, c, f); err != nil {
		return summary, err
	}
	if cost != "" {
		grown := finding.Cost.At(c.head.manifestPath, f.line(), cost)
		grown.New = true
		summary.Findings = append(summary.Findings, grown)
	}
	if f.showsNothing() {
		blind := finding.Untested.At(c.head.manifestPath, f.line(), summary.NotCompared)
		blind.Hint = "give the case inputs with finite results, or give the output a reference"
		summary.Findings = append(summary.Findings, blind)
	}
	if s.BaseFiles == nil && summary.NotCompared != "" {
		summary.NotCompared = "there is no reference, and no base revision to serve as one"
	}
	summary.LostCheck = slices.ContainsFunc(f.trials, func(t *trial) bool { return reports(t.run, finding.Unsupported) && c.lostCheck(t) })
	c.head.sources.quote(summary.Findings)
	for i := range summary.Findings {
		found := &summary.Findings[i]
		if summary.Inherited && found.File == f.of.kernel.Manifest.Path {
			found.Source = c.base.sources.line(c.base.manifestPath, found.Line)
		}
		if summary.LostCheck && found.Rule == finding.Unsupported {
			found.New, found.Message = true, found.Message+"; the kernel was simulated at the base revision, and has lost that check"
		}
	}
	return summary, nil
}

func reports(run *model.Run, rule finding.Rule) bool {
	return slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == rule })
}
