// The copy engines.
#include "owners/core/copy.h"

#include <string.h>

#include <algorithm>
#include <vector>

#include "copy.h"
#include "owners/core/limits.h"
#include "poll.h"
#include "regions.h"
#include "trace.h"

namespace owners {
namespace {

constexpr uint32_t kMaxBlocks = 4095;

// Check returns false for a copy that does nothing.
bool Check(const Transfer& transfer, const uint8_t* global, Site site) {
  if (transfer.size == 0 || transfer.blocks == 0) return false;
  if (transfer.blocks > kMaxBlocks) {
    Warning(Rule::kOutOfBounds, site, "%s is given %u blocks; the documented limit is %u", transfer.name,
            transfer.blocks, kMaxBlocks);
  }
  if (reinterpret_cast<uintptr_t>(global) % transfer.globalAlignment != 0) {
    Error(Rule::kMisaligned, site, "%s needs a GM address that is a multiple of the element's %u bytes", transfer.name,
          transfer.globalAlignment);
  }
  return true;
}

// ForLoops visits the transfer once for each turn of the two loops.
template <typename Visit>
void ForLoops(const Transfer& transfer, const Loop* loops, Visit visit) {
  CountCopy(transfer.to, transfer.from, uint64_t{transfer.size} * transfer.blocks * loops[0].count * loops[1].count);
  for (uint32_t outer = 0; outer < loops[1].count; outer++) {
    for (uint32_t inner = 0; inner < loops[0].count; inner++) {
      visit(transfer.to + outer * loops[1].toStride + inner * loops[0].toStride,
            transfer.from + outer * loops[1].fromStride + inner * loops[0].fromStride);
    }
  }
}

void Fill(Bytes to, uint64_t size, const uint8_t* element, uint32_t elementSize, Taint taint) {
  for (uint64_t i = 0; i < size; i++) to.data[i] = element[i % elementSize];
  SetTaint(to, size, taint);
}

// Pad fills around `size` bytes of data, up to `total`.
void Pad(Bytes to, uint64_t size, uint64_t total, const Padding& padding, Site site) {
  if (size == total) return;
  // With no padding asked for, the 910B's filler is the first element, whatever the pad value.
  bool valued = padding.hasValue && (padding.leftBytes + padding.rightBytes > 0 || OnAscend950());
  uint8_t element[sizeof padding.value] = {};
  uint32_t elementSize = padding.elementSize < sizeof element ? padding.elementSize : sizeof element;
  memcpy(element, valued ? reinterpret_cast<const uint8_t*>(&padding.value) : to.data + padding.leftBytes, elementSize);
  Taint taint = padding.hasValue ? kDefined : Undefined("the filler that this copy adds up to 32 bytes", site);
  Fill(to, padding.leftBytes, element, elementSize, taint);
  Fill(to + padding.leftBytes + size, total - padding.leftBytes - size, element, elementSize, taint);
}

void Accumulate(Bytes to, Bytes from, uint32_t size) {
  const CopyState& state = CopySettings();
  Elements operands[] = {{to, state.atomicSize}, {from, state.atomicSize}};
  FlowElements(operands[0], size / state.atomicSize, operands, 2);
  state.combine(state.atomic, to.data, from.data, size);
}

struct ElementCopy {
  Instruction& instruction;
  const Dimension* dimensions;
  uint32_t size;
  const void* value;
  uint64_t moved = 0;

  // `from` is null where the constant fills a padded row.
  void Run(int level, uint8_t* to, const uint8_t* from) {
    const Dimension& d = dimensions[level];
    if (level == 0) return Row(d, to, from);
    for (uint32_t i = 0; i < d.left + d.size + d.right; i++) {
      int64_t source = Source(d, i);
      Run(level - 1, to + uint64_t{i} * d.toStride * size, from && source >= 0 ? from + source * size : nullptr);
    }
  }

  // Source returns the offset of the element that lands at index i, or -1 for the constant.
  int64_t Source(const Dimension& d, uint32_t i) const {
    if (i >= d.left && i < d.left + d.size) return (i - d.left) * d.fromStride;
    return value ? -1 : i < d.left ? 0 : (d.size - 1) * d.fromStride;
  }

  void Row(const Dimension& d, uint8_t* to, const uint8_t* from) {
    uint32_t count = d.left + d.size + d.right;
    Bytes source = from ? instruction.Read(from, {size, d.size, static_cast<int64_t>(d.fromStride * size)}) : Bytes{};
    Bytes target = instruction.Write(to, {size, count, int64_t{d.toStride} * size}, 1);
    if (from) moved += uint64_t{d.size} * size;
    for (uint32_t i = 0; i < count; i++) {
      Bytes element = target + int64_t{i} * d.toStride * size;
      int64_t offset = Source(d, i);
      if (from && offset >= 0) {
        MoveBytes(element, source + offset * size, size);
      } else {
        Fill(element, size, static_cast<const uint8_t*>(value), size, kDefined);
      }
    }
  }
};

// Burst finds the burst with the given number, counting along dimension 0 first. It returns null past the last.
uint8_t* Burst(const Sliced& side, uint64_t number, uint32_t dimensions, uint32_t elementSize) {
  uint8_t* at = side.data;
  uint64_t unit = elementSize;
  for (uint32_t d = 0; d < dimensions; d++) {
    const AscendC::SliceInfo& slice = side.slices[d];
    uint64_t step = slice.stride + (d == 0 ? uint64_t{slice.burstLen} * kBlockBytes / elementSize : 1);
    uint64_t count = step == 0 || slice.endIndex < slice.startIndex
                         ? 0
                         : (slice.endIndex - slice.startIndex + 1 + slice.stride) / step;
    if (count == 0) return nullptr;
    at += (slice.startIndex + number % count * step) * unit;
    number /= count;
    unit *= slice.shapeValue != 0 ? slice.shapeValue : side.shape.shape[d % AscendC::K_MAX_SHAPE_DIM];
  }
  return number == 0 ? at : nullptr;
}

}  // namespace

void CountCopy(const void* to, const void* from, uint64_t bytes) {
  using trace::Direction;
  const Direction direction = !IsLocal(to) ? Direction::kOut : IsLocal(from) ? Direction::kWithin : Direction::kIn;
  trace::Emit({trace::Kind::kCopy, static_cast<uint8_t>(direction), 0, 0, 0, 0, bytes});
}

void CheckOverlap(const char* name, const Span& span, Site site) {
  const int64_t size = span.size;
  const auto nests = [&](uint32_t inner, int64_t innerStride, uint32_t outer, int64_t outerStride) {
    return (inner == 1 || innerStride >= size) && (outer == 1 || outerStride >= (inner - 1) * innerStride + size);
  };
  // Far more runs than any memory holds are left to the check of bounds.
  if (nests(span.blocks, span.blockStride, span.repeats, span.repeatStride) ||
      nests(span.repeats, span.repeatStride, span.blocks, span.blockStride) ||
      uint64_t{span.blocks} * span.repeats > 1 << 20) {
    return;
  }
  std::vector<int64_t> starts(span.blocks * span.repeats);
  for (uint32_t i = 0; i < starts.size(); i++) {
    starts[i] = i % span.blocks * span.blockStride + i / span.blocks * span.repeatStride;
  }
  std::sort(starts.begin(), starts.end());
  const auto first =
      std::adjacent_find(starts.begin(), starts.end(), [&](int64_t a, int64_t b) { return b - a < size; });
  if (first == starts.end()) return;
  Warning(Rule::kRace, site, "%s writes byte %lld of its destination twice, in no set order", name,
          static_cast<long long>(first[1]));
}

Output::Output(Instruction& instruction, uint8_t* pointer, const Span& span) : pointer_(pointer) {
  const Space space = SpaceOf(pointer);
  // Both vector cores of a block often put the same values in L1.
  shared_ = space == Space::kGM || (space == Space::kL1 && !OnCubeCore());
  atomic_ = space == Space::kGM && CopySettings().atomic != Atomic::kNone;
  target_ = atomic_   ? instruction.Accumulate(pointer, span)
            : shared_ ? Store(instruction, pointer, span, AlignmentIn(space))
                      : instruction.Write(pointer, span, AlignmentIn(space));
}

void Output::Put(int64_t offset, Bytes values, uint32_t size) const {
  if (atomic_) return Accumulate(target_ + offset, values, size);
  if (shared_) NoteChange(pointer_ + offset, target_ + offset, values.data, size);
  MoveBytes(target_ + offset, values, size);
}

CopyState& CopySettings() {
  static thread_local CopyState state;
  return state;
}

void CopyIn(const Transfer& transfer, const Padding& padding, Site site) {
  if (!CoreFills(transfer.to, transfer.shared) || !Check(transfer, transfer.from, site)) return;
  if (OnCubeCore() && !CheckPath(transfer.name, Space::kGM, SpaceOf(transfer.to), site)) return;
  bool polls = CopyInPolls(transfer.from, transfer.size, site);
  Instruction copy(transfer.name, PIPE_MTE2, site, transfer.via);
  uint64_t data = padding.compact ? uint64_t{transfer.size} * transfer.blocks : transfer.size;
  Span written = {RoundUp(padding.leftBytes + data + padding.rightBytes), padding.compact ? 1 : transfer.blocks,
                  transfer.toStride};
  ForLoops(transfer, CopySettings().loopsIn, [&](uint8_t* to, const uint8_t* from) {
    Span read = {transfer.size, transfer.blocks, transfer.fromStride};
    Bytes source = polls ? Poll(copy, from, read) : copy.Read(from, read);
    Bytes target = copy.Write(to, written);
    for (uint32_t block = 0; block < transfer.blocks; block++) {
      MoveBytes(target + block * transfer.toStride + padding.leftBytes, source + block * transfer.fromStride,
                transfer.size);
    }
    for (uint32_t block = 0; block < written.blocks; block++) {
      Pad(target + block * transfer.toStride, data, written.size, padding, site);
    }
  });
}

void CopyOut(const Transfer& transfer, Site site) {
  if (!CoreFills(transfer.from) || !Check(transfer, transfer.to, site)) return;
  if (OnCubeCore() && !CheckPath(transfer.name, SpaceOf(transfer.from), Space::kGM, site)) return;
  Signalling signalling(transfer.to, transfer.size, PIPE_MTE3);
  Instruction copy(transfer.name, PIPE_MTE3, site, transfer.via);
  ForLoops(transfer, CopySettings().loopsOut, [&](uint8_t* to, const uint8_t* from) {
    Bytes source = copy.Read(from, {transfer.size, transfer.blocks, transfer.fromStride});
    const Output output(copy, to, {transfer.size, transfer.blocks, transfer.toStride});
    for (uint32_t block = 0; block < transfer.blocks; block++) {
      output.Put(block * transfer.toStride, source + block * transfer.fromStride, transfer.size);
    }
  });
}

void FillOut(const char* name, uint8_t* to, uint64_t count, uint64_t value, uint32_t size, Site site) {
  if (OnCubeCore()) return;
  constexpr uint64_t kChunk = 1024;
  Shadowed<kChunk> values;
  Fill(values.At(), kChunk, reinterpret_cast<const uint8_t*>(&value), size, kDefined);
  Instruction fill(name, PIPE_MTE3, site);
  Bytes target = Store(fill, to, {count * size});
  for (uint64_t at = 0; at < count * size; at += kChunk) {
    uint64_t part = count * size - at < kChunk ? count * size - at : kChunk;
    NoteChange(to + at, target + at, values.data, part);
    MoveBytes(target + at, values.At(), part);
  }
}

void CopyWithin(const Transfer& transfer, Site site, uint32_t subBlock) {
  const Space from = SpaceOf(transfer.from), to = SpaceOf(transfer.to);
  if (!CoreFills(transfer.from) || !Check(transfer, nullptr, site)) return;
  // A tensor that has no memory is reported by the instruction.
  if (from != Space::kGM && to != Space::kGM && !CheckPath(transfer.name, from, to, site)) return;
  const pipe_t pipe = to == Space::kFixpipeBuffer ? PIPE_FIX
                      : from == Space::kL1        ? PIPE_MTE1
                      : to == Space::kL1          ? PIPE_MTE3
                                                  : PIPE_V;
  const VectorCoreUB partner(subBlock);
  Instruction copy(transfer.name, pipe, site, transfer.via);
  CountCopy(transfer.to, transfer.from, uint64_t{transfer.size} * transfer.blocks);
  const Span read = {transfer.size, transfer.blocks, transfer.fromStride};
  // The units of a copy from L1 are large, and the last one often holds padding.
  Bytes source = from == Space::kL1 ? copy.ReadLoosely(transfer.from, read) : copy.Read(transfer.from, read);
  const Output output(copy, transfer.to, {transfer.size, transfer.blocks, transfer.toStride});
  for (uint32_t block = 0; block < transfer.blocks; block++) {
    output.Put(block * transfer.toStride, source + block * transfer.fromStride, transfer.size);
  }
}

Transfer ByBlocksWithin(uint8_t* to, const uint8_t* from, const AscendC::DataCopyParams& params, Site site,
                        uint32_t widening) {
  const Space space = SpaceOf(to);
  const uint32_t unit = space < Space::kBiasTable ? kBlockBytes : AlignmentIn(space) / (OnAscend950() ? 2 : 1);
  if (space == Space::kBiasTable && OnAscend950() && OnCubeCore() && params.blockLen * widening % 2 != 0) {
    Warning(Rule::kMisaligned, site, "DataCopy to the bias table needs an even blockLen, but gets %u", params.blockLen);
  }
  const uint32_t size = params.blockLen * unit;
  return {"DataCopy",
          to,
          from,
          size,
          params.blockCount,
          size * widening + params.dstGap * unit,
          size + params.srcGap * kBlockBytes};
}

void CopyInUnaligned(uint8_t* to, const uint8_t* from, const Unaligned& geometry, Padding padding, Site site) {
  if (padding.hasValue && padding.elementSize > 4 && padding.value != 0) {
    Warning(Rule::kOutOfBounds, site, "%s pads 64-bit elements; the documents allow that only with 0", geometry.name);
  }
  // One register holds the pad value, whichever call sets it.
  if (padding.hasValue) CopySettings().padValue = padding.value;
  if (!padding.hasValue && CopySettings().hasPadValue) {
    padding.hasValue = true;
    padding.value = CopySettings().padValue;
  }
  padding.compact = geometry.compact;
  if (geometry.compact) padding.leftBytes = padding.rightBytes = 0;
  if (padding.leftBytes > kBlockBytes || padding.rightBytes > kBlockBytes) {
    Warning(Rule::kOutOfBounds, site, "%s pads by %u bytes on the left and %u on the right; the documented limit is 32",
            geometry.name, padding.leftBytes, padding.rightBytes);
  }
  int64_t padded = RoundUp(uint64_t{padding.leftBytes} + geometry.size + padding.rightBytes);
  int64_t toStride = geometry.compact ? geometry.size : padded + geometry.toGap * kBlockBytes;
  CopyIn({geometry.name, to, from, geometry.size, geometry.blocks, toStride, geometry.size + geometry.fromGap, 1,
          geometry.via},
         padding, site);
}

void CopyOutUnaligned(uint8_t* to, const uint8_t* from, const Unaligned& geometry, Site site) {
  int64_t fromStride = geometry.compact ? geometry.size : RoundUp(geometry.size) + geometry.fromGap * kBlockBytes;
  CopyOut({geometry.name, to, from, geometry.size, geometry.blocks, geometry.size + geometry.toGap, fromStride, 1,
           geometry.via},
          site);
}

void CopySlices(const Sliced& to, const Sliced& from, uint32_t dimensions, uint32_t elementSize, Site site) {
  for (uint64_t number = 0;; number++) {
    Transfer burst = {"DataCopy", Burst(to, number, dimensions, elementSize),
                      Burst(from, number, dimensions, elementSize), from.slices[0].burstLen * kBlockBytes};
    if (!burst.from) return;
    if (!burst.to) return Error(Rule::kOutOfBounds, site, "DataCopy's source has more slices than its destination");
    IsLocal(to.data) ? CopyIn(burst, {}, site) : CopyOut(burst, site);
  }
}

void CopyInElements(uint8_t* to, const uint8_t* from, uint32_t elementSize, const Dimension* dimensions, int count,
                    const void* value, Site site) {
  for (int i = 0; i < count; i++) {
    if (dimensions[i].size == 0) return;
  }
  if (OnCubeCore()) return;
  if (!from) Fatal(Rule::kOutOfBounds, site, "DataCopy uses a tensor that has no memory");
  Instruction instruction("DataCopy", PIPE_MTE2, site);
  ElementCopy copy = {instruction, dimensions, elementSize, value};
  copy.Run(count - 1, to, from);
  CountCopy(to, from, copy.moved);
}

}  // namespace owners
