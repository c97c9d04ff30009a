#include "register/tilingdata_base.h"

namespace optiling {
constexpr int kCores = 2;

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(float, factor);
TILING_DATA_FIELD_DEF_ARR(uint64_t, kCores, starts);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)
}  // namespace optiling
