// What tensors need to know about their element types.
#pragma once

#include "owners/core/launch.h"
#include "owners/numbers/types.h"

namespace owners {

template <typename T>
inline constexpr int kElementBits = num::kBits<std::remove_cv_t<T>>;

template <typename T>
inline constexpr Element::Kind kElementKind = std::is_same_v<T, bool>         ? Element::kBool
                                              : std::is_floating_point_v<T>   ? Element::kFloat
                                              : std::is_same_v<T, half>       ? Element::kFloat
                                              : std::is_same_v<T, bfloat16_t> ? Element::kBFloat
                                              : std::is_signed_v<T>           ? Element::kSigned
                                              : std::is_unsigned_v<T>         ? Element::kUnsigned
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
