// The element-wise functions of the math library, and the activations.
#pragma once

#include "owners/library/call.h"
#include "owners/vector/cast.h"

namespace owners::op {

#define OWNERS_REAL_FUNCTION(Name, ...)   \
  struct Name {                           \
    template <typename T>                 \
    static T Apply(T a) {                 \
      const double x = a;                 \
      return static_cast<T>(__VA_ARGS__); \
    }                                     \
  }

inline double Logistic(double x) { return 1 / (1 + __builtin_exp(-x)); }

OWNERS_REAL_FUNCTION(Sin, __builtin_sin(x));
OWNERS_REAL_FUNCTION(Cos, __builtin_cos(x));
OWNERS_REAL_FUNCTION(Tan, __builtin_tan(x));
OWNERS_REAL_FUNCTION(Asin, __builtin_asin(x));
OWNERS_REAL_FUNCTION(Acos, __builtin_acos(x));
OWNERS_REAL_FUNCTION(Atan, __builtin_atan(x));
OWNERS_REAL_FUNCTION(Sinh, __builtin_sinh(x));
OWNERS_REAL_FUNCTION(Cosh, __builtin_cosh(x));
OWNERS_REAL_FUNCTION(Tanh, __builtin_tanh(x));
OWNERS_REAL_FUNCTION(Asinh, __builtin_asinh(x));
OWNERS_REAL_FUNCTION(Acosh, __builtin_acosh(x));
OWNERS_REAL_FUNCTION(Atanh, __builtin_atanh(x));
OWNERS_REAL_FUNCTION(Erf, __builtin_erf(x));
OWNERS_REAL_FUNCTION(Erfc, __builtin_erfc(x));
OWNERS_REAL_FUNCTION(Lgamma, __builtin_lgamma(x));
OWNERS_REAL_FUNCTION(Floor, __builtin_floor(x));
OWNERS_REAL_FUNCTION(Ceil, __builtin_ceil(x));
OWNERS_REAL_FUNCTION(Trunc, __builtin_trunc(x));
OWNERS_REAL_FUNCTION(Round, __builtin_rint(x));
OWNERS_REAL_FUNCTION(Frac, x - __builtin_trunc(x));
OWNERS_REAL_FUNCTION(Sign, (x > 0) - (x < 0));
OWNERS_REAL_FUNCTION(Sigmoid, Logistic(x));
OWNERS_REAL_FUNCTION(Silu, Logistic(x) * x);
// The approximation by tanh, written with the logistic function; the factor is sqrt(8 / pi).
OWNERS_REAL_FUNCTION(Gelu, Logistic(1.5957691216057308 * (x + 0.044715 * x * x * x)) * x);
OWNERS_REAL_FUNCTION(FasterGelu, Logistic(1.702 * x) * x);
using Log = Ln;

OWNERS_ELEMENT_OP(Hypot, (T a, T b), __builtin_hypot(a, b));
OWNERS_ELEMENT_OP(Fmod, (T a, T b), __builtin_fmod(a, b));
OWNERS_ELEMENT_OP(Swish, (T a, T beta), Logistic(static_cast<double>(a) * beta) * a);
OWNERS_ELEMENT_OP(ReGlu, (T a, T b), Mul::Apply(a, Relu::Apply(b)));
OWNERS_ELEMENT_OP(GeGLU, (T a, T b), Gelu::Apply<double>(b) * a);

struct Power {
  template <typename T>
  static T Apply(T base, T exponent) {
    if constexpr (num::kIsFloat<T>) {
      return static_cast<T>(__builtin_pow(base, exponent));
    } else {
      // Only 1 and -1 have a whole reciprocal.
      if (std::is_signed_v<T> && static_cast<int64_t>(exponent) < 0 && Abs::Apply(base) != 1) return 0;
      T result = 1;
      for (auto bits = num::ToBits(exponent); bits != 0; bits >>= 1, base = Mul::Apply(base, base)) {
        if ((bits & 1) != 0) result = Mul::Apply(result, base);
      }
      return result;
    }
  }
};

OWNERS_ELEMENT_OP(IsNan, (T a), a != a);
OWNERS_ELEMENT_OP(IsInf, (T a), __builtin_isinf(static_cast<float>(a)) != 0);
OWNERS_ELEMENT_OP(IsFinite, (T a), __builtin_isfinite(static_cast<float>(a)) != 0);

}  // namespace owners::op

namespace owners::lib {

// TestLoop writes 1 or 0 in the destination's type.
template <typename Test, typename T, typename S>
void TestLoop(const vec::Run& run) {
  for (size_t i = 0; i < run.count; i++) {
    static_cast<T*>(run.dst)[i] = static_cast<T>(Test::Apply(static_cast<const S*>(run.src[0])[i]) != 0);
  }
}

template <typename T>
void SwiGluLoop(const vec::Run& run) {
  const double beta = *static_cast<const float*>(run.context);
  const T *a = static_cast<const T*>(run.src[0]), *b = static_cast<const T*>(run.src[1]);
  for (size_t i = 0; i < run.count; i++) {
    static_cast<T*>(run.dst)[i] = static_cast<T>(op::Swish::Apply<double>(b[i], beta) * a[i]);
  }
}

template <typename T>
void SinCos(const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src, uint32_t count,
            Site site) {
  Call call("SinCos", site);
  const Matrix<T> from = call.Read(src, {count}), first = call.Write(sines, {count}),
                  second = call.Write(cosines, {count});
  for (uint32_t i = 0; i < count; i++) {
    const Real x = from.Get(i);
    first.Set(x.With(__builtin_sin(x.value)), i);
    second.Set(x.With(__builtin_cos(x.value)), i);
  }
}

template <typename T>
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, const LocalTensor<T>& c,
         uint32_t count, Site site) {
  Call call("Fma", site);
  const Matrix<T> x = call.Read(a, {count}), y = call.Read(b, {count}), z = call.Read(c, {count}),
                  to = call.Write(dst, {count});
  for (uint32_t i = 0; i < count; i++) {
    const T sum = op::MulAdd::Apply<T>(x.Get(i).value, y.Get(i).value, z.Get(i).value);
    to.Set((x.Get(i) + y.Get(i)).With(sum, z.Get(i)), i);
  }
}

}  // namespace owners::lib

// Without a count, a function covers the whole of `sized`.
#define OWNERS_MATH(Name, head, operands, sized, ...)                       \
  OWNERS_AS_POINTER(Name)                                                   \
  OWNERS_LIBRARY_CALL(Name, head, operands, (uint32_t count, OWNERS_SITE),  \
                      owners::lib::MapAll(#Name, site, count, __VA_ARGS__)) \
  OWNERS_LIBRARY_CALL(Name, head, operands, (OWNERS_SITE),                  \
                      owners::lib::MapAll(#Name, site, sized.GetSize(), __VA_ARGS__))

#define OWNERS_MATH_UNARY(Name, ...)                                                                                   \
  OWNERS_MATH(Name, (typename T, bool = false, ##__VA_ARGS__), (const LocalTensor<T>& dst, const LocalTensor<T>& src), \
              src, owners::vec::Unary<owners::op::Name>(dst, src))

#define OWNERS_MATH_BINARY(Name, ...)                                                           \
  OWNERS_MATH(Name, (typename T, bool = false, ##__VA_ARGS__),                                  \
              (const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b), a, \
              owners::vec::Pairing<owners::op::Name>(dst, a, b))

#define OWNERS_MATH_WITH_SCALAR(Name, Op)                                                                       \
  OWNERS_LIBRARY_CALL(Name, (typename T, bool = false), (const LocalTensor<T>& dst, const LocalTensor<T>& src), \
                      (std::common_type_t<T> scalar, uint32_t count, OWNERS_SITE),                              \
                      owners::lib::MapAll(#Name, site, count, owners::vec::Pairing<owners::op::Op>(dst, src, scalar)))

#define OWNERS_MATH_TEST(Name, ...)                                                                               \
  OWNERS_LIBRARY_CALL(                                                                                            \
      Name, (__VA_ARGS__), (const LocalTensor<T>& dst, const LocalTensor<S>& src), (uint32_t count, OWNERS_SITE), \
      owners::lib::MapAll(                                                                                        \
          #Name, site, count,                                                                                     \
          {owners::lib::TestLoop<owners::op::Name, T, S>, owners::vec::Vector(dst), owners::vec::Vector(src)}))

#define OWNERS_REUSE_CONFIG(Name, NAME) \
  struct Name##Config {                 \
    bool isReuseSource = false;         \
  };                                    \
  inline constexpr Name##Config DEFAULT_##NAME##_CONFIG = {}

namespace AscendC {

// Every algorithm gives the rounded true value here.
OWNERS_ALGORITHMS(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION);
OWNERS_ALGORITHMS(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION);
OWNERS_ALGORITHMS(Atan, defaultAtanConfig, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION);
OWNERS_ALGORITHMS(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION);
OWNERS_ALGORITHMS(Erf, defaultErfConfig, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION);
OWNERS_ALGORITHMS(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH);
OWNERS_REUSE_CONFIG(IsNan, IS_NAN);
OWNERS_REUSE_CONFIG(IsInf, IS_INF);
OWNERS_REUSE_CONFIG(Clamp, CLAMP);
OWNERS_REUSE_CONFIG(Fma, FMA);
OWNERS_REUSE_CONFIG(Rint, RINT);
OWNERS_REUSE_CONFIG(SinCos, SINCOS);

enum class FmodAlgo { NORMAL, ITERATION_COMPENSATION };
inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};

OWNERS_MATH_UNARY(Sin, const SinConfig& = defaultSinConfig)
OWNERS_MATH_UNARY(Cos, const CosConfig& = defaultCosConfig)
OWNERS_MATH_UNARY(Tan)
OWNERS_MATH_UNARY(Asin)
OWNERS_MATH_UNARY(Acos)
OWNERS_MATH_UNARY(Atan, const AtanConfig& = defaultAtanConfig)
OWNERS_MATH_UNARY(Sinh)
OWNERS_MATH_UNARY(Cosh)
OWNERS_MATH_UNARY(Tanh, const TanhConfig& = DEFAULT_TANH_CONFIG)
OWNERS_MATH_UNARY(Asinh)
OWNERS_MATH_UNARY(Acosh)
OWNERS_MATH_UNARY(Atanh)
OWNERS_MATH_UNARY(Erf, const ErfConfig& = defaultErfConfig)
OWNERS_MATH_UNARY(Erfc)
OWNERS_MATH_UNARY(Lgamma)
OWNERS_MATH_UNARY(Log)
OWNERS_MATH_UNARY(Log2)
OWNERS_MATH_UNARY(Log10)
OWNERS_MATH_UNARY(Floor)
OWNERS_MATH_UNARY(Ceil)
OWNERS_MATH_UNARY(Trunc)
OWNERS_MATH_UNARY(Round)
OWNERS_MATH_UNARY(Frac)
OWNERS_MATH_UNARY(Sign)
OWNERS_MATH_UNARY(Sigmoid)
OWNERS_MATH_UNARY(Silu)
OWNERS_MATH_UNARY(Gelu, bool = false)
OWNERS_MATH_UNARY(FasterGelu, bool = false)

OWNERS_MATH_BINARY(Hypot)
OWNERS_MATH_BINARY(Fmod, const FmodConfig& = DEFAULT_FMOD_CONFIG)
OWNERS_MATH_BINARY(Xor)
OWNERS_MATH_BINARY(ReGlu)
OWNERS_MATH_BINARY(GeGLU)

OWNERS_MATH_WITH_SCALAR(ClampMax, Min)
OWNERS_MATH_WITH_SCALAR(ClampMin, Max)

OWNERS_MATH_TEST(IsNan, const IsNanConfig& = DEFAULT_IS_NAN_CONFIG, typename T, typename S)
OWNERS_MATH_TEST(IsInf, const IsInfConfig& = DEFAULT_IS_INF_CONFIG, typename T, typename S)
OWNERS_MATH_TEST(IsFinite, typename S, typename T)

OWNERS_MATH(Power, (typename T, bool = false, const PowerConfig& = defaultPowerConfig, typename A, typename B),
            (const LocalTensor<T>& dst, const A& base, const B& exponent), dst,
            owners::vec::Pairing<owners::op::Power>(dst, base, exponent))

OWNERS_MATH(SwiGLU, (typename T, bool = false),
            (const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, const float& beta), a,
            {owners::lib::SwiGluLoop<T>, owners::vec::Vector(dst), owners::vec::Vector(a), owners::vec::Vector(b),
             false, &beta})

OWNERS_LIBRARY_CALL(Exp, (typename T, uint8_t kTaylorTerms, bool = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (uint32_t count, OWNERS_SITE),
                    owners::lib::MapAll("Exp", site, count, owners::vec::Unary<owners::op::Exp>(dst, src)))

OWNERS_LIBRARY_CALL(Rint, (const RintConfig& = DEFAULT_RINT_CONFIG, typename T),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (uint32_t count, OWNERS_SITE),
                    owners::lib::MapAll("Rint", site, count, owners::vec::Unary<owners::op::Round>(dst, src)))

OWNERS_LIBRARY_CALL(SinCos, (const SinCosConfig& = DEFAULT_SINCOS_CONFIG, typename T),
                    (const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src),
                    (uint32_t count, OWNERS_SITE), owners::lib::SinCos(sines, cosines, src, count, site))

OWNERS_LIBRARY_CALL(Fma, (const FmaConfig& = DEFAULT_FMA_CONFIG, typename T),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
                     const LocalTensor<T>& c),
                    (uint32_t count, OWNERS_SITE), owners::lib::Fma(dst, a, b, c, count, site))

template <typename T, bool = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, std::common_type_t<T> beta,
           OWNERS_SITE) {
  owners::lib::MapAll("Swish", site, count, owners::vec::Pairing<owners::op::Swish>(dst, src, beta));
}

template <typename T, typename S, bool = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<S>& src, std::common_type_t<S> factor,
          const owners::lib::Scratch&, uint32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  owners::lib::MapAll("Axpy", site, count, Accumulating<owners::op::MulAdd>(dst, src, Flexible<S>(factor, true)));
}

template <const ClampConfig& = DEFAULT_CLAMP_CONFIG, typename T, typename Low, typename High>
void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Low& low, const High& high, uint32_t count,
           OWNERS_SITE) {
  owners::lib::MapAll("Clamp", site, count, owners::vec::Pairing<owners::op::Max>(dst, src, low));
  owners::lib::MapAll("Clamp", site, count, owners::vec::Pairing<owners::op::Min>(dst, dst, high));
}

}  // namespace AscendC
