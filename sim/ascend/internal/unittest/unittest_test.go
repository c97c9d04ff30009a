package unittest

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

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/cache"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/backend"
)

const (
	repository  = "testdata/repository"
	scaleKernel = "math/scale/op_kernel/scale.cpp"
	scaleTests  = "math/scale/tests/ut/op_kernel/test_scale.cpp"
)

// scaleJob is a fresh copy of the fixture's operator.
func scaleJob(t *testing.T, store *cache.Cache) backend.Job {
	t.Helper()
	root := t.TempDir()
	if err := os.CopyFS(root, os.DirFS(repository)); err != nil {
		t.Fatal(err)
	}
	return backend.Job{
		Root: root, Dir: "math/scale", Arch: "ascend910b", Scratch: t.TempDir(),
		Tools: &toolchain.Tools{}, Cache: store, Limits: proc.Limits{Time: time.Minute},
		Manifest: &model.Manifest{
			Path:    "math/scale/tests/ut/op_kernel/CMakeLists.txt",
			Sources: []string{scaleKernel, "math/scale/op_kernel/scale_apt.cpp"},
			Kind: model.Operator{UnitTest: &model.UnitTest{
				Helpers: []string{"tests/ut/op_kernel/files.cpp"},
				WorkDir: "build/tests/ut/op_kernel",
				Suites: []model.Suite{{
					Arch: "ascend910b", SoC: "Ascend910B1", Kernel: scaleKernel, Tests: []string{scaleTests},
					GenerateTiling: true, HostTiling: []string{"math/scale/op_host/scale_tiling.h"},
					Includes: []string{"math/scale/tests/ut/op_kernel/types.h"},
					Defines:  map[string]string{"DTYPE_X": "DT_FP32"}, AutoSync: true,
				}},
			}},
		},
	}
}

func newCache(t *testing.T) *cache.Cache {
	t.Helper()
	store, err := cache.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func edit(t *testing.T, job backend.Job, file, old, replacement string) {
	t.Helper()
	name := filepath.Join(job.Root, file)
	text, err := os.ReadFile(name)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s lacks %q: %v", file, old, err)
	}
	if err := os.WriteFile(name, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
}

func runCases(t *testing.T, job backend.Job) map[string]model.Outcome {
	t.Helper()
	outcomes, err := Run(t.Context(), job, job.Manifest.Kind.(model.Operator).UnitTest)
	testenv.Require(t, missingOnly(t, err))
	cases := map[string]model.Outcome{}
	for _, o := range outcomes {
		cases[strings.TrimPrefix(o.Case, "Scale.")] = o
	}
	return cases
}

// missingOnly passes on an error that says what to install, and fails the test for any other.
func missingOnly(t *testing.T, err error) error {
	t.Helper()
	if _, missing := errors.AsType[*toolchain.MissingError](err); err != nil && !missing {
		t.Fatalf("%+v", err)
	}
	return err
}

// report is a finding, with the comment on its line in place of the line's number.
type report struct {
	Rule     finding.Rule
	Severity finding.Severity
	Comment  string
}

func reports(t *testing.T, findings []finding.Finding) []report {
	t.Helper()
	var all []report
	for _, f := range findings {
		text, err := os.ReadFile(filepath.Join(repository, f.File))
		if err != nil || f.Line == 0 {
			t.Fatalf("%+v has no place in the fixture: %v", f, err)
		}
		_, remark, _ := strings.Cut(strings.Split(string(text), "\n")[f.Line-1], "// ")
		all = append(all, report{f.Rule, f.Severity, remark})
	}
	return all
}

// onlyOutput returns y, which must be all that the case recorded.
func onlyOutput(t *testing.T, o model.Outcome) []float32 {
	t.Helper()
	if len(o.Outputs) != 1 || o.Outputs[0].Name != "y" || o.Outputs[0].DType != tensor.Float32 {
		t.Fatalf("%s: got the outputs %v, want y as float32", o.Case, o.Outputs)
	}
	values := make([]float32, o.Outputs[0].Len())
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(o.Outputs[0].Data[4*i:]))
	}
	return values
}

func equal(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got)\n%s", what, diff)
	}
}

func TestOperator(t *testing.T) {
	testenv.CXX(t)
	testenv.Program(t, "python3")
	store := newCache(t)
	cases := runCases(t, scaleJob(t, store))

	t.Run("verdicts", func(t *testing.T) { checkVerdicts(t, cases) })
	t.Run("outputs", func(t *testing.T) { checkOutputs(t, cases) })
	t.Run("an oversized output", func(t *testing.T) {
		if got := onlyOutput(t, cases["OversizedOutput"]); len(got) != 1<<18 || got[63] != 126 {
			t.Errorf("got %d elements, want the first MiB with 2 * 63 in it", len(got))
		}
	})
	t.Run("another revision", func(t *testing.T) {
		t.Parallel()
		job := scaleJob(t, store)
		edit(t, job, scaleTests, "x[i] = i;", "x[i] = i + 1;")
		edit(t, job, "math/scale/op_host/scale_tiling.h", "END_TILING", "TILING_DATA_FIELD_DEF(int64_t, added);\nEND_TILING")
		// The kernel takes a header from a library, which is named by its root.
		edit(t, job, scaleKernel, "op_kernel/math_util.h", "atvoss/rounding.h")
		job.IncludeDirs = []string{filepath.Join(job.Root, "library")}
		again := runCases(t, job)
		for _, name := range []string{"Script", "Unfilled", "TensorList", "ScriptCannotRun"} {
			equal(t, name+"'s inputs", cases[name].InputDigest, again[name].InputDigest)
			equal(t, name+"'s outputs", cases[name].Outputs, again[name].Outputs)
		}
		if cases["Filled"].InputDigest == again["Filled"].InputDigest {
			t.Error("other inputs have the same digest")
		}
	})
	t.Run("a hang", func(t *testing.T) {
		t.Parallel()
		job := scaleJob(t, store)
		job.Limits.Time = 3 * time.Second
		edit(t, job, scaleTests, "DISABLED_Hangs", "Hangs")
		got := runCases(t, job)
		equal(t, "findings", []report{{finding.Timeout, finding.Error, "endless"}}, reports(t, got["Hangs"].Findings))
		equal(t, "the next test's outputs", cases["Filled"].Outputs, got["Filled"].Outputs)
	})
	t.Run("a typo", func(t *testing.T) {
		t.Parallel()
		job := scaleJob(t, store)
		edit(t, job, scaleKernel, "out.SetValue(2 * kRow", "out.SetValue(2 * kRwo")
		_, err := Run(t.Context(), job, job.Manifest.Kind.(model.Operator).UnitTest)
		refusal, ok := errors.AsType[*backend.RefusalError](err)
		if !ok {
			t.Fatalf("got %v, want a refusal", err)
		}
		equal(t, "findings", []report{{finding.Build, finding.Error, "overrun"}}, reports(t, refusal.Findings))
	})
}

func checkVerdicts(t *testing.T, cases map[string]model.Outcome) {
	t.Helper()
	wants := map[string]struct {
		finished bool
		reports  []report
		note     string
	}{
		"Crashes":                    {false, []report{{finding.Crash, finding.Error, "abort"}}, ""},
		"Filled":                     {true, nil, ""},
		"OversizedOutput":            {true, nil, ""},
		"FilledWithZeros":            {true, nil, ""},
		"Unfilled":                   {true, nil, "the test does not fill x;"},
		"UnfilledAndScaledOtherwise": {true, nil, ""},
		"UnfilledAndReadByPointer":   {true, nil, "the test does not fill x;"},
		"ExpectsTheResultForZeros":   {true, nil, ""},
		"Asserts":                    {true, []report{{finding.WrongResult, finding.Error, "assertion"}}, ""},
		"AssertsAndNeedsInputs":      {true, []report{{finding.WrongResult, finding.Warning, "unconfirmed"}}, ""},
		"Overruns":                   {true, []report{{finding.OutOfBounds, finding.Error, "overrun"}}, ""},
		"UnfilledIndices":            {true, []report{{finding.OutOfBounds, finding.Warning, "index"}}, ""},
		"TensorList":                 {true, nil, "the test does not fill x[0];"},
		"UnknownKey":                 {true, []report{{finding.Untested, finding.Warning, "launch"}}, ""},
		"ForgetsItsTiling":           {false, []report{{finding.Untested, finding.Warning, "blank"}}, ""},
		"CountsScriptCannotRun":      {false, []report{{finding.Unsupported, finding.Warning, "no counts"}}, ""},
		"RanksScriptCannotRun":       {true, []report{{finding.OutOfBounds, finding.Warning, "rank"}, {finding.OutOfBounds, finding.Error, "always"}}, ""},
		"LaunchesNothing":            {false, []report{{finding.Untested, finding.Warning, "idle"}}, ""},
		"Script":                     {true, nil, ""},
		"ScriptDisagrees":            {true, []report{{finding.WrongResult, finding.Error, "comparison"}}, ""},
		"ScriptIsIgnored":            {true, []report{{finding.WrongResult, finding.Warning, "ignored"}}, ""},
		"ScriptCannotRun":            {true, nil, "inputs were substituted, because exotic.py cannot run: No module named"},
		"TilingScriptCannotRun":      {false, []report{{finding.Unsupported, finding.Warning, "no tiling"}}, ""},
	}
	if message := cases["Overruns"].Findings[0].Message; !strings.Contains(message, " of y") {
		t.Errorf("%q does not name the buffer as the test does", message)
	}
	equal(t, "cases", slices.Sorted(maps.Keys(wants)), slices.Sorted(maps.Keys(cases)))
	for name, want := range wants {
		got := cases[name]
		equal(t, name+" finished", want.finished, got.Finished)
		equal(t, name+"'s findings", want.reports, reports(t, got.Findings))
		if notes := strings.Join(got.Notes, "\n"); !strings.Contains(notes, want.note) {
			t.Errorf("%s: the notes %q lack %q", name, notes, want.note)
		}
	}
}

func checkOutputs(t *testing.T, cases map[string]model.Outcome) {
	t.Helper()
	doubled := make([]float32, 64)
	for i := range doubled {
		doubled[i] = float32(2 * i)
	}
	equal(t, "twice 0, 1, 2...", doubled, onlyOutput(t, cases["Filled"]))
	equal(t, "zeros that the test wrote", make([]float32, 64), onlyOutput(t, cases["FilledWithZeros"]))

	twice, fourTimes := onlyOutput(t, cases["Unfilled"]), onlyOutput(t, cases["UnfilledAndScaledOtherwise"])
	for i := range twice {
		equal(t, "the same seeded value, scaled", 2*twice[i], fourTimes[i])
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(twice))); len(distinct) < 60 || distinct[0] >= 0 || distinct[59] <= 0 {
		t.Errorf("the seeded data are dull: %v", twice)
	}
	if listed := cases["TensorList"].Outputs; len(listed) != 1 || listed[0].Name != "y" {
		t.Errorf("a store through a raw pointer gave the outputs %v", listed)
	}
}

func TestMissingGoogleTestIsNoFaultOfTheKernel(t *testing.T) {
	// A compiler that works, but finds no GoogleTest.
	compiler, script := testenv.CXX(t), filepath.Join(t.TempDir(), "c++")
	must.Do(t, os.WriteFile(script, []byte("#!/bin/sh\n[ ! -f probe.cpp ] || sed -i s/gtest.h/absent.h/ probe.cpp\nexec "+compiler.Path+` "$@"`), 0o700))
	compiler.Path = script
	err := findGoogleTest(t.Context(), compiler, t.TempDir())
	if missing, ok := errors.AsType[*toolchain.MissingError](err); !ok || !strings.Contains(missing.Remedy, "libgtest-dev") {
		t.Errorf("got %v, want to be told what to install", err)
	}
}

// jobWith replaces the fixture's kernel and tests.
func jobWith(t *testing.T, store *cache.Cache, kernel, tests string) backend.Job {
	t.Helper()
	testenv.CXX(t)
	job := scaleJob(t, store)
	for file, text := range map[string]string{
		scaleKernel: "#include \"kernel_operator.h\"\n" + kernel,
		scaleTests:  "#include <gtest/gtest.h>\n#include \"tikicpulib.h\"\n" + tests,
	} {
		if err := os.WriteFile(filepath.Join(job.Root, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return job
}

func TestTestsThatDoNotNeedTheKernelsSource(t *testing.T) {
	store := newCache(t)
	launching := func(kernel string) backend.Job {
		return jobWith(t, store, "void scale(GM_ADDR y) { *y = sizeof(DTYPE_Z); }", `void scale(GM_ADDR y);
void own(GM_ADDR y) { *y = 1; }
TEST(Scale, Only) { ICPU_RUN_KF(`+kernel+`, 1, (GM_ADDR)AscendC::GmAlloc(1)); }`)
	}
	equal(t, "a kernel of the test's own finishes", true, runCases(t, launching("own"))["Only"].Finished)
	job := launching("scale")
	_, err := Run(t.Context(), job, job.Manifest.Kind.(model.Operator).UnitTest)
	equal(t, "the source's kernel is refused", true, lacksDTypes(err))
}

func TestATestWithParametersForAMixedKernel(t *testing.T) {
	cases := runCases(t, jobWith(t, newCache(t), `template <int value>
__global__ __aicore__ void scale(GM_ADDR y) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  if ASCEND_IS_AIC *y = value;
}`, `#include "../../../op_kernel/scale.cpp"
struct Mixed : testing::TestWithParam<void (*)(GM_ADDR)> {};
TEST_P(Mixed, Runs) {
  const auto y = (GM_ADDR)AscendC::GmAlloc(1);
  ICPU_RUN_KF(GetParam(), 1, y);
  EXPECT_EQ(*y, 7);
  ICPU_RUN_KF([&](GM_ADDR) { scale<8>(y); }, 1, y);
  EXPECT_EQ(*y, 8);
}
// The parameters count only if the sources can be found from the program's place.
std::vector<void (*)(GM_ADDR)> Kernels() {
  char program[4096] = "";
  readlink("/proc/self/exe", program, sizeof program - 1);
  const std::string folder(program, strrchr(program, '/'));
  return std::vector(access((folder + "/../../../../math").c_str(), F_OK) == 0 ? 1 : 0, &scale<7>);
}
INSTANTIATE_TEST_SUITE_P(All, Mixed, testing::ValuesIn(Kernels()));
struct Empty : testing::TestWithParam<int> {};
TEST_P(Empty, NeverRuns) {}`))
	if o := cases["All/Mixed.Runs/0"]; len(cases) != 1 || !o.Finished || len(o.Findings) > 0 {
		t.Errorf("got %+v", cases)
	}
}
