// The part of the host's tiling API that a whole program can call: that of Matmul.
#pragma once

// A kernel knows these names as macros, and host code as enumerators.
#undef DT_FLOAT
#undef DT_FLOAT16
#undef DT_INT8
#undef DT_INT32
#undef DT_UINT8
#undef DT_INT16
#undef DT_UINT16
#undef DT_UINT32
#undef DT_INT64
#undef DT_UINT64
#undef DT_DOUBLE
#undef DT_BOOL
#undef DT_BF16
#undef DT_UNDEFINED
#undef DT_INT4
#undef DT_UINT1
#undef DT_INT2
#undef DT_HIFLOAT8
#undef DT_FLOAT8_E5M2
#undef DT_FLOAT8_E4M3FN
#undef DT_FLOAT8_E8M0
#undef DT_FLOAT4_E2M1
#undef DT_FLOAT4_E1M2
#undef DT_MAX

// Programs count on the vendor's header to include these.
#include <algorithm>
#include <iostream>
#include <vector>

#include "../../include/owners/host/matmul.h"
#include "register/tilingdata_base.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(TCubeTiling)
OWNERS_CUBE_FIELDS(TILING_DATA_FIELD_DEF, int32_t)
void OwnersAssign(const AscendC::tiling::TCubeTiling& plain) { std::memcpy(this, &plain, sizeof plain); }
END_TILING_DATA_DEF
}  // namespace optiling
