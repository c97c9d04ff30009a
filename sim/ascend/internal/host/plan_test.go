package host

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/finding"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
	"github.com/owners/owners/internal/testkit/must"
)

func TestDefinition(t *testing.T) {
	f := newFolder(t)
	f.edit(t, "math/scale/op_host/scale_def.cpp", "{0, 1});", `{0, 1}); Attr("untyped").AttrType(OPTIONAL);`)
	definition := f.program(t, "ascend950").Definition()
	floats, nd := []tensor.DType{"float32", "float16", "float32", "float16"}, slices.Repeat([]string{"ND"}, 4)
	state := model.Port{Name: "state", List: true, DTypes: slices.Repeat([]tensor.DType{"float32"}, 4), Formats: nd}
	equal(t, model.Definition{
		Type: "Scale",
		Inputs: []model.Port{
			{Name: "x", DTypes: floats, Formats: nd},
			{Name: "bias", Optional: true, DTypes: floats, Formats: nd},
			{Name: "times", ValueDependent: true, DTypes: []tensor.DType{"int32", "int32", "int64", "int64"}, Formats: nd},
			state,
		},
		Outputs:    []model.Port{{Name: "y", DTypes: floats, Formats: nd}, state},
		Attributes: []model.Attribute{{Name: "factor", Default: 1e-5}, {Name: "fault", Default: ""}, {Name: "axes", Default: []int64{0, 1}}, {Name: "untyped", Default: int64(0)}},
	}, definition)
	equal(t, []tensor.DType{"int64", "int64"}, f.program(t, "ascend910b").Definition().Inputs[2].DTypes)
}

func TestTemplateKeyAndPlainStruct(t *testing.T) {
	f := newFolder(t)
	p := f.program(t, "ascend950")
	call := scaling(tensor.Float16, 10, 13)
	call.Attributes = map[string]any{"factor": int64(2)}
	fewCores := call
	fewCores.Cores = 4
	plans := plan(t, p, call, fewCores)

	three := 3.0
	equal(t, &Launch{
		Kernel: Kernel{
			File: scale + "/op_kernel/scale_apt.cpp", Entry: "scale", TilingStruct: "ScaleTiling",
			TemplateArguments: []string{"TypeFromId<1>::type", "0", "2"},
			Macros: map[string]string{
				"DTYPE_X": "half", "ORIG_DTYPE_X": "DT_FLOAT16", "FORMAT_X": "FORMAT_ND",
				"DTYPE_TIMES": "int64_t", "ORIG_DTYPE_TIMES": "DT_INT64", "FORMAT_TIMES": "FORMAT_ND",
				"DTYPE_STATE": "float", "ORIG_DTYPE_STATE": "DT_FLOAT", "FORMAT_STATE": "FORMAT_ND",
				"DTYPE_Y": "half", "ORIG_DTYPE_Y": "DT_FLOAT16", "FORMAT_Y": "FORMAT_ND",
				"DTYPE_STATE_REF": "float", "ORIG_DTYPE_STATE_REF": "DT_FLOAT", "FORMAT_STATE_REF": "FORMAT_ND",
			},
		},
		// Eight bits hold the type, one the bool, and the rest the place of 2 among the ranks 1, 2, 3 and 8.
		TilingKey: 1 | 0<<8 | 1<<9, KeyFile: scaleTiling, KeyLine: f.line(t, scaleTiling, "key"),
		// 130 elements on 64 cores are 3 for each of 44. The struct's padding is zero.
		Blocks: 44, KernelType: "AIV_ONLY", Workspace: 96,
		Tiling: []byte{0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x40, 0, 0, 0, 0},
		Arguments: []Argument{
			{Kind: Input, Name: "x"},
			{Kind: Input, Name: "bias", Index: 1, Absent: true},
			{Kind: Input, Name: "times", Index: 2},
			{Kind: Input, Name: "state", Index: 3, List: true},
			{Kind: Output, Name: "y", InitValue: &three},
			{Kind: Output, Name: "state", Index: 1, List: true, InPlace: true, Input: 3},
			{Kind: Workspace, Name: "workspace"},
			{Kind: TilingData, Name: "tiling"},
		},
	}, plans[0].Launch)
	equal(t, []model.Operand{operand("y", tensor.Float16, []int{20, 13}), operand("state", tensor.Float32, []int{4}, []int{5})}, plans[0].Call.Outputs)
	equal(t, true, plans[0].Inferred)
	equal(t, 4, plans[1].Launch.Blocks)
	equal(t, []string{"TypeFromId<0>::type", "0", "1"}, p.Kernel().TemplateArguments)

	if lines := plans[0].Coverage[scaleTiling]; plans[0].Coverage != nil {
		refuse := f.line(t, scaleTiling, "refuse")
		equal(t, []bool{true, true, false}, []bool{lines.Executed.Has(f.line(t, scaleTiling, "key")), lines.Compiled.Has(refuse), lines.Executed.Has(refuse)})
	}
}

func TestMacroStruct(t *testing.T) {
	call := scaling(tensor.Float32, 2, 0x305)
	call.Attributes = map[string]any{"axes": []int64{-1, 2}}
	launch := plan(t, newFolder(t).program(t, "ascend910b"), call)[0].Launch
	equal(t, []any{scale + "/op_kernel/scale.cpp", uint64(7), "ScaleData", int64(32), 0},
		[]any{launch.File, launch.TilingKey, launch.TilingStruct, launch.Workspace, len(launch.TemplateArguments)})
	// There are 48 cores, and UB has 192 KiB less 256 bytes. The nested struct starts at 16, and takes 8.
	equal(t, []byte{48, 0, 0, 0, 0x00, 0xff, 0x02, 0, 0xff, 0xff, 2, 0, 0, 0, 0, 0, 5, 3, 0, 0, 0, 0, 0, 0}, launch.Tiling)
	equal(t, `struct alignas(8) Row {
  uint16_t length = {};
};
struct alignas(8) ScaleData {
  uint8_t cores = {};
  uint32_t ub = {};
  int16_t axes[3] = {};
  alignas(8) Row row = {};
};
`, launch.TilingStructs)
}

func faulty(fault string) model.Call {
	call := scaling(tensor.Float32, 8)
	call.Attributes = map[string]any{"fault": fault}
	return call
}

func TestAFaultCostsOnlyItsCall(t *testing.T) {
	f := newFolder(t)
	const split = "math/split_common/op_host/split.cpp"
	faults := []struct {
		call          model.Call
		rule          finding.Rule
		file, comment string
		message       string
	}{
		{faulty("divide"), finding.Crash, split, "division", "the tiling divides an integer by zero"},
		{faulty("null"), finding.Crash, scaleTiling, "null", "the tiling reads or writes through an invalid pointer"},
		{faulty("throw"), finding.Crash, scaleTiling, "throw", "the tiling throws an exception: full"},
		{faulty("hang"), finding.Timeout, scaleTiling, "hang", "the tiling does not end"},
		{faulty("link"), finding.Build, scaleTiling, "link", "undefined reference to 'Forgotten'"},
		{faulty("lacking"), finding.Unsupported, scaleTiling, "lacking", "GetCoreMemBw (the vendor's host API) is not simulated"},
		{faulty("idle"), finding.Tiling, scaleTiling, "blocks", "the tiling asks for no blocks"},
		{scaling(tensor.Float32, 1, 1, 1), finding.Tiling, scaleTiling, "key", "the kernel lacks tiling key 1024: ASCENDC_TPL_SEL has no combination with T=0, BIAS=0, RANK=3"},
		{scaling(tensor.Float32, 1, 1, 1, 1), finding.Tiling, scaleTiling, "key", "the tiling gives GET_TPL_TILING_KEY a value that ASCENDC_TPL_ARGS_DECL does not list"},
	}
	var calls []model.Call
	for _, fault := range faults {
		calls = append(calls, fault.call, scaling(tensor.Float32, 1, 1, 1, 1, 1, 1, 1, 8))
	}
	plans := plan(t, f.program(t, "ascend950"), calls...)
	for i, fault := range faults {
		var got []string
		for _, found := range plans[2*i].Findings {
			got = append(got, fmt.Sprint(found.Rule, found.File, found.Line, found.Message))
		}
		equal(t, []string{fmt.Sprint(fault.rule, fault.file, f.line(t, fault.file, fault.comment), fault.message)}, got)
		if plans[2*i].Launch != nil || plans[2*i+1].Launch == nil {
			t.Errorf("%s: only the next call should have a launch", fault.comment)
		}
	}
}

func TestRefusals(t *testing.T) {
	f := newFolder(t)
	const definition, infershape = scale + "/op_host/scale_def.cpp", scale + "/op_host/scale_infershape.cpp"
	with := func(times model.Operand) model.Call {
		call := scaling(tensor.Float32, 8)
		call.Inputs[1] = times
		return call
	}
	wrongAttribute := scaling(tensor.Float32, 8)
	wrongAttribute.Attributes = map[string]any{"axes": "all"}
	plans := plan(t, f.program(t, "ascend950"),
		faulty("refuse"), with(times(tensor.Int32, -3)), with(operand("times", tensor.Int32, []int{1})), with(model.Operand{}),
		scaling(tensor.Int8, 8), wrongAttribute, scaling(tensor.Float32, 0))
	for i, want := range []Refusal{
		{Tiling, `no tiling for "refuse"`, scaleTiling, f.line(t, scaleTiling, "refuse")},
		{InferShape, "times is -3", infershape, f.line(t, infershape, "negative")},
		{Definition, "infershape needs the values of times", infershape, f.line(t, infershape, "start")},
		{Definition, "the input times is required", definition, 0},
		{Definition, "the definition has no combination with x int8, times int64, state float32", definition, 0},
		{Definition, "the attribute axes cannot be all", definition, 0},
		{Empty, "the tiling asks for no blocks, since a tensor is empty", scaleTiling, f.line(t, scaleTiling, "blocks")},
	} {
		equal(t, &want, plans[i].Refused)
		equal(t, 0, len(plans[i].Findings))
	}
}

func TestATestOfACheckReachesTheTiling(t *testing.T) {
	refused, taken := faulty("refuse"), faulty("")
	for _, call := range []*model.Call{&refused, &taken} {
		call.Origin, call.ExpectsRefusal, call.Inputs[0] = model.FromTilingTest, true, operand("x", tensor.Int8, []int{8})
	}
	plans := plan(t, newFolder(t).program(t, "ascend950"), refused, taken)
	equal(t, []Stage{Tiling, Definition}, []Stage{plans[0].Refused.Stage, plans[1].Refused.Stage})
}

func TestTwoStructsOfOneName(t *testing.T) {
	f := newFolder(t)
	f.edit(t, scale+"/op_host/scale_infershape.cpp", "// y is", "namespace optiling { struct Row { int n = 1; }; }\nint length = [] { optiling::Row* row = new optiling::Row; return row->n; }();\n// y is")
	f.edit(t, scale+"/op_host/scale_infershape.cpp", "y[0] *= count;", "y[0] *= count * length;")
	planned := plan(t, f.program(t, "ascend910b"), scaling(tensor.Float32, 2, 3))[0]
	equal(t, []int{4, 3}, planned.Call.Outputs[0].Tensors[0].Shape)
}

func TestKeyThatTheTilingComputesByHand(t *testing.T) {
	f := newFolder(t)
	f.edit(t, scaleTiling, `#include "../../op_kernel/scale_key.h"`, "struct ScaleTiling { int64_t hasBias, perCore; float factor; };\n#define GET_TPL_TILING_KEY(...) 0x301")
	launch := plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 8))[0].Launch
	equal(t, []string{"TypeFromId<1>::type", "1", "2"}, launch.TemplateArguments)
}

func TestACallThatLeavesOutTheLengthOfItsList(t *testing.T) {
	f := newFolder(t)
	f.edit(t, "math/scale/op_host/scale_def.cpp", "{0, 1});", `{0, 1}); Attr("N").AttrType(OPTIONAL).Int(1);`)
	f.edit(t, scaleTiling, "context->GetRawTilingData()->Append(tiling);", "context->GetRawTilingData()->Append(*context->GetAttrs()->GetInt(3));")
	call := scaling(tensor.Float32, 8)
	call.Inputs = append(slices.DeleteFunc(call.Inputs, func(o model.Operand) bool { return o.Name == "state" }), operand("state", tensor.Float32, []int{2}, []int{3}, []int{4}))
	equal(t, byte(3), plan(t, f.program(t, "ascend950"), call)[0].Launch.Tiling[0])
}

func TestSelectionsThatDependOnTheChip(t *testing.T) {
	f := newFolder(t)
	const keys = "math/scale/op_kernel/scale_key.h"
	f.edit(t, keys, "ASCENDC_TPL_SEL(ASC", "#if __CCE_AICORE__ != 310\nASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(BIAS, 2)))\n#else\nASCENDC_TPL_SEL(ASC")
	f.edit(t, keys, "ASCENDC_TPL_UI_LIST, 8)))", "ASCENDC_TPL_UI_LIST, 8)))\n#endif")
	plans := plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 8), scaling(tensor.Float32, 2, 2, 2))
	equal(t, []int{0, 1}, []int{len(plans[0].Findings), len(plans[1].Findings)})
}

func TestSelectionsOfTheKernelsBuildInAHeaderThatTwoUnitsInclude(t *testing.T) {
	f := newFolder(t)
	f.edit(t, "math/scale/op_kernel/scale_key.h", "ASCENDC_TPL_SEL(ASC", "#if VERSION == 3\n#endif\nASCENDC_TPL_SEL(ASC")
	f.edit(t, "math/scale/op_kernel/scale_apt.cpp", "#include", "#define VERSION 3\n#include")
	f.write(t, "math/scale/op_host/arch35/checks_tiling.cpp", `#include "../../op_kernel/scale_key.h"`)
	equal(t, 0, len(plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 2, 2, 2))[0].Findings))
}

func TestAKeyFromAnotherHeaderWithASpareValue(t *testing.T) {
	f := newFolder(t)
	own := string(must.Get(f.ReadFile("math/scale/op_kernel/scale_key.h")))
	f.write(t, "math/scale/op_host/arch35/other_key.h", strings.Replace(own, "ASCENDC_TPL_UI_RANGE, 1, 1, 2", "ASCENDC_TPL_UI_LIST, 3", 1))
	f.write(t, "math/scale/op_host/arch35/checks_tiling.cpp", `#include "../../op_kernel/scale_key.h"`)
	f.edit(t, scaleTiling, "../../op_kernel/scale_key.h", "other_key.h")
	f.edit(t, scaleTiling, "x.GetDimNum());  // key", "x.GetDimNum(), 1);")
	plans := plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 8), scaling(tensor.Float32, 2, 2, 2))
	equal(t, []int{0, 1}, []int{len(plans[0].Findings), len(plans[1].Findings)})
}

func TestAKernelMaySelectMoreThanTheHostCodeSees(t *testing.T) {
	source, header := "#define VERSION 3\n#include \"key.h\"\n", "#if A || VERSION == 3\n#endif\n"
	equal(t, []bool{true, false, true}, []bool{
		steers(source, header), steers(source, "#if VERSIONS\n#endif\n"), steers("", "#if ORIG_DTYPE_X == DT_FLOAT\n#endif\n"),
	})
	ranks := func(values ...uint64) []keyField { return []keyField{{Name: "RANK", Bits: 4, Values: values}} }
	for _, partial := range []bool{true, false} {
		_, err := keyDeclaration{Fields: ranks(), selections: [][]keyField{ranks(1)}, partial: partial}.decode(3)
		equal(t, partial, err == nil)
	}
}
