// Operators on whole tensors, as in `dst = a + b`. Each gives an expression, which the assignment carries out.
#pragma once

#include "owners/vector/compare.h"

namespace owners::vec {

// An operator takes no third argument, so the conversion of its right operand notes the caller's line.
template <typename T>
struct SitedTensor {
  SitedTensor(const LocalTensor<T>& operand, Site caller = Site::Here()) : tensor(operand), site(caller) {}
  LocalTensor<T> tensor;
  Site site;
};
template <typename T>
using RightOperand = typename std::common_type<SitedTensor<T>>::type;

// Arithmetic covers the whole destination.
template <typename T>
struct ArithmeticExpression {
  const char* name;
  Mapping (*mapping)(const LocalTensor<T>&, const LocalTensor<T>&, const LocalTensor<T>&);
  LocalTensor<T> a;
  SitedTensor<T> b;

  void AssignTo(const LocalTensor<T>& dst) const {
    Map(Counted(name, b.site, dst.GetSize()), {}, mapping(dst, a, b.tensor));
  }
};

// A comparison covers the whole of its left operand.
template <typename T>
struct ComparisonExpression {
  CMPMODE mode;
  LocalTensor<T> a;
  SitedTensor<T> b;

  template <typename U>
  void AssignTo(const LocalTensor<U>& dst) const {
    AscendC::Compare(dst, a, b.tensor, mode, a.GetSize(), b.site);
  }
};

}  // namespace owners::vec

namespace AscendC {

#define OWNERS_ARITHMETIC_OPERATOR(symbol, Name, mapping)                                       \
  template <typename T>                                                                         \
  owners::vec::ArithmeticExpression<T> operator symbol(const LocalTensor<T>& a,                 \
                                                       const owners::vec::RightOperand<T>& b) { \
    return {#Name, owners::vec::mapping<owners::op::Name, T>, a, b};                            \
  }
OWNERS_ARITHMETIC_OPERATOR(+, Add, Binary)
OWNERS_ARITHMETIC_OPERATOR(-, Sub, Binary)
OWNERS_ARITHMETIC_OPERATOR(*, Mul, Binary)
OWNERS_ARITHMETIC_OPERATOR(/, Div, ApproximateBinary)
OWNERS_ARITHMETIC_OPERATOR(&, And, Binary)
OWNERS_ARITHMETIC_OPERATOR(|, Or, Binary)
#undef OWNERS_ARITHMETIC_OPERATOR

#define OWNERS_COMPARISON_OPERATOR(symbol, mode)                                                \
  template <typename T>                                                                         \
  owners::vec::ComparisonExpression<T> operator symbol(const LocalTensor<T>& a,                 \
                                                       const owners::vec::RightOperand<T>& b) { \
    return {CMPMODE::mode, a, b};                                                               \
  }
OWNERS_COMPARISON_OPERATOR(<, LT)
OWNERS_COMPARISON_OPERATOR(>, GT)
OWNERS_COMPARISON_OPERATOR(==, EQ)
OWNERS_COMPARISON_OPERATOR(<=, LE)
OWNERS_COMPARISON_OPERATOR(>=, GE)
OWNERS_COMPARISON_OPERATOR(!=, NE)
#undef OWNERS_COMPARISON_OPERATOR

}  // namespace AscendC
