// Arithmetic. clang brings HIP's maths functions itself, and sends the long ones to ROCm's device library. Those stay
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

OWNERS_DEVICE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
OWNERS_DEVICE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
OWNERS_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
OWNERS_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
OWNERS_DEVICE unsigned __ffs(int x) { return __builtin_ffs(x); }
OWNERS_DEVICE unsigned __ffsll(long long x) { return __builtin_ffsll(x); }
OWNERS_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
OWNERS_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
OWNERS_DEVICE int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
OWNERS_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
OWNERS_DEVICE int __mulhi(int a, int b) { return static_cast<long long>(a) * b >> 32; }
OWNERS_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return static_cast<unsigned long long>(a) * b >> 32; }

OWNERS_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
OWNERS_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
OWNERS_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
OWNERS_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
OWNERS_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
OWNERS_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
OWNERS_DEVICE int __float2int_rn(float x) { return __builtin_rintf(x); }
OWNERS_DEVICE int __float2int_rz(float x) { return x; }
OWNERS_DEVICE float __int2float_rn(int x) { return x; }
