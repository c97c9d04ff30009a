// The C API's copies between GM and UB. The two chips count in different units.
#pragma once

#include "owners/core/copy.h"

// The L2 cache changes no result.
enum class asc_load_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_KEEP = 4,
  NOTALLOC_CLEAN,
  NOTALLOC_DROP,
};
enum class asc_store_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_CLEAN = 4,
};

namespace owners::capi {

// Strided counts bytes, from the start of one burst to the start of the next.
inline Transfer Strided(const char* name, void* to, const void* from, uint32_t bursts, uint32_t size, int64_t toStride,
                        int64_t fromStride) {
  return {
      name,         static_cast<uint8_t*>(to), static_cast<const uint8_t*>(from), size, bursts, toStride, fromStride, 1,
      Via::kPointer};
}

// Gapped counts blocks, from the end of one burst to the start of the next.
inline Transfer Gapped(const char* name, void* to, const void* from, const AscendC::DataCopyParams& params) {
  const Transfer blocks = ByBlocks(nullptr, nullptr, params, 1);
  return Strided(name, to, from, blocks.blocks, blocks.size, blocks.toStride, blocks.fromStride);
}

// Only the 950 copies the bytes after the last whole block.
inline Transfer Whole(const char* name, void* to, const void* from, uint32_t size) {
  return Strided(name, to, from, 1, OnAscend950() ? size : size / kBlockBytes * kBlockBytes, 0, 0);
}

// CopyBurstsIn packs bursts that follow each other with no gap, and pads the others one by one.
inline void CopyBurstsIn(const Transfer& transfer, Padding padding, Site site) {
  padding.compact =
      transfer.blocks > 1 && transfer.toStride == transfer.size && padding.leftBytes + padding.rightBytes == 0;
  if (transfer.blocks > 1 && !padding.compact && transfer.toStride % kBlockBytes != 0) {
    Error(Rule::kMisaligned, site, "%s needs a UB stride that is the burst's length or a multiple of 32, not %lld",
          transfer.name, static_cast<long long>(transfer.toStride));
  }
  CopyIn(transfer, padding, site);
}

template <typename T>
Padding PaddingBy(uint32_t left, uint32_t right, bool constant) {
  constexpr uint32_t size = sizeof(T);
  return {size, left * size, right * size, constant && (CopySettings().hasPadValue || left + right > 0),
          CopySettings().padValue};
}

}  // namespace owners::capi

inline void asc_copy_gm2ub(void* dst, const void* src, uint32_t size, OWNERS_SITE) {
  owners::CopyIn(owners::capi::Whole("asc_copy_gm2ub", dst, src, size), {}, site);
}

inline void asc_copy_ub2gm(void* dst, const void* src, uint32_t size, OWNERS_SITE) {
  owners::CopyOut(owners::capi::Whole("asc_copy_ub2gm", dst, src, size), site);
}

inline void asc_copy_ub2ub(void* dst, const void* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
                           uint16_t dstGap, OWNERS_SITE) {
  owners::CopyWithin(owners::capi::Gapped("asc_copy_ub2ub", dst, src, {bursts, blocks, srcGap, dstGap}), site);
}

inline void asc_copy_ub2ub(void* dst, const void* src, uint32_t size, OWNERS_SITE) {
  asc_copy_ub2ub(dst, src, 1, size / owners::kBlockBytes, 0, 0, site);
}

template <typename T>
void asc_copy_gm2ub_align(T* dst, const T* src, uint32_t size, OWNERS_SITE) {
  owners::CopyIn(owners::capi::Strided("asc_copy_gm2ub_align", dst, src, 1, size, 0, 0), {sizeof(T)}, site);
}

template <typename T>
void asc_copy_ub2gm_align(T* dst, const T* src, uint32_t size, OWNERS_SITE) {
  owners::CopyOut(owners::capi::Strided("asc_copy_ub2gm_align", dst, src, 1, size, 0, 0), site);
}

#if __NPU_ARCH__ == 3510

inline void asc_copy_gm2ub(void* dst, const void* src, uint16_t bursts, uint16_t size, uint16_t srcStride,
                           uint16_t dstStride, OWNERS_SITE) {
  owners::capi::CopyBurstsIn(owners::capi::Strided("asc_copy_gm2ub", dst, src, bursts, size, dstStride, srcStride), {},
                             site);
}

inline void asc_copy_ub2gm(void* dst, const void* src, uint16_t bursts, uint16_t size, uint16_t dstStride,
                           uint16_t srcStride, OWNERS_SITE) {
  owners::CopyOut(owners::capi::Strided("asc_copy_ub2gm", dst, src, bursts, size, dstStride, srcStride), site);
}

template <typename T, typename CacheMode>
void asc_copy_gm2ub_align(T* dst, const T* src, uint16_t bursts, uint32_t size, uint8_t left, uint8_t right,
                          bool constant, CacheMode, uint64_t srcStride, uint32_t dstStride, OWNERS_SITE) {
  owners::capi::CopyBurstsIn(
      owners::capi::Strided("asc_copy_gm2ub_align", dst, src, bursts, size, dstStride, srcStride),
      owners::capi::PaddingBy<T>(left, right, constant), site);
}

template <typename T, typename CacheMode>
void asc_copy_ub2gm_align(T* dst, const T* src, uint16_t bursts, uint32_t size, CacheMode, uint64_t dstStride,
                          uint32_t srcStride, OWNERS_SITE) {
  owners::CopyOut(owners::capi::Strided("asc_copy_ub2gm_align", dst, src, bursts, size, dstStride, srcStride), site);
}

#define OWNERS_LOOPS(direction, loops)                                                   \
  inline void asc_set_##direction##_loop_size(uint64_t inner, uint64_t outer) {          \
    owners::CopySettings().loops[0].count = inner;                                       \
    owners::CopySettings().loops[1].count = outer;                                       \
  }                                                                                      \
  inline void asc_set_##direction##_loop1_stride(uint64_t src, uint64_t dst) {           \
    owners::CopySettings().loops[0] = {owners::CopySettings().loops[0].count, dst, src}; \
  }                                                                                      \
  inline void asc_set_##direction##_loop2_stride(uint64_t src, uint64_t dst) {           \
    owners::CopySettings().loops[1] = {owners::CopySettings().loops[1].count, dst, src}; \
  }
OWNERS_LOOPS(gm2ub, loopsIn)
OWNERS_LOOPS(ub2gm, loopsOut)
#undef OWNERS_LOOPS

#else

inline void asc_copy_gm2ub(void* dst, const void* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
                           uint16_t dstGap, OWNERS_SITE) {
  owners::CopyIn(owners::capi::Gapped("asc_copy_gm2ub", dst, src, {bursts, blocks, srcGap, dstGap}), {}, site);
}

inline void asc_copy_ub2gm(void* dst, const void* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
                           uint16_t dstGap, OWNERS_SITE) {
  owners::CopyOut(owners::capi::Gapped("asc_copy_ub2gm", dst, src, {bursts, blocks, srcGap, dstGap}), site);
}

// As in DataCopyPad, which is the same instruction, a gap counts bytes in GM and blocks in UB.
template <typename T>
void asc_copy_gm2ub_align(T* dst, const T* src, uint16_t bursts, uint32_t size, uint8_t left, uint8_t right,
                          uint32_t srcGap, uint32_t dstGap, OWNERS_SITE) {
  owners::CopyInUnaligned(reinterpret_cast<uint8_t*>(dst), reinterpret_cast<const uint8_t*>(src),
                          {bursts, size, srcGap, dstGap, false, "asc_copy_gm2ub_align", owners::Via::kPointer},
                          owners::capi::PaddingBy<T>(left, right, true), site);
}

template <typename T>
void asc_copy_ub2gm_align(T* dst, const T* src, uint16_t bursts, uint32_t size, uint8_t /*left*/, uint8_t /*right*/,
                          uint32_t srcGap, uint32_t dstGap, OWNERS_SITE) {
  owners::CopyOutUnaligned(reinterpret_cast<uint8_t*>(dst), reinterpret_cast<const uint8_t*>(src),
                           {bursts, size, srcGap, dstGap, false, "asc_copy_ub2gm_align", owners::Via::kPointer}, site);
}

#endif

#define OWNERS_SYNCHRONOUS(name)                                     \
  template <typename To, typename From>                              \
  void name##_sync(To* dst, From* src, uint32_t size, OWNERS_SITE) { \
    name(dst, src, size, site);                                      \
    owners::Barrier(PIPE_ALL);                                       \
  }
OWNERS_SYNCHRONOUS(asc_copy_gm2ub)
OWNERS_SYNCHRONOUS(asc_copy_ub2gm)
OWNERS_SYNCHRONOUS(asc_copy_ub2ub)
OWNERS_SYNCHRONOUS(asc_copy_gm2ub_align)
OWNERS_SYNCHRONOUS(asc_copy_ub2gm_align)
#undef OWNERS_SYNCHRONOUS

template <typename T>
void asc_set_copy_pad_val(T value) {
  AscendC::SetPadValue(value);
}
