package teams_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/report/teams"
	"github.com/owners/owners/internal/result"
	"github.com/owners/owners/owners"
)

var teamsOfKernel = map[string][]string{"a": {"red"}, "b": {"blue", "red"}, "c": nil}

// run takes kernels as "name=status", and gives each failure a finding.
func run(command string, day int, kernels ...string) *result.Result {
	r := &result.Result{Command: command, Head: &result.Revision{Commit: strings.Repeat("c", day), Time: time.Unix(int64(day)*86400, 0).UTC()}}
	for _, k := range kernels {
		name, status, _ := strings.Cut(k, "=")
		r.Kernels = append(r.Kernels, result.Kernel{Name: name, Teams: teamsOfKernel[name], Status: result.Status(status)})
		if status == "fail" {
			r.Findings = append(r.Findings, finding.Finding{Rule: finding.Race, Severity: finding.Error, Kernel: name, New: true})
		}
	}
	r.Conclude()
	return r
}

func inventoryOf(t *testing.T, ownership string, files ...string) teams.Inventory {
	t.Helper()
	file, mistakes := owners.Parse("classify_rule.yaml", []byte(ownership), owners.Tree{Files: files}, owners.Options{})
	if len(mistakes) > 0 {
		t.Fatal(mistakes)
	}
	return teams.Inventory{Ownership: file, Files: files}
}

func reportOn(t *testing.T, inventory teams.Inventory, team string, runs ...*result.Result) *teams.Report {
	t.Helper()
	r, err := teams.New(runs, inventory, team)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func check[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(teams.Figures{}, "Kinds")); diff != "" {
		t.Error(diff)
	}
}

func TestFiguresOfEachTeam(t *testing.T) {
	gate := run("gate", 1, "a=pass", "b=fail", "c=untested")
	gate.Findings = append(gate.Findings,
		finding.Finding{Rule: finding.StaleEntry, Severity: finding.Error, Team: "green"},
		finding.Finding{Rule: finding.Unowned, Severity: finding.Warning, New: true})
	gate.Fixed = []finding.Finding{{Rule: finding.Overlap, Team: "red"}}
	got := map[string]teams.Figures{}
	for _, team := range reportOn(t, inventoryOf(t, "idle: {src: {release: []}}"), "", gate).Teams {
		got[team.Name] = team.Figures
	}
	check(t, map[string]teams.Figures{
		"blue":       {Failed: 1, New: 1, Errors: 1},
		"red":        {Passed: 1, Failed: 1, New: 1, Errors: 1, Fixed: 1},
		"green":      {Old: 1, Errors: 1, Stale: 1},
		"idle":       {},
		teams.Nobody: {Untested: 1, New: 1, Warnings: 1, Unowned: 1},
	}, got)
}

func TestHistoryFollowsCommitTimeAndFindsTheStartOfTheLastFailure(t *testing.T) {
	r := reportOn(t, teams.Inventory{}, "",
		run("test", 5, "a=fail", "b=pass"), run("test", 1, "a=fail", "b=fail", "c=fail"), run("test", 2, "a=pass", "b=fail"),
		run("gate", 4, "b=pass"), run("test", 3, "a=fail", "b=fail"))
	a := r.History["a"]
	check(t, []result.Status{"fail", "pass", "fail", "", "fail"}, a.Statuses)
	check(t, []string{"cc", "ccc"}, []string{a.LastPassed.Commit, a.FirstFailed.Commit})
	if b, c := r.History["b"], r.History["c"]; b.FirstFailed != nil || c.FirstFailed.Commit != "c" || c.LastPassed != nil {
		t.Errorf("b: %+v; c: %+v", b, c)
	}
	var failed []int
	for _, figures := range r.Trend {
		failed = append(failed, figures.Failed)
	}
	check(t, []int{3, 2, 3, 2, 2}, failed)
}

func TestARunReplacesOnlyWhatItLookedAt(t *testing.T) {
	stale := run("check", 1)
	stale.Findings = []finding.Finding{{Rule: finding.StaleEntry, Severity: finding.Error, Team: "red", New: true}}
	runs := []*result.Result{stale, run("test", 1, "a=fail", "b=fail"), run("kernels", 1, "a=", "c="), run("test", 1, "b=pass")}
	r := reportOn(t, teams.Inventory{}, "", runs...)
	check(t, teams.Figures{Passed: 1, Failed: 1, NotRun: 1, New: 2, Errors: 2, Stale: 1}, r.Figures)
	check(t, 0, len(r.Commits))
	r = reportOn(t, teams.Inventory{}, "", append(runs, run("check", 2))...)
	check(t, teams.Figures{Passed: 1, Failed: 1, NotRun: 1, New: 1, Errors: 1}, r.Figures)
}

func TestFindingsOfNoKernelNeitherPileUpNorVanish(t *testing.T) {
	with := func(r *result.Result, rules ...finding.Rule) *result.Result {
		for _, rule := range rules {
			r.Findings = append(r.Findings, rule.At("file", 1, string(rule)))
		}
		return r
	}
	r := reportOn(t, teams.Inventory{}, "", with(run("check", 1), finding.Syntax), with(run("test", 2), finding.Syntax, finding.UnusedWaiver),
		with(run("test", 3), finding.UnusedWaiver), with(run("test", 4), finding.Syntax), run("check", 5))
	var counts []int
	for _, figures := range r.Trend {
		counts = append(counts, figures.Errors+figures.Warnings)
	}
	check(t, []int{1, 2, 2, 1, 0}, counts)
}

func TestOneTeam(t *testing.T) {
	tests := run("test", 1, "a=fail", "b=pass", "c=fail")
	r := reportOn(t, teams.Inventory{}, "blue", tests)
	check(t, teams.Figures{Passed: 1}, r.Figures)
	check(t, []string{"only the share of blue is shown"}, r.Notes)
	check(t, teams.Figures{Failed: 1, New: 1, Errors: 1}, reportOn(t, teams.Inventory{}, teams.Nobody, tests).Figures)
	if _, err := teams.New([]*result.Result{tests}, teams.Inventory{}, "bleu"); err == nil || !strings.Contains(err.Error(), "blue, red") {
		t.Errorf("got %v", err)
	}
}

func TestMapShowsTheLargestGaps(t *testing.T) {
	inventory := inventoryOf(t, "red: {src: {release: [ops/abs/k.cpp, ops/add]}}\nblue: {src: {release: [ops/add]}}",
		"README", "docs/a/x", "docs/b/y", "docs/z", "ops/abs/k.cpp", "ops/abs/tests/t1", "ops/abs/tests/t2", "ops/add/k.cpp")
	r := reportOn(t, inventory, "", run("report", 1))
	check(t, []teams.Gap{{Path: "docs", Total: 3}, {Path: "ops/abs/tests", Total: 2}, {Path: "README", Total: 1}}, r.Map.Gaps)
	check(t, []teams.Folder{
		{Path: "ops/abs", Total: 3, Files: 3, Teams: map[string]int{"red": 1, teams.Nobody: 2}},
		{Path: "ops/add", Total: 1, Files: 1, Teams: map[string]int{"blue": 1, "red": 1}},
	}, r.Map.Folders[4:])
	check(t, []int{1, 2, 6}, []int{r.Teams[0].Files, r.Teams[1].Files, r.Teams[2].Files})
	check(t, []teams.Gap{{Path: "ops/abs/tests", Total: 2}}, reportOn(t, inventory, "red", run("report", 1)).Map.Gaps)
}
