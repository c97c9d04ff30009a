// CUDA's keywords, beyond those that it shares with HIP.
#pragma once

#include <stddef.h>

#include "keywords.h"

#ifdef __CUDA__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __clang_major__ < 15
#define __noinline__ __attribute__((noinline))
#endif
#else
#define __launch_bounds__(...)
#endif

// clang has no managed variables for CUDA. The build looks for this section in the device's code.
#ifdef OWNERS_DEVICE_PASS
#define __managed__ __device__ __attribute__((section("owners,managed")))
#else
#define __managed__ __device__
#endif

#define __grid_constant__
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB
