// Reductions and running sums along an axis of a matrix.
#pragma once

#include "owners/library/call.h"

namespace AscendC {

// A is an axis that stays, and R the one that is reduced.
namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

struct SumParams {
  uint32_t outter = 1, inner, n;
};
struct MeanParams {
  uint32_t outter = 1, inner, n;
};

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE = 0, CUMSUM_ALGORITHM_SKLANSKY = 1 };
struct CumSumConfig {
  bool isLastAxis = true, isReuseSource = false, outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};
struct CumSumInfo {
  uint32_t outter = 0, inner = 0;
};

}  // namespace AscendC

namespace owners::op {
OWNERS_ELEMENT_OP(Any, (T a, T b), a != 0 || b != 0);
OWNERS_ELEMENT_OP(All, (T a, T b), a != 0 && b != 0);
struct Mean : Add {};
}  // namespace owners::op

namespace owners::lib {

// ReduceAxis reduces each row, or each column, in type Sum.
template <typename Op, typename Sum, typename T>
void ReduceAxis(const char* name, const LocalTensor<T>& dst, const LocalTensor<T>& src, Shape shape, bool rows,
                Site site) {
  const uint32_t results = rows ? shape.rows : shape.columns, length = rows ? shape.columns : shape.rows;
  const vec::Reducer reducer = vec::ReducerWith<Op, Sum, T>();
  Call call(name, site);
  const Matrix<T> from = call.Read(src, shape), to = call.Write(dst, {results}, sizeof(T));
  for (uint32_t i = 0; i < results; i++) {
    const vec::Partial result = rows ? reducer.Fold(from.At(0, i), sizeof(T), {}, 0, length)
                                     : reducer.Fold(from.At(i), shape.pitch * sizeof(T), {}, 0, length);
    Sum value = num::FromBits<Sum>(result.value);
    if constexpr (std::is_same_v<Op, op::Mean>) value = static_cast<Sum>(static_cast<double>(value) / length);
    Put(to.At(i), num::ToBits(static_cast<T>(value)), sizeof(T), result.taint);
  }
}

// Before the 950, `padded` rows each start a block.
template <typename Op, typename Pattern, typename T>
void ReducePattern(const char* name, const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[],
                   bool padded, Site site) {
  const uint32_t unit = padded && !OnAscend950() ? kBlockBytes / sizeof(T) : 1;
  ReduceAxis<Op, T>(name, dst, src, {shape[1], shape[0], static_cast<uint32_t>(RoundUp(shape[1], unit))},
                    std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR>, site);
}

template <typename T>
void RunningSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
                const AscendC::CumSumConfig& config, const AscendC::CumSumInfo& info, Site site) {
  Call call("CumSum", site);
  const Matrix<T> from = call.Read(src, {info.inner, info.outter}), to = call.Write(dst, {info.inner, info.outter});
  for (uint32_t row = 0; row < info.outter; row++) {
    for (uint32_t column = 0; column < info.inner; column++) {
      const bool first = (config.isLastAxis ? column : row) == 0;
      const Real before = first ? Real{} : config.isLastAxis ? to.Get(column - 1, row) : to.Get(column, row - 1);
      to.Set(before + from.Get(column, row), column, row);
    }
  }
  if (config.outputLastRow && info.outter != 0) {
    MoveBytes(call.Write(lastRow, {info.inner}).bytes, to.At(0, info.outter - 1), info.inner * sizeof(T));
  }
}

}  // namespace owners::lib

#define OWNERS_REDUCE_PATTERN(Name, Op)                                       \
  OWNERS_LIBRARY_CALL(Name, (typename T, typename Axes, bool = false),        \
                      (const LocalTensor<T>& dst, const LocalTensor<T>& src), \
                      (const uint32_t shape[], bool padded, OWNERS_SITE),     \
                      owners::lib::ReducePattern<owners::op::Op, Axes>(#Name "(axis)", dst, src, shape, padded, site))

namespace AscendC {

OWNERS_REDUCE_PATTERN(ReduceSum, Add)
OWNERS_REDUCE_PATTERN(ReduceMean, Mean)
OWNERS_REDUCE_PATTERN(ReduceProd, Mul)
OWNERS_REDUCE_PATTERN(ReduceMax, Max)
OWNERS_REDUCE_PATTERN(ReduceMin, Min)
OWNERS_REDUCE_PATTERN(ReduceAny, Any)
OWNERS_REDUCE_PATTERN(ReduceAll, All)

OWNERS_LIBRARY_CALL(Sum, (typename T, int32_t = -1, bool = false, bool = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (const SumParams& p, OWNERS_SITE),
                    owners::lib::ReduceAxis<owners::op::Add, T>("Sum", dst, src, {p.n, p.outter, p.inner}, true, site))

OWNERS_LIBRARY_CALL(Mean, (typename T, typename Wide = T, bool = false, bool = false, int32_t = -1),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src), (const MeanParams& p, OWNERS_SITE),
                    owners::lib::ReduceAxis<owners::op::Mean, Wide>("Mean", dst, src, {p.n, p.outter, p.inner}, true,
                                                                    site))

OWNERS_LIBRARY_CALL(CumSum, (typename T, const CumSumConfig& kConfig = defaultCumSumConfig),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src),
                    (const CumSumInfo& info, OWNERS_SITE),
                    owners::lib::RunningSum(dst, lastRow, src, kConfig, info, site))

}  // namespace AscendC
