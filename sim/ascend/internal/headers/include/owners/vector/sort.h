// Sorting. Sorted data is a list of eight-byte records, a score and then an index, highest score first.
#pragma once

#include <stdlib.h>

#include "owners/vector/reduce.h"

namespace AscendC {

template <typename T>
struct MrgSortSrcList {
  MrgSortSrcList() {}
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second, const LocalTensor<T>& third,
                 const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1, src2, src3, src4;
};

struct MrgSort4Info {
  MrgSort4Info() {}
  MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN], bool stopEarly, uint16_t valid, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(stopEarly),
        validBit(valid),
        repeatTimes(static_cast<uint8_t>(repeats)) {}

  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  uint8_t repeatTimes = 1;
};

}  // namespace AscendC

namespace owners::vec {

inline constexpr uint32_t kRecordBytes = 8, kRecordIndexAt = 4, kSortGroup = 32, kMergeLists = 4;

// RankOf maps a value to an integer that orders the same way. Zeros are equal, and a NaN is highest.
using Ranker = uint64_t (*)(const uint8_t*);
template <typename T>
uint64_t RankOf(const uint8_t* element) {
  constexpr uint64_t kMiddle = uint64_t{1} << 63;
  const T value = *reinterpret_cast<const T*>(element);
  if constexpr (num::kIsFloat<T>) {
    if (value != value) return ~uint64_t{0};
    const uint64_t size = num::ToBits(op::Abs::Apply(value));
    return value < 0 ? kMiddle - size : kMiddle + size;
  } else {
    return static_cast<uint64_t>(value) + (std::is_signed_v<T> ? kMiddle : 0);
  }
}

// Order is the stable sorted order of some keys.
class Order {
 public:
  Order(Bytes keys, uint32_t size, uint32_t count, Ranker rank, bool descending)
      : entries_(new Entry[count]), taint_(TaintOf(keys, size_t{count} * size)) {
    for (uint32_t i = 0; i < count; i++) {
      const uint64_t key = rank(keys.data + i * size);
      entries_[i] = {descending ? ~key : key, i};
    }
    qsort(entries_, count, sizeof(Entry), Before);
  }
  ~Order() { delete[] entries_; }
  Order(const Order&) = delete;
  Order& operator=(const Order&) = delete;

  uint32_t operator[](uint32_t place) const { return entries_[place].position; }

  // Take moves the element of `list` that comes at `place`. One undefined key unsettles the whole order.
  void Take(Bytes to, Bytes list, uint32_t size, uint32_t place) const {
    MoveBytes(to, list + (*this)[place] * size, size);
    if (taint_ != kDefined) SetTaint(to, size, taint_);
  }
  Taint Doubt() const { return taint_; }

 private:
  struct Entry {
    uint64_t key;
    uint32_t position;
  };
  static int Before(const void* left, const void* right) {
    const Entry &a = *static_cast<const Entry*>(left), &b = *static_cast<const Entry*>(right);
    return a.key != b.key ? (a.key < b.key ? -1 : 1) : a.position < b.position ? -1 : 1;
  }

  Entry* entries_;
  Taint taint_;
};

// SortRecords sorts each of `groups` runs of `count` scores.
inline void SortRecords(const char* name, uint8_t* dst, const Operand& scores, const uint8_t* indices, Ranker rank,
                        int64_t groups, int64_t count, Site site) {
  const uint32_t size = scores.bits / 8, total = CheckCount(groups * count, name, site);
  Instruction instruction(name, PIPE_V, site);
  const Bytes keys = instruction.Read(scores.data, {total * size}), tags = instruction.Read(indices, {total * 4});
  const Bytes records = instruction.Write(dst, {total * kRecordBytes});
  for (uint32_t first = 0; first < total; first += count) {
    const Order order(keys + first * size, size, count, rank, true);
    for (uint32_t i = 0; i < count; i++) {
      const Bytes record = records + (first + i) * kRecordBytes;
      Put(record, 0, kRecordIndexAt, kDefined);
      order.Take(record, keys + first * size, size, i);
      order.Take(record + kRecordIndexAt, tags + first * 4, 4, i);
    }
  }
}

// How many records the latest merge took from each list.
inline thread_local uint32_t merged[kMergeLists];

// MergeRecords reads only the records that it gets to, since kernels give lengths that they mean to stop short of.
inline void MergeRecords(uint8_t* dst, const uint8_t* const (&lists)[kMergeLists], const AscendC::MrgSort4Info& info,
                         Ranker rank, Site site) {
  uint32_t lengths[kMergeLists], total = 0;
  for (uint32_t list = 0; list < kMergeLists; list++) {
    total += lengths[list] = (info.validBit >> list & 1) != 0 ? info.elementLengths[list] : 0;
  }
  Instruction instruction("MrgSort", PIPE_V, site);
  for (uint32_t repeat = 0; repeat < info.repeatTimes; repeat++) {
    const uint32_t start = repeat * total;
    Bytes heads[kMergeLists] = {};
    const auto advance = [&](uint32_t list, uint32_t to) {
      merged[list] = to;
      heads[list] = to < lengths[list]
                        ? instruction.Read(lists[list] + (start + to) * kRecordBytes, {kRecordBytes}, kRecordBytes)
                        : Bytes{};
    };
    for (uint32_t list = 0; list < kMergeLists; list++) advance(list, 0);
    for (uint32_t done = 0; done < total; done++) {
      uint32_t best = 0;
      for (uint32_t list = 1; list < kMergeLists; list++) {
        if (heads[list].data == nullptr) continue;
        if (heads[best].data == nullptr || rank(heads[list].data) > rank(heads[best].data)) best = list;
      }
      const uint32_t alignment = start + done == 0 ? kBlockBytes : kRecordBytes;
      MoveBytes(instruction.Write(dst + (start + done) * kRecordBytes, {kRecordBytes}, alignment), heads[best],
                kRecordBytes);
      advance(best, merged[best] + 1);
      if (info.ifExhaustedSuspension && merged[best] == lengths[best]) break;
    }
  }
}

}  // namespace owners::vec

namespace AscendC {

template <typename T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
            int32_t repeats, OWNERS_SITE) {
  using namespace owners::vec;
  SortRecords("Sort32", dst.Data(), Vector(scores), indices.Data(), RankOf<T>, repeats, kSortGroup, site);
}

template <typename T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& info, OWNERS_SITE) {
  owners::vec::MergeRecords(dst.Data(), {src.src1.Data(), src.src2.Data(), src.src3.Data(), src.src4.Data()}, info,
                            owners::vec::RankOf<T>, site);
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth) {
  uint16_t* counts[] = {&first, &second, &third, &fourth};
  for (uint32_t list = 0; list < owners::vec::kMergeLists; list++) {
    *counts[list] = static_cast<uint16_t>(owners::vec::merged[list]);
  }
}

}  // namespace AscendC
