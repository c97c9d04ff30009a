// What tensors need to know about their element types.
#pragma once

#include "owners/core/launch.h"

namespace owners {

// Types that pack two values in a byte specialise this.
template <typename T>
inline constexpr int kElementBits = sizeof(T) * 8;

// The 16-bit floating-point types specialise this.
template <typename T>
inline constexpr Element::Kind kElementKind = std::is_same<T, bool>::value       ? Element::kBool
                                              : std::is_floating_point<T>::value ? Element::kFloat
                                              : std::is_signed<T>::value         ? Element::kSigned
                                              : std::is_unsigned<T>::value       ? Element::kUnsigned
                                                                                 : Element::kOther;

// BytesOf returns the size of `count` elements.
template <typename T>
constexpr int64_t BytesOf(int64_t count) {
  return kElementBits<T> < 8 ? count / 2 : static_cast<int64_t>(static_cast<uint64_t>(count) * sizeof(T));
}

// CountOf returns the number of elements in `bytes` bytes.
template <typename T>
constexpr uint64_t CountOf(uint64_t bytes) {
  return bytes * 8 / kElementBits<T>;
}

}  // namespace owners
