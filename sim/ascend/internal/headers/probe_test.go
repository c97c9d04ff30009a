package headers_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os/exec"
	"slices"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	_ "github.com/owners/owners/sim/ascend"
	"github.com/owners/owners/sim/ascend/internal/simtest"
	"github.com/owners/owners/sim/internal/backend"
)

const (
	bufferBytes = 8192
	// untouched fills the destination beforehand.
	untouched = -99
)

// probe is testdata/vector.cpp, built for one chip.
type probe struct {
	kernel backend.Kernel
	is950  bool
}

// scenario is one launch. a and b are slices of fixed-size numbers.
type scenario struct {
	name    string
	a, b    any
	numbers []uint64
}

func TestTensorAPI(t *testing.T) {
	t.Parallel()
	var params []backend.Param
	for _, name := range []string{"request", "a", "b", "dst"} {
		params = append(params, backend.Param{Name: name, DType: tensor.Uint8})
	}
	for _, arch := range []string{"ascend910b", "ascend950"} {
		t.Run(arch, func(t *testing.T) {
			t.Parallel()
			job := simtest.Job(t, "testdata", arch)
			job.Manifest.Sources, job.Manifest.Kind = []string{"vector.cpp"}, model.Function{Entry: "probe"}
			kernel, err := backend.LauncherFor(model.Ascend).Build(t.Context(), job, params)
			if err != nil {
				t.Fatalf("%#v", err)
			}
			p := probe{kernel, arch == "ascend950"}
			t.Run("masks and strides", p.masksAndStrides)
			t.Run("formulas", p.formulas)
			t.Run("integers", p.integers)
			t.Run("basic calls", func(t *testing.T) { p.examples(t, basicExamples(p.is950)) })
			t.Run("library calls", func(t *testing.T) { p.examples(t, libraryExamples(p.is950)) })
			t.Run("faults", p.faults)
		})
	}
}

// Templates warn only once they are used, and the fixture uses nearly all of them.
func TestTensorAPIHasNoWarnings(t *testing.T) {
	t.Parallel()
	for _, compiler := range []toolchain.Compiler{testenv.CXX(t), testenv.Clang(t)} {
		check := exec.CommandContext(t.Context(), compiler.Path, "-std=c++17", "-Wall", "-Wextra", "-Werror",
			"-D__NPU_ARCH__=3510", "-I"+simtest.IncludeDir(t), "-fsyntax-only", "testdata/vector.cpp")
		if output, err := check.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", compiler.Version, err, output)
		}
	}
}

// overlay returns the bytes of under, with those of values laid over their start.
func overlay(under []byte, values any) []byte {
	out := bytes.Clone(under)
	if values != nil {
		if _, err := binary.Encode(out, binary.NativeEndian, values); err != nil {
			panic(err)
		}
	}
	return out
}

func decode[T any](data []byte, count int) []T {
	values := make([]T, count)
	if _, err := binary.Decode(data, binary.NativeEndian, values); err != nil {
		panic(err)
	}
	return values
}

var untouchedBytes = bytes.Repeat(binary.NativeEndian.AppendUint32(nil, math.Float32bits(untouched)), bufferBytes/4)

func (p probe) launch(t *testing.T, s scenario) model.Outcome {
	t.Helper()
	var request struct {
		Name    [32]byte
		Numbers [10]uint64
	}
	copy(request.Name[:], s.name)
	copy(request.Numbers[:], s.numbers)
	zeros := make([]byte, bufferBytes)
	var args []backend.Arg
	for _, data := range [][]byte{overlay(zeros, request), overlay(zeros, s.a), overlay(zeros, s.b), untouchedBytes} {
		args = append(args, backend.Arg{Tensor: tensor.Tensor{DType: tensor.Uint8, Shape: []int{bufferBytes}, Data: data}})
	}
	args[3].Output = true
	result, err := p.kernel.Launch(t.Context(), backend.Launch{Grid: [3]int{1, 1, 1}, Block: [3]int{1, 1, 1}, Args: args})
	if err != nil {
		t.Fatalf("%s: %v", s.name, err)
	}
	return result
}

// run returns the destination after a scenario that must be sound.
func (p probe) run(t *testing.T, s scenario) []byte {
	t.Helper()
	result := p.launch(t, s)
	if !result.Finished || len(result.Findings) > 0 {
		t.Fatalf("%s %v: %+v", s.name, s.numbers, result.Findings)
	}
	return result.Outputs[0].Data
}

// example is a scenario and how the destination starts afterwards; the rest must be untouched. A
// want of float64 is compared with float32 results, within a tolerance.
type example struct {
	scenario
	want any
}

var onlyOn950 = []string{"Neg", "Subs", "Divs", "Prelu", "AbsSub", "ExpSub", "scalar first", "first element", "integer Div"}

func (p probe) examples(t *testing.T, examples []example) {
	t.Helper()
	for _, e := range examples {
		if !p.is950 && slices.Contains(onlyOn950, e.name) {
			if found := p.launch(t, e.scenario).Findings; len(found) != 1 || found[0].Rule != finding.Build {
				t.Errorf("%s: got %+v, want the 910B to refuse it", e.name, found)
			}
			continue
		}
		got, want := p.run(t, e.scenario), e.want
		if reals, ok := want.([]float64); ok {
			floats := decode[float32](got, len(reals))
			for i, value := range reals {
				if !near(floats[i], value) {
					t.Errorf("%s: element %d is %v, want %v", e.name, i, floats[i], value)
				}
			}
			want = floats
		}
		wantBytes := overlay(untouchedBytes, want)
		for at := 0; at < bufferBytes; at += 4 {
			if !bytes.Equal(got[at:at+4], wantBytes[at:at+4]) {
				t.Errorf("%s %v: at byte %d got % x (%v), want % x (%v)", e.name, e.numbers, at,
					got[at:at+4], decode[float32](got[at:], 1), wantBytes[at:at+4], decode[float32](wantBytes[at:], 1))
				break
			}
		}
	}
}

func near(got float32, want float64) bool {
	return same(float64(got), float64(float32(want))) || math.Abs(float64(got)-want) <= 1e-6*math.Abs(want)
}

// series returns at(0), at(1) and so on.
func series[T int16 | int32 | uint32 | float32](count int, at func(i int) int) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = T(at(i))
	}
	return values
}

func counting(i int) int { return i }
