package config_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/repo/config"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/owners"
)

func tree(text string) fstest.MapFS { return fstest.MapFS{config.FileName: {Data: []byte(text)}} }

func load(t *testing.T, text string) *config.Settings {
	t.Helper()
	settings, problems, err := config.Load(tree(text))
	if err != nil || problems != nil {
		t.Fatal(err, problems)
	}
	return settings
}

func TestEveryKey(t *testing.T) {
	got := load(t, `
ownership: {file: ./meta\OWNERS, dialect: gitlab, prefix: ws/ops/, required: src}
rules: {untested: error, overlap: off}
teams:
  norm@ops: {members: [ann], handles: ["@org/norm", a@example.org]}
exclude: [third_party/, "**/samples"]
include: [common/inc, /opt/inc]
compilers: {cxx: g++-13, clang: clang++-19, python: python3.12}
limits: {time: 2m, memory: 1 GiB, output: 2MB, cache: 1024, cases: 8}
sandbox: {mode: required, read: ~/sdk, grants: [{kernel: hw/, read: /opt/rocm, write: [$LOGS], devices: /dev/dri/*, network: true}]}
env: LICENSE_SERVER
`)
	want := &config.Settings{
		Ownership:   config.Ownership{File: "meta/OWNERS", Dialect: owners.GitLab, Prefix: "ws/ops", Required: []string{"src"}},
		Rules:       map[finding.Rule]finding.Severity{finding.Untested: finding.Error, finding.Overlap: config.Off},
		Teams:       map[string]config.Team{"norm@ops": {Members: []string{"ann"}, Handles: []string{"@org/norm", "a@example.org"}}},
		Exclude:     []string{"third_party", "**/samples"},
		IncludeDirs: []string{"common/inc", "/opt/inc"},
		CXX:         "g++-13", Clang: "clang++-19", Python: "python3.12", SearchCases: 8,
		Sandbox: config.Sandbox{Mode: config.SandboxRequired, Read: []string{"~/sdk"}, Grants: []config.Grant{
			{Kernel: "hw", Read: []string{"/opt/rocm"}, Write: []string{"$LOGS"}, Devices: []string{"/dev/dri/*"}, Network: true},
		}},
		Limits:     proc.Limits{Time: 2 * time.Minute, Memory: 1 << 30, Output: 2_000_000},
		CacheBytes: 1024,
		PassEnv:    []string{"LICENSE_SERVER"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesGiveTheDefaults(t *testing.T) {
	for text, says := range map[string]string{
		"rule: {}":                             "the keys here are",
		"rules: {stale: off}":                  "unknown rule",
		"rules: {race: fatal}":                 "unknown severity",
		"rules: {syntax: off}":                 "always an error",
		"waivers: [{rule: race}]":              "needs a reason",
		"waivers: [{reason: r}]":               "to match",
		"waivers: [{rule: syntax, reason: r}]": "needs a path",
		"waivers: [{path: '', reason: r}]":     "expected a path",
		"ownership: {file: ../x}":              "outside",
		"exclude: ['a[']":                      "valid glob",
		"limits: {memory: '1,5GB'}":            "a size",
		"env: [A=b]":                           "no value",
		"teams: {a: {handles: [team]}}":        "@org/team",
	} {
		settings, problems, _ := config.Load(tree("compilers: {cxx: other}\n" + text))
		if len(problems) != 1 || problems[0].Line != 2 || problems[0].Source != text || !strings.Contains(problems[0].Message, says) || settings.CXX != "" {
			t.Errorf("%s: got %+v", text, problems)
		}
	}
}

func TestApply(t *testing.T) {
	settings := load(t, `
rules: {untested: error, unsupported: error, race: warning, overlap: off, changed-result: error}
waivers:
  - {path: vendor, reason: not ours}
  - {rule: stale-entry, path: "planned/*", team: a, reason: coming}
  - {rule: leak, kernel: "ops/*", reason: known}
  - {rule: syntax, path: fixtures, reason: broken on purpose}
`)
	at := func(rule finding.Rule, file string) finding.Finding { return rule.At(file, 1, "") }
	with := func(f finding.Finding, subject, team, kernel string) finding.Finding {
		f.Subject, f.Team, f.Kernel = subject, team, kernel
		return f
	}
	for _, c := range []struct {
		finding finding.Finding
		want    string
	}{
		{at(finding.Untested, "k"), "error"},
		{at(finding.Unsupported, "k"), "error"},
		{at(finding.Race, "k"), "warning"},
		{at(finding.Overlap, "k"), ""},
		{finding.Finding{Rule: finding.ChangedResult, Severity: finding.Note}, "note"},
		{at(finding.Build, "vendor/x.c"), "error not ours (.owners.yaml:4)"},
		{at(finding.Build, "vendored/x.c"), "error"},
		{at(finding.Syntax, "vendor/kernel.yaml"), "error"},
		{at(finding.Approval, "vendor/x.c"), "error"},
		{at(finding.Syntax, "fixtures/kernel.yaml"), "error broken on purpose (.owners.yaml:7)"},
		{with(at(finding.StaleEntry, "rules.yaml"), "planned/op/x", "a", ""), "error coming (.owners.yaml:5)"},
		{with(at(finding.StaleEntry, "rules.yaml"), "planned/op/x", "b", ""), "error"},
		{with(at(finding.Leak, "k"), "", "", "ops/relu"), "warning known (.owners.yaml:6)"},
		{with(at(finding.Leak, "k"), "vendor", "", "other/relu"), "warning"},
	} {
		got := ""
		for _, f := range settings.Apply([]finding.Finding{c.finding}) {
			got = strings.TrimSpace(string(f.Severity) + " " + f.Accepted)
		}
		if got != c.want {
			t.Errorf("%+v: got %q, want %q", c.finding, got, c.want)
		}
	}
}

func TestAWaiverIsUnusedOnlyIfItCouldHaveMatched(t *testing.T) {
	settings := load(t, `
waivers:
  - {rule: overlap, reason: used}
  - {rule: stale-entry, reason: entry}
  - {kernel: ops/relu, reason: relu}
  - {rule: race, reason: any kernel}
  - {rule: cost, reason: needs a change}
`)
	for want, covered := range map[string]config.Coverage{
		"entry":           {Ownership: true},
		"relu":            {Kernels: []string{"ops/relu"}},
		"relu,any kernel": {AllKernels: true},
	} {
		var reasons []string
		for _, f := range settings.UnusedWaivers([]finding.Finding{{Rule: finding.Overlap}}, covered) {
			reasons = append(reasons, f.Subject)
		}
		if got := strings.Join(reasons, ","); got != want {
			t.Errorf("%+v: got %q, want %q", covered, got, want)
		}
	}
}

func TestAChangeCannotSwitchOffItsOwnCheck(t *testing.T) {
	for base, note := range map[string]string{"rules: {}": "base's settings apply", "rules: [": "default settings apply"} {
		settings, problems, notes, err := config.ForChange(tree(base), tree("rules: {race: off}"))
		if err != nil || problems != nil || len(settings.Rules) != 0 || len(notes) != 1 || !strings.Contains(notes[0], note) {
			t.Errorf("%s: got %v, %v, %v, %v", base, settings.Rules, problems, notes, err)
		}
	}
}
