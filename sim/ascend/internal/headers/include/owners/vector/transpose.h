// Transposes of blocks, and between channel orders.
#pragma once

#include "owners/vector/map.h"

namespace AscendC {

struct TransDataTo5HDParams {
  constexpr TransDataTo5HDParams() {}
  constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRepeat, uint16_t srcRepeat)
      : dstHighHalf(dstHigh),
        srcHighHalf(srcHigh),
        repeatTimes(repeats),
        dstRepStride(dstRepeat),
        srcRepStride(srcRepeat) {}

  bool dstHighHalf = false, srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0, srcRepStride = 0;
};

enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW,
};

struct TransposeParamsExt {
  uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

}  // namespace AscendC

namespace owners::vec {

inline constexpr uint32_t kListBlocks = AscendC::NCHW_CONV_ADDR_LIST_SIZE;

// An address may have been through 32 bits on its way here, and lost its buffer.
inline const uint8_t* BlockAt(uint64_t address) {
  return address >> 32 == 0 ? LocalPointer(static_cast<uint32_t>(address)) : reinterpret_cast<const uint8_t*>(address);
}

// TransposeBlocks makes the columns of 16 source blocks the rows of 16 destination blocks. One-byte elements
// use half of each block. Kernels list spare blocks freely, so a read past a buffer counts only if it matters.
inline void TransposeBlocks(const char* name, const uint64_t* dst, const uint64_t* src, uint32_t size,
                            const AscendC::TransDataTo5HDParams& p, Site site) {
  const uint32_t used = size == 1 ? kBlockBytes / 2 : kBlockBytes;
  const uint32_t srcHalf = size == 1 && p.srcHighHalf ? used : 0, dstHalf = size == 1 && p.dstHighHalf ? used : 0;
  // A single repeat starts one stride in.
  const int64_t srcStep = int64_t{p.srcRepStride} * kBlockBytes, dstStep = int64_t{p.dstRepStride} * kBlockBytes;
  const int64_t srcStart = srcHalf + (p.repeatTimes == 1 ? srcStep : 0),
                dstStart = dstHalf + (p.repeatTimes == 1 ? dstStep : 0);
  Instruction instruction(name, PIPE_V, site);
  Bytes from[kListBlocks] = {}, to[kListBlocks];
  for (uint32_t i = 0; i < kListBlocks; i++) {
    const uint8_t* first = BlockAt(src[i]) + srcStart;
    if (BytesLeft(first) >= (p.repeatTimes - 1) * srcStep + used)
      from[i] = instruction.Read(first, {used, p.repeatTimes, srcStep}, used);
    to[i] = instruction.Write(BlockAt(dst[i]) + dstStart, {used, p.repeatTimes, dstStep}, used);
  }
  Row overrun, columns;
  for (uint32_t repeat = 0; repeat < p.repeatTimes; repeat++) {
    for (uint32_t i = 0; i < kListBlocks; i++) {
      const Bytes row = from[i].data != nullptr ? from[i] + repeat * srcStep : overrun.At();
      if (from[i].data == nullptr) instruction.Fetch(row, BlockAt(src[i]) + srcStart + repeat * srcStep, used, used);
      for (uint32_t at = 0; at < used; at++) {
        const uint32_t within = at & (size - 1), place = (at - within) * kListBlocks + i * size + within;
        columns.data[place] = row.data[at];
        columns.taint[place] = row.taint[at];
      }
    }
    for (uint32_t i = 0; i < kListBlocks; i++) MoveBytes(to[i] + repeat * dstStep, columns.At(i * used), used);
  }
}

// TransposePlanes transposes each of `planes` matrices. A single one of 512 bytes may be done in place.
inline void TransposePlanes(const Operand& dst, const Operand& src, uint32_t planes, uint32_t rows, uint32_t columns,
                            Site site) {
  const uint32_t size = dst.bits / 8, count = CheckCount(int64_t{planes} * rows * columns, "Transpose", site);
  Instruction instruction("Transpose", PIPE_V, site);
  Bytes from = instruction.Read(src.data, {count * size});
  const Bytes to = instruction.Write(dst.data, {count * size});
  Row copy;
  if (count * size <= sizeof copy.data) {
    MoveBytes(copy.At(), from, count * size);
    from = copy.At();
  }
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t within = i % (rows * columns);
    MoveBytes(to + (i - within + within % columns * rows + within / columns) * size, from + i * size, size);
  }
}

}  // namespace owners::vec

namespace AscendC {

template <typename T>
void TransDataTo5HD(const uint64_t* dst, const uint64_t* src, const TransDataTo5HDParams& params, OWNERS_SITE) {
  owners::vec::TransposeBlocks("TransDataTo5HD", dst, src, sizeof(T), params, site);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> (&dst)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&src)[NCHW_CONV_ADDR_LIST_SIZE], const TransDataTo5HDParams& params,
                    OWNERS_SITE) {
  uint64_t to[NCHW_CONV_ADDR_LIST_SIZE], from[NCHW_CONV_ADDR_LIST_SIZE];
  for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++) {
    to[i] = dst[i].GetPhyAddr();
    from[i] = src[i].GetPhyAddr();
  }
  TransDataTo5HD<T>(to, from, params, site);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                    const TransDataTo5HDParams& params, OWNERS_SITE) {
  uint64_t lists[2][NCHW_CONV_ADDR_LIST_SIZE];
  {
    owners::Instruction load("TransDataTo5HD", PIPE_V, site);
    for (int i = 0; i < 2; i++) {
      const owners::Bytes list = load.Read((i == 0 ? dst : src).Data(), {sizeof lists[i]});
      load.Decide(TaintOf(list, sizeof lists[i]), "an address");
      __builtin_memcpy(lists[i], list.data, sizeof lists[i]);
    }
  }
  TransDataTo5HD<T>(lists[0], lists[1], params, site);
}

// Undocumented, but several operators call it.
template <typename T>
void TransDataTo5HDImpl(T* const* dst, T* const* src, const TransDataTo5HDParams& params, OWNERS_SITE) {
  TransDataTo5HD<T>(reinterpret_cast<const uint64_t*>(dst), reinterpret_cast<const uint64_t*>(src), params, site);
}

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, OWNERS_SITE) {
  TransposePlanes(owners::vec::Vector(dst, 16), owners::vec::Vector(src, 16), 1, 16, 16, site);
}

template <typename T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& /* scratch */,
               const TransposeParamsExt& p, OWNERS_SITE) {
  using namespace owners::vec;
  const uint32_t pixels = uint32_t{p.hSize} * p.wSize;
  switch (p.transposeType) {
    case TransposeType::TRANSPOSE_ND2ND_B16:
      return Transpose(dst, src, site);
    case TransposeType::TRANSPOSE_NCHW2NHWC:
      return TransposePlanes(Vector(dst), Vector(src), p.nSize, p.cSize, pixels, site);
    case TransposeType::TRANSPOSE_NHWC2NCHW:
      return TransposePlanes(Vector(dst), Vector(src), p.nSize, pixels, p.cSize, site);
    default:
      owners::Unsupported("Transpose of a fractal layout", site);
  }
}

}  // namespace AscendC
