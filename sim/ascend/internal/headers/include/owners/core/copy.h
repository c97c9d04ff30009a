// DataCopy and DataCopyPad.
#pragma once

#include "owners/core/copy_params.h"
#include "owners/core/tensor.h"
#include "owners/core/transfer.h"

namespace owners {

// A length that is no multiple of 32 bytes is rounded down, as on the device.
template <typename T>
Transfer ByCount(uint8_t* to, const uint8_t* from, uint32_t count) {
  return {"DataCopy", to, from, static_cast<uint32_t>(BytesOf<T>(count)) / kBlockBytes * kBlockBytes,
          1,          0,  0,    sizeof(T)};
}

// ByBlocksWithin is ByBlocks between local memories, two of which count in larger blocks. The bias table may take
// floats that are `widening` times as large as their source.
Transfer ByBlocksWithin(uint8_t* to, const uint8_t* from, const AscendC::DataCopyParams& params, Site site,
                        uint32_t widening = 1);

inline Transfer ByBlocks(uint8_t* to, const uint8_t* from, const AscendC::DataCopyParams& params, uint32_t alignment) {
  uint32_t size = params.blockLen * kBlockBytes;
  return {"DataCopy",
          to,
          from,
          size,
          params.blockCount,
          size + params.dstGap * kBlockBytes,
          size + params.srcGap * kBlockBytes,
          alignment};
}

inline Transfer Into(const LocalView& destination, Transfer transfer) {
  transfer.shared = destination.position == AscendC::TPosition::TSCM;
  return transfer;
}

// Unaligned is the geometry of a DataCopyPad: gaps count bytes in GM, and blocks of 32 in UB.
struct Unaligned {
  uint32_t blocks, size;
  int64_t fromGap, toGap;
  bool compact = false;
  const char* name = "DataCopyPad";
  Via via = Via::kTensor;
};

template <typename Params>
Unaligned GeometryOf(const Params& params, AscendC::PaddingMode mode) {
  return {params.blockCount, params.blockLen, params.srcStride, params.dstStride,
          mode == AscendC::PaddingMode::Compact};
}

template <typename T, typename Params>
Padding PaddingOf(const Params& params) {
  constexpr uint32_t size = sizeof(T);
  return {size, params.leftPadding * size, params.rightPadding * size, params.isPad, num::ToBits(params.paddingValue)};
}

void CopyInUnaligned(uint8_t* to, const uint8_t* from, const Unaligned& geometry, Padding padding, Site site);
void CopyOutUnaligned(uint8_t* to, const uint8_t* from, const Unaligned& geometry, Site site);

// Sliced is one side of a copy by slices. The tensor's shape stands in for a shapeValue of 0.
struct Sliced {
  uint8_t* data;
  const AscendC::SliceInfo* slices;
  AscendC::ShapeInfo shape;
};
void CopySlices(const Sliced& to, const Sliced& from, uint32_t dimensions, uint32_t elementSize, Site site);

}  // namespace owners

namespace AscendC {

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  owners::CopyIn(owners::Into(dst.View(), owners::ByCount<T>(dst.Data(), src.Data(), count)), {}, site);
}

template <typename T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  owners::CopyOut(owners::ByCount<T>(dst.Data(), src.Data(), count), site);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  owners::CopyWithin(owners::ByCount<T>(dst.Data(), src.Data(), count), site);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params, OWNERS_SITE) {
  owners::CopyIn(owners::Into(dst.View(), owners::ByBlocks(dst.Data(), src.Data(), params, sizeof(T))), {}, site);
}

template <typename T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OWNERS_SITE) {
  owners::CopyOut(owners::ByBlocks(dst.Data(), src.Data(), params, sizeof(T)), site);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OWNERS_SITE) {
  owners::CopyWithin(owners::ByBlocksWithin(dst.Data(), src.Data(), params, site), site);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const SliceInfo dstSlices[],
              const SliceInfo srcSlices[], uint32_t dimensions = 1, OWNERS_SITE) {
  owners::CopySlices({dst.Data(), dstSlices, dst.GetShapeInfo()}, {src.Data(), srcSlices, src.GetShapeInfo()},
                     dimensions, sizeof(T), site);
}

template <typename T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const SliceInfo dstSlices[],
              const SliceInfo srcSlices[], uint32_t dimensions = 1, OWNERS_SITE) {
  owners::CopySlices({dst.Data(), dstSlices, dst.GetShapeInfo()}, {src.Data(), srcSlices, src.GetShapeInfo()},
                     dimensions, sizeof(T), site);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& padding, OWNERS_SITE) {
  owners::CopyInUnaligned(dst.Data(), src.Data(), owners::GeometryOf(params, mode), owners::PaddingOf<T>(padding),
                          site);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<T>& padding, OWNERS_SITE) {
  owners::CopyInUnaligned(dst.Data(), src.Data(), owners::GeometryOf(params, mode), owners::PaddingOf<T>(padding),
                          site);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OWNERS_SITE) {
  owners::CopyOutUnaligned(dst.Data(), src.Data(), owners::GeometryOf(params, mode), site);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params, OWNERS_SITE) {
  owners::CopyOutUnaligned(dst.Data(), src.Data(), owners::GeometryOf(params, mode), site);
}

// Kernels call these two inner forms to copy between tensors of different types.
template <typename T>
void DataCopyPadGm2UBImpl(T* dst, T* src, const DataCopyExtParams& params, const DataCopyPadExtParams<T>& padding,
                          OWNERS_SITE) {
  owners::CopyInUnaligned(reinterpret_cast<uint8_t*>(dst), reinterpret_cast<uint8_t*>(src),
                          owners::GeometryOf(params, PaddingMode::Normal), owners::PaddingOf<T>(padding), site);
}

template <typename T>
void DataCopyPadUB2GMImpl(T* dst, T* src, const DataCopyExtParams& params, OWNERS_SITE) {
  owners::CopyOutUnaligned(reinterpret_cast<uint8_t*>(dst), reinterpret_cast<uint8_t*>(src),
                           owners::GeometryOf(params, PaddingMode::Normal), site);
}

template <typename T, TPosition pos = TPosition::MAX>
void SetPadValue(T value) {
  owners::CopySettings().hasPadValue = true;
  owners::CopySettings().padValue = owners::num::ToBits(value);
}

inline void SetLoopModePara(const LoopModeParams& params, DataCopyMVType direction) {
  owners::CopyState& state = owners::CopySettings();
  owners::Loop* loops = direction == DataCopyMVType::OUT_TO_UB ? state.loopsIn : state.loopsOut;
  loops[0] = {params.loop1Size, params.loop1DstStride, params.loop1SrcStride};
  loops[1] = {params.loop2Size, params.loop2DstStride, params.loop2SrcStride};
}

inline void ResetLoopModePara(DataCopyMVType direction) { SetLoopModePara({1, 1, 0, 0, 0, 0}, direction); }

template <typename T, uint8_t dim, const NdDmaConfig& config = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const MultiCopyParams<T, dim>& params,
              OWNERS_SITE) {
  const MultiCopyLoopInfo<dim>& loops = params.loopInfo;
  owners::Dimension dimensions[dim];
  for (int i = 0; i < dim; i++) {
    uint32_t left = config.loopLpSize == NdDmaConfig::unsetPad ? loops.loopLpSize[i] : config.loopLpSize;
    uint32_t right = config.loopRpSize == NdDmaConfig::unsetPad ? loops.loopRpSize[i] : config.loopRpSize;
    dimensions[i] = {loops.loopSrcStride[i], loops.loopDstStride[i], loops.loopSize[i], left, right};
  }
  owners::CopyInElements(dst.Data(), src.Data(), sizeof(T), dimensions, dim,
                         config.isNearestValueMode ? nullptr : &params.constantValue, site);
}

}  // namespace AscendC
