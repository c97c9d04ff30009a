// Conversions of the 16-bit floating-point formats for host code, which has no instruction for them.
#pragma once

#include <math.h>

namespace owners {

template <int kFractionBits>
struct NarrowFormat {
  static constexpr int kInfinity = 0x7fff >> kFractionBits << kFractionBits;
  static constexpr int kMinExponent = 2 - (1 << (14 - kFractionBits));

  static unsigned short Encode(double x) {
    if (x != x) return 0x7fff;
    const int sign = signbit(x) ? 0x8000 : 0;
    if (isinf(x)) return sign | kInfinity;
    const int exponent = x == 0 || ilogb(x) < kMinExponent ? kMinExponent : ilogb(x);
    // The leading one, and any carry from rounding, add themselves to the exponent's field.
    const int bits = ((exponent - kMinExponent) << kFractionBits) + int(rint(ldexp(fabs(x), kFractionBits - exponent)));
    return sign | (bits < kInfinity ? bits : kInfinity);
  }

  static float Decode(unsigned short bits) {
    const int magnitude = bits & 0x7fff, field = magnitude >> kFractionBits, scale = field > 0 ? field - 1 : 0;
    float x = ldexpf(float(magnitude - (scale << kFractionBits)), scale + kMinExponent - kFractionBits);
    if (magnitude >= kInfinity) x = magnitude == kInfinity ? INFINITY : NAN;
    return bits & 0x8000 ? -x : x;
  }
};

}  // namespace owners
