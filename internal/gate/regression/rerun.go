package regression

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/proc"
)

// runBase does without a base whose command cannot start, so that a change can correct the command.
// If head's cannot start either, that is still the machine's failure.
func (s *tester) runBase(ctx context.Context) error {
	err := s.run(ctx, &s.base, s.wants)
	if _, missing := errors.AsType[*proc.NotInstalledError](err); missing && s.Head != nil && s.Head.HasTests() {
		return nil
	}
	return err
}

// runInherited runs the cases that the change dropped or edited, as the base wrote them, on head's source.
func (s *tester) runInherited(ctx context.Context) (err error) {
	wanted := map[model.CaseID]bool{}
	for _, run := range slices.Concat(uncovered(s.base.runs, s.head.runs), s.mayBeEdited()) {
		wanted[run.ID] = true
	}
	if len(wanted) == 0 {
		return nil
	}
	if s.inherited.kernel, err = s.Inherited(); err != nil {
		return err
	}
	err = s.run(ctx, &s.inherited, func(id model.CaseID) bool { return wanted[id] })
	// A changed signature or struct may keep such a case from being launched.
	s.inherited.runs = slices.DeleteFunc(s.inherited.runs, func(run *model.Run) bool {
		return !run.Finished && (reports(run, finding.Build) || reports(run, finding.Syntax))
	})
	return err
}

// mayBeEdited lists the base's runs whose definitions head repeats, though it may test something else.
func (s *tester) mayBeEdited() []*model.Run {
	var runs []*model.Run
	for now, old := range counterparts(s.head.runs, s.base.runs) {
		if !old.Finished || !now.Finished {
			continue
		}
		edited := !maps.Equal(s.Base.Manifest.Defines, s.Head.Manifest.Defines)
		switch s.Head.Manifest.Kind.(type) {
		case model.Program, model.Shell:
			edited = edited || s.EditsTestCode()
		case model.Operator:
			edited = !sameOutputs(old, now)
		case model.Measured:
			edited = edited && declared(old)
		}
		if edited {
			runs = append(runs, old)
		}
	}
	return runs
}

// runBackported runs head's tests on the base's source, where that may clear the change of a finding.
func (s *tester) runBackported(ctx context.Context, c *comparison) (err error) {
	wanted := map[model.CaseID]bool{}
	for _, t := range c.trials {
		if t.differsThroughEdit || c.mayShowOldFault(t) {
			wanted[t.run.ID] = true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	if _, isShell := s.Head.Manifest.Kind.(model.Shell); isShell {
		return nil // Nothing tells a command's tests from what they test.
	}
	if s.backported.kernel, err = s.Backported(); err != nil {
		return err
	}
	if err := s.run(ctx, &s.backported, func(id model.CaseID) bool { return wanted[id] }); err != nil {
		return err
	}
	tests, err := s.Head.TestFiles()
	c.withBackported(s.backported.runs, tests)
	return err
}

// mayShowOldFault is true of a new check that fails. An edited case answers for what it finds, since
// the edit may be to its launch.
func (c *comparison) mayShowOldFault(t *trial) bool {
	return !t.inherited && slices.ContainsFunc(t.findings, func(f finding.Finding) bool { return t.foundByNewCheck(f) })
}

func (t *trial) foundByNewCheck(f finding.Finding) bool {
	if !f.New || f.Severity != finding.Error || slices.Contains(aboutTheTest, f.Rule) {
		return false
	}
	if t.base == nil {
		return true
	}
	check, isOutput := t.base.Checks[f.Subject]
	return f.Rule == finding.WrongResult && isOutput && !check.Judged
}

// aboutTheTest are the rules that a faulty test breaks with any source.
var aboutTheTest = []finding.Rule{finding.Build, finding.Syntax, finding.Timeout}

// withBackported marks as old what head's tests find in the base's source too.
func (c *comparison) withBackported(runs []*model.Run, testFiles []string) {
	base := *c.base
	base.runs = runs
	baseSite := newMatcher(&base, c.head, nil).match(c.head.sites(c.head.runs))
	byID := map[model.CaseID]*model.Run{}
	for _, run := range runs {
		byID[run.ID] = run
	}
	for _, t := range c.trials {
		before := byID[t.run.ID]
		if before == nil || t.inherited {
			continue
		}
		if t.differsThroughEdit && before.Finished && !sameOutputs(before, t.run) {
			// The edited test alone does not give head's result, so the source has a part in it.
			t.findings, t.notCompared = append(t.findings, t.setAside...), ""
		}
		for i, f := range t.findings {
			old, known := baseSite[c.head.siteOf(f)]
			switch {
			case !t.foundByNewCheck(f):
			case f.Rule == finding.WrongResult:
				// A new feature is wrong in the base's source too, but in another way.
				t.findings[i].New = len(t.run.Outputs) == 0 || !reports(before, f.Rule) || !sameOutputs(before, t.run)
			default:
				t.findings[i].New = !known || slices.Contains(testFiles, f.File) || !slices.Contains(base.sites([]*model.Run{before}), old)
			}
		}
	}
}
