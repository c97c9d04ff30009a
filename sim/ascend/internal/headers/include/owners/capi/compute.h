// The C API's computation on registers.
#pragma once

#include "owners/capi/registers.h"

// The C++ call takes the same arguments in the same order. A call on UB has a pointer first, and is not one of these.
#define OWNERS_SPELLING(name, ...)                                                                               \
  template <typename First, typename... Rest>                                                                    \
  std::enable_if_t<owners::reg::kIsRegister<First> || std::is_same_v<First, vector_bool>> name(First& first,     \
                                                                                               Rest&&... rest) { \
    using namespace AscendC::Reg;                                                                                \
    __VA_ARGS__(first, rest...);                                                                                 \
  }

OWNERS_SPELLING(asc_abs, Abs)
OWNERS_SPELLING(asc_neg, Neg)
OWNERS_SPELLING(asc_relu, Relu)
OWNERS_SPELLING(asc_exp, Exp)
OWNERS_SPELLING(asc_ln, Ln)
OWNERS_SPELLING(asc_sqrt, Sqrt)
OWNERS_SPELLING(asc_add, Add)
OWNERS_SPELLING(asc_sub, Sub)
OWNERS_SPELLING(asc_addc, AddC)
OWNERS_SPELLING(asc_subc, SubC)
OWNERS_SPELLING(asc_mul, Mul)
OWNERS_SPELLING(asc_mull, Mull)
OWNERS_SPELLING(asc_div, Div)
OWNERS_SPELLING(asc_max, Max)
OWNERS_SPELLING(asc_min, Min)
OWNERS_SPELLING(asc_prelu, Prelu)
OWNERS_SPELLING(asc_leakyrelu, LeakyRelu)
OWNERS_SPELLING(asc_add_scalar, Adds)
OWNERS_SPELLING(asc_mul_scalar, Muls)
OWNERS_SPELLING(asc_max_scalar, Maxs)
OWNERS_SPELLING(asc_min_scalar, Mins)
OWNERS_SPELLING(asc_abs_sub, AbsSub)
OWNERS_SPELLING(asc_axpy, Axpy)
OWNERS_SPELLING(asc_madd, MulDstAdd)
OWNERS_SPELLING(asc_exp_sub, ExpSub)
OWNERS_SPELLING(asc_exp_sub_v2, ExpSub<DefaultType, DefaultType, RegLayout::ONE>)
OWNERS_SPELLING(asc_muls, MulsCast)

OWNERS_SPELLING(asc_and, And)
OWNERS_SPELLING(asc_or, Or)
OWNERS_SPELLING(asc_xor, Xor)
OWNERS_SPELLING(asc_not, Not)
OWNERS_SPELLING(asc_shiftleft, ShiftLeft)
OWNERS_SPELLING(asc_shiftright, ShiftRight)
OWNERS_SPELLING(asc_shiftleft_scalar, ShiftLefts)
OWNERS_SPELLING(asc_shiftright_scalar, ShiftRights)

#define OWNERS_C_COMPARISON(name, mode)                      \
  OWNERS_SPELLING(name, Compare<DefaultType, CMPMODE::mode>) \
  OWNERS_SPELLING(name##_scalar, Compares<DefaultType, CMPMODE::mode>)
OWNERS_C_COMPARISON(asc_eq, EQ)
OWNERS_C_COMPARISON(asc_ne, NE)
OWNERS_C_COMPARISON(asc_lt, LT)
OWNERS_C_COMPARISON(asc_le, LE)
OWNERS_C_COMPARISON(asc_gt, GT)
OWNERS_C_COMPARISON(asc_ge, GE)
#undef OWNERS_C_COMPARISON

OWNERS_SPELLING(asc_rint, Truncate<DefaultType, RoundMode::CAST_RINT>)
OWNERS_SPELLING(asc_round, Truncate<DefaultType, RoundMode::CAST_ROUND>)
OWNERS_SPELLING(asc_floor, Truncate<DefaultType, RoundMode::CAST_FLOOR>)
OWNERS_SPELLING(asc_ceil, Truncate<DefaultType, RoundMode::CAST_CEIL>)
OWNERS_SPELLING(asc_trunc, Truncate<DefaultType, RoundMode::CAST_TRUNC>)

OWNERS_SPELLING(asc_select, Select)
OWNERS_SPELLING(asc_duplicate, Duplicate)
OWNERS_SPELLING(asc_duplicate_scalar, Duplicate)
OWNERS_SPELLING(asc_arange, Arange)
OWNERS_SPELLING(asc_arange_descend, Arange<DefaultType, IndexOrder::DECREASE_ORDER>)
OWNERS_SPELLING(asc_intlv, Interleave)
OWNERS_SPELLING(asc_deintlv, DeInterleave)
OWNERS_SPELLING(asc_squeeze, Squeeze)
OWNERS_SPELLING(asc_squeeze_with_status, Squeeze<DefaultType, AscendC::Reg::GatherMaskMode::STORE_REG>)
OWNERS_SPELLING(asc_squeeze_v2, Squeeze<DefaultType, AscendC::Reg::GatherMaskMode::STORE_REG>)
OWNERS_SPELLING(asc_unsqueeze, Unsqueeze)

OWNERS_SPELLING(asc_reduce_sum, Reduce<ReduceType::SUM>)
OWNERS_SPELLING(asc_reduce_max, Reduce<ReduceType::MAX>)
OWNERS_SPELLING(asc_reduce_min, Reduce<ReduceType::MIN>)
OWNERS_SPELLING(asc_reduce_sum_datablock, ReduceDataBlock<ReduceType::SUM>)
OWNERS_SPELLING(asc_reduce_max_datablock, ReduceDataBlock<ReduceType::MAX>)
OWNERS_SPELLING(asc_reduce_min_datablock, ReduceDataBlock<ReduceType::MIN>)
OWNERS_SPELLING(asc_pair_reduce_sum, PairReduceElem)

#define OWNERS_HISTOGRAM(name, bin, type) \
  OWNERS_SPELLING(name, Histograms<uint8_t, uint16_t, HistogramsBinType::bin, HistogramsType::type>)
OWNERS_HISTOGRAM(asc_frequency_histogram_bin0, BIN0, FREQUENCY)
OWNERS_HISTOGRAM(asc_frequency_histogram_bin1, BIN1, FREQUENCY)
OWNERS_HISTOGRAM(asc_cumulative_histogram_bin0, BIN0, ACCUMULATE)
OWNERS_HISTOGRAM(asc_cumulative_histogram_bin1, BIN1, ACCUMULATE)
#undef OWNERS_HISTOGRAM
#undef OWNERS_SPELLING

#define OWNERS_HALF(name, Call, part)                                             \
  template <typename To, typename From>                                           \
  void name(owners::reg::Vector<To>& dst, const owners::reg::Vector<From>& src) { \
    AscendC::Reg::Call<To, From, AscendC::Reg::HighLowPart::part>(dst, src);      \
  }                                                                               \
  inline void name(vector_bool& dst, const vector_bool& src) {                    \
    AscendC::Reg::Call<AscendC::Reg::HighLowPart::part>(dst, src);                \
  }
OWNERS_HALF(asc_pack_to_low, Pack, LOWEST)
OWNERS_HALF(asc_pack_to_high, Pack, HIGHEST)
OWNERS_HALF(asc_pack, Pack, LOWEST)
OWNERS_HALF(asc_pack_v2, Pack, HIGHEST)
OWNERS_HALF(asc_unpack_lower, UnPack, LOWEST)
OWNERS_HALF(asc_unpack_upper, UnPack, HIGHEST)
#undef OWNERS_HALF

template <typename T, typename Index>
void asc_gather(owners::reg::Vector<T>& dst, const owners::reg::Vector<T>& src,
                const owners::reg::Vector<Index>& index) {
  AscendC::Reg::Gather(dst, src, index);
}

template <typename T>
void asc_muls_v2(vector_half& dst, const vector_float& src, T factor, const vector_bool& mask) {
  AscendC::Reg::MulsCast<half, float, T, AscendC::Reg::RegLayout::ONE>(dst, src, factor, mask);
}

template <typename Register>
void asc_copy(Register& dst, const Register& src, const vector_bool& mask) {
  AscendC::Reg::Move(dst, src, mask);
}

inline void asc_copy(vector_bool& dst, const vector_bool& src) { dst = src; }

template <typename T>
void asc_copy(vector_bool& dst, const owners::reg::Vector<T>& src, int16_t part) {
  dst = owners::reg::MaskFromPart(src.reg[0], part, sizeof(T));
}
