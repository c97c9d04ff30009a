// Declarations of a kernel's template arguments. The vendor's build reads them to choose which
// instances to compile; on the host, a test or a manifest names the instance that it launches.
#pragma once

#include "kernel_operator.h"

#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

// The kinds of kernel, which a template argument may hold.
#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7

// Widths in bits.
#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

// TypeFromId turns the number of a data type into the type.
template <int id>
struct TypeFromId {
  using type = void;
};

#define OWNERS_TYPE_ID(name, Type)      \
  inline constexpr int C_##name = name; \
  template <>                           \
  struct TypeFromId<name> {             \
    using type = Type;                  \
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
#undef OWNERS_TYPE_ID
