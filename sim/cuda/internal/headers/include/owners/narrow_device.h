// The functions of a 16-bit floating-point type that only device code has. See narrow_type.h.

#define NARROW_FUSED(suffix, modifier)                                                                       \
  static OWNERS_DEVICE NARROW __hfma##suffix(NARROW a, NARROW b, NARROW c) {                                 \
    unsigned short bits;                                                                                     \
    asm("fma.rn." modifier NARROW_PTX " %0, %1, %2, %3;" : "=h"(bits) : "h"(a.__x), "h"(b.__x), "h"(c.__x)); \
    return NARROW_RAW{bits};                                                                                 \
  }                                                                                                          \
  static OWNERS_DEVICE NARROW2 __hfma2##suffix(NARROW2 a, NARROW2 b, NARROW2 c) {                            \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                                   \
  }
NARROW_FUSED(, "")
NARROW_FUSED(_sat, "sat.")
NARROW_FUSED(_relu, "relu.")

#define NARROW_SATURATING(name)                                                                  \
  static OWNERS_DEVICE NARROW name##_sat(NARROW a, NARROW b) { return __saturatef(name(a, b)); } \
  static OWNERS_DEVICE NARROW2 name##2_sat(NARROW2 a, NARROW2 b) {                               \
    return {name##_sat(a.x, b.x), name##_sat(a.y, b.y)};                                         \
  }
NARROW_SATURATING(__hadd)
NARROW_SATURATING(__hsub)
NARROW_SATURATING(__hmul)

#define NARROW_FUNCTION(name, function)                                        \
  static OWNERS_DEVICE NARROW h##name(NARROW a) { return function(float(a)); } \
  static OWNERS_DEVICE NARROW2 h2##name(NARROW2 a) { return {h##name(a.x), h##name(a.y)}; }
NARROW_FUNCTION(sqrt, sqrtf)
NARROW_FUNCTION(rsqrt, rsqrtf)
NARROW_FUNCTION(rcp, __frcp_rn)
NARROW_FUNCTION(exp, expf)
NARROW_FUNCTION(exp2, exp2f)
NARROW_FUNCTION(exp10, exp10f)
NARROW_FUNCTION(log, logf)
NARROW_FUNCTION(log2, log2f)
NARROW_FUNCTION(log10, log10f)
NARROW_FUNCTION(sin, sinf)
NARROW_FUNCTION(cos, cosf)
NARROW_FUNCTION(tanh, tanhf)
NARROW_FUNCTION(floor, floorf)
NARROW_FUNCTION(ceil, ceilf)
NARROW_FUNCTION(trunc, truncf)
NARROW_FUNCTION(rint, rintf)

#define NARROW_FROM(name, mode, T, t, type)                               \
  static OWNERS_DEVICE NARROW name(T a) {                                 \
    unsigned short bits;                                                  \
    asm("cvt." mode "." NARROW_PTX type " %0, %1;" : "=h"(bits) : #t(a)); \
    return NARROW_RAW{bits};                                              \
  }
#define NARROW_INTEGER(name, suffix, mode, T, t, type)                                \
  NARROW_FROM(NARROW_NAME(__##name##2, _##suffix), mode, T, t, type)                  \
  static OWNERS_DEVICE T NARROW_NAME(__, 2##name##_##suffix)(NARROW a) {              \
    T whole;                                                                          \
    asm("cvt." mode "i" type "." NARROW_PTX " %0, %1;" : "=" #t(whole) : "h"(a.__x)); \
    return whole;                                                                     \
  }
#define NARROW_ROUNDED(suffix, mode)                              \
  NARROW_INTEGER(short, suffix, mode, short, h, ".s16")           \
  NARROW_INTEGER(ushort, suffix, mode, unsigned short, h, ".u16") \
  NARROW_INTEGER(int, suffix, mode, int, r, ".s32")               \
  NARROW_INTEGER(uint, suffix, mode, unsigned, r, ".u32")         \
  NARROW_INTEGER(ll, suffix, mode, long long, l, ".s64")          \
  NARROW_INTEGER(ull, suffix, mode, unsigned long long, l, ".u64")
OWNERS_EACH_ROUNDING(NARROW_ROUNDED)
NARROW_FROM(NARROW_NAME(__float2, _rz), "rz", float, f, ".f32")
NARROW_FROM(NARROW_NAME(__float2, _rd), "rm", float, f, ".f32")
NARROW_FROM(NARROW_NAME(__float2, _ru), "rp", float, f, ".f32")

#define NARROW_ATOMIC(T, Bits, t, type)                              \
  static OWNERS_DEVICE T atomicAdd(T* address, T value) {            \
    Bits old;                                                        \
    asm volatile("atom.add.noftz." type " %0, [%1], %2;"             \
                 : "=" #t(old)                                       \
                 : "l"(address), #t(__builtin_bit_cast(Bits, value)) \
                 : "memory");                                        \
    return __builtin_bit_cast(T, old);                               \
  }
NARROW_ATOMIC(NARROW, unsigned short, h, NARROW_PTX)
NARROW_ATOMIC(NARROW2, unsigned, r, NARROW_PTX "x2")

OWNERS_SHUFFLES(NARROW)
OWNERS_SHUFFLES(NARROW2)
