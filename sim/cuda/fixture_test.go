package cuda

import (
	"log"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/cuda/internal/compile"
	"github.com/owners/owners/sim/internal/backend"
)

// sharedCache lets the tests compile the runtime and the prelude once.
var sharedCache string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "cuda-cache")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	sharedCache = dir
	m.Run()
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if refusal, ok := err.(*backend.RefusalError); ok { //nolint:errorlint // Only the message differs for a wrapped one.
			tb.Fatalf("refused: %+v", refusal.Findings)
		}
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func newJob(tb testing.TB, root string, m model.Manifest) backend.Job {
	tb.Helper()
	testenv.Clang(tb)
	m.Path = model.ManifestFile
	if m.Target == "" {
		m.Target = model.CUDA
	}
	return backend.Job{
		Root: must(filepath.Abs(root))(tb), Manifest: &m, Arch: m.Target.DefaultArch(), Scratch: tb.TempDir(),
		Tools: &toolchain.Tools{}, Cache: must(cache.Open(sharedCache))(tb), Limits: proc.Limits{Time: 5 * time.Minute},
	}
}

// sourceJob is for the entry of one file with the given text.
func sourceJob(tb testing.TB, name, entry, text string) backend.Job {
	tb.Helper()
	root, m := tb.TempDir(), model.Manifest{Sources: []string{name}, Kind: model.Function{Entry: entry}}
	if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	if filepath.Ext(name) == ".hip" {
		m.Target = model.AMDGPU
	}
	return newJob(tb, root, m)
}

// fixture is a program in testdata, built once and run many times.
type fixture struct {
	job   backend.Job
	built *compile.Executable
}

func buildFixture(t *testing.T, files ...string) fixture {
	t.Helper()
	job := newJob(t, "testdata", model.Manifest{Sources: files, Kind: model.Program{}})
	job.Arch = "sm_86"
	return fixture{job, must(must(compile.New(t.Context(), job))(t).Program(t.Context()))(t)}
}

func (f fixture) run(t *testing.T, args ...string) model.Outcome {
	t.Helper()
	m := *f.job.Manifest
	m.Kind, f.job.Manifest = model.Program{Args: args}, &m
	return must(runExecutable(t.Context(), f.job, f.built))(t)
}

// argument is one parameter with its value.
type argument struct {
	backend.Param
	backend.Arg
}

func filled(name string, dtype tensor.DType, n int, value func(i int) float64) tensor.Tensor {
	return tensor.Unwritten(name, dtype, []int{n}).Fill(func(i int) tensor.Number {
		if dtype.IsFloat() {
			return tensor.Real(value(i))
		}
		return tensor.Integer(int64(value(i)))
	})
}

func input(name string, n int, value func(i int) float64) argument {
	return argument{backend.Param{Name: name, DType: tensor.Float32}, backend.Arg{Tensor: filled(name, tensor.Float32, n, value)}}
}

func output(name string, n int) argument {
	data := tensor.Unwritten(name, tensor.Float32, []int{n})
	return argument{backend.Param{Name: name, DType: tensor.Float32}, backend.Arg{Tensor: data, Undefined: true, Output: true}}
}

func scalar(name string, dtype tensor.DType, value float64) argument {
	data := filled(name, dtype, 1, func(int) float64 { return value })
	return argument{backend.Param{Name: name, Kind: backend.Scalar, DType: dtype}, backend.Arg{Tensor: data}}
}

func build(tb testing.TB, job backend.Job, args ...argument) (backend.Kernel, error) {
	tb.Helper()
	var params []backend.Param
	for _, arg := range args {
		params = append(params, arg.Param)
	}
	return simulator{}.Build(tb.Context(), job, params)
}

func launchOf(blocks, threads int, args ...argument) backend.Launch {
	launch := backend.Launch{Grid: [3]int{blocks, 1, 1}, Block: [3]int{threads, 1, 1}}
	for _, arg := range args {
		launch.Args = append(launch.Args, arg.Arg)
	}
	return launch
}

func buildAndLaunch(t *testing.T, job backend.Job, blocks, threads int, args ...argument) model.Outcome {
	t.Helper()
	return must(must(build(t, job, args...))(t).Launch(t.Context(), launchOf(blocks, threads, args...)))(t)
}

func wantClean(tb testing.TB, o model.Outcome) {
	tb.Helper()
	if !o.Finished || len(o.Findings) > 0 {
		tb.Fatalf("finished: %t, findings: %+v", o.Finished, o.Findings)
	}
}

func wantValues(tb testing.TB, got tensor.Tensor, want func(i int) float64) {
	tb.Helper()
	for i := range got.Len() {
		if got.At(i).Float != want(i) {
			tb.Fatalf("%s[%d] is %v, want %v", got.Name, i, got.At(i), want(i))
		}
	}
}

func onlyFinding(t *testing.T, findings []finding.Finding, rule finding.Rule) finding.Finding {
	t.Helper()
	if len(findings) != 1 || findings[0].Rule != rule {
		t.Fatalf("findings are %+v, want one %s", findings, rule)
	}
	return findings[0]
}
