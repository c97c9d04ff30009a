// Type traits: the vendor's own, and AscendC::Std, which mirrors the standard library.
#pragma once

#include <utility>

#include "owners/numbers/convert.h"

namespace AscendC {

template <typename T, typename U>
struct IsSameType : std::is_same<T, U> {};

template <bool kCondition, typename T, typename U>
struct Conditional : std::conditional<kCondition, T, U> {};

template <typename T, T kValue>
using IntegralConstant = std::integral_constant<T, kValue>;
using TrueType = std::true_type;
using FalseType = std::false_type;

template <typename T, typename... Allowed>
constexpr bool SupportType() {
  return (std::is_same_v<T, Allowed> || ...);
}

template <typename T, int... kSizes>
constexpr bool SupportBytes() {
  return ((sizeof(T) == kSizes) || ...);
}

namespace Std {

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_volatile, std::add_volatile_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t, std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_pointer, std::add_pointer_t, std::remove_pointer, std::remove_pointer_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::decay, std::decay_t, std::declval, std::forward, std::move;
using std::index_sequence, std::integer_sequence, std::make_index_sequence, std::make_integer_sequence;
using std::is_array, std::is_array_v, std::is_pointer, std::is_pointer_v, std::is_reference, std::is_reference_v;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v, std::is_same, std::is_same_v;
using std::is_const, std::is_const_v, std::is_integral, std::is_integral_v, std::is_void, std::is_void_v;
using std::remove_const, std::remove_const_t, std::remove_volatile, std::remove_volatile_t;
using std::remove_cv, std::remove_cv_t, std::remove_reference, std::remove_reference_t;

template <typename T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <typename T>
inline constexpr bool is_floating_point_v = owners::num::kIsFloat<remove_cv_t<T>>;
template <typename T>
struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

template <typename T, typename U>
using IsSame = bool_constant<is_same_v<T, U>>;

template <typename T, typename... Others>
inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);

template <typename T, typename U>
constexpr T min(const T& a, const U& b) {
  return static_cast<T>(b) < a ? static_cast<T>(b) : a;
}

template <typename T, typename U>
constexpr T max(const T& a, const U& b) {
  return a < static_cast<T>(b) ? static_cast<T>(b) : a;
}

template <typename T>
constexpr T abs(T value) {
  return value > 0 ? value : static_cast<T>(0 - value);
}

template <typename T>
T sqrt(T value) {
  return static_cast<T>(__builtin_sqrt(value));
}

// The standard <tuple> would double the time that it takes to parse these headers.
template <typename... T>
struct tuple {};

template <typename First, typename... Rest>
struct tuple<First, Rest...> {
  constexpr tuple() : first(), rest() {}
  constexpr tuple(const First& value, const Rest&... others) : first(value), rest(others...) {}
  First first;
  tuple<Rest...> rest;
};

template <typename T>
inline constexpr bool is_tuple_v = false;
template <typename... T>
inline constexpr bool is_tuple_v<tuple<T...>> = true;
template <typename T>
struct is_tuple : bool_constant<is_tuple_v<T>> {};

template <typename... T>
constexpr tuple<T...> make_tuple(T... values) {
  return {values...};
}

template <size_t kIndex, typename Tuple>
constexpr auto& get(Tuple&& values) {
  if constexpr (kIndex == 0) {
    return values.first;
  } else {
    return Std::get<kIndex - 1>(values.rest);
  }
}

template <typename Tuple>
struct tuple_size;
template <typename... T>
struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <typename Tuple>
inline constexpr size_t tuple_size_v = tuple_size<remove_cvref_t<Tuple>>::value;

template <size_t kIndex, typename Tuple>
struct tuple_element {
  using type = remove_reference_t<decltype(Std::get<kIndex>(declval<Tuple&>()))>;
};

}  // namespace Std
}  // namespace AscendC
