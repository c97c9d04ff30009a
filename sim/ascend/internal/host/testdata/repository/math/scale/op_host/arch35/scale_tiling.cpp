#include "../../op_kernel/scale_key.h"
#include "log/log.h"
#include "math/split_common/op_host/split.h"
#include "register/op_impl_registry.h"
#include "tiling/tiling_api.h"

struct CompileInfo {
  uint32_t cores;
};

int64_t Forgotten();

static ge::graphStatus Parse(gert::TilingParseContext* context) {
  context->GetCompiledInfo<CompileInfo>()->cores =
      platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus Tiling(gert::TilingContext* context) {
  const std::string fault = context->GetAttrs()->GetStr(1);
  const gert::Shape& x = context->GetInputShape(0)->GetStorageShape();
  int64_t cores = context->GetCompileInfo<CompileInfo>()->cores;
  if (fault == "divide") cores = 0;
  if (fault == "null") cores = context->GetOptionalInputShape(1)->GetStorageShape().GetDim(0);  // null
  if (fault == "throw") throw std::runtime_error("full");                                       // throw
  while (fault == "hang") cores = CeilDivision(cores, 1);                                       // hang
  if (fault == "link") cores = Forgotten();                                                     // link
  if (fault == "lacking") {
    uint64_t speed;
    platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreMemBw(platform_ascendc::CoreMemType::UB, speed);  // lacking
  }
  if (fault == "refuse") {
    OP_LOGE(context, "no tiling for \"%s\"", fault.c_str());  // refuse
    return ge::GRAPH_FAILED;
  }
  ScaleTiling tiling;
  tiling.hasBias = context->GetOptionalInputDesc(1) != nullptr;
  tiling.perCore = std::max<int64_t>(1, CeilDivision(x.GetShapeSize(), cores));
  tiling.factor = *context->GetAttrs()->GetFloat(0);
  context->GetRawTilingData()->Append(tiling);
  context->SetBlockDim(fault == "idle" ? 0 : CeilDivision(x.GetShapeSize(), tiling.perCore));  // blocks
  const uint64_t key =
      GET_TPL_TILING_KEY(context->GetInputDesc(0)->GetDataType(), tiling.hasBias, x.GetDimNum());  // key
  context->SetTilingKey(key);
  *context->GetWorkspaceSizes(1) =
      platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize() + 96;
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Scale).Tiling(Tiling).TilingParse<CompileInfo>(Parse);
