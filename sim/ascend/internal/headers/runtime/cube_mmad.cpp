// Mmad. It decodes both operands into plain matrices, and multiplies those.
#include <float.h>
#include <string.h>

#include "cube.h"
#include "owners/cube/mmad.h"
#include "owners/vector/control.h"

namespace owners::cube {
namespace {

using AscendC::MmadParams;

constexpr uint32_t kLargestSize = 4095;
// One scale serves 32 elements along k, and a fractal of scales has two for each of its 16 rows.
constexpr uint32_t kScaled = 32, kScaleFractalDepth = 64;
// After a product of this many fractals, the next one can add to its sums with no barrier.
constexpr uint32_t kFractalsThatOrder = 10;

// Side is an operand as lines along k: the rows of A, or the columns of B. Its strides are in bytes.
struct Side {
  Operand operand;
  uint32_t lines;
  int64_t lineFractalStride, depthStride;
  // A single row is no fractal, but flat.
  bool flat = false;
};

// Decoded holds a side's values, line after line.
template <typename T>
struct Decoded {
  std::vector<T> values;
  // One for each value, or none if all are defined.
  std::vector<Taint> taints;
};

template <typename T>
void AddTaint(Decoded<T>& side, size_t index, Taint taint) {
  if (taint == kDefined) return;
  side.taints.resize(side.values.size());
  side.taints[index] = Either(side.taints[index], taint);
}

void Scale(Instruction& mmad, const Side& side, uint32_t k, Decoded<float>& decoded) {
  const uint32_t deep = k / kScaleFractalDepth;
  const Bytes scales =
      mmad.Read(ScalesOf(side.operand.data), {side.flat ? k / kScaled : side.lines / kRows * deep * kBlockBytes});
  for (uint32_t line = 0; line < side.lines; line++) {
    for (uint32_t group = 0; group < k / kScaled; group++) {
      const Bytes scale =
          scales + (side.flat ? group : (line / kRows * deep + group / 2) * kBlockBytes + line % kRows * 2 + group % 2);
      const float factor = fp8_e8m0_t::FromBits(*scale.data);
      const size_t first = size_t{line} * k + group * kScaled;
      for (uint32_t i = 0; i < kScaled; i++) decoded.values[first + i] *= factor;
      AddTaint(decoded, first, *scale.taint);
    }
  }
}

template <typename T>
Decoded<T> DecodeSide(Instruction& mmad, const Side& side, uint32_t k, bool scaled) {
  const uint32_t bits = side.operand.bits, width = RowElements(bits), deep = CeilDiv(k, width);
  const Span span = side.flat ? Span{deep * kBlockBytes}
                              : Span{kFractalBytes, side.lines / kRows, side.lineFractalStride, deep, side.depthStride};
  const Bytes source =
      mmad.ReadLoosely(side.operand.data, span, scaled && bits == 8 ? 2 * kFractalBytes : kFractalBytes);
  Decoded<T> decoded = {std::vector<T>(size_t{side.lines} * k), {}};
  for (uint32_t line = 0; line < side.lines; line++) {
    for (uint32_t block = 0; block < deep; block++) {
      const Bytes row =
          source + (line / kRows * side.lineFractalStride + line % kRows * kBlockBytes + block * side.depthStride);
      const uint32_t count = Min(width, k - block * width);
      const size_t first = size_t{line} * k + block * width;
      Decode(&decoded.values[first], row.data, count, side.operand.type);
      if (TaintOf(row, CeilDiv(count * bits, 8)) == kDefined) continue;
      for (uint32_t i = 0; i < count; i++) AddTaint(decoded, first + i, TaintOf(row + i * bits / 8, CeilDiv(bits, 8)));
    }
  }
  if constexpr (std::is_same_v<T, float>) {
    if (scaled) Scale(mmad, side, k, decoded);
    if (side.operand.type == Type::kFloat && hf32.on) {
      for (float& value : decoded.values) value = RoundToHF32(value, hf32.tiesToZero);
    }
  }
  return decoded;
}

// DecodeSparse puts each pair of elements back among its four: the first at its index, the second one past its index.
template <typename T>
Decoded<T> DecodeSparse(Instruction& mmad, const Side& side, uint32_t k, Site site) {
  constexpr uint32_t kGroup = 4, kLargestIndex = 2;
  const uint32_t kept = CeilDiv(k, kGroup) * 2;
  const Decoded<T> pairs = DecodeSide<T>(mmad, side, kept, false);
  const Bytes indices = mmad.ReadLoosely(IndicesOf(side.operand.data),
                                         {uint64_t(CeilDiv(kept, kBlockBytes) * side.depthStride / kIndicesInByte)});
  Decoded<T> whole = {std::vector<T>(size_t{side.lines} * k), {}};
  for (size_t line = 0; line < side.lines; line++) {
    for (uint32_t i = 0; i < kept; i++) {
      const Bytes packed =
          indices + (i / kBlockBytes * side.depthStride + line * kBlockBytes + i % kBlockBytes) / kIndicesInByte;
      const uint32_t index = *packed.data >> i % kIndicesInByte * 2 & 3, group = i / 2 * kGroup;
      if (*packed.taint != kDefined || index > kLargestIndex) {
        const Taint taint = *packed.taint != kDefined ? *packed.taint : Undefined("a sparse index of 3", site);
        for (uint32_t at = group; at < Min(group + kGroup, k); at++) AddTaint(whole, line * k + at, taint);
      } else if (const uint32_t at = group + index + i % 2; at < k) {
        whole.values[line * k + at] += pairs.values[line * kept + i];
        if (!pairs.taints.empty()) AddTaint(whole, line * k + at, pairs.taints[line * kept + i]);
      }
    }
  }
  return whole;
}

// Spread gives the taints of one side to the sums. An undefined float may be a NaN, but any integer times 0 is 0.
template <typename T, typename Sum>
void Spread(const Decoded<T>& side, const Decoded<T>& other, uint32_t k, Sum sum) {
  for (size_t at = 0; at < side.taints.size(); at++) {
    if (side.taints[at] == kDefined) continue;
    for (size_t line = 0, factor = at % k; factor < other.values.size(); line++, factor += k) {
      const bool zero = std::is_integral_v<T> && other.values[factor] == 0 &&
                        (other.taints.empty() || other.taints[factor] == kDefined);
      if (!zero) sum(at / k, line) = Either(sum(at / k, line), side.taints[at]);
    }
    if (!std::is_integral_v<T>) at += k - 1 - at % k;
  }
}

float Saturated(float value) {
  return value != value ? 0 : value > FLT_MAX ? FLT_MAX : value < -FLT_MAX ? -FLT_MAX : value;
}

template <typename T>
void Compute(Instruction& mmad, const Product& product, const MmadParams& p, const Span& span, Site site) {
  const uint32_t high = CeilDiv(p.m, kRows), wide = CeilDiv(p.n, kRows), n = wide * kRows, k = p.k;
  const uint32_t deep =
      CeilDiv(p.kDirectionAlign && product.left.bits == 32 ? RoundUp(k, kRows) : k, RowElements(product.left.bits));
  Side left = {product.left, high * kRows, deep * kFractalBytes, kFractalBytes};
  if (OnAscend950()) left = {product.left, high * kRows, kFractalBytes, high * kFractalBytes};
  if (p.m == 1 && !product.sparse && !(p.disableGemv && OnAscend950())) left = {product.left, 1, 0, kBlockBytes, true};
  const Decoded<T> a = DecodeSide<T>(mmad, left, k, product.scaled);
  const Side right = {product.right, n, kFractalBytes, wide * kFractalBytes};
  const Decoded<T> b =
      product.sparse ? DecodeSparse<T>(mmad, right, k, site) : DecodeSide<T>(mmad, right, k, product.scaled);
  const uint32_t m = left.lines;

  std::vector<T> sums(size_t{m} * n), byDepth(b.values.size());
  std::vector<Taint> taints(sums.size());
  for (size_t column = 0; column < n; column++) {
    for (size_t i = 0; i < k; i++) byDepth[i * n + column] = b.values[column * k + i];
  }
  Multiply(sums.data(), a.values.data(), byDepth.data(), m, n, k);
  Spread(a, b, k, [&](size_t row, size_t column) -> Taint& { return taints[row * n + column]; });
  Spread(b, a, k, [&](size_t column, size_t row) -> Taint& { return taints[row * n + column]; });

  // The sums start from zero, from the bias, or from what L0C holds.
  const bool fromZero = p.cmatrixInitVal && !p.isBias;
  const uint8_t* bias = product.bias.data ? product.bias.data
                        : p.cmatrixSource ? LocalPointer(0, Space::kBiasTable)
                                          : nullptr;
  const bool fromBias = !fromZero && SpaceOf(bias) == Space::kBiasTable;
  const Bytes start = fromZero   ? Bytes{}
                      : fromBias ? mmad.ReadLoosely(bias, {n * sizeof(T)}, kSumRowBytes)
                                 : mmad.Read(product.sums.data, span, 1);
  const Bytes target = mmad.Write(product.sums.data, span, kSumFractalBytes);
  const bool saturates = !vec::ControlHas(vec::kFloatsOverflow);
  for (uint32_t block = 0; block < wide; block++) {
    for (uint32_t row = 0; row < m; row++) {
      const int64_t at = (block * high * kRows + row) * kSumRowBytes;
      const Bytes before = fromZero ? start : start + (fromBias ? block * kSumRowBytes : at);
      const size_t first = size_t{row} * n + block * kRows;
      for (uint32_t i = 0; i < kRows; i++) {
        T sum = sums[first + i];
        uint32_t held = 0;
        if (!fromZero) {
          sum += before.As<T>()[i];
          memcpy(&held, before.taint + i * sizeof(T), sizeof held);
        }
        if constexpr (std::is_same_v<T, float>) sum = saturates ? Saturated(sum) : sum;
        const Taint taint = held == 0 ? taints[first + i] : TaintOf(before + i * sizeof(T), sizeof(T));
        (target + at).As<T>()[i] = sum;
        memset(target.taint + at + i * sizeof(T), taint, sizeof(T));
      }
    }
  }
}

bool TakesTypes(const Product& p) {
  const Type a = p.left.type, b = p.right.type;
  const auto both = [&](Type one, Type other) { return (a == one || a == other) && (b == one || b == other); };
  if (p.sparse) return p.sums.type == Type::kInt32 && a == Type::kInt8 && !OnAscend950();
  if (p.sums.type == Type::kInt32)
    return !p.scaled && a == b && (a == Type::kInt8 || (a == Type::kInt4 && !OnAscend950()));
  if (p.sums.type != Type::kFloat) return false;
  if (both(Type::kE4M3, Type::kE5M2) || both(Type::kE2M1, Type::kE1M2)) return OnAscend950();
  return !p.scaled && a == b &&
         (a == Type::kHalf || a == Type::kBfloat16 || a == Type::kFloat || (a == Type::kHif8 && OnAscend950()));
}

bool LiesIn(Operand operand, Space space, const char* role, Site site) {
  if (!operand.data || SpaceOf(operand.data) == space) return true;
  Error(Rule::kBuild, site, "Mmad needs %s in %s, but gets it in %s", role, NameOf(space),
        NameOf(SpaceOf(operand.data)));
  return false;
}

}  // namespace

void Mmad(const Product& product, const MmadParams& p, Site site) {
  if (!OnCubeCore() || p.m == 0 || p.n == 0 || p.k == 0) return;
  const char* name = product.sparse ? "MmadWithSparse" : "Mmad";
  if (!TakesTypes(product)) return Error(Rule::kBuild, site, "%s does not take these types on this chip", name);
  if (!LiesIn(product.left, Space::kL0A, "the left matrix", site) ||
      !LiesIn(product.right, Space::kL0B, "the right matrix", site) ||
      !LiesIn(product.sums, Space::kL0C, "the result", site) || !CheckRange("Mmad", "m", p.m, kLargestSize, site) ||
      !CheckRange("Mmad", "n", p.n, kLargestSize, site) || !CheckRange("Mmad", "k", p.k, kLargestSize, site)) {
    return;
  }
  if (product.scaled && p.k % kScaleFractalDepth != 0) {
    return Error(Rule::kMisaligned, site, "Mmad with MX scales needs a k that is a multiple of 64, but gets %u", p.k);
  }
  const Span span = {CeilDiv(p.m, kRows) * CeilDiv(p.n, kRows) * kSumFractalBytes};
  const UnitFlags flags(PIPE_M, p.unitFlag, product.sums.data, span, site);
  {
    Instruction mmad(name, PIPE_M, site);
    product.sums.type == Type::kFloat ? Compute<float>(mmad, product, p, span, site)
                                      : Compute<int32_t>(mmad, product, p, span, site);
  }
  if (span.size >= kFractalsThatOrder * kSumFractalBytes) Barrier(PIPE_M);
}

}  // namespace owners::cube
