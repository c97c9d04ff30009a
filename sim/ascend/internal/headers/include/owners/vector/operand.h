// The operands of a vector call and their strides, without element types.
#pragma once

#include "owners/core/limits.h"
#include "owners/core/tensor.h"
#include "owners/utility/constants.h"

namespace AscendC {

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() {}
  constexpr UnaryRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint8_t dstRepeat, uint8_t srcRepeat,
                              bool halfBlock = false)
      : dstBlkStride(dstBlock),
        srcBlkStride(srcBlock),
        dstRepStride(dstRepeat),
        srcRepStride(srcRepeat),
        halfBlock(halfBlock) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE, srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE, srcRepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() {}
  constexpr BinaryRepeatParams(uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat,
                               uint8_t src0Repeat, uint8_t src1Repeat)
      : dstBlkStride(dstBlock),
        src0BlkStride(src0Block),
        src1BlkStride(src1Block),
        dstRepStride(dstRepeat),
        src0RepStride(src0Repeat),
        src1RepStride(src1Repeat) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE, src0BlkStride = DEFAULT_BLK_STRIDE, src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE, src0RepStride = DEFAULT_REPEAT_STRIDE,
          src1RepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false, strideSizeMode = false;
};

// When both operands are tensors, this says which one lends only its first element.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {1};
struct BinaryDefaultType {};

}  // namespace AscendC

namespace owners::vec {

using AscendC::LocalTensor;

// Stride is an operand's distance from block to block and from repeat to repeat, in blocks.
struct Stride {
  static constexpr int64_t kPacked = -1;  // each repeat starts where the one before ended
  int64_t block = 1, repeat = kPacked;
};

struct Strides {
  Strides() {}
  Strides(Stride destination, Stride first = {}, Stride second = {}) : dst(destination), src{first, second} {}
  Strides(const AscendC::UnaryRepeatParams& p)
      : Strides({p.dstBlkStride, p.dstRepStride}, {p.srcBlkStride, p.srcRepStride}, {p.srcBlkStride, p.srcRepStride}) {}
  Strides(const AscendC::BinaryRepeatParams& p)
      : Strides({p.dstBlkStride, p.dstRepStride}, {p.src0BlkStride, p.src0RepStride},
                {p.src1BlkStride, p.src1RepStride}) {}

  Stride dst, src[2];
};

// Operand is a tensor or a scalar without its type.
struct Operand {
  enum Kind : uint8_t { kAbsent, kVector, kFirstElement, kScalar };
  Kind kind = kAbsent;
  uint32_t bits = 8;
  const uint8_t* data = nullptr;
  uint64_t scalar = 0;
  // An integer may be defined in part, since kernels pack several values into one.
  bool integer = false;
  const char* type = nullptr;

  uint32_t BytesFor(uint32_t lanes) const { return (lanes * bits + 7) / 8; }
};

template <typename T>
Operand Vector(const LocalTensor<T>& tensor, uint32_t bits = 8 * sizeof(T)) {
  return {Operand::kVector, bits, tensor.Data(), 0, std::is_integral_v<T>, kTypeName<T>};
}

template <typename T>
inline constexpr bool kIsTensor = false;
template <typename T>
inline constexpr bool kIsTensor<LocalTensor<T>> = true;

// Flexible takes an argument that may be a tensor, a tensor's first element or a number to be read as a T.
template <typename T, typename Argument>
Operand Flexible(const Argument& argument, bool firstElement) {
  if constexpr (kIsTensor<Argument>) {
    return {firstElement ? Operand::kFirstElement : Operand::kVector, 8 * sizeof(T), argument.Data(), 0,
            std::is_integral_v<T>};
  } else {
    return {Operand::kScalar, 8 * sizeof(T), nullptr, num::ToBits(static_cast<T>(argument)), std::is_integral_v<T>};
  }
}

}  // namespace owners::vec
