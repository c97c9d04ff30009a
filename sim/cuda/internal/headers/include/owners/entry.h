// What a manifest's cases need to know of their kernel. The build appends uses of these to its source.
#pragma once

#include <type_traits>

namespace owners {

// The values match those that Go reads.
enum ParameterKind : unsigned char { kPointer, kInteger, kFloat, kRecord };

template <class T>
constexpr ParameterKind KindOf() {
  if (std::is_pointer<T>::value || std::is_reference<T>::value) return kPointer;
  if (std::is_integral<T>::value || std::is_enum<T>::value) return kInteger;
  return std::is_class<T>::value || std::is_union<T>::value ? kRecord : kFloat;
}

template <class... Parameters>
struct Entry {
  void (*kernel)(Parameters...);
  ParameterKind kinds[sizeof...(Parameters) + 1];
};

template <class... Parameters>
constexpr Entry<Parameters...> Describe(void (*kernel)(Parameters...)) {
  return {kernel, {KindOf<Parameters>()...}};
}

// A number from a manifest.
struct Number {
  long long is_float, whole;
  double real;
};

template <class T>
OWNERS_DEVICE T Convert(const Number& number) {
  if constexpr (KindOf<T>() == kInteger) {
    return T(number.is_float ? (long long)number.real : number.whole);
  } else {
    return T(number.real);
  }
}

}  // namespace owners
