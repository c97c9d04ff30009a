// The types and rounding modes that each chip takes. Where the vendor's library accepts more than its documents list,
// these tables do too.
#include "owners/core/limits.h"

#include <string.h>

#include "owners/core/launch.h"

namespace owners {
namespace {

// Each string holds words that spaces separate.
struct Types {
  const char *calls, *types;
};

constexpr Types kAscend910B[] = {
    {"Add Sub Mul Max Min Adds Muls Maxs Mins", "int16_t int32_t half float"},
    {"Div Exp Ln Abs Reciprocal Sqrt Rsqrt LeakyRelu FusedMulAdd MulAddRelu FusedMulAddRelu Select", "half float"},
    {"ReduceSum ReduceMax ReduceMin", "half float"},
    {"Relu", "int32_t half float"},
    {"AddRelu SubRelu", "int16_t half float"},
    {"Not", "int16_t uint16_t"},
    {"And Or ShiftLeft ShiftRight", "int16_t uint16_t int32_t uint32_t"},
    {"Subs Divs Ands Ors Neg Prelu AbsSub ExpSub Truncate", ""},
};

constexpr Types kAscend950[] = {
    {"Add Sub Max Min Select",
     "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t half bfloat16_t float"},
    {"Mul", "int16_t uint16_t int32_t uint32_t int64_t uint64_t half bfloat16_t float"},
    {"Div ReduceMax ReduceMin", "int16_t uint16_t int32_t uint32_t int64_t uint64_t half float"},
    {"Adds Maxs Mins", "int8_t uint8_t int16_t int32_t int64_t uint64_t half bfloat16_t float"},
    {"Muls Subs", "int16_t int32_t int64_t uint64_t half bfloat16_t float"},
    {"Exp Ln Sqrt Rsqrt LeakyRelu Prelu AbsSub ExpSub", "half float"},
    {"Divs Reciprocal MulAddRelu FusedMulAddRelu", "int64_t uint64_t half float"},
    {"FusedMulAdd", "int64_t uint64_t half bfloat16_t float"},
    {"Abs Neg", "int8_t int16_t int32_t int64_t half float"},
    {"Relu", "int32_t int64_t half float"},
    {"AddRelu SubRelu", "int16_t int64_t uint64_t half float"},
    {"And Or ShiftLeft ShiftRight", "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t"},
    {"ReduceSum", "int32_t uint32_t int64_t uint64_t half float"},
    {"Truncate", "half bfloat16_t float"},
};

struct Casts {
  const char *from, *to, *modes;
};

#define OWNERS_ROUNDING "RINT FLOOR CEIL ROUND TRUNC"
constexpr Casts kAscend910BCasts[] = {
    {"int4b_t int8_t uint8_t", "half", "NONE"},
    {"int16_t half bfloat16_t", "float", "NONE"},
    {"int32_t", "int16_t int64_t", "NONE"},
    {"int64_t", "int32_t", "NONE"},
    {"int16_t", "half", "NONE " OWNERS_ROUNDING},
    {"int32_t", "float", "NONE " OWNERS_ROUNDING},
    {"half", "int4b_t int8_t uint8_t", "NONE " OWNERS_ROUNDING},
    {"float int32_t", "half", "NONE ODD " OWNERS_ROUNDING},
    {"half", "int16_t int32_t", OWNERS_ROUNDING},
    {"bfloat16_t", "int32_t", OWNERS_ROUNDING},
    {"float", "int16_t int32_t int64_t bfloat16_t float", OWNERS_ROUNDING},
    {"int64_t", "float", OWNERS_ROUNDING},
};

struct Path {
  Space from, to;
  bool on910B, on950;
};

constexpr Path kPaths[] = {
    {Space::kGM, Space::kUB, true, true},
    {Space::kGM, Space::kL1, true, true},
    {Space::kGM, Space::kL0A, true, false},
    {Space::kGM, Space::kL0B, true, false},
    {Space::kUB, Space::kGM, true, true},
    {Space::kUB, Space::kUB, true, true},
    {Space::kUB, Space::kL1, true, true},
    {Space::kL1, Space::kGM, true, false},
    {Space::kL1, Space::kUB, false, true},
    {Space::kL1, Space::kL0A, true, true},
    {Space::kL1, Space::kL0B, true, true},
    {Space::kL1, Space::kBiasTable, true, true},
    {Space::kL1, Space::kFixpipeBuffer, true, true},
    {Space::kL0C, Space::kGM, true, true},
    {Space::kL0C, Space::kL1, true, true},
    {Space::kL0C, Space::kUB, false, true},
};

const char* ChipName() { return OnAscend950() ? "ascend950" : "ascend910b"; }

bool Lists(const char* words, const char* word) {
  const size_t size = strlen(word);
  for (const char* at = words; (at = strstr(at, word)) != nullptr; at += size) {
    if ((at == words || at[-1] == ' ') && (at[size] == ' ' || at[size] == '\0')) return true;
  }
  return false;
}

template <size_t kRows>
const char* TypesOf(const Types (&table)[kRows], const char* call) {
  for (const Types& row : table) {
    if (Lists(row.calls, call)) return row.types;
  }
  return nullptr;
}

}  // namespace

void CheckType(const char* call, const char* type, Site site) {
  // Both are literals, so a pair that has passed is known by its addresses.
  struct Passed {
    const char *call, *type;
  };
  static Passed passed[251];
  Passed& slot = passed[(reinterpret_cast<uintptr_t>(call) + reinterpret_cast<uintptr_t>(type)) % 251];
  if (type == nullptr || (slot.call == call && slot.type == type)) return;
  const char* chip = ChipName();
  const char* types = OnAscend950() ? TypesOf(kAscend950, call) : TypesOf(kAscend910B, call);
  if (types == nullptr || Lists(types, type)) {
    slot = {call, type};
  } else if (*types == '\0') {
    Error(Rule::kBuild, site, "%s has no %s", chip, call);
  } else {
    Error(Rule::kBuild, site, "%s does not take %s on %s; it takes: %s", call, type, chip, types);
  }
}

bool CheckRange(const char* call, const char* field, uint64_t value, uint64_t largest, Site site) {
  if (value <= largest) return true;
  Error(Rule::kOutOfBounds, site, "%s is given %s = %llu; the limit is %llu", call, field,
        static_cast<unsigned long long>(value), static_cast<unsigned long long>(largest));
  return false;
}

bool CheckPath(const char* call, Space from, Space to, Site site) {
  for (const Path& path : kPaths) {
    if (path.from == from && path.to == to && (OnAscend950() ? path.on950 : path.on910B)) return true;
  }
  Error(Rule::kBuild, site, "%s has no path for %s from %s to %s", ChipName(), call, NameOf(from), NameOf(to));
  return false;
}

void CheckCast(const char* from, const char* to, AscendC::RoundMode mode, Site site) {
  if (OnAscend950() || from == nullptr || to == nullptr) return;
  constexpr const char* kModes[] = {"UNKNOWN", "NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD", "HYBRID"};
  const size_t index = static_cast<int>(mode) + 1;
  const char* name = kModes[index < sizeof kModes / sizeof *kModes ? index : 0];
  for (const Casts& row : kAscend910BCasts) {
    if (!Lists(row.from, from) || !Lists(row.to, to)) continue;
    if (Lists(row.modes, name)) return;
    return Error(Rule::kBuild, site, "Cast from %s to %s does not take CAST_%s on ascend910b; it takes: %s", from, to,
                 name, row.modes);
  }
  Error(Rule::kBuild, site, "ascend910b has no Cast from %s to %s", from, to);
}

}  // namespace owners
