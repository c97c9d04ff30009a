// The device compiler's own register types and mask calls, which some kernels use directly.
#pragma once

#include "owners/reg/cast.h"
#include "owners/reg/masks.h"
#include "owners/reg/reduce.h"
#include "owners/reg/unaligned.h"
#include "owners/utility/scalar.h"

using vector_bool = AscendC::Reg::MaskReg;
using vector_f16 = AscendC::Reg::RegTensor<half>;
using vector_bf16 = AscendC::Reg::RegTensor<bfloat16_t>;
using vector_f32 = AscendC::Reg::RegTensor<float>;

inline constexpr auto PAT_ALL = AscendC::Reg::MaskPattern::ALL, PAT_ALLF = AscendC::Reg::MaskPattern::ALLF,
                      PAT_VL1 = AscendC::Reg::MaskPattern::VL1, PAT_VL2 = AscendC::Reg::MaskPattern::VL2,
                      PAT_VL3 = AscendC::Reg::MaskPattern::VL3, PAT_VL4 = AscendC::Reg::MaskPattern::VL4,
                      PAT_VL8 = AscendC::Reg::MaskPattern::VL8, PAT_VL16 = AscendC::Reg::MaskPattern::VL16,
                      PAT_VL32 = AscendC::Reg::MaskPattern::VL32, PAT_VL64 = AscendC::Reg::MaskPattern::VL64,
                      PAT_VL128 = AscendC::Reg::MaskPattern::VL128, PAT_M3 = AscendC::Reg::MaskPattern::M3,
                      PAT_M4 = AscendC::Reg::MaskPattern::M4, PAT_H = AscendC::Reg::MaskPattern::H,
                      PAT_Q = AscendC::Reg::MaskPattern::Q;
inline constexpr auto POST_UPDATE = AscendC::Reg::PostLiteral::POST_MODE_UPDATE;

#define OWNERS_MASK_BUILTINS(bits)                                                 \
  inline vector_bool pset_b##bits(AscendC::Reg::MaskPattern pattern) {             \
    return owners::reg::PatternMask(2048 / bits, pattern);                         \
  }                                                                                \
  inline vector_bool plt_b##bits(uint32_t& remaining, AscendC::Reg::PostLiteral) { \
    return owners::reg::TakeMask(2048 / bits, remaining);                          \
  }
OWNERS_MASK_BUILTINS(8)
OWNERS_MASK_BUILTINS(16)
OWNERS_MASK_BUILTINS(32)
#undef OWNERS_MASK_BUILTINS

template <typename Unaligned, typename T>
void vstas(Unaligned& pending, T*& dst, int32_t stride, AscendC::Reg::PostLiteral, OWNERS_SITE) {
  AscendC::Reg::StoreUnAlignPost(dst, pending, stride, site);
}

// How many elements of each width a register holds.
inline constexpr int32_t ELE_CNT_B8 = 256, ELE_CNT_B16 = 128, ELE_CNT_B32 = 64;

inline constexpr uint32_t Bin_N0 = 0, Bin_N1 = 128;

template <typename Counts, typename Values>
void dhistv2(Counts& dst, const Values& src, const vector_bool& mask, uint32_t firstBin) {
  owners::reg::CountBytes(dst.reg, src, firstBin, false, mask);
}
template <typename Counts, typename Values>
void chistv2(Counts& dst, const Values& src, const vector_bool& mask, uint32_t firstBin) {
  owners::reg::CountBytes(dst.reg, src, firstBin, true, mask);
}

namespace AscendC {

// The vendor's library leaves these in its namespace, and operators have come to use them.
inline constexpr Reg::CastTrait layoutZMrgZ = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN, Reg::MaskMergeMode::ZEROING,
                                               RoundMode::UNKNOWN};
inline constexpr Reg::CastTrait layoutZMrgZRndR = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                                   Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};
inline constexpr Reg::CastTrait layoutZSatSMrgZRndR = {Reg::RegLayout::ZERO, Reg::SatMode::SAT,
                                                       Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

}  // namespace AscendC

// The kinds of access that a barrier orders, earlier one first.
// clang-format off
enum MEM_TYPE {
  VV_ALL, VST_VLD, VLD_VST, VST_VST, VS_ALL, VST_LD, VLD_ST, VST_ST, SV_ALL, ST_VLD, LD_VST, ST_VST,
  SS_ALL, ST_LD, LD_ST, ST_ST,
};
// clang-format on

inline void mem_bar(MEM_TYPE kind) {
  if (kind == VV_ALL || kind == VST_VLD) owners::reg::function.OrderStoresBeforeLoads();
}

// The vendor's compiler finds these by their arguments even with template arguments, as C++20 does. C++17 first needs
// to see some template of the name.
namespace owners::names {
#define OWNERS_TEMPLATE_NAME(Name) \
  template <typename Never>        \
  void Name(typename Never::Absent);
OWNERS_TEMPLATE_NAME(LoadAlign)
OWNERS_TEMPLATE_NAME(LoadUnAlign)
OWNERS_TEMPLATE_NAME(StoreAlign)
OWNERS_TEMPLATE_NAME(StoreUnAlign)
OWNERS_TEMPLATE_NAME(StoreUnAlignPost)
OWNERS_TEMPLATE_NAME(Reduce)
OWNERS_TEMPLATE_NAME(Move)
#undef OWNERS_TEMPLATE_NAME
}  // namespace owners::names
