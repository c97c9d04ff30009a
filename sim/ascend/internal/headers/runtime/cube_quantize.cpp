// Fixpipe's conversions.
#include "owners/cube/quantize.h"
#include "owners/vector/control.h"
#include "regions.h"

namespace owners::cube {
namespace {

// The fields of a word. The scale is a float of which only 10 bits of the mantissa count.
constexpr uint32_t kScaleMask = 0xffffe000;
constexpr int kShiftAt = 32, kShiftsAt = 36, kOffsetAt = 37, kOffsetBits = 9, kSignedAt = 46;

int64_t Clamp(int64_t value, int64_t low, int64_t high) { return Min(Max(value, low), high); }

template <typename T>
uint32_t Narrow(float value, AscendC::RoundMode mode = AscendC::RoundMode::CAST_RINT) {
  return num::Convert<T>(value, mode, vec::CastOverflow<T>()).val;
}

uint32_t ToByte(float value, uint64_t word) {
  const int64_t offset = static_cast<int64_t>(word << (64 - kOffsetAt - kOffsetBits)) >> (64 - kOffsetBits);
  const int64_t whole = Clamp(num::Convert<int32_t>(value), -256, 255) + offset;
  return static_cast<uint8_t>(word >> kSignedAt & 1 ? Clamp(whole, -128, 127) : Clamp(whole, 0, 255));
}

}  // namespace

uint32_t Quantize(QuantMode_t mode, uint32_t sumBits, bool sumIsInteger, uint64_t word, bool relu) {
  int32_t whole = sumBits;
  if (sumIsInteger && mode == NoQuant) return relu ? Max(whole, 0) : whole;
  if (sumIsInteger && !OnAscend950() && (word >> kShiftsAt & 1)) {
    whole = Clamp(whole >> ((word >> kShiftAt & 15) + 1), INT16_MIN, INT16_MAX);
  }
  float value = sumIsInteger ? whole : num::FromBits<float>(sumBits);
  if (relu && value < 0) value = 0;
  if (mode >= DEQF16) value *= num::FromBits<float>(word & kScaleMask);
  switch (WithOneWord(mode)) {
    case F322F16:
    case DEQF16:
    case QF322F16_PRE:
      return Narrow<half>(value);
    case F322BF16:
    case QS322BF16_PRE:
    case QF322BF16_PRE:
      return Narrow<bfloat16_t>(value);
    case QF322B8_PRE:
    case REQ8:
      return ToByte(value, word);
    case QF322FP8_PRE:
      return Narrow<fp8_e4m3fn_t>(value);
    case QF322HIF8_PRE:
    case QF322HIF8_PRE_HYBRID:
      return Narrow<hifloat8_t>(value, AscendC::RoundMode::CAST_ROUND);
    default:
      return num::ToBits(value);
  }
}

}  // namespace owners::cube
