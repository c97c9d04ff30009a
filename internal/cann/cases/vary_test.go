package cases

import (
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

var norm = operator("Norm", []model.Port{floats("x"), floats("gamma"), optional(floats("bias"))},
	model.Attribute{Name: "centered", Default: false}, model.Attribute{Name: "mode", Default: "fast"})

// rowsMatch stands for host code that wants a gamma for each column.
func rowsMatch(call model.Call) (model.Call, bool) {
	x := shapeOf(call.Inputs[0])
	return call, slices.Equal(shapeOf(call.Inputs[1]), x[len(x)-1:]) && slices.Equal(shapeOf(call.Outputs[0]), x)
}

func TestFitCutsLeadingAxesAndNoMoreThanItMust(t *testing.T) {
	call, ok := Fit(norm, callOf(norm, []int{1 << 30, 4096, 100}, []int{100}, nil, []int{1 << 30, 4096, 100}), 100_000, rowsMatch)
	if n := Elements(call); !ok || n > 100_000 || n < 50_000 || shapeOf(call.Inputs[1])[0] != 100 {
		t.Errorf("got %s, %v", Describe(call), ok)
	}
	if _, ok := Fit(norm, call, 10, func(c model.Call) (model.Call, bool) { return c, false }); ok {
		t.Error("a call fits although every cut was refused")
	}
}

func TestShrinkingKeepsConstantsConsistent(t *testing.T) {
	def := operator("Spread", []model.Port{floats("x"), constant(integers("shape")), constant(integers("axes"))})
	call := mustParse(t, def, `{in:{x:{dtype:float32,shape:[2,1]},shape:{dtype:int32,shape:[2],values:[2,900]},
		axes:{dtype:int32,shape:[2],values:[0,2]}},out:{y:{dtype:float32,shape:[2,900]}}}`)
	tried := 0
	for small := range Smaller(def, call) {
		tried++
		shape, axes := literal(small.Inputs[1].Tensors[0].Values), literal(small.Inputs[2].Tensors[0].Values)
		if shape != literal(shapeOf(small.Outputs[0])) || axes != "[0,2]" || Elements(small) >= Elements(call) {
			t.Errorf("got %s", Describe(small))
		}
	}
	if tried == 0 {
		t.Error("nothing is smaller")
	}
}

func TestMinimizeFindsTheSmallestFailure(t *testing.T) {
	call := Minimize(norm, callOf(norm, []int{50, 700}, []int{700}, nil, []int{50, 700}), 200, func(c model.Call) (model.Call, bool) {
		x := shapeOf(c.Inputs[0])
		return c, x[0] >= 3 && x[1] > 64
	})
	if want := "x float32[3,65], gamma float32[65] -> y float32[3,65]"; Describe(call) != want {
		t.Errorf("got %s", Describe(call))
	}
}

func TestTheFirstVariationsAreWellMixed(t *testing.T) {
	const budget, first = 400_000, 48
	call := callOf(norm, []int{4, 64}, []int{64}, nil, []int{4, 64})
	other := model.Call{Attributes: map[string]any{"mode": "exact"}}
	all := slices.Collect(Vary(norm, call, []model.Call{other}, budget))
	names := mapped(all, func(c model.Call) string { return c.Name })
	again := mapped(slices.Collect(Vary(norm, call, []model.Call{other}, budget)), func(c model.Call) string { return c.Name })
	if !slices.Equal(names, again) || distinctCount(names) != len(names) {
		t.Error("the names are not repeatable and distinct")
	}
	valid := slices.DeleteFunc(slices.Clone(all[:first]), func(c model.Call) bool { _, ok := rowsMatch(c); return !ok })
	if len(valid) < first*3/4 {
		t.Errorf("only %d of %d keep gamma in step with x", len(valid), first)
	}
	for what, has := range map[string]func(model.Call) bool{
		"an odd tail":       func(c model.Call) bool { return shapeOf(c.Inputs[0])[1] == 65 },
		"one column":        func(c model.Call) bool { return shapeOf(c.Inputs[0])[1] == 1 },
		"float16":           func(c model.Call) bool { return c.Outputs[0].Tensors[0].DType == tensor.Float16 },
		"a bias":            func(c model.Call) bool { return len(c.Inputs[2].Tensors) == 1 },
		"the other bool":    func(c model.Call) bool { return c.Attributes["centered"] == true },
		"another's mode":    func(c model.Call) bool { return c.Attributes["mode"] == "exact" },
		"a long row":        func(c model.Call) bool { return shapeOf(c.Inputs[0])[1] > 16384 },
		"a core's 2nd pass": func(c model.Call) bool { return c.Cores == 1 && 4*Elements(c) > 256<<10 },
	} {
		if !slices.ContainsFunc(valid, has) {
			t.Errorf("none of the first has %s", what)
		}
	}
	if empty := slices.IndexFunc(all, func(c model.Call) bool { return count(shapeOf(c.Inputs[0])) == 0 }); empty < first {
		t.Errorf("the first empty tensor is at %d", empty)
	}
	for _, varied := range all {
		if back := mustParse(t, norm, Text(norm, varied)); back.Name != varied.Name || Elements(varied) > budget {
			t.Fatalf("%s is over the budget, or came back as %s", Text(norm, varied), Text(norm, back))
		}
	}
	if Describe(call) != "x float32[4,64], gamma float32[64] -> y float32[4,64]" {
		t.Errorf("the call itself became %s", Describe(call))
	}
}

func TestALoneCountIsSoonVariedToManyWithZeros(t *testing.T) {
	def := operator("Stretch", []model.Port{floats("x"), constant(integers("repeats"))}, axis(1))
	call := Constants(def, callOf(def, []int{1, 8, 31}, []int{1}, []int{1, 16, 31}))
	tried := 0
	for varied := range Vary(def, call, nil, 100_000) {
		if values := varied.Inputs[1].Tensors[0].Values; len(values) > 200 && slices.Contains(values, tensor.Integer(0)) && varied.Cores == 1 {
			if text := Text(def, varied); len(text) > 300 || mustParse(t, def, text).Name != varied.Name {
				t.Errorf("the text is long or gives another call: %s", text)
			}
			return
		}
		if tried++; tried > 8 {
			break
		}
	}
	t.Error("no early variation has zeros among many counts on one core")
}

func TestGenerate(t *testing.T) {
	def := operator("Fold", []model.Port{floats("x"), floats("gamma"), constant(integers("axes")), optional(floats("bias"))},
		model.Attribute{Name: "strides", Required: true, Default: []int64(nil)})
	calls := mapped(Generate(def), Describe)
	if want := "x float32[6,40], gamma float32[40], axes int32[1]=[1] -> y float32[6,40]; strides=[1,1]"; calls[0] != want {
		t.Errorf("the first is %s", calls[0])
	}
	for _, part := range []string{"gamma float32[6,40]", "gamma float32[1]", "x float32[2,3,4,6,10]", "bias", "x float16"} {
		if !slices.ContainsFunc(calls, func(call string) bool { return strings.Contains(call, part) }) {
			t.Errorf("none has %s", part)
		}
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	for text, want := range map[string]string{
		"{in:{z:[]}}":                      "in: z is not one of [x gamma bias]",
		"{in:{x:[{dtype:real,shape:[]}]}}": "in: x: real is no dtype that we know",
		"{attributes:{centered:maybe}}":    "attributes: centered: maybe is neither True nor False",
		"{cores:-1}":                       "cores: -1 is not a count",
		"{in:":                             "it ends too early",
	} {
		if _, err := Parse(norm, text); err == nil || err.Error() != want {
			t.Errorf("%s gave %v, want %s", text, err, want)
		}
	}
}

func TestDeeperCallsUseLessOfASequence(t *testing.T) {
	def := operator("Attend", []model.Port{floats("x"), constant(integers("actual_seq_lengths"))})
	call := mustParse(t, def, `{in:{x:{dtype:float32,shape:[1,1024]},actual_seq_lengths:{dtype:int32,shape:[1],values:[1024]}},out:{y:{dtype:float32,shape:[1,1024]}}}`)
	var got []int64
	for _, deeper := range Deepen(def, call, 2048) {
		got = append(got, Lengths(def, deeper)...)
	}
	for _, want := range []int64{64, 128, 125, 512 + 64, 512 + 128} {
		if !slices.Contains(got, want) {
			t.Errorf("no call has the length %d: %v", want, got)
		}
	}
}
