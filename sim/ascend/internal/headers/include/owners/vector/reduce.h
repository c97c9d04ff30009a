// Reductions of pairs, blocks, repeats and whole tensors. Sums add in the order that the device does.
#pragma once

#include <utility>

#include "owners/vector/map.h"

namespace AscendC {
enum class ReduceType { NONE = -1, SUM, MAX, MIN };
enum class ReduceOrder { ORDER_VALUE_INDEX = 0, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };
}  // namespace AscendC

namespace owners::vec {

using AscendC::ReduceOrder;
using AscendC::ReduceType;

// Partial is the reduction of some lanes: its bits and, for an extreme, the first lane that has it.
struct Partial {
  bool empty = true;
  Taint taint = kDefined;
  uint32_t index = 0;
  uint64_t value = 0;
};

// The latest reduction, which the scalar unit can ask for.
inline thread_local Partial latestReduction;

// Reducer is a reduction without its types.
struct Reducer {
  uint32_t srcSize, dstSize;
  uint64_t (*widen)(const uint8_t*);
  uint64_t (*combine)(uint64_t, uint64_t);
  uint64_t neutral;

  Partial Join(const Partial& a, const Partial& b) const {
    if (a.empty || b.empty) return a.empty ? b : a;
    const uint64_t value = combine(a.value, b.value);
    return {false, Either(a.taint, b.taint), value == a.value ? a.index : b.index, value};
  }

  // Fold reduces the active lanes in [from, to), which lie `step` bytes apart: neighbours, then neighbouring
  // pairs, and so on.
  Partial Fold(Bytes row, uint32_t step, const Lanes& lanes, uint32_t from, uint32_t to) const {
    if (from >= to || (to - from == 1 && !lanes.Has(from))) return {};
    if (to - from == 1) return {false, TaintOf(row + from * step, srcSize), from, widen(row.data + from * step)};
    const uint32_t middle = from + (1u << (31 - __builtin_clz(to - from - 1)));
    return Join(Fold(row, step, lanes, from, middle), Fold(row, step, lanes, middle, to));
  }
};

template <typename Op, typename T, typename S = T>
Reducer ReducerWith(uint64_t neutral = 0) {
  return {sizeof(S), sizeof(T),
          [](const uint8_t* element) -> uint64_t {
            return num::ToBits(static_cast<T>(*reinterpret_cast<const S*>(element)));
          },
          [](uint64_t a, uint64_t b) -> uint64_t {
            return num::ToBits(Settle(Op::Apply(num::FromBits<T>(a), num::FromBits<T>(b))));
          },
          neutral};
}

template <ReduceType kType>
using ReducingOp = std::conditional_t<kType == ReduceType::SUM, op::Add, op::Extreme<kType == ReduceType::MAX>>;

// Neutral stands in for a lane that the mask leaves out.
template <ReduceType kType, typename T>
T Neutral() {
  if constexpr (kType == ReduceType::SUM) {
    return T(0);
  } else {
    return num::Round<T>({num::Exact::kInfinite, kType == ReduceType::MAX}, {}, num::Overflow::kPlain);
  }
}

template <ReduceType kType, typename T, typename S = T>
Reducer ReducerOf() {
  return ReducerWith<ReducingOp<kType>, T, S>(num::ToBits(Neutral<kType, T>()));
}

inline uint32_t ResultSize(ReduceOrder order, uint32_t size) {
  return order == ReduceOrder::ORDER_ONLY_INDEX ? 4 : order == ReduceOrder::ORDER_ONLY_VALUE ? size : 2 * size;
}

// An index is stored as an integer as wide as the value.
inline void PutResult(Bytes to, const Partial& result, uint32_t size, ReduceOrder order) {
  if (order == ReduceOrder::ORDER_ONLY_INDEX) return Put(to, result.index, 4, result.taint);
  const bool indexFirst = order == ReduceOrder::ORDER_INDEX_VALUE;
  Put(to + (indexFirst ? size : 0), result.value, size, result.taint);
  if (order != ReduceOrder::ORDER_ONLY_VALUE) Put(to + (indexFirst ? 0 : size), result.index, size, result.taint);
}

enum class Group : uint8_t { kPair, kBlock, kRepeat };

// ReduceGroups reduces each group of each repeat. `dstStride` counts in the results of one repeat.
inline void ReduceGroups(const Form& form, const Reducer& reducer, Group group, uint8_t* dst, int32_t dstStride,
                         const Operand& src, Stride stride, ReduceOrder order = ReduceOrder::ORDER_ONLY_VALUE) {
  const Lanes lanes = form.Resolve(kRepeatBytes / reducer.srcSize);
  const uint32_t span = group == Group::kPair    ? 2
                        : group == Group::kBlock ? lanes.width / kBlocksPerRepeat
                                                 : lanes.width;
  const uint32_t size = ResultSize(order, reducer.dstSize), groups = lanes.width / span;
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  Stream from(instruction, Stream::kRead, src, stride, lanes);
  Row row;
  Partial overall;
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    from.Load(repeat, row);
    const uint32_t end = lanes.End(repeat);
    for (uint32_t i = 0; i < groups; i++) {
      Partial result =
          reducer.Fold(row.At(), reducer.srcSize, lanes, i * span, (i + 1) * span < end ? (i + 1) * span : end);
      // A group that the mask leaves out is skipped, except that the 950 fills it.
      if (result.empty && (!OnAscend950() || maskRegister.counter)) continue;
      if (result.empty) result.value = reducer.neutral;
      uint8_t* place = dst + (int64_t{repeat} * dstStride * groups + i) * size;
      const uint32_t alignment = i != 0 ? size : groups * size < kBlockBytes ? groups * size : kBlockBytes;
      PutResult(instruction.Write(place, {size}, alignment), result, reducer.dstSize, order);
      result.index += repeat * lanes.width;
      overall = reducer.Join(overall, result);
    }
  }
  latestReduction = overall;
}

// ReduceAll reduces each repeat and then those results: in turn if `inTurn`, or else as a tree, for which
// chips before the 950 keep them in `work`.
inline void ReduceAll(const Form& form, const Reducer& reducer, uint8_t* dst, const Operand& src, Stride stride,
                      uint8_t* work, uint32_t workPerRepeat, bool withIndex, bool inTurn = false) {
  CheckType(form.name, src.type, form.site);
  const Lanes lanes = form.Resolve(kRepeatBytes / reducer.srcSize);
  if (lanes.repeats == 0) return;
  {
    Instruction instruction(form.name, PIPE_V, form.site, form.via);
    Stream from(instruction, Stream::kRead, src, stride, lanes);
    Row row;
    // pending[k] covers 2^k repeats, as the digits of a binary counter do.
    Partial pending[32];
    for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
      from.Load(repeat, row);
      Partial part = reducer.Fold(row.At(), reducer.srcSize, lanes, 0, lanes.End(repeat));
      part.index += repeat * lanes.width;
      uint32_t level = 0;
      for (; !inTurn && !pending[level].empty; level++) part = reducer.Join(std::exchange(pending[level], {}), part);
      pending[level] = reducer.Join(pending[level], part);
    }
    latestReduction = {};
    for (const Partial& part : pending) latestReduction = reducer.Join(part, latestReduction);
    if (!inTurn && !OnAscend950() && lanes.repeats > 1) {
      const uint32_t used = lanes.repeats * workPerRepeat * reducer.dstSize;
      SetTaint(instruction.Write(work, {used}), used, Undefined("the scratch space of a reduction", form.site));
    }
    const ReduceOrder order = withIndex ? ReduceOrder::ORDER_VALUE_INDEX : ReduceOrder::ORDER_ONLY_VALUE;
    PutResult(instruction.Write(dst, {ResultSize(order, reducer.dstSize)}, reducer.dstSize), latestReduction,
              reducer.dstSize, order);
  }
  // Before the 950, the scalar unit finishes the job and then lets the other pipes go on.
  if (OnAscend950()) return;
  Barrier(PIPE_V);
  AlsoOrders(PIPE_V, PIPE_S);
  AlsoOrders(PIPE_V, PIPE_MTE3);
}

template <typename T>
void SumLanesFirst(const Form& form, uint8_t* dst, const Operand& src) {
  CheckType(form.name, src.type, form.site);
  const Reducer reducer = ReducerOf<AscendC::ReduceType::SUM, T>();
  const Lanes lanes = form.Resolve(kRepeatBytes / sizeof(T));
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  Stream from(instruction, Stream::kRead, src, {}, lanes);
  Row sums, row;
  from.Load(0, sums);
  for (uint32_t repeat = 1; repeat < lanes.repeats; repeat++) {
    from.Load(repeat, row);
    const Elements operands[] = {{sums.At(), sizeof(T)}, {row.At(), sizeof(T)}};
    FlowElements(operands[0], lanes.End(repeat), operands, 2);
    BinaryLoop<op::Add, T>({sums.data, {sums.data, row.data}, {1, 1}, lanes.End(repeat), nullptr});
  }
  latestReduction = reducer.Fold(sums.At(), sizeof(T), lanes, 0, lanes.End(0));
  PutResult(instruction.Write(dst, {sizeof(T)}, sizeof(T)), latestReduction, sizeof(T), ReduceOrder::ORDER_ONLY_VALUE);
}

}  // namespace owners::vec

// `head` is the template's parameters up to the mask flag, and `...` the mask and the repeats, in the call's order.
#define OWNERS_REDUCE_GROUPS(Name, head, type, Source, group, ...)                                           \
  template <OWNERS_UNWRAP head, bool kSetMask = true>                                                        \
  void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src, __VA_ARGS__, int32_t dstStride,       \
            int32_t blockStride, int32_t repeatStride, OWNERS_SITE) {                                        \
    using namespace owners::vec;                                                                             \
    ReduceGroups(Repeated(#Name, site, mask, repeats, kSetMask), ReducerOf<type, T, Source>(), Group::group, \
                 dst.Data(), dstStride, Vector(src), {blockStride, repeatStride});                           \
  }

#define OWNERS_REDUCE_REPEATS(Name, head, type, Source)                                                         \
  template <OWNERS_UNWRAP head, bool kSetMask = true>                                                           \
  void Name(const LocalTensor<T>& dst, const LocalTensor<Source>& src, owners::vec::Mask mask, int32_t repeats, \
            int32_t dstStride, int32_t blockStride, int32_t repeatStride,                                       \
            ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, OWNERS_SITE) {                                  \
    using namespace owners::vec;                                                                                \
    ReduceGroups(Repeated(#Name, site, mask, repeats, kSetMask), ReducerOf<type, T, Source>(), Group::kRepeat,  \
                 dst.Data(), dstStride, Vector(src), {blockStride, repeatStride},                               \
                 type == ReduceType::SUM ? ReduceOrder::ORDER_ONLY_VALUE : order);                              \
  }

#define OWNERS_REDUCE_EXTREME(Name, type)                                                                             \
  template <typename T>                                                                                               \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int32_t count,          \
            bool withIndex = false, OWNERS_SITE) {                                                                    \
    using namespace owners::vec;                                                                                      \
    ReduceAll(Counted(#Name, site, count), ReducerOf<type, T>(), dst.Data(), Vector(src), {}, work.Data(), 2,         \
              withIndex);                                                                                             \
  }                                                                                                                   \
  template <typename T>                                                                                               \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, owners::vec::Mask mask, \
            int32_t repeats, int32_t repeatStride, bool withIndex = false, OWNERS_SITE) {                             \
    using namespace owners::vec;                                                                                      \
    ReduceAll(Repeated(#Name, site, mask, repeats), ReducerOf<type, T>(), dst.Data(), Vector(src), {1, repeatStride}, \
              work.Data(), 2, withIndex);                                                                             \
  }

namespace AscendC {

OWNERS_REDUCE_GROUPS(ReducePairElem, (ReduceType kType, typename T, typename S), kType, S, kPair,
                     owners::vec::Mask mask, int32_t repeats)
OWNERS_REDUCE_GROUPS(ReduceDataBlock, (ReduceType kType, typename T, typename S), kType, S, kBlock,
                     owners::vec::Mask mask, int32_t repeats)
OWNERS_REDUCE_REPEATS(ReduceRepeat, (ReduceType kType, typename T, typename S), kType, S)

// The names that these had in earlier releases.
OWNERS_REDUCE_GROUPS(PairReduceSum, (typename T), ReduceType::SUM, T, kPair, int32_t repeats, owners::vec::Mask mask)
OWNERS_REDUCE_GROUPS(BlockReduceSum, (typename T), ReduceType::SUM, T, kBlock, int32_t repeats, owners::vec::Mask mask)
OWNERS_REDUCE_GROUPS(BlockReduceMax, (typename T), ReduceType::MAX, T, kBlock, int32_t repeats, owners::vec::Mask mask)
OWNERS_REDUCE_GROUPS(BlockReduceMin, (typename T), ReduceType::MIN, T, kBlock, int32_t repeats, owners::vec::Mask mask)
OWNERS_REDUCE_REPEATS(WholeReduceSum, (typename T), ReduceType::SUM, T)
OWNERS_REDUCE_REPEATS(WholeReduceMax, (typename T), ReduceType::MAX, T)
OWNERS_REDUCE_REPEATS(WholeReduceMin, (typename T), ReduceType::MIN, T)

template <typename T, bool kSetMask = true>
void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeats, int32_t mask,
                     int32_t /* a stride that has no effect */, int32_t blockStride, int32_t dstStride,
                     int32_t repeatStride, OWNERS_SITE) {
  using namespace owners::vec;
  ReduceGroups(Repeated("RepeatReduceSum", site, mask, repeats, kSetMask), ReducerOf<ReduceType::SUM, T>(),
               Group::kRepeat, dst.Data(), dstStride, Vector(src), {blockStride, repeatStride});
}

OWNERS_REDUCE_EXTREME(ReduceMax, ReduceType::MAX)
OWNERS_REDUCE_EXTREME(ReduceMin, ReduceType::MIN)

template <typename T, bool kSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, int32_t count,
               OWNERS_SITE) {
  using namespace owners::vec;
  // The 950 adds up to four repeats lane by lane, before it adds the lanes.
  constexpr uint32_t kLanes = kRepeatBytes / sizeof(T);
  if (owners::OnAscend950() && owners::num::kIsFloat<T> && count > int32_t{kLanes} && count <= int32_t{4 * kLanes}) {
    return SumLanesFirst<T>(Counted("ReduceSum", site, count, kSetMask), dst.Data(), Vector(src));
  }
  ReduceAll(Counted("ReduceSum", site, count, kSetMask), ReducerOf<ReduceType::SUM, T>(), dst.Data(), Vector(src), {},
            work.Data(), 1, false, !owners::OnAscend950());
}

template <typename T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, owners::vec::Mask mask,
               int32_t repeats, int32_t repeatStride, OWNERS_SITE) {
  using namespace owners::vec;
  ReduceAll(Repeated("ReduceSum", site, mask, repeats), ReducerOf<ReduceType::SUM, T>(), dst.Data(), Vector(src),
            {1, repeatStride}, work.Data(), 1, false);
}

template <typename T>
T GetReduceRepeatSumSpr() {
  return owners::num::FromBits<T>(owners::vec::latestReduction.value);
}

template <typename T>
void GetReduceRepeatMaxMinSpr(T& value) {
  value = GetReduceRepeatSumSpr<T>();
}

template <typename T>
void GetReduceRepeatMaxMinSpr(T& value, T& index) {
  GetReduceRepeatMaxMinSpr(value);
  index = owners::num::FromBits<T>(owners::vec::latestReduction.index);
}

// Without a type, it gives the result's bits.
template <typename T = int64_t>
T GetAccVal() {
  return GetReduceRepeatSumSpr<T>();
}

template <typename T>
void GetReduceMaxMinCount(T& value, T& index) {
  GetReduceRepeatMaxMinSpr(value, index);
}

}  // namespace AscendC
