// The bit layouts of the floating-point types.
#pragma once

#include "owners/numbers/rounding.h"

namespace owners::num {

// Format describes a sign, exponent and mantissa layout. Its codes are those of positive values.
struct Format {
  int exponentBits, mantissaBits, bias;
  uint64_t largest;
  uint64_t infinity;  // zero if there is none
  uint64_t nan;       // likewise
};

inline constexpr Format kDouble{11, 52, 1023, 0x7fefffffffffffff, 0x7ff0000000000000, 0x7fffffffffffffff};
inline constexpr Format kFloat{8, 23, 127, 0x7f7fffff, 0x7f800000, 0x7fffffff};
inline constexpr Format kHalf{5, 10, 15, 0x7bff, 0x7c00, 0x7fff};
inline constexpr Format kBfloat16{8, 7, 127, 0x7f7f, 0x7f80, 0x7fff};
inline constexpr Format kE5M2{5, 2, 15, 0x7b, 0x7c, 0x7f};
inline constexpr Format kE4M3{4, 3, 7, 0x7e, 0, 0x7f};
inline constexpr Format kE2M1{2, 1, 1, 0x7, 0, 0};
inline constexpr Format kE1M2{1, 2, 1, 0x7, 0, 0};

constexpr Exact Decode(const Format& format, uint64_t bits) {
  const uint64_t one = uint64_t{1} << format.mantissaBits;
  const uint64_t sign = one << format.exponentBits;
  const uint64_t code = bits & (sign - 1);
  const bool negative = (bits & sign) != 0;
  if (code > format.largest) return {code == format.infinity ? Exact::kInfinite : Exact::kNaN, negative};
  const int field = static_cast<int>(code >> format.mantissaBits);
  const uint64_t digits = (code & (one - 1)) | (field != 0 ? one : 0);
  return {Exact::kFinite, negative, digits, (field != 0 ? field : 1) - format.bias - format.mantissaBits};
}

constexpr uint64_t Encode(const Format& format, const Exact& value, RoundMode mode, Overflow overflow) {
  if (value.kind == Exact::kNaN) return overflow == Overflow::kSaturate ? 0 : format.nan;
  const uint64_t sign = uint64_t{value.negative} << (format.exponentBits + format.mantissaBits);
  if (value.kind == Exact::kFinite) {
    if (value.digits == 0) return sign;
    const int biased = value.Magnitude() + format.bias;
    const int field = biased < 1 ? 1 : biased;
    if (field < 1 << format.exponentBits) {
      // The leading digit adds one to the field, so subnormals and a carry need no case of their own.
      const uint64_t code = (static_cast<uint64_t>(field - 1) << format.mantissaBits) +
                            Quantize(value, field - format.bias - format.mantissaBits, mode);
      if (code <= format.largest) return sign | code;
    }
    if (StopsAtLargest(value.negative, mode)) return sign | format.largest;
  }
  if (overflow != Overflow::kPlain || format.nan == 0) return sign | format.largest;
  return format.infinity != 0 ? sign | format.infinity : format.nan;
}

// e8m0 is an unsigned power of two, with no zero and no infinity.
constexpr Exact DecodeE8M0(uint64_t bits) {
  if (bits == 0xff) return {Exact::kNaN, false};
  return {Exact::kFinite, false, 1, static_cast<int>(bits) - 127};
}

constexpr uint64_t EncodeE8M0(const Exact& value, RoundMode mode) {
  if (value.kind != Exact::kFinite) return value.kind == Exact::kNaN ? 0xff : 0xfe;
  if (value.digits == 0) return 0;
  const Exact size{Exact::kFinite, false, value.digits, value.exponent};
  const int code = size.Magnitude() + 126 + static_cast<int>(Quantize(size, size.Magnitude(), mode));
  return static_cast<uint64_t>(code < 0 ? 0 : code > 0xfe ? 0xfe : code);
}

// hifloat8 follows its sign with a prefix that says how many bits hold the exponent, itself a sign and a
// magnitude whose leading one is left out. The far smallest values are bare powers of two.
namespace hif8 {

inline constexpr uint64_t kNaN = 0x80, kInfinity = 0x6f, kLargest = 0x6e;
inline constexpr int kLowestNormal = -15, kLowest = -22, kHighest = 15;
// Both are indexed by the width of the exponent.
inline constexpr uint64_t kPrefix[] = {0x08, 0x10, 0x20, 0x40, 0x60};
inline constexpr int kMantissaBits[] = {3, 3, 3, 2, 1};

constexpr int ExponentBits(int exponent) {
  return exponent == 0 ? 0 : 32 - __builtin_clz(static_cast<unsigned>(exponent < 0 ? -exponent : exponent));
}

constexpr Exact Decode(uint64_t bits) {
  const bool negative = (bits & 0x80) != 0;
  const uint64_t code = bits & 0x7f;
  if (bits == kNaN) return {Exact::kNaN, false};
  if (code == kInfinity) return {Exact::kInfinite, negative};
  if (code < kPrefix[0]) return {Exact::kFinite, negative, code != 0, static_cast<int>(code) + kLowest - 1};
  int width = 4;
  while (code < kPrefix[width]) --width;
  const uint64_t one = uint64_t{1} << kMantissaBits[width];
  const int field = static_cast<int>((code - kPrefix[width]) / one);
  const int top = (1 << width) / 2;
  const int exponent = (field & top) != 0 ? -field : field | top;
  return {Exact::kFinite, negative, one | (code & (one - 1)), exponent - kMantissaBits[width]};
}

// Code returns the code of a positive value that hifloat8 holds exactly.
constexpr uint64_t Code(const Exact& value) {
  const int exponent = value.Magnitude();
  if (exponent < kLowestNormal) return static_cast<uint64_t>(exponent - kLowest + 1);
  const int width = ExponentBits(exponent);
  const uint64_t one = uint64_t{1} << kMantissaBits[width];
  const int field = exponent < 0 ? -exponent : exponent - (1 << width) / 2;
  return kPrefix[width] + static_cast<uint64_t>(field) * one +
         Quantize(value, exponent - kMantissaBits[width], RoundMode::CAST_TRUNC) - one;
}

constexpr uint64_t Encode(const Exact& value, RoundMode mode, Overflow overflow) {
  if (value.kind == Exact::kNaN) return overflow == Overflow::kSaturate ? 0 : kNaN;
  const uint64_t sign = value.negative ? 0x80 : 0;
  if (value.kind == Exact::kFinite) {
    if (value.digits == 0) return 0;
    const int exponent = value.Magnitude() < kLowest ? kLowest : value.Magnitude();
    if (exponent <= kHighest) {
      const int unit = exponent < kLowestNormal ? exponent : exponent - kMantissaBits[ExponentBits(exponent)];
      const Exact rounded{Exact::kFinite, false, Quantize(value, unit, mode), unit};
      if (rounded.digits == 0) return 0;
      if (rounded.Magnitude() <= kHighest && Code(rounded) != kInfinity) return sign | Code(rounded);
    }
    if (StopsAtLargest(value.negative, mode)) return sign | kLargest;
  }
  return sign | (overflow == Overflow::kPlain ? kInfinity : kLargest);
}

}  // namespace hif8

// HalfToFloat and FloatToHalf are the quick way for ordinary values; every half operation goes through them.
constexpr float HalfToFloat(uint16_t bits) {
  const uint32_t code = bits & 0x7fffu;
  if (code >= 0x7c00) return __builtin_bit_cast(float, (bits & 0x8000u) << 16 | 0x7f800000u | code << 13);
  return __builtin_bit_cast(float, (bits & 0x8000u) << 16 | code << 13) * 0x1p112f;
}

constexpr uint16_t FloatToHalf(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  const uint32_t code = bits & 0x7fffffffu;
  if (code < 0x38800000u || code >= 0x47800000u) {
    return static_cast<uint16_t>(Encode(kHalf, Decode(kFloat, bits), RoundMode::CAST_RINT, Overflow::kPlain));
  }
  return static_cast<uint16_t>((bits >> 16 & 0x8000u) | (code - 0x38000000u + 0xfffu + (code >> 13 & 1)) >> 13);
}

constexpr uint16_t FloatToBfloat16(float value) {
  const uint32_t bits = __builtin_bit_cast(uint32_t, value);
  if ((bits & 0x7fffffffu) > kFloat.infinity) return static_cast<uint16_t>(kBfloat16.nan);
  return static_cast<uint16_t>((bits + 0x7fffu + (bits >> 16 & 1)) >> 16);
}

}  // namespace owners::num
