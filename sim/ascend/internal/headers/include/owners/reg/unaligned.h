// LoadUnAlign and StoreUnAlign, both formerly DataCopyUnAlign, with the calls that go before and after them.
#pragma once

#include "owners/reg/carry.h"

namespace owners::reg {

template <typename Register>
void LoadUnaligned(Call call, Register& to, Carry& carry, const void* from, uint32_t step = ~uint32_t{0}) {
  Lanes lanes = Lanes::ZerosLike(to);
  carry.Load(call, lanes, from, &to, step);
  lanes.CopyTo(to.reg);
}

// LoadOnce and StoreOnce bring their own carry register.
template <typename Register>
void LoadOnce(Call call, Register& to, const void* from) {
  Carry carry;
  carry.Prime(call, from);
  LoadUnaligned(call, to, carry, from);
}

inline void StoreOnce(Call call, const void* to, const Lanes& lanes, uint64_t size, const void* source) {
  Carry carry;
  carry.Put(call, to, lanes, size, source);
  carry.Flush(call, carry.End(to));
}

// StoreSqueezed appends what the latest squeeze selected to what the AR register has counted.
inline void StoreSqueezed(Call call, const void* base, Carry& carry, const Lanes& lanes, const void* source,
                          bool advance = true) {
  carry.Put(call, Shifted(base, squeezed.stored), lanes, squeezed.selected, source);
  if (advance) squeezed.stored += squeezed.selected;
}

// StoreMaskUnaligned writes one bit for each lane of T.
template <typename T>
void StoreMaskUnaligned(Call call, T*& to, Carry& carry, const MaskReg& mask) {
  constexpr uint32_t size = kBlockBytes / sizeof(T);
  carry.Put(call, Advance(to, size), PackBits(mask, sizeof(T)), size, &mask);
}

}  // namespace owners::reg

namespace AscendC::Reg {

struct UnalignReg : owners::reg::Carry {};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

#define OWNERS_UNALIGNED(Pre, Load, Store, Post)                                                               \
  template <typename T>                                                                                        \
  void Pre(UnalignReg& carry, T* src, AddrReg offset = {}, OWNERS_SITE) {                                      \
    carry.Prime({#Pre, site}, owners::reg::Shifted(src, offset.offset));                                       \
  }                                                                                                            \
  template <typename T = DefaultType, typename U>                                                              \
  void Load(U& dst, UnalignReg& carry, T* src, OWNERS_SITE) {                                                  \
    owners::reg::LoadUnaligned({#Load, site}, dst, carry, src);                                                \
  }                                                                                                            \
  template <typename T = DefaultType, PostLiteral = PostLiteral::POST_MODE_UPDATE, typename U>                 \
  void Load(U& dst, UnalignReg& carry, T*& src, uint32_t stride, OWNERS_SITE) {                                \
    const int64_t step = owners::reg::SizeOf<T>(static_cast<int32_t>(stride));                                 \
    owners::reg::LoadUnaligned({#Load, site}, dst, carry, owners::reg::Advance(src, step), step);              \
  }                                                                                                            \
  template <typename T = DefaultType, typename U>                                                              \
  void Load(U& dst, UnalignReg& carry, T* src, AddrReg& offset, uint32_t increment, OWNERS_SITE) {             \
    owners::reg::LoadUnaligned({#Load, site}, dst, carry, owners::reg::Shifted(src, offset.offset));           \
    offset.offset += increment * sizeof(T);                                                                    \
  }                                                                                                            \
  template <typename T = DefaultType, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE, typename U>           \
  void Store(T*& dst, const U& src, UnalignReg& carry, uint32_t count, OWNERS_SITE) {                          \
    carry.Put({#Store, site}, dst, src, count * sizeof(T), &src);                                              \
    owners::reg::Advance(dst, count * sizeof(T), kPost);                                                       \
  }                                                                                                            \
  template <typename T = DefaultType, PostLiteral = PostLiteral::POST_MODE_UPDATE, typename U>                 \
  void Store(T* dst, const U& src, UnalignReg& carry, AddrReg offset, OWNERS_SITE) {                           \
    carry.Put({#Store, site}, owners::reg::Shifted(dst, offset.offset), src, offset.step, &src);               \
  }                                                                                                            \
  template <typename T = DefaultType, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE, typename U>           \
  std::enable_if_t<owners::reg::kIsRegister<U>> Store(T* dst, const U& src, UnalignReg& carry, OWNERS_SITE) {  \
    owners::reg::StoreSqueezed({#Store, site}, dst, carry, src, &src, kPost == PostLiteral::POST_MODE_UPDATE); \
  }                                                                                                            \
  template <typename T>                                                                                        \
  void Store(T*& dst, const MaskReg& mask, UnalignReg& carry, OWNERS_SITE) {                                   \
    owners::reg::StoreMaskUnaligned({#Store, site}, dst, carry, mask);                                         \
  }                                                                                                            \
  template <typename T, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE>                                     \
  void Post(T*& dst, UnalignReg& carry, int32_t stride, OWNERS_SITE) {                                         \
    carry.Flush({#Post, site}, owners::reg::Advance(dst, owners::reg::SizeOf<T>(stride), kPost));              \
  }                                                                                                            \
  template <typename T>                                                                                        \
  void Post(T* dst, UnalignReg& carry, AddrReg, OWNERS_SITE) {                                                 \
    carry.Flush({#Post, site}, carry.End(dst));                                                                \
  }                                                                                                            \
  template <typename T>                                                                                        \
  void Post(T* dst, UnalignReg& carry, OWNERS_SITE) {                                                          \
    carry.Flush({#Post, site}, owners::reg::Shifted(dst, owners::reg::squeezed.stored));                       \
  }
OWNERS_UNALIGNED(LoadUnAlignPre, LoadUnAlign, StoreUnAlign, StoreUnAlignPost)
OWNERS_UNALIGNED(DataCopyUnAlignPre, DataCopyUnAlign, DataCopyUnAlign, DataCopyUnAlignPost)
#undef OWNERS_UNALIGNED

template <typename T = DefaultType, typename U>
void Load(U& dst, T* src, OWNERS_SITE) {
  owners::reg::LoadOnce({"Load", site}, dst, src);
}

template <typename T = DefaultType, typename U>
void Store(T* dst, const U& src, uint32_t count = U::REG_NUM * owners::reg::kRegisterBytes / sizeof(T), OWNERS_SITE) {
  owners::reg::StoreOnce({"Store", site}, dst, src, count * sizeof(T), &src);
}

}  // namespace AscendC::Reg
