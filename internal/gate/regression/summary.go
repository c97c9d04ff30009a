package regression

import (
	"context"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

func (s *session) summarise(ctx context.Context, c *comparison) error {
	for _, f := range s.families(c) {
		findings, err := s.fold(ctx, c, f)
		if err != nil {
			return err
		}
		summary, cost := f.figures()
		if cost != "" {
			grown := finding.Cost.At(c.head.manifestPath, f.line(), cost)
			grown.New = true
			findings = append(findings, grown)
		}
		if f.showsNothing() {
			blind := finding.Untested.At(c.head.manifestPath, f.line(), summary.NotCompared)
			blind.Hint = "give the case inputs with finite results, or give the output a reference"
			findings = append(findings, blind)
		}
		for i := range findings {
			findings[i].Case = f.name
		}
		findings = s.add(findings, f.trials[0].inherited)
		if slices.ContainsFunc(f.trials, func(t *trial) bool { return reports(t.run, finding.Unsupported) && c.lostCheck(t) }) {
			escalate(findings)
		}
		summary.Status = f.status(findings)
		if s.BaseFiles == nil && summary.NotCompared != "" {
			summary.NotCompared = "there is no reference, and no base revision to serve as one"
		}
		s.Kernel.Cases = append(s.Kernel.Cases, summary)
		s.Fixed = append(s.Fixed, f.fixed(c)...)
		for _, t := range f.trials {
			s.Kernel.Missing = append(s.Kernel.Missing, t.run.Missing...)
		}
	}
	return nil
}

func reports(run *model.Run, rule finding.Rule) bool {
	return slices.ContainsFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == rule })
}

// escalate comes after the policy: a level that is set for kernels which never ran does not allow a
// change to take away a check. Only switching the rule off does.
func escalate(findings []finding.Finding) {
	for i := range findings {
		if f := &findings[i]; f.Rule == finding.Unsupported {
			f.Severity, f.New = finding.Error, true
			f.Message += "; the kernel was simulated at the base revision, and has lost that check"
		}
	}
}
