// The maths library on the device. The interpreter serves these calls by name.
#pragma once

#define OWNERS_DECLARE_UNARY(name) \
  __device__ double name(double);  \
  __device__ float name##f(float);
#define OWNERS_DECLARE_BINARY(name)       \
  __device__ double name(double, double); \
  __device__ float name##f(float, float);
#define OWNERS_DECLARE_MIXED(T, suffix)   \
  __device__ T fma##suffix(T, T, T);      \
  __device__ T ldexp##suffix(T, int);     \
  __device__ T scalbn##suffix(T, int);    \
  __device__ T powi##suffix(T, int);      \
  __device__ int ilogb##suffix(T);        \
  __device__ long lrint##suffix(T);       \
  __device__ long lround##suffix(T);      \
  __device__ long long llrint##suffix(T); \
  __device__ long long llround##suffix(T);

extern "C" {
OWNERS_DECLARE_UNARY(sqrt)
OWNERS_DECLARE_UNARY(rsqrt)
OWNERS_DECLARE_UNARY(cbrt)
OWNERS_DECLARE_UNARY(rcbrt)
OWNERS_DECLARE_UNARY(exp)
OWNERS_DECLARE_UNARY(exp2)
OWNERS_DECLARE_UNARY(exp10)
OWNERS_DECLARE_UNARY(expm1)
OWNERS_DECLARE_UNARY(log)
OWNERS_DECLARE_UNARY(log2)
OWNERS_DECLARE_UNARY(log10)
OWNERS_DECLARE_UNARY(log1p)
OWNERS_DECLARE_UNARY(logb)
OWNERS_DECLARE_UNARY(sin)
OWNERS_DECLARE_UNARY(cos)
OWNERS_DECLARE_UNARY(tan)
OWNERS_DECLARE_UNARY(sinpi)
OWNERS_DECLARE_UNARY(cospi)
OWNERS_DECLARE_UNARY(asin)
OWNERS_DECLARE_UNARY(acos)
OWNERS_DECLARE_UNARY(atan)
OWNERS_DECLARE_UNARY(sinh)
OWNERS_DECLARE_UNARY(cosh)
OWNERS_DECLARE_UNARY(tanh)
OWNERS_DECLARE_UNARY(asinh)
OWNERS_DECLARE_UNARY(acosh)
OWNERS_DECLARE_UNARY(atanh)
OWNERS_DECLARE_UNARY(erf)
OWNERS_DECLARE_UNARY(erfc)
OWNERS_DECLARE_UNARY(erfinv)
OWNERS_DECLARE_UNARY(erfcinv)
OWNERS_DECLARE_UNARY(normcdf)
OWNERS_DECLARE_UNARY(normcdfinv)
OWNERS_DECLARE_UNARY(tgamma)
OWNERS_DECLARE_UNARY(lgamma)
OWNERS_DECLARE_UNARY(j0)
OWNERS_DECLARE_UNARY(j1)
OWNERS_DECLARE_UNARY(y0)
OWNERS_DECLARE_UNARY(y1)
OWNERS_DECLARE_UNARY(fabs)
OWNERS_DECLARE_UNARY(floor)
OWNERS_DECLARE_UNARY(ceil)
OWNERS_DECLARE_UNARY(trunc)
OWNERS_DECLARE_UNARY(round)
OWNERS_DECLARE_UNARY(rint)
OWNERS_DECLARE_UNARY(nearbyint)
OWNERS_DECLARE_BINARY(pow)
OWNERS_DECLARE_BINARY(atan2)
OWNERS_DECLARE_BINARY(hypot)
OWNERS_DECLARE_BINARY(rhypot)
OWNERS_DECLARE_BINARY(fmod)
OWNERS_DECLARE_BINARY(remainder)
OWNERS_DECLARE_BINARY(copysign)
OWNERS_DECLARE_BINARY(fdim)
OWNERS_DECLARE_BINARY(fmin)
OWNERS_DECLARE_BINARY(fmax)
OWNERS_DECLARE_BINARY(nextafter)
OWNERS_DECLARE_MIXED(double, )
OWNERS_DECLARE_MIXED(float, f)
}

// Functions that write through a pointer are written out, so that the store is checked like any other.
#define OWNERS_DEFINE_SPLITTING(T, name, suffix)                                  \
  static OWNERS_DEVICE void sincos##name(T x, T* sine, T* cosine) {               \
    *sine = sin##suffix(x), *cosine = cos##suffix(x);                             \
  }                                                                               \
  static OWNERS_DEVICE void sincospi##name(T x, T* sine, T* cosine) {             \
    *sine = sinpi##suffix(x), *cosine = cospi##suffix(x);                         \
  }                                                                               \
  static OWNERS_DEVICE T modf##name(T x, T* whole) {                              \
    *whole = trunc##suffix(x);                                                    \
    return copysign##suffix(__builtin_isinf(x) ? 0 : x - trunc##suffix(x), x);    \
  }                                                                               \
  static OWNERS_DEVICE T frexp##name(T x, int* exponent) {                        \
    const int power = x != 0 && __builtin_isfinite(x) ? ilogb##suffix(x) + 1 : 0; \
    *exponent = power;                                                            \
    return ldexp##suffix(x, -power);                                              \
  }

OWNERS_DEFINE_SPLITTING(double, , )
OWNERS_DEFINE_SPLITTING(float, f, f)
OWNERS_DEFINE_SPLITTING(float, , f)

// The C++ library has a float overload of every standard function, but not of CUDA's own.
#define OWNERS_OVERLOAD(name) \
  static OWNERS_DEVICE float name(float x) { return name##f(x); }
OWNERS_OVERLOAD(rsqrt)
OWNERS_OVERLOAD(rcbrt)
OWNERS_OVERLOAD(exp10)
OWNERS_OVERLOAD(sinpi)
OWNERS_OVERLOAD(cospi)
OWNERS_OVERLOAD(erfinv)
OWNERS_OVERLOAD(erfcinv)
OWNERS_OVERLOAD(normcdf)
OWNERS_OVERLOAD(normcdfinv)

static OWNERS_DEVICE double nan(const char*) { return __builtin_nan(""); }
static OWNERS_DEVICE float nanf(const char*) { return __builtin_nanf(""); }
