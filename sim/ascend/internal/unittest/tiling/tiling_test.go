package tiling

import (
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/owners/owners/sim/ascend/internal/cxxfile"
)

func TestHeader(t *testing.T) {
	host := []cxxfile.File{{Name: "math/row_sum/op_host/tiling.h", Text: `
constexpr uint32_t HALF = 4; // of the cores
#define CORES (2 * HALF)
BEGIN_TILING_DATA_DEF(Wide)
  TILING_DATA_FIELD_DEF(uint8_t, flag);
END_TILING_DATA_DEF;
BEGIN_TILING_DATA_DEF(Whole)
  /* TILING_DATA_FIELD_DEF(int64_t, dropped); */
  TILING_DATA_FIELD_DEF_ARR(int64_t, CORES,
                            starts);
  TILING_DATA_FIELD_DEF_STRUCT(Part, part)
END_TILING_DATA_DEF;
BEGIN_TILING_DATA_DEF(Part)
  TILING_DATA_FIELD_DEF(float, scale);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RowSum_2, Wide)
REGISTER_TILING_DATA_CLASS(RowSum, Whole)`}}
	const (
		part  = "struct alignas(8) Part {\n  float scale = {};\n};\n"
		whole = "struct alignas(8) Whole {\n  int64_t starts[((2 * (4)))] = {};\n  Part part = {};\n};\nusing DefaultTilingStruct = Whole;\n"
		wide  = "struct alignas(8) Wide {\n  uint8_t flag = {};\n};\n"
	)
	for kernel, want := range map[string]string{
		"":                                     part + whole,
		"GET_TILING_DATA_WITH_STRUCT(Wide, t)": part + whole + wide,
		"// struct Whole { Wide w; };":         part + whole,
		"struct Whole { int rows; };":          "#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(Whole, name, tiling)\n",
	} {
		got := Header("math/row_sum", host, []cxxfile.File{{Text: kernel}})
		if diff := cmp.Diff(want, regexp.MustCompile(`#line.*\n`).ReplaceAllString(got, "")); diff != "" {
			t.Errorf("for the kernel %q (-want +got)\n%s", kernel, diff)
		}
	}
}

func TestHeaderFromTheKernelsOwnStruct(t *testing.T) {
	got := Header("math/row_sum", nil, []cxxfile.File{{Text: "GET_TILING_DATA(t, p); REGISTER_TILING_DEFAULT(sums::Plan);"}})
	if want := "#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(sums::Plan, name, tiling)\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
