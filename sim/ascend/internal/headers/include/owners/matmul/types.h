// The types that describe a Matmul object's operands, callbacks and policy.
#pragma once

#include "kernel_operator.h"
#include "owners/matmul/config.h"

namespace owners::mm {

enum class Policy : uint8_t { kPlain, kUpperTriangle, kLowerTriangle, kSplitM, kSplitN, kKernelsOwn };

using CopyOutCallback = void (*)(const void* to, const AscendC::LocalTensor<int8_t>& from, const void* params,
                                 uint64_t tiling, uint64_t data);
using CopyInCallback = void (*)(const AscendC::LocalTensor<int8_t>& to, const void* from, int row, int column, int rows,
                                int columns, uint64_t tiling, uint64_t data);

}  // namespace owners::mm

namespace AscendC {

template <TPosition kPosition, CubeFormat kFormat, typename Element, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kShared = false, TPosition kSource = TPosition::GM>
struct MatmulType {
  using T = Element;
  static constexpr TPosition pos = kPosition, srcPos = kSource;
  static constexpr CubeFormat format = kFormat;
  static constexpr LayoutMode layout = kLayout;
  static constexpr bool isTrans = kMayTranspose, ibShare = kShared;
};

template <TPosition kPosition, TPosition kScalePosition, CubeFormat kFormat, typename Element,
          bool kMayTranspose = false, TPosition kSource = TPosition::GM, CubeFormat kScaleFormat = kFormat,
          bool kMayTransposeScale = kMayTranspose, TPosition kScaleSource = kSource>
struct MatmulTypeWithScale : MatmulType<kPosition, kFormat, Element, kMayTranspose, LayoutMode::NONE, false, kSource> {
  static constexpr TPosition scalePosition = kScalePosition, srcScalePos = kScaleSource;
  static constexpr CubeFormat scaleFormat = kScaleFormat;
  static constexpr bool isScaleTrans = kMayTransposeScale;
};

// A kernel's own policy names these. It compiles, and is unsupported only where an object has it.
enum class InputTypeTag : uint8_t { A, B, C, scaleA, scaleB };
#define OWNERS_TAGGED_TYPE(tag)                                    \
  template <class Operand, typename Element = typename Operand::T> \
  struct MatmulInput##tag##Type : Operand {                        \
    using TRANS_T = Element;                                       \
    static constexpr InputTypeTag TAG = InputTypeTag::tag;         \
  };
OWNERS_TAGGED_TYPE(A)
OWNERS_TAGGED_TYPE(B)
#undef OWNERS_TAGGED_TYPE
#define MATMUL_USE_MODULE(Name) using Name = typename IMPL::Name
#define MATMUL_USE_MODULE_ON(Name, ...) using Name = typename IMPL::template Name<__VA_ARGS__>
#define MATMUL_MODULE(Name) static_cast<Name*>(nullptr)

template <owners::mm::CopyOutCallback kCopyOut = nullptr, owners::mm::CopyInCallback kCopyA = nullptr,
          owners::mm::CopyInCallback kCopyB = nullptr>
struct MatmulCallBackFunc {
  static constexpr owners::mm::CopyOutCallback DataCopyOutPtr = kCopyOut;
  static constexpr owners::mm::CopyInCallback CopyA1Ptr = kCopyA, CopyB1Ptr = kCopyB;
};

// What the callback that copies C out is told about a block.
struct DataCopyOutParams {
  uint8_t quantMode = 0;
  uint16_t cBurstNum = 0, burstLen = 0, srcStride = 0;
  uint32_t dstStride = 0;
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0;
  int curM = 0, curN = 0;
  uint64_t cbufWorkspaceAddr = 0;
};

// Kernels reach these two with arguments of two types, which their own templates of the name do not take.
constexpr uint16_t CeilDiv(uint16_t dividend, uint16_t divisor) { return (dividend + divisor - 1) / divisor; }
constexpr uint16_t CeilAlign(uint16_t value, uint16_t unit) { return CeilDiv(value, unit) * unit; }

template <typename T>
constexpr T Ceil(T dividend, T divisor) {
  return (dividend + divisor - 1) / divisor;
}
template <typename T>
constexpr T Align(T value, T unit) {
  return (value + unit - 1) / unit * unit;
}
template <typename T>
constexpr T CeilAlign(T value, T unit) {
  return Align(value, unit);
}

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1, L1_SIZE = 512 << 10, L0_SIZE = 64 << 10;

namespace Detail {
template <template <const auto&, typename...> class>
inline constexpr owners::mm::Policy kPolicyOf = owners::mm::Policy::kKernelsOwn;
#define OWNERS_POLICY(Name, policy)   \
  template <const auto&, typename...> \
  struct Name {};                     \
  template <>                         \
  inline constexpr owners::mm::Policy kPolicyOf<Name> = owners::mm::Policy::policy;
OWNERS_POLICY(MatmulPolicy, kPlain)
OWNERS_POLICY(MatmulWithScalePolicy, kPlain)
OWNERS_POLICY(NBuffer33MatmulPolicy, kPlain)
OWNERS_POLICY(TrianUpperMatmulPolicy, kUpperTriangle)
OWNERS_POLICY(TrianLowerMatmulPolicy, kLowerTriangle)
OWNERS_POLICY(SplitMMatmulPolicy, kSplitM)
OWNERS_POLICY(SplitNMatmulPolicy, kSplitN)
#undef OWNERS_POLICY
}  // namespace Detail

}  // namespace Impl

// GetMatmulApiTiling fixes as much of the tiling as the config gives shapes for.
template <class A, class B, class C, class Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config, int32_t l1Size = Impl::L1_SIZE) {
  MatmulApiStaticTiling tiling;
  tiling.cfg = config;
  if (config.basicM == 0 || config.basicN == 0 || config.basicK == 0) return tiling;
  tiling.baseM = config.basicM, tiling.baseN = config.basicN, tiling.baseK = config.basicK;
  tiling.isBias = config.enableSetBias;
  const bool whole = config.singleCoreM != 0 && config.singleCoreN != 0 && config.singleCoreK != 0;
  MatmulApiStaticTiling full = tiling;
  full.M = full.singleCoreM = config.singleCoreM;
  full.N = full.singleCoreN = config.singleCoreN;
  full.Ka = full.Kb = full.singleCoreK = config.singleCoreK;
  full.iterateOrder = 0;
  owners::mm::FillBuffers(full, owners::kElementBits<typename A::T>, owners::kElementBits<typename B::T>,
                          {l1Size, Impl::L0_SIZE, Impl::L0_SIZE});
  tiling.dbL0A = full.dbL0A, tiling.dbL0B = full.dbL0B;
  return whole ? full : tiling;
}

}  // namespace AscendC
