// Stands in for the opbase library's rounding helpers where no checkout of it is named.
#pragma once

#include <stdint.h>

namespace Ops::Base {

template <typename T>
constexpr T FloorDiv(T value, T divisor) {
  return value / divisor;
}

// Operands are sizes, so the sum is taken unsigned and wide, where it cannot overflow.
template <typename T>
constexpr T CeilDiv(T value, T divisor) {
  uint64_t step = divisor;
  return static_cast<T>((value + (step - 1)) / step);
}

template <typename T>
constexpr T FloorAlign(T value, T unit) {
  return value - value % unit;
}

template <typename T>
constexpr T CeilAlign(T value, T unit) {
  return static_cast<T>(CeilDiv(value, unit) * unit);
}

}  // namespace Ops::Base
