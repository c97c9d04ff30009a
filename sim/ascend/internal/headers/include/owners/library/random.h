// Random numbers by the Philox 4x32 algorithm of Salmon and others (2011).
#pragma once

#include "owners/library/call.h"

namespace AscendC {

using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];
struct PhiloxRandomParams {
  uint32_t stride, row, column;
};

}  // namespace AscendC

namespace owners::lib {

struct PhiloxWords {
  uint32_t words[4];
};

// Philox returns the four numbers for a 128-bit counter plus `step`.
OWNERS_ELEMENT_LOOP inline PhiloxWords Philox(const uint32_t* key, const uint32_t* counter, uint64_t step, int rounds) {
  const PhiloxWords start = {{counter[0], counter[1], counter[2], counter[3]}};
  PhiloxWords state = __builtin_bit_cast(PhiloxWords, __builtin_bit_cast(__uint128_t, start) + step);
  for (uint32_t low = key[0], high = key[1]; rounds-- > 0; low += 0x9E3779B9, high += 0xBB67AE85) {
    const uint64_t a = uint64_t{0xD2511F53} * state.words[0], b = uint64_t{0xCD9E8D57} * state.words[2];
    state = {{static_cast<uint32_t>(b >> 32) ^ state.words[1] ^ low, static_cast<uint32_t>(b),
              static_cast<uint32_t>(a >> 32) ^ state.words[3] ^ high, static_cast<uint32_t>(a)}};
  }
  return state;
}

}  // namespace owners::lib

namespace AscendC {

// The rows are `stride` numbers apart in the random sequence, and follow each other in `dst`. A float takes the low 23
// bits of a number as its fraction.
template <uint16_t kRounds = 7, typename T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  const PhiloxRandomParams& params, OWNERS_SITE) {
  static_assert(sizeof(T) == 4 && (kRounds == 7 || kRounds == 10),
                "PhiloxRandom takes 32-bit types and 7 or 10 rounds");
  owners::lib::Call call("PhiloxRandom", site);
  const owners::lib::Matrix<T> to = call.Write(dst, {params.column, params.row});
  for (uint32_t row = 0; row < params.row; row++) {
    owners::lib::PhiloxWords four = {};
    for (uint32_t i = 0; i < params.column; i++) {
      if (i % 4 == 0) four = owners::lib::Philox(key, counter, (uint64_t{row} * params.stride + i) / 4, kRounds);
      uint32_t bits = four.words[i % 4];
      if (std::is_floating_point_v<T>) bits = owners::num::ToBits((bits & 0x7fffff) * 0x1p-23f);
      owners::Put(to.At(i, row), bits, sizeof(T), owners::kDefined);
    }
  }
}

template <uint16_t kRounds = 7, typename T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter, uint16_t count,
                  OWNERS_SITE) {
  PhiloxRandom<kRounds>(dst, key, counter, {count, 1, count}, site);
}

}  // namespace AscendC
