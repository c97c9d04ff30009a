// Softmax over the rows of a matrix, and its gradient.
#pragma once

#include "owners/library/call.h"

// Operators embed this in their tiling data, so its layout counts. It splits the work, and changes no result.
struct SoftMaxTiling {
  uint32_t srcM = 0, srcK = 0, srcSize = 0, outMaxM = 0, outMaxK = 0, outMaxSize = 0, splitM = 0, splitK = 0;
  uint32_t splitSize = 0, reduceM = 0, reduceK = 0, reduceSize = 0, rangeM = 0, tailM = 0, tailSplitSize = 0;
  uint32_t tailReduceSize = 0;
};

namespace AscendC {

namespace tiling {
using ::SoftMaxTiling;
}

// The first two are the padded sizes.
struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

enum class SoftmaxMode { SOFTMAX_NORMAL = 0, SOFTMAX_OUTPUT_WITHOUT_BRC = 1 };
struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0, oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {};

}  // namespace AscendC

namespace owners::lib {

// RowsOf takes the shape from the configuration, which the 950 ignores, or else from the call or the tensor.
template <typename T>
Shape RowsOf(const LocalTensor<T>& tensor, const AscendC::SoftMaxShapeInfo& given, bool fractal, Site site,
             const AscendC::SoftmaxConfig& config = {}) {
  if (fractal) Unsupported("softmax of a fractal layout", site);
  if (config.mode != AscendC::SoftmaxMode::SOFTMAX_NORMAL) Unsupported("SoftMax with SOFTMAX_OUTPUT_WITHOUT_BRC", site);
  if (config.oriSrcM != 0 && config.oriSrcK != 0 && !OnAscend950()) {
    return {config.oriSrcK, config.oriSrcM, static_cast<uint32_t>(RoundUp(config.oriSrcK, kBlockBytes / sizeof(T)))};
  }
  if (given.srcM != 0 && given.srcK != 0) return {given.oriSrcK, given.srcM, given.srcK};
  const AscendC::ShapeInfo info = tensor.GetShapeInfo();
  if (info.shapeDim == 0)
    Fatal(Rule::kCrash, site, "softmax needs a shape, from its last argument or from SetShapeInfo");
  const uint32_t pitch = info.shape[info.shapeDim - 1];
  return {info.originalShapeDim == 0 ? pitch : info.originalShape[info.originalShapeDim - 1],
          pitch == 0 ? 0 : static_cast<uint32_t>(GetShapeSize(info) / pitch), pitch};
}

// RowNumbers holds one number for each row: all over a block, or with `dense` once.
template <typename T>
struct RowNumbers {
  const LocalTensor<T>& tensor;
  bool dense = false;

  uint32_t Copies() const { return dense ? 1 : kBlockBytes / sizeof(T); }
  uint32_t Alignment(uint32_t row) const { return row == 0 ? kBlockBytes : sizeof(T); }
  Real Get(Call& call, uint32_t row) const { return call.Read(tensor[row * Copies()], {1}, Alignment(row)).Get(0); }
  void Set(Call& call, uint32_t row, Real number) const {
    const Matrix<T> copies = call.Write(tensor[row * Copies()], {Copies()}, Alignment(row));
    for (uint32_t i = 0; i < Copies(); i++) copies.Set(number, i);
  }
};

template <typename U>
struct Totals {
  RowNumbers<U> sums, maxima;
};

inline Real Exponential(Real power) { return power.With(__builtin_exp(power.value)); }

// A row's padding is computed on like its data, but has no part in its sum or maximum.
template <typename T, typename U = T>
void Softmax(const LocalTensor<T>& dst, const LocalTensor<T>& src, Shape shape, Site site,
             const LocalTensor<U>* sums = nullptr, const LocalTensor<U>* maxima = nullptr) {
  Call call("SoftMax", site);
  const Matrix<T> x = call.Read(src, {shape.pitch, shape.rows}), y = call.Write(dst, {shape.pitch, shape.rows});
  for (uint32_t row = 0; row < shape.rows; row++) {
    Real highest = -__builtin_inf(), sum;
    for (uint32_t i = 0; i < shape.columns; i++) {
      highest = highest.With(op::Max::Apply(highest.value, x.Get(i, row).value), x.Get(i, row));
    }
    const auto weight = [&](uint32_t i) { return Exponential(x.Get(i, row) - highest); };
    for (uint32_t i = 0; i < shape.columns; i++) sum = sum + weight(i);
    for (uint32_t i = 0; i < shape.pitch; i++) y.Set(weight(i) / sum, i, row);
    if (sums == nullptr) continue;
    RowNumbers<U>{*sums}.Set(call, row, sum);
    RowNumbers<U>{*maxima}.Set(call, row, highest);
  }
}

// SoftmaxFromTotals is given each row's maximum and sum.
template <typename T, typename U>
void SoftmaxFromTotals(const LocalTensor<T>& dst, const LocalTensor<T>& src, Totals<U> totals, Shape shape, Site site) {
  Call call("SimpleSoftMax", site);
  const Matrix<T> x = call.Read(src, {shape.pitch, shape.rows}), y = call.Write(dst, {shape.pitch, shape.rows});
  for (uint32_t row = 0; row < shape.rows; row++) {
    const Real highest = totals.maxima.Get(call, row), sum = totals.sums.Get(call, row);
    for (uint32_t i = 0; i < shape.pitch; i++) y.Set(Exponential(x.Get(i, row) - highest) / sum, i, row);
  }
}

// FlashSoftmax takes the totals of earlier columns, if there are any, and says by what factor those columns' weights
// shrink. Only its first version divides the weights by their sum.
template <typename T, typename U>
void FlashSoftmax(const LocalTensor<T>& dst, const LocalTensor<T>& src, Totals<U> totals, const Totals<U>* earlier,
                  RowNumbers<T> factors, Shape shape, Site site, bool divides = false) {
  Call call(divides ? "SoftmaxFlash" : "SoftmaxFlashV2", site);
  const Matrix<T> x = call.Read(src, {shape.pitch, shape.rows}), y = call.Write(dst, {shape.pitch, shape.rows});
  for (uint32_t row = 0; row < shape.rows; row++) {
    const Real before = earlier != nullptr ? earlier->maxima.Get(call, row) : Real(-__builtin_inf());
    Real highest = before, sum;
    for (uint32_t i = 0; i < shape.columns; i++) {
      highest = highest.With(op::Max::Apply(highest.value, x.Get(i, row).value), x.Get(i, row));
    }
    const auto weight = [&](uint32_t i) { return Exponential(x.Get(i, row) - highest); };
    for (uint32_t i = 0; i < shape.columns; i++) sum = sum + weight(i);
    if (earlier != nullptr) {
      const Real shrink = Exponential(before - highest), kept = shrink * earlier->sums.Get(call, row);
      sum = sum + kept;
      factors.Set(call, row, divides ? kept / sum : shrink);
    }
    for (uint32_t i = 0; i < shape.pitch; i++) y.Set(divides ? weight(i) / sum : weight(i), i, row);
    totals.sums.Set(call, row, sum);
    totals.maxima.Set(call, row, highest);
  }
}

// With `onlySums`, the result is each row's sum of gradient times output.
template <typename T>
void SoftmaxGradient(const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& output,
                     Shape shape, bool onlySums, Site site) {
  Call call("SoftmaxGrad", site);
  const Matrix<T> dy = call.Read(gradient, {shape.pitch, shape.rows}), y = call.Read(output, {shape.pitch, shape.rows});
  for (uint32_t row = 0; row < shape.rows; row++) {
    Real sum;
    for (uint32_t i = 0; i < shape.columns; i++) sum = sum + dy.Get(i, row) * y.Get(i, row);
    if (onlySums) {
      RowNumbers<T>{dst}.Set(call, row, sum);
      continue;
    }
    const Matrix<T> dx = call.Write(dst[row * shape.pitch], {shape.pitch});
    for (uint32_t i = 0; i < shape.pitch; i++) dx.Set((dy.Get(i, row) - sum) * y.Get(i, row), i);
  }
}

}  // namespace owners::lib

namespace AscendC {

OWNERS_LIBRARY_CALL(SoftMax,
                    (typename T, bool = false, bool = false, const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& src),
                    (const SoftMaxTiling&, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    owners::lib::Softmax(dst, src, owners::lib::RowsOf(src, shape, false, site, kConfig), site))

OWNERS_LIBRARY_CALL(SoftMax,
                    (typename T, bool = false, bool = false, bool kFractal = false,
                     const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, typename U),
                    (const LocalTensor<T>& dst, const LocalTensor<U>& sums, const LocalTensor<U>& maxima,
                     const LocalTensor<T>& src),
                    (const SoftMaxTiling&, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    owners::lib::Softmax(dst, src, owners::lib::RowsOf(src, shape, kFractal, site, kConfig), site,
                                         &sums, &maxima))

OWNERS_LIBRARY_CALL(SoftmaxFlashV2,
                    (typename T, bool kUpdate = false, bool = false, bool = false, bool kFractal = false,
                     const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, typename U),
                    (const LocalTensor<T>& dst, const LocalTensor<U>& sums, const LocalTensor<U>& maxima,
                     const LocalTensor<T>& src, const LocalTensor<T>& factors, const LocalTensor<U>& earlierSums,
                     const LocalTensor<U>& earlierMaxima),
                    (const SoftMaxTiling&, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    constexpr bool kDense = kConfig.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
                    const owners::lib::Totals<U> earlier{{earlierSums, kDense}, {earlierMaxima, kDense}};
                    owners::lib::FlashSoftmax(dst, src, {{sums, kDense}, {maxima, kDense}},
                                              kUpdate ? &earlier : nullptr, {factors, kDense},
                                              owners::lib::RowsOf(src, shape, kFractal, site,
                                                                  {false, kConfig.oriSrcM, kConfig.oriSrcK}),
                                              site))

OWNERS_LIBRARY_CALL(SoftmaxFlash, (typename T, bool = false, bool = false, typename U),
                    (const LocalTensor<T>& dst, const LocalTensor<U>& sums, const LocalTensor<U>& maxima,
                     const LocalTensor<T>& src, const LocalTensor<T>& factors, const LocalTensor<U>& earlierSums,
                     const LocalTensor<U>& earlierMaxima),
                    (const SoftMaxTiling&, bool update = false, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    const owners::lib::Totals<U> earlier{{earlierSums}, {earlierMaxima}};
                    owners::lib::FlashSoftmax(dst, src, {{sums}, {maxima}}, update ? &earlier : nullptr, {factors},
                                              owners::lib::RowsOf(src, shape, false, site), site, true))

OWNERS_LIBRARY_CALL(SimpleSoftMax,
                    (typename T, bool = false, bool = false, bool kFractal = false,
                     const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, typename U),
                    (const LocalTensor<T>& dst, const LocalTensor<U>& sums, const LocalTensor<U>& maxima,
                     const LocalTensor<T>& src),
                    (const SoftMaxTiling&, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    owners::lib::SoftmaxFromTotals<T, U>(dst, src, {{sums}, {maxima}},
                                                         owners::lib::RowsOf(src, shape, kFractal, site, kConfig),
                                                         site))

// The form that also gives each row's own maximum.
OWNERS_LIBRARY_CALL(SoftmaxFlashV2,
                    (typename T, bool = false, bool = false, bool = false, bool = false,
                     const SoftmaxConfig& = SOFTMAX_DEFAULT_CFG, typename L),
                    (const L&, const L&, const L&, const L&, const LocalTensor<T>&, const L&, const L&, const L&),
                    (const SoftMaxTiling&, const SoftMaxShapeInfo& = {}, OWNERS_SITE),
                    owners::Unsupported("SoftmaxFlashV2 with outReduceMax", site))

// The tiling splits the work and changes no result, so ours is one step over all rows.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t, uint32_t totalBytes, uint32_t,
                                                 bool = false, bool = false, bool = false, bool = false) {
  const uint32_t m = shape.srcM, k = shape.srcK, block = owners::kBlockBytes / totalBytes;
  return {m, k, m * k, m, block, m * block, m, k, m * k, m, block, m * block, 1};
}

template <typename... Rest>
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t rows, uint32_t columns, Rest... rest) {
  return SoftMaxFlashV2TilingFunc({rows, columns, rows, columns}, rest...);
}

// AdjustSoftMaxRes fills each row whose maximum has the bits `from`, and says whether there was one.
template <typename T, typename U, bool kFractal = false, uint8_t kDenseMaxima = 0>
bool AdjustSoftMaxRes(const LocalTensor<T>& rows, const LocalTensor<U>& maxima, uint32_t from, owners::lib::Given<T> to,
                      const SoftMaxShapeInfo& given, OWNERS_SITE) {
  using namespace owners;
  const lib::Shape shape = lib::RowsOf(rows, given, kFractal, site);
  lib::Call call("AdjustSoftMaxRes", site);
  const lib::Matrix<U> highest =
      call.Read(maxima, {1, shape.rows, kDenseMaxima ? 1 : kBlockBytes / uint32_t{sizeof(U)}});
  bool found = false;
  for (uint32_t row = 0; row < shape.rows; row++) {
    const Taint doubt = highest.Get(0, row).taint;
    if (doubt == kDefined && num::ToBits(*highest.At(0, row).template As<U>()) != from) continue;
    const lib::Matrix<T> filled = call.Write(rows[row * shape.pitch], {shape.pitch});
    for (uint32_t i = 0; i < shape.pitch; i++) filled.Set({static_cast<double>(to), doubt}, i);
    found |= doubt == kDefined;
  }
  return found;
}

OWNERS_LIBRARY_CALL(SoftmaxGrad, (typename T, bool = false, bool kFractal = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& output),
                    (const SoftMaxTiling&, bool onlySums = false, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    owners::lib::SoftmaxGradient(dst, gradient, output,
                                                 owners::lib::RowsOf(output, shape, kFractal, site), onlySums, site))

OWNERS_LIBRARY_CALL(SoftmaxGradFront, (typename T, bool = false, bool kFractal = false),
                    (const LocalTensor<T>& dst, const LocalTensor<T>& gradient, const LocalTensor<T>& output),
                    (const SoftMaxTiling&, const SoftMaxShapeInfo& shape = {}, OWNERS_SITE),
                    owners::lib::SoftmaxGradient(dst, gradient, output,
                                                 owners::lib::RowsOf(output, shape, kFractal, site), true, site))

}  // namespace AscendC
