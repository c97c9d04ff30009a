package ascend_test

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/ascend/internal/simtest"
	"github.com/owners/owners/sim/internal/backend"
)

func entryJob(tb testing.TB, source, entry string) backend.Job {
	tb.Helper()
	job := simtest.Job(tb, "testdata/entry", "ascend950")
	job.Manifest.Sources, job.Manifest.Kind = []string{source}, model.Function{Entry: entry}
	return job
}

func buildEntry(tb testing.TB, job backend.Job, params ...backend.Param) backend.Kernel {
	tb.Helper()
	kernel, err := backend.LauncherFor(model.Ascend).Build(tb.Context(), job, params)
	if err != nil {
		tb.Fatalf("%#v", err)
	}
	return kernel
}

func launchEntry(tb testing.TB, kernel backend.Kernel, blocks int, key uint64, args ...backend.Arg) model.Outcome {
	tb.Helper()
	result, err := kernel.Launch(tb.Context(), backend.Launch{Grid: [3]int{blocks, 1, 1}, TilingKey: key, Args: args})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func floatBuffer(name string) backend.Param { return backend.Param{Name: name, DType: tensor.Float32} }

func floatInput(values ...float32) backend.Arg {
	data := make([]byte, 0, 4*len(values))
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
	}
	return backend.Arg{Tensor: tensor.Tensor{DType: tensor.Float32, Shape: []int{len(values)}, Data: data}}
}

// floatOutput has a pattern of -1.
func floatOutput(count int) backend.Arg {
	arg := floatInput(slices.Repeat([]float32{-1}, count)...)
	arg.Output, arg.Undefined = true, true
	return arg
}

func uint32Value(value uint32) backend.Arg {
	return backend.Arg{Tensor: tensor.Tensor{DType: tensor.Uint32, Data: binary.LittleEndian.AppendUint32(nil, value)}}
}

func wantFloats(tb testing.TB, result model.Outcome, want ...float32) {
	tb.Helper()
	if !result.Finished || len(result.Findings) > 0 || len(result.Outputs) != 1 {
		tb.Fatalf("want one output and no finding, got %d and %+v", len(result.Outputs), result.Findings)
	}
	if got := result.Outputs[0].Data; !slices.Equal(got, floatInput(want...).Data) {
		tb.Errorf("the output starts with bytes %x, want the values %v", got[:min(len(got), 64)], want[:min(len(want), 16)])
	}
}

func scaleTiling(fields ...string) backend.Param {
	return backend.Param{Name: "tiling", Kind: backend.Struct, Struct: "ScaleTiling", Fields: fields}
}

func TestOneBuildServesEveryCase(t *testing.T) {
	t.Parallel()
	kernel := buildEntry(t, entryJob(t, "scale.cpp", "scale<float>"),
		floatBuffer("x"), floatBuffer("y"), scaleTiling("window.first", "window.count", "factors[0]", "factors[1]"))
	args := func(first, count int64) []backend.Arg {
		tiling := []tensor.Number{tensor.Integer(first), tensor.Integer(count), tensor.Real(0.5), tensor.Integer(3)}
		return []backend.Arg{floatInput(1, 2, 3, 4, 5, 6), floatOutput(6), {Fields: tiling}}
	}

	result := launchEntry(t, kernel, 2, 0, args(1, 2)...)
	wantFloats(t, result, -1, 1, 1.5, 2, 2.5, -1)
	if want := map[string]int64{"copies_in": 2, "copies_out": 2, "bytes_in": 16, "bytes_out": 16}; !maps.Equal(result.Counters, want) {
		t.Errorf("counters = %v, want %v", result.Counters, want)
	}
	wantFloats(t, launchEntry(t, kernel, 1, 7, args(0, 6)...), 3, 6, 9, 12, 15, 18)

	overrun := launchEntry(t, kernel, 4, 0, args(0, 3)...).Findings
	if len(overrun) != 2 || overrun[0].Count != 2 || overrun[0].Message != "DataCopyPad reads bytes [24,36) of x (24 bytes in GM)" {
		t.Errorf("want the read and the write of the last two blocks, once each; got %+v", overrun)
	}

	_, err := kernel.Launch(t.Context(), backend.Launch{Grid: [3]int{1, 1, 1}, Args: args(256, 1)})
	wantMisfit(t, err, "256 does not fit the type of ScaleTiling.window.first")
}

func TestArgumentsByValue(t *testing.T) {
	t.Parallel()
	kernel := buildEntry(t, entryJob(t, "scale.cpp", "by_value"), floatBuffer("y"),
		backend.Param{Kind: backend.Scalar, DType: tensor.Uint32}, backend.Param{Kind: backend.Scalar, DType: tensor.Float16},
		backend.Param{Kind: backend.Struct, Struct: "Window", Fields: []string{"count"}})
	oneAndAHalf := backend.Arg{Tensor: tensor.Tensor{DType: tensor.Float16, Data: []byte{0x00, 0x3e}}}
	window := backend.Arg{Fields: []tensor.Number{tensor.Integer(-4)}}
	wantFloats(t, launchEntry(t, kernel, 1, 0, floatOutput(2), uint32Value(1), oneAndAHalf, window), -1, -2.5)
}

func TestKernelTypeGivesABlockACubeAndTwoVectorCores(t *testing.T) {
	t.Parallel()
	kernel := buildEntry(t, entryJob(t, "scale.cpp", "paired"), floatBuffer("y"))
	wantFloats(t, launchEntry(t, kernel, 2, 0, floatOutput(6)), 20, 21, 20, 21, 25, 25)
}

func TestTilingKeyInThePreprocessor(t *testing.T) {
	t.Parallel()
	kernel := buildEntry(t, entryJob(t, "keyed.cpp", "keyed"), floatBuffer("y"),
		backend.Param{Name: "tiling", Kind: backend.Struct, Struct: "KeyedTiling", Fields: []string{"base"}})
	tiling := backend.Arg{Fields: []tensor.Number{tensor.Integer(5)}}
	wantFloats(t, launchEntry(t, kernel, 1, 1, floatOutput(1), tiling), 15)
	wantFloats(t, launchEntry(t, kernel, 1, 2, floatOutput(1), tiling), 25)
}

func TestEndlessKernel(t *testing.T) {
	t.Parallel()
	job := entryJob(t, "scale.cpp", "spin")
	job.Limits.Time = time.Second
	result := launchEntry(t, buildEntry(t, job, floatBuffer("y")), 1, 0, floatOutput(1))
	if result.Finished || len(result.Outputs) > 0 || len(result.Findings) != 1 || result.Findings[0].Rule != finding.Timeout {
		t.Errorf("want an unfinished run with a timeout, got %+v", result)
	}
}

func wantMisfit(t *testing.T, err error, want string) {
	t.Helper()
	if misfit, ok := errors.AsType[*backend.SignatureError](err); !ok || !strings.Contains(misfit.Reason, want) {
		t.Errorf("got %#v, want a signature error with %q", err, want)
	}
}

func TestCaseThatDoesNotFitTheEntry(t *testing.T) {
	x, y := floatBuffer("x"), floatBuffer("y")
	count := backend.Param{Name: "n", Kind: backend.Scalar, DType: tensor.Int32}
	for _, test := range []struct {
		want, entry string
		params      []backend.Param
	}{
		{"scale<float> takes 3 arguments, but the case gives 2", "scale<float>", []backend.Param{x, scaleTiling()}},
		{"a template needs its arguments", "scale", []backend.Param{x, y, scaleTiling()}},
		{"ScaleTiling has no number field window.size", "scale<float>", []backend.Param{x, y, scaleTiling("window.size")}},
		{"ScaleTiling.factors has no element 2", "scale<float>", []backend.Param{x, y, scaleTiling("factors[2]")}},
		{"argument 2, n, does not fit scale<float>: the case gives a value", "scale<float>", []backend.Param{x, count, scaleTiling()}},
		{"declares no struct Tilling", "scale<float>", []backend.Param{x, y, {Kind: backend.Struct, Struct: "Tilling"}}},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			_, err := backend.LauncherFor(model.Ascend).Build(t.Context(), entryJob(t, "scale.cpp", test.entry), test.params)
			wantMisfit(t, err, test.want)
		})
	}
}

func TestRefusals(t *testing.T) {
	for name, test := range map[string]struct {
		arch, line string
		rule       finding.Rule
		missing    []string
		// hinted says that the call may be a form of the vendor's that we lack.
		hinted bool
	}{
		"typo":           {"", "void k() { AscendC::GetBlokIdx(); }", finding.Build, nil, false},
		"missing header": {"", `#include "absent.h"`, finding.Build, nil, false},
		"wrong operands": {"", "void k() { AscendC::LocalTensor<float> x; x.SetValue(0, &x); }", finding.Build, nil, true},
		"no definition":  {"", "void absent(); void k() { absent(); }", finding.Build, nil, false},
		"own field":      {"", "struct T {}; void k() { T t; t.blockDim = 1; }", finding.Build, nil, false},
		"own type":       {"", "template <class T> using V = typename T::Format; struct T {}; V<T> v; void k() {}", finding.Build, nil, false},
		"own call":       {"", "void f(int); void f(long); void k() { f(); }", finding.Build, nil, false},
		"other form":     {"", "void k() { AscendC::LocalTensor<float> x; AscendC::DataCopy(x); }", finding.Build, nil, true},
		"vendor call":    {"", "void k() { AscendC::Conv2D(); }", finding.Unsupported, []string{"Conv2D"}, false},
		"vendor member":  {"", "void k() { AscendC::TPipe pipe; pipe.InitSpmBuffer(32); }", finding.Unsupported, []string{"InitSpmBuffer"}, false},
		"incomplete":     {"", "template <class T> struct S; void k() { S<int>* s = nullptr; s->f(); }", finding.Build, nil, false},
		"alias template": {"", "template <class T> struct S { void f(int); }; template <class T> using A = ::S<T>; template <class T> void A<T>::f(int)\n{} void k() {}",
			finding.Unsupported, []string{"a member defined through an alias template"}, false},
		"unused member call": {"", "template <class T> struct S { template <class U> static U f(U, U); template <class U> static int g() { return f(1L, 2); } }; void k() {}",
			finding.Unsupported, []string{"a member call that is checked only when its template is used"}, false},
		"other chip": {"ascend310p", "void k() {}", finding.Unsupported, []string{"ascend310p"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			job := simtest.Job(t, t.TempDir(), test.arch)
			job.Manifest.Sources, job.Manifest.Kind = []string{"k.cpp"}, model.Function{Entry: "k"}
			if err := os.WriteFile(filepath.Join(job.Root, "k.cpp"), []byte("#include \"kernel_operator.h\"\n"+test.line+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			_, err := backend.LauncherFor(model.Ascend).Build(t.Context(), job, nil)
			refusal, ok := errors.AsType[*backend.RefusalError](err)
			if !ok || len(refusal.Findings) != 1 || refusal.Findings[0].Rule != test.rule || !slices.Equal(refusal.Missing, test.missing) {
				t.Fatalf("got %#v, want one %s finding and the missing names %v", err, test.rule, test.missing)
			}
			if hint := refusal.Findings[0].Hint; (hint != "") != test.hinted {
				t.Errorf("the hint is %q, and one is wanted: %v", hint, test.hinted)
			}
			// A linker need not know the line.
			if f := refusal.Findings[0]; test.arch == "" && name != "no definition" && (f.File != "k.cpp" || f.Line != 2) {
				t.Errorf("the finding is at %s:%d, want k.cpp:2", f.File, f.Line)
			}
		})
	}
}

// Tensors of this size reach the kernel's process, and come back, without a copy in between.
func TestLargeTensors(t *testing.T) {
	t.Parallel()
	const count = 1 << 20
	x, sum := make([]float32, count), make([]float32, count)
	for i := range count {
		x[i], sum[i] = float32(i), float32(2*i)
	}
	kernel := buildEntry(t, entryJob(t, "add.cpp", "add"),
		floatBuffer("x"), floatBuffer("y"), floatBuffer("z"), backend.Param{Kind: backend.Scalar, DType: tensor.Uint32})
	wantFloats(t, launchEntry(t, kernel, 4, 0, floatInput(x...), floatInput(x...), floatOutput(count), uint32Value(count)), sum...)
}
