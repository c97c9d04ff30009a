// Fixpipe, which takes sums out of L0C, converts them and changes their layout.
#pragma once

#include "owners/cube/quantize.h"

namespace AscendC {

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

// The position of the destination says whether it is in UB.
struct FixpipeConfig {
  constexpr FixpipeConfig(CO2Layout format, bool isToUB = false) : format(format), isToUB(isToUB) {}
  CO2Layout format;
  bool isToUB;
};
inline constexpr FixpipeConfig CFG_NZ = CO2Layout::NZ, CFG_ROW_MAJOR = CO2Layout::ROW_MAJOR,
                               CFG_COLUMN_MAJOR = CO2Layout::COLUMN_MAJOR;

namespace Impl {
inline constexpr FixpipeConfig CFG_ROW_MAJOR_UB = {CO2Layout::ROW_MAJOR, true}, CFG_NZ_UB = {CO2Layout::NZ, true};
}

struct FixpipeParamsV220 {
  FixpipeParamsV220() {}
  FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride, bool reluEn,
                    QuantMode_t quantPre = NoQuant, uint64_t deqScalar = 0, uint16_t ndNum = 1,
                    uint16_t srcNdStride = 0, uint16_t dstNdStride = 0, uint8_t unitFlag = 0,
                    bool isChannelSplit = false)
      : nSize(nSize),
        mSize(mSize),
        srcStride(srcStride),
        dstStride(dstStride),
        reluEn(reluEn),
        quantPre(quantPre),
        deqScalar(deqScalar),
        ndNum(ndNum),
        srcNdStride(srcNdStride),
        dstNdStride(dstNdStride),
        unitFlag(unitFlag),
        isChannelSplit(isChannelSplit) {}

  uint16_t nSize = 0, mSize = 0, srcStride = 0;
  uint32_t dstStride = 0;
  bool reluEn = false;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint16_t ndNum = 1, srcNdStride = 0, dstNdStride = 0;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};

struct Nz2NdParams {
  Nz2NdParams() {}
  Nz2NdParams(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride)
      : ndNum(ndNum), srcNdStride(srcNdStride), dstNdStride(dstNdStride) {}
  Nz2NdParams(bool nz2ndEn, uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride, uint16_t originalNSize)
      : ndNum(ndNum),
        srcNdStride(srcNdStride),
        dstNdStride(dstNdStride),
        nz2ndEn(nz2ndEn),
        originalNSize(originalNSize) {}

  uint16_t ndNum = 1, srcNdStride = 0;
  uint32_t dstNdStride = 0;
  // Only FixpipeParams has a use for these.
  bool nz2ndEn = false;
  uint16_t originalNSize = 0;
};

struct QuantParams {
  QuantParams(QuantMode_t quantPre = NoQuant, uint64_t deqScalar = 0) : quantPre(quantPre), deqScalar(deqScalar) {}

  QuantMode_t quantPre;
  uint64_t deqScalar;
};

// The oldest form. A burst is a column of fractals, its length counts 32 bytes, and the strides are gaps.
template <typename = int32_t>
struct FixpipeParams {
  FixpipeParams(uint16_t cburstNum = 1, uint16_t burstLen = 1, uint16_t srcStride = 0, uint32_t dstStride = 0)
      : cburstNum(cburstNum), burstLen(burstLen), srcStride(srcStride), dstStride(dstStride) {}

  uint16_t cburstNum, burstLen, srcStride;
  uint32_t dstStride;
  QuantParams quantParams;
  Nz2NdParams nz2ndParams;
  bool reluEn = false;
  uint8_t unitFlag = 0;
};

struct Nz2DnParams {
  Nz2DnParams() {}
  Nz2DnParams(uint16_t dnNum, uint16_t srcNzMatrixStride, uint32_t dstDnMatrixStride, uint16_t srcNzC0Stride)
      : dnNum(dnNum),
        srcNzMatrixStride(srcNzMatrixStride),
        dstDnMatrixStride(dstDnMatrixStride),
        srcNzC0Stride(srcNzC0Stride) {}

  uint16_t dnNum = 1, srcNzMatrixStride = 0;
  uint32_t dstDnMatrixStride = 0;
  uint16_t srcNzC0Stride = 0;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  FixpipeParamsArch3510() {}
  FixpipeParamsArch3510(uint16_t nSize, uint16_t mSize, uint16_t srcStride, uint32_t dstStride)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride) {}

  uint16_t nSize = 0, mSize = 0, srcStride = 0;
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint8_t unitFlag = 0, dualDstCtl = 0;
  bool reluEn = false, subBlockId = false, isChannelSplit = false;
  std::conditional_t<format == CO2Layout::NZ, uint8_t,
                     std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>
      params = {};
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
  using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

struct DataCopyCO12DstParams {
  DataCopyCO12DstParams() {}
  DataCopyCO12DstParams(uint16_t nSize, uint16_t mSize, uint32_t dstStride, uint16_t srcStride, QuantMode_t quantPre,
                        uint8_t reluPre, bool channelSplit, bool nz2ndEn)
      : nSize(nSize),
        mSize(mSize),
        dstStride(dstStride),
        srcStride(srcStride),
        quantPre(quantPre),
        reluPre(reluPre),
        channelSplit(channelSplit),
        nz2ndEn(nz2ndEn) {}

  uint16_t nSize = 0, mSize = 0;
  uint32_t dstStride = 0;
  uint16_t srcStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0, sid = 0, unitFlag = 0, clipReluPre = 0, eltWiseOp = 0;
  bool channelSplit = false, nz2ndEn = false;
};

}  // namespace AscendC

namespace owners::cube {

// Drain is what all forms of Fixpipe come down to. Strides count rows of 16 sums in L0C, and elements outside it.
struct Drain {
  AscendC::CO2Layout layout;
  uint32_t m, n, fromColumnStride;
  uint64_t toStride;
  QuantMode_t mode;
  uint64_t word;
  bool relu, splitsChannels;
  uint8_t unitFlag;
  uint32_t count = 1, fromMatrixStride = 0;
  uint64_t toMatrixStride = 0;
  uint32_t fromRowStride = 1;
  // With 1, each vector core gets half of the rows, and with 2 half of the columns. With 0, `subBlock` gets all.
  uint8_t dual = 0, subBlock = 0;
};

Drain DrainOf(const AscendC::FixpipeParamsV220& params, AscendC::CO2Layout layout, Operand to);

template <AscendC::CO2Layout format>
Drain DrainOf(const AscendC::FixpipeParamsArch3510<format>& p, AscendC::CO2Layout, Operand) {
  Drain drain = {format,     p.mSize,     p.nSize,  p.srcStride,      p.dstStride,
                 p.quantPre, p.deqScalar, p.reluEn, p.isChannelSplit, p.unitFlag};
  drain.dual = p.dualDstCtl, drain.subBlock = p.subBlockId;
  if constexpr (format == AscendC::CO2Layout::ROW_MAJOR) {
    drain.count = p.params.ndNum, drain.fromMatrixStride = p.params.srcNdStride,
    drain.toMatrixStride = p.params.dstNdStride;
  } else if constexpr (format == AscendC::CO2Layout::COLUMN_MAJOR) {
    drain.count = p.params.dnNum, drain.fromMatrixStride = p.params.srcNzMatrixStride;
    drain.toMatrixStride = p.params.dstDnMatrixStride, drain.fromRowStride = p.params.srcNzC0Stride;
  }
  return drain;
}

template <typename S>
Drain DrainOf(const AscendC::FixpipeParams<S>& p, AscendC::CO2Layout, Operand to) {
  const AscendC::Nz2NdParams& nd = p.nz2ndParams;
  const uint16_t m = p.burstLen / 2;
  return DrainOf(AscendC::FixpipeParamsV220(
                     nd.nz2ndEn ? nd.originalNSize : 16 * p.cburstNum, m, 16 * p.srcStride + RoundUp(m, 16),
                     p.dstStride + (nd.nz2ndEn ? 0 : p.burstLen * to.bits / 32), p.reluEn, p.quantParams.quantPre,
                     p.quantParams.deqScalar, nd.ndNum, nd.srcNdStride, nd.dstNdStride, p.unitFlag),
                 nd.nz2ndEn ? AscendC::CO2Layout::ROW_MAJOR : AscendC::CO2Layout::NZ, to);
}

// `words` holds one for each column, in L1 or in the Fixpipe buffer. If it is null, SetFixPipeConfig gives them.
void Fixpipe(const char* name, Operand to, Operand from, const uint8_t* words, const Drain& drain, Site site);

// DrainState holds the registers that DataCopy from L0C reads.
struct DrainState {
  bool hasMatrices = false, hasWord = false;
  AscendC::Nz2NdParams matrices;
  uint64_t word = 0;
  const uint8_t* words = nullptr;
};
DrainState& DrainSettings();
void CopySums(Operand to, Operand from, const AscendC::DataCopyCO12DstParams& params, Site site);
void ClearUnitFlags();

}  // namespace owners::cube

namespace AscendC {

#define OWNERS_FIXPIPE(Destination, ...)                                                                       \
  template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR, typename S = uint64_t>        \
  void Fixpipe(const Destination<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& words,              \
               const __VA_ARGS__& params, OWNERS_SITE) {                                                       \
    const owners::cube::Operand to = owners::cube::OperandOf(dst);                                             \
    owners::cube::Fixpipe("Fixpipe", to, owners::cube::OperandOf(src), words.Data(),                           \
                          owners::cube::DrainOf(params, config.format, to), site);                             \
  }                                                                                                            \
  template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>                               \
  void Fixpipe(const Destination<T>& dst, const LocalTensor<U>& src, const __VA_ARGS__& params, OWNERS_SITE) { \
    Fixpipe<T, U, config>(dst, src, LocalTensor<uint64_t>(), params, site);                                    \
  }
OWNERS_FIXPIPE(GlobalTensor, FixpipeParamsV220)
OWNERS_FIXPIPE(LocalTensor, FixpipeParamsV220)
#if __NPU_ARCH__ == 3510
OWNERS_FIXPIPE(GlobalTensor, FixpipeParamsArch3510<config.format>)
OWNERS_FIXPIPE(LocalTensor, FixpipeParamsArch3510<config.format>)
#else
OWNERS_FIXPIPE(GlobalTensor, FixpipeParams<U>)
OWNERS_FIXPIPE(LocalTensor, FixpipeParams<U>)
#endif
#undef OWNERS_FIXPIPE

template <typename T, typename U, template <typename> class Destination>
void DataCopy(const Destination<T>& dst, const LocalTensor<U>& src, const DataCopyCO12DstParams& params, OWNERS_SITE) {
  owners::cube::CopySums(owners::cube::OperandOf(dst), owners::cube::OperandOf(src), params, site);
}

inline void SetFixpipeNz2ndFlag(uint16_t count, uint16_t srcStride, uint32_t dstStride) {
  owners::cube::DrainSettings().hasMatrices = true;
  owners::cube::DrainSettings().matrices = {count, srcStride, dstStride};
}

inline void SetNdParaImpl(uint64_t packed) { SetFixpipeNz2ndFlag(packed, packed >> 16, packed >> 32); }

inline void SetFixpipePreQuantFlag(uint64_t word) {
  owners::cube::DrainSettings().hasWord = true;
  owners::cube::DrainSettings().word = word;
}

template <typename T, bool setRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& words, bool clearUnitFlags = false) {
  if (!setRelu) owners::cube::DrainSettings().words = words.Data();
  if (clearUnitFlags) owners::cube::ClearUnitFlags();
}

template <typename T>
void SetFixPipeConfig(const LocalTensor<T>& /*reserved*/, const LocalTensor<T>& words, bool clearUnitFlags = false) {
  SetFixPipeConfig(words, clearUnitFlags);
}

}  // namespace AscendC
