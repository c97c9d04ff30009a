// Library calls that fill, spread or choose elements without computing on them.
#pragma once

#include "owners/core/transfer.h"
#include "owners/library/call.h"
#include "owners/vector/fill.h"

// Operators embed this in their tiling data, also where they never transpose.
struct ConfusionTransposeTiling {
  uint32_t param0 = 0, param1 = 0, param2 = 0, param3 = 0, param4 = 0, param5 = 0, param6 = 0, param7 = 0, param8 = 0,
           param9 = 0, param10 = 0, param11 = 0, param12 = 0, param13 = 0, param14 = 0, param15 = 0, param16 = 0,
           param17 = 0;
};

namespace AscendC {

namespace tiling {
using ::ConfusionTransposeTiling;
}

struct BroadcastTiling {
  uint32_t oriRank = 0;
};

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

}  // namespace AscendC

namespace owners::lib {

template <typename T>
void Spread(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[], const uint32_t srcShape[],
            uint32_t rank, Site site) {
  uint32_t dstCount = 1, srcCount = 1;
  for (uint32_t axis = 0; axis < rank; axis++) {
    dstCount *= dstShape[axis];
    srcCount *= srcShape[axis];
  }
  if (srcCount == 0) return;
  Call call("Broadcast", site);
  const Matrix<T> from = call.Read(src, {srcCount}, sizeof(T)), to = call.Write(dst, {dstCount});
  for (uint32_t i = 0; i < dstCount; i++) {
    uint32_t source = 0;
    for (uint32_t axis = rank, rest = i, pitch = 1; axis-- > 0; rest /= dstShape[axis], pitch *= srcShape[axis]) {
      source += rest % dstShape[axis] % srcShape[axis] * pitch;
    }
    MoveBytes(to.At(i), from.At(source), sizeof(T));
  }
}

// Alternative gives the elements of an argument that is a tensor or one number.
template <typename T>
class Alternative {
 public:
  template <typename Argument>
  Alternative(Call& call, const Argument& argument, Shape shape) {
    if constexpr (vec::kIsTensor<Argument>) {
      matrix_ = call.Read(argument, shape);
    } else {
      scalar_ = num::ToBits(static_cast<T>(argument));
    }
  }
  void CopyTo(Bytes to, uint32_t column, uint32_t row) const {
    if (matrix_.bytes.data == nullptr) return Put(to, scalar_, sizeof(T), kDefined);
    MoveBytes(to, matrix_.At(column, row), sizeof(T));
  }

 private:
  Matrix<T> matrix_ = {};
  uint64_t scalar_ = 0;
};

// Choose looks at a whole element of `flags` for each result.
template <typename T, typename Flag, typename A, typename B>
void Choose(const char* name, const LocalTensor<T>& dst, const A& ifSet, const B& ifClear,
            const LocalTensor<Flag>& flags, Shape shape, uint32_t flagPitch, Site site) {
  Call call(name, site);
  const Alternative<T> set(call, ifSet, shape), clear(call, ifClear, shape);
  const auto choice =
      call.Read(flags.template ReinterpretCast<num::Unsigned<Flag>>(), {shape.columns, shape.rows, flagPitch});
  const Matrix<T> to = call.Write(dst, shape);
  for (uint32_t row = 0; row < shape.rows; row++) {
    for (uint32_t column = 0; column < shape.columns; column++) {
      const Real flag = choice.Get(column, row);
      (flag.value != 0 ? set : clear).CopyTo(to.At(column, row), column, row);
      if (flag.taint != kDefined) SetTaint(to.At(column, row), sizeof(T), flag.taint);
    }
  }
}

// The device fills spare UB with the value and copies that out.
inline void FillGlobal(const char* name, uint8_t* data, uint64_t count, uint64_t value, uint32_t size, Site site) {
  AlsoOrders(PIPE_V, PIPE_MTE3);
  FillOut(name, data, count, value, size, site);
}

}  // namespace owners::lib

#define OWNERS_BROADCAST(Name)                                                               \
  template <typename T, int32_t kRank, int32_t kAxis, bool = false>                          \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[], \
            const uint32_t srcShape[], const owners::lib::Scratch& = {}, OWNERS_SITE) {      \
    owners::lib::Spread(dst, src, dstShape, srcShape, kRank, site);                          \
  }

#define OWNERS_SELECT_BY_BYTES(Name)                                                                           \
  template <typename T, typename Flag, bool = true, typename A, typename B>                                    \
  void Name(const LocalTensor<T>& dst, const A& a, const B& b, const LocalTensor<Flag>& flags,                 \
            const owners::lib::Scratch&, const SelectWithBytesMaskShapeInfo& info, OWNERS_SITE) {              \
    owners::lib::Choose(#Name, dst, b, a, flags, {info.srcLastAxis, info.firstAxis}, info.maskLastAxis, site); \
  }

#define OWNERS_FILL_GLOBAL(Name, fenced)                                                                \
  template <typename T>                                                                                 \
  void Name(const GlobalTensor<T>& dst, uint64_t count, std::common_type_t<T> value = 0, OWNERS_SITE) { \
    owners::lib::FillGlobal(#Name, dst.Data(), count, owners::num::ToBits(value), sizeof(T), site);     \
    if (fenced) owners::Barrier(PIPE_MTE3);                                                             \
  }

#define OWNERS_PROGRESSION(Name)                                                                               \
  template <typename T>                                                                                        \
  void Name(const LocalTensor<T>& dst, std::common_type_t<T> first, std::common_type_t<T> step, int32_t count, \
            OWNERS_SITE) {                                                                                     \
    const owners::lib::Fence fence;                                                                            \
    owners::vec::Sequence<T>(owners::vec::Counted(#Name, site, count), dst, {}, first, step);                  \
  }

namespace AscendC {

OWNERS_BROADCAST(Broadcast)
OWNERS_SELECT_BY_BYTES(Select)
OWNERS_FILL_GLOBAL(Fill, true)
OWNERS_FILL_GLOBAL(InitOutput, false)
OWNERS_PROGRESSION(Arange)

// The names that these had in earlier releases.
OWNERS_BROADCAST(BroadCast)
OWNERS_SELECT_BY_BYTES(SelectWithBytesMask)
OWNERS_FILL_GLOBAL(InitGlobalMemory, true)
OWNERS_PROGRESSION(ArithProgression)

template <typename T, int = -1, uint32_t* = nullptr, uint32_t* = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t*, const uint32_t*, bool paddedRows, BroadcastTiling& tiling,
                            OWNERS_SITE) {
  if (paddedRows) owners::Unsupported("Broadcast with srcInnerPad", site);
  tiling.oriRank = rank;
}

template <typename T, int = -1, uint32_t* = nullptr, uint32_t* = nullptr, bool = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape, const uint32_t* srcShape,
               const BroadcastTiling* tiling, OWNERS_SITE) {
  owners::lib::Spread(dst, src, dstShape, srcShape, tiling->oriRank, site);
}

template <typename T, typename A, typename B, typename Flag>
void Where(const LocalTensor<T>& dst, const A& a, const B& b, const LocalTensor<Flag>& flags, uint32_t count,
           OWNERS_SITE) {
  owners::lib::Choose("Where", dst, a, b, flags, {count}, count, site);
}

}  // namespace AscendC
