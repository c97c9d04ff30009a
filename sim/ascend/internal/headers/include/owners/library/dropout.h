// DropOut keeps the elements that a mask marks, and scales them up to make good the others.
#pragma once

#include "owners/library/call.h"

namespace AscendC {

struct DropOutShapeInfo {
  uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

// A mask has a byte or a bit for each element. In the misaligned modes, its rows are padded.
inline constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1, DROPOUT_MODE_BYTE_ALIGN = 2, DROPOUT_MODE_BIT_ALIGN = 3,
                          DROPOUT_MODE_BIT_MISALIGN = 4;

}  // namespace AscendC

namespace owners::lib {

// With mode 0, the shapes say which one is meant.
template <typename T>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask, float keep,
             const AscendC::DropOutShapeInfo& info, uint32_t mode, Site site) {
  using namespace AscendC;
  const uint32_t rows = info.firstAxis, columns = info.srcLastAxis;
  const bool bits = mode == 0 ? columns > info.maskLastAxis : mode >= DROPOUT_MODE_BIT_ALIGN;
  const bool padded = mode != DROPOUT_MODE_BYTE_ALIGN && mode != DROPOUT_MODE_BIT_ALIGN;
  const uint32_t perByte = bits ? 8 : 1;
  const Shape marked = padded ? Shape{(columns + perByte - 1) / perByte, rows, info.maskLastAxis}
                              : Shape{(rows * columns + perByte - 1) / perByte};
  Call call("DropOut", site);
  const Matrix<uint8_t> marks = call.Read(mask, marked);
  const Matrix<T> x = call.Read(src, {columns, rows}), y = call.Write(dst, {columns, rows});
  const Real factor = static_cast<double>(static_cast<T>(1 / keep));
  for (uint32_t row = 0; row < rows; row++) {
    for (uint32_t i = 0; i < columns; i++) {
      const uint32_t place = padded ? i : row * columns + i;
      const Real mark = marks.Get(place / perByte, padded ? row : 0);
      // A byte multiplies its element, and a bit selects it.
      const bool dropped = bits && (static_cast<uint32_t>(mark.value) >> place % 8 & 1) == 0;
      y.Set(dropped ? mark.With(0) : x.Get(i, row) * (bits ? mark.With(1) : mark) * factor, i, row);
    }
  }
}

}  // namespace owners::lib

namespace AscendC {

// Ours needs nothing prepared.
template <typename T>
void DropOutBitModeInit(const LocalTensor<T>&) {}

OWNERS_LIBRARY_CALL(DropOut, (typename T, bool = false, uint32_t kMode = 0),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask),
                    (float keepProb, const DropOutShapeInfo& info, OWNERS_SITE),
                    owners::lib::DropOut(dst, src, mask, keepProb, info, kMode, site))

}  // namespace AscendC
