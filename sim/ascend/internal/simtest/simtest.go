// Package simtest runs C++ fixtures on the simulator, for tests.
//
// A fixture includes "scenario.h" and holds kernels written as SCENARIO(name) or SCENARIO_ON(blocks, name).
// Each must give exactly the findings that its comments want, on their lines:
//
//	Add(z, x, y, 64);  // want race: no MTE2_V wait
//	queue.DeQue<float>();  // want warning queue-misuse
//
// The text after the colon is part of the message. "auto-sync" in a comment on a scenario's first
// line turns that on, and "only" with an architecture's name skips the others. There too,
// "order-dependent" and "leaves undefined [{start end}]" say what the outcome must hold.
package simtest

import (
	_ "embed" // For scenario.h.
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/ascend/internal/build"
	"github.com/owners/owners/sim/ascend/internal/execute"
	"github.com/owners/owners/sim/internal/backend"
)

//go:embed scenario.h
var scenarioHeader []byte

var tools toolchain.Tools

// sharedCache lets every test package use one compiled runtime. Its entries are keyed by content.
var sharedCache = sync.OnceValues(func() (*cache.Cache, error) {
	return cache.Open(filepath.Join(os.TempDir(), fmt.Sprintf("owners-test-cache-%d", os.Getuid())))
})

// Job returns a job whose Root is the folder root. It requires a C++ compiler.
func Job(tb testing.TB, root, arch string) backend.Job {
	tb.Helper()
	testenv.CXX(tb)
	store, err := sharedCache()
	must.Do(tb, err)
	root, err = filepath.Abs(root)
	must.Do(tb, err)
	return backend.Job{
		Root: root, Dir: ".", Arch: arch, Manifest: &model.Manifest{Path: model.ManifestFile, Target: model.Ascend},
		Scratch: tb.TempDir(), Tools: &tools, Cache: store, Limits: proc.Limits{Time: 2 * time.Minute},
	}
}

// IncludeDir returns the folder of our headers, as kernels see it.
func IncludeDir(tb testing.TB) string {
	tb.Helper()
	builder, err := build.New(tb.Context(), Job(tb, ".", ""))
	must.Do(tb, err)
	return builder.IncludeDir
}

// compile builds a source under the job's root into a program.
func compile(tb testing.TB, job backend.Job, source string) build.Executable {
	tb.Helper()
	builder, err := build.New(tb.Context(), job)
	must.Do(tb, err)
	dir := tb.TempDir()
	must.Do(tb, os.WriteFile(filepath.Join(dir, "scenario.h"), scenarioHeader, 0o600))
	program, err := builder.Program(tb.Context(), []build.Unit{{Source: filepath.Join(job.Root, source), Flags: []string{"-I" + dir}}})
	must.Do(tb, err)
	return program
}

// Scenarios runs each scenario of a fixture as a subtest.
func Scenarios(t *testing.T, arch, fixture string) {
	t.Helper()
	scenariosIn(t, Job(t, filepath.Dir(fixture), arch), filepath.Base(fixture))
}

// ScenariosWithClang is Scenarios with clang in place of the default compiler.
func ScenariosWithClang(t *testing.T, arch, fixture string) {
	t.Helper()
	job := Job(t, filepath.Dir(fixture), arch)
	job.Tools = &toolchain.Tools{CXXName: testenv.Clang(t).Path}
	scenariosIn(t, job, filepath.Base(fixture))
}

func scenariosIn(t *testing.T, job backend.Job, source string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(job.Root, source))
	must.Do(t, err)
	scenarios := parse(string(text))
	if len(scenarios) == 0 {
		t.Fatalf("%s has no scenario", source)
	}
	program := compile(t, job, source)
	for _, s := range scenarios {
		if strings.Contains(s.options, "only") && !strings.Contains(s.options, job.Arch) {
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			result, exit, err := execute.Run(t.Context(), job, program, execute.Options{
				Args: []string{s.name}, AutoSync: strings.Contains(s.options, "auto-sync"),
			})
			must.Do(t, err)
			if !slices.ContainsFunc(s.wants, mayStop) && (!exit.OK() || !result.Finished) {
				t.Errorf("the scenario did not finish: it %s\n%s", exit, exit.Tail)
			}
			if strings.Contains(s.options, "order-dependent") && !result.OrderDependent || len(s.wants) == 0 && result.OrderDependent {
				t.Errorf("OrderDependent is %t", result.OrderDependent)
			}
			if _, spans, ok := strings.Cut(s.options, "leaves undefined "); ok && fmt.Sprint(result.Undefined["gm"]) != spans {
				t.Errorf("the undefined bytes are %v, want %s", result.Undefined, spans)
			}
			compare(t, source, s.wants, result.Findings)
		})
	}
}

func mayStop(f finding.Finding) bool {
	return f.Severity == finding.Error || f.Rule == finding.Unsupported
}

type scenario struct {
	name, options string
	wants         []finding.Finding
}

var (
	scenarioStart = regexp.MustCompile(`^SCENARIO(?:_ON\(\d+, |\()(\w+)\)(?:.*//(.*))?`)
	wantComment   = regexp.MustCompile(`^want (warning )?([a-z-]+)(?:: (.*))?$`)
)

func parse(text string) []scenario {
	var scenarios []scenario
	for index, line := range strings.Split(text, "\n") {
		if m := scenarioStart.FindStringSubmatch(line); m != nil {
			scenarios = append(scenarios, scenario{name: m[1], options: m[2]})
		}
		for _, comment := range strings.Split(line, "//")[1:] {
			m := wantComment.FindStringSubmatch(strings.TrimSpace(comment))
			if m == nil || len(scenarios) == 0 {
				continue
			}
			want := finding.Finding{Rule: finding.Rule(m[2]), Severity: finding.Error, Line: index + 1, Message: m[3]}
			if m[1] != "" {
				want.Severity = finding.Warning
			}
			last := &scenarios[len(scenarios)-1]
			last.wants = append(last.wants, want)
		}
	}
	return scenarios
}

func compare(t *testing.T, source string, wants, findings []finding.Finding) {
	t.Helper()
	for _, want := range wants {
		i := slices.IndexFunc(findings, func(f finding.Finding) bool {
			return f.File == source && f.Line == want.Line && f.Rule == want.Rule && f.Severity == want.Severity &&
				strings.Contains(f.Message, want.Message)
		})
		if i < 0 {
			t.Errorf("%s:%d: missing %s %s: %s", source, want.Line, want.Severity, want.Rule, want.Message)
			continue
		}
		findings = slices.Delete(findings, i, i+1)
	}
	for _, f := range findings {
		t.Errorf("%s:%d: unwanted %s %s: %s", f.File, f.Line, f.Severity, f.Rule, f.Message)
	}
}
