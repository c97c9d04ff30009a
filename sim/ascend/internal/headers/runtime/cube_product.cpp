// The blocked matrix product.
#include <string.h>

#include "owners/cube/product.h"
#include "owners/numbers/convert.h"

namespace owners::cube {
namespace {

// A tile of sums stays in registers while it passes over this many elements of k, which stay in the cache.
constexpr uint32_t kTileRows = 4, kTileColumns = 8, kDepth = 256;

template <typename T>
void MultiplyTile(T* c, const T* a, const T* panel, uint32_t n, uint32_t k, uint32_t depth) {
  typedef T Lanes __attribute__((vector_size(kTileColumns / 2 * sizeof(T)), aligned(sizeof(T))));
  // The alignment of Lanes would be lost in a deduced type.
  Lanes* const sums[] = {(Lanes*)c, (Lanes*)(c + n), (Lanes*)(c + size_t{2} * n), (Lanes*)(c + size_t{3} * n)};
  Lanes c00 = sums[0][0], c01 = sums[0][1], c10 = sums[1][0], c11 = sums[1][1];
  Lanes c20 = sums[2][0], c21 = sums[2][1], c30 = sums[3][0], c31 = sums[3][1];
  const Lanes* b = reinterpret_cast<const Lanes*>(panel);
  for (const T* end = a + depth; a < end; a++, b += 2) {
    const T a0 = a[0], a1 = a[k], a2 = a[size_t{2} * k], a3 = a[size_t{3} * k];
    c00 += a0 * b[0], c01 += a0 * b[1], c10 += a1 * b[0], c11 += a1 * b[1];
    c20 += a2 * b[0], c21 += a2 * b[1], c30 += a3 * b[0], c31 += a3 * b[1];
  }
  sums[0][0] = c00, sums[0][1] = c01, sums[1][0] = c10, sums[1][1] = c11;
  sums[2][0] = c20, sums[2][1] = c21, sums[3][0] = c30, sums[3][1] = c31;
}

template <typename T>
void MultiplyBlocked(T* c, const T* a, const T* b, uint32_t m, uint32_t n, uint32_t k) {
  const size_t tiledRows = m / kTileRows * kTileRows, tiledColumns = n / kTileColumns * kTileColumns;
  T panel[kDepth][kTileColumns];
  for (size_t first = 0; first < k; first += kDepth) {
    const uint32_t depth = k - first < kDepth ? k - first : kDepth;
    for (size_t column = 0; column < tiledColumns && tiledRows > 0; column += kTileColumns) {
      for (uint32_t i = 0; i < depth; i++) memcpy(panel[i], b + (first + i) * n + column, sizeof *panel);
      for (size_t row = 0; row < tiledRows; row += kTileRows) {
        MultiplyTile(c + row * n + column, a + row * k + first, *panel, n, k, depth);
      }
    }
  }
  for (size_t row = tiledColumns == n ? tiledRows : 0; row < m; row++) {
    for (size_t i = 0; i < k; i++) {
      for (size_t column = row < tiledRows ? tiledColumns : 0; column < n; column++) {
        c[row * n + column] += a[row * k + i] * b[i * n + column];
      }
    }
  }
}

template <typename From, typename To>
void Widen(To* to, const uint8_t* from, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) to[i] = num::ElementAt<From>(from, i);
}

// Floats of 8 bits and fewer are slow to decode, and have few values.
template <typename From>
void LookUp(float* to, const uint8_t* from, uint32_t count) {
  static const struct Table {
    float values[256];
    Table() {
      for (uint32_t code = 0; code < 1 << num::kBits<From>; code++) values[code] = From::FromBits(code);
    }
  } table;
  for (uint32_t i = 0; i < count; i++) to[i] = table.values[num::ElementAt<From>(from, i).val];
}

}  // namespace

void Multiply(float* c, const float* a, const float* b, uint32_t m, uint32_t n, uint32_t k) {
  MultiplyBlocked(c, a, b, m, n, k);
}

void Multiply(int32_t* c, const int32_t* a, const int32_t* b, uint32_t m, uint32_t n, uint32_t k) {
  MultiplyBlocked(c, a, b, m, n, k);
}

void Decode(float* to, const uint8_t* from, uint32_t count, Type type) {
  switch (type) {
    case Type::kHalf:
      return Widen<half>(to, from, count);
    case Type::kBfloat16:
      return Widen<bfloat16_t>(to, from, count);
    case Type::kE4M3:
      return LookUp<fp8_e4m3fn_t>(to, from, count);
    case Type::kE5M2:
      return LookUp<fp8_e5m2_t>(to, from, count);
    case Type::kHif8:
      return LookUp<hifloat8_t>(to, from, count);
    case Type::kE2M1:
      return LookUp<fp4x2_e2m1_t>(to, from, count);
    case Type::kE1M2:
      return LookUp<fp4x2_e1m2_t>(to, from, count);
    default:
      return Widen<float>(to, from, count);
  }
}

void Decode(int32_t* to, const uint8_t* from, uint32_t count, Type type) {
  if (type == Type::kInt4) return Widen<int4b_t>(to, from, count);
  type == Type::kInt8 ? Widen<int8_t>(to, from, count) : Widen<int32_t>(to, from, count);
}

float RoundToHF32(float value, bool tiesToZero) {
  if (!__builtin_isfinite(value)) return value;
  const uint32_t dropped = OnAscend950() ? 13 : 12, bits = num::ToBits(value);
  const uint32_t rounded = bits + (1u << (dropped - 1)) - 1 + (!tiesToZero && (bits >> dropped & 1));
  return num::FromBits<float>(rounded >> dropped << dropped);
}

}  // namespace owners::cube
