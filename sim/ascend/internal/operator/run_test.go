package operator

import (
	"slices"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/sim/ascend/internal/host"
)

func TestOnlyATilingTestMayGiveAComputedOutputTooLittleRoom(t *testing.T) {
	for _, c := range []struct {
		origin  model.Origin
		kind    host.ArgumentKind
		overrun string
		want    bool
	}{
		{model.FromTilingTest, host.ShapeBuffer, "", true}, {model.FromTable, host.ShapeBuffer, "", false},
		{model.FromTilingTest, host.Output, "DataCopy writes y", true}, {model.FromTable, host.Output, "DataCopy writes y", false},
		{model.FromTilingTest, host.Output, "DataCopy writes the workspace", false}, {model.FromTilingTest, host.Output, "", false},
	} {
		plan := host.Plan{Call: model.Call{Origin: c.origin}, Launch: &host.Launch{Arguments: []host.Argument{{Kind: c.kind, Name: "y"}}}}
		if got := mayLackRoom(plan, []finding.Finding{{Rule: finding.OutOfBounds, Subject: c.overrun}}); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAKernelMayDefineItsTilingStructOrAnAliasOfIt(t *testing.T) {
	for text, want := range map[string]bool{
		"struct alignas(8) Data {": true, "class Data : Base {": true, "using Data = Other;": true,
		"struct Data;": false, "using Data::size;": false, "struct DataV2 {": false,
	} {
		if got := (kernelSource{text: text}).defines("Data"); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestAnAbsentTensorHasATypeUnlessTheKernelAsks(t *testing.T) {
	usual := host.Kernel{Macros: map[string]string{"DTYPE_X": "float", "DTYPE_W": "float"}}
	for text, want := range map[string]string{"Op<DTYPE_W> op;": "float", "#ifdef ORIG_DTYPE_W\nOp<DTYPE_W> op;": "", "#ifndef DTYPE_W": ""} {
		got := kernelSource{text: text}.withAbsentTypes(host.Kernel{Macros: map[string]string{"DTYPE_X": "half"}}, usual).Macros
		if got["DTYPE_W"] != want || got["DTYPE_X"] != "half" {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestOnlyASpareOutputThatIsLeftAloneIsNotJudged(t *testing.T) {
	fresh := buffer{Tensor: tensor.Unwritten("", tensor.Float32, []int{1}), undefined: true}
	holding := func(value float64) tensor.Tensor {
		return tensor.Unwritten("", tensor.Float32, []int{1}).Fill(func(int) tensor.Number { return tensor.Real(value) })
	}
	got := []bool{
		isLeftOut(fresh, fresh.Tensor, holding(1), 2, false), isLeftOut(fresh, fresh.Tensor, holding(1), 1, false),
		isLeftOut(fresh, fresh.Tensor, holding(0), 2, false), isLeftOut(fresh, holding(3), holding(1), 2, false),
		isLeftOut(fresh, fresh.Tensor, holding(0), 2, true), isLeftOut(fresh, holding(3), holding(0), 2, true),
	}
	if want := []bool{true, false, false, false, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
