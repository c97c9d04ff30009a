// Whole sorts, and the calls that prepare and unpack their records.
#pragma once

#include "owners/library/call.h"
#include "owners/vector/sort.h"

namespace AscendC {

enum class SortType { RADIX_SORT, MERGE_SORT };
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
};
inline constexpr SortConfig DEFAULT_SORT_CONFIG = {};

}  // namespace AscendC

namespace owners::lib {

// SortValues also fills `dstTags` if there is one: from `tags`, or else with each value's old position.
template <typename T, typename Tag = uint32_t>
void SortValues(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, bool descending, Site site,
                const LocalTensor<Tag>* dstTags = nullptr, const LocalTensor<Tag>* tags = nullptr) {
  Call call("Sort", site);
  const Matrix<T> from = call.Read(src, {count}), to = call.Write(dst, {count});
  const vec::Order order(from.bytes, sizeof(T), count, vec::RankOf<T>, descending);
  for (uint32_t i = 0; i < count; i++) order.Take(to.At(i), from.bytes, sizeof(T), i);
  if (dstTags == nullptr) return;
  const Bytes given = tags != nullptr ? call.Read(*tags, {count}).bytes : Bytes{};
  const Matrix<Tag> tagged = call.Write(*dstTags, {count});
  for (uint32_t i = 0; i < count; i++) {
    if (tags != nullptr) {
      order.Take(tagged.At(i), given, sizeof(Tag), i);
    } else {
      Put(tagged.At(i), order[i], sizeof(Tag), order.Doubt());
    }
  }
}

}  // namespace owners::lib

namespace AscendC {

// Both count elements of T.
template <typename T>
constexpr uint32_t GetSortLen(uint32_t records) {
  return records * (owners::vec::kRecordBytes / sizeof(T));
}
template <typename T>
constexpr uint32_t GetSortOffset(uint32_t records) {
  return GetSortLen<T>(records);
}

// On these chips the scores are sorted where they lie.
template <typename T>
void Concat(LocalTensor<T>& prepared, const LocalTensor<T>& scores, const LocalTensor<T>& /* scratch */,
            int32_t /* repeats */) {
  prepared = scores;
}

template <typename T, bool kWhole>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
          const LocalTensor<T>& /* scratch */, int32_t repeats, OWNERS_SITE) {
  using namespace owners::vec;
  const owners::lib::Fence fence;
  SortRecords("Sort", dst.Data(), Vector(scores), indices.Data(), RankOf<T>, kWhole ? 1 : repeats,
              int64_t{kSortGroup} * (kWhole ? repeats : 1), site);
}

template <typename T, bool kStopEarly = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const uint16_t lengths[MRG_SORT_ELEMENT_LEN],
             uint32_t taken[MRG_SORT_ELEMENT_LEN], uint16_t valid, int32_t repeats, OWNERS_SITE) {
  MrgSort(dst, src, {lengths, kStopEarly, valid, static_cast<uint16_t>(repeats)}, site);
  if (kStopEarly) __builtin_memcpy(taken, owners::vec::merged, sizeof owners::vec::merged);
}

template <typename T>
void Extract(const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices, const LocalTensor<T>& sorted,
             int32_t repeats, OWNERS_SITE) {
  const uint32_t count = static_cast<uint32_t>(repeats) * owners::vec::kSortGroup;
  owners::lib::Call call("Extract", site);
  const auto records = call.Read(sorted.template ReinterpretCast<uint64_t>(), {count});
  const auto toScores = call.Write(scores, {count});
  const auto toIndices = call.Write(indices, {count});
  for (uint32_t i = 0; i < count; i++) {
    MoveBytes(toScores.At(i), records.At(i), sizeof(T));
    MoveBytes(toIndices.At(i), records.At(i) + owners::vec::kRecordIndexAt, sizeof(uint32_t));
  }
}

OWNERS_LIBRARY_CALL(Sort, (typename T, bool = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (uint32_t count, OWNERS_SITE),
                    owners::lib::SortValues(dst, src, count, kConfig.isDescend, site))

OWNERS_LIBRARY_CALL(Sort, (typename T, bool = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG),
                    (const LocalTensor<T>& dst, const LocalTensor<uint32_t>& positions, const LocalTensor<T>& src),
                    (uint32_t count, OWNERS_SITE),
                    owners::lib::SortValues(dst, src, count, kConfig.isDescend, site, &positions))

OWNERS_LIBRARY_CALL(Sort, (typename T, typename Tag, bool = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG),
                    (const LocalTensor<T>& dst, const LocalTensor<Tag>& dstTags, const LocalTensor<T>& src,
                     const LocalTensor<Tag>& tags),
                    (uint32_t count, OWNERS_SITE),
                    owners::lib::SortValues(dst, src, count, kConfig.isDescend, site, &dstTags, &tags))

}  // namespace AscendC
