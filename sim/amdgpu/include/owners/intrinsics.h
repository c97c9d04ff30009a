// The intrinsics of one thread.
#pragma once

OWNERS_DEVICE unsigned __popc(unsigned x) { return __builtin_popcount(x); }
OWNERS_DEVICE unsigned __popcll(unsigned long long x) { return __builtin_popcountll(x); }
OWNERS_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
OWNERS_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
OWNERS_DEVICE unsigned __ffs(int x) { return __builtin_ffs(x); }
OWNERS_DEVICE unsigned __ffsll(long long x) { return __builtin_ffsll(x); }
OWNERS_DEVICE unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
OWNERS_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
OWNERS_DEVICE int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
OWNERS_DEVICE unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
OWNERS_DEVICE int __mulhi(int a, int b) { return static_cast<long long>(a) * b >> 32; }
OWNERS_DEVICE unsigned __umulhi(unsigned a, unsigned b) { return static_cast<unsigned long long>(a) * b >> 32; }

OWNERS_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
OWNERS_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
OWNERS_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
OWNERS_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
OWNERS_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
OWNERS_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
OWNERS_DEVICE int __float2int_rn(float x) { return __builtin_rintf(x); }
OWNERS_DEVICE int __float2int_rz(float x) { return x; }
OWNERS_DEVICE float __int2float_rn(int x) { return x; }

template <typename T>
OWNERS_DEVICE T __ldg(const T* address) {
  return *address;
}
