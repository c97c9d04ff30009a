// The bfloat16 types.
#pragma once

#include <type_traits>

#include "cuda_runtime.h"
#include "owners/narrow_bits.h"

#define NARROW __nv_bfloat16
#define NARROW2 __nv_bfloat162
#define NARROW_RAW __nv_bfloat16_raw
#define NARROW_NAME(before, after) before##bfloat16##after
#define NARROW_BROADCAST __bfloat162bfloat162
#define NARROW_PTX "bf16"
#define NARROW_FRACTION 7
#include "owners/narrow_type.h"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
