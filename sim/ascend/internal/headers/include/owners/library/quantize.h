// Quantisation by a scale and an offset, and its two inverses. Unlike the rest of the library these round at each
// documented step, because the last step keeps so few bits.
#pragma once

#include "owners/library/call.h"

namespace AscendC {

// A count that is not zero overrides the call's own.
struct AscendQuantConfig {
  uint32_t calcCount = 0, offsetCount = 0, scaleCount = 0, workLocalSize = 0;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {};

enum class DeQuantMode { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };
struct DequantParams {
  uint32_t m, n, calCount;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

}  // namespace AscendC

namespace owners::lib {

inline constexpr uint32_t kWholeTensor = ~0u;

template <typename T>
Real RoundedTo(Real number) {
  return number.With(static_cast<T>(number.value));
}

// Factors is a scale or an offset: one number, or a tensor of them.
template <typename T>
class Factors {
 public:
  Factors(Call&, double constant, uint32_t) : constant_(constant) {}
  Factors(Call& call, const LocalTensor<T>& tensor, uint32_t count) : values_(call.Read(tensor, {count})) {}

  Real operator[](uint32_t index) const {
    if (values_.bytes.data == nullptr) return constant_;
    if constexpr (std::is_same_v<T, uint64_t>) {
      return Matrix<float>{values_.bytes}.Get(2 * index);  // The high half holds settings of the cube unit.
    } else {
      return values_.Get(index);
    }
  }

 private:
  double constant_ = 0;
  Matrix<T> values_ = {};
};

template <typename To, typename T, typename Scale, typename Offset>
void Quantize(const LocalTensor<To>& dst, const LocalTensor<T>& src, const Scale& scale, const Offset& offset,
              uint32_t channels, uint32_t count, const AscendC::AscendQuantConfig& config, Site site) {
  using Work = std::conditional_t<std::is_same_v<To, int8_t>, half, float>;
  constexpr auto kMode = std::is_same_v<To, hifloat8_t> ? num::RoundMode::CAST_ROUND : num::RoundMode::CAST_RINT;
  if (config.scaleCount != 0) channels = config.scaleCount;
  if (config.calcCount != 0) count = config.calcCount;
  if (count == kWholeTensor) count = src.GetSize();
  if (channels == 0) return;
  Call call("AscendQuant", site);
  const Factors<T> scales(call, scale, channels), offsets(call, offset, channels);
  const Matrix<T> x = call.Read(src, {count});
  const Matrix<To> y = call.Write(dst, {count});
  for (uint32_t i = 0; i < count; i++) {
    const Real scaled = RoundedTo<Work>(RoundedTo<Work>(x.Get(i)) * RoundedTo<Work>(scales[i % channels]));
    const Real moved = RoundedTo<Work>(scaled + RoundedTo<Work>(offsets[i % channels]));
    const To result = num::Convert<To>(static_cast<float>(moved.value), kMode, num::Overflow::kSaturate);
    Put(y.At(i), num::ToBits(result), sizeof(To), moved.taint);
  }
}

template <typename ScaleType, typename To, typename Scale>
void Dequantize(const LocalTensor<To>& dst, const LocalTensor<int32_t>& src, const Scale& scale,
                AscendC::DequantParams shape, AscendC::DeQuantMode mode, Site site) {
  constexpr uint32_t kPerBlock = kBlockBytes / sizeof(To);
  if (shape.calCount == 0) return;
  if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && shape.m == 1 && shape.calCount % kPerBlock == 0 &&
      shape.n % shape.calCount == 0) {
    shape = {shape.n / shape.calCount, shape.calCount, shape.calCount};
  }
  Call call("AscendDequant", site);
  const Factors<ScaleType> scales(call, scale, shape.calCount);
  const Matrix<int32_t> x = call.Read(src, {shape.calCount, shape.m, shape.n});
  const Matrix<To> y = call.Write(dst, {shape.calCount, shape.m, static_cast<uint32_t>(RoundUp(shape.n, kPerBlock))});
  for (uint32_t row = 0; row < shape.m; row++) {
    for (uint32_t i = 0; i < shape.calCount; i++) {
      y.Set(RoundedTo<float>(RoundedTo<float>(x.Get(i, row)) * scales[i]), i, row);
    }
  }
}

// AntiQuantize takes src as [k, n], or if it is transposed as [n, k]. Each of `groups` parts of k has its own factors.
template <bool kTransposed, typename To, typename T, typename Scale, typename Offset>
void AntiQuantize(const LocalTensor<To>& dst, const LocalTensor<T>& src, const Offset& offset, const Scale& scale,
                  uint32_t k, uint32_t groups, Site site) {
  using Work = std::conditional_t<std::is_same_v<To, half>, half, float>;
  if (k == 0 || groups == 0 || groups > k) {
    Fatal(Rule::kCrash, site, "AscendAntiQuant cannot split a k of %u into %u groups", k, groups);
  }
  const uint32_t count = src.GetSize(), n = count / k, groupSize = (k + groups - 1) / groups;
  Call call("AscendAntiQuant", site);
  const Factors<To> scales(call, scale, groups * n), offsets(call, offset, groups * n);
  const Bytes x = call.Read(src.template ReinterpretCast<uint8_t>(), {static_cast<uint32_t>(BytesOf<T>(n * k))}).bytes;
  const Matrix<To> y = call.Write(dst, {n * k});
  for (uint32_t i = 0; i < n * k; i++) {
    const uint32_t factor = kTransposed ? i / k * groups + i % k / groupSize : i / n / groupSize * n + i % n;
    const Real value(static_cast<float>(num::ElementAt<T>(x.data, i)), x.taint[BytesOf<T>(i)]);
    y.Set(RoundedTo<Work>(RoundedTo<Work>(value + offsets[factor]) * scales[factor]), i);
  }
}

template <bool kTransposed, typename T>
uint32_t GroupsOf(const LocalTensor<T>& scale, const AscendC::AntiQuantShapeInfo& shape) {
  const uint32_t given = kTransposed ? shape.scaleWidth : shape.scaleHeight;
  return given != 0 ? given : scale.GetShapeInfo().shape[kTransposed];
}

}  // namespace owners::lib

namespace AscendC {

// The source's type comes first in one set of forms, and the result's in the other.
#define OWNERS_QUANT(head, To, config)                                                                        \
  OWNERS_LIBRARY_CALL(AscendQuant, head, (const LocalTensor<To>& dst, const LocalTensor<T>& src),             \
                      (float scale, float offset, uint32_t count = owners::lib::kWholeTensor, OWNERS_SITE),   \
                      owners::lib::Quantize(dst, src, scale, offset, 1, count, config, site))                 \
  OWNERS_LIBRARY_CALL(AscendQuant, head, (const LocalTensor<To>& dst, const LocalTensor<T>& src),             \
                      (const LocalTensor<T>& scale, owners::lib::Given<T> offset, uint32_t channels = 0,      \
                       uint32_t count = owners::lib::kWholeTensor, OWNERS_SITE),                              \
                      owners::lib::Quantize(dst, src, scale, static_cast<float>(offset),                      \
                                            channels != 0 ? channels : scale.GetSize(), count, config, site)) \
  OWNERS_LIBRARY_CALL(                                                                                        \
      AscendQuant, head, (const LocalTensor<To>& dst, const LocalTensor<T>& src),                             \
      (const LocalTensor<T>& scale, const LocalTensor<T>& offset, uint32_t channels = 0, uint32_t = 0,        \
       uint32_t count = owners::lib::kWholeTensor, OWNERS_SITE),                                              \
      owners::lib::Quantize(dst, src, scale, offset, channels != 0 ? channels : scale.GetSize(), count, config, site))
OWNERS_QUANT((typename T, bool = false, const AscendQuantConfig& kConfig = ASCEND_QUANT_DEFAULT_CFG, typename To), To,
             kConfig)
OWNERS_QUANT((typename To, typename T, bool = false), owners::lib::Given<To>, {})
#undef OWNERS_QUANT

#define OWNERS_DEQUANT(Scale, scale, last, ...)                                                                \
  OWNERS_LIBRARY_CALL(AscendDequant,                                                                           \
                      (typename To, typename S, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW),     \
                      (const LocalTensor<To>& dst, const LocalTensor<int32_t>& src, const Scale& given), last, \
                      owners::lib::Dequantize<S>(dst, src, scale, __VA_ARGS__, kMode, site))
OWNERS_DEQUANT(S, static_cast<float>(given), (DequantParams shape, OWNERS_SITE), shape)
OWNERS_DEQUANT(LocalTensor<S>, given, (DequantParams shape, OWNERS_SITE), shape)
OWNERS_DEQUANT(LocalTensor<S>, given, (uint32_t count = 0, OWNERS_SITE),
               {1, src.GetSize(), count != 0 ? count : given.GetSize()})
#undef OWNERS_DEQUANT

#define OWNERS_ANTIQUANT(factors, offset, scale, groups)                                                \
  OWNERS_LIBRARY_CALL(AscendAntiQuant, (typename T, typename To, bool kTransposed),                     \
                      (const LocalTensor<To>& dst, const LocalTensor<T>& src, OWNERS_UNWRAP factors),   \
                      (uint32_t k, [[maybe_unused]] const AntiQuantShapeInfo& shape = {}, OWNERS_SITE), \
                      owners::lib::AntiQuantize<kTransposed>(dst, src, offset, scale, k, groups, site))
OWNERS_ANTIQUANT((const LocalTensor<To>& offset, const LocalTensor<To>& scale), offset, scale,
                 owners::lib::GroupsOf<kTransposed>(scale, shape))
OWNERS_ANTIQUANT((const LocalTensor<To>& scale), 0, scale, owners::lib::GroupsOf<kTransposed>(scale, shape))
OWNERS_ANTIQUANT((To offset, To scale), static_cast<float>(offset), static_cast<float>(scale), 1)
OWNERS_ANTIQUANT((To scale), 0, static_cast<float>(scale), 1)
#undef OWNERS_ANTIQUANT

OWNERS_LIBRARY_CALL(AscendAntiQuant, (typename T, typename To, bool),
                    (const LocalTensor<To>&, const LocalTensor<T>&, const LocalTensor<fp8_e8m0_t>&),
                    (uint32_t, const AntiQuantShapeInfo& = {}, OWNERS_SITE),
                    owners::Unsupported("AscendAntiQuant of 4-bit floats", site))

}  // namespace AscendC
