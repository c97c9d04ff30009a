// The maths library. clang brings HIP's functions itself, and sends the long ones to ROCm's device library. Those stay
// undefined here: a stand-in would need other registers than the real one, and so give figures that are not true.
#pragma once

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <cmath>

#include <__clang_hip_libdevice_declares.h>
#include <__clang_hip_math.h>
#if __has_include(<__clang_hip_stdlib.h>)
#include <__clang_hip_stdlib.h>
#endif
#include <__clang_cuda_math_forward_declares.h>
#include <__clang_hip_cmath.h>

// The library calls that the compiler can expand by itself.
extern "C" {
OWNERS_DEVICE float __ocml_native_sin_f32(float x) { return __builtin_sinf(x); }
OWNERS_DEVICE float __ocml_native_cos_f32(float x) { return __builtin_cosf(x); }
OWNERS_DEVICE float __ocml_native_sqrt_f32(float x) { return __builtin_amdgcn_sqrtf(x); }
OWNERS_DEVICE float __ocml_rsqrt_f32(float x) { return __builtin_amdgcn_rsqf(x); }
#if __clang_major__ >= 17
OWNERS_DEVICE float __ocml_log_f32(float x) { return __builtin_logf(x); }
OWNERS_DEVICE float __ocml_log2_f32(float x) { return __builtin_log2f(x); }
#endif
}

#define OWNERS_MIN_MAX(Result, A, B)                                                           \
  OWNERS_DEVICE Result min(A a, B b) { return (Result)a < (Result)b ? (Result)a : (Result)b; } \
  OWNERS_DEVICE Result max(A a, B b) { return (Result)a > (Result)b ? (Result)a : (Result)b; }
OWNERS_MIN_MAX(unsigned, unsigned, int)
OWNERS_MIN_MAX(unsigned, int, unsigned)
OWNERS_MIN_MAX(unsigned long, unsigned long, long)
OWNERS_MIN_MAX(unsigned long, long, unsigned long)
