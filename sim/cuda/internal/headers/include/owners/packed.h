// The SIMD intrinsics, which work on the four bytes or two halves of a word.
#pragma once

namespace owners {

template <int kParts, bool kSigned>
struct Packed {
  static constexpr int kBits = 32 / kParts;
  static constexpr int kLeast = kSigned ? -(1 << (kBits - 1)) : 0, kMost = kLeast + (1 << kBits) - 1;

  static OWNERS_DEVICE int Get(unsigned word, int part) {
    const unsigned raised = word << (32 - kBits - part * kBits);
    return kSigned ? int(raised) >> (32 - kBits) : int(raised >> (32 - kBits));
  }
  static OWNERS_DEVICE unsigned Put(int value, int part) { return (value & ((1u << kBits) - 1)) << (part * kBits); }
  static OWNERS_DEVICE int Clamp(int value) { return min(max(value, kLeast), kMost); }
};

}  // namespace owners

// The result of each part is an expression of a and b. A sum adds up those of all parts.
#define OWNERS_PACKED_AS(name, parts, is_signed, term)           \
  static OWNERS_DEVICE unsigned name(unsigned x, unsigned y) {   \
    using P = owners::Packed<parts, is_signed>;                  \
    unsigned result = 0;                                         \
    for (int part = 0; part < parts; ++part) {                   \
      const int a = P::Get(x, part), b = P::Get(y, part);        \
      result += term;                                            \
    }                                                            \
    return result;                                               \
  }
#define OWNERS_PACKED_SUM(name, is_signed, term) \
  OWNERS_PACKED_AS(name##2, 2, is_signed, term) OWNERS_PACKED_AS(name##4, 4, is_signed, term)
#define OWNERS_PACKED(name, is_signed, value) OWNERS_PACKED_SUM(name, is_signed, P::Put(value, part))
#define OWNERS_PACKED_EACH_SIGN(name, value) OWNERS_PACKED(name##s, true, value) OWNERS_PACKED(name##u, false, value)
#define OWNERS_PACKED_ORDER(name, op) \
  OWNERS_PACKED_EACH_SIGN(__vcmp##name, -(a op b)) OWNERS_PACKED_EACH_SIGN(__vset##name, a op b)
#define OWNERS_PACKED_UNARY(name, binary)                                       \
  static OWNERS_DEVICE unsigned name##2(unsigned x) { return binary##2(0, x); } \
  static OWNERS_DEVICE unsigned name##4(unsigned x) { return binary##4(0, x); }

OWNERS_PACKED(__vadd, false, a + b)
OWNERS_PACKED(__vsub, false, a - b)
OWNERS_PACKED(__vaddss, true, P::Clamp(a + b))
OWNERS_PACKED(__vaddus, false, P::Clamp(a + b))
OWNERS_PACKED(__vsubss, true, P::Clamp(a - b))
OWNERS_PACKED(__vsubus, false, P::Clamp(a - b))
OWNERS_PACKED(__vhaddu, false, (a + b) >> 1)
OWNERS_PACKED_EACH_SIGN(__vavg, (a + b + (a + b >= 0)) >> 1)
OWNERS_PACKED_EACH_SIGN(__vmin, min(a, b))
OWNERS_PACKED_EACH_SIGN(__vmax, max(a, b))
OWNERS_PACKED_EACH_SIGN(__vabsdiff, abs(a - b))
OWNERS_PACKED_SUM(__vsads, true, abs(a - b))
OWNERS_PACKED_SUM(__vsadu, false, abs(a - b))
OWNERS_PACKED(__vcmpeq, false, -(a == b))
OWNERS_PACKED(__vcmpne, false, -(a != b))
OWNERS_PACKED(__vseteq, false, a == b)
OWNERS_PACKED(__vsetne, false, a != b)
OWNERS_PACKED_ORDER(lt, <)
OWNERS_PACKED_ORDER(le, <=)
OWNERS_PACKED_ORDER(gt, >)
OWNERS_PACKED_ORDER(ge, >=)
OWNERS_PACKED_UNARY(__vneg, __vsub)
OWNERS_PACKED_UNARY(__vnegss, __vsubss)
OWNERS_PACKED_UNARY(__vabs, __vabsdiffs)
static OWNERS_DEVICE unsigned __vabsss2(unsigned x) { return __vmaxs2(x, __vnegss2(x)); }
static OWNERS_DEVICE unsigned __vabsss4(unsigned x) { return __vmaxs4(x, __vnegss4(x)); }

#define OWNERS_DOT_PRODUCT(name, T, A, B)                                       \
  static OWNERS_DEVICE T name(A a, B b, T sum) {                                \
    return name(__builtin_bit_cast(T, a), __builtin_bit_cast(T, b), sum);       \
  }
OWNERS_DOT_PRODUCT(__dp4a, int, char4, char4)
OWNERS_DOT_PRODUCT(__dp4a, unsigned, uchar4, uchar4)
OWNERS_DOT_PRODUCT(__dp2a_lo, int, short2, char4)
OWNERS_DOT_PRODUCT(__dp2a_lo, unsigned, ushort2, uchar4)
OWNERS_DOT_PRODUCT(__dp2a_hi, int, short2, char4)
OWNERS_DOT_PRODUCT(__dp2a_hi, unsigned, ushort2, uchar4)
