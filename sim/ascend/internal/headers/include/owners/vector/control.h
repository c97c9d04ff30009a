// The control register, whose bits choose between saturation and overflow.
#pragma once

#include "owners/core/report.h"
#include "owners/numbers/convert.h"

namespace owners::vec {

enum ControlBit : int {
  kFloatsOverflow = 48,
  kSaturationKeepsNaN = 50,
  kIntegersSaturate = 53,
  kIntegerCastsWrap = 59,
  kRegisterCastsFollowControl = 60,
};

inline constexpr uint64_t kResetControl = uint64_t{1} << kRegisterCastsFollowControl;
// Floats start out reaching infinity, as they do under the frameworks that launch kernels.
inline thread_local uint64_t control = kResetControl | uint64_t{1} << kFloatsOverflow;

inline bool ControlHas(ControlBit bit) { return (control >> bit & 1) != 0; }

constexpr uint64_t ControlField(int first, int last) { return ~uint64_t{0} >> (63 - last + first) << first; }

inline void SetControl(int first, int last, uint64_t value, Site site) {
  control = (control & ~ControlField(first, last)) | (value << first & ControlField(first, last));
  if (ControlHas(kIntegersSaturate)) Unsupported("saturating integer arithmetic (CTRL[53])", site);
}

// OverflowOf says how a conversion to T treats values out of range, with saturation on or off.
template <typename T>
num::Overflow OverflowOf(bool saturate) {
  if (!saturate || std::is_floating_point_v<T> || num::kIsComplex<T>) return num::Overflow::kPlain;
  const bool eightBitFloat = num::kIsFloat<T> && num::kBits<T> == 8 && !std::is_same_v<T, hifloat8_t>;
  return eightBitFloat && ControlHas(kSaturationKeepsNaN) ? num::Overflow::kSaturateKeepNaN : num::Overflow::kSaturate;
}

// CastOverflow is OverflowOf as the control register has it.
template <typename T>
num::Overflow CastOverflow() {
  return OverflowOf<T>(!ControlHas(num::kIsFloat<T> ? kFloatsOverflow : kIntegerCastsWrap));
}

// Settle applies the saturation mode to the result of arithmetic, which it affects only for half.
template <typename T>
OWNERS_PER_ELEMENT T Settle(T value) {
  if constexpr (std::is_same_v<T, half>) {
    if ((value.val & 0x7c00) == 0x7c00)
      return num::Convert<half>(value, num::RoundMode::CAST_RINT, CastOverflow<half>());
  }
  return value;
}

}  // namespace owners::vec

namespace AscendC {

enum class SaturationMode : uint8_t { FLOAT, CAST };

template <int8_t kFirst, int8_t kLast>
void SetCtrlSpr(int64_t value, OWNERS_SITE) {
  owners::vec::SetControl(kFirst, kLast, static_cast<uint64_t>(value), site);
}

template <int8_t kFirst, int8_t kLast>
int64_t GetCtrlSpr() {
  return static_cast<int64_t>((owners::vec::control & owners::vec::ControlField(kFirst, kLast)) >> kFirst);
}

template <int8_t kFirst, int8_t kLast>
void ResetCtrlSpr(OWNERS_SITE) {
  owners::vec::SetControl(kFirst, kLast, owners::vec::kResetControl >> kFirst, site);
}

template <SaturationMode kMode>
void SetSaturationFlag(bool saturate, OWNERS_SITE) {
  constexpr int bit = kMode == SaturationMode::FLOAT ? owners::vec::kFloatsOverflow : owners::vec::kIntegerCastsWrap;
  SetCtrlSpr<bit, bit>(!saturate, site);
}

template <SaturationMode kMode>
bool GetSaturationFlag() {
  return !owners::vec::ControlHas(kMode == SaturationMode::FLOAT ? owners::vec::kFloatsOverflow
                                                                 : owners::vec::kIntegerCastsWrap);
}

}  // namespace AscendC

inline int64_t get_ctrl() { return AscendC::GetCtrlSpr<0, 63>(); }
inline void set_ctrl(uint64_t bits, OWNERS_SITE) { AscendC::SetCtrlSpr<0, 63>(bits, site); }
