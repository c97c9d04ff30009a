// The copy engines, without element types. The tensor API and the C API both end here.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/launch.h"

namespace owners {

// Transfer moves `blocks` runs of `size` bytes. Strides are in bytes, from start to start.
struct Transfer {
  const char* name;
  uint8_t* to;
  const uint8_t* from;
  uint32_t size;
  uint32_t blocks = 1;
  int64_t toStride = 0, fromStride = 0;
  // The GM address must be a multiple of this.
  uint32_t globalAlignment = 1;
  Via via = Via::kTensor;
  // Whether the destination is at position TSCM, which is the part of L1 that a vector core may fill from GM.
  bool shared = false;
};

// CoreFills says whether this kind of core copies between GM and a local memory. The other kind skips the call.
inline bool CoreFills(const void* local, bool shared = false) {
  return shared || OnCubeCore() == (SpaceOf(local) > Space::kUB);
}

// Padding says what surrounds each block that is copied in. Whatever remains up to 32 bytes is filled too.
struct Padding {
  uint32_t elementSize = 1;
  uint32_t leftBytes = 0, rightBytes = 0;
  // `value` holds one element's bits.
  bool hasValue = false;
  uint64_t value = 0;
  // Compact fills only after the last block.
  bool compact = false;
};

void CopyIn(const Transfer& transfer, const Padding& padding, Site site);
void CopyOut(const Transfer& transfer, Site site);
// CopyWithin copies between local memories. A cube core writes the UB of the vector core that `subBlock` names.
void CopyWithin(const Transfer& transfer, Site site, uint32_t subBlock = 0);
// FillOut writes `count` elements of `size` bytes to GM, each with the bits of `value`.
void FillOut(const char* name, uint8_t* to, uint64_t count, uint64_t value, uint32_t size, Site site);

// Dimension is one loop of a copy by elements. Strides count elements.
struct Dimension {
  uint64_t fromStride;
  uint32_t toStride, size, left, right;
};
// CopyInElements pads with the element at `value`, or if that is null with the nearest one.
void CopyInElements(uint8_t* to, const uint8_t* from, uint32_t elementSize, const Dimension* dimensions, int count,
                    const void* value, Site site);

// Loop repeats every copy in one direction. Strides are in bytes.
struct Loop {
  uint32_t count = 1;
  uint64_t toStride = 0, fromStride = 0;
};

enum class Atomic : uint8_t { kNone, kAdd, kMax, kMin };

// CopyState holds the settings of one core's copy engines.
struct CopyState {
  Loop loopsIn[2], loopsOut[2];
  bool hasPadValue = false;
  uint64_t padValue = 0;
  Atomic atomic = Atomic::kNone;
  void (*combine)(Atomic, uint8_t* to, const uint8_t* from, size_t size) = nullptr;
  uint32_t atomicSize = 1;
  Site atomicSetAt = Site::Nowhere();
};
CopyState& CopySettings();

}  // namespace owners
