// The options of a Matmul object, and the calls that build them. Most only tune the vendor's schedule, and change no
// result. Kernels fill these structs by position, so the order of their fields counts.
#pragma once

#include "owners/matmul/cube_tiling.h"

enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class DecompressionMode { DECOMP_NONE };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };
enum IterateMode : uint8_t {
  ITERATE_MODE_NORMAL = 1,
  ITERATE_MODE_ALL = 2,
  ITERATE_MODE_BATCH = 4,
  ITERATE_MODE_N_BATCH = 8,
  ITERATE_MODE_DEFAULT = 255,
};

inline constexpr uint32_t SHARED_CO1_BUFFER_SIZE = 64 << 10;

struct MatmulConfig {
  bool doNorm, doBasicBlock, doMultiDataLoad;
  uint32_t basicM, basicN, basicK;
  bool intrinsicsCheck, isNBatch, enVecND2NZ, doSpecialBasicBlock;
  uint32_t doMTE2Preload, singleCoreM, singleCoreN, singleCoreK, stepM, stepN, baseMN, singleCoreMN;
  bool enUnitFlag = true, isPerTensor, hasAntiQuantOffset, doIBShareNorm, doSpecialMDL, enableInit = true;
  BatchMode batchMode;
  bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetBias = true, enableSetTail = true,
       enableQuantVector = true, enableSetDefineData = true;
  uint8_t iterateMode = ITERATE_MODE_DEFAULT;
  bool enableReuse = true, enableUBReuse, enableL1CacheUB, intraBlockPartSum = false;
  IterateOrder iterateOrder = IterateOrder::UNDEF;
  ScheduleType scheduleType;
  bool enableDoubleCache, isBiasBatch = true, enableStaticPadZeros = false, isPartialOutput = false,
                          enableMixDualMaster = false, isA2B2Shared = false, isEnableChannelSplit = false,
                          enableKdimReorderLoad = false, isCO1Shared = false;
  uint32_t sharedCO1BufferSize = SHARED_CO1_BUFFER_SIZE;
  BatchOutMode bmmOutMode = SINGLE_BATCH;
  bool enableL1BankConflictOptimise = false, enableRelu = false;
  DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};

struct MatmulShapeParams {
  uint32_t singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK;
};
struct MatmulQuantParams {
  bool isPerTensor, hasAntiQuantOffset;
};
struct MatmulBatchParams {
  bool isNBatch;
  BatchMode batchMode;
  bool isBiasBatch = true;
  BatchOutMode bmmOutMode = SINGLE_BATCH;
};
struct MatmulFuncParams {
  bool intrinsicsCheck, enVecND2NZ, enableDoubleCache, enableL1CacheUB;
  uint32_t doMTE2Preload;
  IterateOrder iterateOrder;
  ScheduleType scheduleType;
  bool enableReuse = true, enableUBReuse, isPartialOutput = false, isA2B2Shared = false, isEnableChannelSplit = false,
       enableKdimReorderLoad = false, enableL1BankConflictOptimise = false, enableRelu = false;
  DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};
struct MatmulBiasParams {
  bool enableSetBias = true;
};

namespace owners::mm {

// Template starts a config of the kind that `kind` turns on.
constexpr MatmulConfig Template(bool MatmulConfig::* kind, bool longRows, bool manyBatches, bool vectorCopies,
                                bool unitFlag, BatchMode batches = BatchMode::NONE) {
  MatmulConfig config = {};
  config.*kind = config.enableUBReuse = true;
  config.intrinsicsCheck = longRows;
  config.isNBatch = manyBatches;
  config.enVecND2NZ = vectorCopies;
  config.enUnitFlag = unitFlag;
  config.batchMode = batches;
  return config;
}

#define OWNERS_TAKE(field) config.field = params.field
constexpr void Apply(MatmulConfig& config, const MatmulShapeParams& params) {
  OWNERS_TAKE(singleCoreM), OWNERS_TAKE(singleCoreN), OWNERS_TAKE(singleCoreK);
  OWNERS_TAKE(basicM), OWNERS_TAKE(basicN), OWNERS_TAKE(basicK);
}
constexpr void Apply(MatmulConfig& config, const MatmulQuantParams& params) {
  OWNERS_TAKE(isPerTensor), OWNERS_TAKE(hasAntiQuantOffset);
}
constexpr void Apply(MatmulConfig& config, const MatmulBatchParams& params) {
  OWNERS_TAKE(isNBatch), OWNERS_TAKE(batchMode), OWNERS_TAKE(isBiasBatch), OWNERS_TAKE(bmmOutMode);
}
constexpr void Apply(MatmulConfig& config, const MatmulFuncParams& params) {
  OWNERS_TAKE(intrinsicsCheck), OWNERS_TAKE(enVecND2NZ), OWNERS_TAKE(enableDoubleCache), OWNERS_TAKE(enableL1CacheUB);
  OWNERS_TAKE(doMTE2Preload), OWNERS_TAKE(iterateOrder), OWNERS_TAKE(scheduleType), OWNERS_TAKE(enableReuse);
  OWNERS_TAKE(enableUBReuse), OWNERS_TAKE(isPartialOutput), OWNERS_TAKE(isA2B2Shared);
  OWNERS_TAKE(isEnableChannelSplit), OWNERS_TAKE(enableKdimReorderLoad), OWNERS_TAKE(enableL1BankConflictOptimise);
  OWNERS_TAKE(enableRelu);
}
constexpr void Apply(MatmulConfig& config, const MatmulBiasParams& params) { OWNERS_TAKE(enableSetBias); }
#undef OWNERS_TAKE

}  // namespace owners::mm

constexpr MatmulConfig GetNormalConfig(bool longRows = false, bool manyBatches = false, bool vectorCopies = false,
                                       BatchMode batches = BatchMode::BATCH_LESS_THAN_L1, bool reuse = true,
                                       IterateOrder order = IterateOrder::UNDEF,
                                       ScheduleType schedule = ScheduleType::INNER_PRODUCT, bool unitFlag = true,
                                       bool dualMaster = false, BatchOutMode output = SINGLE_BATCH) {
  MatmulConfig config =
      owners::mm::Template(&MatmulConfig::doNorm, longRows, manyBatches, vectorCopies, unitFlag, batches);
  config.enableReuse = reuse;
  config.iterateOrder = order;
  config.scheduleType = schedule;
  config.enableMixDualMaster = dualMaster;
  config.bmmOutMode = output;
  return config;
}

constexpr MatmulConfig GetMDLConfig(bool longRows = false, bool manyBatches = false, uint32_t preload = 0,
                                    bool vectorCopies = false, bool perTensor = false, bool hasOffset = false,
                                    bool unitFlag = false, bool reuse = true, bool reuseUB = true, bool cacheUB = false,
                                    bool dualMaster = false, bool reorderK = false, bool spreadBanks = false) {
  MatmulConfig config =
      owners::mm::Template(&MatmulConfig::doMultiDataLoad, longRows, manyBatches, vectorCopies, unitFlag);
  owners::mm::Apply(config, MatmulQuantParams{perTensor, hasOffset});
  config.doMTE2Preload = preload;
  config.enableReuse = reuse;
  config.enableUBReuse = reuseUB;
  config.enableL1CacheUB = cacheUB;
  config.enableMixDualMaster = dualMaster;
  config.enableKdimReorderLoad = reorderK;
  config.enableL1BankConflictOptimise = spreadBanks;
  return config;
}

constexpr MatmulConfig GetSpecialMDLConfig(bool longRows = false, bool manyBatches = false, uint32_t preload = 0,
                                           bool vectorCopies = false, bool perTensor = false, bool hasOffset = false) {
  MatmulConfig config = GetMDLConfig(longRows, manyBatches, preload, vectorCopies, perTensor, hasOffset);
  config.doMultiDataLoad = false;
  config.doSpecialMDL = true;
  return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t m, uint32_t n, uint32_t k, bool longRows = false,
                                      bool manyBatches = false, BatchMode batches = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig config = owners::mm::Template(&MatmulConfig::doBasicBlock, longRows, manyBatches, false, false, batches);
  owners::mm::Apply(config, MatmulShapeParams{0, 0, 0, m, n, k});
  return config;
}

constexpr MatmulConfig GetIBShareNormConfig(bool longRows = false, bool manyBatches = false, bool vectorCopies = false,
                                            BatchMode batches = BatchMode::BATCH_LESS_THAN_L1, bool twoCaches = false,
                                            bool unitFlag = true) {
  MatmulConfig config =
      owners::mm::Template(&MatmulConfig::doIBShareNorm, longRows, manyBatches, vectorCopies, unitFlag, batches);
  config.enableDoubleCache = twoCaches;
  return config;
}

constexpr MatmulConfig CFG_NORM = GetNormalConfig();
constexpr MatmulConfig CFG_MDL = GetMDLConfig();
constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);
constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();

template <MatmulConfigMode mode, typename... Params>
constexpr MatmulConfig GetMMConfig(Params&&... params) {
  constexpr MatmulConfig kTemplates[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM};
  MatmulConfig config = kTemplates[static_cast<int>(mode)];
  (owners::mm::Apply(config, params), ...);
  return config;
}

// A field that is not -1 overrides that of the tiling which the host gives.
struct MatmulApiStaticTiling {
#define OWNERS_UNSET_FIELD(Type, name) Type name = -1;
  OWNERS_CUBE_FIELDS(OWNERS_UNSET_FIELD, int32_t)
#undef OWNERS_UNSET_FIELD
  MatmulConfig cfg = CFG_NORM;
};
