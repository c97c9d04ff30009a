// Conversion between any two element types, in every rounding mode.
#pragma once

#include "owners/numbers/types.h"

namespace owners::num {

template <Code kCode>
constexpr Exact ExactOf(narrow::Float<kCode> value) {
  return Decode(kCode, value.val);
}

template <Code kCode>
constexpr Code CodeOf(narrow::Float<kCode>) {
  return kCode;
}

// Round returns the T that stands for an exact value.
template <typename T>
constexpr T Round(const Exact& value, RoundMode mode, Overflow overflow) {
  if constexpr (kIsNarrowFloat<T>) {
    return T::FromBits(Encode(CodeOf(T{}), value, mode, overflow));
  } else if constexpr (std::is_floating_point_v<T>) {
    return FromBits<T>(Encode(sizeof(T) == 4 ? kFloat : kDouble, value, mode, overflow));
  } else if constexpr (kIsInt4<T>) {
    return static_cast<int>(EncodeInteger(value, 4, true, mode, overflow) & 0xf);
  } else {
    return static_cast<T>(EncodeInteger(value, 8 * sizeof(T), std::is_signed_v<T>, mode, overflow));
  }
}

// The vector unit's default: conversions to integers saturate, and floats reach infinity.
template <typename T>
inline constexpr Overflow kDefaultOverflow = kIsFloat<T> || kIsComplex<T> ? Overflow::kPlain : Overflow::kSaturate;

// Convert rounds once. Of a type that packs two values it reads and writes the low half of the byte.
template <typename To, typename From>
constexpr To Convert(From value, RoundMode mode = RoundMode::CAST_RINT, Overflow overflow = kDefaultOverflow<To>) {
  if constexpr (kIsComplex<To>) {
    using Part = decltype(To::real);
    return {Convert<Part>(value.real, mode, overflow), Convert<Part>(value.imag, mode, overflow)};
  } else if constexpr (std::is_same_v<To, float> && kIsNarrowFloat<From>) {
    return value;
  } else {
    if constexpr (std::is_same_v<From, float> && kIsNarrowFloat<To>) {
      if (mode <= RoundMode::CAST_RINT && overflow == Overflow::kPlain) return value;
    }
    return Round<To>(ExactOf(value), mode, overflow);
  }
}

// RoundToWhole rounds a float to a whole number of its own type, which is what a cast from float to float does.
template <typename T>
constexpr T RoundToWhole(T value, RoundMode mode) {
  const Exact exact = ExactOf(value);
  if (exact.kind != Exact::kFinite || exact.exponent >= 0) return value;
  return Round<T>({Exact::kFinite, exact.negative, Quantize(exact, 0, mode)}, mode, Overflow::kPlain);
}

// Highest and Lowest are the ends of T's finite range.
template <typename T>
constexpr T Highest() {
  return Round<T>({Exact::kInfinite, false}, RoundMode::CAST_RINT, Overflow::kSaturate);
}

template <typename T>
constexpr T Lowest() {
  return Round<T>({Exact::kInfinite, true}, RoundMode::CAST_RINT, Overflow::kSaturate);
}

}  // namespace owners::num
