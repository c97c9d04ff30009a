package regression

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// uncovered lists the base's runs that nothing at head repeats exactly.
func uncovered(base, head []*model.Run) []*model.Run {
	paired := counterparts(base, head)
	return slices.DeleteFunc(slices.Clone(base), func(old *model.Run) bool {
		if now := paired[old]; old.ID.IsBuild() || now != nil && now.Definition == old.Definition {
			return true
		}
		// A build that newly fails is reported as such; it says nothing about which tests there are.
		i := slices.IndexFunc(head, isBuildFor(old.ID.Arch))
		return i >= 0 && refused(head[i]) && !slices.ContainsFunc(base, isBuildFor(old.ID.Arch))
	})
}

// droppedCases reports each family of which head runs fewer cases.
func droppedCases(base, head *side, archs int) []finding.Finding {
	var findings []finding.Finding
	paired := counterparts(base.runs, head.runs)
	for _, old := range uncovered(base.runs, head.runs) {
		name := old.ID.Label(archs > 1)
		if paired[old] != nil || slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Case == name }) {
			continue
		}
		message := fmt.Sprintf("the change drops case %s", name)
		if slices.ContainsFunc(head.runs, func(run *model.Run) bool { return sameFamily(run.ID, old.ID) }) {
			message = fmt.Sprintf("the change generates fewer cases for %s", name)
		} else if !slices.ContainsFunc(head.runs, func(run *model.Run) bool { return run.ID.Arch == old.ID.Arch }) && len(head.runs) > 0 {
			message += " on " + old.ID.Arch
		}
		findings = append(findings, weakened(head.manifestPath, 0, name, message))
	}
	return findings
}

// unfitCases reports each family that the change edits, and whose earlier form could not be run.
func unfitCases(base, head *side, inherited []*model.Run, archs int) []finding.Finding {
	var findings []finding.Finding
	paired := counterparts(base.runs, head.runs)
	for _, old := range uncovered(base.runs, head.runs) {
		name, now := old.ID.Label(archs > 1), paired[old]
		ran := slices.ContainsFunc(inherited, func(run *model.Run) bool { return run.ID == old.ID })
		if old.Finished && now != nil && now.Finished && !ran && !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Case == name }) {
			message := fmt.Sprintf("the change edits case %s, and its earlier form no longer fits the kernel", name)
			findings = append(findings, weakened(head.manifestPath, 0, name, message))
		}
	}
	return findings
}

// loosenedChecks reports each output that a case of the same name judges less strictly.
func loosenedChecks(base, head model.Function, file string) []finding.Finding {
	var findings []finding.Finding
	for _, spec := range head.Cases {
		i := slices.IndexFunc(base.Cases, func(old *model.CaseSpec) bool { return old.Name == spec.Name })
		if i < 0 {
			continue
		}
		var reported []string
		for n := range min(len(spec.Samples), len(base.Cases[i].Samples)) {
			before, after := base.Cases[i].Samples[n], spec.Samples[n]
			renamed := renamedArgs(before, after)
			for _, old := range before.Args {
				old.Name = cmp.Or(renamed[old.Name], old.Name)
				line, message := loosened(old, after.Case)
				if message != "" && !slices.Contains(reported, old.Name) {
					reported = append(reported, old.Name)
					findings = append(findings, weakened(file, line, spec.Name, message))
				}
			}
		}
	}
	return findings
}

func loosened(old model.Arg, c *model.Case) (line int, message string) {
	now := model.ArgNamed(c.Args, old.Name)
	switch {
	case old.Expect == nil:
		return 0, ""
	case now == nil || now.Expect == nil:
		return c.Line, fmt.Sprintf("the change stops checking output %s", old.Name)
	case old.Expect.Judge != model.ByBase && now.Expect.Judge == model.ByBase:
		return now.Line, fmt.Sprintf("the change drops the reference of %s", old.Name)
	case old.DType == now.DType && now.Expect.Tolerance.LooserThan(old.Expect.Tolerance):
		return now.Expect.Line, fmt.Sprintf("the change loosens the tolerance of %s from %s to %s", old.Name, old.Expect.Tolerance, now.Expect.Tolerance)
	default:
		return 0, ""
	}
}

func weakened(file string, line int, name, message string) finding.Finding {
	f := finding.WeakenedTest.At(file, line, message)
	f.Case, f.New = name, true
	return f
}

// reportWeakened lists the checks that the change takes away or loosens.
func (s *tester) reportWeakened(c *comparison) {
	if s.Base == nil || !s.Base.HasTests() {
		return
	}
	before := s.Base.Manifest
	s.LostChecks = c.leavesNoComparison() && !s.callsCompared
	if s.Head == nil || !s.Head.HasTests() && s.Head.Manifest.Path != before.Path {
		s.Findings = append(s.Findings, weakened(before.Path, 0, "", "the change drops the tests of a kernel that remains"))
		return
	}
	findings := append(droppedCases(c.base, c.head, len(before.Archs)), loosenedChecks(before.Function(), s.Head.Manifest.Function(), c.head.manifestPath)...)
	if c.head.testsEdited {
		findings = append(findings, unfitCases(c.base, c.head, s.inherited.runs, len(before.Archs))...)
	}
	if s.LostChecks {
		findings = append(findings, weakened(c.head.manifestPath, 0, "", "the change leaves no case that checks the kernel's results"))
	}
	s.Findings = append(s.Findings, findings...)
}

func exercises(run *model.Run) bool { return run.Finished && !reports(run, finding.Untested) }

// checks reports whether a run can tell a right result from a wrong one, given a base.
func checks(run *model.Run) bool { return exercises(run) && (!declared(run) || len(run.Checks) > 0) }

// leavesNoComparison is true if the base's results were checked, and either those of this change
// are not, or those of later changes cannot be.
func (c *comparison) leavesNoComparison() bool {
	reportedOtherwise := func(t *trial) bool {
		return !t.inherited && !t.run.Finished && (c.lostCheck(t) && reports(t.run, finding.Unsupported) || slices.ContainsFunc(t.findings, finding.Finding.Blocks))
	}
	lost := func(kind func(*model.Run) bool) bool {
		return slices.ContainsFunc(c.base.runs, kind) && !slices.ContainsFunc(c.head.runs, kind)
	}
	if slices.ContainsFunc(c.trials, reportedOtherwise) {
		return false
	}
	if lost(exercises) || lost(checks) {
		return true
	}
	// With the same tests and buffers, inputs differ only if a test does not repeat them, which is not the change's doing.
	altered := c.head.testsEdited || slices.ContainsFunc(c.trials, func(t *trial) bool { return t.base != nil && t.base.InputLayout != t.run.InputLayout })
	return altered && slices.ContainsFunc(c.base.runs, checks) && !slices.ContainsFunc(c.trials, func(t *trial) bool {
		return checks(t.run) && (t.compared || t.retyped || hasReference(t.run))
	})
}

// hasReference is also true of a program or a command, which judges itself.
func hasReference(run *model.Run) bool {
	for _, check := range run.Checks {
		if check.Judged {
			return true
		}
	}
	return len(run.Outputs) == 0
}
