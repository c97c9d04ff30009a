// The tiling that host code hands to Matmul. Kernels and the host API share this file.
#pragma once

#include <stdint.h>

// clang-format off
#define OWNERS_CUBE_FIELDS(X, T)                                                                                  \
  X(T, usedCoreNum) X(T, M) X(T, N) X(T, Ka) X(T, Kb) X(T, singleCoreM) X(T, singleCoreN) X(T, singleCoreK)       \
  X(T, baseM) X(T, baseN) X(T, baseK) X(T, depthA1) X(T, depthB1) X(T, stepM) X(T, stepN) X(T, isBias)            \
  X(T, transLength) X(T, iterateOrder) X(T, shareMode) X(T, shareL1Size) X(T, shareL0CSize) X(T, shareUbSize)     \
  X(T, batchM) X(T, batchN) X(T, singleBatchM) X(T, singleBatchN) X(T, stepKa) X(T, stepKb) X(T, depthAL1CacheUB) \
  X(T, depthBL1CacheUB) X(T, dbL0A) X(T, dbL0B) X(T, dbL0C) X(T, ALayoutInfoB) X(T, ALayoutInfoS)                 \
  X(T, ALayoutInfoN) X(T, ALayoutInfoG) X(T, ALayoutInfoD) X(T, BLayoutInfoB) X(T, BLayoutInfoS)                  \
  X(T, BLayoutInfoN) X(T, BLayoutInfoG) X(T, BLayoutInfoD) X(T, CLayoutInfoB) X(T, CLayoutInfoS1)                 \
  X(T, CLayoutInfoN) X(T, CLayoutInfoG) X(T, CLayoutInfoS2) X(T, BatchNum) X(T, mxTypePara)
// clang-format on

#define OWNERS_PLAIN_FIELD(Type, name) Type name = {};

namespace AscendC::tiling {
struct alignas(8) TCubeTiling {
  OWNERS_CUBE_FIELDS(OWNERS_PLAIN_FIELD, int32_t)
};
}  // namespace AscendC::tiling

namespace owners::mm {

constexpr int64_t Count(int64_t size, int64_t unit) { return (size + unit - 1) / unit; }

// Room is the bytes of each buffer that Matmul may use.
struct Room {
  int64_t l1, l0a, l0b;
};

// FillBuffers completes a tiling that has its shapes and base block. It returns false if one block of A and one of B do
// not fit. Steps in M and N stay 1, which gives the plainest order of blocks.
template <typename Tiling>
constexpr bool FillBuffers(Tiling& tiling, int64_t bitsA, int64_t bitsB, const Room& room) {
  constexpr int64_t kMaxStep = 4;
  const int64_t a = bitsA * tiling.baseM * tiling.baseK / 8, b = bitsB * tiling.baseN * tiling.baseK / 8;
  tiling.dbL0A = 2 * a <= room.l0a ? 2 : 1;
  tiling.dbL0B = 2 * b <= room.l0b ? 2 : 1;
  tiling.dbL0C = tiling.stepM = tiling.stepN = 1;
  const int64_t pairs = room.l1 / (a + b), needed = Count(tiling.singleCoreK, tiling.baseK);
  const int64_t copies = pairs >= 2 ? 2 : 1;
  int64_t step = pairs / copies < needed ? pairs / copies : needed;
  if (step > kMaxStep) step = kMaxStep;
  tiling.stepKa = tiling.stepKb = step;
  tiling.depthA1 = tiling.depthB1 = step * copies;
  tiling.shareL1Size = step * copies * (a + b);
  tiling.shareL0CSize = tiling.baseM * tiling.baseN * sizeof(float);
  return a <= room.l0a && b <= room.l0b && pairs > 0;
}

}  // namespace owners::mm
