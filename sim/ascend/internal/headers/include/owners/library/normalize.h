// Layer normalisation, whole or from running statistics kept by Welford's method.
#pragma once

#include "owners/library/call.h"

// Operators embed this in their tiling data, so its layout counts. It splits the work, and changes no result.
struct LayerNormSeparateTiling {
  uint32_t aLength = 0, rLength = 0, halfAddRepeatTimes = 0, rHeadLength = 0;
  float k2Rec = 0, k2RRec = 0;
  uint32_t inputXSize = 0, meanVarSize = 0, numberOfTmpBuf = 0, varianceTmpTensorPos = 0, varianceTmpTensorSize = 0,
           tmpBufSize = 0, oneTmpSize = 0, firstTmpStartPos = 0, secondTmpStartPos = 0, thirdTmpStartPos = 0,
           loopRound = 0, inputRoundSize = 0, inputTailSize = 0, inputTailPos = 0, meanVarRoundSize = 0,
           meanVarTailSize = 0, meanVarTailPos = 0, arCurLength = 0, aCurLength = 0;
  float rValueBack = 0;
};

namespace AscendC {

namespace tiling {
using ::LayerNormSeparateTiling;
}

enum class ReducePattern : uint32_t { AR = 0, RA = 1 };

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM = {};
inline constexpr NormalizeConfig NLCFG_NOBETA = {ReducePattern::AR, -1, true};
inline constexpr NormalizeConfig NLCFG_NOGAMMA = {ReducePattern::AR, -1, false, true};
inline constexpr NormalizeConfig NLCFG_NOOPT = {ReducePattern::AR, -1, true, true};

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM = {};

struct NormalizePara {
  uint32_t aLength, rLength, rLengthWithPadding;
};
struct LayerNormPara {
  uint32_t aLength, rLength, rLengthWithPadding;
};

struct WelfordUpdateConfig {
  bool isInplace = false;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {};
struct WelfordUpdateParam {
  uint32_t rnLength, abLength, abComputeLength;
  float nRec;
};

struct WelfordFinalizeConfig {
  bool isCorrection = false;
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {};
struct WelfordFinalizePara {
  uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
  float abRec, rRec, rRecWithCorrection;
};

}  // namespace AscendC

namespace owners::lib {

using Floats = LocalTensor<float>;

// The documents reserve the other values of these options.
inline void CheckOptions(const AscendC::NormalizeConfig& config, Site site) {
  if (config.isOnlyOutput) Unsupported("Normalize with isOnlyOutput", site);
  if (config.reducePattern != AscendC::ReducePattern::AR) Unsupported("Normalize with ReducePattern::RA", site);
}
inline void CheckOptions(const AscendC::LayerNormConfig& config, Site site) {
  if (config.isOnlyOutput) Unsupported("LayerNorm with isOnlyOutput", site);
}

// Normalizer scales and shifts rows whose statistics are known. A null gamma or beta is left out.
template <typename T, typename U>
class Normalizer {
 public:
  Normalizer(Call& call, const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>* gamma,
             const LocalTensor<U>* beta, Shape shape, float epsilon)
      : x(call.Read(src, shape)), y_(call.Write(dst, shape)), columns_(shape.columns), epsilon_(epsilon) {
    if (gamma != nullptr) gamma_ = call.Read(*gamma, {columns_});
    if (beta != nullptr) beta_ = call.Read(*beta, {columns_});
  }

  // Apply returns the reciprocal of the row's standard deviation.
  Real Apply(uint32_t row, Real mean, Real variance) const {
    const Real scale = variance.With(1 / __builtin_sqrt(variance.value + epsilon_));
    for (uint32_t i = 0; i < columns_; i++) {
      y_.Set((x.Get(i, row) - mean) * scale * (gamma_.bytes.data != nullptr ? gamma_.Get(i) : 1) +
                 (beta_.bytes.data != nullptr ? beta_.Get(i) : 0),
             i, row);
    }
    return scale;
  }

  const Matrix<T> x;

 private:
  Matrix<T> y_;
  Matrix<U> gamma_ = {}, beta_ = {};
  uint32_t columns_;
  float epsilon_;
};

template <typename T, typename U>
void NormalizeRows(const LocalTensor<T>& dst, const Floats& scales, const Floats& means, const Floats& variances,
                   const LocalTensor<T>& src, const LocalTensor<U>* gamma, const LocalTensor<U>* beta, float epsilon,
                   Shape shape, Site site) {
  Call call("Normalize", site);
  const Normalizer<T, U> normalizer(call, dst, src, gamma, beta, shape, epsilon);
  const auto mean = call.Read(means, {shape.rows}, 4), variance = call.Read(variances, {shape.rows}, 4);
  const auto scale = call.Write(scales, {shape.rows}, 4);
  for (uint32_t row = 0; row < shape.rows; row++)
    scale.Set(normalizer.Apply(row, mean.Get(row), variance.Get(row)), row);
}

// `spreads` gets each row's scale or else its variance.
template <typename T, typename U>
void NormalizeLayer(const LocalTensor<T>& dst, const Floats& means, const Floats& spreads, const LocalTensor<T>& src,
                    const LocalTensor<U>* gamma, const LocalTensor<U>* beta, float epsilon, Shape shape, bool asScale,
                    Site site) {
  Call call("LayerNorm", site);
  const Normalizer<T, U> normalizer(call, dst, src, gamma, beta, shape, epsilon);
  const auto meanOut = call.Write(means, {shape.rows}, 4), spread = call.Write(spreads, {shape.rows}, 4);
  for (uint32_t row = 0; row < shape.rows; row++) {
    Real mean, variance;
    for (uint32_t i = 0; i < shape.columns; i++) mean = mean + normalizer.x.Get(i, row) / shape.columns;
    for (uint32_t i = 0; i < shape.columns; i++) {
      const Real distance = normalizer.x.Get(i, row) - mean;
      variance = variance + distance * distance / shape.columns;
    }
    const Real scale = normalizer.Apply(row, mean, variance);
    meanOut.Set(mean, row);
    spread.Set(asScale ? scale : variance, row);
  }
}

// Moments is, for each column, a running mean and the sum of squared distances from it.
struct Moments {
  const Floats &means, &squares;
};

template <typename T>
void WelfordStep(Moments next, Moments last, const LocalTensor<T>& src, const AscendC::WelfordUpdateParam& p,
                 bool keepRest, Site site) {
  const uint32_t count = keepRest ? p.abLength : p.abComputeLength;
  Call call("WelfordUpdate", site);
  const Matrix<T> x = call.Read(src, {p.abComputeLength});
  const auto mean = call.Read(last.means, {count}), squares = call.Read(last.squares, {count});
  const auto newMean = call.Write(next.means, {count}), newSquares = call.Write(next.squares, {count});
  for (uint32_t i = 0; i < count; i++) {
    const Real step = i < p.abComputeLength ? x.Get(i) - mean.Get(i) : 0;
    newMean.Set(mean.Get(i) + step * p.nRec, i);
    newSquares.Set(squares.Get(i) + step * step * (1.0 - p.nRec), i);
  }
}

// WelfordTotal merges the columns, each weighed by its number of samples.
inline void WelfordTotal(const Floats& meanOut, const Floats& varianceOut, Moments columns,
                         const LocalTensor<int32_t>* counts, const AscendC::WelfordFinalizePara& p, bool corrected,
                         Site site) {
  Call call("WelfordFinalize", site);
  const auto means = call.Read(columns.means, {p.abLength}), squares = call.Read(columns.squares, {p.abLength});
  const Matrix<int32_t> given = counts != nullptr ? call.Read(*counts, {p.abLength}) : Matrix<int32_t>{};
  const bool even = counts == nullptr && (p.tailCountLength == 0 || p.tailCount == 0);
  const auto samples = [&](uint32_t i) -> Real {
    if (counts != nullptr) return given.Get(i);
    return even ? p.rnLength : i < p.headCountLength ? p.headCount : p.tailCount;
  };
  Real mean, variance;
  for (uint32_t i = 0; i < p.abLength; i++) mean = mean + means.Get(i) * (even ? p.abRec : samples(i) * p.rRec);
  for (uint32_t i = 0; i < p.abLength; i++) {
    const Real distance = means.Get(i) - mean;
    variance = variance + squares.Get(i) + samples(i) * distance * distance;
  }
  call.Write(meanOut, {1}, 4).Set(mean, 0);
  call.Write(varianceOut, {1}, 4).Set(variance * (corrected ? p.rRecWithCorrection : p.rRec), 0);
}

}  // namespace owners::lib

#define OWNERS_AFFINE kConfig.isNoGamma ? nullptr : &gamma, kConfig.isNoBeta ? nullptr : &beta
#define OWNERS_MOMENTS                                                                                  \
  const LocalTensor<float>&newMean, const LocalTensor<float>&newSquares, const LocalTensor<float>&mean, \
      const LocalTensor<float>&squares

namespace AscendC {

OWNERS_LIBRARY_CALL(Normalize, (typename U, typename T, bool = false, const NormalizeConfig& kConfig = NLCFG_NORM),
                    (const LocalTensor<T>& dst, const LocalTensor<float>& scales, const LocalTensor<float>& means,
                     const LocalTensor<float>& variances, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
                     const LocalTensor<U>& beta),
                    (float epsilon, const NormalizePara& p, OWNERS_SITE), owners::lib::CheckOptions(kConfig, site);
                    owners::lib::NormalizeRows(dst, scales, means, variances, src, OWNERS_AFFINE, epsilon,
                                               {p.rLength, p.aLength, p.rLengthWithPadding}, site))

OWNERS_LIBRARY_CALL(LayerNorm, (typename U, typename T, bool = false, const LayerNormConfig& kConfig = LNCFG_NORM),
                    (const LocalTensor<T>& dst, const LocalTensor<float>& means, const LocalTensor<float>& spreads,
                     const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon),
                    (const LayerNormPara& p, const LayerNormSeparateTiling&, OWNERS_SITE),
                    owners::lib::CheckOptions(kConfig, site);
                    owners::lib::NormalizeLayer(dst, means, spreads, src, OWNERS_AFFINE, epsilon,
                                                {p.rLength, p.aLength, p.rLengthWithPadding}, kConfig.isOutputRstd,
                                                site))

OWNERS_LIBRARY_CALL(WelfordUpdate,
                    (typename T, typename = float, bool = false,
                     const WelfordUpdateConfig& kConfig = WFUPDATE_DEFAULT_CFG),
                    (OWNERS_MOMENTS, const LocalTensor<T>& src), (const WelfordUpdateParam& p, OWNERS_SITE),
                    owners::lib::WelfordStep({newMean, newSquares}, {mean, squares}, src, p, kConfig.isInplace, site))

OWNERS_LIBRARY_CALL(WelfordFinalize, (bool = false, const WelfordFinalizeConfig& kConfig = WFFINALIZE_DEFAULT_CFG),
                    (OWNERS_MOMENTS), (const WelfordFinalizePara& p, OWNERS_SITE),
                    owners::lib::WelfordTotal(newMean, newSquares, {mean, squares}, nullptr, p, kConfig.isCorrection,
                                              site))

OWNERS_LIBRARY_CALL(WelfordFinalize, (bool = false, const WelfordFinalizeConfig& kConfig = WFFINALIZE_DEFAULT_CFG),
                    (OWNERS_MOMENTS, const LocalTensor<int32_t>& counts), (const WelfordFinalizePara& p, OWNERS_SITE),
                    owners::lib::WelfordTotal(newMean, newSquares, {mean, squares}, &counts, p, kConfig.isCorrection,
                                              site))

}  // namespace AscendC
