package regression

import (
	"cmp"
	"maps"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/result"
)

// family is the trials that users see as one case.
type family struct {
	of     revisionRuns
	trials []*trial
}

func (s *tester) families(c *comparison) []*family {
	var families []*family
	for i, t := range c.trials {
		if last := c.trials[max(i-1, 0)]; i == 0 || last.inherited != t.inherited || !sameFamily(last.run.ID, t.run.ID) {
			families = append(families, &family{of: s.head})
		}
		last := families[len(families)-1]
		if last.trials = append(last.trials, t); t.inherited {
			last.of = s.inherited
		}
	}
	return families
}

func sameFamily(a, b model.CaseID) bool { return a.Arch == b.Arch && a.Name == b.Name }

// line is where the manifest declares the family. A kernel that checks itself declares none.
func (f *family) line() int {
	if declared := f.trials[0].run.Sample.Case; declared != nil {
		return declared.Line
	}
	return 0
}

// summary sums the family's counters, and says which grew over the cases that both revisions finished.
func (f *family) summary() (summary Case, cost string) {
	summary.ID, summary.Inherited, summary.Status = f.trials[0].run.ID, f.trials[0].inherited, f.status()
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
		if t.run.Finished && !t.retyped && whyNotCompared(t.base, t.run) == "" {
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

func (f *family) status() result.Status {
	switch {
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

func finished(run *model.Run) bool { return run.Finished }

// fixed lists, once each, the base's faults that no case of the family has or might have any more.
func (f *family) fixed(c *comparison, name string) []finding.Finding {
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
				if old.Case = name; t.base == nil || t.base.ID.IsBuild() {
					old.Case = model.CaseID{}.Label(false)
				}
				old.Source = c.base.sources.line(old.File, old.Line)
				fixed = append(fixed, old)
			}
		}
	}
	return fixed
}
