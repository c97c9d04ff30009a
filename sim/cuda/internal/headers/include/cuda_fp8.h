// The 8-bit floating-point types.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace owners {

// E4M3 has no infinity, and only its last code is a NaN. E5M2 is the upper half of a half.
struct Fp8Format {
  int fraction_bits, min_exponent, largest;
};

static OWNERS_ANYWHERE Fp8Format FormatOf(__nv_fp8_interpretation_t kind) {
  return kind == __NV_E4M3 ? Fp8Format{3, -6, 0x7e} : Fp8Format{2, -14, 0x7b};
}

static OWNERS_ANYWHERE float DecodeFp8(unsigned bits, __nv_fp8_interpretation_t kind) {
  const Fp8Format f = FormatOf(kind);
  const int magnitude = bits & 0x7f, scale = magnitude >> f.fraction_bits > 0 ? (magnitude >> f.fraction_bits) - 1 : 0;
  float x = ldexpf(float(magnitude - (scale << f.fraction_bits)), scale + f.min_exponent - f.fraction_bits);
  if (magnitude > f.largest) x = magnitude == 0x7c ? __builtin_inff() : __builtin_nanf("");
  return bits & 0x80 ? -x : x;
}

}  // namespace owners

static OWNERS_ANYWHERE __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, __nv_saturation_t saturation,
                                                                 __nv_fp8_interpretation_t kind) {
  if (x != x) return 0x7f;
  const owners::Fp8Format f = owners::FormatOf(kind);
  const double size = fmin(fabs(x), 0x1p20);
  const int exponent = size < ldexp(1.0, f.min_exponent) ? f.min_exponent : ilogb(size);
  // The leading one, and any carry from rounding, add themselves to the exponent's field.
  int bits = ((exponent - f.min_exponent) << f.fraction_bits) + int(rint(ldexp(size, f.fraction_bits - exponent)));
  if (bits > f.largest) bits = f.largest + (saturation == __NV_NOSAT);
  return bits | (__builtin_signbit(x) ? 0x80 : 0);
}

static OWNERS_ANYWHERE __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                                __nv_fp8_interpretation_t kind) {
  return __nv_cvt_double_to_fp8(x, saturation, kind);
}

#define OWNERS_NARROW_TO_FP8(name, Raw, Narrow)                                                                    \
  static OWNERS_ANYWHERE __nv_fp8_storage_t name(Raw x, __nv_saturation_t saturation, __nv_fp8_interpretation_t kind) { \
    return __nv_cvt_float_to_fp8(Narrow(x), saturation, kind);                                                     \
  }
OWNERS_NARROW_TO_FP8(__nv_cvt_halfraw_to_fp8, __half_raw, __half)
OWNERS_NARROW_TO_FP8(__nv_cvt_bfloat16raw_to_fp8, __nv_bfloat16_raw, __nv_bfloat16)

static OWNERS_ANYWHERE __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2 x, __nv_saturation_t saturation,
                                                                     __nv_fp8_interpretation_t kind) {
  return __nv_cvt_float_to_fp8(x.x, saturation, kind) | __nv_cvt_float_to_fp8(x.y, saturation, kind) << 8;
}

static OWNERS_ANYWHERE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits, __nv_fp8_interpretation_t kind) {
  return __half(owners::DecodeFp8(bits, kind));
}

namespace owners {

template <__nv_fp8_interpretation_t kKind>
struct Fp8 {
  Fp8() = default;
  template <class Number, class = decltype(double(*(Number*)nullptr))>
  OWNERS_ANYWHERE explicit Fp8(Number value) : __x(__nv_cvt_double_to_fp8(double(value), __NV_SATFINITE, kKind)) {}
  template <class Number, class = std::enable_if_t<std::is_floating_point<Number>::value || std::is_same<Number, __half>::value ||
                                                   std::is_same<Number, __nv_bfloat16>::value>>
  OWNERS_ANYWHERE explicit operator Number() const {
    return DecodeFp8(__x, kKind);
  }

  __nv_fp8_storage_t __x;
};

template <__nv_fp8_interpretation_t kKind>
struct Fp8x2 {
  Fp8x2() = default;
  OWNERS_ANYWHERE explicit Fp8x2(float2 pair) : __x(__nv_cvt_float2_to_fp8x2(pair, __NV_SATFINITE, kKind)) {}
  OWNERS_ANYWHERE explicit operator float2() const { return {DecodeFp8(__x, kKind), DecodeFp8(__x >> 8, kKind)}; }

  __nv_fp8x2_storage_t __x;
};

template <__nv_fp8_interpretation_t kKind>
struct Fp8x4 {
  Fp8x4() = default;
  OWNERS_ANYWHERE explicit Fp8x4(float4 v)
      : __x(Fp8x2<kKind>(float2{v.x, v.y}).__x | unsigned(Fp8x2<kKind>(float2{v.z, v.w}).__x) << 16) {}
  OWNERS_ANYWHERE explicit operator float4() const {
    return {DecodeFp8(__x, kKind), DecodeFp8(__x >> 8, kKind), DecodeFp8(__x >> 16, kKind), DecodeFp8(__x >> 24, kKind)};
  }

  __nv_fp8x4_storage_t __x;
};

}  // namespace owners

// Libraries declare these names as structs before they include this header.
#define OWNERS_FP8(name, Base)                         \
  struct name##_e4m3 : owners::Base<__NV_E4M3> {       \
    using Base::Base;                                  \
  };                                                   \
  struct name##_e5m2 : owners::Base<__NV_E5M2> {       \
    using Base::Base;                                  \
  };
OWNERS_FP8(__nv_fp8, Fp8)
OWNERS_FP8(__nv_fp8x2, Fp8x2)
OWNERS_FP8(__nv_fp8x4, Fp8x4)
