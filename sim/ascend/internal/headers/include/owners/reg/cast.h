// Conversions between element types, and the instructions that end or begin with one.
#pragma once

#include "owners/reg/arithmetic.h"

namespace AscendC::Reg {

using AscendC::RoundMode;
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };

struct CastTrait {
  RegLayout layoutMode = RegLayout::UNKNOWN;
  SatMode satMode = SatMode::UNKNOWN;
  MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
  RoundMode roundMode = RoundMode::UNKNOWN;
};

inline constexpr CastTrait castTrait = {RegLayout::ZERO, SatMode::SAT, MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

}  // namespace AscendC::Reg

namespace owners::reg {

using AscendC::Reg::CastTrait;

// A Converter turns one group of source lanes into one group of results: two values where either type packs two in a
// byte, or else one.
using Converter = void (*)(uint8_t* to, const uint8_t* from, AscendC::RoundMode, num::Overflow);

template <typename To, typename From>
OWNERS_ELEMENT_LOOP void ConvertGroup(uint8_t* to, const uint8_t* from, AscendC::RoundMode mode,
                                      num::Overflow overflow) {
  for (int i = 0; i < (num::kBits<To> == 4 || num::kBits<From> == 4 ? 2 : 1); i++) {
    num::SetElement(to, i, num::Convert<To>(num::ElementAt<From>(from, i), mode, overflow));
  }
}

// CastLanes converts `groups` groups. The side with more lanes than that uses the one in each group that the layout
// names, and the mask speaks of the source's lanes.
OWNERS_ELEMENT_LOOP inline void CastLanes(Lanes& result, const Lanes& source, uint32_t toSize, uint32_t fromSize,
                                          Converter convert, const CastTrait& trait, num::Overflow overflow,
                                          const MaskReg& mask) {
  const uint32_t toCount = result.size * result.count / toSize, fromCount = source.size * source.count / fromSize;
  const uint32_t groups = toCount < fromCount ? toCount : fromCount;
  const uint32_t place = trait.layoutMode < AscendC::Reg::RegLayout::ZERO ? 0 : static_cast<uint32_t>(trait.layoutMode);
  const uint32_t toSkip = toCount / groups, fromSkip = fromCount / groups;
  const auto mode = trait.roundMode == AscendC::RoundMode::UNKNOWN ? AscendC::RoundMode::CAST_RINT : trait.roundMode;
  for (uint32_t i = 0; i < groups; i++) {
    const uint32_t lane = i * fromSkip + place % fromSkip, bit = lane * (kRegisterBytes / fromCount);
    const Bytes from = source.At(lane * fromSize), to = result.At((i * toSkip + place % toSkip) * toSize);
    if (mask.bits.data[bit]) {
      convert(to.data, from.data, mode, overflow);
      SetTaint(to, toSize, TaintOf(from, fromSize));
    }
    if (mask.bits.taint[bit] != kDefined) SetTaint(to, toSize, mask.bits.taint[bit]);
  }
}

template <typename To, typename From>
num::Overflow OverflowOf(AscendC::Reg::SatMode mode) {
  // Widening never overflows, except for a negative number that becomes unsigned.
  if (sizeof(To) > sizeof(From)) return num::kDefaultOverflow<To>;
  if (vec::ControlHas(vec::kRegisterCastsFollowControl)) return vec::CastOverflow<To>();
  return vec::OverflowOf<To>(mode == AscendC::Reg::SatMode::SAT);
}

template <typename Target, typename Source>
void CastRegister(Target& dst, const Source& src, CastTrait trait, const MaskReg& mask) {
  using To = num::Single<ElementOf<Target>>;
  using From = num::Single<ElementOf<Source>>;
  // This type has no mantissa: it takes the exponent as it stands.
  if (std::is_same_v<To, fp8_e8m0_t>) trait.roundMode = AscendC::RoundMode::CAST_TRUNC;
  Lanes result = trait.mrgMode == MaskMergeMode::MERGING ? Lanes(dst) : Lanes::ZerosLike(dst);
  CastLanes(result, src, sizeof(To) * (num::kBits<From> == 4 ? 2 : 1), sizeof(From) * (num::kBits<To> == 4 ? 2 : 1),
            ConvertGroup<To, From>, trait, OverflowOf<To, From>(trait.satMode), mask);
  result.CopyTo(dst.reg);
}

// LanesFrom moves a mask down by `offset` bits, so that wide lanes obey the bit of the narrow lane at that offset.
inline MaskReg LanesFrom(MaskReg mask, uint32_t offset) {
  MoveBytes(mask.bits.At(), mask.bits.At(offset), kRegisterBytes - offset);
  return mask;
}

template <AscendC::RoundMode kMode>
struct ToWhole {
  template <typename T>
  static T Apply(T value) {
    return num::RoundToWhole(value, kMode);
  }
};

}  // namespace owners::reg

namespace AscendC::Reg {

template <typename To = DefaultType, typename From = DefaultType, const CastTrait& kTrait = castTrait, typename U,
          typename V>
void Cast(U& dst, const V& src, const MaskReg& mask, OWNERS_SITE) {
  owners::CheckRegisterCast(owners::kTypeName<owners::num::Single<typename V::ActualT>>,
                            owners::kTypeName<owners::num::Single<typename U::ActualT>>, site);
  owners::reg::CastRegister(dst, src, kTrait, mask);
}

template <typename T = DefaultType, RoundMode kRound = RoundMode::CAST_NONE,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, typename U>
void Truncate(U& dst, const U& src, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(Truncate, U);
  owners::reg::Map<owners::reg::ToWhole<kRound>>(dst, mask, kMode, owners::reg::Lanes(src));
}

#define OWNERS_CASTING(Exponential, Scaled)                                                                            \
  template <typename To = DefaultType, typename From = DefaultType, RegLayout kLayout = RegLayout::ZERO,               \
            MaskMergeMode kMode = MaskMergeMode::ZEROING, typename U, typename V>                                      \
  void Exponential(U& dst, const V& a, const V& b, const MaskReg& mask) {                                              \
    if constexpr (std::is_same_v<U, V>) {                                                                              \
      owners::reg::Map<owners::op::ExpSub>(dst, mask, kMode, owners::reg::Lanes(a), owners::reg::Lanes(b));            \
    } else {                                                                                                           \
      U left, right;                                                                                                   \
      owners::reg::CastRegister(left, a, {kLayout}, mask);                                                             \
      owners::reg::CastRegister(right, b, {kLayout}, mask);                                                            \
      Exponential<To, To, kLayout, kMode>(dst, left, right,                                                            \
                                          owners::reg::LanesFrom(mask, kLayout == RegLayout::ONE ? 2 : 0));            \
    }                                                                                                                  \
  }                                                                                                                    \
  template <typename To = DefaultType, typename From = DefaultType, typename Scalar,                                   \
            RegLayout kLayout = RegLayout::ZERO, typename U, typename V>                                               \
  void Scaled(U& dst, const V& src, Scalar factor, const MaskReg& mask) {                                              \
    V product;                                                                                                         \
    Muls(product, src, factor, mask);                                                                                  \
    owners::reg::CastRegister(dst, product, {kLayout, SatMode::NO_SAT, MaskMergeMode::ZEROING, RoundMode::CAST_ROUND}, \
                              mask);                                                                                   \
  }
OWNERS_CASTING(ExpSub, MulsCast)
OWNERS_CASTING(FusedExpSub, FusedMulsCast)
#undef OWNERS_CASTING

}  // namespace AscendC::Reg
