// The element types that a host compiler lacks.
#pragma once

#include <stddef.h>

#include <type_traits>

#include "owners/numbers/formats.h"

namespace owners::num {

enum class Code : uint8_t { kHalf, kBfloat16, kE5M2, kE4M3, kE8M0, kHif8, kE2M1, kE1M2 };

constexpr const Format& FormatOf(Code code) {
  switch (code) {
    case Code::kHalf:
      return kHalf;
    case Code::kBfloat16:
      return kBfloat16;
    case Code::kE5M2:
      return kE5M2;
    case Code::kE4M3:
      return kE4M3;
    case Code::kE2M1:
      return kE2M1;
    default:
      return kE1M2;
  }
}

constexpr Exact Decode(Code code, uint64_t bits) {
  if (code == Code::kE8M0) return DecodeE8M0(bits);
  return code == Code::kHif8 ? hif8::Decode(bits) : Decode(FormatOf(code), bits);
}

constexpr uint64_t Encode(Code code, const Exact& value, RoundMode mode, Overflow overflow) {
  if (code == Code::kE8M0) return EncodeE8M0(value, mode);
  return code == Code::kHif8 ? hif8::Encode(value, mode, overflow) : Encode(FormatOf(code), value, mode, overflow);
}

// ExactOf reads a value of one of the host's own types.
template <typename T>
constexpr Exact ExactOf(T value) {
  if constexpr (std::is_same_v<T, float>) {
    return Decode(kFloat, __builtin_bit_cast(uint32_t, value));
  } else if constexpr (std::is_floating_point_v<T>) {
    return Decode(kDouble, __builtin_bit_cast(uint64_t, static_cast<double>(value)));
  } else if constexpr (std::is_unsigned_v<T>) {
    return {Exact::kFinite, false, value};
  } else {
    const int64_t whole = static_cast<int64_t>(value);
    return {Exact::kFinite, whole < 0, whole < 0 ? 0 - static_cast<uint64_t>(whole) : static_cast<uint64_t>(whole)};
  }
}

}  // namespace owners::num

// The types have a namespace to themselves, so that argument-dependent lookup shows a kernel none of our functions.
namespace owners::narrow {

// Float is a floating-point number of at most 16 bits. Like a built-in type it is trivial, and converts to and
// from the others unasked. Two of one type give that type; mixed with anything else it counts as a float.
// A four-bit code lies in the low half of its byte.
template <num::Code kCode>
struct Float {
  using Bits = std::conditional_t<kCode == num::Code::kHalf || kCode == num::Code::kBfloat16, uint16_t, uint8_t>;
  Bits val;

  Float() = default;

  template <typename T, std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, int> = 0>
  constexpr Float(T value) : val(Nearest(value)) {}

  template <num::Code kOther>
  OWNERS_PER_ELEMENT constexpr Float(const Float<kOther>& value) : val(Nearest(value.ToFloat())) {}

  // SIMT code often uses volatile pointers. These are templates so that the type stays trivial.
  template <typename T, std::enable_if_t<std::is_volatile_v<T> && std::is_class_v<T>, int> = 0,
            typename = typename T::Bits>
  OWNERS_PER_ELEMENT Float(T& value) : Float(std::remove_cv_t<T>::FromBits(value.val)) {}
  template <typename = void>
  OWNERS_PER_ELEMENT void operator=(Float value) volatile {
    val = value.val;
  }
  OWNERS_PER_ELEMENT operator float() const volatile { return FromBits(val); }

  static constexpr Float FromBits(uint64_t bits) { return __builtin_bit_cast(Float, static_cast<Bits>(bits)); }

  OWNERS_PER_ELEMENT constexpr float ToFloat() const { return *this; }

  OWNERS_PER_ELEMENT constexpr operator float() const {
    if constexpr (kCode == num::Code::kHalf) {
      return num::HalfToFloat(val);
    } else if constexpr (kCode == num::Code::kBfloat16) {
      return __builtin_bit_cast(float, uint32_t{val} << 16);
    } else {
      const uint64_t bits =
          num::Encode(num::kFloat, num::Decode(kCode, val), num::RoundMode::CAST_RINT, num::Overflow::kPlain);
      return __builtin_bit_cast(float, static_cast<uint32_t>(bits));
    }
  }

  OWNERS_PER_ELEMENT constexpr Float operator-() const { return -ToFloat(); }
#define OWNERS_NARROW_UPDATE(op)                                                                         \
  OWNERS_PER_ELEMENT constexpr Float& operator op##=(float other) { return *this = ToFloat() op other; } \
  OWNERS_PER_ELEMENT void operator op##=(float other) volatile { *this = static_cast<float>(*this) op other; }
  OWNERS_NARROW_UPDATE(+)
  OWNERS_NARROW_UPDATE(-)
  OWNERS_NARROW_UPDATE(*)
  OWNERS_NARROW_UPDATE(/)
#undef OWNERS_NARROW_UPDATE
  constexpr Float& operator++() { return *this += 1; }
  constexpr Float& operator--() { return *this -= 1; }
  constexpr Float operator++(int) {
    const Float before = *this;
    ++*this;
    return before;
  }

 private:
  template <typename T>
  OWNERS_PER_ELEMENT static constexpr Bits Nearest(T value) {
    if constexpr (std::is_same_v<T, float> && kCode == num::Code::kHalf) {
      return num::FloatToHalf(value);
    } else if constexpr (std::is_same_v<T, float> && kCode == num::Code::kBfloat16) {
      return num::FloatToBfloat16(value);
    } else {
      return static_cast<Bits>(
          num::Encode(kCode, num::ExactOf(value), num::RoundMode::CAST_RINT, num::Overflow::kPlain));
    }
  }
};

// A float has more than twice the digits, so rounding its result again gives the correctly rounded one.
#define OWNERS_NARROW_OPERATOR(op)                                     \
  template <num::Code kCode>                                           \
  constexpr Float<kCode> operator op(Float<kCode> a, Float<kCode> b) { \
    return a.ToFloat() op b.ToFloat();                                 \
  }
OWNERS_NARROW_OPERATOR(+)
OWNERS_NARROW_OPERATOR(-)
OWNERS_NARROW_OPERATOR(*)
OWNERS_NARROW_OPERATOR(/)
#undef OWNERS_NARROW_OPERATOR

// Int4 is a signed four-bit integer in the low half of a byte. With kPair, it names a byte that holds two.
template <bool kPair>
struct Int4 {
  uint8_t val;

  Int4() = default;
  constexpr Int4(int value) : val(static_cast<uint8_t>(kPair ? value : value & 0xf)) {}
  constexpr operator int() const { return ((val & 0xf) ^ 8) - 8; }
};

}  // namespace owners::narrow

using half = owners::narrow::Float<owners::num::Code::kHalf>;
using bfloat16_t = owners::narrow::Float<owners::num::Code::kBfloat16>;
using fp8_e5m2_t = owners::narrow::Float<owners::num::Code::kE5M2>;
using fp8_e4m3fn_t = owners::narrow::Float<owners::num::Code::kE4M3>;
using fp8_e8m0_t = owners::narrow::Float<owners::num::Code::kE8M0>;
using hifloat8_t = owners::narrow::Float<owners::num::Code::kHif8>;
using hifloat8 = hifloat8_t;
// Newer host compilers have this as a keyword.
#define __bf16 ::bfloat16_t
using fp4x2_e2m1_t = owners::narrow::Float<owners::num::Code::kE2M1>;
using fp4x2_e1m2_t = owners::narrow::Float<owners::num::Code::kE1M2>;
using int4b_t = owners::narrow::Int4<false>;
using int4x2_t = owners::narrow::Int4<true>;

// The device compiler's own spellings.
using float16_t = half;
using float32_t = float;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;

namespace AscendC {

using ::fp4x2_e1m2_t;
using ::fp4x2_e2m1_t;
using ::fp8_e4m3fn_t;
using ::fp8_e5m2_t;
using ::fp8_e8m0_t;
using ::int4b_t;

template <typename T>
struct Complex {
  T real, imag;

  Complex() = default;
  constexpr Complex(T re, T im) : real(re), imag(im) {}
  template <typename U, std::enable_if_t<std::is_convertible_v<U, float>, int> = 0>
  constexpr Complex(U re) : real(static_cast<T>(re)), imag(0) {}
};

}  // namespace AscendC

using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;

namespace owners::num {

template <typename T>
inline constexpr bool kIsNarrowFloat = false;
template <Code kCode>
inline constexpr bool kIsNarrowFloat<narrow::Float<kCode>> = true;

template <typename T>
inline constexpr bool kIsFloat = std::is_floating_point_v<T> || kIsNarrowFloat<T>;

template <typename T>
inline constexpr bool kIsInt4 = std::is_same_v<T, int4b_t> || std::is_same_v<T, int4x2_t>;

template <typename T>
inline constexpr bool kIsComplex = std::is_same_v<T, complex32> || std::is_same_v<T, complex64>;

// kBits is the width of what a tensor of T counts as one element.
template <typename T>
inline constexpr uint32_t kBits =
    std::is_same_v<T, int4b_t> || std::is_same_v<T, fp4x2_e2m1_t> || std::is_same_v<T, fp4x2_e1m2_t> ? 4
                                                                                                     : 8 * sizeof(T);

// Single is the type of one of the values that a T holds.
template <typename T>
using Single = std::conditional_t<std::is_same_v<T, int4x2_t>, int4b_t, T>;

// Unsigned is the unsigned integer as wide as T.
template <typename T>
using Unsigned = std::conditional_t<
    sizeof(T) == 1, uint8_t,
    std::conditional_t<sizeof(T) == 2, uint16_t, std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>>;

template <typename T>
OWNERS_PER_ELEMENT constexpr Unsigned<T> ToBits(T value) {
  return __builtin_bit_cast(Unsigned<T>, value);
}

template <typename T>
OWNERS_PER_ELEMENT constexpr T FromBits(uint64_t bits) {
  if constexpr (std::is_same_v<T, bool>) {
    return static_cast<uint8_t>(bits) != 0;
  } else {
    return __builtin_bit_cast(T, static_cast<Unsigned<T>>(bits));
  }
}

// ElementAt and SetElement also reach the halves of a byte, low one first.
template <typename T>
OWNERS_PER_ELEMENT T ElementAt(const void* data, size_t index) {
  if constexpr (kBits<T> == 4) {
    return FromBits<T>(static_cast<const uint8_t*>(data)[index / 2] >> index % 2 * 4 & 0xf);
  } else {
    return static_cast<const T*>(data)[index];
  }
}

template <typename T>
OWNERS_PER_ELEMENT void SetElement(void* data, size_t index, T value) {
  if constexpr (kBits<T> == 4) {
    uint8_t& pair = static_cast<uint8_t*>(data)[index / 2];
    pair = static_cast<uint8_t>(index % 2 == 0 ? value.val : pair | value.val << 4);
  } else {
    static_cast<T*>(data)[index] = value;
  }
}

}  // namespace owners::num
