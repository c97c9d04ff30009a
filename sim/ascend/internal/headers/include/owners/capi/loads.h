// The C API's loads into registers.
#pragma once

#include "owners/capi/registers.h"

#define OWNERS_LOAD(name, updating, spread)                                                                        \
  template <typename T>                                                                                            \
  void name(owners::reg::Vector<T>& dst, const owners::reg::Pointee<T>* src, owners::reg::OffsetOf<T> offset = {}, \
            OWNERS_SITE) {                                                                                         \
    owners::reg::LoadSpread({#name, site}, dst.reg, owners::reg::Shifted(src, offset.bytes),                       \
                            owners::reg::Spread::spread);                                                          \
  }                                                                                                                \
  template <typename T>                                                                                            \
  void updating(owners::reg::Vector<T>& dst, owners::reg::Pointee<T>*& src, int32_t stride, OWNERS_SITE) {         \
    owners::reg::LoadSpread({#updating, site}, dst.reg, owners::reg::Advance(src, owners::reg::SizeOf<T>(stride)), \
                            owners::reg::Spread::spread);                                                          \
  }
OWNERS_LOAD(asc_loadalign, asc_loadalign_postupdate, Whole())
OWNERS_LOAD(asc_loadalign_brc_elem, asc_loadalign_brc_elem_postupdate, Broadcast(sizeof(T)))
OWNERS_LOAD(asc_loadalign_brc_datablock, asc_loadalign_brc_datablock_postupdate, Broadcast(32))
OWNERS_LOAD(asc_loadalign_brc_elem2datablock, asc_loadalign_brc_elem2datablock_postupdate, ToBlocks(sizeof(T)))
OWNERS_LOAD(asc_loadalign_upsample, asc_loadalign_upsample_postupdate, Upsample(sizeof(T)))
OWNERS_LOAD(asc_loadalign_downsample, asc_loadalign_downsample_postupdate, Downsample(sizeof(T)))
OWNERS_LOAD(asc_loadalign_unpack, asc_loadalign_unpack_postupdate, Unpack(sizeof(T), 2))
OWNERS_LOAD(asc_loadalign_unpack4, asc_loadalign_unpack4_postupdate, Unpack(sizeof(T), 4))
// The former names.
OWNERS_LOAD(asc_loadalign_brc, asc_loadalign_brc_postupdate, Broadcast(sizeof(T)))
OWNERS_LOAD(asc_loadalign_brc_v2, asc_loadalign_brc_postupdate_v2, Broadcast(32))
OWNERS_LOAD(asc_loadalign_brc_v3, asc_loadalign_brc_postupdate_v3, ToBlocks(sizeof(T)))
OWNERS_LOAD(asc_loadalign_unpack_v2, asc_loadalign_unpack_postupdate_v2, Unpack(sizeof(T), 4))
#undef OWNERS_LOAD

// A mask's offsets count bytes.
#define OWNERS_LOAD_MASK(name, dist)                                                                                  \
  template <typename T>                                                                                               \
  void name(vector_bool& dst, T* src, owners::reg::Offset<uint8_t> offset = {}, OWNERS_SITE) {                        \
    owners::reg::LoadMask({#name, site}, dst, owners::reg::Shifted(src, offset.bytes), AscendC::Reg::MaskDist::dist); \
  }                                                                                                                   \
  template <typename T>                                                                                               \
  void name##_postupdate(vector_bool& dst, T*& src, int32_t bytes, OWNERS_SITE) {                                     \
    owners::reg::LoadMask({#name "_postupdate", site}, dst, owners::reg::Advance(src, bytes),                         \
                          AscendC::Reg::MaskDist::dist);                                                              \
  }
OWNERS_LOAD_MASK(asc_loadalign, DIST_NORM)
OWNERS_LOAD_MASK(asc_loadalign_upsample, DIST_US)
OWNERS_LOAD_MASK(asc_loadalign_downsample, DIST_DS)
#undef OWNERS_LOAD_MASK

template <typename T>
void asc_loadalign_deintlv(owners::reg::Vector<T>& evens, owners::reg::Vector<T>& odds,
                           const owners::reg::Pointee<T>* src, owners::reg::OffsetOf<T> offset = {}, OWNERS_SITE) {
  owners::reg::LoadAlternating({"asc_loadalign_deintlv", site}, evens.reg, odds.reg,
                               owners::reg::Shifted(src, offset.bytes), sizeof(T));
}

template <typename T>
void asc_loadalign_deintlv_postupdate(owners::reg::Vector<T>& evens, owners::reg::Vector<T>& odds,
                                      owners::reg::Pointee<T>*& src, int32_t stride, OWNERS_SITE) {
  asc_loadalign_deintlv(evens, odds, owners::reg::Advance(src, owners::reg::SizeOf<T>(stride)), 0, site);
}

template <typename T>
void asc_loadalign(owners::reg::Vector<T>& dst, const owners::reg::Pointee<T>* src, uint16_t blockStride,
                   uint16_t repeatStride, const vector_bool& mask, OWNERS_SITE) {
  owners::reg::LoadBlocks({"asc_loadalign", site}, dst.reg, owners::reg::Shifted(src, repeatStride * 32), sizeof(T),
                          blockStride, mask);
}

template <typename T>
void asc_loadalign_postupdate(owners::reg::Vector<T>& dst, owners::reg::Pointee<T>*& src, uint16_t blockStride,
                              uint16_t repeatStride, const vector_bool& mask, OWNERS_SITE) {
  asc_loadalign(dst, owners::reg::Advance(src, repeatStride * 32), blockStride, 0, mask, site);
}

template <typename T>
void asc_loadunalign_pre(vector_load_unalign& carry, T* src, addr_reg offset = {}, OWNERS_SITE) {
  carry.Prime({"asc_loadunalign_pre", site}, owners::reg::Shifted(src, offset.offset));
}

template <typename T>
void asc_loadunalign(owners::reg::Vector<T>& dst, vector_load_unalign& carry, const owners::reg::Pointee<T>* src,
                     OWNERS_SITE) {
  owners::reg::LoadUnaligned({"asc_loadunalign", site}, dst, carry, src);
}

template <typename T>
void asc_loadunalign_postupdate(owners::reg::Vector<T>& dst, vector_load_unalign& carry, owners::reg::Pointee<T>*& src,
                                uint32_t count, OWNERS_SITE) {
  const int64_t step = owners::reg::SizeOf<T>(static_cast<int32_t>(count));
  owners::reg::LoadUnaligned({"asc_loadunalign_postupdate", site}, dst, carry, owners::reg::Advance(src, step), step);
}

template <typename T>
void asc_loadunalign_postupdate(owners::reg::Vector<T>& dst, vector_load_unalign& carry,
                                const owners::reg::Pointee<T>* src, addr_reg& offset, uint32_t increment, OWNERS_SITE) {
  owners::reg::LoadUnaligned({"asc_loadunalign_postupdate", site}, dst, carry,
                             owners::reg::Shifted(src, offset.offset));
  offset.offset += increment * sizeof(T);
}

template <typename T>
void asc_load(owners::reg::Vector<T>& dst, const owners::reg::Pointee<T>* src, OWNERS_SITE) {
  owners::reg::LoadOnce({"asc_load", site}, dst, src);
}

template <typename T, typename Source, typename Index>
void asc_gather(owners::reg::Vector<T>& dst, Source* base, const owners::reg::Vector<Index>& index,
                const vector_bool& mask, OWNERS_SITE) {
  owners::reg::GatherElements({"asc_gather", site}, dst, base, index, mask);
}

template <typename T>
void asc_gather_datablock(owners::reg::Vector<T>& dst, const owners::reg::Pointee<T>* base,
                          const vector_uint32_t& index, const vector_bool& mask = asc_create_mask_b32(PAT_ALL),
                          OWNERS_SITE) {
  owners::reg::GatherBlocks({"asc_gather_datablock", site}, dst.reg, base, index, mask);
}
