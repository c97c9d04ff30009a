package regression

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

// InheritedSuffix ends the name of a case that was run as the base wrote it.
const InheritedSuffix = " (base)"

// caseName is the name that users see. All the cases of a generated family share it.
func caseName(run *model.Run, archs int) string {
	if archs > 1 {
		return run.Family + "@" + run.Arch
	}
	return run.Family
}

// family is the trials that users see as one case.
type family struct {
	name   string
	stand  stand
	trials []*trial
}

func (s *session) families(c *comparison) []*family {
	var families []*family
	for _, t := range c.trials {
		of, suffix := s.head, ""
		if t.inherited {
			of, suffix = s.inherited, InheritedSuffix
		}
		name := caseName(t.run, len(manifestOf(of.kernel).Archs)) + suffix
		if len(families) == 0 || families[len(families)-1].name != name {
			families = append(families, &family{name: name, stand: of})
		}
		last := families[len(families)-1]
		last.trials = append(last.trials, t)
	}
	return families
}

func (f *family) spec() *model.CaseSpec {
	specs := manifestOf(f.stand.kernel).Cases
	if i := slices.IndexFunc(specs, func(spec *model.CaseSpec) bool { return spec.Name == f.trials[0].run.Family }); i >= 0 {
		return specs[i]
	}
	// A kernel that checks itself declares no cases.
	return &model.CaseSpec{}
}

func (f *family) line() int { return f.spec().Line }

func (f *family) sample(t *trial) model.Sample {
	samples := f.spec().Samples
	if i := slices.IndexFunc(samples, func(sample model.Sample) bool { return sample.Name == t.run.Case }); i >= 0 {
		return samples[i]
	}
	return model.Sample{}
}

// figures sums the family's counters, and says which grew over the cases that both revisions finished.
func (f *family) figures() (summary result.Case, cost string) {
	summary.Name = f.name
	var compared map[string]int64
	for _, t := range f.trials {
		summary.Counters = addCounters(summary.Counters, t.run.Counters)
		summary.Resources = append(summary.Resources, t.run.Resources...)
		summary.NotCompared = cmp.Or(summary.NotCompared, t.notCompared)
		for _, note := range t.run.Notes {
			if !slices.Contains(summary.Notes, note) {
				summary.Notes = append(summary.Notes, note)
			}
		}
		if t.run.Finished && whyNotCompared(t.base, t.run) == "" {
			compared = addCounters(compared, t.run.Counters)
			summary.BaseCounters = addCounters(summary.BaseCounters, t.base.Counters)
			summary.BaseResources = append(summary.BaseResources, t.base.Resources...)
		}
	}
	cost = grownCounters(summary.BaseCounters, compared)
	if !maps.Equal(compared, summary.Counters) {
		// Sums over different cases, side by side, would suggest a change that is not there.
		summary.BaseCounters = nil
	}
	return summary, cost
}

func (f *family) status(findings []finding.Finding) result.Status {
	switch {
	case slices.ContainsFunc(findings, fails):
		return result.Fail
	case slices.ContainsFunc(f.trials, func(t *trial) bool { return reports(t.run, finding.Unsupported) }):
		return result.Unsupported
	case slices.ContainsFunc(f.trials, func(t *trial) bool { return !t.run.Finished || reports(t.run, finding.Untested) }), f.showsNothing():
		return result.Untested
	default:
		return result.Pass
	}
}

func (f *family) showsNothing() bool {
	return !slices.ContainsFunc(f.trials, func(t *trial) bool { return !t.showsNothing })
}

// fails is true of an error in the kernel, old or new.
func fails(f finding.Finding) bool {
	return f.Severity == finding.Error && f.Accepted == "" && f.Rule != finding.Unsupported && f.Rule != finding.Untested
}

// failsKernel leaves out what a case said at the base already, before the change corrected that case.
func failsKernel(f finding.Finding) bool {
	return fails(f) && (f.New || !strings.HasSuffix(f.Case, InheritedSuffix))
}

func finished(run *model.Run) bool { return run.Finished }

// fixed lists, once each, the base's faults that no case of the family has or might have any more.
func (f *family) fixed(c *comparison) []finding.Finding {
	remaining := map[site]bool{}
	for _, t := range f.trials {
		for _, found := range t.run.Findings {
			remaining[c.baseSite[c.head.siteOf(found)]] = true
		}
		if !t.run.Finished && t.base != nil {
			for _, at := range c.base.sites([]*model.Run{t.base}) {
				remaining[at] = true
			}
		}
	}
	var fixed []finding.Finding
	for _, t := range f.trials {
		for _, old := range t.fixed {
			if at := c.base.siteOf(old); !remaining[at] {
				remaining[at] = true
				if old.Case != model.BuildCase {
					old.Case = f.name
				}
				old.Source = c.base.sources.line(old.File, old.Line)
				fixed = append(fixed, old)
			}
		}
	}
	return fixed
}
