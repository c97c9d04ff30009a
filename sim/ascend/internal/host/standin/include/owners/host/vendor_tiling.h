// The tiling structs of the vendor's libraries. Each comes twice: for use in BEGIN_TILING_DATA_DEF, and plain.
// The first form has its name in namespace optiling only after library_names.h.
#pragma once

#include "owners/host/tiling_data.h"
#include "owners/matmul/cube_tiling.h"

// clang-format off
#define OWNERS_SOFTMAX_FIELDS(X, T)                                                                        \
  X(T, srcM) X(T, srcK) X(T, srcSize) X(T, outMaxM) X(T, outMaxK) X(T, outMaxSize) X(T, splitM) X(T, splitK) \
  X(T, splitSize) X(T, reduceM) X(T, reduceK) X(T, reduceSize) X(T, rangeM) X(T, tailM) X(T, tailSplitSize)  \
  X(T, tailReduceSize)

#define OWNERS_LAYER_NORM_FIELDS(X, T)                                                                              \
  X(T, aLength) X(T, rLength) X(T, halfAddRepeatTimes) X(T, rHeadLength) X(float, k2Rec) X(float, k2RRec)           \
  X(T, inputXSize) X(T, meanVarSize) X(T, numberOfTmpBuf) X(T, varianceTmpTensorPos) X(T, varianceTmpTensorSize)    \
  X(T, tmpBufSize) X(T, oneTmpSize) X(T, firstTmpStartPos) X(T, secondTmpStartPos) X(T, thirdTmpStartPos)           \
  X(T, loopRound) X(T, inputRoundSize) X(T, inputTailSize) X(T, inputTailPos) X(T, meanVarRoundSize)                \
  X(T, meanVarTailSize) X(T, meanVarTailPos) X(T, arCurLength) X(T, aCurLength) X(float, rValueBack)
// clang-format on

// Only the vendor's own library reads such a struct, so its size is all that matters.
#define OWNERS_OPAQUE_FIELDS(X, T) X(T, words)

#define OWNERS_ASSIGN_FIELD(Type, name) set_##name(plain.name);
#define OWNERS_HOST_TILING(Struct, FIELDS, Type)                                                \
  namespace optiling::library {                                                                 \
  BEGIN_TILING_DATA_DEF(Struct)                                                                 \
  FIELDS(TILING_DATA_FIELD_DEF, Type)                                                           \
  void OwnersAssign(const AscendC::tiling::Struct& plain) { FIELDS(OWNERS_ASSIGN_FIELD, Type) } \
  bool ownersVendors_ = OwnersMarkVendors();                                                    \
  END_TILING_DATA_DEF                                                                           \
  }
#define OWNERS_VENDOR_TILING(Struct, FIELDS, Type) \
  namespace AscendC::tiling {                      \
  struct alignas(8) Struct {                       \
    FIELDS(OWNERS_PLAIN_FIELD, Type)               \
  };                                               \
  }                                                \
  OWNERS_HOST_TILING(Struct, FIELDS, Type)

namespace owners::host {
template <size_t count>
struct Words {
  uint32_t values[count];
};
}  // namespace owners::host

OWNERS_HOST_TILING(TCubeTiling, OWNERS_CUBE_FIELDS, int32_t)
OWNERS_VENDOR_TILING(SoftMaxTiling, OWNERS_SOFTMAX_FIELDS, uint32_t)
OWNERS_VENDOR_TILING(LogSoftMaxTiling, OWNERS_SOFTMAX_FIELDS, uint32_t)
OWNERS_VENDOR_TILING(TopkTiling, OWNERS_OPAQUE_FIELDS, ::owners::host::Words<28>)
OWNERS_VENDOR_TILING(LayerNormSeparateTiling, OWNERS_LAYER_NORM_FIELDS, uint32_t)
OWNERS_VENDOR_TILING(ConfusionTransposeTiling, OWNERS_OPAQUE_FIELDS, ::owners::host::Words<18>)
