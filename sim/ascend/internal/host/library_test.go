package host

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/owners/owners/internal/model/tensor"
)

// The expected sizes are worked out from the vendor's rule for each library.
func TestLibrarySizes(t *testing.T) {
	sizes := []struct {
		call string
		want uint32
	}{
		// 512 bytes of buckets, and for 128 padded elements 7 bytes, an index and a copy of the value.
		{"GetSortMaxMinTmpSize(ge::Shape({100}), ge::DT_FLOAT, ge::DT_UINT32, false, {SortType::RADIX_SORT, false, false, true}, size, least)", 512 + 128*(7+4+4)},
		{"GetSortMaxMinTmpSize(ge::Shape({100}), ge::DT_INT8, ge::DT_UINT32, false, {SortType::RADIX_SORT, false, false, true}, size, least)", 512 + 128*5},
		{"GetSortMaxMinTmpSize(ge::Shape({100}), ge::DT_FLOAT, ge::DT_UINT32, false, {SortType::MERGE_SORT}, size, least)", 800},
		{"GetReduceSumMaxMinTmpSize(ge::Shape({3, 256}), ge::DT_FLOAT, ReducePattern::AR, true, false, size, least)", 3 * 128 * 4},
		{"GetReduceSumMaxMinTmpSize(ge::Shape({3, 64}), ge::DT_FLOAT, ReducePattern::AR, true, false, size, least)", 0},
		{"GetReduceSumMaxMinTmpSize(ge::Shape({5, 9}), ge::DT_FLOAT, ReducePattern::RA, true, false, size, least)", 4 * 16 * 4},
		{"GetTanhMaxMinTmpSize(ge::Shape({1000}), 2, false, size, least)", 4 * 2000},
		{"GetSigmoidMaxMinTmpSize(ge::Shape({8}), 4, false, size, least)", 256},
		{"GetWelfordFinalizeMaxMinTmpSize(ge::Shape({1000}), 4, false, size, least)", (1000 + 128) * 4},
		{"size = GetSoftMaxMaxTmpSize(ge::Shape({2, 64}), 4, false)", (2*(8+64) + 256 + 8) * 4},
		// A shape keeps its rank when a value is set just past its end.
		{"gert::Shape shape{3, 4}; shape.SetDim(2, 9); size = shape.GetShapeSize()", 12},
		// 20 rows fit, which makes 16 in eights, and 8 is the next that divides 24.
		{"SoftMaxTilingFunc(ge::Shape({24, 64}), 4, 20 * (8 + 64 + 64) * 4, softmax); size = softmax.get_splitM()", 8},
	}
	code := "using namespace AscendC; uint32_t size, least; optiling::SoftMaxTiling softmax;\n"
	for _, size := range sizes {
		code += fmt.Sprintf("size = -1; %s; context->GetRawTilingData()->Append(size);\n", size.call)
	}
	f := newFolder(t)
	f.edit(t, scaleTiling, "context->GetRawTilingData()->Append(tiling);", code)
	data := plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 8))[0].Launch.Tiling
	for i, size := range sizes {
		if got := binary.LittleEndian.Uint32(data[4*i:]); got != size.want {
			t.Errorf("%s gives %d, want %d", strings.TrimSpace(size.call), got, size.want)
		}
	}
}
