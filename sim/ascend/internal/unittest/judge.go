package unittest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/ascend/internal/unittest/python"
)

// attempt is one run of one test. Its places are relative to the repository root.
type attempt struct {
	test place
	// simulated is what the trace and the program's exit showed.
	simulated model.Outcome
	journal   journal
	scripts   []python.Script
}

// judge adds what the test itself did to what the simulator saw.
func (a attempt) judge() model.Outcome {
	j, o := a.journal, a.simulated
	o.Outputs, o.InputDigest, o.InputLayout = j.outputs, digest(j.inputs), digest(j.layout)
	o.Debug.Inputs = j.read
	o.Undefined = map[string][]model.Span{}
	for _, t := range j.outputs {
		// Only the last launch tells what it left undefined, so that stands for the earlier ones too.
		buffer, _, _ := strings.Cut(t.Name, " after launch ")
		o.Undefined[t.Name] = a.simulated.Undefined[buffer]
	}
	o.SeededTypes = map[string]tensor.DType{}
	for _, t := range j.invented {
		o.SeededTypes[t.Name] = t.DType
	}
	o.Finished = o.Finished && j.ended && len(j.launches) > 0
	o.Provisional = slices.ContainsFunc(a.scripts, python.Script.Retryable)

	data, dataFailed := a.failedDataScript()
	if dataFailed && (j.blankTiling || data.Lacks != "" && len(j.launches) == 0 && len(j.failures)+len(j.skips) > 0) {
		// Without its tiling data a kernel does something arbitrary, which is no fault of its own.
		return a.needs(data)
	}
	if j.blankTiling && j.abandoned && len(o.Missing) == 0 {
		why := "the test leaves its tiling data blank, and the kernel cannot run without them"
		return model.Outcome{Findings: []finding.Finding{a.at(finding.Untested, j.launches[0], why)}}
	}
	if dataFailed {
		o.Notes = append(o.Notes, fmt.Sprintf("inputs were substituted, because %s cannot run: %s", data.Name, data.Reason()))
	} else if len(j.invented) > 0 {
		o.Notes = append(o.Notes, "the test does not fill "+listNames(j.invented)+"; seeded data was substituted")
	}
	if data.Lacks == "" {
		o.Findings = append(o.Findings, a.ownChecks(dataFailed)...)
	} else if len(j.failures) > 0 {
		o.Notes = append(o.Notes, "the test's own checks were left out, since they expect its script's data")
	}
	for _, s := range a.scripts {
		if !dataFailed && s.Broke() {
			o.Notes = append(o.Notes, fmt.Sprintf("%s checked nothing, because it cannot run: %s", s.Name, s.Reason()))
		}
	}
	if idle, ok := a.idleness(); ok && !slices.ContainsFunc(o.Findings, isError) {
		o.Findings = append(o.Findings, idle)
	}
	return o
}

// needs is the outcome of a test that means nothing without a script's files.
func (a attempt) needs(data python.Script) model.Outcome {
	why := fmt.Sprintf("the test needs the files of %s, which cannot run: %s", data.Name, data.Reason())
	return model.Outcome{Provisional: data.Lacks == "", Findings: []finding.Finding{a.at(finding.Unsupported, a.test, why)}}
}

func (a attempt) failedDataScript() (python.Script, bool) {
	for _, s := range a.scripts {
		if s.Status != 0 && s.JournalSize <= a.journal.firstLaunchAt {
			return s, true
		}
	}
	return python.Script{}, false
}

// ownChecks reports failed assertions. A comparison script whose verdict the test drops is only a
// warning: its authors have never had to make it right.
func (a attempt) ownChecks(dataFailed bool) []finding.Finding {
	complaining := slices.IndexFunc(a.scripts, func(s python.Script) bool { return s.JournalSize > a.journal.firstLaunchAt && s.Complains() })
	var findings []finding.Finding
	for _, failure := range a.journal.failures {
		same := func(f finding.Finding) bool { return f.File == failure.file && f.Line == failure.line }
		if i := slices.IndexFunc(findings, same); i >= 0 {
			findings[i].Count = max(findings[i].Count, 1) + 1
			continue
		}
		f := a.at(finding.WrongResult, failure, "an assertion fails: "+summary(failure.text))
		f.Subject, f.Detail = "assertion", strings.TrimSpace(failure.text)
		if complaining >= 0 {
			f.Detail += "\n" + a.scripts[complaining].Output
		}
		findings = append(findings, f)
	}
	if len(findings) == 0 && complaining >= 0 && !dataFailed {
		s := a.scripts[complaining]
		f := a.at(finding.WrongResult, a.test, s.Name+" reports a failure, which the test ignores")
		f.Severity, f.Subject, f.Detail = finding.Warning, s.Name, s.Output
		findings = append(findings, f)
	}
	return findings
}

// idleness reports a test that ran to its end and left nothing to check or to compare.
func (a attempt) idleness() (finding.Finding, bool) {
	switch j := a.journal; {
	case !j.ended || len(j.outputs) > 0:
		return finding.Finding{}, false
	case len(j.skips) > 0:
		return a.at(finding.Untested, j.skips[0], strings.TrimSuffix("the test is skipped: "+summary(j.skips[0].text), ": ")), true
	case len(j.launches) == 0:
		return a.at(finding.Untested, a.test, "the test launches no kernel"), true
	case j.blankTiling:
		return a.at(finding.Untested, j.launches[0], "the launch writes no output; the test leaves its tiling data blank"), true
	default:
		return a.at(finding.Untested, j.launches[0], "the launch writes no output, with tiling key "+j.launches[0].text), true
	}
}

// at falls back on the test's own line, as for an exception, which has none.
func (a attempt) at(rule finding.Rule, where place, message string) finding.Finding {
	if where.file == "" {
		where = a.test
	}
	return rule.At(where.file, where.line, message)
}

func summary(message string) string {
	const longest = 160
	line := []rune(strings.Join(strings.Fields(message), " "))
	if len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return string(line)
}

func listNames(tensors []tensor.Tensor) string {
	const most = 4
	var names []string
	for _, t := range tensors {
		names = append(names, t.Name)
	}
	if names = slices.Compact(slices.Sorted(slices.Values(names))); len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

func isError(f finding.Finding) bool { return f.Severity == finding.Error }
