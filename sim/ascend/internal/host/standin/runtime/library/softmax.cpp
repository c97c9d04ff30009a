#include "sizing.h"

namespace owners::host {

void SoftMaxTilingRef::Set(const AscendC::tiling::SoftMaxTiling& value) const {
  if (plain_ != nullptr) *plain_ = value;
  if (fields_ != nullptr) fields_->OwnersAssign(value);
}

AscendC::tiling::SoftMaxTiling SoftMaxTilingRef::Get() const {
  if (plain_ != nullptr) return *plain_;
  AscendC::tiling::SoftMaxTiling value;
  fields_->SaveToBuffer(&value, sizeof(value));
  return value;
}

}  // namespace owners::host

namespace AscendC {

namespace {
using owners::host::HasRegisters;
using owners::host::RoundUp;

// Rows is a shape as the softmax functions see it. Sizes count floats.
struct Rows {
  // A row's sum or maximum fills a block of 32 bytes.
  Rows(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes)
      : length(shape.GetDim(shape.GetDimNum() - 1)),
        count(shape.GetShapeSize() / length),
        block(32 / totalBytes),
        halves(typeBytes == 2) {}
  Rows(const ge::Shape& shape, uint32_t typeBytes) : Rows(shape, typeBytes, typeBytes) {}

  bool Aligned() const { return count % 8 == 0 && length % 64 == 0; }
  // Halves are computed on in a copy of floats.
  uint32_t Widened() const { return halves ? length : 0; }

  uint32_t PerRow() const { return block + length + 64; }
  uint32_t PerGradientRow(bool onlySums) const { return PerRow() + 2 * Widened() + (halves || !onlySums ? block : 0); }
  uint32_t PerFlashRow(bool basic) const {
    return block + Widened() + 64 + (basic ? (length == 1024 ? 64 : 0) : (halves ? block : 0));
  }

  // The 950 needs at least this, whatever the type.
  uint32_t WithRegisters(uint32_t spare = 8) const { return count * (spare + length) + 256 + RoundUp(count, 8); }
  uint32_t UpdateWithRegisters() const {
    const uint32_t totals = halves && block == 8 ? 3 : 2;
    return RoundUp(count, 64) * (halves ? 2 : 1) + count * (totals * block + Widened());
  }

  // Fitting is how many rows a step has room for: all, or a multiple of the grain.
  uint32_t Fitting(uint32_t step, uint32_t grain = 8) const {
    return step >= count ? count : step > grain ? step - step % grain : step;
  }
  // For aligned shapes a step also divides the rows, and stays under 16K elements.
  uint32_t Even(uint32_t step) const {
    if (step <= 8 || !Aligned()) return step;
    while (count % step != 0) step -= 8;
    return Limited(step);
  }
  uint32_t Limited(uint32_t step) const {
    while (step * length >= 16384) step /= 2;
    return step;
  }

  tiling::SoftMaxTiling InStepsOf(uint32_t step) const {
    const uint32_t m = count, k = length, steps = step == 0 ? 0 : m / step, tail = step == 0 ? 0 : m % step;
    return {m,    k,     m * k,        m,     block, m * block, step,        k, step * k,
            step, block, step * block, steps, tail,  tail * k,  tail * block};
  }

  uint32_t length, count, block;
  bool halves;
};
}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool) {
  const Rows rows(shape, typeBytes);
  return sizeof(float) * std::max(rows.count * rows.PerRow(), HasRegisters() ? rows.WithRegisters() : 0);
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool) {
  const Rows rows(shape, typeBytes);
  if (!HasRegisters()) return sizeof(float) * rows.PerRow();
  return sizeof(float) * std::max(rows.count * (rows.block + rows.length), rows.WithRegisters());
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool onlySums, bool) {
  const Rows rows(shape, typeBytes);
  return sizeof(float) * rows.count * rows.PerGradientRow(onlySums);
}

uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool onlySums, bool) {
  const Rows rows(shape, typeBytes);
  return sizeof(float) *
         (HasRegisters() ? RoundUp(rows.count, 64) * (onlySums ? 1 : 2) : rows.PerGradientRow(onlySums));
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes, bool update,
                                     bool basicBlock, bool) {
  const Rows rows(shape, typeBytes, totalBytes);
  const bool basic = basicBlock && rows.Aligned();
  if (!HasRegisters()) return sizeof(float) * (basic ? rows.Limited(rows.count) : rows.count) * rows.PerFlashRow(basic);
  if (!update) return sizeof(float) * std::max(rows.WithRegisters(), rows.count * rows.PerRow());
  if (rows.count <= 2) return sizeof(float) * rows.UpdateWithRegisters();
  return sizeof(float) * rows.count * (basic ? rows.block + rows.Widened() + 64 : rows.PerFlashRow(false));
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes, bool update,
                                     bool basicBlock, bool denseTotals) {
  const Rows rows(shape, typeBytes, totalBytes);
  if (HasRegisters()) {
    const uint32_t first = std::max(rows.WithRegisters(basicBlock ? 4 : 8), rows.count * (rows.block + rows.length));
    return sizeof(float) * (update ? rows.UpdateWithRegisters() : first);
  }
  const bool basic = basicBlock && rows.length % 64 == 0;
  return sizeof(float) * rows.PerFlashRow(basic) * (denseTotals ? std::min(32 / typeBytes, rows.count) : basic ? 8 : 1);
}

void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                       owners::host::SoftMaxTilingRef tiling) {
  const Rows rows(shape, typeBytes);
  tiling.Set(rows.InStepsOf(rows.Even(rows.Fitting(scratchBytes / sizeof(float) / rows.PerRow()))));
}

void SoftMaxGradTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                           owners::host::SoftMaxTilingRef tiling, bool onlySums) {
  const Rows rows(shape, typeBytes);
  tiling.Set(rows.InStepsOf(rows.Even(rows.Fitting(scratchBytes / sizeof(float) / rows.PerGradientRow(onlySums)))));
}

void SoftMaxFlashV2TilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes, uint32_t scratchBytes,
                              owners::host::SoftMaxTilingRef tiling, bool, bool basicBlock, bool denseTotals) {
  const Rows rows(shape, typeBytes, totalBytes);
  const bool basic = basicBlock && rows.Aligned();
  const uint32_t step = scratchBytes / sizeof(float) / rows.PerFlashRow(basic);
  tiling.Set(
      rows.InStepsOf(rows.Fitting(basic ? rows.Even(rows.Fitting(step)) : step, denseTotals && rows.halves ? 16 : 8)));
}

bool IsBasicBlockInSoftMax(owners::host::SoftMaxTilingRef tiling, uint32_t typeBytes) {
  const tiling::SoftMaxTiling rows = tiling.Get();
  return rows.tailM == 0 && rows.srcK % 64 == 0 && rows.srcK * typeBytes >= 256 && rows.srcK < 2048;
}

}  // namespace AscendC
