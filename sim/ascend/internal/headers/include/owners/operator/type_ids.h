// The types that the numbers of data types stand for.
#pragma once

#include "owners/numbers/types.h"
#include "owners/operator/codes.h"

// TypeFromId turns the number of a data type into the type.
template <int id>
struct TypeFromId {
  using type = void;
};

#define OWNERS_TYPE_ID(name, Type)     \
  inline constexpr int C_##name = [] { \
    using namespace AscendC;           \
    return name;                       \
  }();                                 \
  template <>                          \
  struct TypeFromId<C_##name> {        \
    using type = Type;                 \
  };
OWNERS_TYPE_ID(DT_FLOAT, float)
OWNERS_TYPE_ID(DT_FLOAT16, half)
OWNERS_TYPE_ID(DT_BF16, bfloat16_t)
OWNERS_TYPE_ID(DT_INT8, int8_t)
OWNERS_TYPE_ID(DT_UINT8, uint8_t)
OWNERS_TYPE_ID(DT_INT16, int16_t)
OWNERS_TYPE_ID(DT_UINT16, uint16_t)
OWNERS_TYPE_ID(DT_INT32, int32_t)
OWNERS_TYPE_ID(DT_UINT32, uint32_t)
OWNERS_TYPE_ID(DT_INT64, int64_t)
OWNERS_TYPE_ID(DT_UINT64, uint64_t)
OWNERS_TYPE_ID(DT_DOUBLE, double)
OWNERS_TYPE_ID(DT_BOOL, bool)
OWNERS_TYPE_ID(DT_INT4, int4b_t)
OWNERS_TYPE_ID(DT_COMPLEX32, complex32)
OWNERS_TYPE_ID(DT_COMPLEX64, complex64)
OWNERS_TYPE_ID(DT_HIFLOAT8, hifloat8_t)
OWNERS_TYPE_ID(DT_FLOAT8_E5M2, fp8_e5m2_t)
OWNERS_TYPE_ID(DT_FLOAT8_E4M3FN, fp8_e4m3fn_t)
OWNERS_TYPE_ID(DT_FLOAT8_E8M0, fp8_e8m0_t)
OWNERS_TYPE_ID(DT_FLOAT4_E2M1, fp4x2_e2m1_t)
OWNERS_TYPE_ID(DT_FLOAT4_E1M2, fp4x2_e1m2_t)
#undef OWNERS_TYPE_ID
