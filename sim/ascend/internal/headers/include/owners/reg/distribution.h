// How aligned loads and stores spread the bytes of UB over the lanes of a register.
#pragma once

#include "owners/reg/rearrange.h"

namespace AscendC::Reg {

// clang-format off
enum class LoadDist {
  DIST_NORM, DIST_BLK,
  DIST_BRC_B8, DIST_BRC_B16, DIST_BRC_B32,
  DIST_US_B8, DIST_US_B16,
  DIST_DS_B8, DIST_DS_B16,
  DIST_UNPACK_B8, DIST_UNPACK_B16, DIST_UNPACK_B32, DIST_UNPACK4_B8,
  DIST_E2B_B16, DIST_E2B_B32,
  DIST_DINTLV_B8, DIST_DINTLV_B16, DIST_DINTLV_B32,
};

enum class StoreDist {
  DIST_NORM, DIST_NORM_B8, DIST_NORM_B16, DIST_NORM_B32,
  DIST_FIRST_ELEMENT_B8, DIST_FIRST_ELEMENT_B16, DIST_FIRST_ELEMENT_B32,
  DIST_PACK_B16, DIST_PACK_B32, DIST_PACK_B64, DIST_PACK4_B32,
  DIST_INTLV_B8, DIST_INTLV_B16, DIST_INTLV_B32,
};
// clang-format on

enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK };
enum class DataCopyMode { DATA_BLOCK_COPY };

}  // namespace AscendC::Reg

namespace owners::reg {

// Spread describes a load. It takes every `skip`th element of `size` bytes, widens it with zeros to `width` bytes, and
// repeats it in `copies` lanes.
struct Spread {
  uint32_t size, width, copies = 1, skip = 1;

  static constexpr Spread Whole() { return {kRegisterBytes, kRegisterBytes}; }
  static constexpr Spread Broadcast(uint32_t size) { return {size, size, kRegisterBytes / size}; }
  static constexpr Spread Upsample(uint32_t size) { return {size, size, 2}; }
  static constexpr Spread Downsample(uint32_t size) { return {size, size, 1, 2}; }
  static constexpr Spread Unpack(uint32_t size, uint32_t times) { return {size, size * times}; }
  static constexpr Spread ToBlocks(uint32_t size) { return {size, size, kBlockBytes / size}; }
};

// In the order of LoadDist.
inline constexpr Spread kSpreads[] = {
    Spread::Whole(),       Spread::Broadcast(kBlockBytes),
    Spread::Broadcast(1),  Spread::Broadcast(2),
    Spread::Broadcast(4),  Spread::Upsample(1),
    Spread::Upsample(2),   Spread::Downsample(1),
    Spread::Downsample(2), Spread::Unpack(1, 2),
    Spread::Unpack(2, 2),  Spread::Unpack(4, 2),
    Spread::Unpack(1, 4),  Spread::ToBlocks(2),
    Spread::ToBlocks(4),   Spread::Downsample(1),
    Spread::Downsample(2), Spread::Downsample(4),
};

// Packing describes a store: the low `kept` bytes of each selected lane of `size` bytes, or of the first lane alone.
// A size of 0 stands for that of the register's own elements.
struct Packing {
  uint32_t size = 0, kept = 0;
  bool firstOnly = false;
};

// In the order of StoreDist.
inline constexpr Packing kPackings[] = {{},     {1, 1}, {2, 2}, {4, 4}, {1, 1, true}, {2, 2, true}, {4, 4, true},
                                        {2, 1}, {4, 2}, {8, 4}, {4, 1}, {1, 1},       {2, 2},       {4, 4}};

// Call names the vendor's function and the line that called it.
struct Call {
  const char* name;
  Site site;
};

// Fetch loads `size` bytes, which must start on a multiple of their size or of a block.
inline Lanes Fetch(Call call, const void* from, uint32_t size, const void* destination) {
  Lanes fetched(1);
  Movement(call.name, call.site).Load(fetched.At(), from, size, size < kBlockBytes ? size : kBlockBytes, destination);
  return fetched;
}

OWNERS_ELEMENT_LOOP inline void LoadSpread(Call call, Physical* to, const void* from, Spread spread) {
  const uint32_t lanes = kRegisterBytes / spread.width;
  const Lanes fetched = Fetch(call, from, lanes / spread.copies * spread.skip * spread.size, to);
  to->Clear();
  for (uint32_t i = 0; i < lanes; i++) {
    MoveBytes(to->At(i * spread.width), fetched.At(i / spread.copies * spread.skip * spread.size), spread.size);
  }
}

inline void LoadAlternating(Call call, Physical* evens, Physical* odds, const void* from, uint32_t size) {
  const Lanes fetched = Fetch(call, from, 2 * kRegisterBytes, evens);
  for (uint32_t i = 0; i < 2 * kRegisterBytes / size; i++) {
    MoveBytes((i % 2 ? odds : evens)->At(i / 2 * size), fetched.At(i * size), size);
  }
}

template <typename Register>
void LoadRegister(Call call, Register& to, const void* from, AscendC::Reg::LoadDist dist) {
  if constexpr (Register::REG_NUM == 2) {
    LoadAlternating(call, to.reg, to.reg + 1, from, sizeof(ElementOf<Register>) / 2);
  } else {
    LoadSpread(call, to.reg, from, kSpreads[static_cast<int>(dist)]);
  }
}

// StoreSelected writes the low `kept` bytes of the selected lanes among `count` from `first` on, next to each other.
OWNERS_ELEMENT_LOOP inline void StoreSelected(Movement& store, const void* to, Lanes& lanes, uint32_t kept,
                                              const MaskReg& mask, const void* source, uint32_t first, uint32_t count) {
  const uint32_t pitch = lanes.Pitch(), end = first + count;
  bool checked = false;
  for (uint32_t i = first; i < end; i++) {
    const uint32_t start = i;
    for (; i < end && mask.bits.data[i * pitch]; i++) {
      if (mask.bits.taint[i * pitch] != kDefined) lanes.Spoil(i, mask.bits.taint[i * pitch]);
      if (kept != lanes.size) MoveBytes(lanes.At(i * kept), lanes.Lane(i), kept);
    }
    if (i == start) continue;
    if (!checked) store.RequireAligned(to, kBlockBytes);
    checked = true;
    store.Store(Shifted(to, (start - first) * kept), lanes.At(start * kept), (i - start) * kept, source);
  }
}

// StoreBytes writes `size` bytes, which must start on a multiple of their size or of a block.
inline void StoreBytes(Call call, const void* to, Bytes from, uint32_t size, const void* source) {
  Movement store(call.name, call.site);
  store.RequireAligned(to, size < kBlockBytes ? size : kBlockBytes);
  store.Store(to, from, size, source);
}

inline void StorePacked(Call call, const void* to, Lanes lanes, Packing packing, const MaskReg& mask,
                        const void* source) {
  if (packing.firstOnly) return StoreBytes(call, to, lanes.At(), packing.size, source);
  if (packing.size != 0) {
    lanes.count = lanes.count * lanes.size / packing.size;
    lanes.size = packing.size;
  }
  Movement store(call.name, call.site);
  StoreSelected(store, to, lanes, packing.size != 0 ? packing.kept : lanes.size, mask, source, 0, lanes.count);
}

inline void StoreAlternating(Call call, const void* to, const Physical* evens, const Physical* odds, uint32_t size) {
  const Physical pair[] = {*evens, *odds};
  StoreBytes(call, to, Lanes(pair, 2 * size, 2).At(), 2 * kRegisterBytes, evens);
}

// LoadBlocks loads each of eight strided blocks in which the mask selects any lane, and zeroes the others.
inline void LoadBlocks(Call call, Physical* to, const void* from, uint32_t size, int32_t stride, const MaskReg& mask) {
  Movement load(call.name, call.site);
  to->Clear();
  for (uint32_t start = 0; start < kRegisterBytes; start += kBlockBytes) {
    bool wanted = false;
    for (uint32_t bit = start; bit < start + kBlockBytes; bit += size) wanted |= mask.bits.data[bit];
    if (wanted) load.Load(to->At(start), Shifted(from, int64_t{start} * stride), kBlockBytes, kBlockBytes, to);
  }
}

inline void StoreBlocks(Call call, const void* to, Lanes lanes, int32_t stride, const MaskReg& mask,
                        const void* source) {
  Movement store(call.name, call.site);
  const uint32_t perBlock = kBlockBytes / lanes.size;
  for (uint32_t first = 0; first < lanes.count; first += perBlock) {
    StoreSelected(store, Shifted(to, int64_t{first} * lanes.size * stride), lanes, lanes.size, mask, source, first,
                  perBlock);
  }
}

inline void LoadMask(Call call, MaskReg& mask, const void* from, AscendC::Reg::MaskDist dist) {
  const uint32_t copies = dist == AscendC::Reg::MaskDist::DIST_US ? 2 : 1;
  const uint32_t skip = dist == AscendC::Reg::MaskDist::DIST_DS ? 2 : 1;
  mask = SpreadBits(Fetch(call, from, kBlockBytes * skip / copies, &mask).At(), copies, skip);
}

inline void StoreMask(Call call, const void* to, const MaskReg& mask, AscendC::Reg::MaskDist dist) {
  const uint32_t skip = dist == AscendC::Reg::MaskDist::DIST_PACK ? 2 : 1;
  StoreBytes(call, to, PackBits(mask, skip).At(), kBlockBytes / skip, &mask);
}

// Advance returns where an instruction with a stride works: here, and then the pointer moves on, or else at the stride.
template <typename T>
T* Advance(T*& pointer, int64_t bytes, AscendC::Reg::PostLiteral mode = AscendC::Reg::PostLiteral::POST_MODE_UPDATE) {
  T* const before = pointer;
  if (mode == AscendC::Reg::PostLiteral::POST_MODE_NORMAL) return Shifted(before, bytes);
  Scope::NoteMove(static_cast<void**>(static_cast<void*>(&pointer)));
  pointer = Shifted(before, bytes);
  return before;
}

template <typename T>
constexpr int64_t SizeOf(int64_t count) {
  return count * static_cast<int64_t>(sizeof(T));
}

}  // namespace owners::reg
