//go:build unix

package ascend_test

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/backend"
	"github.com/owners/owners/sim/internal/cxx"
)

// BenchmarkAdd64MB adds two 64 MB tensors with every check on. The time is that of a whole case:
// starting the process, sending the inputs, judging the trace and fetching the output. x-plain
// divides it by the time of a bare -O2 loop over warm memory. x-plain-cpu does so for the processor
// time of both processes together, which a busy machine disturbs less.
func BenchmarkAdd64MB(b *testing.B) { benchmarkAdd(b, "add.cpp", 32, 16<<20) }

// BenchmarkThreads adds two 4 MB tensors in the same way, with 2,048 SIMT threads on each of 64 cores.
func BenchmarkThreads(b *testing.B) { benchmarkAdd(b, "thread_add.cpp", 64, 1<<20) }

func benchmarkAdd(b *testing.B, source string, blocks, count int) {
	b.Helper()
	x, y, sum := make([]float32, count), make([]float32, count), make([]float32, count)
	for i := range count {
		x[i], y[i] = float32(i%1000), float32(i%7)
		sum[i] = x[i] + y[i]
	}
	args := []backend.Arg{floatInput(x...), floatInput(y...), floatOutput(count), uint32Value(uint32(count))}
	kernel := buildEntry(b, entryJob(b, source, "add"),
		floatBuffer("x"), floatBuffer("y"), floatBuffer("z"), backend.Param{Kind: backend.Scalar, DType: tensor.Uint32})
	wantFloats(b, launchEntry(b, kernel, blocks, 0, args...), sum...)
	measure(b, plainLoopNanoseconds(b, "plain_add.cpp", count), func() { launchEntry(b, kernel, blocks, 0, args...) })
}

// BenchmarkProduct1024 multiplies two matrices of 1024 x 1024 halves on the cube unit, against a plain loop over floats.
func BenchmarkProduct1024(b *testing.B) {
	const side, blocks = 1024, 8
	halves := func(element func(row, column int) int) backend.Arg {
		matrix := tensor.Unwritten("", tensor.Float16, []int{side, side})
		return backend.Arg{Tensor: matrix.Fill(func(i int) tensor.Number { return tensor.Real(float64(element(i/side, i%side))) })}
	}
	// Eight steps of k add up to 28 plus eight times the row's own part.
	want := make([]float32, side*side)
	for i := range want {
		want[i] = float32(side / 8 * (28 + 8*(i/side%5)) * (i % side % 3))
	}
	args := []backend.Arg{
		halves(func(row, k int) int { return k%8 + row%5 }), halves(func(_, column int) int { return column % 3 }),
		floatOutput(side * side), uint32Value(side),
	}
	kernel := buildEntry(b, entryJob(b, "product.cpp", "product"),
		backend.Param{Name: "a", DType: tensor.Float16}, backend.Param{Name: "b", DType: tensor.Float16}, floatBuffer("c"),
		backend.Param{Kind: backend.Scalar, DType: tensor.Uint32})
	wantFloats(b, launchEntry(b, kernel, blocks, 0, args...), want...)
	measure(b, plainLoopNanoseconds(b, "plain_product.cpp", side), func() { launchEntry(b, kernel, blocks, 0, args...) })
}

func measure(b *testing.B, plain float64, launch func()) {
	b.Helper()
	before := cpuNanoseconds(b)
	for b.Loop() {
		launch()
	}
	b.ReportMetric((cpuNanoseconds(b)-before)/float64(b.N)/plain, "x-plain-cpu")
	b.ReportMetric((cpuNanoseconds(b)-before)/float64(b.N)/1e6, "cpu-ms")
	b.ReportMetric(plain, "plain-ns")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/plain, "x-plain")
}

func cpuNanoseconds(b *testing.B) (total float64) {
	b.Helper()
	for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
		var usage syscall.Rusage
		if err := syscall.Getrusage(who, &usage); err != nil {
			b.Fatal(err)
		}
		total += float64(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return total
}

func plainLoopNanoseconds(b *testing.B, name string, count int) float64 {
	b.Helper()
	source, err := filepath.Abs("testdata/entry/" + name)
	if err != nil {
		b.Fatal(err)
	}
	dir := b.TempDir()
	if err := cxx.Run(b.Context(), testenv.CXX(b), dir, "-O2", source, "-o", "plain"); err != nil {
		b.Fatal(err)
	}
	printed, err := exec.CommandContext(b.Context(), filepath.Join(dir, "plain"), strconv.Itoa(count)).Output()
	if err != nil {
		b.Fatal(err)
	}
	nanoseconds, err := strconv.ParseFloat(string(printed), 64)
	if err != nil {
		b.Fatal(err)
	}
	return nanoseconds
}
