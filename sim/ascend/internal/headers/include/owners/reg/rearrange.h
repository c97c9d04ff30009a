// Instructions that move lanes about without computing on them.
#pragma once

#include "owners/reg/masks.h"

namespace owners::reg {

using AscendC::Reg::HighLowPart;

inline void Zip(Physical* first, Physical* second, const Lanes& a, const Lanes& b) {
  Lanes out[] = {a, b};
  for (uint32_t i = 0; i < 2 * a.count; i++) out[i / a.count].Set(i % a.count, i % 2 ? b : a, i / 2);
  out[0].CopyTo(first);
  out[1].CopyTo(second);
}

inline void Unzip(Physical* evens, Physical* odds, const Lanes& a, const Lanes& b) {
  Lanes out[] = {a, b};
  for (uint32_t i = 0; i < 2 * a.count; i++) out[i % 2].Set(i / 2, i < a.count ? a : b, i % a.count);
  out[0].CopyTo(evens);
  out[1].CopyTo(odds);
}

// Narrow puts the low half of each lane into one half of a register, and zeroes the rest.
inline void Narrow(Physical* to, const Lanes& wide, HighLowPart part) {
  Lanes narrow(wide.size / 2);
  const uint32_t first = part == HighLowPart::HIGHEST ? narrow.count - wide.count : 0;
  for (uint32_t i = 0; i < wide.count; i++) narrow.Set(first + i, wide, i);
  narrow.CopyTo(to);
}

inline void Widen(Physical* to, uint32_t registers, const Lanes& narrow, HighLowPart part, bool isSigned) {
  Lanes wide(2 * narrow.size, registers);
  const uint32_t first = part == HighLowPart::HIGHEST ? narrow.count - wide.count : 0;
  for (uint32_t i = 0; i < wide.count; i++) {
    MoveBytes(wide.Lane(i), narrow.Lane(first + i), narrow.size);
    if (!isSigned) continue;
    const Bytes high = wide.Lane(i) + narrow.size;
    __builtin_memset(high.data, high.data[-1] & 0x80 ? 0xff : 0, narrow.size);
    SetTaint(high, narrow.size, high.taint[-1]);
  }
  wide.CopyTo(to);
}

// Squeezed is the state that a squeeze shares with the unaligned store after it.
struct Squeezed {
  // The AR register: the bytes stored so far.
  int64_t stored = 0;
  // The bytes that the latest squeeze selected.
  uint32_t selected = 0;
};
inline thread_local Squeezed squeezed;

// KeepSelected returns the size of the selected lanes. One undefined mask bit leaves every later position in doubt.
inline uint32_t KeepSelected(Physical* to, const Lanes& from, const MaskReg& mask) {
  Lanes packed(from.size, from.size * from.count / kRegisterBytes);
  uint32_t kept = 0;
  Taint doubt = kDefined;
  for (uint32_t i = 0; i < from.count; i++) {
    doubt = Either(doubt, mask.bits.taint[i * from.Pitch()]);
    if (!mask.bits.data[i * from.Pitch()]) continue;
    packed.Set(kept, from, i);
    packed.Spoil(kept++, doubt);
  }
  packed.CopyTo(to);
  return kept * from.size;
}

// CountSelected gives each lane the number of selected lanes before it.
inline void CountSelected(Physical* to, uint32_t size, const MaskReg& mask) {
  Lanes counts(size);
  uint64_t before = 0;
  Taint doubt = kDefined;
  for (uint32_t i = 0; i < counts.count; i++) {
    __builtin_memcpy(counts.Lane(i).data, &before, size);
    counts.Spoil(i, doubt);
    before += mask.bits.data[i * size];
    doubt = Either(doubt, mask.bits.taint[i * size]);
  }
  counts.CopyTo(to);
}

}  // namespace owners::reg

namespace AscendC {

enum class SpecialPurposeReg { AR };

namespace Reg {

using AscendC::SpecialPurposeReg;
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };

template <SpecialPurposeReg>
void ClearSpr() {
  owners::reg::squeezed.stored = 0;
}

template <SpecialPurposeReg>
int64_t GetSpr() {
  // The count is only known once the vector unit has finished.
  owners::AlsoOrders(PIPE_V, PIPE_S);
  return owners::reg::squeezed.stored;
}

template <typename T = DefaultType, typename Scalar, typename U>
void Duplicate(U& dst, Scalar value) {
  owners::reg::Broadcast(dst, value).CopyTo(dst.reg);
}

template <typename T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, typename Scalar, typename U>
std::enable_if_t<!owners::reg::kIsRegister<Scalar>> Duplicate(U& dst, Scalar value, const MaskReg& mask) {
  owners::reg::Lanes result = owners::reg::Broadcast(dst, value);
  Commit(dst.reg, result, mask, kMode);
}

template <typename T = DefaultType, HighLowPart kPart = HighLowPart::LOWEST,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, typename U>
void Duplicate(U& dst, const U& src, const MaskReg& mask) {
  owners::reg::Lanes result(src);
  const uint32_t chosen = kPart == HighLowPart::LOWEST ? 0 : result.count - 1;
  for (uint32_t i = 0; i < result.count; i++) result.Set(i, result, chosen);
  Commit(dst.reg, result, mask, kMode);
}

template <typename T = DefaultType, IndexOrder kOrder = IndexOrder::INCREASE_ORDER, typename Scalar, typename U>
void Arange(U& dst, Scalar lowest) {
  using E = typename U::ActualT;
  owners::reg::Lanes result = owners::reg::Lanes::ZerosLike(dst);
  for (uint32_t i = 0; i < result.count; i++) {
    const uint32_t steps = kOrder == IndexOrder::INCREASE_ORDER ? i : result.count - 1 - i;
    result.As<E>()[i] = owners::op::Add::Apply(static_cast<E>(lowest), static_cast<E>(steps));
  }
  result.CopyTo(dst.reg);
}

template <typename T = DefaultType, typename U>
void Select(U& dst, const U& a, const U& b, const MaskReg& mask) {
  owners::reg::Lanes chosen(a);
  Choose(chosen, b, mask);
  chosen.CopyTo(dst.reg);
}

// An index wraps around.
template <typename T = DefaultType, typename Index = DefaultType, typename U, typename V>
void Gather(U& dst, const U& src, const V& index) {
  const owners::reg::Lanes from(src), positions(index);
  owners::reg::Lanes result = from;
  for (uint32_t i = 0; i < result.count; i++) {
    result.Set(i, from, positions.Number(i) % from.count);
    result.Spoil(i, positions.TaintAt(i));
  }
  result.CopyTo(dst.reg);
}

template <typename T = DefaultType, typename U>
void Interleave(U& first, U& second, const U& a, const U& b) {
  owners::reg::Zip(first.reg, second.reg, a, b);
}

template <typename T = DefaultType, typename U>
void DeInterleave(U& evens, U& odds, const U& a, const U& b) {
  owners::reg::Unzip(evens.reg, odds.reg, a, b);
}

template <typename T = DefaultType, typename Wide = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, typename U,
          typename V>
std::enable_if_t<owners::reg::kIsRegister<U>> Pack(U& dst, const V& src) {
  owners::reg::Narrow(dst.reg, src, kPart);
}

template <typename T = DefaultType, typename Narrow = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, typename U,
          typename V>
std::enable_if_t<owners::reg::kIsRegister<U>> UnPack(U& dst, const V& src) {
  owners::reg::Widen(dst.reg, U::REG_NUM, src, kPart, std::is_signed_v<typename V::ActualT>);
}

// Each of these has a present and a former name.
#define OWNERS_REARRANGE(Move, Squeeze, Unsqueeze, Interleave, DeInterleave, Pack, UnPack)             \
  template <typename T = DefaultType, typename U>                                                      \
  void Move(U& dst, const U& src) {                                                                    \
    dst = src;                                                                                         \
  }                                                                                                    \
  template <typename T = DefaultType, MaskMergeMode kMode = MaskMergeMode::MERGING, typename U>        \
  std::enable_if_t<owners::reg::kIsRegister<U>> Move(U& dst, const U& src, const MaskReg& mask) {      \
    owners::reg::Lanes result(src);                                                                    \
    Commit(dst.reg, result, mask, kMode);                                                              \
  }                                                                                                    \
  template <typename T = DefaultType, GatherMaskMode kMode = GatherMaskMode::NO_STORE_REG, typename U> \
  void Squeeze(U& dst, const U& src, const MaskReg& mask) {                                            \
    const uint32_t selected = owners::reg::KeepSelected(dst.reg, src, mask);                           \
    if (kMode == GatherMaskMode::STORE_REG) owners::reg::squeezed.selected = selected;                 \
  }                                                                                                    \
  template <typename T = DefaultType, typename U>                                                      \
  void Unsqueeze(U& dst, const MaskReg& mask) {                                                        \
    owners::reg::CountSelected(dst.reg, sizeof(typename U::ActualT), mask);                            \
  }                                                                                                    \
  template <typename T>                                                                                \
  void Interleave(MaskReg& first, MaskReg& second, const MaskReg& a, const MaskReg& b) {               \
    owners::reg::Zip(&first.bits, &second.bits, {&a.bits, sizeof(T)}, {&b.bits, sizeof(T)});           \
  }                                                                                                    \
  template <typename T>                                                                                \
  void DeInterleave(MaskReg& evens, MaskReg& odds, const MaskReg& a, const MaskReg& b) {               \
    owners::reg::Unzip(&evens.bits, &odds.bits, {&a.bits, sizeof(T)}, {&b.bits, sizeof(T)});           \
  }                                                                                                    \
  template <HighLowPart kPart = HighLowPart::LOWEST>                                                   \
  void Pack(MaskReg& dst, const MaskReg& src) {                                                        \
    owners::reg::Narrow(&dst.bits, {&src.bits, 2}, kPart);                                             \
  }                                                                                                    \
  template <HighLowPart kPart = HighLowPart::LOWEST>                                                   \
  void UnPack(MaskReg& dst, const MaskReg& src) {                                                      \
    owners::reg::Widen(&dst.bits, 1, {&src.bits, 1}, kPart, false);                                    \
  }
OWNERS_REARRANGE(Move, Squeeze, Unsqueeze, Interleave, DeInterleave, Pack, UnPack)
OWNERS_REARRANGE(Copy, GatherMask, PrefixSum, MaskInterleave, MaskDeInterleave, MaskPack, MaskUnPack)
#undef OWNERS_REARRANGE

}  // namespace Reg

using Reg::ClearSpr;
using Reg::GetSpr;

}  // namespace AscendC
