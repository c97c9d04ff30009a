// What each arithmetic instruction does to one element, for every type. Tensors and registers both use these:
// op::Add::Apply(a, b). Integers wrap and never trap; floats round once, to nearest.
#pragma once

#include "owners/numbers/convert.h"

namespace owners::op {

// Wide is the type that arithmetic on T is done in. Unsigned, so that overflow is defined.
template <typename T>
using Wide = std::conditional_t<num::kIsNarrowFloat<T>, float, std::conditional_t<std::is_integral_v<T>, uint64_t, T>>;

#define OWNERS_ELEMENT_OP(Name, parameters, ...)   \
  struct Name {                                    \
    template <typename T>                          \
    OWNERS_PER_ELEMENT static T Apply parameters { \
      return static_cast<T>(__VA_ARGS__);          \
    }                                              \
  }

struct Add {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a, T b) {
    if constexpr (num::kIsComplex<T>) {
      return {a.real + b.real, a.imag + b.imag};
    } else {
      return static_cast<T>(static_cast<Wide<T>>(a) + static_cast<Wide<T>>(b));
    }
  }
};

struct Sub {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a, T b) {
    if constexpr (num::kIsComplex<T>) {
      return {a.real - b.real, a.imag - b.imag};
    } else {
      return static_cast<T>(static_cast<Wide<T>>(a) - static_cast<Wide<T>>(b));
    }
  }
};

struct Mul {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a, T b) {
    if constexpr (num::kIsComplex<T>) {
      const float re = b.real, im = b.imag;
      return {a.real * re - a.imag * im, a.real * im + a.imag * re};
    } else {
      return static_cast<T>(static_cast<Wide<T>>(a) * static_cast<Wide<T>>(b));
    }
  }
};

struct Neg {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a) {
    return static_cast<T>(-static_cast<Wide<T>>(a));
  }
};

// Padding gets divided too, so an integer division by zero gives all ones and does not trap.
struct Div {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a, T b) {
    if constexpr (num::kIsComplex<T>) {
      const double re = b.real, im = b.imag, norm = re * re + im * im;
      return {static_cast<float>((a.real * re + a.imag * im) / norm),
              static_cast<float>((a.imag * re - a.real * im) / norm)};
    } else {
      if constexpr (std::is_integral_v<T>) {
        if (b == 0) return static_cast<T>(-1);
        if (std::is_signed_v<T> && b == static_cast<T>(-1)) return Neg::Apply(a);
      }
      return static_cast<T>(a / b);
    }
  }
};

// Extreme passes a NaN on, and puts -0 below +0.
template <bool kHighest>
struct Extreme {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a, T b) {
    if constexpr (num::kIsFloat<T>) {
      const Wide<T> x = a, y = b;
      if (x == y) return (__builtin_signbit(x) != 0) == kHighest ? b : a;
      return x != x || (kHighest ? x > y : x < y) ? a : b;
    } else {
      return (a > b) == kHighest ? a : b;
    }
  }
};
using Max = Extreme<true>;
using Min = Extreme<false>;

struct Abs {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a) {
    if constexpr (num::kIsFloat<T>) {
      return num::FromBits<T>(num::ToBits(a) & ~(uint64_t{1} << (8 * sizeof(T) - 1)));
    } else {
      return a > 0 ? a : Neg::Apply(a);
    }
  }
};

OWNERS_ELEMENT_OP(Identity, (T a), a);
OWNERS_ELEMENT_OP(Relu, (T a), Max::Apply(a, T(0)));
OWNERS_ELEMENT_OP(LeakyRelu, (T a, T slope), a > 0 ? a : Mul::Apply(a, slope));
OWNERS_ELEMENT_OP(AbsSub, (T a, T b), Abs::Apply(Sub::Apply(a, b)));
OWNERS_ELEMENT_OP(AddRelu, (T a, T b), Relu::Apply(Add::Apply(a, b)));
OWNERS_ELEMENT_OP(SubRelu, (T a, T b), Relu::Apply(Sub::Apply(a, b)));

// A device approximates these in ways that are not published; we round the true value.
OWNERS_ELEMENT_OP(Exp, (T a), static_cast<Wide<T>>(__builtin_exp(a)));
OWNERS_ELEMENT_OP(Ln, (T a), static_cast<Wide<T>>(__builtin_log(a)));
OWNERS_ELEMENT_OP(Log2, (T a), static_cast<Wide<T>>(__builtin_log2(a)));
OWNERS_ELEMENT_OP(Log10, (T a), static_cast<Wide<T>>(__builtin_log10(a)));
OWNERS_ELEMENT_OP(Sqrt, (T a), static_cast<Wide<T>>(__builtin_sqrt(a)));
OWNERS_ELEMENT_OP(Rsqrt, (T a), static_cast<Wide<T>>(1 / __builtin_sqrt(a)));
OWNERS_ELEMENT_OP(Reciprocal, (T a), 1 / static_cast<Wide<T>>(a));
OWNERS_ELEMENT_OP(ExpSub, (T a, T b), Exp::Apply(Sub::Apply(a, b)));

// MulAdd is a * b + c, rounded once.
struct MulAdd {
  template <typename T>
  OWNERS_PER_ELEMENT static T Apply(T a, T b, T c) {
    if constexpr (std::is_same_v<T, float>) {
      return __builtin_fmaf(a, b, c);
    } else if constexpr (num::kIsFloat<T>) {
      return __builtin_fma(a, b, c);
    } else {
      return Add::Apply(Mul::Apply(a, b), c);
    }
  }
};

// The bitwise operations take floats too, as their bits.
OWNERS_ELEMENT_OP(And, (T a, T b), num::FromBits<T>(num::ToBits(a) & num::ToBits(b)));
OWNERS_ELEMENT_OP(Or, (T a, T b), num::FromBits<T>(num::ToBits(a) | num::ToBits(b)));
OWNERS_ELEMENT_OP(Xor, (T a, T b), num::FromBits<T>(num::ToBits(a) ^ num::ToBits(b)));
OWNERS_ELEMENT_OP(Not, (T a), num::FromBits<T>(~uint64_t{num::ToBits(a)}));

// A shift by the type's width or more moves every bit out.
struct ShiftLeft {
  template <typename T, typename Count>
  OWNERS_PER_ELEMENT static T Apply(T a, Count count) {
    return static_cast<uint64_t>(count) >= 8 * sizeof(T) ? T(0) : static_cast<T>(static_cast<uint64_t>(a) << count);
  }
};

// Arithmetic for signed types, logical for the others.
struct ShiftRight {
  template <typename T, typename Count>
  OWNERS_PER_ELEMENT static T Apply(T a, Count count) {
    if (static_cast<uint64_t>(count) < 8 * sizeof(T)) return static_cast<T>(a >> count);
    return std::is_signed_v<T> ? static_cast<T>(a >> (8 * sizeof(T) - 1)) : T(0);
  }
};

}  // namespace owners::op

namespace AscendC {
enum class CMPMODE : uint8_t { LT = 0, GT, EQ, LE, GE, NE };
}  // namespace AscendC

namespace owners::op {

template <typename T>
bool Compare(AscendC::CMPMODE mode, T a, T b) {
  switch (mode) {
    case AscendC::CMPMODE::LT:
      return a < b;
    case AscendC::CMPMODE::GT:
      return a > b;
    case AscendC::CMPMODE::EQ:
      return a == b;
    case AscendC::CMPMODE::LE:
      return a <= b;
    case AscendC::CMPMODE::GE:
      return a >= b;
    default:
      return a != b;
  }
}

}  // namespace owners::op
