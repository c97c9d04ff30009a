// Conversions of tensors, plain and fused with arithmetic.
#pragma once

#include "owners/vector/arithmetic.h"

namespace owners::vec {

using AscendC::RoundMode;

// The factor by which int32 is scaled on its way to half.
inline thread_local float dequantScale = 1;

template <typename To, typename From>
OWNERS_PER_ELEMENT To CastElement(From value, RoundMode mode, num::Overflow overflow) {
  if constexpr (std::is_same_v<From, int32_t> && std::is_same_v<To, half>) {
    return num::Convert<half>(static_cast<float>(value) * dequantScale, RoundMode::CAST_RINT, overflow);
  } else if constexpr (std::is_same_v<From, To> && num::kIsFloat<To>) {
    return mode == RoundMode::CAST_NONE ? value : num::RoundToWhole(value, mode);
  } else {
    return num::Convert<To>(value, mode, overflow);
  }
}

template <typename To, typename From>
OWNERS_ELEMENT_LOOP void CastLoop(const Run& run) {
  const RoundMode mode = *static_cast<const RoundMode*>(run.context);
  const num::Overflow overflow = CastOverflow<To>();
  for (size_t i = 0; i < run.count; i++) {
    num::SetElement(run.dst, i, CastElement<To>(num::ElementAt<From>(run.src[0], i), mode, overflow));
  }
}

template <typename To, typename From>
Mapping Casting(const LocalTensor<To>& dst, const LocalTensor<From>& src, const RoundMode& mode) {
  return {CastLoop<To, From>, Vector(dst, num::kBits<To>), Vector(src, num::kBits<From>), {}, false, &mode};
}

template <typename Op, typename To, typename From>
void ThenCastLoop(const Run& run) {
  const From *a = static_cast<const From*>(run.src[0]), *b = static_cast<const From*>(run.src[1]);
  for (size_t i = 0; i < run.count; i++) {
    static_cast<To*>(run.dst)[i] = CastElement<To>(Op::Apply(a[i], b[i]), RoundMode::CAST_RINT, CastOverflow<To>());
  }
}

template <typename Op, typename To, typename From>
Mapping ThenCast(const LocalTensor<To>& dst, const LocalTensor<From>& a, const LocalTensor<From>& b) {
  return {ThenCastLoop<Op, To, From>, Vector(dst), Vector(a), Vector(b)};
}

}  // namespace owners::vec

namespace AscendC {

inline void SetDeqScale(half scale) { owners::vec::dequantScale = scale; }
inline void SetDeqScale(float, int16_t, bool, OWNERS_SITE) { owners::Unsupported("SetDeqScale for CastDeq", site); }

template <typename To, typename From>
void Cast(const LocalTensor<To>& dst, const LocalTensor<From>& src, RoundMode mode, uint32_t count, OWNERS_SITE) {
  owners::CheckCast(owners::kTypeName<From>, owners::kTypeName<To>, mode, site);
  Map(owners::vec::Counted("Cast", site, count), {}, owners::vec::Casting(dst, src, mode));
}

template <typename To, typename From, bool kSetMask = true>
void Cast(const LocalTensor<To>& dst, const LocalTensor<From>& src, RoundMode mode, owners::vec::Mask mask,
          uint8_t repeats, const UnaryRepeatParams& strides, OWNERS_SITE) {
  owners::CheckCast(owners::kTypeName<From>, owners::kTypeName<To>, mode, site);
  Map(Repeated("Cast", site, mask, repeats, kSetMask), strides, owners::vec::Casting(dst, src, mode));
}

template <typename T, RoundMode kMode>
void Truncate(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  Map(owners::vec::Counted("Truncate", site, count), {}, owners::vec::Casting(dst, src, kMode));
}

OWNERS_TWO_TYPES(AddReluCast, owners::vec::ThenCast<owners::op::AddRelu>(dst, a, b))
OWNERS_TWO_TYPES(SubReluCast, owners::vec::ThenCast<owners::op::SubRelu>(dst, a, b))
OWNERS_TWO_TYPES(AddDeqRelu, owners::vec::ThenCast<owners::op::AddRelu>(dst, a, b))
OWNERS_TWO_TYPES(MulCast, owners::vec::ThenCast<owners::op::Mul>(dst, a, b))

// This form's types are fixed, so the flag comes first.
template <bool kSetMask>
void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& a, const LocalTensor<int32_t>& b,
                owners::vec::Mask mask, uint8_t repeats, const BinaryRepeatParams& strides, OWNERS_SITE) {
  AddDeqRelu<half, int32_t, kSetMask>(dst, a, b, mask, repeats, strides, site);
}

}  // namespace AscendC
