// The C API's element-wise computation on UB: by count, by repeats under the vector mask, and followed by a barrier.
#pragma once

#include "owners/vector/vector.h"

namespace owners::capi {

template <typename T>
AscendC::LocalTensor<T> TensorAt(const T* pointer) {
  return AscendC::LocalTensor<T>(LocalView{reinterpret_cast<uint8_t*>(const_cast<T*>(pointer))});
}

template <typename T>
vec::Operand OperandAt(const T* pointer) {
  return vec::Vector(TensorAt(pointer));
}

inline void Compute(vec::Form form, const vec::Strides& strides, const vec::Mapping& mapping) {
  form.via = Via::kPointer;
  vec::Map(form, strides, mapping);
}

// AnyPointer takes the first argument of a call that is not simulated, and with it the caller's line.
struct AnyPointer {
  AnyPointer(const void*, Site caller = Site::Here()) : site(caller) {}
  Site site;
};

}  // namespace owners::capi

inline void asc_set_mask_count() { AscendC::SetMaskCount(); }
inline void asc_set_mask_norm() { AscendC::SetMaskNorm(); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low) { AscendC::SetVectorMask<uint8_t>(high, low); }

// `operands` and `strides` declare parameters; `mapping` and `layout` are made of them.
#define OWNERS_FORMS(name, operands, mapping, strides, layout)                                     \
  template <typename T>                                                                            \
  void name(T* dst, OWNERS_UNWRAP operands, uint32_t count, OWNERS_SITE) {                         \
    using namespace owners::capi;                                                                  \
    Compute(owners::vec::Counted(#name, site, count), {}, {OWNERS_UNWRAP mapping});                \
  }                                                                                                \
  template <typename T>                                                                            \
  void name##_sync(T* dst, OWNERS_UNWRAP operands, uint32_t count, OWNERS_SITE) {                  \
    using namespace owners::capi;                                                                  \
    Compute(owners::vec::Counted(#name "_sync", site, count), {}, {OWNERS_UNWRAP mapping});        \
    owners::Barrier(PIPE_ALL);                                                                     \
  }                                                                                                \
  template <typename T>                                                                            \
  void name(T* dst, OWNERS_UNWRAP operands, uint8_t repeats, OWNERS_UNWRAP strides, OWNERS_SITE) { \
    using namespace owners::capi;                                                                  \
    Compute(owners::vec::Repeated(#name, site, 0, repeats, false), owners::vec::Strides layout,    \
            {OWNERS_UNWRAP mapping});                                                              \
  }

#define OWNERS_ONE_SOURCE(name, operands, mapping)                                             \
  OWNERS_FORMS(name, operands, mapping,                                                        \
               (uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat), \
               ({dstBlock, dstRepeat}, {srcBlock, srcRepeat}))

#define OWNERS_C_UNARY(name, Op) \
  OWNERS_ONE_SOURCE(name, (const T* src), (owners::vec::UnaryLoop<owners::op::Op, T>, OperandAt(dst), OperandAt(src)))
OWNERS_C_UNARY(asc_abs, Abs)
OWNERS_C_UNARY(asc_relu, Relu)
OWNERS_C_UNARY(asc_not, Not)
OWNERS_C_UNARY(asc_exp, Exp)
OWNERS_C_UNARY(asc_log, Ln)
OWNERS_C_UNARY(asc_rcp, Reciprocal)
OWNERS_C_UNARY(asc_sqrt, Sqrt)
OWNERS_C_UNARY(asc_rsqrt, Rsqrt)
#undef OWNERS_C_UNARY

#define OWNERS_C_SCALAR(name, Op)                                                                \
  OWNERS_ONE_SOURCE(name, (const T* src, std::common_type_t<T> value),                           \
                    (owners::vec::BinaryLoop<owners::op::Op, T>, OperandAt(dst), OperandAt(src), \
                     owners::vec::Flexible<T>(value, false)))
OWNERS_C_SCALAR(asc_add_scalar, Add)
OWNERS_C_SCALAR(asc_sub_scalar, Sub)
OWNERS_C_SCALAR(asc_mul_scalar, Mul)
OWNERS_C_SCALAR(asc_max_scalar, Max)
OWNERS_C_SCALAR(asc_min_scalar, Min)
OWNERS_C_SCALAR(asc_leakyrelu, LeakyRelu)
OWNERS_C_SCALAR(asc_shiftleft, ShiftLeft)
#undef OWNERS_C_SCALAR

#define OWNERS_C_BINARY(name, Op)                                                                              \
  OWNERS_FORMS(                                                                                                \
      name, (const T* a, const T* b),                                                                          \
      (owners::vec::BinaryLoop<owners::op::Op, T>, OperandAt(dst), OperandAt(a), OperandAt(b)),                \
      (uint8_t dstBlock, uint8_t aBlock, uint8_t bBlock, uint8_t dstRepeat, uint8_t aRepeat, uint8_t bRepeat), \
      ({dstBlock, dstRepeat}, {aBlock, aRepeat}, {bBlock, bRepeat}))
OWNERS_C_BINARY(asc_add, Add)
OWNERS_C_BINARY(asc_sub, Sub)
OWNERS_C_BINARY(asc_mul, Mul)
OWNERS_C_BINARY(asc_div, Div)
OWNERS_C_BINARY(asc_max, Max)
OWNERS_C_BINARY(asc_min, Min)
OWNERS_C_BINARY(asc_and, And)
OWNERS_C_BINARY(asc_or, Or)
#undef OWNERS_C_BINARY

OWNERS_FORMS(asc_duplicate, (std::common_type_t<T> value),
             (owners::vec::kMoveLoop<T>, OperandAt(dst), owners::vec::Flexible<T>(value, false)),
             (uint16_t block, uint16_t repeat), (owners::vec::Stride{block, repeat}))

#undef OWNERS_ONE_SOURCE
#undef OWNERS_FORMS

// These names are simulated for registers alone. Without this, their forms on UB would look like a kernel's mistake.
#define OWNERS_NOT_ON_UB(name)                         \
  template <typename... Rest>                          \
  void name(owners::capi::AnyPointer dst, Rest&&...) { \
    owners::Unsupported(#name " on UB", dst.site);     \
  }
#define OWNERS_NO_COMPARISON_ON_UB(name) OWNERS_NOT_ON_UB(name) OWNERS_NOT_ON_UB(name##_scalar)
OWNERS_NOT_ON_UB(asc_axpy)
OWNERS_NOT_ON_UB(asc_copy)
OWNERS_NOT_ON_UB(asc_gather)
OWNERS_NOT_ON_UB(asc_gather_datablock)
OWNERS_NOT_ON_UB(asc_pair_reduce_sum)
OWNERS_NOT_ON_UB(asc_select)
OWNERS_NOT_ON_UB(asc_shiftright)
OWNERS_NOT_ON_UB(asc_squeeze)
OWNERS_NO_COMPARISON_ON_UB(asc_eq)
OWNERS_NO_COMPARISON_ON_UB(asc_ne)
OWNERS_NO_COMPARISON_ON_UB(asc_lt)
OWNERS_NO_COMPARISON_ON_UB(asc_le)
OWNERS_NO_COMPARISON_ON_UB(asc_gt)
OWNERS_NO_COMPARISON_ON_UB(asc_ge)
#undef OWNERS_NO_COMPARISON_ON_UB
#undef OWNERS_NOT_ON_UB
