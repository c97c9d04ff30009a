package regression

import (
	"maps"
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
	// compared marks a run with an output that was compared with the base's.
	compared bool
	// retyped marks a unit test that the change edits to use other element types.
	retyped bool
	// differsThroughEdit marks a unit test whose edit may explain its changed outputs, which are in setAside.
	differsThroughEdit bool
	setAside           []finding.Finding
}

// sameCase reports whether both runs were asked the same, so that any difference is the source's.
func (t *trial) sameCase() bool { return t.base != nil && t.base.Definition == t.run.Definition }

// comparison judges the trials of one kernel. With no base, it has no runs on that side.
type comparison struct {
	base, head *side
	trials     []*trial
	// baseSite maps each site of head to the base's, where it has one.
	baseSite map[site]site
}

func compare(base, head *side, inherited []*model.Run) *comparison {
	c := &comparison{base: base, head: head}
	all, renamed := slices.Concat(head.runs, inherited), map[string]string{}
	paired := counterparts(head.runs, base.runs)
	maps.Copy(paired, counterparts(inherited, base.runs))
	for i, run := range all {
		t := &trial{run: run, base: paired[run], inherited: i >= len(head.runs)}
		if t.base != nil {
			names := renamedArgs(t.base.Sample, run.Sample)
			maps.Copy(renamed, names)
			t.base = withNames(t.base, names)
		}
		c.trials = append(c.trials, t)
	}
	c.baseSite = newMatcher(base, head, renamed).match(head.sites(all))
	for _, t := range c.trials {
		for _, f := range t.run.Findings {
			f.New = c.isNew(t, f)
			t.findings = append(t.findings, f)
		}
		t.findings = append(t.findings, c.furtherCompileErrors(t)...)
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

// maxCompileErrors bounds the errors that are shown besides a build's first ones.
const maxCompileErrors = 5

// furtherCompileErrors finds the errors that a change adds to a kernel that did not build at the base,
// and that the old errors, or a gap of ours, would hide.
func (c *comparison) furtherCompileErrors(t *trial) []finding.Finding {
	if !slices.ContainsFunc(c.base.runs, func(run *model.Run) bool { return run.ID.Arch == t.run.ID.Arch && refused(run) }) {
		return nil
	}
	var further []finding.Finding
	for _, f := range t.run.CompileErrors {
		at := c.head.siteOf(f)
		shown := slices.ContainsFunc(t.run.Findings, func(other finding.Finding) bool { return c.head.siteOf(other) == at })
		if _, old := c.baseSite[at]; !old && !shown && len(further) < maxCompileErrors {
			f.New = true
			further = append(further, f)
		}
	}
	return further
}

// refused is true of a case that did not build, or is not simulated.
func refused(run *model.Run) bool {
	return !run.Finished && (reports(run, finding.Build) || reports(run, finding.Unsupported) || reports(run, finding.Syntax))
}

// fixed lists the base's findings that a finished trial no longer has.
func (c *comparison) fixed(t *trial) []finding.Finding {
	base := t.base
	if i := slices.IndexFunc(c.base.runs, isBuildFor(t.run.ID.Arch)); base == nil && i >= 0 {
		// What kept the base from building kept it from naming its cases.
		base = c.base.runs[i]
	}
	if base == nil || base.Finished && !t.sameCase() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(base.Findings), func(old finding.Finding) bool {
		return slices.ContainsFunc(t.run.Findings, func(f finding.Finding) bool {
			return c.baseSite[c.head.siteOf(f)] == c.base.siteOf(old) || c.joined(old, f) ||
				// A program or command that fails in another way is not fixed.
				old.Rule == finding.WrongResult && f.Rule == old.Rule && len(t.run.Outputs)+len(t.run.Checks) == 0
		})
	})
}

func isBuildFor(arch string) func(*model.Run) bool {
	return func(run *model.Run) bool { return run.ID.IsBuild() && run.ID.Arch == arch }
}

// joined is true of a fault whose line was joined to another line with the same fault.
func (c *comparison) joined(old, now finding.Finding) bool {
	part, whole := code(c.base.sources.line(old.File, old.Line)), code(c.head.sources.line(now.File, now.Line))
	return old.Rule == now.Rule && old.Subject == now.Subject && part != "" && part != whole && strings.Contains(whole, part)
}

func (c *comparison) compareResults(t *trial) {
	reason := whyNotCompared(t.base, t.run)
	if t.retyped = c.head.testsEdited && !t.inherited && retyped(t.base, t.run); t.retyped {
		reason = "the change gives the test other element types"
	}
	if reason != "" {
		if needsBase(t.run) {
			t.notCompared = reason
		}
		return
	}
	changed := c.changedResults(t)
	if len(changed) > 0 && !t.inherited && (!t.sameCase() || !declared(t.run)) && c.ranAsInherited(t.base) {
		// The edit to the case may explain the difference. The base's own form of it decides.
		t.differsThroughEdit, t.setAside = !declared(t.run), changed
		changed, t.notCompared = nil, "the case was edited; its earlier form was compared instead"
	}
	t.findings = append(t.findings, changed...)
	for _, f := range worseResources(t.base.Resources, t.run.Resources, t.run.ID.Arch) {
		f.New = true
		t.findings = append(t.findings, f)
	}
}

const raceDecided = "a race decided the results of the base revision"

// changedResults lets a change that fixes a fault alter only what that fault left undefined.
func (c *comparison) changedResults(t *trial) []finding.Finding {
	base := t.base
	if len(t.fixed) > 0 {
		base = withoutUndefined(base, t.run)
	}
	changed, skipped := changedOutputs(base, t.run, c.head.manifestPath)
	t.compared = len(skipped) < len(t.run.Outputs) || len(changed) > 0
	if len(skipped) > 0 {
		t.notCompared = "the base revision has no result to compare " + strings.Join(skipped, " and ") + " with"
	}
	if name := degenerate(t.run); name != "" && len(changed) == 0 {
		t.notCompared = "most of " + name + " is NaN or infinite, which a changed computation may well give too"
		t.showsNothing = true
	}
	ownCheckFixed := !declared(t.run) && !reports(t.run, finding.WrongResult) &&
		slices.ContainsFunc(t.fixed, func(f finding.Finding) bool { return f.Rule == finding.WrongResult && f.Mismatch == nil })
	for i := range changed {
		f := &changed[i]
		switch f.New = true; {
		case ownCheckFixed:
			f.Severity, f.Message = finding.Note, f.Message+" (the test's own check failed there, and now passes)"
		case base.OrderDependent && !t.run.OrderDependent:
			f.Severity, f.Message = finding.Note, f.Message+" (the change fixes a race in this case)"
			t.notCompared = raceDecided
		}
	}
	return changed
}

func (c *comparison) ranAsInherited(base *model.Run) bool {
	return slices.ContainsFunc(c.trials, func(t *trial) bool { return t.inherited && t.run.ID == base.ID && t.run.Finished })
}

// lostCheck reports whether a trial that is not simulated was at the base.
func (c *comparison) lostCheck(t *trial) bool {
	if t.base != nil && !t.run.ID.IsBuild() {
		return t.base.Finished
	}
	notRun := func(run *model.Run) bool {
		return run.Finished && run.ID.Arch == t.run.ID.Arch && !slices.ContainsFunc(c.head.runs, func(now *model.Run) bool { return now.ID == run.ID })
	}
	if t.run.ID.IsBuild() && slices.ContainsFunc(c.base.runs, notRun) {
		return true
	}
	return slices.ContainsFunc(c.base.runs, finished) && !slices.ContainsFunc(c.head.runs, finished)
}
