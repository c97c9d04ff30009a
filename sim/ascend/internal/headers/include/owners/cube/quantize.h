// What Fixpipe does to each sum on its way out of L0C.
#pragma once

#include "owners/cube/operand.h"

// Each mode with one word for the whole matrix is followed by its form with a word for each column.
enum QuantMode_t {
  NoQuant,
  F322F16,
  F322BF16,
  DEQF16,
  VDEQF16,
  QF322B8_PRE,
  VQF322B8_PRE,
  REQ8,
  VREQ8,
  QF322FP8_PRE,
  VQF322FP8_PRE,
  QF322HIF8_PRE,
  VQF322HIF8_PRE,
  QF322HIF8_PRE_HYBRID,
  VQF322HIF8_PRE_HYBRID,
  QS322BF16_PRE,
  VQS322BF16_PRE,
  QF322F16_PRE,
  VQF322F16_PRE,
  QF322BF16_PRE,
  VQF322BF16_PRE,
  QF322F32_PRE,
  VQF322F32_PRE
};

namespace AscendC {
using ::QuantMode_t;
}

namespace owners::cube {

constexpr bool HasWordForEachColumn(QuantMode_t mode) { return mode >= DEQF16 && (mode - DEQF16) % 2 == 1; }
constexpr QuantMode_t WithOneWord(QuantMode_t mode) { return QuantMode_t(mode - HasWordForEachColumn(mode)); }

// Quantize returns the bits of one result. A word holds the scale, the offset and the sign.
uint32_t Quantize(QuantMode_t mode, uint32_t sumBits, bool sumIsInteger, uint64_t word, bool relu);

}  // namespace owners::cube
