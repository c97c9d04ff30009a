// The C API's register types, masks and address registers.
#pragma once

#include "owners/reg/reg.h"

namespace owners::reg {

template <typename T>
using Vector = AscendC::Reg::RegTensor<T>;

// Pointee is the type that a register's loads and stores point to. Naming it through a trait leaves the register alone
// to settle a call's element type.
template <typename T>
using Pointee = num::Single<T>;

// Offset is a number of elements, or an address register.
template <typename T>
struct Offset {
  Offset(int32_t elements = 0) : bytes(SizeOf<T>(elements)) {}
  Offset(AddrReg address) : bytes(address.offset) {}
  int64_t bytes;
};
template <typename T>
using OffsetOf = Offset<Pointee<T>>;

// LoopCounters holds the counters of the loops around a call, outermost first. Package dialect supplies them.
struct LoopCounters {
  template <typename... Counters>
  explicit LoopCounters(Site where, Counters... counters)
      : site(where), values{static_cast<uint32_t>(counters)...}, count(sizeof...(counters)) {}
  Site site;
  uint32_t values[4];
  uint32_t count;
};

// AddressIn pairs strides with the innermost loops.
template <uint32_t kCount>
AddrReg AddressIn(const LoopCounters& loops, const uint32_t (&strides)[kCount], uint32_t size) {
  uint32_t elements = 0;
  for (uint32_t depth = 1; depth <= kCount; depth++) {
    if (strides[kCount - depth] == 0) continue;
    if (depth > loops.count) Unsupported("an address register outside the `for` loops that it counts", loops.site);
    elements += strides[kCount - depth] * loops.values[loops.count - depth];
  }
  return {static_cast<int32_t>(elements * size), strides[kCount - 1] * size};
}

}  // namespace owners::reg

#define OWNERS_C_VECTOR(type) using vector_##type = owners::reg::Vector<type>
OWNERS_C_VECTOR(int8_t);
OWNERS_C_VECTOR(uint8_t);
OWNERS_C_VECTOR(int16_t);
OWNERS_C_VECTOR(uint16_t);
OWNERS_C_VECTOR(int32_t);
OWNERS_C_VECTOR(uint32_t);
OWNERS_C_VECTOR(int64_t);
OWNERS_C_VECTOR(uint64_t);
OWNERS_C_VECTOR(half);
OWNERS_C_VECTOR(bfloat16_t);
OWNERS_C_VECTOR(float);
OWNERS_C_VECTOR(fp8_e4m3fn_t);
OWNERS_C_VECTOR(fp8_e5m2_t);
OWNERS_C_VECTOR(fp8_e8m0_t);
OWNERS_C_VECTOR(hifloat8_t);
OWNERS_C_VECTOR(fp4x2_e2m1_t);
OWNERS_C_VECTOR(fp4x2_e1m2_t);
OWNERS_C_VECTOR(int4x2_t);
#undef OWNERS_C_VECTOR

using vector_load_unalign = AscendC::Reg::UnalignRegForLoad;
using vector_store_unalign = AscendC::Reg::UnalignRegForStore;
using addr_reg = AscendC::Reg::AddrReg;
using iter_reg = addr_reg;

constexpr int64_t asc_get_vf_len() { return owners::reg::kRegisterBytes; }

#define OWNERS_BY_WIDTH(bits)                                                                                          \
  inline vector_bool asc_create_mask_b##bits(AscendC::Reg::MaskPattern pattern) { return pset_b##bits(pattern); }      \
  inline vector_bool asc_update_mask_b##bits(uint32_t& remaining) { return plt_b##bits(remaining, POST_UPDATE); }      \
  template <typename... Strides>                                                                                       \
  addr_reg asc_update_addr_reg_b##bits(owners::reg::LoopCounters loops, Strides... strides) {                          \
    return owners::reg::AddressIn(loops, {static_cast<uint32_t>(strides)...}, bits / 8);                               \
  }                                                                                                                    \
  template <typename... Strides>                                                                                       \
  addr_reg asc_create_iter_reg_b##bits(owners::reg::LoopCounters loops, Strides... strides) {                          \
    return asc_update_addr_reg_b##bits(loops, strides...);                                                             \
  }                                                                                                                    \
  inline void asc_intlv_b##bits(vector_bool& first, vector_bool& second, const vector_bool& a, const vector_bool& b) { \
    AscendC::Reg::Interleave<uint##bits##_t>(first, second, a, b);                                                     \
  }                                                                                                                    \
  inline void asc_deintlv_b##bits(vector_bool& evens, vector_bool& odds, const vector_bool& a, const vector_bool& b) { \
    AscendC::Reg::DeInterleave<uint##bits##_t>(evens, odds, a, b);                                                     \
  }
OWNERS_BY_WIDTH(8)
OWNERS_BY_WIDTH(16)
OWNERS_BY_WIDTH(32)
#undef OWNERS_BY_WIDTH

inline vector_bool asc_get_mask_spr_b16() { return AscendC::Reg::MoveMask<uint16_t>(); }
inline vector_bool asc_get_mask_spr_b32() { return AscendC::Reg::MoveMask<uint32_t>(); }

inline void asc_clear_ar_spr() { AscendC::Reg::ClearSpr<AscendC::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_squeeze_status() { return AscendC::Reg::GetSpr<AscendC::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_ar_spr() { return asc_get_squeeze_status(); }

inline void asc_mem_bar(MEM_TYPE kind) { mem_bar(kind); }
