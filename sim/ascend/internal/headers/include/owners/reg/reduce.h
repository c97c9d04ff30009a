// Instructions that combine the lanes of one register.
#pragma once

#include "owners/reg/masks.h"
#include "owners/vector/reduce.h"

namespace AscendC::Reg {

using AscendC::ReduceType;
enum class PairReduce { SUM };
enum class HistogramsBinType { BIN0, BIN1 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };

}  // namespace AscendC::Reg

namespace owners::reg {

using AscendC::Reg::ReduceType;

OWNERS_ELEMENT_LOOP inline Taint TaintOfSelected(const Lanes& lanes, uint32_t first, uint32_t count,
                                                 const MaskReg& mask) {
  Taint taint = kDefined;
  for (uint32_t i = first, pitch = lanes.Pitch(); i < first + count && taint == kDefined; i++) {
    taint = Either(mask.bits.taint[i * pitch], mask.bits.data[i * pitch] ? lanes.TaintAt(i) : kDefined);
  }
  return taint;
}

// ReduceGroups combines each run of `group` lanes as a binary tree, which fixes how a sum rounds.
template <ReduceType kType, typename Target, typename Source>
OWNERS_ELEMENT_LOOP Lanes ReduceGroups(const Target& dst, const Source& src, uint32_t group, const MaskReg& mask) {
  using T = ElementOf<Target>;
  const Lanes lanes(src);
  const ElementOf<Source>* in = lanes.As<ElementOf<Source>>();
  const T neutral = vec::Neutral<kType, T>();
  T tree[kRegisterBytes];
  for (uint32_t i = 0, pitch = lanes.Pitch(); i < lanes.count; i++) {
    tree[i] = mask.bits.data[i * pitch] ? static_cast<T>(in[i]) : neutral;
  }
  const uint32_t results = group < lanes.count ? lanes.count / group : 1;
  for (uint32_t left = lanes.count / 2; left >= results; left /= 2) {
    for (uint32_t i = 0; i < left; i++) tree[i] = vec::ReducingOp<kType>::Apply(tree[2 * i], tree[2 * i + 1]);
  }
  Lanes result = Lanes::ZerosLike(dst);
  for (uint32_t i = 0, each = lanes.count / results; i < results; i++) {
    result.As<T>()[i] = tree[i];
    result.Spoil(i, TaintOfSelected(lanes, i * each, each, mask));
  }
  return result;
}

// AddPosition puts the index of the first selected lane that equals the result after it, as an integer.
template <typename T>
void AddPosition(Lanes& result, const Lanes& lanes, const MaskReg& mask) {
  for (uint64_t i = 0; i < lanes.count; i++) {
    const T value = lanes.As<T>()[i];
    if (mask.bits.data[i * lanes.Pitch()] && (lanes.Number(i) == result.Number(0) || value != value)) {
      __builtin_memcpy(result.Lane(1).data, &i, sizeof(T));
      break;
    }
  }
  result.Spoil(1, result.TaintAt(0));
}

// CountBytes adds to each of 128 counters the selected bytes that equal its value, or that do not exceed it.
inline void CountBytes(Physical* dst, const Lanes& bytes, uint32_t lowest, bool cumulative, const MaskReg& mask) {
  uint16_t seen[256] = {};
  for (uint32_t i = 0; i < bytes.count; i++) seen[bytes.data[i]] += mask.bits.data[i];
  for (uint32_t value = 1; cumulative && value < 256; value++) seen[value] += seen[value - 1];
  const Taint taint = TaintOfSelected(bytes, 0, bytes.count, mask);
  Lanes counters(dst, 2);
  for (uint32_t i = 0; i < counters.count; i++) {
    counters.As<uint16_t>()[i] += seen[lowest + i];
    counters.Spoil(i, taint);
  }
  counters.CopyTo(dst);
}

}  // namespace owners::reg

namespace AscendC::Reg {

template <ReduceType kType = ReduceType::SUM, typename To = DefaultType, typename From = DefaultType,
          MaskMergeMode = MaskMergeMode::ZEROING, typename U, typename V>
void Reduce(U& dst, const V& src, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(Reduce, V);
  owners::reg::Lanes result = owners::reg::ReduceGroups<kType>(dst, src, owners::reg::kRegisterBytes, mask);
  if constexpr (kType != ReduceType::SUM) owners::reg::AddPosition<typename U::ActualT>(result, src, mask);
  result.CopyTo(dst.reg);
}

template <ReduceType kType = ReduceType::SUM, typename T = DefaultType, MaskMergeMode = MaskMergeMode::ZEROING,
          typename U, typename V>
void ReduceDataBlock(U& dst, const V& src, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(ReduceDataBlock, V);
  owners::reg::ReduceGroups<kType>(dst, src, owners::kBlockBytes / sizeof(typename V::ActualT), mask).CopyTo(dst.reg);
}

template <PairReduce = PairReduce::SUM, typename T = DefaultType, MaskMergeMode = MaskMergeMode::ZEROING, typename U>
void PairReduceElem(U& dst, const U& src, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(PairReduceElem, U);
  owners::reg::ReduceGroups<ReduceType::SUM>(dst, src, 2, mask).CopyTo(dst.reg);
}

// The former names. Only that of the sum took two element types.
template <typename To = DefaultType, typename From = DefaultType, MaskMergeMode = MaskMergeMode::ZEROING, typename U,
          typename V>
void ReduceSum(U& dst, const V& src, const MaskReg& mask, OWNERS_SITE) {
  Reduce<ReduceType::SUM>(dst, src, mask, site);
}

#define OWNERS_FORMER_REDUCTION(Name, Present, type)                                      \
  template <typename T = DefaultType, MaskMergeMode = MaskMergeMode::ZEROING, typename U> \
  void Name(U& dst, const U& src, const MaskReg& mask, OWNERS_SITE) {                     \
    Present<ReduceType::type>(dst, src, mask, site);                                      \
  }
OWNERS_FORMER_REDUCTION(ReduceMax, Reduce, MAX)
OWNERS_FORMER_REDUCTION(ReduceMin, Reduce, MIN)
OWNERS_FORMER_REDUCTION(ReduceSumWithDataBlock, ReduceDataBlock, SUM)
OWNERS_FORMER_REDUCTION(ReduceMaxWithDataBlock, ReduceDataBlock, MAX)
OWNERS_FORMER_REDUCTION(ReduceMinWithDataBlock, ReduceDataBlock, MIN)
#undef OWNERS_FORMER_REDUCTION

template <typename From = DefaultType, typename To = DefaultType, HistogramsBinType kBin, HistogramsType kType,
          typename V, typename U>
void Histograms(U& dst, const V& src, const MaskReg& mask) {
  owners::reg::CountBytes(dst.reg, src, kBin == HistogramsBinType::BIN1 ? 128 : 0, kType == HistogramsType::ACCUMULATE,
                          mask);
}

}  // namespace AscendC::Reg
