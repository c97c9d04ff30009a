// LoadAlign and StoreAlign, both formerly DataCopy.
#pragma once

#include "owners/reg/distribution.h"

namespace AscendC::Reg {

#define OWNERS_ALIGNED_LOADS(Name)                                                                                    \
  template <typename T = DefaultType, LoadDist kDist = LoadDist::DIST_NORM, typename U,                               \
            typename = typename U::ActualT>                                                                           \
  void Name(U& dst, T* src, AddrReg offset = {}, OWNERS_SITE) {                                                       \
    owners::reg::LoadRegister({#Name, site}, dst, owners::reg::Shifted(src, offset.offset), kDist);                   \
  }                                                                                                                   \
  template <typename T = DefaultType, PostLiteral kPost, LoadDist kDist = LoadDist::DIST_NORM, typename U,            \
            typename = typename U::ActualT>                                                                           \
  void Name(U& dst, T*& src, int32_t stride, OWNERS_SITE) {                                                           \
    owners::reg::LoadRegister({#Name, site}, dst, owners::reg::Advance(src, owners::reg::SizeOf<T>(stride), kPost),   \
                              kDist);                                                                                 \
  }                                                                                                                   \
  template <typename T = DefaultType, LoadDist kDist, typename U>                                                     \
  void Name(U& evens, U& odds, T* src, AddrReg offset = {}, OWNERS_SITE) {                                            \
    owners::reg::LoadAlternating({#Name, site}, evens.reg, odds.reg, owners::reg::Shifted(src, offset.offset),        \
                                 owners::reg::kSpreads[static_cast<int>(kDist)].size);                                \
  }                                                                                                                   \
  template <typename T = DefaultType, PostLiteral kPost, LoadDist kDist, typename U>                                  \
  void Name(U& evens, U& odds, T*& src, int32_t stride, OWNERS_SITE) {                                                \
    Name<T, kDist>(evens, odds, owners::reg::Advance(src, owners::reg::SizeOf<T>(stride), kPost), {}, site);          \
  }                                                                                                                   \
  template <typename T = DefaultType, DataCopyMode, typename U>                                                       \
  void Name(U& dst, T* src, uint32_t blockStride, const MaskReg& mask, OWNERS_SITE) {                                 \
    owners::reg::LoadBlocks({#Name, site}, dst.reg, src, sizeof(T), static_cast<int16_t>(blockStride), mask);         \
  }                                                                                                                   \
  template <typename T = DefaultType, DataCopyMode kMode, PostLiteral kPost, typename U>                              \
  void Name(U& dst, T*& src, uint32_t blockStride, uint32_t repeatStride, const MaskReg& mask, OWNERS_SITE) {         \
    Name<T, kMode>(dst, owners::reg::Advance(src, static_cast<int16_t>(repeatStride) * 32, kPost), blockStride, mask, \
                   site);                                                                                             \
  }                                                                                                                   \
  template <typename T, MaskDist kDist = MaskDist::DIST_NORM>                                                         \
  void Name(MaskReg& mask, T* src, AddrReg offset = {}, OWNERS_SITE) {                                                \
    owners::reg::LoadMask({#Name, site}, mask, owners::reg::Shifted(src, offset.offset), kDist);                      \
  }                                                                                                                   \
  template <typename T, PostLiteral kPost, MaskDist kDist = MaskDist::DIST_NORM>                                      \
  void Name(MaskReg& mask, T*& src, int32_t bytes, OWNERS_SITE) {                                                     \
    owners::reg::LoadMask({#Name, site}, mask, owners::reg::Advance(src, bytes, kPost), kDist);                       \
  }
OWNERS_ALIGNED_LOADS(LoadAlign)
OWNERS_ALIGNED_LOADS(DataCopy)
#undef OWNERS_ALIGNED_LOADS

// A store of two registers ignores its mask.
#define OWNERS_ALIGNED_STORES(Name)                                                                                   \
  template <typename T = DefaultType, StoreDist kDist = StoreDist::DIST_NORM, typename U>                             \
  void Name(T* dst, const U& src, const MaskReg& mask, OWNERS_SITE) {                                                 \
    owners::reg::StorePacked({#Name, site}, dst, src, owners::reg::kPackings[static_cast<int>(kDist)], mask, &src);   \
  }                                                                                                                   \
  template <typename T = DefaultType, StoreDist kDist = StoreDist::DIST_NORM, typename U>                             \
  void Name(T* dst, const U& src, AddrReg offset, const MaskReg& mask, OWNERS_SITE) {                                 \
    Name<T, kDist>(owners::reg::Shifted(dst, offset.offset), src, mask, site);                                        \
  }                                                                                                                   \
  template <typename T = DefaultType, PostLiteral kPost, StoreDist kDist = StoreDist::DIST_NORM, typename U>          \
  void Name(T*& dst, const U& src, int32_t stride, const MaskReg& mask, OWNERS_SITE) {                                \
    Name<T, kDist>(owners::reg::Advance(dst, owners::reg::SizeOf<T>(stride), kPost), src, mask, site);                \
  }                                                                                                                   \
  template <typename T = DefaultType, StoreDist kDist, typename U>                                                    \
  void Name(T* dst, const U& evens, const U& odds, const MaskReg&, OWNERS_SITE) {                                     \
    owners::reg::StoreAlternating({#Name, site}, dst, evens.reg, odds.reg,                                            \
                                  owners::reg::kPackings[static_cast<int>(kDist)].size);                              \
  }                                                                                                                   \
  template <typename T = DefaultType, StoreDist kDist, typename U>                                                    \
  void Name(T* dst, const U& evens, const U& odds, AddrReg offset, const MaskReg& mask, OWNERS_SITE) {                \
    Name<T, kDist>(owners::reg::Shifted(dst, offset.offset), evens, odds, mask, site);                                \
  }                                                                                                                   \
  template <typename T = DefaultType, DataCopyMode, typename U>                                                       \
  void Name(T* dst, const U& src, uint32_t blockStride, const MaskReg& mask, OWNERS_SITE) {                           \
    owners::reg::StoreBlocks({#Name, site}, dst, src, static_cast<int16_t>(blockStride), mask, &src);                 \
  }                                                                                                                   \
  template <typename T = DefaultType, DataCopyMode kMode, PostLiteral kPost, typename U>                              \
  void Name(T*& dst, const U& src, uint32_t blockStride, uint32_t repeatStride, const MaskReg& mask, OWNERS_SITE) {   \
    Name<T, kMode>(owners::reg::Advance(dst, static_cast<int16_t>(repeatStride) * 32, kPost), src, blockStride, mask, \
                   site);                                                                                             \
  }                                                                                                                   \
  template <typename T, MaskDist kDist = MaskDist::DIST_NORM>                                                         \
  void Name(T* dst, const MaskReg& mask, AddrReg offset = {}, OWNERS_SITE) {                                          \
    owners::reg::StoreMask({#Name, site}, owners::reg::Shifted(dst, offset.offset), mask, kDist);                     \
  }                                                                                                                   \
  template <typename T, PostLiteral kPost, MaskDist kDist = MaskDist::DIST_NORM>                                      \
  void Name(T*& dst, const MaskReg& mask, int32_t bytes, OWNERS_SITE) {                                               \
    owners::reg::StoreMask({#Name, site}, owners::reg::Advance(dst, bytes, kPost), mask, kDist);                      \
  }
OWNERS_ALIGNED_STORES(StoreAlign)
OWNERS_ALIGNED_STORES(DataCopy)
#undef OWNERS_ALIGNED_STORES

}  // namespace AscendC::Reg
