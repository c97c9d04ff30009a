// Chooses a tiling of Matmul that meets the documented constraints.
#include "owners/host/matmul.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "owners/host/gap.h"

namespace owners::host {
namespace matmul {

using AscendC::tiling::TCubeTiling;
using matmul_tiling::DataType;
using matmul_tiling::TPosition;
using mm::Count;
using Axis = MatmulRequest::Axis;

constexpr int64_t kFractalSide = 16, kFractalRowBits = 256, kScaleGroup = 64, kSumBytes = 4;
// The base block that the documents recommend.
constexpr int64_t kBaseM = 128, kBaseN = 256;

int64_t BitsOf(DataType type) {
  switch (type) {
    case DataType::DT_FLOAT:
    case DataType::DT_INT32:
      return 32;
    case DataType::DT_FLOAT16:
    case DataType::DT_BF16:
    case DataType::DT_BFLOAT16:
      return 16;
    case DataType::DT_INT4:
    case DataType::DT_FLOAT4_E2M1:
    case DataType::DT_FLOAT4_E1M2:
      return 4;
    default:
      return 8;
  }
}

int64_t Above(int64_t size, int64_t unit) { return Count(size, unit) * unit; }
int64_t Below(int64_t size, int64_t unit) { return size / unit * unit; }

// Share is one core's part of an axis that up to `parts` cores split.
int64_t Share(const Axis& axis, int64_t parts, int64_t unit) {
  if (axis.single > 0) return axis.single;
  unit = std::lcm<int64_t>(axis.base > 0 ? axis.base : unit, std::max(axis.alignment, 1));
  int64_t share = Above(std::max<int64_t>(Count(axis.size, parts), axis.least), unit);
  if (axis.most > 0) share = std::min(share, std::max(Below(axis.most, unit), unit));
  return std::min<int64_t>(share, axis.size);
}

// EvenShare gives up to half of the parts away, if that makes them all equal.
int64_t EvenShare(const Axis& axis, int64_t parts, int64_t unit) {
  for (int64_t fewer = parts; 2 * fewer >= parts; fewer--) {
    if (const int64_t share = Share(axis, fewer, unit); axis.size % share == 0) return share;
  }
  return Share(axis, parts, unit);
}

// SplitAmongCores gives the busiest core the least work, then the least to load, then the longest rows. Many kernels
// count on equal parts and on pairs of vector cores, so any other split must halve the work to win.
void SplitAmongCores(const MatmulRequest& request, int64_t unitN, int64_t unitK, TCubeTiling& tiling) {
  const Axis &m = request.m, &n = request.n, &k = request.k;
  // A kernel brings all of an operand to TSCM.
  const bool wholeA = request.a.position == TPosition::TSCM || request.scaleA.position == TPosition::TSCM;
  const bool wholeB = request.b.position == TPosition::TSCM || request.scaleB.position == TPosition::TSCM;
  std::array<int64_t, 3> best = {INT64_MAX, 0, 0};
  for (int64_t partsOfM = request.cores; partsOfM > 0; partsOfM--) {
    for (int64_t partsOfN = request.cores / partsOfM; partsOfN > 0; partsOfN--) {
      const int64_t rows = Share(m, wholeA ? 1 : partsOfM, kFractalSide);
      const int64_t columns = Share(n, wholeB ? 1 : partsOfN, unitN);
      const int64_t tiles = Count(m.size, rows) * Count(n.size, columns);
      const int64_t depth = EvenShare(k, request.splitK ? std::max<int64_t>(request.cores / tiles, 1) : 1, unitK);
      const int64_t cores = std::min<int64_t>(tiles * (request.splitK ? Count(k.size, depth) : 1), request.cores);
      const bool even = m.size % rows == 0 && n.size % columns == 0 && cores % 2 == 0;
      // A narrower part takes as long as half a base block.
      const int64_t width = std::max(columns, kBaseN / 2);
      const std::array<int64_t, 3> cost = {Count(tiles, request.cores) * rows * width * (even ? 1 : 2), rows + width,
                                           -columns};
      if (cost >= best) continue;
      best = cost;
      tiling.singleCoreM = rows, tiling.singleCoreN = columns, tiling.singleCoreK = depth, tiling.usedCoreNum = cores;
    }
  }
}

// BaseOf is the side of a base block. It leaves no smaller block at the end if it can do so at half of `most` or more.
int64_t BaseOf(const Axis& axis, int64_t single, int64_t most, int64_t unit) {
  if (axis.base > 0) return axis.base;
  for (int64_t base = most; 2 * base >= most && base > 0; base -= unit) {
    if (single % base == 0) return base;
  }
  return std::min(Above(single, unit), most);
}

bool ChooseBase(const MatmulRequest& request, int64_t unitN, int64_t unitK, TCubeTiling& tiling) {
  const int64_t bitsA = BitsOf(request.a.type), bitsB = BitsOf(request.b.type);
  int64_t m = BaseOf(request.m, tiling.singleCoreM, kBaseM, kFractalSide);
  int64_t n = BaseOf(request.n, tiling.singleCoreN, kBaseN, unitN);
  const auto fits = [&] {
    const bool toUB = request.c.position >= TPosition::VECIN && request.c.position <= TPosition::VECCALC;
    return m * n * kSumBytes <= request.l0c && (!toUB || m * n * BitsOf(request.c.type) / 8 <= request.ub);
  };
  while (!fits() && request.n.base <= 0 && n > unitN) n = Above(n / 2, unitN);
  while (!fits() && request.m.base <= 0 && m > kFractalSide) m = Above(m / 2, kFractalSide);
  const int64_t l1 = request.l1 - (tiling.isBias ? n * BitsOf(request.bias.type) / 8 : 0);
  // Half of each buffer, so that the next block can load meanwhile.
  const int64_t most =
      std::min({request.l0a * 4 / (m * bitsA), request.l0b * 4 / (n * bitsB), l1 * 4 / (m * bitsA + n * bitsB)});
  tiling.baseM = m, tiling.baseN = n;
  tiling.baseK =
      request.k.base > 0 ? request.k.base : std::clamp(Below(most, unitK), unitK, Above(tiling.singleCoreK, unitK));
  return m * n * kSumBytes <= request.l0c && mm::FillBuffers(tiling, bitsA, bitsB, {l1, request.l0a, request.l0b});
}

}  // namespace matmul

bool TileMatmul(const MatmulRequest& given, AscendC::tiling::TCubeTiling& tiling) {
  using namespace matmul;
  static bool noted = false;
  if (!noted)
    Note("Matmul's tiling is the simulator's own: it is valid, but the vendor's library may choose other sizes");
  noted = true;

  MatmulRequest request = given;
  tiling = request.given;
  // The whole shape and the part to compute each stand for the other.
  const auto complete = [](int32_t& whole, Axis& axis) {
    if (axis.size == -1) axis.size = whole;
    if (whole == -1) whole = axis.size;
    return axis.size > 0;
  };
  if (!complete(tiling.M, request.m) || !complete(tiling.N, request.n) || !complete(tiling.Ka, request.k) ||
      !complete(tiling.Kb, request.k) || request.cores <= 0) {
    return false;
  }
  const int64_t unitN = std::max(kFractalSide, kFractalRowBits / BitsOf(request.b.type));
  const int64_t unitK = request.scaled ? kScaleGroup : std::max(unitN, kFractalRowBits / BitsOf(request.a.type));
  if (request.scaled) tiling.mxTypePara = 0x01010101;
  tiling.batchM = tiling.batchN = tiling.singleBatchM = tiling.singleBatchN = 1;
  SplitAmongCores(request, unitN, unitK, tiling);
  return ChooseBase(request, unitN, unitK, tiling);
}

}  // namespace owners::host

namespace matmul_tiling {

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform) : platform_(platform) {
  SetOrgShape(-1, -1, -1);
  SetBufferSpace();
}

MatmulApiTilingBase::MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform)
    : MatmulApiTilingBase([&] {
        using platform_ascendc::CoreMemType;
        const auto size = [&](CoreMemType type) {
          uint64_t bytes = 0;
          return platform.GetCoreMemSize(type, bytes), bytes;
        };
        return PlatformInfo{platform.GetSocVersion(), size(CoreMemType::L1),   size(CoreMemType::L0_C),
                            size(CoreMemType::UB),    size(CoreMemType::L0_A), size(CoreMemType::L0_B)};
      }()) {}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1, int32_t l0c, int32_t ub, int32_t) {
  request_.l1 = l1 == -1 ? platform_.l1Size : l1;
  request_.l0c = l0c == -1 ? platform_.l0CSize : l0c;
  request_.ub = ub == -1 ? platform_.ubSize : ub;
  request_.l0a = platform_.l0ASize;
  request_.l0b = platform_.l0BSize;
  return 0;
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  auto& t = request_.given;
  return t.M = m, t.N = n, t.Ka = ka, t.Kb = kb, 0;
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  auto& t = request_.given;
  return t.ALayoutInfoB = b, t.ALayoutInfoS = s, t.ALayoutInfoN = n, t.ALayoutInfoG = g, t.ALayoutInfoD = d, 0;
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  auto& t = request_.given;
  return t.BLayoutInfoB = b, t.BLayoutInfoS = s, t.BLayoutInfoN = n, t.BLayoutInfoG = g, t.BLayoutInfoD = d, 0;
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  auto& t = request_.given;
  return t.CLayoutInfoB = b, t.CLayoutInfoS1 = s, t.CLayoutInfoN = n, t.CLayoutInfoG = g, t.CLayoutInfoS2 = d, 0;
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k) {
  if (std::min({batchA, batchB, m, n, k}) <= 0) return -1;
  SetALayout(batchA, m, 1, 1, k);
  SetBLayout(batchB, n, 1, 1, k);
  return SetCLayout(std::max(batchA, batchB), m, 1, 1, n);
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t m, int32_t n, int32_t k) {
  using namespace owners::host::matmul;
  const auto valid = [](int32_t size, int64_t unit) { return size == -1 || (size > 0 && size % unit == 0); };
  if (!valid(m, kFractalSide) || !valid(n, kFractalSide) || !valid(k, kFractalRowBits / BitsOf(request_.a.type)))
    return -1;
  return Set(&Axis::base, m, n, k);
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& params) {
  if (params.traverse != MatrixTraverse::NOSET) SetTraverse(params.traverse);
}

int32_t MultiCoreMatmulTiling::GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN) const {
  if (result_.usedCoreNum == 0) return -1;
  cores = result_.usedCoreNum;
  alongM = owners::mm::Count(request_.m.size > 0 ? request_.m.size : result_.M, result_.singleCoreM);
  alongN = owners::mm::Count(request_.n.size > 0 ? request_.n.size : result_.N, result_.singleCoreN);
  return 0;
}

}  // namespace matmul_tiling

int32_t MatmulGetTmpBufSizeV2(const AscendC::tiling::TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  sizes = {std::max(sizes.ubSize, tiling.shareUbSize), std::max(sizes.l1Size, tiling.shareL1Size),
           std::max(sizes.l0cSize, tiling.shareL0CSize)};
  return 0;
}
