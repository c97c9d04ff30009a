package golden

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/owners/owners/internal/cann/cases"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/system/proc"
	"github.com/owners/owners/internal/system/toolchain"
	"github.com/owners/owners/internal/testkit/testenv"
	"github.com/owners/owners/sim/internal/backend"
)

var pickRows = model.Definition{
	Type:       "PickRows",
	Inputs:     []model.Port{{Name: "x"}, {Name: "indices"}, {Name: "extras", List: true, Optional: true}},
	Outputs:    []model.Port{{Name: "y"}},
	Attributes: []model.Attribute{{Name: "gain", Default: 2.0}, {Name: "mode", Default: ""}},
}

const (
	givenX       = "x:{dtype:float32,shape:[3],values:[1,2,3]}"
	givenIndices = "indices:{dtype:int32,shape:[2],values:[2,0]}"
	openIndices  = "indices:{dtype:int32,shape:[2]}"
	registration = "import numpy as np\n__golden__ = {'kernel': {'pick_rows': 'pick'}}\n"
)

// open takes the names and the texts of files in turn.
func open(t *testing.T, files ...string) *Golden {
	t.Helper()
	job := backend.Job{
		Root: t.TempDir(), Scratch: t.TempDir(), Arch: "ascend950",
		Tools: &toolchain.Tools{PythonName: testenv.NumPy(t)}, Limits: proc.Limits{Time: time.Minute},
	}
	var names []string
	for file := range slices.Chunk(files, 2) {
		names = append(names, file[0])
		if err := os.WriteFile(filepath.Join(job.Root, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	g := Open(job, names, pickRows)
	t.Cleanup(g.Close)
	return g
}

func callOf(t *testing.T, inputs, attributes string) (model.Call, [][]tensor.Tensor) {
	t.Helper()
	call, err := cases.Parse(pickRows, "{in:{"+inputs+"},out:{y:{dtype:float32,shape:[2]}},attributes:{"+attributes+"}}")
	if err != nil {
		t.Fatal(err)
	}
	data, _, err := cases.Data(pickRows, call)
	if err != nil {
		t.Fatal(err)
	}
	return call, data
}

func numbers(t tensor.Tensor) (values []float64) {
	for i := range t.Len() {
		values = append(values, t.At(i).Float)
	}
	return values
}

func of(dtype tensor.DType, values ...float64) tensor.Tensor {
	return tensor.Unwritten("y", dtype, []int{len(values)}).Fill(func(i int) tensor.Number { return tensor.Real(values[i]) })
}

func expect(t *testing.T, g *Golden, inputs, attributes string, want ...float64) Output {
	t.Helper()
	call, data := callOf(t, inputs, attributes)
	outputs, err := g.Expected(t.Context(), call, data)
	if err != nil {
		t.Fatal(err)
	}
	if got := numbers(outputs[0][0].Tensor); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	return outputs[0][0]
}

func skipOf(t *testing.T, g *Golden, attributes string) *SkipError {
	t.Helper()
	call, data := callOf(t, givenX+","+givenIndices, attributes)
	_, err := g.Expected(t.Context(), call, data)
	skip, ok := errors.AsType[*SkipError](err)
	if !ok {
		t.Fatalf("%s: got %v, want a skip", attributes, err)
	}
	return skip
}

func TestARegisteredFunctionGetsInputsAndKeywords(t *testing.T) {
	g := open(t, "tool.py", "raise SystemExit('this is no script')", "golden.py", registration+`
def pick(x, indices, extras, *, gain, **kwargs):
    print("what a script prints does no harm")
    assert kwargs["input_dtypes"][:2] == ("float32", "int32") and kwargs["output_ori_shapes"] == ((2,),)
    assert kwargs["output_formats"] == ("ND",) and kwargs["short_soc_version"] == "Ascend950"
    assert kwargs["testcase_name"] and type(gain) is float
    return x[indices].astype(np.float64) * gain + sum(extras or [])`)
	expect(t, g, givenX+","+givenIndices, "", 6, 2)
	expect(t, g, givenX+","+givenIndices, "gain:-inf", math.Inf(-1), math.Inf(-1))
	expect(t, g, givenX+","+givenIndices+",extras:[{dtype:int8,shape:[],values:10},{dtype:int8,shape:[2],values:[0,20]}]", "gain:1", 13, 31)
}

func TestAClassGivesInputsGoldenAndTolerance(t *testing.T) {
	g := open(t, "spec.py", `
import numpy as np
__spec__ = {"aclnnPickRows": "Other", "pick_rows": "Spec"}
class Spec:
    tolerance = {"float32": {"standard": "binary_equal"}}
    def golden(x, indices):
        return [x[indices]]
    def customize_inputs(x, indices, extras, **kwargs):
        return np.random.rand(3) + np.random.default_rng().random(), np.array([1, 1]), None`)
	if output := expect(t, g, givenX+","+givenIndices, "", 3, 1); output.Compare(of(tensor.Float32, 3.000001, 1)) == nil {
		t.Error("a binary comparison accepted another value")
	}

	call, seeded := callOf(t, "x:{dtype:float32,shape:[3]},"+openIndices, "")
	first, scripted, err := g.Inputs(t.Context(), call, seeded)
	if err != nil || !scripted || first[1][0].DType != tensor.Int32 || !slices.Equal(numbers(first[1][0]), []float64{1, 1}) {
		t.Fatalf("got %v, %v, %v", first, scripted, err)
	}
	if second, _, _ := g.Inputs(t.Context(), call, seeded); !reflect.DeepEqual(first, second) || reflect.DeepEqual(first[0], seeded[0]) {
		t.Errorf("the script's x is %v, then %v", first[0], second[0])
	}
	call, seeded = callOf(t, givenX+","+openIndices, "")
	if inputs, _, _ := g.Inputs(t.Context(), call, seeded); !slices.Equal(numbers(inputs[0][0]), []float64{1, 2, 3}) {
		t.Errorf("the call's own values became %v", numbers(inputs[0][0]))
	}
}

func TestAnOutputThatTheGoldenLeavesOutIsNotJudged(t *testing.T) {
	g := open(t, "golden.py", registration+"def pick(x, indices): return x[indices]")
	g.def.Outputs = []model.Port{{Name: "y"}, {Name: "saved"}}
	call, data := callOf(t, givenX+","+givenIndices, "")
	call.Outputs = append(call.Outputs, model.Operand{Name: "saved", Tensors: call.Outputs[0].Tensors})
	outputs, err := g.Expected(t.Context(), call, data)
	if err != nil || !outputs[0][0].Judged || outputs[1][0].Judged {
		t.Errorf("got %+v, %v", outputs, err)
	}
}

func TestAFailingCallCostsOnlyItself(t *testing.T) {
	g := open(t, "golden.py", registration+`import os, sys, time
def pick(x, indices, extras, mode, **kwargs):
    if mode == "raise": raise ValueError("no such mode")
    if mode == "import": import absent_framework.nn
    if mode == "shape": return x
    if mode == "count": return x[indices], x[indices]
    if mode == "text": return "done"
    if mode == "exit": sys.exit(3)
    if mode == "die": os._exit(4)
    if mode == "hang": time.sleep(1e6)
    return x[indices]`)
	for _, c := range [][2]string{
		{"raise", "golden.py:5: it raised ValueError: no such mode"},
		{"import", "golden.py:6: it needs the Python package absent_framework, which "},
		{"shape", "golden.py: the golden returned shape [3] for y, which has shape [2]"},
		{"count", "golden.py: the golden returned 2 arrays for 1 tensors"},
		{"text", "golden.py: it returned a str, which is no array of numbers"},
		{"exit", "golden.py:10: it raised SystemExit: 3"},
		{"die", "golden.py: Python exited with status 4"},
		{"hang", "golden.py: Python exceeded its time limit"},
	} {
		if c[0] == "hang" {
			g.worker.limits.Time = 100 * time.Millisecond
		}
		if skip := skipOf(t, g, "mode:"+c[0]); !strings.HasPrefix(skip.Error(), c[1]) {
			t.Errorf("got %q, want %q", skip, c[1])
		}
		expect(t, g, givenX+","+givenIndices, "", 3, 1)
	}
}

func TestAFileThatCannotBeImportedCostsOnlyItsOwnScript(t *testing.T) {
	g := open(t, "golden.py", registration+"def pick(x, indices): return x[indices]",
		"input.py", "__input__ = {'kernel': {'pick_rows': 'make'}}\nimport absent_framework")
	call, seeded := callOf(t, givenX+","+openIndices, "")
	inputs, scripted, err := g.Inputs(t.Context(), call, seeded)
	if skip, ok := errors.AsType[*SkipError](err); !ok || skip.Missing != "absent_framework" || skip.File != "input.py" || scripted || !reflect.DeepEqual(inputs, seeded) {
		t.Errorf("got %v, %v", scripted, err)
	}
	expect(t, g, givenX+","+givenIndices, "", 3, 1)

	if skip := skipOf(t, open(t, "golden.py", registration+"def pick(:"), ""); skip.Line != 3 || !strings.Contains(skip.Reason, "SyntaxError") {
		t.Errorf("got %v", skip)
	}
}

func TestAGoldenOfThePublicAPIIsNotTheKernels(t *testing.T) {
	call, data := callOf(t, givenX+","+givenIndices, "")
	for _, g := range []*Golden{open(t), open(t, "golden.py", "__golden__ = {'aclnn': {'aclnnPickRows': 'pick'}}")} {
		if _, err := g.Expected(t.Context(), call, data); !errors.Is(err, ErrNone) {
			t.Errorf("got %v", err)
		}
	}
}

// The stand-in package makes the test the same on a machine that has the real one.
func TestNarrowTypesComeFromTheirPackage(t *testing.T) {
	g := open(t, "ml_dtypes.py", "from numpy import float64 as bfloat16", "golden.py", registration+`
def pick(x, indices):
    assert x.dtype == np.float64
    return x[indices]`)
	expect(t, g, "x:{dtype:bfloat16,shape:[3],values:[1.5,2,-3]},"+givenIndices, "", -3, 1.5)
}

func TestResultsTakeTheOutputsType(t *testing.T) {
	for _, c := range []struct {
		returned tensor.Tensor
		dtype    tensor.DType
		want     []float64
	}{
		{of(tensor.Int64, 7, -1), tensor.Int32, []float64{7, -1}},
		{of(tensor.Int8, -1), tensor.Uint8, []float64{255}},
		{of(tensor.Uint8, 127, 128), tensor.Float8E8M0, []float64{1, 2}},
		{of(tensor.Uint8, 0xf2), tensor.Int4, []float64{2, -1}},
		{of(tensor.Int8, 2, -1), tensor.Int4, []float64{2, -1}},
		{of(tensor.Int32, 3), tensor.Float32, []float64{3}},
	} {
		returned := &array{Stored: c.returned.DType, Shape: c.returned.Shape, Data: c.returned.Data}
		got, err := returned.as("y", model.TensorSpec{DType: c.dtype, Shape: []int{len(c.want)}})
		if err != nil || !slices.Equal(numbers(got), c.want) {
			t.Errorf("%s as %s is %v, %v; want %v", c.returned.DType, c.dtype, numbers(got), err, c.want)
		}
	}
}

func TestTolerances(t *testing.T) {
	ones := slices.Repeat([]float64{1}, 200)
	loose := model.TensorSpec{Tolerance: &tensor.Tolerance{Relative: 0.01}}
	for name, c := range map[string]struct {
		dtype    tensor.DType
		spec     model.TensorSpec
		declared standard
		wrong    int
		value    float64
		agrees   bool
	}{
		"within 2^-10":         {dtype: tensor.Float32, wrong: 200, value: 1.0009, agrees: true},
		"1% just outside":      {dtype: tensor.Float32, wrong: 2, value: 1.002, agrees: true},
		"more just outside":    {dtype: tensor.Float32, wrong: 3, value: 1.002},
		"one far outside":      {dtype: tensor.Float32, wrong: 1, value: 1.1},
		"the table's":          {dtype: tensor.Float32, spec: loose, wrong: 200, value: 1.009, agrees: true},
		"an integer":           {dtype: tensor.Int8, spec: loose, wrong: 1, value: 2},
		"a quantised integer":  {dtype: tensor.Int8, declared: standard{Name: "quant"}, wrong: 200, value: 2, agrees: true},
		"two steps from there": {dtype: tensor.Int8, declared: standard{Name: "quant"}, wrong: 1, value: 3},
	} {
		c.spec.DType = c.dtype
		got := append(slices.Repeat([]float64{c.value}, c.wrong), ones[c.wrong:]...)
		if difference := newOutput(of(c.dtype, ones...), c.spec, c.declared).Compare(of(c.dtype, got...)); (difference == nil) != c.agrees {
			t.Errorf("%s: the difference is %v", name, difference)
		}
	}
}
