// Lane-by-lane arithmetic and logic.
#pragma once

#include "owners/reg/masks.h"
#include "owners/vector/arithmetic.h"

namespace owners::reg {

// A mode is a MaskMergeMode, or points to a struct that also chooses an algorithm.
constexpr MaskMergeMode MergeModeOf(MaskMergeMode mode) { return mode; }
template <typename Mode>
constexpr MaskMergeMode MergeModeOf(const Mode* mode) {
  return mode->mrgMode;
}

constexpr bool KeepsSubnormals(MaskMergeMode) { return false; }
template <typename Mode>
constexpr bool KeepsSubnormals(const Mode* mode) {
  return mode->KeepsSubnormals();
}

template <typename Op, bool kKeepSubnormals>
using Approximate = std::conditional_t<kKeepSubnormals, Op, vec::Flushing<Op>>;

template <typename Op, typename T, typename... Pointers>
OWNERS_ELEMENT_LOOP void ApplyToEach(T* out, uint32_t count, const Pointers*... in) {
  for (uint32_t i = 0; i < count; i++) out[i] = vec::Settle(Op::Apply(in[i]...));
}

// Map applies an operation to operands that all have the destination's element type.
template <typename Op, typename Register, typename... Operands>
void Map(Register& dst, const MaskReg& mask, MaskMergeMode mode, const Operands&... operands) {
  using T = ElementOf<Register>;
  Lanes result = Lanes::ZerosLike(dst);
  ApplyToEach<Op>(result.As<T>(), result.count, operands.template As<T>()...);
  Flow(result, operands...);
  Commit(dst.reg, result, mask, mode);
}

// Bitwise works byte by byte, so that a lane of which only a part is defined can be masked or merged. A defined byte
// equal to `absorbing` fixes the result alone.
template <typename Op>
OWNERS_ELEMENT_LOOP void Bitwise(Physical* dst, Lanes a, const Lanes& b, int absorbing, const MaskReg& mask,
                                 MaskMergeMode mode) {
  for (uint32_t i = 0; i < a.size * a.count; i++) {
    if (a.taint[i] != kDefined || b.taint[i] != kDefined) {
      const bool fixed =
          (a.taint[i] == kDefined && a.data[i] == absorbing) || (b.taint[i] == kDefined && b.data[i] == absorbing);
      a.taint[i] = fixed ? kDefined : Either(a.taint[i], b.taint[i]);
    }
    a.data[i] = Op::Apply(a.data[i], b.data[i]);
  }
  Commit(dst, a, mask, mode);
}

// Shift gives each byte the definedness of the byte that most of its bits come from, since kernels shift lanes that
// hold data beside padding.
template <typename Op, typename Register>
OWNERS_ELEMENT_LOOP void Shift(Register& dst, const Lanes& src, int32_t count, const MaskReg& mask,
                               MaskMergeMode mode) {
  using T = ElementOf<Register>;
  constexpr int32_t kSize = sizeof(T);
  constexpr bool kRight = std::is_same_v<Op, op::ShiftRight>;
  const Lanes counts = Broadcast(dst, count);
  Lanes result = Lanes::ZerosLike(dst);
  ApplyToEach<Op>(result.As<T>(), result.count, src.As<T>(), counts.As<T>());
  const int32_t moved = count < 0 ? kSize : (count + 3) / 8;
  for (int32_t at = 0; at < kSize * static_cast<int32_t>(result.count); at++) {
    int32_t from = at % kSize + (kRight ? moved : -moved);
    if (kRight && std::is_signed_v<T> && from >= kSize) from = kSize - 1;
    if (from >= 0 && from < kSize) result.taint[at] = src.taint[at - at % kSize + from];
  }
  Commit(dst.reg, result, mask, mode);
}

// AddWithCarry adds 32-bit lanes. Subtraction adds the complement, so its carry means that nothing was borrowed.
inline void AddWithCarry(MaskReg& carry, Physical* dst, const Lanes& a, const Lanes& b, bool subtract,
                         const MaskReg& carryIn, const MaskReg& mask) {
  Lanes sums(4), carries(4);
  Flow(sums, a, b);
  for (uint32_t i = 0; i < sums.count; i++) {
    const uint64_t sum = a.Number(i) + (b.Number(i) ^ (subtract ? 0xffffffff : 0)) + carryIn.bits.data[4 * i];
    sums.As<uint32_t>()[i] = static_cast<uint32_t>(sum);
    sums.Spoil(i, carryIn.bits.taint[4 * i]);
    carries.data[4 * i] = sum >> 32;
    carries.taint[4 * i] = sums.taint[4 * i];
  }
  Commit(dst, sums, mask, MaskMergeMode::ZEROING);
  Commit(&carry.bits, carries, mask, MaskMergeMode::ZEROING);
}

struct HighProduct {
  template <typename T>
  static T Apply(T a, T b) {
    using Long = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
    return static_cast<T>(static_cast<Long>(a) * static_cast<Long>(b) >> 32);
  }
};

}  // namespace owners::reg

namespace AscendC::Reg {

using AscendC::DivAlgo;
using AscendC::ExpAlgo;
using AscendC::LnAlgo;
using AscendC::Log10Algo;
using AscendC::Log2Algo;
using AscendC::LogAlgo;
using AscendC::SqrtAlgo;

struct DivSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  DivAlgo algo = DivAlgo::INTRINSIC;
  constexpr bool KeepsSubnormals() const { return owners::vec::KeepsSubnormals(algo); }
};

struct SqrtSpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  SqrtAlgo algo = SqrtAlgo::INTRINSIC;
  constexpr bool KeepsSubnormals() const { return precisionMode || owners::vec::KeepsSubnormals(algo); }
};

#define OWNERS_SPECIFIC_MODE(Name)                                                        \
  struct Name##SpecificMode {                                                             \
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;                                       \
    Name##Algo algo = Name##Algo::INTRINSIC;                                              \
    constexpr bool KeepsSubnormals() const { return owners::vec::KeepsSubnormals(algo); } \
  };
OWNERS_SPECIFIC_MODE(Exp)
OWNERS_SPECIFIC_MODE(Ln)
OWNERS_SPECIFIC_MODE(Log)
OWNERS_SPECIFIC_MODE(Log2)
OWNERS_SPECIFIC_MODE(Log10)
#undef OWNERS_SPECIFIC_MODE

#define OWNERS_REG_MASKED template <typename T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, typename U>
#define OWNERS_REG_WITH_SCALAR \
  template <typename T = DefaultType, typename Scalar, MaskMergeMode kMode = MaskMergeMode::ZEROING, typename U>

#define OWNERS_REG_UNARY(Name)                                                          \
  OWNERS_REG_MASKED void Name(U& dst, const U& src, const MaskReg& mask, OWNERS_SITE) { \
    OWNERS_REG_CHECK(Name, U);                                                          \
    owners::reg::Map<owners::op::Name>(dst, mask, kMode, owners::reg::Lanes(src));      \
  }
OWNERS_REG_UNARY(Abs)
OWNERS_REG_UNARY(Neg)
OWNERS_REG_UNARY(Relu)
OWNERS_REG_UNARY(Not)
#undef OWNERS_REG_UNARY

template <typename = DefaultType, typename = DefaultType, MaskMergeMode = MaskMergeMode::ZEROING, typename U,
          typename V>
std::enable_if_t<owners::num::kIsComplex<typename V::ActualT>> Abs(U&, const V&, const MaskReg&, OWNERS_SITE) {
  owners::Unsupported("Abs of complex numbers", site);
}

#define OWNERS_APPROXIMATE(Name, Op)                                                                 \
  template <typename T = DefaultType, auto kMode = MaskMergeMode::ZEROING, typename U>               \
  void Name(U& dst, const U& src, const MaskReg& mask, OWNERS_SITE) {                                \
    OWNERS_REG_CHECK(Name, U);                                                                       \
    owners::reg::Map<owners::reg::Approximate<owners::op::Op, owners::reg::KeepsSubnormals(kMode)>>( \
        dst, mask, owners::reg::MergeModeOf(kMode), owners::reg::Lanes(src));                        \
  }
OWNERS_APPROXIMATE(Exp, Exp)
OWNERS_APPROXIMATE(Ln, Ln)
OWNERS_APPROXIMATE(Log, Ln)
OWNERS_APPROXIMATE(Log2, Log2)
OWNERS_APPROXIMATE(Log10, Log10)
OWNERS_APPROXIMATE(Sqrt, Sqrt)
#undef OWNERS_APPROXIMATE

template <typename T = DefaultType, auto kMode = MaskMergeMode::ZEROING, typename U>
void Div(U& dst, const U& a, const U& b, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(Div, U);
  owners::reg::Map<owners::reg::Approximate<owners::op::Div, owners::reg::KeepsSubnormals(kMode)>>(
      dst, mask, owners::reg::MergeModeOf(kMode), owners::reg::Lanes(a), owners::reg::Lanes(b));
}

#define OWNERS_REG_BINARY(Name, Op)                                                                   \
  OWNERS_REG_MASKED void Name(U& dst, const U& a, const U& b, const MaskReg& mask, OWNERS_SITE) {     \
    OWNERS_REG_CHECK(Name, U);                                                                        \
    owners::reg::Map<owners::op::Op>(dst, mask, kMode, owners::reg::Lanes(a), owners::reg::Lanes(b)); \
  }
OWNERS_REG_BINARY(Add, Add)
OWNERS_REG_BINARY(Sub, Sub)
OWNERS_REG_BINARY(Mul, Mul)
OWNERS_REG_BINARY(Max, Max)
OWNERS_REG_BINARY(Min, Min)
OWNERS_REG_BINARY(Prelu, LeakyRelu)
OWNERS_REG_BINARY(AbsSub, AbsSub)
OWNERS_REG_BINARY(FusedAbsSub, AbsSub)
#undef OWNERS_REG_BINARY

#define OWNERS_BITWISE(Name, absorbing)                                                           \
  OWNERS_REG_MASKED void Name(U& dst, const U& a, const U& b, const MaskReg& mask, OWNERS_SITE) { \
    OWNERS_REG_CHECK(Name, U);                                                                    \
    owners::reg::Bitwise<owners::op::Name>(dst.reg, a, b, absorbing, mask, kMode);                \
  }
OWNERS_BITWISE(And, 0)
OWNERS_BITWISE(Or, 0xff)
OWNERS_BITWISE(Xor, -1)
#undef OWNERS_BITWISE

#define OWNERS_REG_SCALAR(Name, Op)                                                                                  \
  OWNERS_REG_WITH_SCALAR void Name(U& dst, const U& src, Scalar value, const MaskReg& mask, OWNERS_SITE) {           \
    OWNERS_REG_CHECK(Name, U);                                                                                       \
    owners::reg::Map<owners::op::Op>(dst, mask, kMode, owners::reg::Lanes(src), owners::reg::Broadcast(dst, value)); \
  }
OWNERS_REG_SCALAR(Adds, Add)
OWNERS_REG_SCALAR(Muls, Mul)
OWNERS_REG_SCALAR(Maxs, Max)
OWNERS_REG_SCALAR(Mins, Min)
OWNERS_REG_SCALAR(LeakyRelu, LeakyRelu)
#undef OWNERS_REG_SCALAR

// A scalar count is cut down so that it fits any lane and still moves every bit out.
#define OWNERS_REG_SHIFT(Name)                                                                                    \
  template <typename T = DefaultType, typename Count = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, \
            typename U, typename V>                                                                               \
  void Name(U& dst, const U& src, const V& counts, const MaskReg& mask, OWNERS_SITE) {                            \
    OWNERS_REG_CHECK(Name, U);                                                                                    \
    owners::reg::Map<owners::op::Name>(dst, mask, kMode, owners::reg::Lanes(src), owners::reg::Lanes(counts));    \
  }                                                                                                               \
  OWNERS_REG_WITH_SCALAR void Name##s(U& dst, const U& src, Scalar count, const MaskReg& mask, OWNERS_SITE) {     \
    OWNERS_REG_CHECK(Name##s, U);                                                                                 \
    owners::reg::Shift<owners::op::Name>(dst, owners::reg::Lanes(src), count < 64 ? count : 64, mask, kMode);     \
  }
OWNERS_REG_SHIFT(ShiftLeft)
OWNERS_REG_SHIFT(ShiftRight)
#undef OWNERS_REG_SHIFT

OWNERS_REG_WITH_SCALAR void Axpy(U& dst, const U& src, Scalar factor, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(Axpy, U);
  owners::reg::Map<owners::op::MulAdd>(dst, mask, kMode, owners::reg::Lanes(src), owners::reg::Broadcast(dst, factor),
                                       owners::reg::Lanes(dst));
}

#define OWNERS_MULTIPLY_ADD(Name, x, y, z)                                                               \
  OWNERS_REG_MASKED void Name(U& dst, const U& a, const U& b, const MaskReg& mask, OWNERS_SITE) {        \
    OWNERS_REG_CHECK(Name, U);                                                                           \
    owners::reg::Map<owners::op::MulAdd>(dst, mask, kMode, owners::reg::Lanes(x), owners::reg::Lanes(y), \
                                         owners::reg::Lanes(z));                                         \
  }
OWNERS_MULTIPLY_ADD(MulAddDst, a, b, dst)
OWNERS_MULTIPLY_ADD(Mula, a, b, dst)
OWNERS_MULTIPLY_ADD(MulDstAdd, dst, a, b)
OWNERS_MULTIPLY_ADD(FusedMulDstAdd, dst, a, b)
#undef OWNERS_MULTIPLY_ADD
#undef OWNERS_REG_WITH_SCALAR
#undef OWNERS_REG_MASKED

template <typename T = DefaultType, typename U>
void Mull(U& low, U& high, const U& a, const U& b, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(Mull, U);
  const owners::reg::Lanes left(a), right(b);
  owners::reg::Map<owners::op::Mul>(low, mask, MaskMergeMode::ZEROING, left, right);
  owners::reg::Map<owners::reg::HighProduct>(high, mask, MaskMergeMode::ZEROING, left, right);
}

#define OWNERS_CARRYING(Name, NameWithCarryIn, subtract)                                                              \
  template <typename T = DefaultType, typename U>                                                                     \
  void Name(MaskReg& carry, U& dst, const U& a, const U& b, const MaskReg& mask) {                                    \
    owners::reg::AddWithCarry(carry, dst.reg, a, b, subtract, owners::reg::MaskOf(64, subtract ? 64 : 0), mask);      \
  }                                                                                                                   \
  template <typename T = DefaultType, typename U>                                                                     \
  void NameWithCarryIn(MaskReg& carry, U& dst, const U& a, const U& b, const MaskReg& carryIn, const MaskReg& mask) { \
    owners::reg::AddWithCarry(carry, dst.reg, a, b, subtract, carryIn, mask);                                         \
  }
OWNERS_CARRYING(Add, AddC, false)
OWNERS_CARRYING(Sub, SubC, true)
OWNERS_CARRYING(AddCarryOut, AddCarryOuts, false)
OWNERS_CARRYING(SubCarryOut, SubCarryOuts, true)
#undef OWNERS_CARRYING

}  // namespace AscendC::Reg
