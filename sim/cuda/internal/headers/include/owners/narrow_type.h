// One 16-bit floating-point type and its pair. cuda_fp16.h and cuda_bf16.h each include this, with:
//
//   NARROW, NARROW2     the two types, and NARROW_RAW the struct of the bits
//   NARROW_BROADCAST    the function that makes a pair of one value
//   NARROW_NAME(a, b)   the type's name in functions, between a and b
//   NARROW_PTX          its name in instructions
//   NARROW_FRACTION     the number of bits after the point
//
// Arithmetic goes through float, which is wide enough for the second rounding to be harmless.

struct NARROW_RAW {
  unsigned short x;
};

struct __align__(2) NARROW {
  NARROW() = default;
  OWNERS_ANYWHERE constexpr NARROW(NARROW_RAW raw) : __x(raw.x) {}
  template <class Number, class = typename std::enable_if<std::is_arithmetic<Number>::value>::type>
  OWNERS_ANYWHERE NARROW(Number value) {
#ifdef OWNERS_DEVICE_PASS
    asm("cvt.rn." NARROW_PTX ".f64 %0, %1;" : "=h"(__x) : "d"(double(value)));
#else
    __x = owners::NarrowFormat<NARROW_FRACTION>::Encode(double(value));
#endif
  }

  OWNERS_ANYWHERE operator NARROW_RAW() const { return {__x}; }
  OWNERS_ANYWHERE operator float() const {
#ifdef OWNERS_DEVICE_PASS
    float value;
    asm("cvt.f32." NARROW_PTX " %0, %1;" : "=f"(value) : "h"(__x));
    return value;
#else
    return owners::NarrowFormat<NARROW_FRACTION>::Decode(__x);
#endif
  }

  unsigned short __x;
};

struct __align__(4) NARROW2 {
  NARROW2() = default;
  OWNERS_ANYWHERE constexpr NARROW2(NARROW low, NARROW high) : x(low), y(high) {}

  NARROW x, y;
};

static OWNERS_ANYWHERE NARROW NARROW_NAME(__float2, )(float a) { return a; }
static OWNERS_ANYWHERE NARROW NARROW_NAME(__float2, _rn)(float a) { return a; }
static OWNERS_ANYWHERE NARROW NARROW_NAME(__double2, )(double a) { return a; }
static OWNERS_ANYWHERE float NARROW_NAME(__, 2float)(NARROW a) { return a; }
static OWNERS_ANYWHERE unsigned short NARROW_NAME(__, _as_ushort)(NARROW a) { return a.__x; }
static OWNERS_ANYWHERE short NARROW_NAME(__, _as_short)(NARROW a) { return short(a.__x); }
static OWNERS_ANYWHERE NARROW NARROW_NAME(__ushort_as_, )(unsigned short bits) { return NARROW_RAW{bits}; }
static OWNERS_ANYWHERE NARROW NARROW_NAME(__short_as_, )(short bits) { return NARROW_RAW{(unsigned short)bits}; }

static OWNERS_ANYWHERE NARROW2 NARROW_NAME(make_, 2)(NARROW a, NARROW b) { return {a, b}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__halves2, 2)(NARROW a, NARROW b) { return {a, b}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__floats2, 2_rn)(float a, float b) { return {a, b}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__float2, 2_rn)(float a) { return {a, a}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
static OWNERS_ANYWHERE float2 NARROW_NAME(__, 22float2)(NARROW2 a) { return {a.x, a.y}; }
static OWNERS_ANYWHERE NARROW2 NARROW_BROADCAST(NARROW a) { return {a, a}; }
static OWNERS_ANYWHERE NARROW NARROW_NAME(__low2, )(NARROW2 a) { return a.x; }
static OWNERS_ANYWHERE NARROW NARROW_NAME(__high2, )(NARROW2 a) { return a.y; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__low2, 2)(NARROW2 a) { return {a.x, a.x}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__high2, 2)(NARROW2 a) { return {a.y, a.y}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__lows2, 2)(NARROW2 a, NARROW2 b) { return {a.x, b.x}; }
static OWNERS_ANYWHERE NARROW2 NARROW_NAME(__highs2, 2)(NARROW2 a, NARROW2 b) { return {a.y, b.y}; }
static OWNERS_ANYWHERE NARROW2 __lowhigh2highlow(NARROW2 a) { return {a.y, a.x}; }
static OWNERS_ANYWHERE float __low2float(NARROW2 a) { return a.x; }
static OWNERS_ANYWHERE float __high2float(NARROW2 a) { return a.y; }

#define NARROW_ARITHMETIC(name, op)                                                                     \
  static OWNERS_ANYWHERE NARROW operator op(NARROW a, NARROW b) { return float(a) op float(b); }        \
  static OWNERS_ANYWHERE NARROW2 operator op(NARROW2 a, NARROW2 b) { return {a.x op b.x, a.y op b.y}; } \
  static OWNERS_ANYWHERE NARROW& operator op##=(NARROW & a, NARROW b) { return a = a op b; }            \
  static OWNERS_ANYWHERE NARROW2& operator op##=(NARROW2 & a, NARROW2 b) { return a = a op b; }         \
  static OWNERS_ANYWHERE NARROW name(NARROW a, NARROW b) { return a op b; }                             \
  static OWNERS_ANYWHERE NARROW name##_rn(NARROW a, NARROW b) { return a op b; }                        \
  static OWNERS_ANYWHERE NARROW2 name##2(NARROW2 a, NARROW2 b) { return a op b; }                       \
  static OWNERS_ANYWHERE NARROW2 name##2_rn(NARROW2 a, NARROW2 b) { return a op b; }
NARROW_ARITHMETIC(__hadd, +)
NARROW_ARITHMETIC(__hsub, -)
NARROW_ARITHMETIC(__hmul, *)
NARROW_ARITHMETIC(__hdiv, /)
static OWNERS_ANYWHERE NARROW2 __h2div(NARROW2 a, NARROW2 b) { return a / b; }

static OWNERS_ANYWHERE NARROW operator+(NARROW a) { return a; }
static OWNERS_ANYWHERE NARROW operator-(NARROW a) { return -float(a); }
static OWNERS_ANYWHERE NARROW2 operator-(NARROW2 a) { return {-a.x, -a.y}; }
static OWNERS_ANYWHERE NARROW __hneg(NARROW a) { return -a; }
static OWNERS_ANYWHERE NARROW2 __hneg2(NARROW2 a) { return -a; }
static OWNERS_ANYWHERE NARROW __habs(NARROW a) { return fabsf(a); }
static OWNERS_ANYWHERE NARROW2 __habs2(NARROW2 a) { return {__habs(a.x), __habs(a.y)}; }
static OWNERS_ANYWHERE NARROW __hmin(NARROW a, NARROW b) { return fminf(a, b); }
static OWNERS_ANYWHERE NARROW __hmax(NARROW a, NARROW b) { return fmaxf(a, b); }
static OWNERS_ANYWHERE NARROW2 __hmin2(NARROW2 a, NARROW2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }
static OWNERS_ANYWHERE NARROW2 __hmax2(NARROW2 a, NARROW2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }
static OWNERS_ANYWHERE bool __hisnan(NARROW a) { return __builtin_isnan(float(a)); }
static OWNERS_ANYWHERE int __hisinf(NARROW a) { return __builtin_isinf_sign(float(a)); }

#define NARROW_COMPARISON(name, op, test)                                                            \
  static OWNERS_ANYWHERE bool __h##name(NARROW a, NARROW b) {                                        \
    const float x = a, y = b;                                                                        \
    return test;                                                                                     \
  }                                                                                                  \
  static OWNERS_ANYWHERE bool __h##name##u(NARROW a, NARROW b) {                                     \
    return __h##name(a, b) || __hisnan(a) || __hisnan(b);                                            \
  }                                                                                                  \
  static OWNERS_ANYWHERE bool operator op(NARROW a, NARROW b) { return float(a) op float(b); }       \
  static OWNERS_ANYWHERE bool operator op(NARROW2 a, NARROW2 b) { return a.x op b.x && a.y op b.y; } \
  static OWNERS_ANYWHERE bool __hb##name##2(NARROW2 a, NARROW2 b) {                                  \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                               \
  }                                                                                                  \
  static OWNERS_ANYWHERE NARROW2 __h##name##2(NARROW2 a, NARROW2 b) {                                \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                               \
  }
NARROW_COMPARISON(eq, ==, x == y)
NARROW_COMPARISON(ne, !=, x<y || x> y)
NARROW_COMPARISON(lt, <, x < y)
NARROW_COMPARISON(le, <=, x <= y)
NARROW_COMPARISON(gt, >, x > y)
NARROW_COMPARISON(ge, >=, x >= y)

#ifdef __CUDA__
#include "narrow_device.h"
#endif

#undef NARROW
#undef NARROW2
#undef NARROW_RAW
#undef NARROW_NAME
#undef NARROW_BROADCAST
#undef NARROW_PTX
#undef NARROW_FRACTION
