package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report"
	"github.com/owners/owners/internal/result"
)

func TestACommentOpensWithWhatAReviewerNeeds(t *testing.T) {
	r := partlyChecked(finding.Warning)
	r.Owners = []result.Owner{{Team: "docs", Files: []string{"a.md"}}, {Team: "math", People: []string{"@ann", "bo"}, Files: []string{"add/add.h"}}, {Files: []string{"x"}}}
	for i := range 300 {
		r.Kernels = append(r.Kernels, result.Kernel{Name: fmt.Sprint("user", i), Teams: []string{"other"}, Status: result.Pass, Because: []string{"k.cpp -> chain.h -> add/add.h"}})
	}
	r.Kernels[1].Status = result.Unsupported
	r.Conclude()
	got := render(t, report.Markdown, r)
	_, opening, _ := strings.Cut(got, "\n\nChecked: against main\n\n")
	opening, _, _ = strings.Cut(opening, "### `math`")
	same(t, strings.ReplaceAll(`| Owner | People | Changed files |
|:--|:--|:--|
| 'docs' | none under 'teams' in '.owners.yaml' | 'a.md' |
| 'math' | '@ann', 'bo' | 'add/add.h' |
| '(unowned)' |  | 'x' |

### Changed lines that did not run

* 'add/add.h' lines 88-89: nothing instantiates Wide

`, "'", "`"), opening)
	contains(t, got, "**unsupported** `user0`\n- because: `add/add.h`\n", "and 269 more")
	if strings.Contains(got, "chain.h") || len(got) > 2000 {
		t.Errorf("the comment has %d bytes:\n%s", len(got), got)
	}
}

func TestARerunCommandStandsAlone(t *testing.T) {
	command := "owners test k --case '" + strings.Repeat("long ", 150) + "' --base main"
	f := finding.Finding{Rule: finding.ChangedResult, Severity: finding.Error, New: true, Kernel: "k", Hint: result.RerunHint(command, "add a trailer")}
	contains(t, render(t, report.Markdown, gateWith(f)), "  ```sh\n  "+command+"\n  ```\n* if the change is intended, add a trailer\n")
	contains(t, render(t, report.Text, gateWith(f)), "rerun: "+command+"\n    if the change is intended, add a trailer\n")
}

func TestAWrongResultIsDrawnFromTheLargestCase(t *testing.T) {
	full, shrunk := wrongTail("k"), wrongTail("k")
	shrunk.Case, shrunk.Detail = "tail-small", "This is the smallest such case found."
	shrunk.Mismatch = &finding.Mismatch{Output: "y", Shape: []int{1, 1}, Differing: 1, Total: 1, Map: finding.Heatmap{RowLength: 1, Rows: 1, Columns: 1, Cells: []byte{255}}}
	contains(t, render(t, report.HTML, gateWith(full, shrunk)), "in case tail-small; also in tail", "y: float32 [4 8]", "4 of 32 elements.")
}
