// A thread's floating-point functions. The host's C library computes them, so their last bit may differ from a
// device's.
#pragma once

#include "owners/simt/convert.h"

// <math.h> would slow every build, and take names such as y0 and gamma from kernels. These agree with it.
#ifdef __THROW
#define OWNERS_NO_THROW __THROW
#else
#define OWNERS_NO_THROW
#endif

#define OWNERS_THREAD_UNARY(name, Name) \
  namespace AscendC::Simt {             \
  template <typename T>                 \
  T Name(T x) {                         \
    return name(static_cast<float>(x)); \
  }                                     \
  }
#define OWNERS_LIBRARY_UNARY(name, Name)        \
  extern "C" float name(float) OWNERS_NO_THROW; \
  OWNERS_THREAD_UNARY(name, Name)
#define OWNERS_LIBRARY_BINARY(name, Name)              \
  extern "C" float name(float, float) OWNERS_NO_THROW; \
  namespace AscendC::Simt {                            \
  template <typename T>                                \
  T Name(T x, T y) {                                   \
    return name(x, y);                                 \
  }                                                    \
  }
// Some C libraries have these too, and theirs then win over the templates.
#define OWNERS_FORMULA(name, Name, ...)     \
  template <typename = void>                \
  float name(float value) {                 \
    const double x = value;                 \
    return static_cast<float>(__VA_ARGS__); \
  }                                         \
  OWNERS_THREAD_UNARY(name, Name)

OWNERS_LIBRARY_UNARY(sqrtf, Sqrt)
OWNERS_LIBRARY_UNARY(cbrtf, Cbrt)
OWNERS_LIBRARY_UNARY(expf, Exp)
OWNERS_LIBRARY_UNARY(exp2f, Exp2)
OWNERS_LIBRARY_UNARY(expm1f, Expm1)
OWNERS_LIBRARY_UNARY(logf, Log)
// The compiler's own spellings. The C library declares these names, but does not define them.
#define __expf expf
#define __logf logf
#define __powf powf
OWNERS_LIBRARY_UNARY(log2f, Log2)
OWNERS_LIBRARY_UNARY(log10f, Log10)
OWNERS_LIBRARY_UNARY(log1pf, Log1p)
OWNERS_LIBRARY_UNARY(logbf, Logb)
OWNERS_LIBRARY_UNARY(sinf, Sin)
OWNERS_LIBRARY_UNARY(cosf, Cos)
OWNERS_LIBRARY_UNARY(tanf, Tan)
OWNERS_LIBRARY_UNARY(asinf, Asin)
OWNERS_LIBRARY_UNARY(acosf, Acos)
OWNERS_LIBRARY_UNARY(atanf, Atan)
OWNERS_LIBRARY_UNARY(sinhf, Sinh)
OWNERS_LIBRARY_UNARY(coshf, Cosh)
OWNERS_LIBRARY_UNARY(tanhf, Tanh)
OWNERS_LIBRARY_UNARY(asinhf, Asinh)
OWNERS_LIBRARY_UNARY(acoshf, Acosh)
OWNERS_LIBRARY_UNARY(atanhf, Atanh)
OWNERS_LIBRARY_UNARY(erff, Erf)
OWNERS_LIBRARY_UNARY(erfcf, Erfc)
OWNERS_LIBRARY_UNARY(tgammaf, Tgamma)
OWNERS_LIBRARY_UNARY(lgammaf, Lgamma)
OWNERS_LIBRARY_UNARY(floorf, Floor)
OWNERS_LIBRARY_UNARY(ceilf, Ceil)
OWNERS_LIBRARY_UNARY(truncf, Trunc)
OWNERS_LIBRARY_UNARY(roundf, Round)
OWNERS_LIBRARY_UNARY(rintf, Rint)
OWNERS_LIBRARY_UNARY(nearbyintf, NearbyInt)
OWNERS_LIBRARY_BINARY(powf, Pow)
OWNERS_LIBRARY_BINARY(atan2f, Atan2)
OWNERS_LIBRARY_BINARY(hypotf, Hypot)
OWNERS_LIBRARY_BINARY(fmodf, Mod)
OWNERS_LIBRARY_BINARY(remainderf, Remainder)
OWNERS_LIBRARY_BINARY(fdimf, Fdim)
OWNERS_LIBRARY_BINARY(copysignf, CopySign)
OWNERS_LIBRARY_BINARY(nextafterf, NextAfter)

extern "C" {
float fabsf(float) OWNERS_NO_THROW;
float fmaxf(float, float) OWNERS_NO_THROW;
float fminf(float, float) OWNERS_NO_THROW;
float fmaf(float, float, float) OWNERS_NO_THROW;
float modff(float, float*) OWNERS_NO_THROW;
float frexpf(float, int*) OWNERS_NO_THROW;
float ldexpf(float, int) OWNERS_NO_THROW;
float scalbnf(float, int) OWNERS_NO_THROW;
float remquof(float, float, int*) OWNERS_NO_THROW;
int ilogbf(float) OWNERS_NO_THROW;
long lrintf(float) OWNERS_NO_THROW;
long lroundf(float) OWNERS_NO_THROW;
long long llrintf(float) OWNERS_NO_THROW;
long long llroundf(float) OWNERS_NO_THROW;
}

namespace owners::simt {

inline constexpr double kPi = 3.141592653589793;

// SinPi folds its argument first, so that whole numbers give exactly zero.
inline double SinPi(double x) {
  const double turn = __builtin_remainder(x, 2);
  return __builtin_sin(kPi * (__builtin_fabs(turn) > 0.5 ? __builtin_copysign(1, turn) - turn : turn));
}
inline double CosPi(double x) { return SinPi(0.5 - __builtin_fabs(__builtin_remainder(x, 2))); }

// InverseErfc uses Newton's method on the logarithm, which is concave and so converges from any start.
inline double InverseErfc(double y) {
  if (y > 1) return -InverseErfc(2 - y);
  if (!(y > 0 && y < 1)) return y == 0 ? __builtin_inf() : y == 1 ? 0 : __builtin_nan("");
  double x = __builtin_sqrt(-__builtin_log(y));
  for (int step = 0; step < 8; step++) {
    x += __builtin_log(__builtin_erfc(x) / y) * __builtin_erfc(x) * __builtin_exp(x * x) * __builtin_sqrt(kPi) / 2;
  }
  return x;
}
// Near zero, 1 - x would lose the digits of x.
inline double InverseErf(double x) {
  return __builtin_fabs(x) < 1e-5 ? x * __builtin_sqrt(kPi) / 2 : InverseErfc(1 - x);
}

}  // namespace owners::simt

OWNERS_FORMULA(rsqrtf, Rsqrt, 1 / __builtin_sqrt(x))
OWNERS_FORMULA(rcbrtf, Rcbrt, 1 / __builtin_cbrt(x))
OWNERS_FORMULA(exp10f, Exp10, __builtin_pow(10, x))
OWNERS_FORMULA(sinpif, Sinpi, owners::simt::SinPi(x))
OWNERS_FORMULA(cospif, Cospi, owners::simt::CosPi(x))
OWNERS_FORMULA(tanpif, Tanpi, owners::simt::SinPi(x) / owners::simt::CosPi(x))
OWNERS_FORMULA(erfinvf, Erfinv, owners::simt::InverseErf(x))
OWNERS_FORMULA(erfcinvf, Erfcinv, owners::simt::InverseErfc(x))
OWNERS_FORMULA(normcdff, Normcdf, __builtin_erfc(-x / __builtin_sqrt(2)) / 2)
#undef OWNERS_FORMULA
#undef OWNERS_LIBRARY_BINARY
#undef OWNERS_LIBRARY_UNARY
#undef OWNERS_THREAD_UNARY

template <typename = void>
void sincosf(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}
template <typename = void>
float __floorf(float x) {
  return floorf(x);
}
inline float fdividef(float x, float y) { return x / y; }
inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return x > 0 ? fminf(x, 1) : 0; }

#define OWNERS_CLASSIFY(name, Name)                                          \
  template <typename T, std::enable_if_t<owners::num::kIsFloat<T>, int> = 0> \
  bool name(T x) {                                                           \
    return __builtin_##name(static_cast<double>(x));                         \
  }                                                                          \
  namespace AscendC::Simt {                                                  \
  template <typename T>                                                      \
  bool Name(T x) {                                                           \
    return __builtin_##name(static_cast<double>(x));                         \
  }                                                                          \
  }
OWNERS_CLASSIFY(isnan, IsNan)
OWNERS_CLASSIFY(isinf, IsInf)
OWNERS_CLASSIFY(isfinite, IsFinite)
#undef OWNERS_CLASSIFY
template <typename T, std::enable_if_t<owners::num::kIsFloat<T>, int> = 0>
int signbit(T x) {
  return __builtin_signbit(static_cast<double>(x)) != 0;
}

// half and bfloat16_t share their names, and h2 marks the call for a pair.
#define OWNERS_HALF_FUNCTION(name, ...)        \
  template <typename T>                        \
  T h##name(T value) {                         \
    const float x = value;                     \
    return __VA_ARGS__;                        \
  }                                            \
  template <typename Pair>                     \
  Pair h2##name(Pair pair) {                   \
    return {h##name(pair.x), h##name(pair.y)}; \
  }
#define OWNERS_HALF_AS_FLOAT(name) OWNERS_HALF_FUNCTION(name, name##f(x))
OWNERS_HALF_AS_FLOAT(sin)
OWNERS_HALF_AS_FLOAT(cos)
OWNERS_HALF_AS_FLOAT(tanh)
OWNERS_HALF_AS_FLOAT(exp)
OWNERS_HALF_AS_FLOAT(exp2)
OWNERS_HALF_AS_FLOAT(exp10)
OWNERS_HALF_AS_FLOAT(log)
OWNERS_HALF_AS_FLOAT(log2)
OWNERS_HALF_AS_FLOAT(log10)
OWNERS_HALF_AS_FLOAT(sqrt)
OWNERS_HALF_AS_FLOAT(rsqrt)
OWNERS_HALF_AS_FLOAT(floor)
OWNERS_HALF_AS_FLOAT(ceil)
OWNERS_HALF_AS_FLOAT(rint)
OWNERS_HALF_AS_FLOAT(trunc)
OWNERS_HALF_FUNCTION(rcp, 1 / x)
#undef OWNERS_HALF_AS_FLOAT
#undef OWNERS_HALF_FUNCTION

#define OWNERS_HALF_CALL(Result, name, parameters, ...)                            \
  template <typename T, std::enable_if_t<owners::num::kIsNarrowFloat<T>, int> = 0> \
  Result __h##name parameters {                                                    \
    return __VA_ARGS__;                                                            \
  }
OWNERS_HALF_CALL(bool, isnan, (T x), x != x)
OWNERS_HALF_CALL(bool, isinf, (T x), isinf(x))
OWNERS_HALF_CALL(T, abs, (T x), owners::op::Abs::Apply(x))
OWNERS_HALF_CALL(T, neg, (T x), -x)
OWNERS_HALF_CALL(T, add, (T x, T y), x + y)
OWNERS_HALF_CALL(T, sub, (T x, T y), x - y)
OWNERS_HALF_CALL(T, mul, (T x, T y), x* y)
OWNERS_HALF_CALL(T, div, (T x, T y), x / y)
OWNERS_HALF_CALL(T, fma, (T x, T y, T z), owners::op::MulAdd::Apply(x, y, z))
OWNERS_HALF_CALL(T, max_nan, (T x, T y), owners::op::Max::Apply(x, y))
OWNERS_HALF_CALL(T, min_nan, (T x, T y), owners::op::Min::Apply(x, y))
OWNERS_HALF_CALL(T, max, (T x, T y), x != x ? y : y != y ? x : __hmax_nan(x, y))
OWNERS_HALF_CALL(T, min, (T x, T y), x != x ? y : y != y ? x : __hmin_nan(x, y))
OWNERS_HALF_CALL(bool, eq, (T x, T y), x == y)
OWNERS_HALF_CALL(bool, ne, (T x, T y), x < y || y < x)
OWNERS_HALF_CALL(bool, lt, (T x, T y), x < y)
OWNERS_HALF_CALL(bool, le, (T x, T y), x <= y)
OWNERS_HALF_CALL(bool, gt, (T x, T y), x > y)
OWNERS_HALF_CALL(bool, ge, (T x, T y), x >= y)
#undef OWNERS_HALF_CALL

namespace AscendC::Simt {

template <typename T>
T Abs(T x) {
  return owners::op::Abs::Apply(x);
}
template <typename T>
T Fma(T x, T y, T z) {
  return owners::op::MulAdd::Apply(x, y, z);
}
template <typename T>
T Max(T x, T y) {
  return x != x ? y : y != y ? x : owners::op::Max::Apply(x, y);
}
template <typename T>
T Min(T x, T y) {
  return x != x ? y : y != y ? x : owners::op::Min::Apply(x, y);
}
template <typename T>
void Sincos(T x, T& sine, T& cosine) {
  sine = Sin(x);
  cosine = Cos(x);
}

}  // namespace AscendC::Simt

#define ASCRT_INF_F __builtin_inff()
#define ASCRT_NAN_F __uint_as_float(0x7fffffff)
#define ASCRT_MAX_NORMAL_F __FLT_MAX__
#define ASCRT_MIN_DENORM_F __FLT_DENORM_MIN__
#define ASCRT_ZERO_F 0.0f
#define ASCRT_ONE_F 1.0f
#define ASCRT_PI_F static_cast<float>(::owners::simt::kPi)
#define ASCRT_INF_FP16 __ushort_as_half(0x7c00)
#define ASCRT_NAN_FP16 __ushort_as_half(0x7fff)
#define ASCRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define ASCRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define ASCRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define ASCRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
