package regression

import (
	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

// Single is the verdict on one run of a program that is no kernel of the repository.
func Single(name string, ran model.Outcome, files Files, policy func([]finding.Finding) []finding.Finding) Verdict {
	only := family{name: ran.Case, trials: []*trial{{run: &model.Run{Outcome: ran}}}}
	findings, text := policy(ran.Findings), newSources(files)
	for i := range findings {
		f := &findings[i]
		f.Kernel, f.Case, f.Source = name, ran.Case, text.line(f.File, f.Line)
	}
	summary, _ := only.figures()
	summary.Status = only.status(findings)
	return Verdict{Findings: findings, Kernel: result.Kernel{Name: name, Status: summary.Status, Missing: ran.Missing, Cases: []result.Case{summary}}}
}
