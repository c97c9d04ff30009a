#include "sizing.h"

namespace AscendC {

namespace {
// Rows is a shape as SoftMax sees it. Sizes count floats.
struct Rows {
  Rows(const ge::Shape& shape, uint32_t typeBytes)
      : length(shape.GetDim(shape.GetDimNum() - 1)), count(shape.GetShapeSize() / length), block(32 / typeBytes) {}

  uint32_t PerRow() const { return block + length + 64; }
  // The 950 needs at least this, whatever the type.
  uint32_t WithRegisters() const { return count * (8 + length) + 256 + (count + 7) / 8 * 8; }

  uint32_t length, count, block;
};
}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool) {
  const Rows rows(shape, typeBytes);
  return sizeof(float) * std::max(rows.count * rows.PerRow(), owners::host::HasRegisters() ? rows.WithRegisters() : 0);
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool) {
  const Rows rows(shape, typeBytes);
  if (!owners::host::HasRegisters()) return sizeof(float) * rows.PerRow();
  return sizeof(float) * std::max(rows.count * (rows.block + rows.length), rows.WithRegisters());
}

void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                       tiling::SoftMaxTiling& tiling) {
  const Rows rows(shape, typeBytes);
  const uint32_t m = rows.count, k = rows.length, block = rows.block;
  // A step takes the rows that fit, in eights. For aligned shapes it also divides the rows, and stays under 16K
  // elements.
  uint32_t step = std::min<uint32_t>(m, scratchBytes / sizeof(float) / rows.PerRow());
  if (step > 8 && step < m) step -= step % 8;
  if (step > 8 && m % 8 == 0 && k % 64 == 0) {
    while (m % step != 0) step -= 8;
    while (step * k >= 16384) step /= 2;
  }
  const uint32_t steps = step == 0 ? 0 : m / step, tail = step == 0 ? 0 : m % step;
  tiling = {m,    k,     m * k,        m,     block, m * block, step,        k, step * k,
            step, block, step * block, steps, tail,  tail * k,  tail * block};
}

}  // namespace AscendC
