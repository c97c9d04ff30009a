package regression

import (
	"fmt"
	"slices"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
)

// uncovered lists the base's runs that nothing at head repeats exactly.
func uncovered(base, head []*model.Run) []*model.Run {
	return slices.DeleteFunc(slices.Clone(base), func(old *model.Run) bool {
		return old.ID.IsBuild() || slices.ContainsFunc(head, func(run *model.Run) bool {
			// A build that fails is reported as such; it says nothing about which tests there are.
			return run.ID.Arch == old.ID.Arch && (run.Definition == old.Definition || run.ID.IsBuild())
		})
	})
}

// droppedCases reports each family of which head runs fewer cases.
func droppedCases(base, head *side, archs int) []finding.Finding {
	var findings []finding.Finding
	for _, old := range uncovered(base.runs, head.runs) {
		name := old.ID.Label(archs > 1)
		if counterpart(old, head.runs) != nil || slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Case == name }) {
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
	for _, old := range uncovered(base.runs, head.runs) {
		name, now := old.ID.Label(archs > 1), counterpart(old, head.runs)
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
			for _, old := range base.Cases[i].Samples[n].Args {
				line, message := loosened(old, spec.Samples[n].Case)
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
		before, after := old.Expect.Tolerance, now.Expect.Tolerance
		return now.Expect.Line, fmt.Sprintf("the change loosens the tolerance of %s from rtol %g, atol %g to rtol %g, atol %g",
			old.Name, before.Relative, before.Absolute, after.Relative, after.Absolute)
	default:
		return 0, ""
	}
}

func weakened(file string, line int, name, message string) finding.Finding {
	f := finding.WeakenedTest.At(file, line, message)
	f.Case, f.New = name, true
	return f
}

// weakened lists the checks that the change takes away or loosens.
func (s *tester) weakened(base, head *side) []finding.Finding {
	if s.Base == nil || !s.Base.HasTests() {
		return nil
	}
	before := s.Base.Manifest
	if s.Head == nil || !s.Head.HasTests() && s.Head.Manifest.Path != before.Path {
		return []finding.Finding{weakened(before.Path, 0, "", "the change drops the tests of a kernel that remains")}
	}
	findings := append(droppedCases(base, head, len(before.Archs)), loosenedChecks(before.Function(), s.Head.Manifest.Function(), head.manifestPath)...)
	if s.inherited.kernel != nil {
		findings = append(findings, unfitCases(base, head, s.inherited.runs, len(before.Archs))...)
	}
	return findings
}
