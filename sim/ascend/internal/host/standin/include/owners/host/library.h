// The functions that size the scratch space of the kernel's libraries. They move tile sizes, so each
// gives the vendor's figure or none.
#pragma once

#include "owners/host/graph.h"
#include "owners/host/platform.h"
#include "owners/host/vendor_tiling.h"

namespace AscendC {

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

}  // namespace AscendC
