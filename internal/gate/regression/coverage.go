package regression

import (
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/gate/changes"
	"github.com/owners/owners/internal/model"
)

// coverage gives what the trials executed, and which of them were judged. It has no Files.
// It also notes whether any trial so far wrote an output.
func (s *tester) coverage(trials []*trial, m *model.Manifest) changes.Kernel {
	var k changes.Kernel
	var reasons []string
	for _, t := range trials {
		of := m
		if t.inherited {
			of = s.inherited.kernel.Manifest
		}
		k.Cases = append(k.Cases, changes.Case{Coverage: t.run.Coverage, NotJudged: t.whyNotJudged(of)})
		if t.writesNothing(of) {
			s.anyIdle = true
		} else if t.run.Finished && len(t.run.Resources) == 0 {
			s.Wrote = true
		}
		if reason := whyNoCoverage(t.run, of); reason != "" {
			reasons = append(reasons, reason)
		}
	}
	s.Kernel.WritesNothing = s.anyIdle && !s.Wrote
	if len(trials) == 0 {
		k.CannotRun = s.Kernel.Name + " has no cases"
	} else if len(reasons) > 0 {
		k.CannotRun = s.Kernel.Name + " " + reasons[0]
	}
	return k
}

// whyNotJudged completes "a case that ...", or returns "" for a trial that could have shown a wrong result.
func (t *trial) whyNotJudged(m *model.Manifest) string {
	_, isProgram := m.Kind.(model.Program)
	isOldFailure := func(f finding.Finding) bool { return f.Rule == finding.WrongResult && !f.New }
	switch run := t.run; {
	case !run.Finished:
		return "did not finish"
	case isProgram && slices.ContainsFunc(t.findings, isOldFailure):
		return "fails at the base revision too"
	case t.writesNothing(m):
		return "writes no output"
	case t.notCompared != "":
		return "was not compared: " + t.notCompared
	case reports(run, finding.Untested):
		return "checks nothing"
	}
	return ""
}

// writesNothing is true of a launch that has no output, or left each as it was with no reference to say that
// it should. A launch on empty tensors has nothing to write. Other kinds of test have their own results.
func (t *trial) writesNothing(m *model.Manifest) bool {
	_, isProgram := m.Kind.(model.Program)
	if isProgram || m.Target == model.Command || len(t.run.Resources) > 0 || !t.run.Finished {
		return false
	}
	for _, check := range t.run.Checks {
		if check.Judged {
			return false
		}
	}
	size := 0
	for _, output := range t.run.Outputs {
		if size += len(output.Data); !output.IsUnwritten() {
			return false
		}
	}
	return size > 0 || len(t.run.Outputs) == 0
}

// whyNoCoverage follows the kernel's name. It is empty for a run that has coverage.
func whyNoCoverage(run *model.Run, m *model.Manifest) string {
	first := slices.IndexFunc(run.Findings, func(f finding.Finding) bool { return f.Rule == finding.Unsupported || f.Rule == finding.Untested })
	switch {
	case len(run.Coverage) > 0:
		return ""
	case m.Target == model.Command:
		return "is tested by a command, which gives no line coverage"
	case len(run.Missing) > 0:
		return "needs " + strings.Join(run.Missing[:min(len(run.Missing), 3)], ", ") + ", which is not simulated"
	case reports(run, finding.Build):
		return "does not build"
	case first >= 0:
		return "cannot run: " + run.Findings[first].Message
	case !run.Finished:
		return "has a case that cannot be launched"
	case len(run.Resources) > 0:
		return "is compiled for its resource report, which gives no line coverage"
	}
	return "runs without line coverage, which this system does not give for native code"
}
