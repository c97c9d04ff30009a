// The loops that apply an element operation to dense operands.
#pragma once

#include "owners/numbers/ops.h"
#include "owners/vector/control.h"

namespace owners::vec {

// Run is `count` results and their operands, densely packed. A scalar's step is 0.
struct Run {
  void* dst;
  const void* src[3];
  size_t step[3];
  size_t count;
  const void* context;
};
using Loop = void (*)(const Run&);

// The loops convert sources of type S to the result's type T, and apply Op in T.
template <typename Op, typename T, typename S = T>
OWNERS_ELEMENT_LOOP void UnaryLoop(const Run& run) {
  const S* a = static_cast<const S*>(run.src[0]);
  T* dst = static_cast<T*>(run.dst);
  for (T* const end = dst + run.count; dst != end; dst++, a += run.step[0])
    *dst = Settle(Op::Apply(static_cast<T>(*a)));
}

// The commonest operations take floats four at a time, since nothing optimises these loops.
template <typename Op>
inline constexpr bool kTakesFourFloats = std::is_same_v<Op, op::Add> || std::is_same_v<Op, op::Sub> ||
                                         std::is_same_v<Op, op::Mul> || std::is_same_v<Op, op::Div>;
using FourFloats = float __attribute__((vector_size(16)));

template <typename Op, typename T, typename S = T>
OWNERS_ELEMENT_LOOP void BinaryLoop(const Run& run) {
  const S *a = static_cast<const S*>(run.src[0]), *b = static_cast<const S*>(run.src[1]);
  T* dst = static_cast<T*>(run.dst);
  T* const end = dst + run.count;
  if constexpr (kTakesFourFloats<Op> && std::is_same_v<T, float> && std::is_same_v<S, float>) {
    const size_t fours = run.step[0] != 0 && run.step[1] != 0 ? run.count / 4 : 0;
    for (T* const foursEnd = dst + 4 * fours; dst != foursEnd; dst += 4, a += 4, b += 4) {
      FourFloats x, y;
      __builtin_memcpy(&x, a, sizeof x);
      __builtin_memcpy(&y, b, sizeof y);
      x = Op::Apply(x, y);
      __builtin_memcpy(dst, &x, sizeof x);
    }
  }
  for (; dst != end; dst++, a += run.step[0], b += run.step[1]) {
    *dst = Settle(Op::Apply(static_cast<T>(*a), static_cast<T>(*b)));
  }
}

template <typename Op, typename T, typename S = T>
OWNERS_ELEMENT_LOOP void AccumulatingLoop(const Run& run) {
  const S *a = static_cast<const S*>(run.src[0]), *b = static_cast<const S*>(run.src[1]);
  for (size_t i = 0; i < run.count; i++) {
    static_cast<T*>(run.dst)[i] = Settle(Op::Apply(
        static_cast<T>(a[i * run.step[0]]), static_cast<T>(b[i * run.step[1]]), static_cast<const T*>(run.src[2])[i]));
  }
}

// MoveLoop copies bits, so one serves every type of a size.
template <typename T>
inline constexpr Loop kMoveLoop = UnaryLoop<op::Identity, num::Unsigned<T>>;

}  // namespace owners::vec
