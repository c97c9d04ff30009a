// A thread's integer functions.
#pragma once

#include "owners/numbers/types.h"

namespace AscendC::Simt {

template <typename T>
T MulHi(T x, T y) {
  using Long = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
  return static_cast<T>(static_cast<Long>(x) * static_cast<Long>(y) >> 8 * sizeof(T));
}

// UintDiv divides with the numbers from GetUintDivMagicAndShift. As on the device, the sum wraps for a dividend whose
// top bit is set.
template <typename T>
T UintDiv(T dividend, T magic, T shift) {
  return static_cast<T>(dividend + MulHi(dividend, magic)) >> shift;
}

template <typename T>
int32_t Popc(T x) {
  return __builtin_popcountll(owners::num::ToBits(x));
}
template <typename T>
int32_t Clz(T x) {
  return x == 0 ? 8 * sizeof(T) : __builtin_clzll(owners::num::ToBits(x)) - (64 - 8 * sizeof(T));
}
template <typename T>
int32_t Ffs(T x) {
  return __builtin_ffsll(owners::num::ToBits(x));
}
template <typename T>
T Brev(T x) {
  owners::num::Unsigned<T> reversed = 0;
  for (size_t bit = 0; bit < 8 * sizeof(T); bit++) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}
template <typename T>
T BytePerm(T low, T high, T selectors) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  T chosen = 0;
  for (int i = 0; i < 4; i++) chosen |= (bytes >> 8 * (selectors >> 4 * i & 7) & 0xff) << 8 * i;
  return chosen;
}

}  // namespace AscendC::Simt

#define OWNERS_BIT_CALL(name, Name) \
  template <typename T>             \
  auto name(T x) {                  \
    return AscendC::Simt::Name(+x); \
  }
OWNERS_BIT_CALL(__popc, Popc)
OWNERS_BIT_CALL(__clz, Clz)
OWNERS_BIT_CALL(__ffs, Ffs)
OWNERS_BIT_CALL(__brev, Brev)
#undef OWNERS_BIT_CALL

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
  return AscendC::Simt::BytePerm(x, y, selectors);
}
inline int __mulhi(int x, int y) { return AscendC::Simt::MulHi(x, y); }
inline unsigned __umulhi(unsigned x, unsigned y) { return AscendC::Simt::MulHi(x, y); }
inline long long __mul64hi(long long x, long long y) { return AscendC::Simt::MulHi(x, y); }
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return AscendC::Simt::MulHi(x, y); }
inline long long __mul_i32toi64(int x, int y) { return static_cast<long long>(x) * y; }
inline unsigned long long __mul_i32toi64(unsigned x, unsigned y) { return static_cast<unsigned long long>(x) * y; }
