// Comparisons of registers, which give a mask.
#pragma once

#include "owners/reg/registers.h"

namespace owners::reg {

template <typename T>
OWNERS_ELEMENT_LOOP void CompareLanes(MaskReg& dst, AscendC::CMPMODE mode, const Lanes& a, const Lanes& b,
                                      const MaskReg& mask) {
  Lanes flowed = a;
  Flow(flowed, a, b);
  Physical bits;
  bits.Clear();
  const T *left = a.As<T>(), *right = b.As<T>();
  for (uint32_t i = 0, bit = 0, pitch = a.Pitch(); i < a.count; i++, bit += pitch) {
    bits.taint[bit] = mask.bits.taint[bit];
    if (!mask.bits.data[bit]) continue;
    bits.data[bit] = op::Compare(mode, left[i], right[i]);
    bits.taint[bit] = Either(bits.taint[bit], flowed.taint[i * sizeof(T)]);
  }
  dst.bits = bits;
}

}  // namespace owners::reg

namespace AscendC::Reg {

using AscendC::CMPMODE;

template <typename T = DefaultType, CMPMODE kMode = CMPMODE::EQ, typename U>
void Compare(MaskReg& dst, const U& a, const U& b, const MaskReg& mask, OWNERS_SITE) {
  OWNERS_REG_CHECK(Compare, U);
  owners::reg::CompareLanes<typename U::ActualT>(dst, kMode, a, b, mask);
}

#define OWNERS_COMPARE_SCALAR(Name)                                                                            \
  template <typename T = DefaultType, CMPMODE kMode = CMPMODE::EQ, typename U, typename Scalar>                \
  void Name(MaskReg& dst, const U& src, Scalar value, const MaskReg& mask, OWNERS_SITE) {                      \
    OWNERS_REG_CHECK(Name, U);                                                                                 \
    owners::reg::CompareLanes<typename U::ActualT>(dst, kMode, src, owners::reg::Broadcast(src, value), mask); \
  }
OWNERS_COMPARE_SCALAR(Compares)
OWNERS_COMPARE_SCALAR(CompareScalar)
#undef OWNERS_COMPARE_SCALAR

}  // namespace AscendC::Reg
