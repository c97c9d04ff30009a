package cases

import (
	"reflect"
	"slices"
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

func valuesOf(t *testing.T, def model.Definition, call model.Call, port int) (values []float64, guessed bool) {
	t.Helper()
	inputs, guessed, err := Data(def, call)
	if err != nil {
		t.Fatal(err)
	}
	for i := range inputs[port][0].Len() {
		values = append(values, inputs[port][0].At(i).Float)
	}
	return values, guessed
}

func distinctCount[T float64 | string](values []T) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}

func TestIndicesAreDistinctAndInBounds(t *testing.T) {
	table := []model.Port{floats("x"), integers("indices")}
	for _, c := range []struct {
		def    model.Definition
		shapes [][]int
		bound  float64
	}{
		{operator("Pick", table, axis(-2)), [][]int{{90, 30, 2}, {20}, {90, 20, 2}}, 30},
		{operator("Lookup", table), [][]int{{50, 4}, {5, 6}, {5, 6, 4}}, 50},
		{operator("LookupGrad", table), [][]int{{30, 4}, {30}, {40, 4}}, 40},
		{operator("Put", append(table, floats("updates"))), [][]int{{25, 3}, {20}, {20, 3}, {25, 3}}, 25},
		{operator("Loss", []model.Port{floats("x"), integers("target")}), [][]int{{6, 9}, {6}, {1}}, 9},
	} {
		call := callOf(c.def, c.shapes...)
		values, guessed := valuesOf(t, c.def, call, 1)
		if !guessed || slices.Min(values) < 0 || slices.Max(values) >= c.bound || distinctCount(values) != len(values) {
			t.Errorf("%s: got %v, guessed %v, for an extent of %v", c.def.Type, values, guessed, c.bound)
		}
		call.Pattern = model.Extremes
		if values, _ := valuesOf(t, c.def, call, 1); slices.Max(values) != c.bound-1 {
			t.Errorf("%s: the extremes are %v, for an extent of %v", c.def.Type, values, c.bound)
		}
	}
}

func TestCoordinatesStayWithinTheirOwnAxes(t *testing.T) {
	def := operator("PickNd", []model.Port{floats("x"), integers("indices")})
	values, _ := valuesOf(t, def, callOf(def, []int{2, 7, 5}, []int{14, 2}, []int{14, 5}), 1)
	var cells []float64
	for pair := range slices.Chunk(values, 2) {
		if pair[0] >= 2 || pair[1] >= 7 {
			t.Errorf("%v is outside [2,7]", pair)
		}
		cells = append(cells, 7*pair[0]+pair[1])
	}
	if distinctCount(cells) != 14 {
		t.Errorf("got %v", values)
	}
}

func TestCountsAddUpToTheOutput(t *testing.T) {
	def := operator("Stretch", []model.Port{floats("x"), integers("repeats")}, axis(1))
	for pattern, hasZero := range map[model.Pattern]bool{model.Spread: false, model.Gaps: true, model.Extremes: false} {
		call := callOf(def, []int{2, 9, 3}, []int{9}, []int{2, 40, 3})
		call.Pattern = pattern
		values, _ := valuesOf(t, def, call, 1)
		if sum(mapped(values, func(f float64) int { return int(f) })) != 40 || slices.Contains(values, 0) != hasZero {
			t.Errorf("%q gave %v", pattern, values)
		}
	}
	if values, _ := valuesOf(t, def, callOf(def, []int{2, 9}, []int{1}, []int{2, 27}), 1); values[0] != 3 {
		t.Errorf("a lone count is %v, want 27 / 9", values)
	}
}

func TestOffsetsRiseToTheRows(t *testing.T) {
	for name, startsAtZero := range map[string]bool{"group_list": false, "cuSeqLensQ": true} {
		def := operator("Grouped", []model.Port{floats("x"), integers(name)})
		values, _ := valuesOf(t, def, callOf(def, []int{33, 8}, []int{4}, []int{33, 8}), 1)
		if !slices.IsSorted(values) || values[3] != 33 || (values[0] == 0) != startsAtZero {
			t.Errorf("%s is %v", name, values)
		}
	}
}

func TestWhatTheCallGivesIsNoGuess(t *testing.T) {
	def := operator("Pick", []model.Port{floats("x"), integers("indices")}, axis(0))
	for fields, want := range map[string]bool{"values:[7,7,1]": false, "range:[2,6]": false, "range:[-100,100]": true, "range:[0,100]": true} {
		call := mustParse(t, def, "{in:{x:{dtype:float32,shape:[8]},indices:{dtype:int32,shape:[3],"+fields+"}},out:{y:{dtype:float32,shape:[3]}}}")
		values, guessed := valuesOf(t, def, call, 1)
		if guessed != want || slices.Min(values) < 0 || slices.Max(values) > 7 {
			t.Errorf("%s gave %v, guessed %v", fields, values, guessed)
		}
	}
}

func TestFallbacks(t *testing.T) {
	def := operator("Pick", []model.Port{floats("x"), optional(integers("indices"))})
	calls := Fallbacks(def, callOf(def, []int{8}, []int{2}, []int{2}))
	for i, want := range [][]float64{{0, 0}, {1, 1}} {
		if got, _ := valuesOf(t, def, calls[i], 1); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if calls := Fallbacks(def, callOf(def, []int{8}, nil, []int{2})); calls != nil {
		t.Errorf("a call without guesses has fallbacks: %v", calls)
	}
}

func TestConstantsFollowTheOutput(t *testing.T) {
	def := operator("Fold", []model.Port{floats("x"), constant(integers("axes"))})
	call := Constants(def, callOf(def, []int{4, 5, 6}, []int{1}, []int{4, 6}))
	if values, guessed := valuesOf(t, def, call, 1); !guessed || !slices.Equal(values, []float64{1}) {
		t.Errorf("got %v, guessed %v", values, guessed)
	}
}

func TestFloatsKeepResultsFinite(t *testing.T) {
	for _, c := range []struct {
		operator, port string
		given          *tensor.Range
		low, high      float64
	}{
		{"Blend", "x", nil, -1, 1},
		{"Blend", "variance", nil, 0.1, 0.9},
		{"ScaledRsqrt", "x", nil, 0.1, 0.9},
		{"Blend", "x", rangeIn(tensor.Float32, 2, 10), 2, 10},
		{"Blend", "x", rangeIn(tensor.Float32, -3e38, 3e38), -1, 1},
		{"Blend", "x", rangeIn(tensor.Float32, 0, 0), -1, 1},
	} {
		def := operator(c.operator, []model.Port{floats(c.port)})
		call := callOf(def, []int{500}, []int{500})
		call.Inputs[0].Tensors[0].Range = c.given
		values, guessed := valuesOf(t, def, call, 0)
		slack := (c.high - c.low) / 20
		if low, high := slices.Min(values), slices.Max(values); guessed || low < c.low || low > c.low+slack || high > c.high || high < c.high-slack {
			t.Errorf("%+v gave %v to %v", c, low, high)
		}
	}
}

func TestDataDependsOnNoNameAndNoCores(t *testing.T) {
	def := operator("Pick", []model.Port{floats("x"), integers("indices")})
	call := callOf(def, []int{8}, []int{5}, []int{5})
	first, _, _ := Data(def, call)
	call.Name, call.Line, call.Cores = "moved", 9, 1
	if second, _, _ := Data(def, call); !reflect.DeepEqual(first, second) {
		t.Error("the data changed")
	}
	if _, _, err := Data(def, callOf(def, []int{1 << 40, 1 << 40}, []int{1}, []int{1})); err == nil {
		t.Error("a huge call was filled")
	}
}

func TestAlikeInputsDifferInTheirLastElementAlone(t *testing.T) {
	def := operator("Same", []model.Port{floats("a"), floats("b")})
	call := callOf(def, []int{3, 5}, []int{3, 5}, []int{1})
	call.Pattern = model.Alike
	a, _ := valuesOf(t, def, call, 0)
	b, _ := valuesOf(t, def, call, 1)
	if !slices.Equal(a[:14], b[:14]) || a[14] == b[14] {
		t.Errorf("got %v and %v", a, b)
	}
}

func TestIndicesRepeatOnlyWhenThePlacesRunOut(t *testing.T) {
	def := operator("Pick", []model.Port{floats("x"), integers("indices")}, axis(0))
	for n, want := range map[int]bool{30: false, 31: true} {
		if got := RepeatsIndices(def, callOf(def, []int{30, 2}, []int{n}, []int{n, 2})); got != want {
			t.Errorf("%d indices into 30 rows: got %v", n, got)
		}
	}
}

func TestOnlyAFalseFlagForAnOutputTurnsOneOff(t *testing.T) {
	def := operator("Norm", nil, model.Attribute{Name: "keep_dims", Default: false}, model.Attribute{Name: "returnMean", Default: false})
	if !TurnsOutputOff(def, model.Call{}) || TurnsOutputOff(def, model.Call{Attributes: map[string]any{"returnMean": true}}) {
		t.Error("returnMean does not decide it")
	}
}
