// Loads of whole fractals: LoadData in two dimensions, its transposing and sparse forms, MX scales, and Fill.
#pragma once

#include "owners/cube/operand.h"

// The device compiler's name for the usual addrMode. Its `dec` would clash with that of <iostream>.
enum addr_cal_mode_t : uint8_t { inc };

namespace AscendC {

struct LoadData2DParams {
  LoadData2DParams() {}
  LoadData2DParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint8_t sid, uint16_t dstGap,
                   bool ifTranspose, uint8_t addrMode)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        sid(sid),
        dstGap(dstGap),
        ifTranspose(ifTranspose),
        addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint8_t sid = 0;
  uint16_t dstGap = 0;
  bool ifTranspose = false;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
  LoadData2DParamsV2() {}
  LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition, uint16_t mStep, uint16_t kStep,
                     int32_t srcStride, uint16_t dstStride, bool ifTranspose, uint8_t sid)
      : mStartPosition(mStartPosition),
        kStartPosition(kStartPosition),
        mStep(mStep),
        kStep(kStep),
        srcStride(srcStride),
        dstStride(dstStride),
        ifTranspose(ifTranspose),
        sid(sid) {}

  uint32_t mStartPosition = 0, kStartPosition = 0;
  uint16_t mStep = 0, kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

struct LoadData2DMxParams {
  LoadData2DMxParams() {}
  LoadData2DMxParams(uint16_t xStartPosition, uint16_t yStartPosition, uint8_t xStep, uint8_t yStep, uint16_t srcStride,
                     uint16_t dstStride)
      : xStartPosition(xStartPosition),
        yStartPosition(yStartPosition),
        xStep(xStep),
        yStep(yStep),
        srcStride(srcStride),
        dstStride(dstStride) {}

  uint16_t xStartPosition = 0, yStartPosition = 0;
  uint8_t xStep = 0, yStep = 0;
  uint16_t srcStride = 0, dstStride = 0;
};

struct LoadData2dTransposeParams {
  LoadData2dTransposeParams() {}
  LoadData2dTransposeParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap,
                            uint16_t dstFracGap, uint8_t addrMode = 0)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        dstGap(dstGap),
        dstFracGap(dstFracGap),
        addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0;
  uint8_t addrMode = 0;
};

struct LoadData2dTransposeParamsV2 {
  LoadData2dTransposeParamsV2() {}
  LoadData2dTransposeParamsV2(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride, uint16_t dstGap,
                              uint16_t dstFracGap, uint16_t srcFracGap, uint8_t addrMode = 0)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        dstGap(dstGap),
        dstFracGap(dstFracGap),
        srcFracGap(srcFracGap),
        addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
  uint8_t addrMode = 0;
};

template <typename T>
struct InitConstValueParams {
  InitConstValueParams() {}
  InitConstValueParams(uint16_t repeatTimes, uint16_t blockNum, uint16_t dstGap, T initValue)
      : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap), initValue(initValue) {}
  InitConstValueParams(uint16_t repeatTimes, T initValue) : repeatTimes(repeatTimes), initValue(initValue) {}

  uint16_t repeatTimes = 0, blockNum = 0, dstGap = 0;
  T initValue = T();
};

}  // namespace AscendC

namespace owners::cube {

void Load(Operand to, Operand from, const AscendC::LoadData2DParams& params, Site site);
void Load(Operand to, Operand from, const AscendC::LoadData2DParamsV2& params, Site site);
void LoadScales(Operand to, Operand from, const AscendC::LoadData2DMxParams& params, Site site);
void LoadSparse(Operand to, Operand from, Operand indices, const AscendC::LoadData2DParams& params, Site site);
void LoadTransposed(Operand to, Operand from, const AscendC::LoadData2dTransposeParams& params, Site site);
void LoadTransposed(Operand to, Operand from, const AscendC::LoadData2dTransposeParamsV2& params, Site site);
// The params hold the bits of the value.
void Fill(Operand to, const AscendC::InitConstValueParams<uint64_t>& params, Site site);

}  // namespace owners::cube

namespace AscendC {

template <typename T, template <typename> class Source>
void LoadData(const LocalTensor<T>& dst, const Source<T>& src, const LoadData2DParams& params, OWNERS_SITE) {
  owners::cube::Load(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), params, site);
}

template <typename T, template <typename> class Source>
void LoadData(const LocalTensor<T>& dst, const Source<T>& src, const LoadData2DParamsV2& params, OWNERS_SITE) {
  owners::cube::Load(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), params, site);
}

template <typename T, typename U = T>
void LoadData(const LocalTensor<U>& dst, const LocalTensor<T>& src, const LocalTensor<fp8_e8m0_t>& scales,
              const LoadData2DParamsV2& params, const LoadData2DMxParams& scaleParams, OWNERS_SITE) {
  owners::cube::Load(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), params, site);
  owners::cube::LoadScales(owners::cube::OperandOf(dst), owners::cube::OperandOf(scales), scaleParams, site);
}

template <typename T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParams& params, OWNERS_SITE) {
  owners::cube::LoadTransposed(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), params, site);
}

template <typename T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParamsV2& params, OWNERS_SITE) {
  owners::cube::LoadTransposed(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), params, site);
}

template <typename T = int8_t, typename U = uint8_t>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& indices,
                        const LoadData2DParams& params, OWNERS_SITE) {
  using owners::cube::OperandOf;
  owners::cube::LoadSparse(OperandOf(dst), OperandOf(src), OperandOf(indices), params, site);
}

template <typename T, typename U = T>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& p, OWNERS_SITE) {
  const uint64_t bits = owners::num::ToBits(static_cast<T>(p.initValue));
  owners::cube::Fill(owners::cube::OperandOf(dst), {p.repeatTimes, p.blockNum, p.dstGap, bits}, site);
}

template <typename T, typename U = T>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& params, OWNERS_SITE) {
  Fill(dst, params, site);
}

}  // namespace AscendC
