// The short vectors of SIMT code, such as float4 and half2.
#pragma once

#include "owners/numbers/ops.h"

namespace owners::narrow {

template <typename T, int kCount>
struct Packed;
template <typename T>
struct Packed<T, 2> {
  T x, y;
};
template <typename T>
struct Packed<T, 3> {
  T x, y, z;
};
template <typename T>
struct Packed<T, 4> {
  T x, y, z, w;
};

#define OWNERS_PACKED_OPERATOR(op)                                                      \
  template <typename T, int kCount>                                                     \
  Packed<T, kCount> operator op(Packed<T, kCount> a, Packed<T, kCount> b) {             \
    for (int i = 0; i < kCount; i++) (&a.x)[i] = static_cast<T>((&a.x)[i] op(&b.x)[i]); \
    return a;                                                                           \
  }
OWNERS_PACKED_OPERATOR(+)
OWNERS_PACKED_OPERATOR(-)
OWNERS_PACKED_OPERATOR(*)
OWNERS_PACKED_OPERATOR(/)
#undef OWNERS_PACKED_OPERATOR

}  // namespace owners::narrow

#define OWNERS_PACKED(name, T)                                       \
  using name##2 = owners::narrow::Packed<T, 2>;                      \
  using name##3 = owners::narrow::Packed<T, 3>;                      \
  using name##4 = owners::narrow::Packed<T, 4>;                      \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
OWNERS_PACKED(char, signed char)
OWNERS_PACKED(uchar, unsigned char)
OWNERS_PACKED(short, short)
OWNERS_PACKED(ushort, unsigned short)
OWNERS_PACKED(int, int)
OWNERS_PACKED(uint, unsigned)
OWNERS_PACKED(long, long)
OWNERS_PACKED(ulong, unsigned long)
OWNERS_PACKED(longlong, long long)
OWNERS_PACKED(ulonglong, unsigned long long)
OWNERS_PACKED(float, float)
#undef OWNERS_PACKED

using half2 = owners::narrow::Packed<half, 2>;
using bfloat16x2_t = owners::narrow::Packed<bfloat16_t, 2>;
inline half2 make_half2(half x, half y) { return {x, y}; }
inline bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return {x, y}; }
