// Calls that fill a tensor, or copy within UB under a mask.
#pragma once

#include "owners/vector/map.h"

namespace AscendC {

struct CopyRepeatParams {
  constexpr CopyRepeatParams() {}
  constexpr CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat)
      : dstStride(dstBlock), srcStride(srcBlock), dstRepeatSize(dstRepeat), srcRepeatSize(srcRepeat) {}

  uint16_t dstStride = DEFAULT_BLK_STRIDE, srcStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE, srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() {}
  constexpr BrcbRepeatParams(uint16_t dstBlock, uint16_t dstRepeat) : dstBlkStride(dstBlock), dstRepStride(dstRepeat) {}

  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE, dstRepStride = DEFAULT_REPEAT_STRIDE;
};

}  // namespace AscendC

namespace owners::vec {

// A copy sees only bits, so each byte stays as defined as it was.
template <typename T>
Mapping Copying(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  using Bits = num::Unsigned<T>;
  return {kMoveLoop<T>, Vector(dst.template ReinterpretCast<Bits>()), Vector(src.template ReinterpretCast<Bits>())};
}

// CopyRows is Copy, whose counter mode counts the elements of each repeat and not of the call.
inline void CopyRows(Form form, Mapping mapping, const AscendC::CopyRepeatParams& p) {
  if (!maskRegister.counter) {
    return Map(form, {{p.dstStride, p.dstRepeatSize}, {p.srcStride, p.srcRepeatSize}}, mapping);
  }
  const uint32_t size = mapping.dst.BytesFor(form.Resolve(LanesPerRepeat(mapping.dst.bits)).Extent());
  Instruction copy(form.name, PIPE_V, form.site, form.via);
  for (int64_t repeat = 0; repeat < form.amount; repeat++) {
    for (uint32_t done = 0; done < size; done += kBlockBytes) {
      const uint32_t part = size - done < kBlockBytes ? size - done : kBlockBytes;
      const int64_t from = repeat * p.srcRepeatSize * kBlockBytes + int64_t{done} * p.srcStride;
      const int64_t to = repeat * p.dstRepeatSize * kBlockBytes + int64_t{done} * p.dstStride;
      const Bytes source = copy.Read(mapping.a.data + from, {part});
      MoveBytes(copy.Write(mapping.dst.data + to, {part}), source, part);
    }
  }
}

inline void SpreadOverBlocks(const Operand& dst, const Operand& src, uint32_t repeats, Stride stride, Site site) {
  const uint32_t size = dst.bits / 8, width = LanesPerRepeat(dst.bits);
  if (repeats == 0) return;
  Instruction brcb("Brcb", PIPE_V, site);
  const Bytes from = brcb.Read(src.data, {uint64_t{repeats} * kBlocksPerRepeat * size});
  Stream to(brcb, Stream::kWrite, dst, stride, FirstLanes(width, repeats * width));
  Row row;
  for (uint32_t repeat = 0; repeat < repeats; repeat++) {
    for (uint32_t at = 0; at < kRepeatBytes; at += size) {
      MoveBytes(row.At(at), from + (repeat * kBlocksPerRepeat + at / kBlockBytes) * size, size);
    }
    to.Store(repeat, row);
  }
}

// Sequence writes first + step * i to element i.
template <typename T>
void Sequence(const Form& form, const LocalTensor<T>& dst, Stride stride, T first, T step) {
  const Lanes lanes = form.Resolve(kRepeatBytes / sizeof(T));
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  Stream to(instruction, Stream::kWrite, Vector(dst), stride, lanes);
  Row row = {};
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    for (uint32_t lane = 0; lane < lanes.End(repeat); lane++) {
      using Wide = op::Wide<T>;
      const Wide index = static_cast<Wide>(repeat * lanes.width + lane);
      row.At().As<T>()[lane] = static_cast<T>(static_cast<Wide>(first) + static_cast<Wide>(step) * index);
    }
    to.Store(repeat, row);
  }
  Barrier(PIPE_V);
}

}  // namespace owners::vec

namespace AscendC {

template <typename T, typename Value>
void Duplicate(const LocalTensor<T>& dst, const Value& value, int32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  Map(Counted("Duplicate", site, count), {}, {kMoveLoop<T>, Vector(dst), Flexible<T>(value, true)});
}

template <typename T, bool kSetMask = true, typename Value>
void Duplicate(const LocalTensor<T>& dst, const Value& value, owners::vec::Mask mask, uint8_t repeats,
               uint16_t blockStride, uint8_t repeatStride, OWNERS_SITE) {
  using namespace owners::vec;
  Map(Repeated("Duplicate", site, mask, repeats, kSetMask), Stride{blockStride, repeatStride},
      {kMoveLoop<T>, Vector(dst), Flexible<T>(value, true)});
}

// Kernels for the 910B, which lacks this form, define it themselves.
#if __NPU_ARCH__ == 3510
template <typename T, bool = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  Map(Counted("Copy", site, count), {}, Copying(dst, src));
}
#endif

template <typename T, bool kSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, owners::vec::Mask mask, uint8_t repeats,
          const CopyRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  CopyRows(Repeated("Copy", site, mask, repeats, kSetMask), Copying(dst, src), strides);
}

template <typename T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t repeats, const BrcbRepeatParams& strides,
          OWNERS_SITE) {
  using namespace owners::vec;
  const Stride stride{strides.dstBlkStride == 0 ? 1 : strides.dstBlkStride, strides.dstRepStride};
  SpreadOverBlocks(Vector(dst), Vector(src), repeats, stride, site);
}

template <typename T, typename First>
void CreateVecIndex(const LocalTensor<T>& dst, First first, uint32_t count, OWNERS_SITE) {
  owners::vec::Sequence<T>(owners::vec::Counted("CreateVecIndex", site, count), dst, {}, static_cast<T>(first), 1);
}

template <typename T, typename First>
void CreateVecIndex(const LocalTensor<T>& dst, First first, owners::vec::Mask mask, uint8_t repeats,
                    uint16_t blockStride, uint8_t repeatStride, OWNERS_SITE) {
  owners::vec::Sequence<T>(Repeated("CreateVecIndex", site, mask, repeats), dst, {blockStride, repeatStride},
                           static_cast<T>(first), 1);
}

}  // namespace AscendC
