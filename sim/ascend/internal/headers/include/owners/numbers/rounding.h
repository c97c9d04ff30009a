// Exact values, and the one place where digits are dropped from them.
#pragma once

#include <stdint.h>

// For the few functions that run once per element: kernels are built without optimisation.
#define OWNERS_PER_ELEMENT __attribute__((always_inline)) inline
// For the loops around those, which need none of the checks that the compiler adds to the kernel's pointers.
#define OWNERS_ELEMENT_LOOP __attribute__((no_sanitize("kernel-address")))

namespace AscendC {
enum class RoundMode {
  UNKNOWN = -1,
  CAST_NONE = 0,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD,
  CAST_HYBRID,
  CAST_EVEN = CAST_RINT,
  CAST_ZERO = CAST_TRUNC,
};
}  // namespace AscendC

namespace owners::num {

using AscendC::RoundMode;

// What a conversion does with a value that the destination cannot hold.
enum class Overflow : uint8_t {
  kPlain,           // floats overflow as in IEEE 754; integers keep their low bits
  kSaturate,        // the nearest finite value, and zero for a NaN
  kSaturateKeepNaN  // the same, but a NaN stays one where the destination has any
};

// Exact holds a value of any element type without loss: digits * 2^exponent.
struct Exact {
  enum Kind : uint8_t { kFinite, kInfinite, kNaN };
  Kind kind;
  bool negative;
  uint64_t digits = 0;
  int exponent = 0;

  // The power of two of the leading digit; digits must not be zero.
  constexpr int Magnitude() const { return exponent + 63 - __builtin_clzll(digits); }
};

// Quantize returns |value| / 2^unit, rounded to a whole number, modulo 2^64.
constexpr uint64_t Quantize(const Exact& value, int unit, RoundMode mode) {
  const int drop = unit - value.exponent;
  if (drop <= 0) return drop <= -64 ? 0 : value.digits << -drop;
  const uint64_t kept = drop >= 64 ? 0 : value.digits >> drop;
  const uint64_t lost = drop >= 64 ? value.digits : value.digits - (kept << drop);
  if (lost == 0) return kept;
  const uint64_t tie = drop > 64 ? 0 : uint64_t{1} << (drop - 1);
  const bool atLeastHalf = tie != 0 && lost >= tie;
  switch (mode) {
    case RoundMode::CAST_FLOOR:
      return kept + value.negative;
    case RoundMode::CAST_CEIL:
      return kept + !value.negative;
    case RoundMode::CAST_TRUNC:
      return kept;
    case RoundMode::CAST_ODD:
      return kept | 1;
    case RoundMode::CAST_ROUND:
    case RoundMode::CAST_HYBRID:  // stochastic on a device; a gate needs the same answer twice
      return kept + atLeastHalf;
    default:
      return kept + (atLeastHalf && (lost != tie || (kept & 1) != 0));
  }
}

// StopsAtLargest says whether a finite value beyond the range rounds to the largest number, not to infinity.
constexpr bool StopsAtLargest(bool negative, RoundMode mode) {
  return mode == RoundMode::CAST_TRUNC || mode == RoundMode::CAST_ODD ||
         mode == (negative ? RoundMode::CAST_CEIL : RoundMode::CAST_FLOOR);
}

// EncodeInteger rounds to an integer of `bits` bits. Only that many low bits of the result count.
constexpr uint64_t EncodeInteger(const Exact& value, int bits, bool isSigned, RoundMode mode, Overflow overflow) {
  if (value.kind == Exact::kNaN) return 0;
  const uint64_t highest = ~uint64_t{0} >> (64 - bits + isSigned);
  const uint64_t limit = !value.negative ? highest : isSigned ? highest + 1 : 0;
  uint64_t whole = limit;
  if (value.kind == Exact::kFinite) {
    whole = Quantize(value, 0, mode);
    const bool beyond = whole > limit || (value.digits != 0 && value.Magnitude() >= 64);
    if (beyond && overflow != Overflow::kPlain) whole = limit;
  }
  return value.negative ? 0 - whole : whole;
}

}  // namespace owners::num
