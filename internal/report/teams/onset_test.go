package teams_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
)

// gateOn has the day before as its base. Kernel a has the given errors, of which a race is old.
func gateOn(day int, rules ...finding.Rule) *result.Result {
	r := run("gate", day, "a=pass")
	r.Base = run("test", day-1).Head
	for _, rule := range rules {
		r.Kernels[0].Status = result.Fail
		r.Findings = append(r.Findings, finding.Finding{Rule: rule, Severity: finding.Error, Kernel: "a", New: rule != finding.Race})
	}
	r.Conclude()
	return r
}

func inCase(name string, r *result.Result) *result.Result {
	r.Kernels[0].Cases = []result.Case{{Name: name, Status: r.Kernels[0].Status}}
	for i := range r.Findings {
		r.Findings[i].Case = name
	}
	return r
}

// days writes an onset by the days of its commits, with 0 for none.
func days(o teams.Onset) string {
	day := func(r *result.Revision) int {
		if r == nil {
			return 0
		}
		return len(r.Commit)
	}
	return fmt.Sprintf("first %d, before %d, in %d..%d", day(o.FirstFailed), day(o.FailingBefore), day(o.After), day(o.By))
}

func TestOnlyTheCommitsThatMayHaveBrokenAKernelAreBlamed(t *testing.T) {
	for name, c := range map[string]struct {
		runs []*result.Result
		want string
	}{
		"a gate's new error":          {[]*result.Result{run("test", 1, "a=pass"), gateOn(5, finding.Crash)}, "first 5, before 0, in 4..5"},
		"its base failed already":     {[]*result.Result{run("test", 1, "a=pass"), gateOn(5, finding.Race)}, "first 0, before 5, in 1..4"},
		"old and new errors":          {[]*result.Result{run("check", 1), gateOn(5, finding.Race, finding.Crash)}, "first 0, before 5, in 0..4"},
		"the first result fails":      {[]*result.Result{run("test", 1, "a=fail"), run("test", 2, "a=fail")}, "first 1, before 0, in 0..1"},
		"a gate ran other cases":      {[]*result.Result{run("test", 1, "a=pass"), inCase("other", gateOn(3)), inCase("tail", run("test", 5, "a=fail"))}, "first 5, before 0, in 1..5"},
		"a gate ran the failing case": {[]*result.Result{run("test", 1, "a=pass"), inCase("tail", gateOn(3)), inCase("tail", run("test", 5, "a=fail"))}, "first 5, before 0, in 3..5"},
		"a gate missed the failure": {
			[]*result.Result{run("test", 1, "a=pass"), inCase("tail", run("test", 2, "a=fail")), inCase("other", gateOn(4)), inCase("tail", run("test", 5, "a=fail"))},
			"first 2, before 0, in 1..2",
		},
	} {
		if got := days(reportOn(t, teams.Inventory{}, "", c.runs...).History["a"].Onset); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWhatBrokeSince(t *testing.T) {
	r := reportOn(t, teams.Inventory{}, "",
		run("test", 1, "a=pass", "b=pass"), run("test", 2, "a=fail", "b=pass"), run("test", 8, "a=fail", "b=fail"), gateOn(10, finding.Race, finding.Crash))
	for since, want := range map[string][]string{
		"1970-01-02":           {"b first 8, before 0, in 2..8", "a first 2, before 0, in 1..2"},
		"1970-01-09":           {"a first 10, before 0, in 9..10", "b first 8, before 0, in 2..8"},
		"cccccccc":             {"a first 10, before 0, in 9..10"},
		"1970-01-11T00:00:01Z": nil,
	} {
		moment, err := r.Moment(since, nil)
		if err != nil {
			t.Fatal(err)
		}
		r.SetSince(moment)
		var got []string
		for _, f := range r.Broke {
			got = append(got, f.Kernel+" "+days(f.Onset))
		}
		if !slices.Equal(got, want) {
			t.Errorf("since %s: got %q, want %q", since, got, want)
		}
	}
	if _, err := r.Moment(time.Monday.String(), func(string) (*result.Revision, error) { return nil, errors.ErrUnsupported }); err == nil {
		t.Error("a weekday was taken for a date")
	}
}

func TestAnUncommittedEditIsBlamedOnNoCommit(t *testing.T) {
	for edited, want := range map[bool]int{false: 1, true: 0} {
		failing := run("test", 2, "a=fail")
		failing.Head.Parent, failing.Head.Edited = "c", edited
		check(t, want, len(reportOn(t, teams.Inventory{}, "", run("test", 1, "a=pass"), failing).History["a"].Suspects))
	}
}

func TestATeamWithNothingTestedDoesNotPass(t *testing.T) {
	inventory := inventoryOf(t, "idle: {src: {release: []}}")
	for _, command := range []string{"test", "gate"} {
		for team, want := range map[string]result.Status{"blue": result.NotChecked, "red": result.PartlyChecked, teams.Nobody: result.Pass, "idle": result.NotChecked} {
			check(t, want, reportOn(t, inventory, team, run(command, 1, "a=pass", "b=unsupported", "c=pass")).Shown())
		}
	}
}

func TestCoverageIsJoinedByFileAndVersion(t *testing.T) {
	with := func(r *result.Result, version string, ran, notRun []int) *result.Result {
		r.Kernels[0].Coverage = []result.FileCoverage{{
			File: "shared.h", Teams: []string{"green"}, Version: version, Ran: result.LineSet(model.LinesOf(ran...)), NotRun: result.LineSet(model.LinesOf(notRun...)),
		}}
		return r
	}
	runs := []*result.Result{with(run("test", 1, "a=pass"), "v1", []int{1}, []int{2, 4, 6, 7}), with(run("test", 2, "b=pass"), "v1", []int{6}, []int{1, 2, 4, 7}), run("gate", 3, "a=pass")}
	r := reportOn(t, teams.Inventory{}, "green", runs...)
	check(t, []string{"2-4", "7"}, r.Coverage[0].Stretches())
	check(t, []int{5, 3}, []int{r.Figures.Lines, r.Figures.LinesNotRun})
	r = reportOn(t, teams.Inventory{}, "green", append(runs, with(run("test", 4, "b=pass"), "v2", []int{2}, []int{1}))...)
	check(t, []string{"1"}, r.Coverage[0].Stretches())
}
