// The arithmetic and conversion intrinsics.
#pragma once

#include "instruction.h"

#define OWNERS_EACH_ROUNDING(X) X(rn, "rn") X(rz, "rz") X(rd, "rm") X(ru, "rp")

#define OWNERS_ROUNDED_ARITHMETIC(letter, T, t, type, suffix, mode)   \
  OWNERS_PTX2(__##letter##add_##suffix, "add." mode type, T, t)       \
  OWNERS_PTX2(__##letter##sub_##suffix, "sub." mode type, T, t)       \
  OWNERS_PTX2(__##letter##mul_##suffix, "mul." mode type, T, t)       \
  OWNERS_PTX2(__##letter##div_##suffix, "div." mode type, T, t)       \
  OWNERS_PTX1(__##letter##rcp_##suffix, "rcp." mode type, T, t, T, t) \
  OWNERS_PTX1(__##letter##sqrt_##suffix, "sqrt." mode type, T, t, T, t)

#define OWNERS_ROUNDED_CONVERSION(name, I, i, type, suffix, mode)                       \
  OWNERS_PTX1(__float2##name##_##suffix, "cvt." mode "i" type ".f32", I, i, float, f)   \
  OWNERS_PTX1(__double2##name##_##suffix, "cvt." mode "i" type ".f64", I, i, double, d) \
  OWNERS_PTX1(__##name##2float_##suffix, "cvt." mode ".f32" type, float, f, I, i)       \
  OWNERS_PTX1(__##name##2double_##suffix, "cvt." mode ".f64" type, double, d, I, i)

#define OWNERS_ROUNDED(suffix, mode)                                                \
  OWNERS_ROUNDED_ARITHMETIC(f, float, f, ".f32", suffix, mode)                      \
  OWNERS_ROUNDED_ARITHMETIC(d, double, d, ".f64", suffix, mode)                     \
  OWNERS_PTX3(__fmaf_##suffix, "fma." mode ".f32", float, float, f)                 \
  OWNERS_PTX3(__fma_##suffix, "fma." mode ".f64", double, double, d)                \
  OWNERS_PTX1(__double2float_##suffix, "cvt." mode ".f32.f64", float, f, double, d) \
  OWNERS_ROUNDED_CONVERSION(int, int, r, ".s32", suffix, mode)                      \
  OWNERS_ROUNDED_CONVERSION(uint, unsigned, r, ".u32", suffix, mode)                \
  OWNERS_ROUNDED_CONVERSION(ll, long long, l, ".s64", suffix, mode)                 \
  OWNERS_ROUNDED_CONVERSION(ull, unsigned long long, l, ".u64", suffix, mode)
OWNERS_EACH_ROUNDING(OWNERS_ROUNDED)

// The fast functions get the library's results, which are within their stated error.
#define OWNERS_FAST(name) \
  static OWNERS_DEVICE float __##name(float x) { return name(x); }
OWNERS_FAST(expf)
OWNERS_FAST(exp10f)
OWNERS_FAST(logf)
OWNERS_FAST(log2f)
OWNERS_FAST(log10f)
OWNERS_FAST(sinf)
OWNERS_FAST(cosf)
OWNERS_FAST(tanf)
OWNERS_FAST(tanhf)
static OWNERS_DEVICE float __powf(float x, float y) { return exp2f(y * log2f(x)); }
static OWNERS_DEVICE void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
static OWNERS_DEVICE float __frsqrt_rn(float x) { return rsqrtf(x); }
OWNERS_PTX2(__fdividef, "div.approx.f32", float, f)
OWNERS_PTX2(fdividef, "div.rn.f32", float, f)
OWNERS_PTX1(__saturatef, "cvt.sat.f32.f32", float, f, float, f)

#define OWNERS_CLASSIFY(T, suffix)                                                  \
  static OWNERS_DEVICE int __isnan##suffix(T x) { return __builtin_isnan(x); }      \
  static OWNERS_DEVICE int __isinf##suffix(T x) { return __builtin_isinf(x); }      \
  static OWNERS_DEVICE int __finite##suffix(T x) { return __builtin_isfinite(x); }  \
  static OWNERS_DEVICE int __signbit##suffix(T x) { return __builtin_signbit(x); }
OWNERS_CLASSIFY(float, f)
OWNERS_CLASSIFY(double, )

OWNERS_PTX1(__float_as_int, "mov.b32", int, r, float, f)
OWNERS_PTX1(__float_as_uint, "mov.b32", unsigned, r, float, f)
OWNERS_PTX1(__int_as_float, "mov.b32", float, f, int, r)
OWNERS_PTX1(__uint_as_float, "mov.b32", float, f, unsigned, r)
OWNERS_PTX1(__double_as_longlong, "mov.b64", long long, l, double, d)
OWNERS_PTX1(__longlong_as_double, "mov.b64", double, d, long long, l)
static OWNERS_DEVICE int __double2hiint(double x) { return int(__double_as_longlong(x) >> 32); }
static OWNERS_DEVICE int __double2loint(double x) { return int(__double_as_longlong(x)); }
static OWNERS_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double((unsigned long long)high << 32 | unsigned(low));
}

OWNERS_PTX1(__popc, "popc.b32", int, r, unsigned, r)
OWNERS_PTX1(__popcll, "popc.b64", int, r, unsigned long long, l)
OWNERS_PTX1(__clz, "clz.b32", int, r, int, r)
OWNERS_PTX1(__clzll, "clz.b64", int, r, long long, l)
OWNERS_PTX1(__brev, "brev.b32", unsigned, r, unsigned, r)
OWNERS_PTX1(__brevll, "brev.b64", unsigned long long, l, unsigned long long, l)
static OWNERS_DEVICE int __ffs(int x) { return 32 - __clz(x & -unsigned(x)); }
static OWNERS_DEVICE int __ffsll(long long x) { return 64 - __clzll(x & -(unsigned long long)x); }

OWNERS_PTX2(__mul24, "mul24.lo.s32", int, r)
OWNERS_PTX2(__umul24, "mul24.lo.u32", unsigned, r)
OWNERS_PTX2(__mulhi, "mul.hi.s32", int, r)
OWNERS_PTX2(__umulhi, "mul.hi.u32", unsigned, r)
OWNERS_PTX2(__mul64hi, "mul.hi.s64", long long, l)
OWNERS_PTX2(__umul64hi, "mul.hi.u64", unsigned long long, l)
OWNERS_PTX3(__sad, "sad.s32", unsigned, int, r)
OWNERS_PTX3(__usad, "sad.u32", unsigned, unsigned, r)
OWNERS_PTX3(__dp4a, "dp4a.s32.s32", int, int, r)
OWNERS_PTX3(__dp4a, "dp4a.u32.u32", unsigned, unsigned, r)
OWNERS_PTX3(__dp2a_lo, "dp2a.lo.s32.s32", int, int, r)
OWNERS_PTX3(__dp2a_lo, "dp2a.lo.u32.u32", unsigned, unsigned, r)
OWNERS_PTX3(__dp2a_hi, "dp2a.hi.s32.s32", int, int, r)
OWNERS_PTX3(__dp2a_hi, "dp2a.hi.u32.u32", unsigned, unsigned, r)
OWNERS_PTX3(__funnelshift_l, "shf.l.wrap.b32", unsigned, unsigned, r)
OWNERS_PTX3(__funnelshift_lc, "shf.l.clamp.b32", unsigned, unsigned, r)
OWNERS_PTX3(__funnelshift_r, "shf.r.wrap.b32", unsigned, unsigned, r)
OWNERS_PTX3(__funnelshift_rc, "shf.r.clamp.b32", unsigned, unsigned, r)
static OWNERS_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors) {
  return __nvvm_prmt(x, y, selectors & 0x7777);
}
static OWNERS_DEVICE int __hadd(int a, int b) { return int(((long long)a + b) >> 1); }
static OWNERS_DEVICE int __rhadd(int a, int b) { return int(((long long)a + b + 1) >> 1); }
static OWNERS_DEVICE unsigned __uhadd(unsigned a, unsigned b) { return unsigned(((long long)a + b) >> 1); }
static OWNERS_DEVICE unsigned __urhadd(unsigned a, unsigned b) { return unsigned(((long long)a + b + 1) >> 1); }
