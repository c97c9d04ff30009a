// The maths library on the device. The interpreter serves these calls by name.
#pragma once

#define OWNERS_UNARY_FUNCTIONS(X)                                                                                    \
  X(sqrt)                                                                                                            \
  X(rsqrt)                                                                                                           \
  X(cbrt) X(rcbrt) X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(logb) X(sin) X(cos) X(tan)    \
      X(sinpi) X(cospi) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) X(erf) X(erfc)    \
          X(erfinv) X(erfcinv) X(normcdf) X(normcdfinv) X(tgamma) X(lgamma) X(j0) X(j1) X(y0) X(y1) X(fabs) X(floor) \
              X(ceil) X(trunc) X(round) X(rint) X(nearbyint)
#define OWNERS_BINARY_FUNCTIONS(X) \
  X(pow) X(atan2) X(hypot) X(rhypot) X(fmod) X(remainder) X(copysign) X(fdim) X(fmin) X(fmax) X(nextafter)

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
OWNERS_UNARY_FUNCTIONS(OWNERS_DECLARE_UNARY)
OWNERS_BINARY_FUNCTIONS(OWNERS_DECLARE_BINARY)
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
