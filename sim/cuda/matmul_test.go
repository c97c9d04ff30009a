package cuda

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/testkit/testenv"
)

func leftElement(i int) float64  { return float64(i%7 - 3) }
func rightElement(i int) float64 { return float64(i % 5) }

// matmul returns a function that multiplies two n by n matrices, with every check on.
func matmul(tb testing.TB, n int) func() model.Outcome {
	tb.Helper()
	args := []argument{input("a", n*n, leftElement), input("b", n*n, rightElement), output("c", n*n), scalar("n", tensor.Int32, float64(n))}
	k := must(build(tb, newJob(tb, "testdata", model.Manifest{Sources: []string{"matmul/matmul.cu"}, Kind: model.Function{Entry: "matmul"}}), args...))(tb)
	launch := launchOf(1, 1, args...)
	launch.Grid, launch.Block = [3]int{n / 16, n / 16, 1}, [3]int{16, 16, 1}
	return func() model.Outcome {
		result := must(k.Launch(tb.Context(), launch))(tb)
		wantClean(tb, result)
		return result
	}
}

func TestATiledMatmulHasExactResultsAndCounters(t *testing.T) {
	t.Parallel()
	const n, tiles = 48, 3
	got := matmul(t, n)()
	wantValues(t, got.Outputs[0], func(i int) (sum float64) {
		for k := range n {
			sum += leftElement(i/n*n+k) * rightElement(k*n+i%n)
		}
		return sum
	})
	const loads, stores = n * n * tiles * 2, n * n
	want := map[string]int64{
		"global_loads": loads, "global_stores": stores, "global_atomics": 0, "sectors": (loads + stores) / 8,
		"shared_loads": n * n * n * 2, "shared_stores": loads, "shared_atomics": 0, "bank_conflicts": 0,
		"barriers": tiles * tiles * tiles * 2,
	}
	if diff := cmp.Diff(want, got.Counters); diff != "" {
		t.Error(diff)
	}
}

// onCores returns the wall time of work, on so many cores.
func onCores(cores int, work func()) time.Duration {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	start := time.Now()
	work()
	return time.Since(start)
}

// BenchmarkAgainstOclgrind times both simulators from source to result, on one core each.
func BenchmarkAgainstOclgrind(b *testing.B) {
	const n = 128
	oclgrind := testenv.Program(b, "oclgrind-kernel")
	buffer := func(contents string) string { return fmt.Sprintf("<size=%d %s>", 4*n*n, contents) }
	script := filepath.Join(b.TempDir(), "matmul.sim")
	if err := os.WriteFile(script, []byte(strings.Join([]string{
		must(filepath.Abs("testdata/matmul/matmul.cl"))(b), "matmul", fmt.Sprint(n, n, 1), "16 16 1",
		buffer("fill=1"), buffer("fill=2"), buffer("noinit"), fmt.Sprintf("<size=4> %d\n", n),
	}, "\n")), 0o600); err != nil {
		b.Fatal(err)
	}
	matmul(b, n) // The first build on a machine also precompiles the headers.
	var theirs, compiling, running time.Duration
	for b.Loop() {
		theirs += onCores(1, func() {
			out, err := exec.CommandContext(b.Context(), oclgrind, "--data-races", "--uninitialized", "--num-threads", "1", script).CombinedOutput()
			if err != nil || strings.TrimSpace(string(out)) != "" {
				b.Fatalf("oclgrind: %v\n%s", err, out)
			}
		})
		var multiply func() model.Outcome
		compiling += onCores(1, func() { multiply = matmul(b, n) })
		running += onCores(1, func() { multiply() })
	}
	b.ReportMetric(theirs.Seconds()/float64(b.N), "oclgrind-s")
	b.ReportMetric(compiling.Seconds()/float64(b.N), "compile-s")
	b.ReportMetric(running.Seconds()/float64(b.N), "run-s")
	b.ReportMetric(theirs.Seconds()/(compiling+running).Seconds(), "times-faster")
}

// BenchmarkMatmul512 reports the gain from a second core, and all the memory that the process has
// had from the system.
func BenchmarkMatmul512(b *testing.B) {
	multiply := matmul(b, 512)
	var one, two time.Duration
	for b.Loop() {
		one += onCores(1, func() { multiply() })
		two += onCores(2, func() { multiply() })
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(one.Seconds()/float64(b.N), "one-core-s")
	b.ReportMetric(two.Seconds()/float64(b.N), "two-cores-s")
	b.ReportMetric(one.Seconds()/two.Seconds(), "speedup")
	b.ReportMetric(float64(stats.Sys)/1e6, "peak-MB")
}

func BenchmarkMatmul128(b *testing.B) {
	multiply := matmul(b, 128)
	for b.Loop() {
		multiply()
	}
}
