package report_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/joshdk/go-junit"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%.3000s", part, text)
		}
	}
}

func gateWith(findings ...finding.Finding) *result.Result {
	r := &result.Result{Command: "gate", Findings: findings}
	r.Conclude()
	return r
}

// readJUnit returns "suite: case: status" for each case.
func readJUnit(text string) ([]string, error) {
	suites, err := junit.Ingest([]byte(text))
	var cases []string
	for _, suite := range suites {
		for _, test := range suite.Tests {
			cases = append(cases, fmt.Sprintf("%s: %s: %s", test.Classname, test.Name, test.Status))
		}
	}
	return cases, err
}

func TestJUnit(t *testing.T) {
	twin := finding.Finding{Rule: finding.StaleEntry, Severity: finding.Error, Subject: "a", New: true}
	oldFailure := gateWith(finding.Finding{Rule: finding.Race, Severity: finding.Error, Kernel: "k", Case: "c"})
	oldFailure.Kernels = []result.Kernel{{Name: "k", Status: result.Fail, Cases: []result.Case{{Name: "c", Status: result.Fail}}}}
	noBuild := gateWith(finding.Finding{Rule: finding.Build, Severity: finding.Error, Kernel: "k", Case: "unlisted", New: true})
	noBuild.Kernels = []result.Kernel{{Name: "k", Status: result.Fail}}
	for r, want := range map[*result.Result][]string{
		blockedGate(): {
			"repository: stale-entry 算子/abs: failed", "blas/gemm: gfx90a: passed", "index/gather: even: passed",
			"index/gather: ragged: failed", "index/gather: tail: failed", "misc/sort: (kernel): skipped",
		},
		gateWith():           {"repository: other checks: passed"},
		gateWith(twin, twin): {"repository: stale-entry a: failed", "repository: stale-entry a (2): failed"},
		oldFailure:           {"repository: other checks: passed", "k: c: skipped"},
		noBuild:              {"repository: other checks: passed", "k: (kernel): failed"},
	} {
		got, err := readJUnit(render(t, report.JUnit, r))
		if err != nil {
			t.Fatal(err)
		}
		same(t, want, got)
	}
	contains(t, render(t, report.JUnit, blockedGate()), `tests="6" failures="3" errors="0" skipped="1"`, "41 | DataCopy(out, in, n);")
}

func readSARIF(t *testing.T, r *result.Result) *sarif.Run {
	t.Helper()
	log, err := sarif.FromString(render(t, report.SARIF, r))
	if err != nil {
		t.Fatal(err)
	}
	if err := log.Validate(); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func TestSARIF(t *testing.T) {
	run := readSARIF(t, blockedGate())
	var got []string
	for _, r := range run.Results {
		at := r.Locations[0].PhysicalLocation
		got = append(got, fmt.Sprintf("%s %s %s %s:%d:%d-%d suppressed %d related %d", *r.RuleID, r.Level, *r.BaselineState,
			*at.ArtifactLocation.URI, *at.Region.StartLine, *at.Region.StartColumn, *at.Region.EndColumn, len(r.Suppressions), len(r.RelatedLocations)))
	}
	same(t, []string{
		"stale-entry error new classify_rule.yaml:7:17-24 suppressed 0 related 0",
		"out-of-bounds error new index/gather/gather.h:41:1-24 suppressed 0 related 1",
		"occupancy note new blas/gemm/k.hip:3:1-2 suppressed 1 related 0",
		"stale-entry error unchanged classify_rule.yaml:90:1-2 suppressed 0 related 0",
		"leak warning unchanged index/gather/gather.h:9:1-2 suppressed 0 related 0",
	}, got)
	same(t, len(finding.Rules()), len(run.Tool.Driver.Rules))
	same(t, 0, len(readSARIF(t, gateWith()).Results))

	odd := readSARIF(t, hostileRun("a:b 算[x](y){0}")).Results[0]
	same(t, "a%3Ab%20%E7%AE%97%5Bx%5D%28y%29%7B0%7D", *odd.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	contains(t, *odd.Message.Text, `\[x\](y){{0}}`)
	readSARIF(t, hostileRun(strings.Join(hostilePieces, "")))
}

type qualityIssue struct {
	Fingerprint, Severity string
	Location              struct {
		Path  string
		Lines struct{ Begin int }
	}
}

func readGitLab(t *testing.T, r *result.Result) (issues []qualityIssue) {
	t.Helper()
	if err := json.Unmarshal([]byte(render(t, report.GitLab, r)), &issues); err != nil {
		t.Fatal(err)
	}
	return issues
}

func TestGitLab(t *testing.T) {
	same(t, "[]\n", render(t, report.GitLab, gateWith()))
	var got []string
	for _, issue := range readGitLab(t, blockedGate()) {
		got = append(got, fmt.Sprintf("%s %s:%d", issue.Severity, issue.Location.Path, issue.Location.Lines.Begin))
	}
	same(t, []string{
		"blocker classify_rule.yaml:7", "blocker index/gather/gather.h:41", "info blas/gemm/k.hip:3",
		"major classify_rule.yaml:90", "minor index/gather/gather.h:9",
	}, got)
	contains(t, render(t, report.GitLab, gateWith(finding.Approval.At("", 0, "nobody approved"))), `"path": "."`, `"begin": 1`, `"check_name": "approval"`)
}

func TestFingerprintsAreDistinctAndSurviveShiftedLines(t *testing.T) {
	fingerprints := func(shift int) (all []string) {
		var findings []finding.Finding
		for i, source := range []string{"x[i] = 0;", "x[i] = 0;", "y[i] = 0;"} {
			f := finding.Race.At("k.cu", shift+i, fmt.Sprint("races with line ", shift))
			f.Source = strings.Repeat(" ", shift) + source
			findings = append(findings, f)
		}
		for _, issue := range readGitLab(t, gateWith(findings...)) {
			all = append(all, issue.Fingerprint)
		}
		return all
	}
	same(t, fingerprints(1), fingerprints(40))
	same(t, 3, len(slices.Compact(slices.Sorted(slices.Values(fingerprints(1))))))
}

func TestGitHubAnnotations(t *testing.T) {
	warning := finding.Finding{Rule: finding.Cost, Severity: finding.Warning, New: true, File: "a,b:c.cu", Message: "grew by 50%", Detail: "log", Hint: "look"}
	race := finding.Finding{Rule: finding.Race, Severity: finding.Error, New: true, File: "z.cu", Line: 3, Column: 5, Team: "t", Message: "a race"}
	same(t, `FAIL: 1 error blocking the merge, 1 new warning; no kernel affected
Already at the base, and not blocking: 1 leak
::error file=z.cu,line=3,col=5,title=race (t)::a race
::warning file=a%2Cb%3Ac.cu,title=cost::grew by 50%25%0Alook%0Alog
`, render(t, report.GitHub, gateWith(warning, race, finding.Leak.At("old.cu", 1, "old"))))
}

// crowdedGate has far more warnings than fit anywhere, and its one error sorts last.
func crowdedGate() *result.Result {
	findings := []finding.Finding{{Rule: finding.Race, Severity: finding.Error, New: true, File: "z.cu", Team: "zz", Message: "the one error", Hint: "rerun it"}}
	for i := range 4000 {
		findings = append(findings, finding.Finding{
			Rule: finding.Overlap, Severity: finding.Warning, New: true, File: "a", Line: i + 1, Team: fmt.Sprint("t", i%25), Message: strings.Repeat("重叠", 50),
		})
	}
	return gateWith(findings...)
}

func TestTheStepSummaryIsAppendedWithinItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "summary.md")
	earlier := strings.Repeat("earlier\n", 50000)
	if err := os.WriteFile(path, []byte(earlier), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := report.Write(&strings.Builder{}, report.GitHub, crowdedGate(), report.Options{StepSummary: path}); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	summary, kept := strings.CutPrefix(string(data), earlier)
	if err != nil || !kept || len(data) > 1048576 || len(data) < 1000000 {
		t.Fatalf("%d bytes, earlier text kept: %v, %v", len(data), kept, err)
	}
	contains(t, summary, "## FAIL", "the one error", "do not fit here")
}

func TestMarkdownFitsACommentAndKeepsWhatBlocks(t *testing.T) {
	got := render(t, report.Markdown, crowdedGate())
	if len(got) > 65536 {
		t.Errorf("%d bytes", len(got))
	}
	contains(t, got, "### `zz`", "the one error", "rerun it", "further items do not fit here")
}

func TestMarkdownOfAGate(t *testing.T) {
	got := render(t, report.Markdown, blockedGate())
	contains(t, got, "## FAIL: 2 errors blocking the merge", "**fail** `index/gather` (3 cases: 2 failed, 1 passed)\n- already at the base: 1 leak\n",
		"* **error** `index/gather/gather.h:41` writes bytes 256 to 287 of a 256-byte buffer (out-of-bounds)\n  ```text\n  41 | DataCopy(out, in, n);\n  ```\n",
		"* **fixed** `blas/gemm/k.hip:20` two threads write `tile[0]` (race)", "1 leak, 1 stale-entry", "### Next\n\n* stale-entry: remove the entry\n")
	if strings.Contains(got, "do not fit") || strings.Contains(got, "old/a") {
		t.Error(got)
	}
}
