// The functions that nvcc gives to host code as well as to device code.
#pragma once

#define OWNERS_ORDERED(R, A, B)                                          \
  static OWNERS_ANYWHERE R min(A a, B b) { return (R)a < (R)b ? a : b; } \
  static OWNERS_ANYWHERE R max(A a, B b) { return (R)a > (R)b ? a : b; }
#define OWNERS_ORDERED_INTEGERS(T)                   \
  OWNERS_ORDERED(T, T, T)                            \
  OWNERS_ORDERED(unsigned T, unsigned T, unsigned T) \
  OWNERS_ORDERED(unsigned T, T, unsigned T)          \
  OWNERS_ORDERED(unsigned T, unsigned T, T)
#define OWNERS_ORDERED_FLOATS(R, A, B, suffix)                                    \
  static OWNERS_ANYWHERE R min(A a, B b) { return __builtin_fmin##suffix(a, b); } \
  static OWNERS_ANYWHERE R max(A a, B b) { return __builtin_fmax##suffix(a, b); }
#define OWNERS_ORDERED_AS(prefix, T)                                   \
  static OWNERS_ANYWHERE T prefix##min(T a, T b) { return min(a, b); } \
  static OWNERS_ANYWHERE T prefix##max(T a, T b) { return max(a, b); }

OWNERS_ORDERED_INTEGERS(int)
OWNERS_ORDERED_INTEGERS(long)
OWNERS_ORDERED_INTEGERS(long long)
OWNERS_ORDERED_FLOATS(float, float, float, f)
OWNERS_ORDERED_FLOATS(double, double, double, )
OWNERS_ORDERED_FLOATS(double, float, double, )
OWNERS_ORDERED_FLOATS(double, double, float, )
OWNERS_ORDERED_AS(u, unsigned)
OWNERS_ORDERED_AS(ll, long long)
OWNERS_ORDERED_AS(ull, unsigned long long)

static __host__ OWNERS_INLINE float rsqrtf(float x) { return 1 / sqrtf(x); }
static __host__ OWNERS_INLINE double rsqrt(double x) { return 1 / sqrt(x); }

#define OWNERS_NORMS(T, suffix)                                                                                  \
  static OWNERS_DEVICE T norm3d##suffix(T a, T b, T c) { return hypot(hypot(double(a), double(b)), double(c)); } \
  static OWNERS_DEVICE T norm4d##suffix(T a, T b, T c, T d) { return hypot(norm3d(a, b, c), double(d)); }        \
  static OWNERS_DEVICE T rnorm3d##suffix(T a, T b, T c) { return 1 / norm3d(a, b, c); }                          \
  static OWNERS_DEVICE T rnorm4d##suffix(T a, T b, T c, T d) { return 1 / norm4d(a, b, c, d); }
OWNERS_NORMS(double, )
OWNERS_NORMS(float, f)
