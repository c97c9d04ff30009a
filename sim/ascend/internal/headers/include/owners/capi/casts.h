// The C API's conversions. A name spells out the types, then the rounding, saturation and lane that a CastTrait holds:
// asc_float2half_rn_sat_v2.
#pragma once

#include "owners/capi/memory_vector.h"
#include "owners/capi/registers.h"

namespace owners::reg {

// There are hundreds of names, and objects cost the compiler far less than functions would.
template <typename To, typename From>
struct Conversion {
  AscendC::RoundMode round;
  int lane;
  bool saturate;

  void operator()(Vector<To>& dst, const Vector<From>& src, const MaskReg& mask) const {
    const auto saturation = saturate ? AscendC::Reg::SatMode::SAT : AscendC::Reg::SatMode::NO_SAT;
    CastRegister(dst, src, {AscendC::Reg::RegLayout(lane), saturation, MaskMergeMode::ZEROING, round}, mask);
  }

  void operator()(To* dst, const From* src, uint32_t count, OWNERS_SITE) const {
    capi::Compute(vec::Counted("Cast", site, count), {}, vec::Casting(capi::TensorAt(dst), capi::TensorAt(src), round));
  }

  void operator()(capi::AnyPointer dst, const From*, uint8_t, uint16_t, uint16_t, uint16_t, uint16_t) const {
    Unsupported("a conversion of the C API by repeats", dst.site);
  }

  To operator()(From scalar) const { return num::Convert<To>(scalar, round); }
};

}  // namespace owners::reg

#define OWNERS_LANE(name, To, From, round, lane, sat) \
  inline constexpr owners::reg::Conversion<To, From> name{AscendC::RoundMode::round, lane, sat};
#define OWNERS_LANES_1(name, To, From, round, sat) OWNERS_LANE(name, To, From, round, 0, sat)
#define OWNERS_LANES_2(name, To, From, round, sat) \
  OWNERS_LANES_1(name, To, From, round, sat) OWNERS_LANE(name##_v2, To, From, round, 1, sat)
#define OWNERS_LANES_4(name, To, From, round, sat) \
  OWNERS_LANES_2(name, To, From, round, sat)       \
  OWNERS_LANE(name##_v3, To, From, round, 2, sat) OWNERS_LANE(name##_v4, To, From, round, 3, sat)

#define OWNERS_PLAIN(name, To, From, lanes, round) OWNERS_LANES_##lanes(name, To, From, round, false)
#define OWNERS_SATURATING(name, To, From, lanes, round) \
  OWNERS_PLAIN(name, To, From, lanes, round) OWNERS_LANES_##lanes(name##_sat, To, From, round, true)

#define OWNERS_ROUNDED(FAMILY, name, To, From, lanes) \
  FAMILY(name##_rn, To, From, lanes, CAST_RINT)       \
  FAMILY(name##_rna, To, From, lanes, CAST_ROUND)     \
  FAMILY(name##_rd, To, From, lanes, CAST_FLOOR)      \
  FAMILY(name##_ru, To, From, lanes, CAST_CEIL)       \
  FAMILY(name##_rz, To, From, lanes, CAST_TRUNC)

OWNERS_ROUNDED(OWNERS_PLAIN, asc_bfloat162e1m2x2, fp4x2_e1m2_t, bfloat16_t, 4)
OWNERS_ROUNDED(OWNERS_PLAIN, asc_bfloat162e2m1x2, fp4x2_e2m1_t, bfloat16_t, 4)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_bfloat162half, half, bfloat16_t, 1)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_bfloat162int32, int32_t, bfloat16_t, 2)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_float2bfloat16, bfloat16_t, float, 2)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_float2half, half, float, 2)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_float2int16, int16_t, float, 2)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_float2int32, int32_t, float, 1)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_float2int64, int64_t, float, 2)
OWNERS_ROUNDED(OWNERS_PLAIN, asc_half2bfloat16, bfloat16_t, half, 1)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_half2int16, int16_t, half, 1)
OWNERS_ROUNDED(OWNERS_PLAIN, asc_half2int32, int32_t, half, 2)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_half2int4x2, int4x2_t, half, 4)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_half2int8, int8_t, half, 2)
OWNERS_ROUNDED(OWNERS_SATURATING, asc_half2uint8, uint8_t, half, 2)
OWNERS_ROUNDED(OWNERS_PLAIN, asc_int162half, half, int16_t, 1)
OWNERS_ROUNDED(OWNERS_PLAIN, asc_int322float, float, int32_t, 1)
OWNERS_ROUNDED(OWNERS_PLAIN, asc_int642float, float, int64_t, 2)

OWNERS_SATURATING(asc_float2e4m3_rn, fp8_e4m3fn_t, float, 4, CAST_RINT)
OWNERS_SATURATING(asc_float2e5m2_rn, fp8_e5m2_t, float, 4, CAST_RINT)
OWNERS_SATURATING(asc_float2half_ro, half, float, 2, CAST_ODD)
OWNERS_SATURATING(asc_float2hif8_rh, hifloat8_t, float, 4, CAST_HYBRID)
OWNERS_SATURATING(asc_float2hif8_rna, hifloat8_t, float, 4, CAST_ROUND)
OWNERS_SATURATING(asc_half2hif8_rh, hifloat8_t, half, 2, CAST_HYBRID)
OWNERS_SATURATING(asc_half2hif8_rna, hifloat8_t, half, 2, CAST_ROUND)

OWNERS_PLAIN(asc_bfloat162float, float, bfloat16_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_e1m2x22bfloat16, bfloat16_t, fp4x2_e1m2_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_e2m1x22bfloat16, bfloat16_t, fp4x2_e2m1_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_e4m32float, float, fp8_e4m3fn_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_e5m22float, float, fp8_e5m2_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_half2float, float, half, 2, CAST_NONE)
OWNERS_PLAIN(asc_hif82float, float, hifloat8_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_hif82half, half, hifloat8_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int162float, float, int16_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int162int32, int32_t, int16_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int162uint32, uint32_t, int16_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_int162uint8, uint8_t, int16_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_int322int16, int16_t, int32_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int322int64, int64_t, int32_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_int322uint16, uint16_t, int32_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_int322uint8, uint8_t, int32_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_int4x22bfloat16, bfloat16_t, int4x2_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_int4x22half, half, int4x2_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_int4x22int16, int16_t, int4x2_t, 4, CAST_NONE)
OWNERS_SATURATING(asc_int642int32, int32_t, int64_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int82half, half, int8_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int82int16, int16_t, int8_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_int82int32, int32_t, int8_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_uint162uint32, uint32_t, uint16_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_uint162uint8, uint8_t, uint16_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_uint322int16, int16_t, uint32_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_uint322uint16, uint16_t, uint32_t, 2, CAST_NONE)
OWNERS_SATURATING(asc_uint322uint8, uint8_t, uint32_t, 4, CAST_NONE)
OWNERS_PLAIN(asc_uint82half, half, uint8_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_uint82uint16, uint16_t, uint8_t, 2, CAST_NONE)
OWNERS_PLAIN(asc_uint82uint32, uint32_t, uint8_t, 4, CAST_NONE)

#undef OWNERS_ROUNDED
#undef OWNERS_SATURATING
#undef OWNERS_PLAIN
#undef OWNERS_LANES_4
#undef OWNERS_LANES_2
#undef OWNERS_LANES_1
#undef OWNERS_LANE
