// LoadData in three dimensions. It unfolds an image into a matrix that has a row for each position of a filter, and
// loads a part of that matrix.
#pragma once

#include "owners/cube/operand.h"

namespace owners::cube {

// Unfolding is LoadData3DParamsV2 without its type.
struct Unfolding {
  uint16_t l1H = 0, l1W = 0, channelSize = 0, kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
  uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1, dilationFilterW = 1, dilationFilterH = 1;
  bool enTranspose = false, enSmallK = false, filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
  // Left, right, top and bottom.
  uint8_t padList[4] = {};
};

// ImageState holds the registers that these loads read.
struct ImageState {
  struct Shape {
    bool known = false;
    uint16_t height = 0, width = 0;
    uint8_t padding[4] = {};
  } shapes[2];
  bool hasPadValue = false;
  uint64_t padValue = 0;
  uint32_t boundary = 0;
  // A load repeats along m, or else along k. The stride counts fractals, and so does dstStride.
  uint16_t repeatStride = 0, dstStride = 0;
  uint8_t repeats = 1;
  bool repeatsAlongK = false;
};
inline thread_local ImageState imageState;

// Without `strided` the fractals of the result are dense.
void LoadImage(Operand to, Operand from, const Unfolding& unfolding, bool strided, Site site);

}  // namespace owners::cube

namespace AscendC {

inline constexpr int32_t PAD_SIZE = 4;

template <typename T>
struct LoadData3DParamsV2 : owners::cube::Unfolding {
  LoadData3DParamsV2() {}
  LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width, uint16_t channels, uint16_t k,
                     uint16_t m, uint16_t kStart, uint16_t mStart, uint8_t stepW, uint8_t stepH, uint8_t sizeW,
                     uint8_t sizeH, uint8_t dilationW, uint8_t dilationH, bool transpose, bool smallK, T pad,
                     bool widerBy256 = false, bool higherBy256 = false, bool right = false)
      : Unfolding{height,
                  width,
                  channels,
                  k,
                  m,
                  kStart,
                  mStart,
                  stepW,
                  stepH,
                  sizeW,
                  sizeH,
                  dilationW,
                  dilationH,
                  transpose,
                  smallK,
                  widerBy256,
                  higherBy256,
                  right,
                  {pads[0], pads[1], pads[2], pads[3]}},
        padValue(pad) {}

  T padValue = T();
};

struct LoadData3DParamsV2Pro {
  LoadData3DParamsV2Pro() {}
  LoadData3DParamsV2Pro(uint16_t channelSize, bool enTranspose, bool enSmallK, bool filterSizeW, bool filterSizeH,
                        bool fMatrixCtrl, uint64_t extConfig, uint64_t filterConfig)
      : channelSize(channelSize),
        enTranspose(enTranspose),
        enSmallK(enSmallK),
        filterSizeW(filterSizeW),
        filterSizeH(filterSizeH),
        fMatrixCtrl(fMatrixCtrl),
        extConfig(extConfig),
        filterConfig(filterConfig) {}

  uint16_t channelSize = 0;
  bool enTranspose = false, enSmallK = false, filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
  uint64_t extConfig = 0, filterConfig = 0x010101010101;
};

struct LoadDataRepeatParam {
  LoadDataRepeatParam() {}
  LoadDataRepeatParam(uint16_t repeatStride, uint8_t repeatTime, uint8_t repeatMode, uint16_t dstStride = 0)
      : repeatStride(repeatStride), repeatTime(repeatTime), repeatMode(repeatMode), dstStride(dstStride) {}

  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1, repeatMode = 0;
  uint16_t dstStride = 0;
};
struct LoadDataRepeatParamWithStride : LoadDataRepeatParam {
  using LoadDataRepeatParam::LoadDataRepeatParam;
};

struct IsResetLoad3dConfig {
  bool isSetFMatrix = true, isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG = {};

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

inline void SetFmatrix(uint16_t height, uint16_t width, const uint8_t pads[PAD_SIZE], FmatrixMode side) {
  owners::cube::imageState.shapes[static_cast<int>(side)] = {true, height, width, {pads[0], pads[1], pads[2], pads[3]}};
}

template <typename T>
void SetLoadDataPaddingValue(T value) {
  owners::cube::imageState.hasPadValue = true;
  owners::cube::imageState.padValue = owners::num::ToBits(value);
}

inline void SetLoadDataBoundary(uint32_t bytes) { owners::cube::imageState.boundary = bytes; }

inline void SetLoadDataRepeat(const LoadDataRepeatParam& params) {
  owners::cube::ImageState& state = owners::cube::imageState;
  state.repeatStride = params.repeatStride;
  state.dstStride = params.dstStride;
  state.repeats = params.repeatTime;
  state.repeatsAlongK = params.repeatMode == 1;
}
inline void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride& params) { SetLoadDataRepeat(params); }

#define OWNERS_IMAGE_LOAD(Name, strided)                                                                         \
  template <typename T, const IsResetLoad3dConfig& config = IS_RESER_LOAD3D_DEFAULT_CONFIG, typename U = T>      \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2<U>& p, OWNERS_SITE) { \
    if (config.isSetFMatrix) SetFmatrix(p.l1H, p.l1W, p.padList, FmatrixMode::FMATRIX_LEFT);                     \
    if (config.isSetPadding) SetLoadDataPaddingValue(p.padValue);                                                \
    owners::cube::LoadImage(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), p, strided, site);       \
  }
OWNERS_IMAGE_LOAD(LoadData, false)
OWNERS_IMAGE_LOAD(LoadDataWithStride, true)
#undef OWNERS_IMAGE_LOAD

template <typename T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LoadData3DParamsV2Pro& p, OWNERS_SITE) {
  const auto extent = [&](int field) { return static_cast<uint16_t>(p.extConfig >> 16 * field); };
  const auto filter = [&](int field) { return static_cast<uint8_t>(p.filterConfig >> 8 * field); };
  owners::cube::LoadImage(
      owners::cube::OperandOf(dst), owners::cube::OperandOf(src),
      {0, 0, p.channelSize, extent(0), extent(1), extent(2), extent(3), filter(0), filter(1), filter(2), filter(3),
       filter(4), filter(5), p.enTranspose, p.enSmallK, p.filterSizeW, p.filterSizeH, p.fMatrixCtrl},
      owners::cube::imageState.dstStride != 0, site);
}

}  // namespace AscendC
