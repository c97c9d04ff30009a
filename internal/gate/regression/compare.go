package regression

import (
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// trial is a run of head's source, set against the base's.
type trial struct {
	run *model.Run
	// base is the same case at the base revision, or nil.
	base *model.Run
	// inherited marks a case that the change dropped or edited, run as the base wrote it.
	inherited bool

	findings, fixed []finding.Finding
	notCompared     string
	// showsNothing marks a run whose likeness to the base says nothing about the change.
	showsNothing bool
}

// sameCase reports whether both runs were asked the same, so that any difference is the source's.
func (t *trial) sameCase() bool { return t.base != nil && t.base.Definition == t.run.Definition }

// counterpart prefers the case that asks the same, whatever its name.
func counterpart(run *model.Run, among []*model.Run) *model.Run {
	sameName := func(other *model.Run) bool { return other.ID == run.ID }
	sameDefinition := func(other *model.Run) bool { return other.ID.Arch == run.ID.Arch && other.Definition == run.Definition }
	both := func(other *model.Run) bool { return sameName(other) && sameDefinition(other) }
	for _, same := range []func(*model.Run) bool{both, sameDefinition, sameName} {
		if i := slices.IndexFunc(among, same); i >= 0 {
			return among[i]
		}
	}
	return nil
}

// comparison judges the trials of one kernel. With no base, it has no runs on that side.
type comparison struct {
	base, head *side
	trials     []*trial
	// baseSite maps each site of head to the base's, where it has one.
	baseSite map[site]site
}

func compare(base, head *side, inherited []*model.Run) *comparison {
	c := &comparison{base: base, head: head}
	all := slices.Concat(head.runs, inherited)
	c.baseSite = (&matcher{base: base, head: head, maps: map[string]lineMap{}}).match(head.sites(all))
	for i, run := range all {
		c.trials = append(c.trials, &trial{run: run, base: counterpart(run, base.runs), inherited: i >= len(head.runs)})
	}
	for _, t := range c.trials {
		for _, f := range t.run.Findings {
			f.New = c.isNew(t, f)
			t.findings = append(t.findings, f)
		}
		if t.run.Finished {
			t.fixed = c.fixed(t)
			c.compareResults(t)
		}
	}
	return c
}

func (c *comparison) isNew(t *trial, f finding.Finding) bool {
	old, known := c.baseSite[c.head.siteOf(f)]
	switch {
	case !known:
		return true
	case t.base != nil && slices.Contains(c.base.sites([]*model.Run{t.base}), old):
		return f.Mismatch != nil && (!t.base.SameInputs(t.run) || worsened(t.base.Checks[f.Subject], t.run.Checks[f.Subject]))
	case t.sameCase() && t.base.Finished, f.Rule == finding.WrongResult, f.Rule == finding.Timeout:
		return true
	default:
		// The base never ran this case to its end, but other cases show the fault there. Whoever adds
		// a test does not answer for that.
		return false
	}
}

// fixed lists the base's findings that a finished trial no longer has.
func (c *comparison) fixed(t *trial) []finding.Finding {
	base := t.base
	if base == nil {
		// What kept the base from building kept it from naming its cases.
		base = counterpart(&model.Run{ID: model.CaseID{Arch: t.run.ID.Arch}}, c.base.runs)
	}
	if base == nil || base.Finished && !t.sameCase() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(base.Findings), func(old finding.Finding) bool {
		return slices.ContainsFunc(t.run.Findings, func(f finding.Finding) bool {
			return c.baseSite[c.head.siteOf(f)] == c.base.siteOf(old)
		})
	})
}

func (c *comparison) compareResults(t *trial) {
	if reason := whyNotCompared(t.base, t.run); reason != "" {
		if needsBase(t.run) {
			t.notCompared = reason
		}
		return
	}
	changed, skipped := changedOutputs(t.base, t.run, c.head.manifestPath)
	if len(skipped) > 0 {
		t.notCompared = "the base revision has no result to compare " + strings.Join(skipped, " and ") + " with"
	}
	if name := degenerate(t.run); name != "" && len(changed) == 0 {
		t.notCompared = "most of " + name + " is NaN or infinite, which a changed computation may well give too"
		t.showsNothing = true
	}
	if len(changed) > 0 && !t.sameCase() && c.ranAsInherited(t.base) {
		// The edit to the case may explain the difference. The base's own form of it decides.
		changed, t.notCompared = nil, "the case was edited; its earlier form was compared instead"
	}
	if slices.ContainsFunc(t.fixed, func(f finding.Finding) bool { return f.Severity == finding.Error }) {
		for i := range changed {
			changed[i].Severity = finding.Note
			changed[i].Message += " (the change fixes an error in this case)"
		}
	}
	for _, f := range append(changed, worseResources(t.base.Resources, t.run.Resources, t.run.ID.Arch)...) {
		f.New = true
		t.findings = append(t.findings, f)
	}
}

func (c *comparison) ranAsInherited(base *model.Run) bool {
	return slices.ContainsFunc(c.trials, func(t *trial) bool { return t.inherited && t.base == base && t.run.Finished })
}

// lostCheck reports whether a trial that is not simulated was at the base.
func (c *comparison) lostCheck(t *trial) bool {
	if t.base != nil {
		return t.base.Finished
	}
	ranOnArch := func(run *model.Run) bool { return run.Finished && run.ID.Arch == t.run.ID.Arch }
	if t.run.ID.IsBuild() && slices.ContainsFunc(c.base.runs, ranOnArch) {
		return true
	}
	return slices.ContainsFunc(c.base.runs, finished) && !slices.ContainsFunc(c.head.runs, finished)
}
