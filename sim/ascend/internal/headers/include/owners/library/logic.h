// The library's logical and bitwise calls. A logical call takes any value but zero for true.
#pragma once

#include "owners/library/math.h"

namespace owners::lib {

template <typename Op, typename T, typename S>
OWNERS_ELEMENT_LOOP void LogicalLoop(const vec::Run& run) {
  const S *a = static_cast<const S*>(run.src[0]), *b = static_cast<const S*>(run.src[1]);
  for (size_t i = 0; i < run.count; i++) {
    static_cast<T*>(run.dst)[i] = Op::template Apply<uint8_t>(a[i * run.step[0]] != 0, b[i * run.step[1]] != 0);
  }
}

}  // namespace owners::lib

namespace owners::op {
OWNERS_ELEMENT_OP(IsZero, (T a), a == 0);
}  // namespace owners::op

#define OWNERS_LOGIC(Op, NAME)                                                                                  \
  OWNERS_REUSE_CONFIG(Logical##Op, LOGICAL_##NAME);                                                             \
  OWNERS_REUSE_CONFIG(Bitwise##Op, BITWISE_##NAME);                                                             \
  template <const Logical##Op##Config& = DEFAULT_LOGICAL_##NAME##_CONFIG, typename T, typename S>               \
  void Logical##Op(const LocalTensor<T>& dst, const LocalTensor<S>& a, const LocalTensor<S>& b, uint32_t count, \
                   OWNERS_SITE) {                                                                               \
    using owners::vec::Vector;                                                                                  \
    owners::lib::MapAll("Logical" #Op, site, count,                                                             \
                        {owners::lib::LogicalLoop<owners::op::Op, T, S>, Vector(dst), Vector(a), Vector(b)});   \
  }                                                                                                             \
  template <const Bitwise##Op##Config& = DEFAULT_BITWISE_##NAME##_CONFIG, typename T>                           \
  void Bitwise##Op(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, uint32_t count, \
                   OWNERS_SITE) {                                                                               \
    owners::lib::MapAll("Bitwise" #Op, site, count, owners::vec::Pairing<owners::op::Op>(dst, a, b));           \
  }

namespace AscendC {

OWNERS_LOGIC(And, AND)
OWNERS_LOGIC(Or, OR)
OWNERS_LOGIC(Xor, XOR)
OWNERS_REUSE_CONFIG(LogicalNot, LOGICAL_NOT);
OWNERS_REUSE_CONFIG(BitwiseNot, BITWISE_NOT);

template <const LogicalNotConfig& = DEFAULT_LOGICAL_NOT_CONFIG, typename T, typename S>
void LogicalNot(const LocalTensor<T>& dst, const LocalTensor<S>& src, uint32_t count, OWNERS_SITE) {
  using owners::vec::Vector;
  owners::lib::MapAll("LogicalNot", site, count,
                      {owners::lib::TestLoop<owners::op::IsZero, T, S>, Vector(dst), Vector(src)});
}

template <const BitwiseNotConfig& = DEFAULT_BITWISE_NOT_CONFIG, typename T>
void BitwiseNot(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  owners::lib::MapAll("BitwiseNot", site, count, owners::vec::Unary<owners::op::Not>(dst, src));
}

}  // namespace AscendC

#undef OWNERS_LOGIC
