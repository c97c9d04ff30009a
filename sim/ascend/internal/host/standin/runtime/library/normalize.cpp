// The sizes for the normalizing libraries, on the chip with registers. Those of the 910B are not simulated.
#include "sizing.h"

namespace AscendC {

namespace {
void Require950(const char* name) {
  if (!owners::host::HasRegisters()) owners::host::Lacks(name);
}

uint32_t LastExtent(const ge::Shape& shape) { return shape.GetDim(shape.GetDimNum() - 1); }

// PartialSums is the room for one sum of each 64 floats, in whole registers of halves.
uint32_t PartialSums(uint32_t registers) { return (registers + 127) / 128 * 128; }
}  // namespace

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape&, uint32_t, uint32_t, bool, bool, uint32_t& max, uint32_t& min) {
  Require950(__func__);
  max = min = 0;
}

void GetNormalizeMaxMinTmpSize(const ge::Shape&, uint32_t, uint32_t, bool, bool, bool, uint32_t& max, uint32_t& min) {
  Require950(__func__);
  max = min = 0;
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t, bool, uint32_t& max, uint32_t& min) {
  Require950(__func__);
  max = min = sizeof(float) * (LastExtent(shape) + PartialSums(owners::host::FloorPowerOfTwo(LastExtent(shape)) / 64));
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& shape, uint32_t, bool, bool givesRstd, bool, uint32_t& max,
                               uint32_t& min) {
  Require950(__func__);
  max = min = sizeof(float) * (PartialSums((LastExtent(shape) + 63) / 64) + shape.GetDim(0) * (givesRstd ? 1 : 2));
}

void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t, uint32_t, bool, bool,
                              tiling::LayerNormSeparateTiling& tiling) {
  Require950(__func__);
  // A row is summed as a head, whose length is a power of two, and the rest folded onto it.
  tiling.rLength = LastExtent(shape);
  tiling.rHeadLength = std::max(64u, owners::host::FloorPowerOfTwo(tiling.rLength));
  tiling.oneTmpSize = __builtin_ctz(tiling.rHeadLength);
  const float cover = tiling.rHeadLength * (tiling.rHeadLength < tiling.rLength ? 2 : 1);
  tiling.k2Rec = 1 / cover;
  tiling.k2RRec = cover / tiling.rLength;
}

}  // namespace AscendC
