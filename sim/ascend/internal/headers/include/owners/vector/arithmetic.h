// Element-wise arithmetic and logic. Each macro gives an operation all of its calling forms.
#pragma once

#include "owners/vector/map.h"
#include "owners/vector/pointer.h"

namespace owners::op {

// The third operand is the destination's old value.
OWNERS_ELEMENT_OP(MulDstAdd, (T a, T b, T dst), MulAdd::Apply(a, dst, b));
OWNERS_ELEMENT_OP(MulDstAddRelu, (T a, T b, T dst), Relu::Apply(MulAdd::Apply(a, dst, b)));
// The last bit shifted out rounds the result.
OWNERS_ELEMENT_OP(RoundingShiftRight, (T a, T count),
                  ShiftRight::Apply(a, count) + (count > 0 ? ShiftRight::Apply(a, count - 1) & 1 : 0));

}  // namespace owners::op

namespace owners::vec {

template <typename Op, typename T>
Mapping Unary(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  return {UnaryLoop<Op, T>, Vector(dst), Vector(src)};
}

template <typename Op, typename T, typename S>
Mapping Binary(const LocalTensor<T>& dst, const LocalTensor<S>& a, const LocalTensor<S>& b) {
  return {BinaryLoop<Op, T, S>, Vector(dst), Vector(a), Vector(b)};
}

template <typename Op, typename T, typename S>
Mapping Accumulating(const LocalTensor<T>& dst, const LocalTensor<S>& a, const Operand& b) {
  return {AccumulatingLoop<Op, T, S>, Vector(dst), Vector(a), b, true};
}

// Pairing maps two operands, of which either may be a number.
template <typename Op, typename T, typename A, typename B>
Mapping Pairing(const LocalTensor<T>& dst, const A& a, const B& b) {
  return {BinaryLoop<Op, T>, Vector(dst), Flexible<T>(a, false), Flexible<T>(b, false)};
}

// WithScalar maps a tensor and a scalar, of which either may come first.
template <typename T, typename A, typename B>
Mapping WithScalar(Loop loop, const Operand& dst, const A& a, const B& b, const AscendC::BinaryConfig& config) {
  static_assert(kIsTensor<A> || kIsTensor<B>, "one operand must be a LocalTensor");
  return {loop, dst, Flexible<T>(a, kIsTensor<B> && config.scalarTensorIndex == 0),
          Flexible<T>(b, kIsTensor<A> && config.scalarTensorIndex == 1)};
}

}  // namespace owners::vec

// The 950 offers several approximations of some functions. Every one of them gets the rounded true value here.
#define OWNERS_ALGORITHM_CONFIG(Name, NAME, ...)     \
  enum class Name##Algo{INTRINSIC = 0, __VA_ARGS__}; \
  struct Name##Config {                              \
    Name##Algo algo = Name##Algo::INTRINSIC;         \
  };                                                 \
  inline constexpr Name##Config DEFAULT_##NAME##_CONFIG = {}

#define OWNERS_UNARY(Name, ...)                                                                                   \
  OWNERS_AS_POINTER(Name)                                                                                         \
  template <typename T, ##__VA_ARGS__>                                                                            \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count, OWNERS_SITE) {                   \
    Map(owners::vec::Counted(#Name, site, count), {}, owners::vec::Unary<owners::op::Name>(dst, src));            \
  }                                                                                                               \
  template <typename T, bool kSetMask = true, ##__VA_ARGS__>                                                      \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, owners::vec::Mask mask, uint8_t repeats,        \
            const UnaryRepeatParams& strides, OWNERS_SITE) {                                                      \
    Map(Repeated(#Name, site, mask, repeats, kSetMask), strides, owners::vec::Unary<owners::op::Name>(dst, src)); \
  }

// `mapping` is an expression of dst, a and b. `Source` is the type of a and b, T itself or a parameter in `...`.
#define OWNERS_TWO_TENSORS(Name, Source, mapping, ...)                                                            \
  OWNERS_AS_POINTER(Name)                                                                                         \
  template <typename T, ##__VA_ARGS__>                                                                            \
  void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& a, const LocalTensor<Source>& b, int32_t count, \
            OWNERS_SITE) {                                                                                        \
    Map(owners::vec::Counted(#Name, site, count), {}, owners::vec::mapping);                                      \
  }

#define OWNERS_TWO_TENSORS_STRIDED(Name, Source, mapping, ...)                                         \
  template <typename T, __VA_ARGS__>                                                                   \
  void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& a, const LocalTensor<Source>& b,     \
            owners::vec::Mask mask, uint8_t repeats, const BinaryRepeatParams& strides, OWNERS_SITE) { \
    Map(Repeated(#Name, site, mask, repeats, kSetMask), strides, owners::vec::mapping);                \
  }

#define OWNERS_SAME_TYPE(Name, mapping, ...)          \
  OWNERS_TWO_TENSORS(Name, T, mapping, ##__VA_ARGS__) \
  OWNERS_TWO_TENSORS_STRIDED(Name, T, mapping, bool kSetMask = true, ##__VA_ARGS__)

#define OWNERS_TWO_TYPES(Name, mapping)            \
  OWNERS_TWO_TENSORS(Name, S, mapping, typename S) \
  OWNERS_TWO_TENSORS_STRIDED(Name, S, mapping, typename S, bool kSetMask = true)

#define OWNERS_BINARY(Name, ...) OWNERS_SAME_TYPE(Name, Binary<owners::op::Name>(dst, a, b), ##__VA_ARGS__)

#define OWNERS_WITH_SCALAR(Name, Op)                                                                                 \
  OWNERS_AS_POINTER(Name)                                                                                            \
  template <typename = BinaryDefaultType, bool kSetMask = true, const BinaryConfig& kConfig = DEFAULT_BINARY_CONFIG, \
            typename T, typename A, typename B>                                                                      \
  void Name(const LocalTensor<T>& dst, const A& a, const B& b, int32_t count, OWNERS_SITE) {                         \
    using namespace owners::vec;                                                                                     \
    Map(Counted(#Name, site, count, kSetMask), {},                                                                   \
        WithScalar<T>(BinaryLoop<owners::op::Op, T>, Vector(dst), a, b, kConfig));                                   \
  }                                                                                                                  \
  template <typename = BinaryDefaultType, bool kSetMask = true, const BinaryConfig& kConfig = DEFAULT_BINARY_CONFIG, \
            typename T, typename A, typename B>                                                                      \
  void Name(const LocalTensor<T>& dst, const A& a, const B& b, owners::vec::Mask mask, uint8_t repeats,              \
            const UnaryRepeatParams& strides, OWNERS_SITE) {                                                         \
    using namespace owners::vec;                                                                                     \
    Map(Repeated(#Name, site, mask, repeats, kSetMask), strides,                                                     \
        WithScalar<T>(BinaryLoop<owners::op::Op, T>, Vector(dst), a, b, kConfig));                                   \
  }

namespace AscendC {

OWNERS_ALGORITHM_CONFIG(Exp, EXP, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHM_CONFIG(Ln, LN, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHM_CONFIG(Reciprocal, RECIPROCAL, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHM_CONFIG(Sqrt, SQRT, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE,
                        PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHM_CONFIG(Rsqrt, RSQRT, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE,
                        PRECISION_1ULP_FTZ_FALSE);
OWNERS_ALGORITHM_CONFIG(Div, DIV, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_TRUE,
                        PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE);

OWNERS_UNARY(Abs)
OWNERS_UNARY(Neg)
OWNERS_UNARY(Not)
OWNERS_UNARY(Relu)
OWNERS_UNARY(Exp, const ExpConfig& = DEFAULT_EXP_CONFIG)
OWNERS_UNARY(Ln, const LnConfig& = DEFAULT_LN_CONFIG)
OWNERS_UNARY(Reciprocal, const ReciprocalConfig& = DEFAULT_RECIPROCAL_CONFIG)
OWNERS_UNARY(Sqrt, const SqrtConfig& = DEFAULT_SQRT_CONFIG)
OWNERS_UNARY(Rsqrt, const RsqrtConfig& = DEFAULT_RSQRT_CONFIG)

OWNERS_BINARY(Add)
OWNERS_BINARY(Sub)
OWNERS_BINARY(Mul)
OWNERS_BINARY(Div, const DivConfig& = DEFAULT_DIV_CONFIG)
OWNERS_BINARY(Max)
OWNERS_BINARY(Min)
OWNERS_BINARY(And)
OWNERS_BINARY(Or)
OWNERS_BINARY(AddRelu)
OWNERS_BINARY(SubRelu)
OWNERS_BINARY(AbsSub)
OWNERS_TWO_TENSORS(Prelu, T, Binary<owners::op::LeakyRelu>(dst, a, b))
OWNERS_TWO_TENSORS(ExpSub, S, Binary<owners::op::ExpSub>(dst, a, b), typename S)

OWNERS_TWO_TYPES(MulAddDst, Accumulating<owners::op::MulAdd>(dst, a, owners::vec::Vector(b)))
OWNERS_SAME_TYPE(FusedMulAdd, Accumulating<owners::op::MulDstAdd>(dst, a, owners::vec::Vector(b)))
OWNERS_SAME_TYPE(MulAddRelu, Accumulating<owners::op::MulDstAddRelu>(dst, a, owners::vec::Vector(b)))
OWNERS_SAME_TYPE(FusedMulAddRelu, Accumulating<owners::op::MulDstAddRelu>(dst, a, owners::vec::Vector(b)))

OWNERS_WITH_SCALAR(Adds, Add)
OWNERS_WITH_SCALAR(Subs, Sub)
OWNERS_WITH_SCALAR(Muls, Mul)
OWNERS_WITH_SCALAR(Divs, Div)
OWNERS_WITH_SCALAR(Maxs, Max)
OWNERS_WITH_SCALAR(Mins, Min)
OWNERS_WITH_SCALAR(Ands, And)
OWNERS_WITH_SCALAR(Ors, Or)
OWNERS_WITH_SCALAR(LeakyRelu, LeakyRelu)

// A shift takes one count for all elements or, from a tensor, one for each.
#define OWNERS_SHIFT(Name)                                                                                    \
  template <typename T, bool kSetMask = true, typename By>                                                    \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const By& by, int32_t count, OWNERS_SITE) { \
    using namespace owners::vec;                                                                              \
    Map(Counted(#Name, site, count, kSetMask), {}, Pairing<owners::op::Name>(dst, src, by));                  \
  }                                                                                                           \
  template <typename T, typename By>                                                                          \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<By>& by, int32_t count,   \
            OWNERS_SITE) {                                                                                    \
    Name<T, true>(dst, src, by, count, site);                                                                 \
  }
OWNERS_SHIFT(ShiftLeft)
OWNERS_SHIFT(ShiftRight)

template <typename T, bool kSetMask = true, typename By>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& src, By by, owners::vec::Mask mask, uint8_t repeats,
               const UnaryRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  Map(Repeated("ShiftLeft", site, mask, repeats, kSetMask), strides, Pairing<owners::op::ShiftLeft>(dst, src, by));
}

template <typename T, bool kSetMask = true, typename By>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, By by, owners::vec::Mask mask, uint8_t repeats,
                const UnaryRepeatParams& strides, bool round = false, OWNERS_SITE) {
  using namespace owners::vec;
  const Loop loop = round && std::is_signed_v<T> ? BinaryLoop<owners::op::RoundingShiftRight, T>
                                                 : BinaryLoop<owners::op::ShiftRight, T>;
  Map(Repeated("ShiftRight", site, mask, repeats, kSetMask), strides,
      {loop, Vector(dst), Vector(src), Flexible<T>(by, false)});
}

template <typename T, typename S, typename Scalar>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<S>& src, const Scalar& factor, int32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  Map(Counted("Axpy", site, count), {}, Accumulating<owners::op::MulAdd>(dst, src, Flexible<S>(factor, true)));
}

template <typename T, typename S, bool kSetMask = true, typename Scalar>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<S>& src, const Scalar& factor, owners::vec::Mask mask,
          uint8_t repeats, const UnaryRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  Map(Repeated("Axpy", site, mask, repeats, kSetMask), strides,
      Accumulating<owners::op::MulAdd>(dst, src, Flexible<S>(factor, true)));
}

}  // namespace AscendC
