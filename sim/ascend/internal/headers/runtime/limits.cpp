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

#define OWNERS_INTEGERS "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t"
#define OWNERS_FLOAT_LIBRARY                                                                                         \
  "Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Erf Erfc Lgamma Digamma Frac Floor Ceil Round Trunc " \
  "Rint Fmod Fma SinCos CumSum Sigmoid Silu Swish Gelu FasterGelu FasterGeluV2 SoftMax SoftmaxFlashV2 SoftmaxGrad "  \
  "SimpleSoftMax"

constexpr Types kAscend910B[] = {
    {OWNERS_FLOAT_LIBRARY " Sign Normalize LayerNorm WelfordUpdate DropOut", "half float"},
    {"Power", "int32_t half float"},
    {"Add Sub Mul Max Min Adds Muls Maxs Mins", "int16_t int32_t half float"},
    {"Div Exp Ln Abs Reciprocal Sqrt Rsqrt LeakyRelu FusedMulAdd MulAddRelu FusedMulAddRelu Select", "half float"},
    {"ReduceSum ReduceMax ReduceMin ReduceMax(axis) ReduceMin(axis)", "half float"},
    {"ReduceSum(axis)", "float"},
    {"Relu", "int32_t half float"},
    {"AddRelu SubRelu", "int16_t half float"},
    {"Not", "int16_t uint16_t"},
    {"And Or ShiftLeft ShiftRight", "int16_t uint16_t int32_t uint32_t"},
    {"Subs Divs Ands Ors Neg Prelu AbsSub ExpSub Truncate", ""},
};

constexpr Types kAscend950[] = {
    {"Add Sub Max Min ReduceMax(axis) ReduceMin(axis)", OWNERS_INTEGERS " half bfloat16_t float"},
    {"Select", OWNERS_INTEGERS " half bfloat16_t float fp8_e4m3fn_t fp8_e5m2_t fp8_e8m0_t hifloat8_t"},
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
    {"And Or ShiftLeft ShiftRight BitwiseAnd BitwiseOr BitwiseXor BitwiseNot", OWNERS_INTEGERS},
    {"ReduceSum", "int32_t uint32_t int64_t uint64_t half float"},
    {"ReduceSum(axis)", "int32_t uint32_t int64_t uint64_t float"},
    {"Truncate Hypot Normalize LayerNorm WelfordUpdate", "half bfloat16_t float"},
    {OWNERS_FLOAT_LIBRARY, "half float"},
    {"Sign", "int64_t half float"},
    {"Power", "int8_t uint8_t int16_t uint16_t int32_t uint32_t half bfloat16_t float"},
    {"Reg::Add Reg::Sub Reg::Adds Reg::Max Reg::Min Reg::Maxs Reg::Mins Reg::Compare Reg::Compares Reg::CompareScalar",
     OWNERS_INTEGERS " half bfloat16_t float"},
    {"Reg::Mul Reg::MulAddDst Reg::Mula", "int16_t uint16_t int32_t uint32_t int64_t uint64_t half bfloat16_t float"},
    {"Reg::Muls Reg::Div Reg::Reduce", "int16_t uint16_t int32_t uint32_t int64_t uint64_t half float"},
    {"Reg::ReduceDataBlock", "int16_t uint16_t int32_t uint32_t half float"},
    {"Reg::Exp Reg::Ln Reg::Log Reg::Log2 Reg::Log10 Reg::Sqrt Reg::LeakyRelu Reg::Prelu Reg::PairReduceElem",
     "half float"},
    {"Reg::MulDstAdd Reg::FusedMulDstAdd Reg::Truncate", "half bfloat16_t float"},
    {"Reg::Abs Reg::Neg", "int8_t int16_t int32_t int64_t half float"},
    {"Reg::Relu", "int32_t int64_t half float"},
    {"Reg::AbsSub Reg::FusedAbsSub", "int64_t half float"},
    {"Reg::Axpy", "int64_t uint64_t half float"},
    {"Reg::Not Reg::And Reg::Or", OWNERS_INTEGERS " half float"},
    {"Reg::Xor Reg::ShiftLeft Reg::ShiftRight Reg::ShiftLefts Reg::ShiftRights", OWNERS_INTEGERS},
    {"Reg::Mull", "int32_t uint32_t"},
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

constexpr Casts kAscend950Casts[] = {
    {"int4b_t", "int16_t half bfloat16_t", "NONE"},
    {"int8_t", "int16_t int32_t half", "NONE"},
    {"uint8_t", "uint16_t uint32_t half", "NONE"},
    {"int16_t", "int4b_t uint8_t int32_t uint32_t float", "NONE"},
    {"uint16_t", "uint8_t uint32_t", "NONE"},
    {"int32_t", "uint8_t int16_t uint16_t int64_t", "NONE"},
    {"uint32_t", "uint8_t int16_t uint16_t", "NONE"},
    {"int64_t", "int32_t", "NONE"},
    {"half bfloat16_t hifloat8_t fp8_e4m3fn_t fp8_e5m2_t", "float", "NONE"},
    {"hifloat8_t", "half", "NONE"},
    {"fp4x2_e2m1_t fp4x2_e1m2_t", "bfloat16_t", "NONE"},
    {"int16_t", "half", "NONE " OWNERS_ROUNDING},
    {"int32_t", "float", "NONE " OWNERS_ROUNDING},
    {"half", "int4b_t int8_t uint8_t", "NONE " OWNERS_ROUNDING},
    {"float", "half", "NONE ODD " OWNERS_ROUNDING},
    {"int32_t", "half", "NONE ODD HYBRID " OWNERS_ROUNDING},
    {"half", "int16_t int32_t bfloat16_t", OWNERS_ROUNDING},
    {"bfloat16_t", "int32_t half fp4x2_e2m1_t fp4x2_e1m2_t", OWNERS_ROUNDING},
    {"float", "int16_t int32_t int64_t bfloat16_t float", OWNERS_ROUNDING},
    {"int64_t", "float double", OWNERS_ROUNDING},
    {"double", "float bfloat16_t", OWNERS_ROUNDING},
    {"double", "int32_t int64_t", "TRUNC"},
    {"float", "fp8_e4m3fn_t fp8_e5m2_t", "RINT"},
    {"float half", "hifloat8_t", "ROUND HYBRID"},
    // Only registers have these.
    {"bfloat16_t", "fp8_e8m0_t", ""},
    {"fp8_e8m0_t", "bfloat16_t", ""},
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

template <size_t kRows>
const char* ModesOf(const Casts (&table)[kRows], const char* from, const char* to) {
  for (const Casts& row : table) {
    if (Lists(row.from, from) && Lists(row.to, to)) return row.modes;
  }
  return nullptr;
}

// Passed remembers pairs of literals that have passed a check, by their addresses.
class Passed {
 public:
  bool Has(const char* a, const char* b) { return Slot(a, b).a == a && Slot(a, b).b == b; }
  void Add(const char* a, const char* b) { Slot(a, b) = {a, b}; }

 private:
  struct Pair {
    const char *a, *b;
  } pairs_[256];
  Pair& Slot(const char* a, const char* b) {
    return pairs_[(reinterpret_cast<uintptr_t>(a) * 31 + reinterpret_cast<uintptr_t>(b)) % 256];
  }
};

}  // namespace

void CheckType(const char* call, const char* type, Site site) {
  static Passed passed;
  if (type == nullptr || passed.Has(call, type)) return;
  const char* chip = ChipName();
  const char* types = OnAscend950() ? TypesOf(kAscend950, call) : TypesOf(kAscend910B, call);
  if (types == nullptr || Lists(types, type)) {
    passed.Add(call, type);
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
  if (from == nullptr || to == nullptr) return;
  constexpr const char* kModes[] = {"UNKNOWN", "NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD", "HYBRID"};
  const size_t index = static_cast<int>(mode) + 1;
  const char* name = kModes[index < sizeof kModes / sizeof *kModes ? index : 0];
  const char* modes = OnAscend950() ? ModesOf(kAscend950Casts, from, to) : ModesOf(kAscend910BCasts, from, to);
  if (modes == nullptr || *modes == '\0') {
    Error(Rule::kBuild, site, "%s has no Cast from %s to %s", ChipName(), from, to);
  } else if (!Lists(modes, name)) {
    Error(Rule::kBuild, site, "Cast from %s to %s does not take CAST_%s on %s; it takes: %s", from, to, name,
          ChipName(), modes);
  }
}

void CheckRegisterCast(const char* from, const char* to, Site site) {
  static Passed passed;
  if (from == nullptr || to == nullptr || passed.Has(from, to)) return;
  if (ModesOf(kAscend950Casts, from, to) != nullptr) return passed.Add(from, to);
  Error(Rule::kBuild, site, "ascend950 has no Reg::Cast from %s to %s", from, to);
}

}  // namespace owners
