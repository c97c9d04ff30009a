// Loads and stores whose addresses come from a register.
#pragma once

#include "owners/reg/distribution.h"

namespace owners::reg {

// GatherLanes reads an element of `size` bytes into each selected lane, at `unit` bytes for each step of its index.
// Kernels gather padding as freely as they load it, so a stray element is an error only if it comes to matter.
inline void GatherLanes(Call call, Physical* to, Lanes result, const void* base, uint32_t size, uint32_t unit,
                        const Lanes& index, uint32_t pitch, const MaskReg& mask) {
  Movement load(call.name, call.site);
  for (uint32_t i = 0; i < result.count && i < index.count; i++) {
    const Taint doubt = Either(mask.bits.taint[i * pitch], mask.bits.data[i * pitch] ? index.TaintAt(i) : kDefined);
    if (doubt != kDefined) {
      result.Spoil(i, doubt);
    } else if (mask.bits.data[i * pitch]) {
      const int32_t offset = static_cast<int32_t>(index.Number(i) * unit);
      load.Load(result.Lane(i), Shifted(base, offset), size, size < 8 || size == kBlockBytes ? size : 4, to);
    }
  }
  result.CopyTo(to);
}

template <typename T, typename Register>
void GatherElements(Call call, Register& to, T* base, const Lanes& index, const MaskReg& mask) {
  // Bytes arrive in lanes of two, whatever the register's type.
  const Lanes zeros = sizeof(T) == 1 ? Lanes(2) : Lanes::ZerosLike(to);
  const uint32_t pitch = index.count < zeros.count ? index.Pitch() : zeros.Pitch();
  GatherLanes(call, to.reg, zeros, base, sizeof(T), sizeof(T), index, pitch, mask);
}

inline void GatherBlocks(Call call, Physical* to, const void* base, const Lanes& index, const MaskReg& mask) {
  GatherLanes(call, to, Lanes(kBlockBytes), base, kBlockBytes, 1, index, index.Pitch(), mask);
}

// Bytes leave from every other lane.
inline void ScatterElements(Call call, const void* base, const Lanes& lanes, const Lanes& index, const MaskReg& mask,
                            const void* source) {
  Movement store(call.name, call.site);
  const uint32_t skip = lanes.size == 1 ? 2 : 1;
  for (uint32_t i = 0; i * skip < lanes.count && i < index.count; i++) {
    const uint32_t bit = i * skip * lanes.Pitch();
    if (!mask.bits.data[bit]) continue;
    if (const Taint doubt = Either(mask.bits.taint[bit], index.TaintAt(i))) {
      store.Decide(doubt, "the address of a scattered element");
      continue;
    }
    const int32_t offset = static_cast<int32_t>(index.Number(i) * lanes.size);
    store.Store(Shifted(base, offset), lanes.Lane(i * skip), lanes.size, source);
  }
}

}  // namespace owners::reg

namespace AscendC::Reg {

#define OWNERS_REG_INDEXED(Gather, GatherB, Scatter)                                                       \
  template <typename Lane = DefaultType, typename T, typename Index = DefaultType, typename U, typename V> \
  void Gather(U& dst, T* base, const V& index, const MaskReg& mask, OWNERS_SITE) {                         \
    owners::reg::GatherElements({#Gather, site}, dst, base, index, mask);                                  \
  }                                                                                                        \
  template <typename T = DefaultType, typename U, typename V>                                              \
  void GatherB(U& dst, T* base, const V& index, const MaskReg& mask, OWNERS_SITE) {                        \
    owners::reg::GatherBlocks({#GatherB, site}, dst.reg, base, index, mask);                               \
  }                                                                                                        \
  template <typename T = DefaultType, typename Index = DefaultType, typename U, typename V>                \
  void Scatter(T* base, const U& src, const V& index, const MaskReg& mask, OWNERS_SITE) {                  \
    owners::reg::ScatterElements({#Scatter, site}, base, src, index, mask, &src);                          \
  }
OWNERS_REG_INDEXED(Gather, GatherB, Scatter)
OWNERS_REG_INDEXED(DataCopyGather, DataCopyGatherB, DataCopyScatter)
#undef OWNERS_REG_INDEXED

}  // namespace AscendC::Reg
