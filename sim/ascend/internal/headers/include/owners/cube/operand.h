// The cube unit's operands, without their C++ types.
#pragma once

#include "owners/core/tensor.h"

// A tensor of one of these types holds 8-bit floats that have MX scales.
struct mx_fp8_e4m3_t {
  uint8_t val;
};
struct mx_fp8_e5m2_t {
  uint8_t val;
};

// Kernels name this type in branches for other chips. No call takes it here.
struct hifloat4x2_t {
  uint8_t val;
};

namespace AscendC {
using ::mx_fp8_e4m3_t;
using ::mx_fp8_e5m2_t;
}  // namespace AscendC

namespace owners::cube {

// A fractal is 16 rows of 32 bytes. In L0C it is 16 rows of 16 sums.
inline constexpr uint32_t kRows = 16, kFractalBytes = 512, kSumRowBytes = 64, kSumFractalBytes = 1024;

enum class Type : uint8_t { kOther, kInt4, kInt8, kInt32, kHalf, kBfloat16, kFloat, kE4M3, kE5M2, kHif8, kE2M1, kE1M2 };

template <typename T>
inline constexpr Type kTypeOf = Type::kOther;
#define OWNERS_CUBE_TYPE(T, code) \
  template <>                     \
  inline constexpr Type kTypeOf<T> = Type::code;
OWNERS_CUBE_TYPE(int4b_t, kInt4)
OWNERS_CUBE_TYPE(int8_t, kInt8)
OWNERS_CUBE_TYPE(int32_t, kInt32)
OWNERS_CUBE_TYPE(half, kHalf)
OWNERS_CUBE_TYPE(bfloat16_t, kBfloat16)
OWNERS_CUBE_TYPE(float, kFloat)
OWNERS_CUBE_TYPE(fp8_e4m3fn_t, kE4M3)
OWNERS_CUBE_TYPE(mx_fp8_e4m3_t, kE4M3)
OWNERS_CUBE_TYPE(fp8_e5m2_t, kE5M2)
OWNERS_CUBE_TYPE(mx_fp8_e5m2_t, kE5M2)
OWNERS_CUBE_TYPE(hifloat8_t, kHif8)
OWNERS_CUBE_TYPE(fp4x2_e2m1_t, kE2M1)
OWNERS_CUBE_TYPE(fp4x2_e1m2_t, kE1M2)
#undef OWNERS_CUBE_TYPE

struct Operand {
  uint8_t* data = nullptr;
  uint32_t bits = 8;
  Type type = Type::kOther;
};

template <template <typename> class Tensor, typename T>
Operand OperandOf(const Tensor<T>& tensor) {
  return {tensor.Data(), kElementBits<T>, kTypeOf<T>};
}

}  // namespace owners::cube
