package cuda

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/backend"
)

var markPattern = regexp.MustCompile(`(?://|,) (\w+): ([a-z-]+)`)

// marks maps each scenario to its expected places, as "file:line rule". The second side of a
// finding has the rule "other".
func marks(t *testing.T, files ...string) map[string][]string {
	t.Helper()
	marked := map[string][]string{}
	for _, file := range files {
		for i, line := range strings.Split(string(must(os.ReadFile(filepath.Join("testdata", file)))(t)), "\n") {
			for _, m := range markPattern.FindAllStringSubmatch(line, -1) {
				marked[m[1]] = append(marked[m[1]], fmt.Sprintf("%s:%d %s", file, i+1, m[2]))
			}
		}
	}
	return marked
}

func wantMarkedFaults(t *testing.T, faults fixture, files []string) {
	t.Helper()
	for name, want := range marks(t, files...) {
		t.Run(name, func(t *testing.T) {
			wantClean(t, faults.run(t, name, "sound"))
			faulty := faults.run(t, name, "faulty")
			var got []string
			for _, f := range faulty.Findings {
				got = append(got, fmt.Sprintf("%s:%d %s", f.File, f.Line, f.Rule))
				for _, other := range f.Related {
					if other.Line != f.Line {
						got = append(got, fmt.Sprintf("%s:%d other", other.File, other.Line))
					}
				}
			}
			if slices.ContainsFunc(faulty.Findings, func(f finding.Finding) bool { return f.Severity != f.Rule.Severity() }) {
				t.Errorf("a finding is milder than its rule: %+v", faulty.Findings)
			}
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				t.Errorf("found %q, want %q\n%+v", got, want, faulty.Findings)
			}
			if diff := cmp.Diff(faulty, faults.run(t, name, "faulty")); diff != "" {
				t.Errorf("a second run differs:\n%s", diff)
			}
		})
	}
}

func TestTensorCoresAndLibraries(t *testing.T) {
	t.Parallel()
	files := []string{"tensor/fragments.cu", "tensor/wmma.cu", "tensor/async.cu", "tensor/libraries.cu"}
	program := buildFixture(t, append(files, "faults/main.cpp")...)
	for _, name := range []string{"fragments", "wmma", "partial_copies", "blas", "intrinsics", "limits"} {
		t.Run(name, func(t *testing.T) { wantClean(t, program.run(t, name, "sound")) })
	}
	wantMarkedFaults(t, program, files)
}

func TestCUBFromTheUsersInstall(t *testing.T) {
	t.Parallel()
	testenv.Header(t, "thrust/version.h") // CUB includes it.
	program := buildFixture(t, "cub.cu", "faults/main.cpp")
	wantClean(t, program.run(t, "device_scan", "sound"))
	wantMarkedFaults(t, program, []string{"cub.cu"})
}

func TestEachFaultIsFoundAndItsTwinPasses(t *testing.T) {
	t.Parallel()
	files := []string{"faults/memory.cu", "faults/threads.cu", "faults/values.cu", "faults/streams.cu"}
	faults := buildFixture(t, append(files, "faults/main.cpp")...)
	wantMarkedFaults(t, faults, files)

	for name, want := range map[string]string{
		"global_overrun":   "thread (4,0,0) of block (3,0,0) writes 4 bytes at offset 400 of allocation 1, which has 400 bytes",
		"after_free":       "thread (0,0,0) of block (0,0,0) reads 4 bytes at offset 0 of allocation 1, which has been freed",
		"shared_unwritten": "thread (0,0,0) of block (1,0,0) reads offset 0 of shared value, which nothing has written",
		"read_after_write": "thread (40,0,0) of block (0,0,0) reads offset 0 of shared value, which thread (0,0,0) of block (0,0,0) writes, with no barrier between them",
		"event":            "Double in stream 3 reads offset 0 of allocation 1, which Produce in stream 1 writes, and nothing orders the two streams",
		"host_reads":       "the host accesses offset 124 of managed allocation 1, which Produce in the default stream writes, and the host has not waited for that",
		"early_exit":       "only 31 of 32 threads reach this barrier: thread (0,0,0) of block (0,0,0) waits, but thread (31,0,0) of block (0,0,0) has exited",
	} {
		if got := faults.run(t, name, "faulty").Findings[0].Message; got != want {
			t.Errorf("%s says %q, want %q", name, got, want)
		}
	}
	for _, c := range []struct {
		name, form string
		rule       finding.Rule
		want       finding.Severity
	}{
		{"dropped", "faulty", finding.Uninitialized, finding.Warning},
		{"dropped_quotient", "faulty", finding.Crash, finding.Warning},
		{"whole_warps", "faulty", finding.BarrierDivergence, finding.Warning},
		{"read_first", "sound", finding.Race, finding.Warning},
		{"read_first", "faulty", finding.Race, finding.Error},
		{"written_first", "sound", finding.Race, finding.Warning},
		{"written_first", "faulty", finding.Race, finding.Error},
	} {
		if got := onlyFinding(t, faults.run(t, c.name, c.form).Findings, c.rule); got.Severity != c.want {
			t.Errorf("the %s form of %s gives %+v, want the severity %s", c.form, c.name, got, c.want)
		}
	}
	wantClean(t, faults.run(t, "host_polls", "sound"))
	onlyFinding(t, faults.run(t, "own_crash", "faulty").Findings, finding.Crash)
	if got := faults.run(t, "shared_unwritten", "faulty").Findings[0].Count; got != 7 {
		t.Errorf("seven blocks read undefined memory, but the count is %d", got)
	}
}

func TestTheLanguageMeansWhatItDoesOnAGPU(t *testing.T) {
	t.Parallel()
	program := buildFixture(t, "language/main.cu", "language/cxx.cu")
	var printed strings.Builder
	program.job.Console = &backend.Console{Dir: t.TempDir(), Stdout: &printed, Stderr: &printed}
	result := program.run(t)
	want := `before
block 0.0:  0.00 0xff -1099511627776
block 0.1:  0.25 0xff -1099511627776
block 1.0:  0.00 0xff -1099511627776
block 1.1:  0.25 0xff -1099511627776
after
`
	if printed.String() != want {
		t.Errorf("the program printed:\n%s", &printed)
	}
	wantClean(t, result)
}

func TestTheRuntime(t *testing.T) {
	t.Parallel()
	program := buildFixture(t, "runtime/main.cu", "runtime/count.c")

	calls := program.run(t, "calls")
	wantClean(t, calls)
	if !slices.ContainsFunc(calls.Notes, func(note string) bool { return strings.Contains(note, "is freed twice") }) {
		t.Errorf("the notes do not mention the second free: %q", calls.Notes)
	}
	careless := program.run(t, "careless")
	if len(careless.Findings) != 4 {
		t.Errorf("four copies did nothing, but the findings are %+v", careless.Findings)
	}
	if diff := cmp.Diff([]string{
		"a runtime call failed with error 400: a stream has been destroyed",
		"a runtime call failed with error 1: a copy overruns its symbol",
		"a runtime call failed with error 12: a copy's rows are wider than a pitch",
		"a runtime call failed with error 21: a copy is given 7 for its kind",
	}, careless.Notes); diff != "" {
		t.Error(diff)
	}
	if idle := program.run(t, "idle"); !slices.Equal(idle.Notes, []string{"the program ran no kernel"}) {
		t.Errorf("a program with no launch has the notes %q", idle.Notes)
	}
	if trap := onlyFinding(t, program.run(t, "sticky").Findings, finding.Crash); !strings.HasSuffix(trap.Message, " traps") {
		t.Errorf("a trap is reported as %q", trap.Message)
	}
	if failed := onlyFinding(t, program.run(t, "fail").Findings, finding.WrongResult); !strings.HasPrefix(failed.Detail, "runtime/main.cu:") {
		t.Errorf("a failing exit has the detail %q", failed.Detail)
	}
	died := program.run(t, "signal")
	if onlyFinding(t, died.Findings, finding.Crash); died.Finished {
		t.Error("a program that died counts as finished")
	}
	program.job.Limits.Time = time.Second
	onlyFinding(t, program.run(t, "spin").Findings, finding.Timeout)
}
