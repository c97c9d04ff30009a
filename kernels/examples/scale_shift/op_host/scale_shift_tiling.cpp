#include <algorithm>

#include "../op_kernel/scale_shift_tiling_data.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

// A core is not worth starting for fewer elements.
constexpr int64_t kLeastForCore = 1024;
constexpr int64_t kTileBytes = 8192;

static int64_t CeilDiv(int64_t a, int64_t b) { return (a + b - 1) / b; }

static ge::graphStatus Tiling(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const int64_t cores = platform.GetCoreNumAiv();
  auto* tiling = context->GetTilingData<ScaleShiftTiling>();
  tiling->total = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  tiling->perCore = std::max(CeilDiv(tiling->total, cores), kLeastForCore);
  tiling->tile = kTileBytes / ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  tiling->scale = *context->GetAttrs()->GetFloat(0);
  tiling->shift = *context->GetAttrs()->GetFloat(1);
  context->SetBlockDim(CeilDiv(tiling->total, tiling->perCore));
  context->SetTilingKey(tiling->scale == 1.0f ? SHIFT_ONLY : SCALE_AND_SHIFT);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(ScaleShift).Tiling(Tiling);

}  // namespace optiling
