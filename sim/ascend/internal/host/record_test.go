package host

import (
	"strings"
	"testing"

	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/testkit/must"
	"github.com/owners/owners/internal/testkit/testenv"
)

func TestRecord(t *testing.T) {
	testenv.GoogleTest(t)
	f := newFolder(t)
	recording, err := f.program(t, "ascend950").Record(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	looped := func(name string, rows int) model.Call {
		state := operand("state", tensor.Float32, []int{2}, []int{2})
		return model.Call{
			Name: name, File: scaleTests, Line: f.line(t, scaleTests, "loop"), Origin: model.FromTilingTest,
			Inputs:     []model.Operand{operand("x", tensor.Float16, []int{rows, 5}), {Name: "bias"}, times(tensor.Int32, 2), state},
			Outputs:    []model.Operand{operand("y", tensor.Float16, []int{rows, 5}), state},
			Attributes: map[string]any{"factor": 0.1},
		}
	}
	state := operand("state", tensor.Float32, []int{1})
	equal(t, []model.Call{looped("Scale.Loop", 3), looped("Scale.Loop#2", 4), {
		Name: "Scale.Chain", File: scaleTests, Line: f.line(t, scaleTests, "chain"), Origin: model.FromTilingTest,
		Inputs:  []model.Operand{operand("x", tensor.Float32, []int{6}), {Name: "bias"}, times(tensor.Int64, 4), state},
		Outputs: []model.Operand{operand("y", tensor.Float32, []int{6}), state},
	}}, recording.Calls)

	var refused []string
	for _, call := range recording.Refused {
		refused = append(refused, call.Name)
	}
	equal(t, []string{"Scale.Negative", "Scale.Chain#2"}, refused)
	if notes := recording.Notes; len(notes) != 2 || !strings.Contains(notes[0], "Scale.DoesNotBuild") || !strings.Contains(notes[1], "Scale.Crashes") {
		t.Errorf("got the notes %q", notes)
	}
}

func TestAConstantIsReadAsTheTypeOfItsPort(t *testing.T) {
	port := model.Port{ValueDependent: true, DTypes: []tensor.DType{tensor.Int64, tensor.Int64}}
	for _, c := range []struct {
		named tensor.DType
		count int
		data  string
		want  []tensor.Number
	}{
		{tensor.Uint64, 2, "0100000000000000" + "0001000000000000", []tensor.Number{tensor.Integer(1), tensor.Integer(256)}},
		{tensor.Float32, 1, "00040000", []tensor.Number{tensor.Integer(1024)}},
		{tensor.Float32, 2, "0004000000000000", nil},
	} {
		spec := draftTensor{Type: c.named.Code(), Shape: []int{c.count}, Data: c.data}.asRead(port).spec()
		equal(t, model.TensorSpec{DType: tensor.Int64, Shape: []int{c.count}, Values: c.want}, spec)
	}
}

func TestATestThatNamesAnotherChipVouchesForNothing(t *testing.T) {
	testenv.GoogleTest(t)
	f := newFolder(t)
	f.edit(t, scaleTests, "TEST(Scale, Negative)", `
void RunOn(const char* chip) {
  int32_t times = 2;
  const auto rows = Rows(1, &times);
  ExecuteTestCase({"Scale", rows.inputTensorDesc_, rows.outputTensorDesc_, rows.attrs_, {1, 1, 1, 2}, {1, 2}, nullptr, chip, 8}, ge::GRAPH_SUCCESS);
}
void RunFaked(const std::map<std::string, std::string>& version = {}) {
  const auto holder = gert::TilingContextFaker().Build();
  holder.GetContext()->GetPlatformInfo()->SetPlatformRes("version", version);
  gert::OpImplRegistry::GetInstance().GetOpImpl("Scale")->tiling(holder.GetContext());
}
TEST(Chip, Own) { RunOn("Ascend910_95"); }
TEST(Chip, Argument) { RunOn("Ascend310P"); }
TEST(Chip, CompileInfo) { GetPlatFormInfos(R"({"socVersion": "Ascend910B"})"), RunFaked(); }
TEST(Chip, Platform) { RunFaked({{"Short_SoC_version", "Ascend910B"}}); }
TEST(Chip, OwnNumber) { RunFaked({{"NpuArch", "3510"}}); }
TEST(Chip, Number) { RunFaked({{"NpuArch", "2201"}}); }
TEST(Scale, Negative)`)
	var borrowed []string
	for _, call := range must.Get(f.program(t, "ascend950").Record(t.Context())).Calls {
		if call.Borrowed {
			borrowed = append(borrowed, call.Name)
		}
	}
	equal(t, []string{"Chip.Argument", "Chip.CompileInfo", "Chip.Platform", "Chip.Number"}, borrowed)
}
