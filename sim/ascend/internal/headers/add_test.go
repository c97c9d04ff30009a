package headers_test

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/owners/owners/internal/testenv"
	"github.com/owners/owners/sim/ascend/internal/execute"
	"github.com/owners/owners/sim/ascend/internal/simtest"
)

// BenchmarkAdd64MB sets a launch with every check on against a plain optimised loop. Each program
// times its own sum; the Go side reads the trace meanwhile.
func BenchmarkAdd64MB(b *testing.B) {
	plain := filepath.Join(b.TempDir(), "plain")
	if output, err := exec.CommandContext(b.Context(), testenv.CXX(b).Path, "-O2", "testdata/add_plain.cpp", "-o", plain).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	job := simtest.Job(b, "testdata", "ascend910b")
	simulated := simtest.Compile(b, job, "add_simulated.cpp")
	nanoseconds := func(printed string) float64 {
		value, err := strconv.ParseFloat(printed, 64)
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
	var plainTime, simulatedTime float64
	for b.Loop() {
		printed, err := exec.CommandContext(b.Context(), plain).Output()
		if err != nil {
			b.Fatal(err)
		}
		plainTime += nanoseconds(string(printed))
		result, exit, err := execute.Run(b.Context(), job, simulated, execute.Options{})
		if err != nil || !exit.OK() || len(result.Findings) > 0 {
			b.Fatalf("the simulated sum %s: %v %+v", exit, err, result.Findings)
		}
		simulatedTime += nanoseconds(exit.Tail)
	}
	b.ReportMetric(plainTime/float64(b.N)/1e6, "plain-ms")
	b.ReportMetric(simulatedTime/float64(b.N)/1e6, "simulated-ms")
	b.ReportMetric(simulatedTime/plainTime, "times-plain")
}
