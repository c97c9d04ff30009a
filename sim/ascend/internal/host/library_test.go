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
		// A row of halves takes two blocks, three copies in floats and a repeat.
		{"size = GetSoftMaxGradMaxTmpSize(ge::Shape({3, 128}), 2, false, false)", 3 * (2*16 + 3*128 + 64) * 4},
		{"size = GetSoftMaxGradMinTmpSize(ge::Shape({65, 128}), 4, true, false)", 128 * 4},
		{"SoftMaxGradTilingFunc(ge::Shape({25, 64}), 4, 20 * (16 + 64 + 64) * 4, softmax); size = softmax.get_tailM()", 25 - 16},
		{"size = GetSoftMaxFlashV2MinTmpSize(ge::Shape({4, 128}), 2, 4, true)", (128 + 4*(3*8+128)) * 4},
		{"size = GetSoftMaxFlashV2MaxTmpSize(ge::Shape({16, 128}), 4, 4, true, true)", 16 * (8 + 64) * 4},
		// All 64 rows fit, but a step stays under 16K elements.
		{"SoftMaxFlashV2TilingFunc(ge::Shape({64, 512}), 4, 4, 1 << 16, softmax, true, true); size = softmax.get_splitM()", 16},
		{"size = IsBasicBlockInSoftMax(softmax)", 1},
		{"GetTopKMaxMinTmpSize(platform_ascendc::PlatformAscendC(context->GetPlatformInfo()), 64, 3, false, false, TopKMode::TOPK_NORMAL, true, 4, size, least)", 64 * 20},
		{"GetTopKMaxMinTmpSize(64, 1, 8, false, true, TopKMode::TOPK_NORMAL, true, ge::DT_FLOAT, {TopKAlgo::RADIX_SELECT, TopKOrder::UNSET, false}, size, least)", 256 + 512 + 256},
		{"context->SetTilingKey(7); size = *context->GetOutputPointer<uint64_t>(0); context->SetTilingKey(ownKey)", 7},
	}
	code := "using namespace AscendC; uint32_t size, least; optiling::SoftMaxTiling softmax; const uint64_t ownKey = context->GetTilingKey();\n"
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

// Repositories declare the bank's functions themselves, and count on the vendor's library to define them.
func TestTheTuningBankIsEmpty(t *testing.T) {
	f := newFolder(t)
	f.edit(t, scaleTiling, `#include "../../op_kernel/scale_key.h"`, `#include "../../op_kernel/scale_key.h"
namespace tuningtiling {
struct TuningTilingDef;
struct OpBankKeyFuncRegistryV2 {
  OpBankKeyFuncRegistryV2(const ge::AscendString&, const std::function<bool(const gert::TilingContext*, std::shared_ptr<void>&, size_t&)>&);
} registered("Scale", nullptr);
}
namespace optiling {
constexpr int64_t INT_MAX = 1, FLT_EPSILON = 2; // Operators take these names.
bool TilingPrepareForOpCache(gert::TilingContext*);
}
namespace RuntimeKb {
uint32_t QueryBank(const void*, size_t, const std::string&, const std::string&, uint32_t, std::shared_ptr<tuningtiling::TuningTilingDef>&);
}`)
	f.edit(t, scaleTiling, "context->GetRawTilingData()->Append(tiling);",
		`if (!::optiling::TilingPrepareForOpCache(context)) return ge::GRAPH_FAILED;
std::shared_ptr<tuningtiling::TuningTilingDef> tuned; context->GetRawTilingData()->Append(RuntimeKb::QueryBank("", 0, "Scale", "", 1, tuned));`)
	equal(t, []byte{1, 0, 0, 0}, plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 8))[0].Launch.Tiling[:4])
}

func TestAKernelsHeaderHoldsThePlainStructOfALibrary(t *testing.T) {
	f := newFolder(t)
	f.edit(t, "math/scale/op_kernel/scale_key.h", "struct ScaleTiling {", `#include "kernel_tiling/kernel_tiling.h"
namespace optiling { struct Rows { SoftMaxTiling softmax; }; }
struct ScaleTiling {`)
	f.edit(t, scaleTiling, "context->GetRawTilingData()->Append(tiling);",
		"AscendC::SoftMaxTilingFunc(ge::Shape({24, 64}), 4, 1 << 15, context->GetTilingData<optiling::Rows>()->softmax);")
	// The struct has 16 words, and starts with the shape.
	data := plan(t, f.program(t, "ascend950"), scaling(tensor.Float32, 8))[0].Launch.Tiling
	equal(t, []uint32{64, 24, 64}, []uint32{uint32(len(data)), binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])})
}
