// The special values of each element type, alone or filling a tensor.
#pragma once

#include "owners/vector/fill.h"

namespace AscendC {

template <typename T>
struct NumericLimits {
  static constexpr T Max() { return owners::num::Highest<T>(); }
  static constexpr T Lowest() { return owners::num::Lowest<T>(); }
  // As in C++, the smallest normal number of a floating-point type.
  static constexpr T Min() { return owners::num::kIsFloat<T> ? FromBits(Infinite() & (0 - Infinite())) : Lowest(); }
  static constexpr T DeNormMin() { return FromBits(1); }
  static constexpr T Infinity() { return FromBits(Infinite()); }
  static constexpr T NegativeInfinity() { return -Infinity(); }
  static constexpr T QuietNaN() { return FromBits(Infinite() | Infinite() >> 1); }
  static constexpr T SignalingNaN() { return FromBits(Infinite() | (Infinite() & (0 - Infinite())) >> 2); }

#define OWNERS_FILL_WITH(Name) \
  static void Name(const LocalTensor<T>& dst, uint32_t count, OWNERS_SITE) { Duplicate(dst, Name(), count, site); }
  OWNERS_FILL_WITH(Max)
  OWNERS_FILL_WITH(Lowest)
  OWNERS_FILL_WITH(Min)
  OWNERS_FILL_WITH(DeNormMin)
  OWNERS_FILL_WITH(Infinity)
  OWNERS_FILL_WITH(NegativeInfinity)
  OWNERS_FILL_WITH(QuietNaN)
  OWNERS_FILL_WITH(SignalingNaN)

 private:
  static constexpr uint64_t Infinite() { return uint64_t{owners::num::ToBits(Max())} + 1; }
  static constexpr T FromBits(uint64_t bits) { return owners::num::FromBits<T>(bits); }
};

}  // namespace AscendC
