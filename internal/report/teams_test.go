package report_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

func teamName(i int) string {
	if i == 3 {
		return "矩阵 团队@ops"
	}
	return fmt.Sprintf("team-%02d@ops", i)
}

// nightlies reports on 25 teams with 20 kernels each and 10 unowned ones, over ten nights. Kernel
// 37n fails from night n, and every seventh is untested.
func nightlies(tb testing.TB, team string) *teams.Report {
	tb.Helper()
	r, err := teams.New(nightlyRuns(), teams.Inventory{}, team)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func nightlyRuns() (runs []*result.Result) {
	for night := 1; night <= 10; night++ {
		r := &result.Result{Command: "test", Head: &result.Revision{
			Name: "HEAD", Commit: strings.Repeat(fmt.Sprintf("%x", night), 40), Time: time.Date(2025, 5, night, 2, 0, 0, 0, time.UTC),
		}}
		for i := 1; i <= 510; i++ {
			k := result.Kernel{Name: fmt.Sprintf("group%d/op%03d", i/45, i), Target: "ascend", Status: result.Pass}
			if i <= 500 {
				k.Teams = []string{teamName((i - 1) / 20)}
			}
			if i%37 == 0 && night >= i/37 {
				k.Status, r.Findings = result.Fail, append(r.Findings, wrongTail(k.Name))
			} else if i%7 == 0 {
				k.Status = result.Untested
			}
			if k.Status != result.Untested {
				k.Cases = []result.Case{{Name: "tail", Status: k.Status, Counters: map[string]int64{"copies_in": int64(i), "copies_out": 2}}}
			}
			r.Kernels = append(r.Kernels, k)
		}
		r.Conclude()
		runs = append(runs, r)
	}
	return runs
}

// wrongTail is wrong in the last of eight columns.
func wrongTail(kernel string) finding.Finding {
	element := finding.Element{Index: []int{0, 7}, Got: "0", Want: "1.5"}
	cells := make([]byte, 4*8)
	for row := range 4 {
		cells[row*8+7] = 255
	}
	return finding.Finding{
		Rule: finding.WrongResult, Severity: finding.Error, New: true, Kernel: kernel, Case: "tail", File: kernel + "/kernel.yaml", Line: 6,
		Message: "y differs in 4 of 32 elements", Source: "  - name: tail  # 尾块", Hint: result.RerunHint("owners test "+kernel+" --base main", "add a trailer"),
		Mismatch: &finding.Mismatch{
			Output: "y", DType: "float32", Shape: []int{4, 8}, Differing: 4, Total: 32, First: element, Worst: element,
			Map: finding.Heatmap{RowLength: 8, Rows: 4, Columns: 8, Cells: cells},
		},
	}
}

func renderTeams(t *testing.T, format report.Format, r *teams.Report) string {
	t.Helper()
	var out strings.Builder
	if err := report.WriteTeams(&out, format, r, report.Options{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Team 3 owns kernels 61 to 80, of which 74 fails from the second night and 63, 70 and 77 are untested.
func TestOneTeamsReportOverSeveralNights(t *testing.T) {
	r := nightlies(t, teamName(3))
	contains(t, renderTeams(t, report.Text, r),
		"\nteam           kernels  pass  fail  untested  errors\n矩阵 团队@ops       20    16     1         3       1\n",
		"\n111111111 (2025-05-01)       20    17     ·         3       ·\n",
		"failing kernels at each commit: 0 1 1 1 1 1 1 1 1 1\n",
		"fail group1/op074 (1 case: 1 failed)\n  first failed at 222222222 (2025-05-02), last passed at 111111111 (2025-05-01)\n",
		"untested: group1/op063, group1/op070, group1/op077\n")
	contains(t, renderTeams(t, report.Markdown, r), "| `矩阵 团队@ops` | 20 | 16 | 1 | 3 | 1 |\n", "- first failed at 222222222 (2025-05-02)")
	contains(t, renderTeams(t, report.JSON, r), `"verdict": "fail"`, `"first_failed": {`, `"untested": 3`)
}

func TestATeamReportShowsOldFindingsInFull(t *testing.T) {
	r, err := teams.New([]*result.Result{blockedGate()}, teams.Inventory{}, "")
	if err != nil {
		t.Fatal(err)
	}
	contains(t, renderTeams(t, report.Text, r), "classify_rule.yaml:90: old error: old/a matches no file", "fixed: two threads", "1 error, 1 old warning")
	share, err := teams.New([]*result.Result{blockedGate()}, teams.Inventory{}, "index")
	if err != nil {
		t.Fatal(err)
	}
	contains(t, renderTeams(t, report.Markdown, share), "**old warning** `index/gather/gather.h:9` never freed")
	same(t, render(t, report.Markdown, blockedGate()), renderTeams(t, report.Markdown, r))
	contains(t, renderTeams(t, report.HTML, r), `<td data-tone="moved">1 → 64</td>`, `<td data-tone="moved">8 → 7</td>`, "never freed")
	same(t, render(t, report.SARIF, blockedGate()), renderTeams(t, report.SARIF, r))
}

func TestAReportOnSeveralRunsDoesNotDenyOldErrors(t *testing.T) {
	run := gateWith(finding.StaleEntry.At("classify_rule.yaml", 1, "a matches no file"))
	run.Base, run.Kernels = &result.Revision{Name: "main"}, []result.Kernel{{Name: "listed", Teams: []string{"x"}}}
	r, err := teams.New([]*result.Result{run, run}, teams.Inventory{}, "")
	if err != nil {
		t.Fatal(err)
	}
	contains(t, renderTeams(t, report.Text, r), "NOT CHECKED: no new errors, 1 old error;", "Kernels that are not run have tests")
}

func BenchmarkHTMLOf500Kernels(b *testing.B) {
	r := nightlies(b, "")
	for b.Loop() {
		if err := report.WriteTeams(io.Discard, report.HTML, r, report.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
