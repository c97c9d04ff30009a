// The half-precision types.
#pragma once

#include <type_traits>

#include "cuda_runtime.h"
#include "owners/narrow_bits.h"

#define NARROW __half
#define NARROW2 __half2
#define NARROW_RAW __half_raw
#define NARROW_NAME(before, after) before##half##after
#define NARROW_BROADCAST __half2half2
#define NARROW_PTX "f16"
#define NARROW_FRACTION 10
#include "owners/narrow_type.h"

using half = __half;
using half2 = __half2;
