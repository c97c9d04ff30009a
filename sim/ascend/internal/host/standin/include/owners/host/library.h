// The functions that size the scratch space of the kernel's libraries. They move tile sizes, so each
// gives the vendor's figure or none.
#pragma once

#include "owners/host/graph.h"
#include "owners/host/platform.h"
#include "owners/host/vendor_tiling.h"

namespace owners::host {

// SoftMaxTilingRef is either form of the struct.
class SoftMaxTilingRef {
 public:
  SoftMaxTilingRef(AscendC::tiling::SoftMaxTiling& tiling) : plain_(&tiling) {}
  SoftMaxTilingRef(optiling::library::SoftMaxTiling& tiling) : fields_(&tiling) {}
  void Set(const AscendC::tiling::SoftMaxTiling& value) const;
  AscendC::tiling::SoftMaxTiling Get() const;

 private:
  AscendC::tiling::SoftMaxTiling* plain_ = nullptr;
  optiling::library::SoftMaxTiling* fields_ = nullptr;
};

}  // namespace owners::host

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
bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, int32_t columns, int32_t rows,
                          bool reuseSource, bool hasIndices, TopKMode mode, bool largest, uint32_t typeBytes,
                          uint32_t& max, uint32_t& min);
bool GetTopKMaxMinTmpSize(int32_t columns, int32_t rows, int32_t k, bool reuseSource, bool hasIndices, TopKMode mode,
                          bool largest, ge::DataType type, const TopKConfig& config, uint32_t& max, uint32_t& min);
// Only the vendor's TopK reads this tiling, and ours needs none.
template <typename Tiling>
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC&, int32_t, int32_t, int32_t, uint32_t typeBytes, bool,
                    TopKMode, bool, Tiling&) {
  return typeBytes != 0;
}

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
uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool onlySums, bool reuseSource);
uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& shape, uint32_t typeBytes, bool onlySums, bool reuseSource);
uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes, bool update,
                                     bool basicBlock = false, bool denseTotals = false);
uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes, bool update,
                                     bool basicBlock = false, bool denseTotals = false);

void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                       owners::host::SoftMaxTilingRef tiling);
void SoftMaxGradTilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t scratchBytes,
                           owners::host::SoftMaxTilingRef tiling, bool onlySums = false);
void SoftMaxFlashV2TilingFunc(const ge::Shape& shape, uint32_t typeBytes, uint32_t totalBytes, uint32_t scratchBytes,
                              owners::host::SoftMaxTilingRef tiling, bool update, bool basicBlock = false,
                              bool denseTotals = false);
bool IsBasicBlockInSoftMax(owners::host::SoftMaxTilingRef tiling, uint32_t typeBytes = 2);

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
                                     bool reuseSource, bool givesRstd,
                                     optiling::library::LayerNormSeparateTiling& tiling) {
  tiling::LayerNormSeparateTiling plain;
  GetLayerNormNDTilingInfo(shape, scratchBytes, typeBytes, reuseSource, givesRstd, plain);
  tiling.OwnersAssign(plain);
}

OWNERS_LACKS(uint32_t, GetSoftMaxFlashMinTmpSize)
OWNERS_LACKS(uint32_t, GetDropOutMinTmpSize)
OWNERS_LACKS(uint32_t, GetSelectWithBytesMaskMinTmpSize)
OWNERS_LACKS(void, GetSelectWithBytesMaskMaxMinTmpSize)
OWNERS_LACKS(void, GetAscendQuantMaxMinTmpSize)
OWNERS_LACKS(void, GetAscendAntiQuantMaxMinTmpSize)
OWNERS_LACKS(void, GetMeanMaxMinTmpSize)
OWNERS_LACKS(void, GetConfusionTransposeTilingInfo)

}  // namespace AscendC
