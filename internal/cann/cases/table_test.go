package cases

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/owners/owners/internal/cann"
	"github.com/owners/owners/internal/model"
	"github.com/owners/owners/internal/model/tensor"
)

var blend = operator("Blend", []model.Port{list(floats("xs")), optional(constant(integers("axes")))},
	model.Attribute{Name: "gain", Default: 1.0}, model.Attribute{Name: "dst_type", Default: int64(0)})

const header = "testcase_name,input_shapes,input_dtypes,output_shapes,output_dtypes,attributes\n"
const goodRow = `good,"((2, 3),)","('float32',)","((2, 3),)","('float32',)",{}` + "\n"

func read(text string) ([]model.Call, []Problem) {
	return ReadTable("t.csv", []byte(text), blend, cann.Ascend950)
}

func TestCellsAsTablesWriteThem(t *testing.T) {
	for row, want := range map[string]string{
		`a,"((2,3))",('fp16'),"((2,3))",('bf16'),`:                                     "xs float16[2,3] -> y bfloat16[2,3]",
		`a,"(((2,),(3,)),None)","('float',None)","((5,),)","('float',)",`:              "xs float32[2] float32[3] -> y float32[5]",
		`a,"[[2],[3],[1]]","['int8','int8','int32']",[[5]],['int8'],{'axes': 0}`:       "xs int8[2] int8[3], axes int32[1]=[0] -> y int8[5]",
		`a,"((), (2,))","('double','int64')",ELEWISE,'double',"{'axes': (0, -1,)}"`:    "xs float64[], axes int64[2]=[0,-1] -> y float64[]",
		`a,"((4,),)",'half',"((4,),)",'half',"{'gain': -inf, 'other': 1}"`:             "xs float16[4] -> y float16[4]; gain=-Inf",
		`a,"((4,),)",'half',"((4,),)",'half',"{'gain': 2, 'dst_type': 'bfloat' '16'}"`: "xs float16[4] -> y float16[4]; dst_type=27, gain=2",
	} {
		calls, problems := read(header + row)
		if len(calls) != 1 || problems != nil || Describe(calls[0]) != want {
			t.Errorf("%s\ngave %q %v, want %q", row, mapped(calls, Describe), problems, want)
		}
	}
}

func TestRangesAndTolerances(t *testing.T) {
	calls, problems := read("input_shapes,input_dtypes,output_shapes,output_dtypes,input_data_ranges,precision_tolerances,absolute_precision\n" +
		`"(((4,),(4,),(4,)),)","('int8',)","((4,),)","('float32',)","(((-1000, 2.5, 0), (nan, nan), (None, None)),)","((0.01, 0.002),)",1e-08`)
	if len(calls) != 1 {
		t.Fatal(problems)
	}
	xs, y := calls[0].Inputs[0].Tensors, calls[0].Outputs[0].Tensors[0]
	if want := (tensor.Range{Min: tensor.Integer(-128), Max: tensor.Integer(2)}); *xs[0].Range != want || xs[1].Range != nil || xs[2].Range != nil {
		t.Errorf("the ranges are %v, %v and %v", xs[0].Range, xs[1].Range, xs[2].Range)
	}
	if y.Tolerance.Relative != 0.01 || y.Tolerance.Absolute != 1e-8 || y.Outliers != 0.002 {
		t.Errorf("the tolerance is %v, with outliers %v", y.Tolerance, y.Outliers)
	}
}

func TestAmbiguousCellsAreRefused(t *testing.T) {
	for row, want := range map[string]string{
		"blend;0,25": `absolute_precision: "0,25" needs a decimal point`,
		"blend;inf":  "+Inf cannot be a tolerance",
		"blend.;0":   `op_name: "blend." is not the name of an operator`,
	} {
		const rest = ";((4));'float';'float';((0, 0))\n"
		calls, problems := read("op_name;absolute_precision;input_shapes;input_dtypes;output_dtypes;precision_tolerances\nblend;0" + rest + row + rest)
		if len(calls) != 1 || !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%s gave %d calls and %v", row, len(calls), problems)
		}
	}
}

func TestRowsForOtherChipsAndOperatorsAreLeftOut(t *testing.T) {
	table := "testcase_name,op_name,is_enabled,soc_series,input_shapes,input_dtypes,output_dtypes\n"
	for _, row := range []string{
		"a,blend,TRUE,", "b,blend,False,", "c,blend,,('Ascend910B')", "d,blend,1,('Ascend910_95')",
		"e,blend,,('-Ascend950')", "f,blend,,('-Ascend310P')", "g,blend_v2,,",
	} {
		table += row + ",((4)),'float','float'\n"
	}
	calls, problems := read(table)
	if names := mapped(calls, func(c model.Call) string { return c.Name }); !slices.Equal(names, []string{"a", "d", "f"}) || problems != nil {
		t.Errorf("got %v, %v", names, problems)
	}
}

func TestAMalformedRowCostsOnlyItself(t *testing.T) {
	for row, want := range map[string]string{
		`bad,"((2, 3),),'float',((2)),'float',`:                   "not valid CSV",
		`bad,((2, 3)),'float',((2, 3)),'float',{}`:                "has 8 cells and the header has 6",
		`bad,"((2, 3)",'float',((2)),'float',`:                    "input_shapes: it ends too early",
		`bad,((-2)),'float',((2)),'float',`:                       "input_shapes: shape [-2] has a negative extent",
		`bad,"((2),(1))",'flaot',((2)),'float',{'axes': 1}`:       "input_dtypes: flaot is no dtype",
		`bad,((2)),'float',"((2),(2))",'float',`:                  "output_shapes: it has 2 entries, and the operator declares 1",
		`bad,((2)),'float',((2)),'float',{'gain': 'high'}`:        "attributes: gain: high is not a number",
		`bad,"((2),(1))",'int32',((2)),'float',{'axes': 1e12}`:    "attributes: axes: 1e+12 does not fit in int32",
		`bad,,'float',((2)),'float',`:                             "input_shapes: it is empty",
		`bad,` + strings.Repeat("(", 99) + `,'float',,'float',{}`: "levels of brackets",
	} {
		calls, problems := read(header + row + "\n" + goodRow)
		if len(calls) != 1 || calls[0].Name != "good" || calls[0].Line != 3 {
			t.Errorf("%s\ncost the next row: %v", row, calls)
		}
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), "t.csv:2: ") || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s\ngave %v, want %q", row, problems, want)
		}
	}
}

func TestATableAsPeopleSaveIt(t *testing.T) {
	const want = "xs float32[2,3] -> y float32[2,3]"
	separated := func(separator string) string {
		return strings.ReplaceAll(header, ",", separator) + strings.Join([]string{"good", "((2, 3),)", "('float32',)", "((2, 3),)", "('float32',)", ""}, separator)
	}
	for name, text := range map[string]string{
		"windows":    "\ufeff" + strings.ReplaceAll(header+goodRow, "\n", "\r\n"),
		"semicolons": separated(";"),
		"tabs":       separated("\t"),
		"title":      "Cases of Blend,,\n\n" + strings.ToUpper(header) + ",,,,\n" + goodRow + "\n",
		"joined":     header + goodRow + header,
	} {
		if calls, problems := read(text); len(calls) != 1 || problems != nil || Describe(calls[0]) != want {
			t.Errorf("%s: got %q, %v", name, mapped(calls, Describe), problems)
		}
	}
}

func TestOtherFilesAreNotTables(t *testing.T) {
	if calls, problems := read("testcase_name,api_name\na,aclnnBlend\n"); calls != nil || problems != nil {
		t.Errorf("a table of API calls gave %v, %v", calls, problems)
	}
	if _, problems := read("a,b\n1,2\n"); fmt.Sprint(problems) != "[t.csv:1: the table has no column named input_shapes]" {
		t.Errorf("got %v", problems)
	}
}

func TestRowsWithOneNameAreToldApart(t *testing.T) {
	calls, _ := read(header + goodRow + strings.ReplaceAll(goodRow, "2, 3", "4, 3"))
	if len(calls) != 2 || calls[0].Name == calls[1].Name {
		t.Errorf("got %v", calls)
	}
}

// Whatever a table holds, its calls can be written, read back, shrunk and filled.
func FuzzTable(f *testing.F) {
	f.Add(goodRow)
	f.Add(`a,"(((2,),(0,3)),(2,))","('int4','int64')",ELEWISE,'c32',"{'axes': (0, 1), 'gain': nan}"`)
	f.Fuzz(func(t *testing.T, rows string) {
		calls, _ := read(header + rows)
		for _, call := range calls {
			if back := mustParse(t, blend, Text(blend, call)); Fingerprint(back) != Fingerprint(call) {
				t.Errorf("%s came back as %s", Text(blend, call), Text(blend, back))
			}
			if small, ok := Fit(blend, call, 100, acceptAll); ok {
				if _, _, err := Data(blend, small); err != nil {
					t.Error(err)
				}
			}
		}
	})
}
