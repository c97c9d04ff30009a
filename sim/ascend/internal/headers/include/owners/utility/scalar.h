// Calls that the scalar unit computes.
#pragma once

#include "owners/numbers/convert.h"

// The device compiler has these for all numbers. Their namespace lets a kernel's entry have such a name, and the empty
// list makes a kernel's own version win over ours.
namespace owners::names {

template <typename A, typename B, typename... None, typename Common = std::common_type_t<A, B>,
          std::enable_if_t<std::is_convertible_v<Common, float> && sizeof...(None) == 0, int> = 0>
constexpr Common min(A a, B b, None...) {
  return static_cast<Common>(b) < static_cast<Common>(a) || a != a ? static_cast<Common>(b) : static_cast<Common>(a);
}
template <typename A, typename B, typename... None, typename Common = std::common_type_t<A, B>,
          std::enable_if_t<std::is_convertible_v<Common, float> && sizeof...(None) == 0, int> = 0>
constexpr Common max(A a, B b, None...) {
  return static_cast<Common>(a) < static_cast<Common>(b) || a != a ? static_cast<Common>(b) : static_cast<Common>(a);
}

template <typename T, typename... None,
          std::enable_if_t<std::is_convertible_v<T, float> && sizeof...(None) == 0, int> = 0>
auto sqrt(T value, None...) {
  return static_cast<std::conditional_t<std::is_integral_v<T>, double, T>>(__builtin_sqrt(value));
}

#ifndef OWNERS_ASC_FILE
// The scalar unit's root of a 64-bit integer is an integer. An .asc file holds host code too, which wants the C
// library's.
inline int64_t sqrt(int64_t value) { return __builtin_sqrt(value); }
#endif

}  // namespace owners::names
using namespace owners::names;

constexpr int64_t bcnt1(uint64_t value) { return __builtin_popcountll(value); }
constexpr int64_t clz(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }
constexpr uint64_t sbitset1(uint64_t value, int64_t bit) { return value | uint64_t{1} << bit; }
constexpr uint64_t sbitset0(uint64_t value, int64_t bit) { return value & ~(uint64_t{1} << bit); }

namespace AscendC {

// GetScalarBitcodeValue gives a value's bits, as a number or as another type.
template <typename From, typename To = uint64_t>
constexpr To GetScalarBitcodeValue(From value) {
  return owners::num::FromBits<To>(owners::num::ToBits(value));
}

// Ceil and its kin divide, rounding up; a zero divisor gives zero.
constexpr int32_t CeilDivision(int32_t dividend, int32_t divisor) {
  return divisor == 0 ? 0 : static_cast<int32_t>((int64_t{dividend} + divisor - 1) / divisor);
}
constexpr uint32_t DivCeil(uint32_t dividend, uint32_t divisor) {
  return divisor == 0 ? 0 : static_cast<uint32_t>((uint64_t{dividend} + divisor - 1) / divisor);
}
constexpr uint32_t Ceil(uint32_t dividend, uint32_t divisor) { return DivCeil(dividend, divisor); }
constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) { return DivCeil(value, unit) * unit; }

template <int kBit>
constexpr int64_t GetBitCount(uint64_t value) {
  return __builtin_popcountll(kBit != 0 ? value : ~value);
}

// GetSFFValue finds the lowest bit that equals kBit, or gives -1.
template <int kBit>
constexpr int64_t GetSFFValue(uint64_t value) {
  return __builtin_ffsll(static_cast<long long>(kBit != 0 ? value : ~value)) - 1;
}

constexpr int64_t CountLeadingZero(uint64_t value) { return clz(value); }

constexpr int64_t CountBitsCntSameAsSignBit(int64_t value) {
  return value == 0 || value == -1 ? -1 : CountLeadingZero(static_cast<uint64_t>(value < 0 ? ~value : value)) - 1;
}

template <typename From, typename To, RoundMode kMode>
constexpr To Cast(From value) {
  return owners::num::Convert<To>(value, kMode);
}
template <typename From, typename To = float, std::enable_if_t<owners::num::kIsNarrowFloat<From>, int> = 0>
constexpr To Cast(From value) {
  return value;
}
constexpr bfloat16_t Cast(const float& value) { return value; }

// The names that these had in earlier releases.
template <int kBit>
constexpr int64_t ScalarGetCountOfValue(uint64_t value) {
  return GetBitCount<kBit>(value);
}
template <int kBit>
constexpr int64_t ScalarGetSFFValue(uint64_t value) {
  return GetSFFValue<kBit>(value);
}
constexpr int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }
template <typename From, typename To, RoundMode kMode>
constexpr To ScalarCast(From value) {
  return Cast<From, To, kMode>(value);
}
template <typename From>
constexpr float ToFloat(From value) {
  return value;
}
constexpr bfloat16_t ToBfloat16(float value) { return value; }

// GetUintDivMagicAndShift prepares division by multiplication: with t the high half of n * magic,
// n / divisor is (t + n) >> shift.
template <typename T>
constexpr void GetUintDivMagicAndShift(T& magic, T& shift, T divisor) {
  shift = divisor <= 1 ? 0 : static_cast<T>(64 - CountLeadingZero(divisor - 1));
  const __uint128_t excess = (__uint128_t{1} << shift) - divisor;
  magic = divisor == 0 ? 0 : static_cast<T>((excess << 8 * sizeof(T)) / divisor + 1);
}

}  // namespace AscendC
