// The C API's stores from registers.
#pragma once

#include "owners/capi/registers.h"

#define OWNERS_STORE(name, updating, ...)                                                                            \
  template <typename T>                                                                                              \
  void name(owners::reg::Pointee<T>* dst, const owners::reg::Vector<T>& src, const vector_bool& mask, OWNERS_SITE) { \
    owners::reg::StorePacked({#name, site}, dst, src, {__VA_ARGS__}, mask, &src);                                    \
  }                                                                                                                  \
  template <typename T>                                                                                              \
  void name(owners::reg::Pointee<T>* dst, const owners::reg::Vector<T>& src, owners::reg::OffsetOf<T> offset,        \
            const vector_bool& mask, OWNERS_SITE) {                                                                  \
    name(owners::reg::Shifted(dst, offset.bytes), src, mask, site);                                                  \
  }                                                                                                                  \
  template <typename T>                                                                                              \
  void updating(owners::reg::Pointee<T>*& dst, const owners::reg::Vector<T>& src, int32_t stride,                    \
                const vector_bool& mask, OWNERS_SITE) {                                                              \
    owners::reg::StorePacked({#updating, site}, owners::reg::Advance(dst, owners::reg::SizeOf<T>(stride)), src,      \
                             {__VA_ARGS__}, mask, &src);                                                             \
  }
OWNERS_STORE(asc_storealign, asc_storealign_postupdate, sizeof(T), sizeof(T))
OWNERS_STORE(asc_storealign_pack, asc_storealign_pack_postupdate, sizeof(T), sizeof(T) / 2)
OWNERS_STORE(asc_storealign_pack_quarter, asc_storealign_pack_quarter_postupdate, 4, 1)
OWNERS_STORE(asc_storealign_pack_v2, asc_storealign_pack_postupdate_v2, 4, 1)
#undef OWNERS_STORE

// A mask's offsets count bytes.
#define OWNERS_STORE_MASK(name, dist)                                                                                  \
  template <typename T>                                                                                                \
  void name(T* dst, const vector_bool& src, owners::reg::Offset<uint8_t> offset = {}, OWNERS_SITE) {                   \
    owners::reg::StoreMask({#name, site}, owners::reg::Shifted(dst, offset.bytes), src, AscendC::Reg::MaskDist::dist); \
  }                                                                                                                    \
  template <typename T>                                                                                                \
  void name##_postupdate(T*& dst, const vector_bool& src, int32_t bytes, OWNERS_SITE) {                                \
    owners::reg::StoreMask({#name "_postupdate", site}, owners::reg::Advance(dst, bytes), src,                         \
                           AscendC::Reg::MaskDist::dist);                                                              \
  }
OWNERS_STORE_MASK(asc_storealign, DIST_NORM)
OWNERS_STORE_MASK(asc_storealign_pack, DIST_PACK)
#undef OWNERS_STORE_MASK

template <typename T>
void asc_storealign_1st(owners::reg::Pointee<T>* dst, const owners::reg::Vector<T>& src,
                        owners::reg::OffsetOf<T> offset = {}, OWNERS_SITE) {
  owners::reg::StoreBytes({"asc_storealign_1st", site}, owners::reg::Shifted(dst, offset.bytes), src.reg->At(),
                          sizeof(T), &src);
}

template <typename T>
void asc_storealign_1st_postupdate(owners::reg::Pointee<T>*& dst, const owners::reg::Vector<T>& src, int32_t stride,
                                   OWNERS_SITE) {
  asc_storealign_1st(owners::reg::Advance(dst, owners::reg::SizeOf<T>(stride)), src, 0, site);
}

template <typename T>
void asc_storealign_intlv(owners::reg::Pointee<T>* dst, const owners::reg::Vector<T>& evens,
                          const owners::reg::Vector<T>& odds, owners::reg::OffsetOf<T> offset = {}, OWNERS_SITE) {
  owners::reg::StoreAlternating({"asc_storealign_intlv", site}, owners::reg::Shifted(dst, offset.bytes), evens.reg,
                                odds.reg, sizeof(T));
}

template <typename T>
void asc_storealign(owners::reg::Pointee<T>* dst, const owners::reg::Vector<T>& src, uint16_t blockStride,
                    uint16_t repeatStride, const vector_bool& mask, OWNERS_SITE) {
  owners::reg::StoreBlocks({"asc_storealign", site}, owners::reg::Shifted(dst, repeatStride * 32), src, blockStride,
                           mask, &src);
}

template <typename T>
void asc_storealign_postupdate(owners::reg::Pointee<T>*& dst, const owners::reg::Vector<T>& src, uint16_t blockStride,
                               uint16_t repeatStride, const vector_bool& mask, OWNERS_SITE) {
  asc_storealign(owners::reg::Advance(dst, repeatStride * 32), src, blockStride, 0, mask, site);
}

template <typename T>
void asc_storeunalign(owners::reg::Pointee<T>* dst, vector_store_unalign& carry, const owners::reg::Vector<T>& src,
                      uint32_t count, OWNERS_SITE) {
  carry.Put({"asc_storeunalign", site}, dst, src, count * sizeof(T), &src);
}

template <typename T>
void asc_storeunalign_postupdate(owners::reg::Pointee<T>*& dst, vector_store_unalign& carry,
                                 const owners::reg::Vector<T>& src, uint32_t count, OWNERS_SITE) {
  carry.Put({"asc_storeunalign_postupdate", site}, owners::reg::Advance(dst, owners::reg::SizeOf<T>(count)), src,
            count * sizeof(T), &src);
}

template <typename T>
void asc_storeunalign_postupdate(owners::reg::Pointee<T>* dst, vector_store_unalign& carry,
                                 const owners::reg::Vector<T>& src, addr_reg offset, OWNERS_SITE) {
  carry.Put({"asc_storeunalign_postupdate", site}, owners::reg::Shifted(dst, offset.offset), src, offset.step, &src);
}

template <typename T>
void asc_storeunalign_postupdate(owners::reg::Pointee<T>* dst, vector_store_unalign& carry,
                                 const owners::reg::Vector<T>& src, OWNERS_SITE) {
  owners::reg::StoreSqueezed({"asc_storeunalign_postupdate", site}, dst, carry, src, &src);
}

template <typename T>
void asc_storeunalign_postupdate(T*& dst, vector_store_unalign& carry, const vector_bool& src, OWNERS_SITE) {
  owners::reg::StoreMaskUnaligned({"asc_storeunalign_postupdate", site}, dst, carry, src);
}

template <typename T>
void asc_storeunalign_post(T* dst, vector_store_unalign& carry, int32_t count, OWNERS_SITE) {
  carry.Flush({"asc_storeunalign_post", site}, dst + count);
}

template <typename T>
void asc_storeunalign_post(T* dst, vector_store_unalign& carry, addr_reg, OWNERS_SITE) {
  carry.Flush({"asc_storeunalign_post", site}, carry.End(dst));
}

template <typename T>
void asc_storeunalign_post(T* dst, vector_store_unalign& carry, OWNERS_SITE) {
  carry.Flush({"asc_storeunalign_post", site}, owners::reg::Shifted(dst, owners::reg::squeezed.stored));
}

template <typename T>
void asc_storeunalign_post_postupdate(T*& dst, vector_store_unalign& carry, int32_t stride, OWNERS_SITE) {
  carry.Flush({"asc_storeunalign_post_postupdate", site}, owners::reg::Advance(dst, owners::reg::SizeOf<T>(stride)));
}

template <typename T>
void asc_store(owners::reg::Pointee<T>* dst, const owners::reg::Vector<T>& src,
               uint32_t count = asc_get_vf_len() / sizeof(T), OWNERS_SITE) {
  owners::reg::StoreOnce({"asc_store", site}, dst, src, count * sizeof(T), &src);
}

template <typename T, typename Index>
void asc_scatter(owners::reg::Pointee<T>* base, const owners::reg::Vector<T>& src,
                 const owners::reg::Vector<Index>& index, const vector_bool& mask, OWNERS_SITE) {
  owners::reg::ScatterElements({"asc_scatter", site}, base, src, index, mask, &src);
}

// The former order of the arguments.
template <typename T, typename Index>
void asc_scatter(const owners::reg::Vector<T>& src, owners::reg::Pointee<T>* base,
                 const owners::reg::Vector<Index>& index, const vector_bool& mask, OWNERS_SITE) {
  asc_scatter(base, src, index, mask, site);
}
