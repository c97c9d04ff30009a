#include "sizing.h"

namespace AscendC {

using owners::host::RoundUp;

void GetSortMaxMinTmpSize(const ge::Shape& shape, ge::DataType value, ge::DataType index, bool reuseSource,
                          const SortConfig& config, uint32_t& max, uint32_t& min) {
  const uint32_t count = shape.GetShapeSize();
  if (config.type == SortType::MERGE_SORT) {
    max = min = 8 * count;
    return;
  }
  // A radix sort has 512 bytes of buckets and 7 for each element. Wider values take several passes,
  // between which they and their indices are kept.
  const bool makesIndices = config.hasDstIndex && !config.hasSrcIndex;
  const int valueBytes = ge::GetSizeByDataType(value);
  uint32_t perElement = 7;
  if (valueBytes == 1) {
    perElement -= makesIndices ? 2 : 0;
  } else {
    perElement += makesIndices ? sizeof(uint32_t) : 0;
    perElement += reuseSource ? 0 : valueBytes + (config.hasSrcIndex ? ge::GetSizeByDataType(index) : 0);
  }
  max = min = 512 + perElement * RoundUp(count, 32);
}

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC&, int32_t columns, int32_t rows, bool,
                          bool hasIndices, TopKMode mode, bool largest, uint32_t, uint32_t& max, uint32_t& min) {
  // A value with its index takes 8 bytes. Long rows are merged one at a time, between two such lists.
  const uint32_t index = hasIndices ? 0 : sizeof(int32_t);
  if (mode == TopKMode::TOPK_NORMAL) {
    max = min = columns * (16 + index);
  } else if (owners::host::HasRegisters()) {
    max = min = columns * rows * (8 + index);
  } else {
    max = min = columns * rows * (8 + index + (largest ? 0 : sizeof(float))) + 64;
  }
  return true;
}

bool GetTopKMaxMinTmpSize(int32_t columns, int32_t rows, int32_t k, bool reuseSource, bool hasIndices, TopKMode mode,
                          bool largest, ge::DataType type, const TopKConfig& config, uint32_t& max, uint32_t& min) {
  // A radix selection keeps a row's values, and their places or its buckets.
  const int32_t bytes = ge::GetSizeByDataType(type);
  uint32_t size = bytes * std::max(columns, bytes == 8 ? 256 : 0) + std::max(4 * columns, 512);
  const bool isUnsigned =
      type == ge::DT_UINT8 || type == ge::DT_UINT16 || type == ge::DT_UINT32 || type == ge::DT_UINT64;
  // Other values are first turned into unsigned ones of the same order.
  if (!reuseSource && !(isUnsigned && largest)) size += bytes * columns;
  if (!hasIndices) size += sizeof(int32_t) * columns * (mode == TopKMode::TOPK_NORMAL ? 1 : rows);
  max = min = 0;
  if (config.sorted) {
    GetSortMaxMinTmpSize(ge::Shape({k}), type, ge::DT_INT32, false, {SortType::RADIX_SORT, true, true, true}, max, min);
  }
  max += size, min += size;
  return true;
}

void GetReduceSumMaxMinTmpSize(const ge::Shape& shape, ge::DataType, ReducePattern pattern, bool, bool reuseSource,
                               uint32_t& max, uint32_t& min) {
  // The space holds floats: the reduced axis after its first fold, by the other axis.
  const uint32_t rows = shape.GetDim(0), columns = shape.GetDim(1);
  const bool alongRows = pattern == ReducePattern::AR;
  const uint32_t length = alongRows ? columns : rows;
  const uint32_t folded = owners::host::FloorPowerOfTwo(rows > 1 ? length - 1 : length);
  const bool needsNone = reuseSource || (alongRows && columns <= 64);
  max = min = needsNone ? 0 : sizeof(float) * folded * (alongRows ? rows : RoundUp(columns, 8));
}

}  // namespace AscendC
