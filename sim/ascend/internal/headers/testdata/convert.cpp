// Converts the numbers that arrive on standard input, for numbers_test.go.
#include <stdio.h>

#include "owners/numbers/ops.h"

namespace num = owners::num;

// What kernels do with half must compile, and mean what it would for a built-in type.
static_assert(std::is_trivial_v<half> && sizeof(half) == 2 && sizeof(fp4x2_e2m1_t) == 1);
static_assert(std::is_same_v<decltype(half(1) + half(2)), half>);
static_assert(std::is_same_v<decltype(half(1) + 2), float> && std::is_same_v<decltype(half(1) * 2.0), double>);
static_assert(half(2048) + half(1) == 2048 && half(2048) + 1 == 2049 && -half(1.5) < bfloat16_t(0));
static_assert(static_cast<int>(half(-2.75)) == -2 && bfloat16_t(half(257)) == 256);

struct Request {
  uint8_t from, to, mode, saturate, padding[4];
  uint64_t bits;
};

template <typename To, typename From>
uint64_t Answer(const Request& request) {
  const num::Overflow overflow = request.saturate != 0 ? num::Overflow::kSaturate : num::Overflow::kPlain;
  return num::ToBits(num::Convert<To>(num::FromBits<From>(request.bits), num::RoundMode{request.mode}, overflow));
}

template <typename... T>
struct Types {
  template <typename From>
  static uint64_t AnswerFrom(const Request& request) {
    constexpr uint64_t (*kAnswers[])(const Request&) = {Answer<T, From>...};
    return kAnswers[request.to](request);
  }
  static uint64_t AnswerAny(const Request& request) {
    constexpr uint64_t (*kAnswers[])(const Request&) = {AnswerFrom<T>...};
    return kAnswers[request.from](request);
  }
};

int main() {
  using All = Types<half, bfloat16_t, fp8_e5m2_t, fp8_e4m3fn_t, fp8_e8m0_t, hifloat8_t, fp4x2_e2m1_t, fp4x2_e1m2_t,
                    float, double, int4b_t, int8_t, uint8_t, int16_t, int32_t, uint32_t, int64_t>;
  for (Request request; fread(&request, sizeof request, 1, stdin) == 1;) {
    const uint64_t bits = All::AnswerAny(request);
    fwrite(&bits, sizeof bits, 1, stdout);
  }
}
