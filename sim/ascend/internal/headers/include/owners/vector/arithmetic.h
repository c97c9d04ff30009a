// Element-wise arithmetic and logic. Each macro gives an operation all of its calling forms.
#pragma once

#include "owners/vector/algorithms.h"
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

template <typename Op, typename T, typename S = T>
Mapping Binary(const LocalTensor<T>& dst, const LocalTensor<S>& a, const LocalTensor<S>& b) {
  return {BinaryLoop<Op, T, S>, Vector(dst), Vector(a), Vector(b)};
}

// These two are for the functions whose subnormals the 950 takes for zero, unless an algorithm keeps them.
template <typename Op, typename T, bool kKeepSubnormals>
Mapping ApproximateUnary(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  return kKeepSubnormals || !OnAscend950() ? Unary<Op>(dst, src) : Unary<Flushing<Op>>(dst, src);
}

template <typename Op, typename T, bool kKeepSubnormals = false>
Mapping ApproximateBinary(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b) {
  return kKeepSubnormals || !OnAscend950() ? Binary<Op>(dst, a, b) : Binary<Flushing<Op>>(dst, a, b);
}

// Before the 950, And and Or take a count of 32-bit elements for one of 16-bit elements.
template <typename Op, typename T>
Mapping Bitwise(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b) {
  if constexpr (sizeof(T) == 4) {
    using Halves = LocalTensor<uint16_t>;
    if (!OnAscend950()) return Binary<Op>(Halves(dst.View()), Halves(a.View()), Halves(b.View()));
  }
  return Binary<Op>(dst, a, b);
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

// `mapping` is an expression of dst and src, and `...` any further parameters of the template.
#define OWNERS_ONE_TENSOR(Name, mapping, ...)                                                              \
  OWNERS_AS_POINTER(Name)                                                                                  \
  template <typename T, ##__VA_ARGS__>                                                                     \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count, OWNERS_SITE) {            \
    Map(owners::vec::Counted(#Name, site, count), {}, mapping);                                            \
  }                                                                                                        \
  template <typename T, bool kSetMask = true, ##__VA_ARGS__>                                               \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, owners::vec::Mask mask, uint8_t repeats, \
            const UnaryRepeatParams& strides, OWNERS_SITE) {                                               \
    Map(Repeated(#Name, site, mask, repeats, kSetMask), strides, mapping);                                 \
  }

#define OWNERS_UNARY(Name) OWNERS_ONE_TENSOR(Name, owners::vec::Unary<owners::op::Name>(dst, src))

#define OWNERS_APPROXIMATE_UNARY(Name, config)                                                                    \
  OWNERS_ONE_TENSOR(                                                                                              \
      Name,                                                                                                       \
      (owners::vec::ApproximateUnary<owners::op::Name, T, owners::vec::KeepsSubnormals(kConfig.algo)>(dst, src)), \
      const Name##Config& kConfig = config)

// `mapping` is an expression of dst, a and b. `Source` is the type of a and b, T itself or a parameter in `...`.
#define OWNERS_TWO_TENSORS(Name, Source, mapping, ...)                                                            \
  OWNERS_AS_POINTER(Name)                                                                                         \
  template <typename T, ##__VA_ARGS__>                                                                            \
  void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& a, const LocalTensor<Source>& b, int32_t count, \
            OWNERS_SITE) {                                                                                        \
    Map(owners::vec::Counted(#Name, site, count), {}, mapping);                                                   \
  }

#define OWNERS_TWO_TENSORS_STRIDED(Name, Source, mapping, ...)                                         \
  template <typename T, __VA_ARGS__>                                                                   \
  void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& a, const LocalTensor<Source>& b,     \
            owners::vec::Mask mask, uint8_t repeats, const BinaryRepeatParams& strides, OWNERS_SITE) { \
    Map(Repeated(#Name, site, mask, repeats, kSetMask), strides, mapping);                             \
  }

#define OWNERS_SAME_TYPE(Name, mapping, ...)          \
  OWNERS_TWO_TENSORS(Name, T, mapping, ##__VA_ARGS__) \
  OWNERS_TWO_TENSORS_STRIDED(Name, T, mapping, bool kSetMask = true, ##__VA_ARGS__)

#define OWNERS_TWO_TYPES(Name, mapping)            \
  OWNERS_TWO_TENSORS(Name, S, mapping, typename S) \
  OWNERS_TWO_TENSORS_STRIDED(Name, S, mapping, typename S, bool kSetMask = true)

#define OWNERS_BINARY(Name) OWNERS_SAME_TYPE(Name, owners::vec::Binary<owners::op::Name>(dst, a, b))

#define OWNERS_AND_OR(Name)                                                      \
  OWNERS_TWO_TENSORS(Name, T, owners::vec::Bitwise<owners::op::Name>(dst, a, b)) \
  OWNERS_TWO_TENSORS_STRIDED(Name, T, owners::vec::Binary<owners::op::Name>(dst, a, b), bool kSetMask = true)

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

OWNERS_UNARY(Abs)
OWNERS_UNARY(Neg)
OWNERS_UNARY(Not)
OWNERS_UNARY(Relu)
OWNERS_APPROXIMATE_UNARY(Exp, DEFAULT_EXP_CONFIG)
OWNERS_APPROXIMATE_UNARY(Ln, DEFAULT_LN_CONFIG)
OWNERS_APPROXIMATE_UNARY(Reciprocal, DEFAULT_RECIPROCAL_CONFIG)
OWNERS_APPROXIMATE_UNARY(Sqrt, DEFAULT_SQRT_CONFIG)
OWNERS_APPROXIMATE_UNARY(Rsqrt, DEFAULT_RSQRT_CONFIG)

OWNERS_BINARY(Add)
OWNERS_BINARY(Sub)
OWNERS_BINARY(Mul)
OWNERS_SAME_TYPE(Div,
                 (owners::vec::ApproximateBinary<owners::op::Div, T, owners::vec::KeepsSubnormals(kConfig.algo)>(dst, a,
                                                                                                                 b)),
                 const DivConfig& kConfig = DEFAULT_DIV_CONFIG)
OWNERS_BINARY(Max)
OWNERS_BINARY(Min)
OWNERS_AND_OR(And)
OWNERS_AND_OR(Or)
OWNERS_BINARY(AddRelu)
OWNERS_BINARY(SubRelu)
OWNERS_BINARY(AbsSub)
OWNERS_TWO_TENSORS(Prelu, T, owners::vec::Binary<owners::op::LeakyRelu>(dst, a, b))
OWNERS_TWO_TENSORS(ExpSub, S, owners::vec::Binary<owners::op::ExpSub>(dst, a, b), typename S)

OWNERS_TWO_TYPES(MulAddDst, owners::vec::Accumulating<owners::op::MulAdd>(dst, a, owners::vec::Vector(b)))
OWNERS_SAME_TYPE(FusedMulAdd, owners::vec::Accumulating<owners::op::MulDstAdd>(dst, a, owners::vec::Vector(b)))
OWNERS_SAME_TYPE(MulAddRelu, owners::vec::Accumulating<owners::op::MulDstAddRelu>(dst, a, owners::vec::Vector(b)))
OWNERS_SAME_TYPE(FusedMulAddRelu, owners::vec::Accumulating<owners::op::MulDstAddRelu>(dst, a, owners::vec::Vector(b)))

OWNERS_WITH_SCALAR(Adds, Add)
OWNERS_WITH_SCALAR(Subs, Sub)
OWNERS_WITH_SCALAR(Muls, Mul)
OWNERS_WITH_SCALAR(Divs, Div)
OWNERS_WITH_SCALAR(Maxs, Max)
OWNERS_WITH_SCALAR(Mins, Min)
OWNERS_WITH_SCALAR(Ands, And)
OWNERS_WITH_SCALAR(Ors, Or)
OWNERS_WITH_SCALAR(LeakyRelu, LeakyRelu)

template <typename T, typename S>
std::enable_if_t<owners::num::kIsComplex<S>> Abs(const LocalTensor<T>&, const LocalTensor<S>&, int32_t, OWNERS_SITE) {
  owners::Unsupported("Abs of complex numbers", site);
}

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
