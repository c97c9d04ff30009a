package report_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

func TestTextOfAGate(t *testing.T) {
	const want = `FAIL: 2 errors blocking the merge, 1 accepted, 1 fixed; 3 kernels: 1 failed, 1 passed, 1 unsupported (1 not checked); 1 case not compared
HEAD against origin/main (a1a1a1a1a)

== index
fail index/gather (3 cases: 2 failed, 1 passed)
  because: index/gather/gather.h changed
  already at the base: 1 leak
  not compared: the base crashed (tail)
  copies 1 → 64 in case ragged, and changed in 1 other
  index/gather/gather.h:41: error: writes bytes 256 to 287 of a 256-byte buffer [out-of-bounds]
      41 | DataCopy(out, in, n);
      3 times in case ragged; also in tail
      index/gather/gather.h:12: the buffer comes from here

== 数学
classify_rule.yaml:7:17: error: 算子/abs matches no file [stale-entry]
    7 | rel: [加法/a, 算子/abs]
      |               ^^^^^^^^

== blas
pass blas/gemm (1 case)
  gemm (gfx90a): 8 → 7 waves, 20 SGPRs, 64 → 66 VGPRs; VGPRs limit it
  blas/gemm/k.hip:3: accepted: gemm falls from 8 to 7 waves [occupancy]
      in case gfx90a
      accepted by a waiver: faster on the device
  blas/gemm/k.hip:20: fixed: two threads write tile[0] [race]

== (unowned)
unsupported misc/sort
  not simulated: Sort32

Already at the base, and not blocking: 1 leak, 1 stale-entry

Next:
  stale-entry: remove the entry
  owners test index/gather --case ragged
`
	if diff := cmp.Diff(want, render(t, report.Text, blockedGate())); diff != "" {
		t.Error(diff)
	}
}

func TestTextOfEachCommand(t *testing.T) {
	kernels := []result.Kernel{
		{Name: "a", Teams: []string{"x"}, Status: result.Unsupported, Missing: []string{"Sort", "Abs"}},
		{Name: "bb", Teams: []string{"x"}, Status: result.Unsupported, Missing: []string{"Sort"}, Because: []string{"c.h changed"}},
	}
	program := []result.Kernel{{Name: "m.cu", Status: result.Fail, Cases: []result.Case{{Name: "program", Counters: map[string]int64{"loads": 4, "barriers": 1}}}}}
	race := finding.Finding{Rule: finding.Race, Severity: finding.Error, File: "m.cu", Line: 2, Kernel: "m.cu", Case: "program", Message: "a race", New: true}
	for want, r := range map[string]result.Result{
		"PASS: no errors\n": {Command: "check"},
		"PASS: no errors; no kernel in this shard\nshard 2 of 2\n":         {Command: "gate", Shard: &result.Shard{Index: 2, Count: 2}},
		"PASS: no errors; no kernel ran\n":                                 {Command: "test", Shard: &result.Shard{Index: 1, Count: 1}},
		"PASS: no errors; no kernel affected\n":                            {Command: "gate"},
		"a   x  unsupported\nbb  x  unsupported\n  because: c.h changed\n": {Command: "kernels", Kernels: kernels},
		"m.cu:2: error: a race [race]\ncounters: barriers 1, loads 4\n":    {Command: "run", Kernels: program, Findings: []finding.Finding{race}},
		`NOT CHECKED: no errors; 2 kernels: 2 unsupported (2 not checked)

== x
unsupported a
  not simulated: Sort, Abs
unsupported bb
  because: c.h changed
  not simulated: Sort

2 kernels: 2 unsupported (2 not checked)
Not simulated, with the kernels that need each: Sort (2), Abs (1)
`: {Command: "test", Kernels: kernels},
	} {
		r.Conclude()
		if diff := cmp.Diff(want, render(t, report.Text, &r)); diff != "" {
			t.Errorf("%s: %s", r.Command, diff)
		}
	}
}

func TestAnOldSyntaxErrorIsShownBecauseItBlocks(t *testing.T) {
	r := &result.Result{Command: "gate", Findings: []finding.Finding{finding.Syntax.At("a.yaml", 3, "a tab indents this line")}}
	r.Conclude()
	if got := render(t, report.Text, r); !strings.Contains(got, "a.yaml:3: error: a tab indents this line [syntax]") {
		t.Error(got)
	}
}

func TestACrowdOfFindingsDoesNotBuryTheErrors(t *testing.T) {
	var findings []finding.Finding
	for i := range 21 {
		entry := fmt.Sprint("gone", i)
		findings = append(findings,
			finding.Finding{Rule: finding.StaleEntry, Severity: finding.Error, New: true, File: "o", Line: i + 1, Team: "a", Subject: entry, Message: entry + " is stale", Source: "- " + entry},
			finding.Finding{Rule: finding.Unowned, Severity: finding.Warning, New: true, File: fmt.Sprintf("k%02d", i), Message: "no team", Hint: "give " + entry + " a team"})
	}
	got := render(t, report.Text, gateWith(findings...))
	same(t, 21, strings.Count(got, "is stale [stale-entry]\n"))
	same(t, 3, strings.Count(got, "no team [unowned]\n"))
	same(t, 12, strings.Count(got, "unowned: give"))
	contains(t, got, "21 errors blocking the merge, 21 warnings", "[stale-entry]\no:2:", "\nand 18 more unowned findings; --format json", "and 9 more hints")

	got = render(t, report.Text, gateWith(findings[2:]...))
	same(t, 20, strings.Count(got, " | - gone"))
	same(t, 20, strings.Count(got, "no team [unowned]\n"))
}

func TestAKernelThatWasNeverCheckedSaysWhy(t *testing.T) {
	blank := finding.Untested.At("k/test.cpp", 7, "the launch writes no output")
	blank.Kernel = "k"
	r := gateWith(blank)
	r.Kernels = []result.Kernel{{Name: "k", Status: result.Untested}}
	contains(t, render(t, report.Text, r), "untested k\n  not checked: k/test.cpp:7: the launch writes no output\n")
}

func TestAPassingKernelShowsWhatItsTestsLeaveOut(t *testing.T) {
	for _, isNew := range []bool{true, false} {
		r := gateWith(finding.Finding{Rule: finding.Untested, Severity: finding.Warning, Kernel: "k", File: "k/other.cpp", Message: "no test builds it", New: isNew})
		r.Kernels = []result.Kernel{{Name: "k", Status: result.Pass, Cases: []result.Case{{Name: "c", Status: result.Pass}}}}
		contains(t, render(t, report.Text, r), "no test builds it")
		contains(t, render(t, report.Markdown, r), "no test builds it")
		same(t, isNew, strings.Contains(render(t, report.HTML, r), `data-state="pass" open`))
		cases, err := readJUnit(render(t, report.JUnit, r))
		same(t, nil, err)
		same(t, []string{"repository: other checks: passed", "k: c: passed", "k: (kernel): skipped"}, cases)
	}
}

func TestALongTextEndsWithTheVerdictToo(t *testing.T) {
	got := render(t, report.Text, crowdedGate())
	if verdict, _, _ := strings.Cut(got, "\n"); !strings.HasPrefix(verdict, "FAIL") || !strings.HasSuffix(got, "\n\n"+verdict+"\n") {
		t.Errorf("it starts with %q and ends with %q", verdict, got[len(got)-100:])
	}
}

func TestColourChangesNoText(t *testing.T) {
	var coloured strings.Builder
	if err := report.Write(&coloured, report.Text, blockedGate(), report.Options{Color: true}); err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(coloured.String(), "\x1b[1;31mFAIL\x1b[0m") {
		t.Errorf("the verdict is not red: %q", coloured.String())
	}
	stripped := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured.String(), "")
	if diff := cmp.Diff(render(t, report.Text, blockedGate()), stripped); diff != "" {
		t.Error(diff)
	}
}

func TestAnUnknownFormatIsAnsweredWithTheKnownOnes(t *testing.T) {
	if _, err := report.ParseFormat("yaml"); err == nil || !strings.Contains(err.Error(), "text, json") {
		t.Errorf("got %v", err)
	}
}
