// Mmad, the product of a matrix in L0A and one in L0B, and its settings.
#pragma once

#include "owners/cube/product.h"

namespace AscendC {

struct MmadParams {
  MmadParams() {}
  MmadParams(uint16_t m, uint16_t n, uint16_t k, uint8_t unitFlag, bool cmatrixSource, bool cmatrixInitVal)
      : m(m), n(n), k(k), unitFlag(unitFlag), cmatrixSource(cmatrixSource), cmatrixInitVal(cmatrixInitVal) {}
  MmadParams(uint16_t m, uint16_t n, uint16_t k, bool isBias, int32_t fmOffset, bool enSsparse, bool enWinogradA,
             bool enWinogradB)
      : m(m),
        n(n),
        k(k),
        isBias(isBias),
        fmOffset(fmOffset),
        enSsparse(enSsparse),
        enWinogradA(enWinogradA),
        enWinogradB(enWinogradB) {}

  uint16_t m = 0, n = 0, k = 0;
  uint8_t unitFlag = 0;
  bool cmatrixSource = false, cmatrixInitVal = true, kDirectionAlign = false, disableGemv = false, isBias = false;
  int32_t fmOffset = 0;
  bool enSsparse = false, enWinogradA = false, enWinogradB = false;
};

}  // namespace AscendC

namespace owners::cube {

struct Product {
  Operand sums, left, right;
  // Its data are null for the forms that take no bias.
  Operand bias;
  bool scaled;
  // The right matrix holds two of each four elements along k, and indices say which.
  bool sparse = false;
};
void Mmad(const Product& product, const AscendC::MmadParams& params, Site site);

// A product of these types has MX scales, whichever call makes it.
template <typename T>
inline constexpr bool kHasScales = std::is_same_v<T, mx_fp8_e4m3_t> || std::is_same_v<T, mx_fp8_e5m2_t> ||
                                   kTypeOf<T> == Type::kE2M1 || kTypeOf<T> == Type::kE1M2;

}  // namespace owners::cube

namespace AscendC {

#define OWNERS_MMAD(Name, scaled)                                                                                  \
  template <typename T, typename U, typename S, typename V>                                                        \
  void Name(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const LocalTensor<V>& bias, \
            const MmadParams& params, OWNERS_SITE) {                                                               \
    using owners::cube::OperandOf;                                                                                 \
    owners::cube::Mmad({OperandOf(c), OperandOf(a), OperandOf(b), OperandOf(bias), scaled}, params, site);         \
  }                                                                                                                \
  template <typename T, typename U, typename S>                                                                    \
  void Name(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const MmadParams& params,   \
            OWNERS_SITE) {                                                                                         \
    Name(c, a, b, LocalTensor<T>(), params, site);                                                                 \
  }
OWNERS_MMAD(Mmad, owners::cube::kHasScales<U>)
OWNERS_MMAD(MmadMx, true)
#undef OWNERS_MMAD

template <typename T = int32_t, typename U = int8_t>
void MmadWithSparse(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<U>& b, const MmadParams& params,
                    OWNERS_SITE) {
  using owners::cube::OperandOf;
  owners::cube::Mmad({OperandOf(c), OperandOf(a), OperandOf(b), {}, false, true}, params, site);
}

// GetMmDstType names the type of the sums of a product of T.
template <typename T>
struct GetMmDstType {
  using Type = std::conditional_t<std::is_integral_v<T> || std::is_same_v<T, int4b_t>, int32_t, float>;
};

// The vendor's Matmul leaves these helpers in its namespace, and operators have come to use them.
template <typename T, typename U>
inline constexpr bool IsSameTypeV = std::is_same_v<T, U>;
template <typename T, typename... Others>
inline constexpr bool IsTypeOneOfV = (std::is_same_v<T, Others> || ...);
template <typename T>
constexpr int32_t AuxGetC0Size() {
  return 8 * owners::kBlockBytes / owners::kElementBits<T>;
}
enum class McgShfMode { SINGLE_DST_MODE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N, RESERVED };
namespace Impl::Detail {}

enum class HF32Mode : uint8_t { DISABLE, ENABLE };
enum class HF32TransMode : uint8_t { NEAREST_EVEN, NEAREST_ZERO };

inline void SetHF32Mode(bool on, OWNERS_SITE) {
  owners::cube::hf32.on = on;
  owners::cube::hf32.turnedOnAt = site;
}
inline void SetHF32Mode(HF32Mode mode, OWNERS_SITE) { SetHF32Mode(mode == HF32Mode::ENABLE, site); }
inline void SetHF32TransMode(bool tiesToZero) { owners::cube::hf32.tiesToZero = tiesToZero; }
inline void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

// These choose the order in which the fractals of a result are made, which changes no value.
inline void SetMMLayoutTransform(bool) {}
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}

}  // namespace AscendC
