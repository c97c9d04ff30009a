// The k largest or smallest values of each row, with their indices.
#pragma once

#include "owners/library/sort.h"

// Operators embed this in their tiling data, so its size counts. It changes no result.
struct TopkTiling {
  uint32_t words[28] = {};
};

namespace AscendC {

namespace tiling {
using ::TopkTiling;
}

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };
struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};
inline constexpr TopKConfig defaultTopKConfig = {};

struct TopKInfo {
  int32_t outter = 1, inner, n;
};

}  // namespace AscendC

namespace owners::lib {

// A NaN comes first in either direction.
template <typename T>
uint64_t RankFromSmallest(const uint8_t* element) {
  const T value = *reinterpret_cast<const T*>(element);
  return value != value ? 0 : vec::RankOf<T>(element);
}

// Rows of the result are padded to 32 bytes, except in the mode for small rows, where each also has indices of its own.
template <typename T>
void TakeTop(const LocalTensor<T>& values, const LocalTensor<int32_t>& indices, const LocalTensor<T>& src,
             const LocalTensor<int32_t>* given, const LocalTensor<bool>* finished, uint32_t k,
             const AscendC::TopKInfo& info, bool largest, bool small, Site site) {
  const uint32_t rows = info.outter, n = info.n, pitch = info.inner;
  if (k < 1 || k > n) Fatal(Rule::kOutOfBounds, site, "TopK takes k from 1 to the row's %u elements, not %u", n, k);
  const auto padded = [=](uint32_t size) { return static_cast<uint32_t>(small ? k : RoundUp(k * size) / size); };
  Call call("TopK", site);
  const Matrix<T> from = call.Read(src, {n, rows, pitch}), top = call.Write(values, {k, rows, padded(sizeof(T))});
  const Matrix<int32_t> where = call.Write(indices, {k, rows, padded(sizeof(int32_t))});
  const Matrix<int32_t> tags = given ? call.Read(*given, {n, rows, small ? pitch : 0}) : where;
  const Bytes skipped = finished ? call.Read(*finished, {rows}).bytes : Bytes{};
  for (uint32_t row = 0; row < rows; row++) {
    const vec::Order order(from.At(0, row), sizeof(T), n, largest ? vec::RankOf<T> : RankFromSmallest<T>, largest);
    for (uint32_t i = 0; i < k; i++) {
      order.Take(top.At(i, row), from.At(0, row), sizeof(T), i);
      if (finished && skipped.data[row] != 0) {
        Put(where.At(i, row), n, sizeof(int32_t), skipped.taint[row]);
      } else if (given) {
        order.Take(where.At(i, row), tags.At(0, row), sizeof(int32_t), i);
      } else {
        Put(where.At(i, row), order[i], sizeof(int32_t), order.Doubt());
      }
    }
  }
}

}  // namespace owners::lib

namespace AscendC {

// The result is sorted even where the call leaves its order open.
OWNERS_LIBRARY_CALL(TopK,
                    (typename T, bool kGiven = false, bool kFinishes = false, bool = false,
                     TopKMode kMode = TopKMode::TOPK_NORMAL, const TopKConfig& kConfig = defaultTopKConfig),
                    (const LocalTensor<T>& values, const LocalTensor<int32_t>& indices, const LocalTensor<T>& src,
                     const LocalTensor<int32_t>& given, const LocalTensor<bool>& finished),
                    (int32_t k, const TopkTiling&, const TopKInfo& info, bool largest = true, OWNERS_SITE),
                    owners::lib::TakeTop(values, indices, src, kGiven ? &given : nullptr,
                                         kFinishes ? &finished : nullptr, k, info,
                                         kConfig.order == TopKOrder::UNSET ? largest
                                                                           : kConfig.order == TopKOrder::LARGEST,
                                         kMode == TopKMode::TOPK_NSMALL, site))

}  // namespace AscendC
