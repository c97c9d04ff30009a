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

// The runtime has FloatLoop for these operations.
template <typename Op>
inline constexpr bool kHasFloatLoop = std::is_same_v<Op, op::Add> || std::is_same_v<Op, op::Sub> ||
                                      std::is_same_v<Op, op::Mul> || std::is_same_v<Op, op::Div>;
template <typename Op>
void FloatLoop(const Run& run);

template <typename Op, typename T, typename S = T>
OWNERS_ELEMENT_LOOP void BinaryLoop(const Run& run) {
  if constexpr (kHasFloatLoop<Op> && std::is_same_v<T, float> && std::is_same_v<S, float>) return FloatLoop<Op>(run);
  const S *a = static_cast<const S*>(run.src[0]), *b = static_cast<const S*>(run.src[1]);
  T* dst = static_cast<T*>(run.dst);
  for (T* const end = dst + run.count; dst != end; dst++, a += run.step[0], b += run.step[1]) {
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
