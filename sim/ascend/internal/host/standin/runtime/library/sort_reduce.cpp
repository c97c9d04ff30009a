#include "sizing.h"

namespace AscendC {

namespace {
uint32_t RoundUp(uint32_t value, uint32_t step) { return (value + step - 1) / step * step; }
}  // namespace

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
