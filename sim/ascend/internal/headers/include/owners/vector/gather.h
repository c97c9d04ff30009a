// Calls that move elements by offset or by pattern.
#pragma once

#include "owners/vector/map.h"

namespace AscendC {

struct GatherRepeatParams {
  constexpr GatherRepeatParams() {}
  constexpr GatherRepeatParams(uint8_t dstBlock, uint8_t dstRepeat) : dstBlkStride(dstBlock), dstRepStride(dstRepeat) {}

  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

struct GatherMaskParams {
  constexpr GatherMaskParams() {}
  constexpr GatherMaskParams(uint8_t srcBlock, uint16_t repeats, uint16_t srcRepeat, uint8_t patternRepeat)
      : src0BlockStride(srcBlock), repeatTimes(repeats), src0RepeatStride(srcRepeat), src1RepeatStride(patternRepeat) {}

  uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

enum class GatherMaskMode : uint8_t { VERSION_V1 = 0, VERSION_V2 };
inline constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

}  // namespace AscendC

namespace owners::vec {

// Indexed moves elements between a tensor that is walked in order and `base` plus a byte offset for each.
struct Indexed {
  Operand walked;
  Stride stride;
  const uint8_t* base;
  Operand offsets;
};

// Padding is gathered along with data, so a bad offset counts only if its element comes to matter.
inline void GatherAll(const Form& form, const Indexed& call) {
  const uint32_t size = call.walked.bits / 8;
  const Lanes lanes = form.Resolve(LanesPerRepeat(call.walked.bits, 16));
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  Stream offsets(instruction, Stream::kRead, call.offsets, {}, lanes);
  Stream dst(instruction, Stream::kWrite, call.walked, call.stride, lanes);
  Row at, row = {};
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    offsets.Load(repeat, at);
    for (uint32_t lane = 0; lane < lanes.End(repeat); lane++) {
      if (!lanes.Has(lane)) continue;
      const Taint taint = TaintOf(at.At(4 * lane), 4);
      if (taint != kDefined) {
        SetTaint(row.At(lane * size), size, taint);
      } else {
        instruction.Fetch(row.At(lane * size), call.base + at.At().As<int32_t>()[lane], size, size);
      }
    }
    dst.Store(repeat, row);
  }
}

inline void ScatterAll(const Form& form, const Indexed& call) {
  const uint32_t size = call.walked.bits / 8;
  const Lanes lanes = form.Resolve(LanesPerRepeat(call.walked.bits, 16));
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  Stream offsets(instruction, Stream::kRead, call.offsets, {}, lanes);
  Stream src(instruction, Stream::kRead, call.walked, call.stride, lanes);
  Row at, row;
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    offsets.Load(repeat, at);
    src.Load(repeat, row);
    for (uint32_t lane = 0; lane < lanes.End(repeat); lane++) {
      if (!lanes.Has(lane)) continue;
      instruction.Decide(TaintOf(at.At(4 * lane), 4), "an offset");
      MoveBytes(instruction.Write(call.base + at.At().As<int32_t>()[lane], {size}, size), row.At(lane * size), size);
    }
  }
}

// Compress keeps the elements whose bit is set, in `pattern` or else in the built-in pattern `fixed`, and
// returns their number. `perRepeat` elements are looked at in each repeat.
inline uint64_t Compress(const Operand& dst, const Operand& src, const uint8_t* pattern, uint8_t fixed,
                         uint32_t perRepeat, const AscendC::GatherMaskParams& p, Site site) {
  constexpr uint8_t kPatterns[] = {0, 0x55, 0xaa, 0x11, 0x22, 0x44, 0x88, 0xff};
  if (pattern == nullptr && (fixed == 0 || fixed >= sizeof kPatterns)) {
    Fatal(Rule::kCrash, site, "GatherMask has no built-in pattern %d; they run from 1 to 7", fixed);
  }
  maskRegister = {};
  const uint32_t size = src.bits / 8, perBlock = kBlockBytes / size;
  uint64_t kept = 0;
  Instruction instruction("GatherMask", PIPE_V, site);
  Row block;
  for (uint32_t repeat = 0; repeat < p.repeatTimes && perRepeat != 0; repeat++) {
    Bytes bits = {};
    if (pattern != nullptr)
      bits = instruction.Read(pattern + repeat * p.src1RepeatStride * kBlockBytes, {(perRepeat + 7) / 8});
    for (uint32_t lane = 0; lane < CheckCount(perRepeat, "GatherMask", site); lane++) {
      if (lane % perBlock == 0) {
        const int64_t nth = int64_t{repeat} * p.src0RepeatStride + lane / perBlock * p.src0BlockStride;
        instruction.Fetch(block.At(), src.data + nth * kBlockBytes, kBlockBytes);
      }
      const uint8_t byte = pattern != nullptr ? bits.data[lane / 8] : kPatterns[fixed];
      if ((byte >> lane % 8 & 1) == 0) continue;
      const Bytes to = instruction.Write(dst.data + kept * size, {size}, kept == 0 ? kBlockBytes : size);
      MoveBytes(to, block.At(lane % perBlock * size), size);
      if (pattern != nullptr && bits.taint[lane / 8] != kDefined) SetTaint(to, size, bits.taint[lane / 8]);
      kept++;
    }
  }
  return kept;
}

// Weave moves elements between two tensors that hold `count` each and the two halves of their interleaving.
inline void Weave(const char* name, bool apart, const Operand (&dst)[2], const Operand (&src)[2], int64_t count,
                  Site site) {
  const uint32_t size = dst[0].bits / 8, length = CheckCount(count, name, site), bytes = length * size;
  // The second half of a single input starts wherever the first ends.
  const uint32_t alignment = src[1].data == src[0].data + bytes ? size : kBlockBytes;
  Instruction instruction(name, PIPE_V, site);
  const Bytes from[] = {instruction.Read(src[0].data, {bytes}), instruction.Read(src[1].data, {bytes}, alignment)};
  const Bytes to[] = {instruction.Write(dst[0].data, {bytes}), instruction.Write(dst[1].data, {bytes})};
  for (uint32_t i = 0; i < 2 * length; i++) {
    if (apart) {
      MoveBytes(to[i % 2] + i / 2 * size, from[i / length] + i % length * size, size);
    } else {
      MoveBytes(to[i / length] + i % length * size, from[i % 2] + i / 2 * size, size);
    }
  }
}

}  // namespace owners::vec

#define OWNERS_INDEXED(Name, walked, indexed)                                                                          \
  template <typename T>                                                                                                \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base, \
            uint32_t count, OWNERS_SITE) {                                                                             \
    using namespace owners::vec;                                                                                       \
    Name##All(Counted(#Name, site, count), {Vector(walked), {}, indexed.Data() + base, Vector(offsets)});              \
  }                                                                                                                    \
  template <typename T>                                                                                                \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base, \
            owners::vec::Mask mask, uint8_t repeats, uint16_t repeatStride, OWNERS_SITE) {                             \
    using namespace owners::vec;                                                                                       \
    Name##All(Repeated(#Name, site, mask, repeats),                                                                    \
              {Vector(walked), {1, repeatStride}, indexed.Data() + base, Vector(offsets)});                            \
  }

namespace AscendC {

OWNERS_INDEXED(Gather, dst, src)
OWNERS_INDEXED(Scatter, src, dst)

template <typename T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets,
             uint8_t repeats, const GatherRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  // Whole blocks are the elements, and the mask has no say.
  const MaskRegister mask = maskRegister;
  const Stride stride{strides.dstBlkStride == 0 ? 1 : strides.dstBlkStride, strides.dstRepStride};
  GatherAll(Counted("Gatherb", site, repeats * kBlocksPerRepeat),
            {Vector(dst, 8 * owners::kBlockBytes), stride, src.Data(), Vector(offsets)});
  maskRegister = mask;
}

template <typename T, typename U, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& pattern, bool counted,
                uint32_t count, const GatherMaskParams& params, uint64_t& kept, OWNERS_SITE) {
  using namespace owners::vec;
  kept = lastKept =
      Compress(Vector(dst), Vector(src), pattern.Data(), 0, counted ? count : kRepeatBytes / sizeof(T), params, site);
}

template <typename T, GatherMaskMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t pattern, bool counted, uint32_t count,
                const GatherMaskParams& params, uint64_t& kept, OWNERS_SITE) {
  using namespace owners::vec;
  kept = lastKept =
      Compress(Vector(dst), Vector(src), nullptr, pattern, counted ? count : kRepeatBytes / sizeof(T), params, site);
}

template <typename T>
void Interleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                const LocalTensor<T>& src1, int32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  Weave("Interleave", false, {Vector(dst0), Vector(dst1)}, {Vector(src0), Vector(src1)}, count, site);
}

template <typename T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                  const LocalTensor<T>& src1, int32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  Weave("DeInterleave", true, {Vector(dst0), Vector(dst1)}, {Vector(src0), Vector(src1)}, count, site);
}

template <typename T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src, int32_t count,
                  OWNERS_SITE) {
  DeInterleave(dst0, dst1, src, src[count / 2], count / 2, site);
}

}  // namespace AscendC
