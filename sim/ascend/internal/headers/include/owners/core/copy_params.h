// The parameters of DataCopy and DataCopyPad.
#pragma once

#include "owners/core/language.h"

namespace AscendC {

struct DataCopyParams {
  DataCopyParams() {}
  DataCopyParams(uint16_t count, uint16_t length, uint16_t sourceGap, uint16_t destinationGap)
      : blockCount(count), blockLen(length), srcGap(sourceGap), dstGap(destinationGap) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  union {
    uint16_t srcGap = 0;
    uint16_t srcStride;
  };
  union {
    uint16_t dstGap = 0;
    uint16_t dstStride;
  };
};

struct DataCopyExtParams {
#if __NPU_ARCH__ == 3510
  using Gap = int64_t;
#else
  using Gap = uint32_t;
#endif
  DataCopyExtParams() {}
  DataCopyExtParams(uint16_t count, uint32_t length, Gap sourceGap, Gap destinationGap, uint32_t reserved)
      : blockCount(count), blockLen(length), srcStride(sourceGap), dstStride(destinationGap), rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

template <typename T>
struct DataCopyPadExtParams {
  DataCopyPadExtParams() {}
  DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
      : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue = T();
};

// Its paddingValue is the element's bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

enum class PaddingMode : uint8_t { Normal, Compact };
enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

struct LoopModeParams {
  uint32_t loop1Size = 0;
  uint32_t loop2Size = 0;
  uint64_t loop1SrcStride = 0;
  uint64_t loop1DstStride = 0;
  uint64_t loop2SrcStride = 0;
  uint64_t loop2DstStride = 0;

  LoopModeParams() {}
  LoopModeParams(uint32_t inner, uint32_t outer, uint64_t innerSource, uint64_t innerDestination, uint64_t outerSource,
                 uint64_t outerDestination)
      : loop1Size(inner),
        loop2Size(outer),
        loop1SrcStride(innerSource),
        loop1DstStride(innerDestination),
        loop2SrcStride(outerSource),
        loop2DstStride(outerDestination) {}
};

// SliceInfo picks bursts along one dimension, from startIndex to endIndex inclusive, with a gap of
// `stride` elements between them. A burst counts blocks of 32 bytes in dimension 0, and is 1 elsewhere.
struct SliceInfo {
  SliceInfo() {}
  SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t burst, uint32_t size = 0)
      : startIndex(start), endIndex(end), stride(gap), burstLen(burst), shapeValue(size) {}

  uint32_t startIndex = 0;
  uint32_t endIndex = 31;
  uint32_t stride = 0;
  uint32_t burstLen = 32;
  uint32_t shapeValue = 0;
};

struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xffff;
  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad;
  uint16_t loopRpSize = unsetPad;
  bool ascOptimize = false;
};
using MultiCopyConfig = NdDmaConfig;
inline constexpr NdDmaConfig kDefaultNdDmaConfig = {};
inline constexpr NdDmaConfig kDefaultMultiCopyConfig = {};

// Dimension 0 is the innermost. Everything counts elements.
template <uint8_t dim>
struct MultiCopyLoopInfo {
  static_assert(dim >= 1 && dim <= 5, "a copy has from 1 to 5 dimensions");
  uint64_t loopSrcStride[dim] = {};
  uint32_t loopDstStride[dim] = {};
  uint32_t loopSize[dim] = {};
  uint8_t loopLpSize[dim] = {};
  uint8_t loopRpSize[dim] = {};
};
template <uint8_t dim>
using NdDmaLoopInfo = MultiCopyLoopInfo<dim>;

template <typename T, uint8_t dim>
struct MultiCopyParams {
  MultiCopyLoopInfo<dim> loopInfo;
  T constantValue;
};
template <typename T, uint8_t dim>
using NdDmaParams = MultiCopyParams<T, dim>;

}  // namespace AscendC
