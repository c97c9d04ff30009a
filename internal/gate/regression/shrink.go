package regression

import (
	"context"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/sim"
)

// shrinkRuns bounds the search by a count and not a time, so that it ends alike on every machine.
const shrinkRuns = 400

// shrinker looks for a smaller generated case that has the same fault.
type shrinker struct {
	head *sim.KernelRunner
	// base is nil if the fault can be seen without it.
	base         *sim.KernelRunner
	id           model.CaseID
	manifestPath string
}

// shrink returns the smallest case that it finds, and the finding as that case has it.
func (s shrinker) shrink(ctx context.Context, sample model.Sample, f finding.Finding) (sighting, error) {
	fault := siteOf(f, s.manifestPath)
	budget := shrinkRuns
	for improved := true; improved; {
		improved = false
		for smaller := range sample.Smaller() {
			if budget--; budget < 0 {
				break
			}
			findings, err := s.try(ctx, smaller)
			if err != nil {
				return sighting{}, err
			}
			if slices.ContainsFunc(findings, func(g finding.Finding) bool { return g.Rule == finding.Timeout }) {
				// Each further try might take as long.
				break
			}
			if i := slices.IndexFunc(findings, func(g finding.Finding) bool { return siteOf(g, s.manifestPath) == fault }); i >= 0 {
				sample, f, improved = smaller, findings[i], true
				break
			}
		}
	}
	f.New = true
	return sighting{f, sample}, nil
}

func (s shrinker) try(ctx context.Context, sample model.Sample) ([]finding.Finding, error) {
	head, err := s.head.Run(ctx, s.id, sample)
	if err != nil {
		return nil, err
	}
	if s.base == nil || !head.Finished {
		return head.Findings, nil
	}
	var base *model.Run
	if base, err = s.base.Run(ctx, s.id, sample); err != nil || whyNotCompared(base, head) != "" {
		return nil, err
	}
	if slices.ContainsFunc(base.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		// A case in which the base is at fault would show nothing about the change.
		return base.Findings, nil
	}
	changed, _ := changedOutputs(base, head, s.manifestPath)
	return changed, nil
}
