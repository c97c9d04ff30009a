// Reductions and scans over a group within a warp.
#pragma once

#include "../cooperative_groups.h"

#ifdef __CUDA__
namespace cooperative_groups {

#define OWNERS_OPERATOR(name, result)                             \
  template <class T>                                              \
  struct name {                                                   \
    OWNERS_DEVICE T operator()(T a, T b) const { return result; } \
  };
OWNERS_OPERATOR(plus, a + b)
OWNERS_OPERATOR(less, b < a ? b : a)
OWNERS_OPERATOR(greater, a < b ? b : a)
OWNERS_OPERATOR(bit_and, a& b)
OWNERS_OPERATOR(bit_or, a | b)
OWNERS_OPERATOR(bit_xor, a ^ b)

template <class Group, class T, class Operator = plus<T>>
OWNERS_DEVICE T inclusive_scan(const Group& group, T value, Operator combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(earlier, value);
  }
  return value;
}

template <class Group, class T, class Operator = plus<T>>
OWNERS_DEVICE T exclusive_scan(const Group& group, T value, Operator combine = {}) {
  const T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : earlier;
}

template <class Group, class T, class Operator>
OWNERS_DEVICE T reduce(const Group& group, T value, Operator combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
#endif
