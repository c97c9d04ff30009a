// The 950's choice of algorithm for the functions that it approximates. Each gives the rounded true value here,
// so they differ only in what they make of subnormal numbers.
#pragma once

#include "owners/numbers/ops.h"

#define OWNERS_ALGORITHMS(Name, constant, ...) \
  enum class Name##Algo{__VA_ARGS__};          \
  struct Name##Config {                        \
    Name##Algo algo = {};                      \
  };                                           \
  inline constexpr Name##Config constant = {}

namespace AscendC {

OWNERS_ALGORITHMS(Exp, DEFAULT_EXP_CONFIG, INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHMS(Ln, DEFAULT_LN_CONFIG, INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
using LogAlgo = LnAlgo;
using Log2Algo = LnAlgo;
using Log10Algo = LnAlgo;
OWNERS_ALGORITHMS(Reciprocal, DEFAULT_RECIPROCAL_CONFIG, INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHMS(Sqrt, DEFAULT_SQRT_CONFIG, INTRINSIC, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE,
                  PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHMS(Rsqrt, DEFAULT_RSQRT_CONFIG, INTRINSIC, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
                  PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHMS(Div, DEFAULT_DIV_CONFIG, INTRINSIC, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE,
                  PRECISION_0ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE);

}  // namespace AscendC

namespace owners::vec {

template <typename Algo>
constexpr bool KeepsSubnormals(Algo algo) {
  if constexpr (std::is_same_v<Algo, AscendC::SqrtAlgo> || std::is_same_v<Algo, AscendC::RsqrtAlgo>) {
    return algo == Algo::FAST_INVERSE || algo >= Algo::PRECISION_0ULP_FTZ_FALSE;
  } else if constexpr (std::is_same_v<Algo, AscendC::DivAlgo>) {
    return algo >= Algo::PRECISION_0ULP_FTZ_FALSE;
  } else {
    return algo == Algo::PRECISION_1ULP_FTZ_FALSE;
  }
}

// Flushing wraps an operation that takes subnormal operands and results for zero.
template <typename Op>
struct Flushing {
  template <typename T, typename... Rest>
  OWNERS_PER_ELEMENT static T Apply(T first, Rest... rest) {
    return Flush(Op::Apply(Flush(first), Flush(rest)...));
  }

  template <typename T>
  OWNERS_PER_ELEMENT static T Flush(T value) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, half>) {
      constexpr uint32_t exponent = sizeof(T) == 4 ? 0x7f800000 : 0x7c00, sign = uint32_t{1} << (8 * sizeof(T) - 1);
      if ((num::ToBits(value) & exponent) == 0) return num::FromBits<T>(num::ToBits(value) & sign);
    }
    return value;
  }
};

}  // namespace owners::vec
