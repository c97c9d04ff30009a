package report_test

import (
	"strings"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

func partlyChecked(level finding.Severity) *result.Result {
	r := &result.Result{Command: "gate", Base: &result.Revision{Name: "main"}, Kernels: []result.Kernel{
		{Name: "add", Teams: []string{"math"}, Status: result.Pass, Changed: []string{"add/add.h"}, Cases: []result.Case{{Name: "small", Status: result.Pass}}},
	}}
	r.SetChanges([]result.Change{{File: "add/add.h", Team: "math", Ran: []int{41}, Gaps: []result.Gap{
		{Lines: []int{88, 89}, Cause: result.Unused, Why: "nothing instantiates Wide", Source: []string{"Mul(y, x);", "Flush();"}},
	}}})
	r.Findings = []finding.Finding{r.Changes[0].Finding(finding.Finding{Rule: finding.Untested, Severity: level, Team: "math", Kernel: "add"})}
	r.Conclude()
	return r
}

func TestEveryFormatShowsTheLinesThatDidNotRun(t *testing.T) {
	for format, wanted := range map[report.Format][]string{
		report.Text:     {"PARTLY CHECKED: no new errors; 1 kernel: 1 partly checked; 1 of 3 changed lines ran\n", "\npartly checked add (1 case)", "lines 88-89", "88 | Mul(y, x);"},
		report.Markdown: {"## PARTLY CHECKED: ", "**partly checked** `add`", "lines 88-89", "89 | Flush();"},
		report.HTML:     {"<title>owners: partly checked</title>", "lines 88-89", "88 | Mul(y, x);"},
		report.GitHub:   {"PARTLY CHECKED: ", "::warning file=add/add.h,line=88,endLine=89,"},
		report.GitLab:   {`"begin": 88`, `"severity": "minor"`},
		report.SARIF:    {"PARTLY CHECKED: ", `"startLine": 88`},
		report.JUnit:    {`failures="0"`, `<testcase classname="changed lines" name="add/add.h">`, `<skipped message="partly checked">`},
	} {
		out := render(t, format, partlyChecked(finding.Warning))
		for _, want := range append(wanted, "nothing instantiates Wide") {
			if !strings.Contains(out, want) {
				t.Errorf("%s lacks %q:\n%s", format, want, out)
			}
		}
	}
}

func TestLinesThatBlockFailOnce(t *testing.T) {
	r := partlyChecked(finding.Error)
	if out := render(t, report.JUnit, r); strings.Count(out, "<failure ") != 1 {
		t.Errorf("want one failure:\n%s", out)
	}
	if out := render(t, report.GitHub, r); !strings.HasPrefix(out, "FAIL: 1 error") || strings.Count(out, "::error ") != 1 {
		t.Errorf("want one error:\n%s", out)
	}
}
