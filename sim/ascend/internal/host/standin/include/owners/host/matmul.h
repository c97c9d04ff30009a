// Tiling of Matmul and of collectives. A call that only sets it up goes on; asking for the answer is unsupported.
#pragma once

#include "owners/host/op_def.h"
#include "owners/host/vendor_tiling.h"

namespace matmul_tiling {

constexpr int32_t UINT8_BYTES = 1, INT8_BYTES = 1, FP16_BYTES = 2, FP32_BYTES = 4, BITS_PER_BYTE = 8;
constexpr int32_t C0_SIZE = 16, C0_BYTE_SIZE = 32;

enum class DataType : int32_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 6,
  DT_UINT16 = 7,
  DT_UINT32 = 8,
  DT_INT64 = 9,
  DT_UINT64 = 10,
  DT_DOUBLE = 11,
  DT_BOOL = 12,
  DT_BF16 = 27,
  DT_UNDEFINED = 28,
  DT_INT4 = 29,
  DT_UINT1 = 30,
  DT_INT2 = 31,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX,
};
enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  TSCM,
  MAX
};
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize {
  int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion;
  uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

#define OWNERS_SETTING(name)       \
  template <typename... Arguments> \
  int32_t name(Arguments&&...) {   \
    return 0;                      \
  }

class MatmulApiTilingBase {
 public:
  MatmulApiTilingBase() = default;
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC&) {}
  explicit MatmulApiTilingBase(const PlatformInfo&) {}
  OWNERS_SETTING(SetAType)
  OWNERS_SETTING(SetBType)
  OWNERS_SETTING(SetCType)
  OWNERS_SETTING(SetBiasType)
  OWNERS_SETTING(SetScaleAType)
  OWNERS_SETTING(SetScaleBType)
  OWNERS_SETTING(SetDequantType)
  OWNERS_SETTING(SetMadType)
  OWNERS_SETTING(SetShape)
  OWNERS_SETTING(SetOrgShape)
  OWNERS_SETTING(SetSingleShape)
  OWNERS_SETTING(SetSingleRange)
  OWNERS_SETTING(SetALayout)
  OWNERS_SETTING(SetBLayout)
  OWNERS_SETTING(SetCLayout)
  OWNERS_SETTING(SetBatchNum)
  OWNERS_SETTING(SetBatchInfoForNormal)
  OWNERS_SETTING(SetBias)
  OWNERS_SETTING(EnableBias)
  OWNERS_SETTING(SetFixSplit)
  OWNERS_SETTING(SetBufferSpace)
  OWNERS_SETTING(SetTraverse)
  OWNERS_SETTING(SetSplitRange)
  OWNERS_SETTING(SetAlignSplit)
  OWNERS_SETTING(SetDoubleBuffer)
  OWNERS_SETTING(SetDim)
  OWNERS_SETTING(SetMatmulConfigParams)
  OWNERS_SETTING(SetSparse)
  OWNERS_SETTING(EnableMultiCoreSplitK)
  OWNERS_SETTING(SetSplitK)

  template <typename Tiling>
  int64_t GetTiling(Tiling&) {
    owners::host::Lacks("Matmul tiling");
  }
  OWNERS_LACKS_METHOD(int32_t, GetBaseM)
  OWNERS_LACKS_METHOD(int32_t, GetBaseN)
  OWNERS_LACKS_METHOD(int32_t, GetBaseK)
  OWNERS_LACKS_METHOD(int32_t, GetSingleShape)
  OWNERS_LACKS_METHOD(int32_t, GetCoreNum)
};

struct MatmulApiTiling : MatmulApiTilingBase {
  using MatmulApiTilingBase::MatmulApiTilingBase;
};
struct MultiCoreMatmulTiling : MatmulApiTilingBase {
  using MatmulApiTilingBase::MatmulApiTilingBase;
};
struct BatchMatmulTiling : MatmulApiTilingBase {
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

}  // namespace matmul_tiling

OWNERS_LACKS(int32_t, MatmulGetTmpBufSize)
OWNERS_LACKS(int32_t, MultiCoreMatmulGetTmpBufSize)

namespace AscendC {

namespace tiling {
struct alignas(8) Mc2InitTiling {
  uint8_t reserved[64];
};
struct alignas(8) Mc2CcTiling {
  uint8_t reserved[280];
};
}  // namespace tiling

struct Mc2CcTilingConfig {
  template <typename... Arguments>
  explicit Mc2CcTilingConfig(const std::string&, Arguments&&...) {}
  OWNERS_SETTING(SetOpType)
  OWNERS_SETTING(SetGroupName)
  OWNERS_SETTING(SetAlgConfig)
  OWNERS_SETTING(SetReduceType)
  OWNERS_SETTING(SetStepSize)
  OWNERS_SETTING(SetSkipLocalRankCopy)
  OWNERS_SETTING(SetSkipBufferWindowCopy)
  OWNERS_SETTING(SetDebugMode)
  OWNERS_SETTING(SetQueueNum)
  OWNERS_SETTING(SetCommBlockNum)
  OWNERS_SETTING(SetCommEngine)

  template <typename Tiling>
  uint32_t GetTiling(Tiling&) {
    owners::host::Lacks("tiling of collectives");
  }
};

}  // namespace AscendC
