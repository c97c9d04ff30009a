// The functions that size the scratch space of the kernel's libraries. They move tile sizes, so each
// gives the vendor's figure or none.
#pragma once

#include "owners/host/graph.h"
#include "owners/host/platform.h"
#include "owners/host/vendor_tiling.h"

namespace AscendC {

// A block has 32 bytes, and a cube's side 16 elements.
constexpr uint32_t ONE_BLK_SIZE = 32;
constexpr uint32_t BLOCK_CUBE = 16;

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false, hasSrcIndex = false, hasDstIndex = false;
};
void GetSortMaxMinTmpSize(const ge::Shape& shape, ge::DataType value, ge::DataType index, bool reuseSource,
                          const SortConfig& config, uint32_t& max, uint32_t& min);
// A sorted element takes 8 bytes, with its index.
inline uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC&, uint32_t count, uint32_t) { return 8 * count; }
inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC&, uint32_t, uint32_t) { return 0; }

enum class ReducePattern : uint32_t { AR, RA, R, ARA, ARAR };
void GetReduceSumMaxMinTmpSize(const ge::Shape& shape, ge::DataType type, ReducePattern pattern, bool padded,
                               bool reuseSource, uint32_t& max, uint32_t& min);

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };
struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};

void GetSigmoidMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max,
                             uint32_t& min);
void GetTanhMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max, uint32_t& min);
void GetSignMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max, uint32_t& min);
void GetLogMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max, uint32_t& min);
bool GetExpMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max, uint32_t& min);
void GetPowerMaxMinTmpSize(const ge::Shape& base, const ge::Shape& exponent, bool integers, uint32_t typeBytes,
                           bool reuseSource, uint32_t& max, uint32_t& min);
void GetPowerTmpBufferFactorSize(bool tensorBase, bool tensorExponent, bool integers, uint32_t typeBytes,
                                 uint32_t& temporaries, uint32_t& extra);
void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, const ge::Shape& from,
                               const ge::Shape& to, uint32_t typeBytes, bool reuseSource, uint32_t& max, uint32_t& min);
void GetFmodTmpBufferFactorSize(uint32_t typeBytes, uint32_t& temporaries, uint32_t& extra);
void GetLog2TmpBufferFactorSize(uint32_t typeBytes, uint32_t& temporaries, uint32_t& extra);

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource);
uint32_t GetSoftMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource);
void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                       tiling::SoftMaxTiling& tiling);
inline void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                              optiling::SoftMaxTiling& tiling) {
  tiling::SoftMaxTiling plain;
  SoftMaxTilingFunc(shape, typeBytes, scratchBytes, plain);
  tiling.OwnersAssign(plain);
}

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& shape, uint32_t inputBytes, uint32_t outputBytes, bool reuseSource,
                                   bool inPlace, uint32_t& max, uint32_t& min);
void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, uint32_t& max,
                                     uint32_t& min);
void GetNormalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t weightBytes, uint32_t inputBytes, bool reuseSource,
                               bool givesRstd, bool onlyOutput, uint32_t& max, uint32_t& min);
void GetLayerNormMaxMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool reuseSource, bool givesRstd,
                               bool onlyOutput, uint32_t& max, uint32_t& min);
void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t scratchBytes, uint32_t typeBytes, bool reuseSource,
                              bool givesRstd, tiling::LayerNormSeparateTiling& tiling);
inline void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t scratchBytes, uint32_t typeBytes,
                                     bool reuseSource, bool givesRstd, optiling::LayerNormSeparateTiling& tiling) {
  tiling::LayerNormSeparateTiling plain;
  GetLayerNormNDTilingInfo(shape, scratchBytes, typeBytes, reuseSource, givesRstd, plain);
  tiling.OwnersAssign(plain);
}

OWNERS_LACKS(bool, GetTopKMaxMinTmpSize)
OWNERS_LACKS(bool, TopKTilingFunc)
OWNERS_LACKS(bool, IsBasicBlockInSoftMax)
OWNERS_LACKS(uint32_t, GetSoftMaxFlashMinTmpSize)
OWNERS_LACKS(uint32_t, GetSoftMaxFlashV2MaxTmpSize)
OWNERS_LACKS(uint32_t, GetSoftMaxFlashV2MinTmpSize)
OWNERS_LACKS(uint32_t, GetSoftMaxGradMaxTmpSize)
OWNERS_LACKS(uint32_t, GetSoftMaxGradMinTmpSize)
OWNERS_LACKS(uint32_t, GetDropOutMinTmpSize)
OWNERS_LACKS(uint32_t, GetSelectWithBytesMaskMinTmpSize)
OWNERS_LACKS(void, SoftMaxFlashV2TilingFunc)
OWNERS_LACKS(void, SoftMaxGradTilingFunc)
OWNERS_LACKS(void, GetSelectWithBytesMaskMaxMinTmpSize)
OWNERS_LACKS(void, GetAscendQuantMaxMinTmpSize)
OWNERS_LACKS(void, GetAscendAntiQuantMaxMinTmpSize)
OWNERS_LACKS(void, GetMeanMaxMinTmpSize)
OWNERS_LACKS(void, GetConfusionTransposeTilingInfo)

}  // namespace AscendC
