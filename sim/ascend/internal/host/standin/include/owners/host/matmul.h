// The host's side of Matmul. The tiling that it gives is valid, but is not the one that the vendor would choose.
// Whole programs use this file too, without the rest of the host API.
#pragma once

#include "owners/matmul/cube_tiling.h"
#include "platform.h"

namespace matmul_tiling {

constexpr int32_t UINT8_BYTES = 1, INT8_BYTES = 1, FP16_BYTES = 2, FP32_BYTES = 4, BITS_PER_BYTE = 8;
constexpr int32_t C0_SIZE = 16, C0_BYTE_SIZE = 32;

enum class DataType : int32_t {
  DT_FLOAT = 0,
  DT_FLOAT16 = 1,
  DT_INT8 = 2,
  DT_INT32 = 3,
  DT_UINT8 = 4,
  DT_INT16 = 6,
  DT_UINT16 = 7,
  DT_UINT32 = 8,
  DT_INT64 = 9,
  DT_UINT64 = 10,
  DT_DOUBLE = 11,
  DT_BOOL = 12,
  DT_BF16 = 27,
  DT_UNDEFINED = 28,
  DT_INT4 = 29,
  DT_UINT1 = 30,
  DT_INT2 = 31,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX,
};
enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  TSCM,
  MAX
};
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize {
  int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion;
  uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t type = 1, bool cacheUB = false, ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse order = MatrixTraverse::NOSET, bool vectorCopies = false)
      : mmConfigType(type),
        enableL1CacheUB(cacheUB),
        scheduleType(schedule),
        traverse(order),
        enVecND2NZ(vectorCopies) {}

  int32_t mmConfigType;
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

}  // namespace matmul_tiling

namespace owners::host {

// MatmulRequest is all that host code has said about a product. A number that it left open is not positive.
struct MatmulRequest {
  struct Operand {
    matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
    matmul_tiling::DataType type = matmul_tiling::DataType::DT_FLOAT16;
  };
  // Axis is one of M, N and K. A core's share is a multiple of `alignment`, from `least` to `most`.
  struct Axis {
    int32_t size = -1, single = -1, base = -1, alignment = -1, least = -1, most = -1;
  };

  Operand a, b, c, bias, scaleA, scaleB;
  Axis m, n, k;
  int32_t cores = 1;
  bool splitK = false, scaled = false;
  int64_t l1, l0a, l0b, l0c, ub;
  // The fields that go into the tiling as they are.
  AscendC::tiling::TCubeTiling given;
};

// TileMatmul returns false if no tiling meets the request.
bool TileMatmul(const MatmulRequest& request, AscendC::tiling::TCubeTiling& tiling);

}  // namespace owners::host

namespace matmul_tiling {

// Setters return 0, or -1 for a value that they refuse.
class MatmulApiTilingBase {
 public:
  MatmulApiTilingBase() : MatmulApiTilingBase(*platform_ascendc::PlatformAscendCManager::GetInstance()) {}
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform);
  explicit MatmulApiTilingBase(const PlatformInfo& platform);

  int32_t SetAType(TPosition position, CubeFormat, DataType type, bool = false) {
    return request_.a = {position, type}, 0;
  }
  int32_t SetBType(TPosition position, CubeFormat, DataType type, bool = false) {
    return request_.b = {position, type}, 0;
  }
  int32_t SetCType(TPosition position, CubeFormat, DataType type) { return request_.c = {position, type}, 0; }
  int32_t SetBiasType(TPosition position, CubeFormat, DataType type) { return request_.bias = {position, type}, 0; }
  int32_t SetScaleAType(TPosition position, CubeFormat, bool = false) {
    return request_.scaleA.position = position, SetMadType(MatrixMadType::MXMODE);
  }
  int32_t SetScaleBType(TPosition position, CubeFormat, bool = true) {
    return request_.scaleB.position = position, SetMadType(MatrixMadType::MXMODE);
  }
  int32_t SetMadType(MatrixMadType type) { return request_.scaled = type == MatrixMadType::MXMODE, 0; }
  int32_t EnableBias(bool enabled = false) { return request_.given.isBias = enabled, 0; }
  int32_t SetBias(bool enabled = false) { return EnableBias(enabled); }

  int32_t SetShape(int32_t m, int32_t n, int32_t k) { return Set(&Axis::size, m, n, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb);
  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batch) { return request_.given.BatchNum = batch, 0; }

  int32_t SetFixSplit(int32_t m = -1, int32_t n = -1, int32_t k = -1);
  int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0c = -1, int32_t ub = -1, int32_t biasTable = -1);
  int32_t SetTraverse(MatrixTraverse order) { return request_.given.iterateOrder = order == MatrixTraverse::FIRSTN, 0; }
  void SetMatmulConfigParams(const MatmulConfigParams& params);
  void SetMatmulConfigParams(int32_t type = 1, bool cacheUB = false,
                             ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse order = MatrixTraverse::NOSET, bool vectorCopies = false) {
    SetMatmulConfigParams({type, cacheUB, schedule, order, vectorCopies});
  }

  // Our tiling suits every value of these. The documents say that the vendor's ignores the last two as well.
  int32_t SetDequantType(DequantType) { return 0; }
  int32_t SetSparse(bool = false) { return 0; }
  int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }
  int32_t SetSplitRange(int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1, int32_t = -1) {
    return 0;
  }
  bool EnableL1BankConflictOptimise() { return false; }

  int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling) {
    return owners::host::TileMatmul(request_, result_) ? (tiling = result_, 0) : -1;
  }
  template <typename Tiling, typename = decltype(&Tiling::OwnersAssign)>
  int64_t GetTiling(Tiling& tiling) {
    return owners::host::TileMatmul(request_, result_) ? (tiling.OwnersAssign(result_), 0) : -1;
  }
  int32_t GetBaseM() const { return result_.baseM > 0 ? result_.baseM : request_.m.base; }
  int32_t GetBaseN() const { return result_.baseN > 0 ? result_.baseN : request_.n.base; }
  int32_t GetBaseK() const { return result_.baseK > 0 ? result_.baseK : request_.k.base; }

 protected:
  using Axis = owners::host::MatmulRequest::Axis;
  int32_t Set(int32_t Axis::* field, int32_t m, int32_t n, int32_t k) {
    return request_.m.*field = m, request_.n.*field = n, request_.k.*field = k, 0;
  }

  owners::host::MatmulRequest request_;
  AscendC::tiling::TCubeTiling result_;
  PlatformInfo platform_;
};

struct MatmulApiTiling : MatmulApiTilingBase {
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

struct BatchMatmulTiling : MatmulApiTilingBase {
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

struct MultiCoreMatmulTiling : MatmulApiTilingBase {
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t cores) { return request_.cores = cores, 0; }
  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1) { return Set(&Axis::single, m, n, k); }
  int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k) { return Set(&Axis::alignment, m, n, k); }
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1, int32_t minN = -1,
                         int32_t minK = -1) {
    return Set(&Axis::most, maxM, maxN, maxK), Set(&Axis::least, minM, minN, minK);
  }
  void EnableMultiCoreSplitK(bool enabled) { request_.splitK = enabled; }
  void SetSplitK(bool enabled) { EnableMultiCoreSplitK(enabled); }

  int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
    return m = result_.singleCoreM, n = result_.singleCoreN, k = result_.singleCoreK, 0;
  }
  int32_t GetCoreNum(int32_t& cores, int32_t& alongM, int32_t& alongN) const;
};

}  // namespace matmul_tiling

// These raise each size to what the tiling needs.
int32_t MatmulGetTmpBufSizeV2(const AscendC::tiling::TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes);
template <typename Tiling>
int32_t MatmulGetTmpBufSize(Tiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  AscendC::tiling::TCubeTiling plain;
  plain.shareL1Size = tiling.get_shareL1Size();
  plain.shareL0CSize = tiling.get_shareL0CSize();
  plain.shareUbSize = tiling.get_shareUbSize();
  return MatmulGetTmpBufSizeV2(plain, sizes);
}
#define MultiCoreMatmulGetTmpBufSize MatmulGetTmpBufSize
#define MultiCoreMatmulGetTmpBufSizeV2 MatmulGetTmpBufSizeV2
#define BatchMatmulGetTmpBufSize MatmulGetTmpBufSize
#define BatchMatmulGetTmpBufSizeV2 MatmulGetTmpBufSizeV2
