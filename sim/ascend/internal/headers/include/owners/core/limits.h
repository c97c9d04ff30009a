// What a chip refuses. The tables are in runtime/limits.cpp.
#pragma once

#include "owners/core/report.h"
#include "owners/numbers/types.h"

namespace owners {

// kTypeName is a type as the tables spell it. Types that they do not hold have no name, and are not checked.
template <typename T>
inline constexpr const char* kTypeName = nullptr;
#define OWNERS_TYPE_NAME(T) \
  template <>               \
  inline constexpr const char* kTypeName<T> = #T;
OWNERS_TYPE_NAME(int4b_t)
OWNERS_TYPE_NAME(int8_t)
OWNERS_TYPE_NAME(uint8_t)
OWNERS_TYPE_NAME(int16_t)
OWNERS_TYPE_NAME(uint16_t)
OWNERS_TYPE_NAME(int32_t)
OWNERS_TYPE_NAME(uint32_t)
OWNERS_TYPE_NAME(int64_t)
OWNERS_TYPE_NAME(uint64_t)
OWNERS_TYPE_NAME(half)
OWNERS_TYPE_NAME(bfloat16_t)
OWNERS_TYPE_NAME(float)
OWNERS_TYPE_NAME(double)
OWNERS_TYPE_NAME(fp8_e4m3fn_t)
OWNERS_TYPE_NAME(fp8_e5m2_t)
OWNERS_TYPE_NAME(fp8_e8m0_t)
OWNERS_TYPE_NAME(hifloat8_t)
OWNERS_TYPE_NAME(fp4x2_e2m1_t)
OWNERS_TYPE_NAME(fp4x2_e1m2_t)
#undef OWNERS_TYPE_NAME

// Both report a `build` error, and let the call go on.
void CheckType(const char* call, const char* type, Site site);
void CheckCast(const char* from, const char* to, AscendC::RoundMode mode, Site site);

// A cast between registers chooses among its rounding modes at compile time, so only its types are checked.
void CheckRegisterCast(const char* from, const char* to, Site site);

// CheckRange reports a value that does not fit its field of the instruction, and then returns false.
bool CheckRange(const char* call, const char* field, uint64_t value, uint64_t largest, Site site);

// CheckPath reports a `build` error, and returns false, if the chip has no path between two memories.
bool CheckPath(const char* call, Space from, Space to, Site site);

}  // namespace owners
