// Making mask registers, and computing with them.
#pragma once

#include "owners/core/limits.h"
#include "owners/reg/registers.h"
#include "owners/vector/mask.h"

namespace AscendC::Reg {

enum class MaskPattern { ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q, ALLF = 15 };

}  // namespace AscendC::Reg

// This starts the body of a call that has a `site`, and takes only some element types in a Register.
#define OWNERS_REG_CHECK(Name, Register) \
  owners::CheckType("Reg::" #Name, owners::kTypeName<typename Register::ActualT>, site)

namespace owners::reg {

// MaskOf selects every `step`th of the first `selected` among `lanes` lanes.
inline MaskReg MaskOf(uint32_t lanes, uint32_t selected, uint32_t step = 1) {
  Physical bits;
  bits.Clear();
  const uint32_t pitch = kRegisterBytes / lanes, end = (selected < lanes ? selected : lanes) * pitch;
  for (uint32_t bit = 0; bit < end; bit += step * pitch) bits.data[bit] = 1;
  return MaskReg(bits);
}

inline MaskReg PatternMask(uint32_t lanes, AscendC::Reg::MaskPattern pattern) {
  const uint32_t selected[] = {lanes, 1, 2, 3, 4, 8, 16, 32, 64, 128, lanes, lanes, lanes / 2, lanes / 4, 0, 0};
  const uint32_t step = pattern == AscendC::Reg::MaskPattern::M3 ? 3 : pattern == AscendC::Reg::MaskPattern::M4 ? 4 : 1;
  return MaskOf(lanes, selected[static_cast<int>(pattern)], step);
}

inline MaskReg TakeMask(uint32_t lanes, uint32_t& remaining) {
  const uint32_t taken = remaining < lanes ? remaining : lanes;
  remaining -= taken;
  return MaskOf(lanes, taken);
}

// SpreadBits makes a mask from packed bits: every `skip`th one, `copies` times each.
inline MaskReg SpreadBits(Bytes packed, uint32_t copies, uint32_t skip = 1) {
  Physical bits;
  for (uint32_t i = 0; i < kRegisterBytes; i++) {
    const uint32_t bit = i / copies * skip;
    bits.data[i] = packed.data[bit / 8] >> bit % 8 & 1;
    bits.taint[i] = packed.taint[bit / 8];
  }
  return MaskReg(bits);
}

// MaskFromPart makes a mask for lanes of `size` bytes from the bits in one part of a register.
inline MaskReg MaskFromPart(const Physical& from, uint32_t part, uint32_t size) {
  return SpreadBits(from.At(part % (8 * size) * kBlockBytes / size), size);
}

// PackBits packs every `skip`th bit of a mask, eight to a byte. A byte counts as defined if any bit of it is, because
// the last byte of a comparison's result mixes real lanes with padding.
inline Lanes PackBits(const MaskReg& mask, uint32_t skip) {
  Lanes packed(1);
  for (uint32_t i = 0; i < kRegisterBytes / skip; i++) {
    packed.data[i / 8] |= mask.bits.data[i * skip] << i % 8;
    if (i % 8 == 0 || mask.bits.taint[i * skip] == kDefined) packed.taint[i / 8] = mask.bits.taint[i * skip];
  }
  return packed;
}

// Logic applies a truth table, whose bit 2a+b is the result for a and b. An undefined operand spoils the result only
// where it could change it.
inline void Logic(MaskReg& dst, uint32_t table, const MaskReg& a, const MaskReg& b, const MaskReg& mask) {
  for (uint32_t i = 0; i < kRegisterBytes; i++) {
    const uint32_t row = 2 * a.bits.data[i] + b.bits.data[i], value = table >> row & 1;
    const Taint first = a.bits.taint[i], second = b.bits.taint[i];
    Taint taint = first != kDefined && second != kDefined ? first : kDefined;
    if ((table >> (row ^ 2) & 1) != value) taint = Either(taint, first);
    if ((table >> (row ^ 1) & 1) != value) taint = Either(taint, second);
    const bool selected = mask.bits.data[i];
    dst.bits.taint[i] = Either(mask.bits.taint[i], selected ? taint : kDefined);
    dst.bits.data[i] = selected && value;
  }
}

}  // namespace owners::reg

namespace AscendC::Reg {

template <typename T, MaskPattern kPattern = MaskPattern::ALL, const RegTrait& kTrait = RegTraitNumOne>
MaskReg CreateMask() {
  return owners::reg::PatternMask(kTrait.REG_NUM * owners::reg::kRegisterBytes / sizeof(T), kPattern);
}

template <typename T, const RegTrait& kTrait = RegTraitNumOne>
MaskReg UpdateMask(uint32_t& remaining) {
  return owners::reg::TakeMask(kTrait.REG_NUM * owners::reg::kRegisterBytes / sizeof(T), remaining);
}

// MoveMask reads the mask that SetVectorMask left.
template <typename T>
MaskReg MoveMask() {
  owners::reg::Lanes packed(sizeof(uint64_t));
  packed.As<uint64_t>()[0] = owners::vec::maskRegister.low;
  packed.As<uint64_t>()[1] = owners::vec::maskRegister.high;
  return owners::reg::SpreadBits(packed.At(), sizeof(T));
}

template <typename T = DefaultType, int16_t kPart, typename U>
void MaskGenWithRegTensor(MaskReg& dst, const U& src) {
  constexpr uint32_t size = sizeof(typename U::ActualT);
  static_assert(kPart >= 0 && kPart < 8 * size, "the part lies outside the register");
  dst = owners::reg::MaskFromPart(src.reg[0], kPart, size);
}

#define OWNERS_MASK_LOGIC(Name, table)                                                      \
  inline void Name(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask) { \
    owners::reg::Logic(dst, table, a, b, mask);                                             \
  }
OWNERS_MASK_LOGIC(And, 0b1000)
OWNERS_MASK_LOGIC(Or, 0b1110)
OWNERS_MASK_LOGIC(Xor, 0b0110)
OWNERS_MASK_LOGIC(MaskAnd, 0b1000)
OWNERS_MASK_LOGIC(MaskOr, 0b1110)
OWNERS_MASK_LOGIC(MaskXor, 0b0110)
#undef OWNERS_MASK_LOGIC

inline void Not(MaskReg& dst, const MaskReg& src, const MaskReg& mask) {
  owners::reg::Logic(dst, 0b0011, src, src, mask);
}
inline void MaskNot(MaskReg& dst, const MaskReg& src, const MaskReg& mask) { Not(dst, src, mask); }

inline void Move(MaskReg& dst, const MaskReg& src) { dst = src; }
inline void Move(MaskReg& dst, const MaskReg& src, const MaskReg& mask) { And(dst, src, src, mask); }
inline void MaskMov(MaskReg& dst, const MaskReg& src) { dst = src; }
inline void MaskMov(MaskReg& dst, const MaskReg& src, const MaskReg& mask) { Move(dst, src, mask); }

inline void Select(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask) {
  owners::reg::Lanes chosen(&a.bits, 1);
  Choose(chosen, owners::reg::Lanes(&b.bits, 1), mask);
  chosen.CopyTo(&dst.bits);
}
inline void MaskSel(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask) { Select(dst, a, b, mask); }

}  // namespace AscendC::Reg
