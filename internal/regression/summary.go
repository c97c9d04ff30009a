package regression

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/manifest"
	"github.com/owners/owners/internal/outcome"
	"github.com/owners/owners/internal/result"
)

// InheritedSuffix ends the name of a case that was run as the base wrote it.
const InheritedSuffix = " (base)"

// caseName is the name that users see. All the cases of a generated family share it.
func caseName(run *outcome.Run, archs int) string {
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
		name := caseName(t.run, len(of.kernel.Manifest().Archs)) + suffix
		if len(families) == 0 || families[len(families)-1].name != name {
			families = append(families, &family{name: name, stand: of})
		}
		last := families[len(families)-1]
		last.trials = append(last.trials, t)
	}
	return families
}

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

func reports(run *outcome.Run, rule finding.Rule) bool {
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

func (f *family) spec() *manifest.CaseSpec {
	specs := f.stand.kernel.Manifest().Cases
	if i := slices.IndexFunc(specs, func(spec *manifest.CaseSpec) bool { return spec.Name == f.trials[0].run.Family }); i >= 0 {
		return specs[i]
	}
	// A kernel that checks itself declares no cases.
	return &manifest.CaseSpec{}
}

func (f *family) line() int { return f.spec().Line }

func (f *family) sample(t *trial) manifest.Sample {
	samples := f.spec().Samples
	if i := slices.IndexFunc(samples, func(sample manifest.Sample) bool { return sample.Name == t.run.Case }); i >= 0 {
		return samples[i]
	}
	return manifest.Sample{}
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
	case slices.ContainsFunc(f.trials, func(t *trial) bool { return !t.run.Finished || reports(t.run, finding.Untested) }):
		return result.Untested
	default:
		return result.Pass
	}
}

// fails is true of an error in the kernel, old or new.
func fails(f finding.Finding) bool {
	return f.Severity == finding.Error && f.Accepted == "" && f.Rule != finding.Unsupported && f.Rule != finding.Untested
}

// failsKernel leaves out what a case said at the base already, before the change corrected that case.
func failsKernel(f finding.Finding) bool {
	return fails(f) && (f.New || !strings.HasSuffix(f.Case, InheritedSuffix))
}

func finished(run *outcome.Run) bool { return run.Finished }

// fixed lists, once each, the base's faults that no case of the family has or might have any more.
func (f *family) fixed(c *comparison) []finding.Finding {
	remaining := map[site]bool{}
	for _, t := range f.trials {
		for _, found := range t.run.Findings {
			remaining[c.baseSite[c.head.siteOf(found)]] = true
		}
		if !t.run.Finished && t.base != nil {
			for _, at := range c.base.sites([]*outcome.Run{t.base}) {
				remaining[at] = true
			}
		}
	}
	var fixed []finding.Finding
	for _, t := range f.trials {
		for _, old := range t.fixed {
			if at := c.base.siteOf(old); !remaining[at] {
				remaining[at] = true
				if old.Case != outcome.BuildCase {
					old.Case = f.name
				}
				old.Source = c.base.sources.line(old.File, old.Line)
				fixed = append(fixed, old)
			}
		}
	}
	return fixed
}

// conclude sets the kernel's status from its cases, and completes its findings.
func (s *session) conclude() {
	has := func(status result.Status) bool {
		return slices.ContainsFunc(s.Kernel.Cases, func(c result.Case) bool { return c.Status == status })
	}
	k := cmp.Or(s.Head, s.Base)
	switch {
	case k.Manifest() == nil:
		s.Kernel.Status = result.Fail
	case slices.ContainsFunc(s.Findings, failsKernel):
		s.Kernel.Status = result.Fail
		if !slices.ContainsFunc(s.Findings, finding.Finding.Blocks) && !slices.ContainsFunc(s.head.runs, finished) {
			// The old error does not block, but it has kept the change from being checked.
			s.reportUntested(k.Manifest())
		}
	case has(result.Unsupported):
		s.Kernel.Status = result.Unsupported
	case has(result.Pass) && len(s.head.runs) > 0:
		s.Kernel.Status = result.Pass
	default:
		s.Kernel.Status = result.Untested
		s.reportUntested(k.Manifest())
	}
	if m := k.Manifest(); m != nil {
		s.Kernel.Target = string(m.Target)
	}
	slices.Sort(s.Kernel.Missing)
	s.Kernel.Missing = slices.Compact(s.Kernel.Missing)
	finding.Sort(s.Fixed)
	s.Fixed = slices.CompactFunc(s.Fixed, func(a, b finding.Finding) bool {
		return a.Case == b.Case && siteOf(a, "") == siteOf(b, "")
	})
	head, base := newSources(s.HeadFiles), newSources(s.BaseFiles)
	for i := range s.Findings {
		f, from := &s.Findings[i], head
		file := f.File
		if k := s.inherited.kernel; k != nil && k.HasTests() && strings.HasSuffix(f.Case, InheritedSuffix) && file == k.Manifest().Path {
			from, file = base, s.Base.Manifest().Path
		}
		f.Source = from.line(file, f.Line)
	}
}

func (s *session) reportUntested(m *manifest.Manifest) {
	if slices.ContainsFunc(s.Findings, func(f finding.Finding) bool { return f.Rule == finding.Untested }) {
		return
	}
	f := finding.Untested.At(cmp.Or(s.Head, s.Base).OwnSources()[0], 0, "none of the kernel's cases ran to its end")
	if len(s.head.runs) == 0 {
		f.Message, f.Hint = "the kernel has no cases", "add a kernel.yaml with cases to "+s.Kernel.Name
	}
	if path.Base(m.Path) == manifest.FileName {
		f.File = m.Path
	}
	f.New = s.Base == nil || slices.ContainsFunc(s.base.runs, finished)
	s.add([]finding.Finding{f}, false)
}
