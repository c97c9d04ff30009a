#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"
#include "util/shape_util.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Row)
TILING_DATA_FIELD_DEF(uint16_t, length);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(ScaleData)
TILING_DATA_FIELD_DEF(uint8_t, cores);
TILING_DATA_FIELD_DEF(uint32_t, ub);
TILING_DATA_FIELD_DEF_ARR(int16_t, 3, axes);
TILING_DATA_FIELD_DEF_STRUCT(Row, row);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Scale, Row)
REGISTER_TILING_DATA_CLASS(Scale_7, ScaleData)

static ge::graphStatus Tiling(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  uint64_t ub = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
  const auto* axes = context->GetAttrs()->GetListInt(2);
  ScaleData data;
  data.set_cores(platform.GetCoreNumAiv());
  data.set_ub(ub);
  std::copy_n(axes->GetData(), axes->GetSize(), data.get_axes());
  // An assigned struct shares its bytes with the original.
  Row row;
  row = data.row;
  row.set_length(Ops::Base::LastExtent(context->GetInputShape(0)->GetStorageShape()));
  data.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(data.GetDataSize());
  context->SetTilingKey(7);
  context->SetBlockDim(1);
  *context->GetWorkspaceSizes(1) = 32;
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Scale).Tiling(Tiling);

}  // namespace optiling
