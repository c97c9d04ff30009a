// A thread's conversions between types. A suffix names the rounding: to nearest even (rn), towards zero (rz), down
// (rd), up (ru), to nearest away from zero (rna) or to odd (ro).
#pragma once

#include "owners/simt/packed.h"
#include "owners/vector/control.h"

namespace owners::simt {

// Conversions to integers always saturate. Floats do where the call asks for it, unless the control register decides.
template <typename To, typename From>
To Convert(From value, num::RoundMode mode, bool saturate = false) {
  if constexpr (std::is_same_v<To, From>) {
    return num::RoundToWhole(value, mode);
  } else {
    if (vec::ControlHas(vec::kRegisterCastsFollowControl)) saturate = !vec::ControlHas(vec::kFloatsOverflow);
    return num::Convert<To>(value, mode, vec::OverflowOf<To>(saturate || !num::kIsFloat<To>));
  }
}

template <typename To, typename From>
narrow::Packed<To, 2> ConvertBoth(narrow::Packed<From, 2> pair, num::RoundMode mode, bool saturate = false) {
  return {Convert<To>(pair.x, mode, saturate), Convert<To>(pair.y, mode, saturate)};
}

}  // namespace owners::simt

// They are templates only so that a kernel pays for none that it does not use.
#define OWNERS_ROUNDING(name, From, call, mode, saturate)                        \
  template <typename V = From>                                                   \
  auto name(std::enable_if_t<true, V> value) {                                   \
    return owners::simt::call(value, AscendC::RoundMode::CAST_##mode, saturate); \
  }
#define OWNERS_ROUNDINGS(name, From, call, sat, saturate)      \
  OWNERS_ROUNDING(name##_rn##sat, From, call, RINT, saturate)  \
  OWNERS_ROUNDING(name##_rz##sat, From, call, TRUNC, saturate) \
  OWNERS_ROUNDING(name##_rd##sat, From, call, FLOOR, saturate) \
  OWNERS_ROUNDING(name##_ru##sat, From, call, CEIL, saturate)  \
  OWNERS_ROUNDING(name##_rna##sat, From, call, ROUND, saturate)
#define OWNERS_CONVERSION(from, From, to, To) OWNERS_ROUNDINGS(__##from##2##to, From, Convert<To>, , false)
#define OWNERS_SATURATING(from, From, to, To) OWNERS_ROUNDINGS(__##from##2##to, From, Convert<To>, _sat, true)
#define OWNERS_BOTH_WAYS(a, A, b, B) OWNERS_CONVERSION(a, A, b, B) OWNERS_CONVERSION(b, B, a, A)
#define OWNERS_CONVERSIONS_OF(name, T)      \
  OWNERS_CONVERSION(name, T, name, T)       \
  OWNERS_BOTH_WAYS(name, T, int, int)       \
  OWNERS_BOTH_WAYS(name, T, uint, unsigned) \
  OWNERS_BOTH_WAYS(name, T, ll, long long)  \
  OWNERS_BOTH_WAYS(name, T, ull, unsigned long long)
OWNERS_CONVERSIONS_OF(float, float)
OWNERS_CONVERSIONS_OF(half, half)
OWNERS_CONVERSIONS_OF(bfloat16, bfloat16_t)
OWNERS_BOTH_WAYS(half, half, bfloat16, bfloat16_t)
OWNERS_CONVERSION(float, float, half, half)
OWNERS_CONVERSION(float, float, bfloat16, bfloat16_t)
OWNERS_SATURATING(float, float, half, half)
OWNERS_SATURATING(float, float, bfloat16, bfloat16_t)
OWNERS_SATURATING(bfloat16, bfloat16_t, half, half)
OWNERS_SATURATING(int, int, half, half)
OWNERS_SATURATING(uint, unsigned, half, half)
OWNERS_ROUNDING(__float2half, float, Convert<half>, RINT, false)
OWNERS_ROUNDING(__float2bfloat16, float, Convert<bfloat16_t>, RINT, false)
OWNERS_ROUNDING(__float2half_ro, float, Convert<half>, ODD, false)
OWNERS_ROUNDING(__float2half_ro_sat, float, Convert<half>, ODD, true)
OWNERS_ROUNDINGS(__float22half2, float2, ConvertBoth<half>, , false)
OWNERS_ROUNDINGS(__float22half2, float2, ConvertBoth<half>, _sat, true)
OWNERS_ROUNDINGS(__float22bfloat162, float2, ConvertBoth<bfloat16_t>, , false)
OWNERS_ROUNDINGS(__float22bfloat162, float2, ConvertBoth<bfloat16_t>, _sat, true)
#undef OWNERS_CONVERSIONS_OF
#undef OWNERS_BOTH_WAYS
#undef OWNERS_SATURATING
#undef OWNERS_CONVERSION
#undef OWNERS_ROUNDINGS
#undef OWNERS_ROUNDING

#define OWNERS_HALVES(name, T, Pair)                                             \
  inline float __##name##2float(T value) { return value; }                       \
  inline float2 __##name##22float2(Pair pair) { return {pair.x, pair.y}; }       \
  inline T __ushort_as_##name(unsigned short bits) { return T::FromBits(bits); } \
  inline Pair __floats2##name##2_rn(float x, float y) { return {x, y}; }         \
  inline Pair __halves2##name##2(T x, T y) { return {x, y}; }                    \
  inline T __low2##name(Pair pair) { return pair.x; }                            \
  inline T __high2##name(Pair pair) { return pair.y; }                           \
  inline float __low2float(Pair pair) { return pair.x; }                         \
  inline float __high2float(Pair pair) { return pair.y; }
OWNERS_HALVES(half, half, half2)
OWNERS_HALVES(bfloat16, bfloat16_t, bfloat16x2_t)
#undef OWNERS_HALVES

inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
inline float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
inline int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
inline unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }

namespace AscendC::Simt {

enum class SatMode { NO_SAT, SAT };

template <typename To, typename From, RoundMode kMode, SatMode kSaturation = SatMode::NO_SAT>
To Cast(From value) {
  return owners::simt::Convert<To>(value, kMode, kSaturation == SatMode::SAT);
}

}  // namespace AscendC::Simt
