// Half precision, as the compiler's own type.
#pragma once

#include "hip_runtime.h"

using __half = _Float16;
using __half2 = _Float16 __attribute__((ext_vector_type(2)));
using half = __half;
using half2 = __half2;

OWNERS_ANYWHERE __half __float2half(float x) { return x; }
OWNERS_ANYWHERE __half __float2half_rn(float x) { return x; }
OWNERS_ANYWHERE float __half2float(__half x) { return x; }
OWNERS_ANYWHERE __half2 __halves2half2(__half x, __half y) { return {x, y}; }
OWNERS_ANYWHERE __half2 __floats2half2_rn(float x, float y) { return {__half(x), __half(y)}; }
OWNERS_ANYWHERE __half2 __float2half2_rn(float x) { return __half(x); }
OWNERS_ANYWHERE float2 __half22float2(__half2 v) { return {v.x, v.y}; }
OWNERS_ANYWHERE float __low2float(__half2 v) { return v.x; }
OWNERS_ANYWHERE float __high2float(__half2 v) { return v.y; }

#define OWNERS_HALF_ARITHMETIC(T, suffix)                    \
  OWNERS_DEVICE T __hadd##suffix(T a, T b) { return a + b; } \
  OWNERS_DEVICE T __hsub##suffix(T a, T b) { return a - b; } \
  OWNERS_DEVICE T __hmul##suffix(T a, T b) { return a * b; } \
  OWNERS_DEVICE T __hneg##suffix(T a) { return -a; }         \
  OWNERS_DEVICE T __hfma##suffix(T a, T b, T c) { return a * b + c; }
OWNERS_HALF_ARITHMETIC(__half, )
OWNERS_HALF_ARITHMETIC(__half2, 2)
