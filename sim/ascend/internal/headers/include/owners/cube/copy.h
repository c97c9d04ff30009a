// Copies that change the layout of a matrix, and the other forms of DataCopy that only the cube unit has.
#pragma once

#include "owners/core/copy.h"
#include "owners/cube/operand.h"

enum pad_t { PAD_NONE };

namespace owners {

// These fields are wider on the 950.
using MatrixLength = std::conditional_t<kBuiltFor == Chip::kAscend950, uint32_t, uint16_t>;
using MatrixStride = std::conditional_t<kBuiltFor == Chip::kAscend950, uint64_t, uint16_t>;

// NzCopy cuts each row of `count` matrices into blocks of 32 bytes, and lays the blocks out in columns.
struct NzCopy {
  uint32_t count, rows, columns;
  // These count elements.
  uint64_t fromMatrixStride, fromLineStride;
  // These count blocks, but the last one elements.
  uint32_t toColumnStride, toRowStride, toMatrixStride;
  // Whether the lines of the source are the columns of the matrix.
  bool transposed;
};
void CopyToNz(const LocalView& to, const uint8_t* from, uint32_t elementSize, const NzCopy& copy, Site site);

namespace cube {
// CopyBias fills the bias table with floats, from a type of 16 bits.
void CopyBias(uint8_t* to, Operand from, const AscendC::DataCopyParams& params, Site site);
}  // namespace cube

}  // namespace owners

namespace AscendC {

struct Nd2NzParams {
  Nd2NzParams() {}
  Nd2NzParams(uint16_t ndNum, uint16_t nValue, owners::MatrixLength dValue, owners::MatrixStride srcNdMatrixStride,
              owners::MatrixStride srcDValue, uint16_t dstNzC0Stride, uint16_t dstNzNStride,
              owners::MatrixLength dstNzMatrixStride)
      : ndNum(ndNum),
        nValue(nValue),
        dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride),
        srcDValue(srcDValue),
        dstNzC0Stride(dstNzC0Stride),
        dstNzNStride(dstNzNStride),
        dstNzMatrixStride(dstNzMatrixStride) {}

  uint16_t ndNum = 0, nValue = 0;
  owners::MatrixLength dValue = 0;
  owners::MatrixStride srcNdMatrixStride = 0, srcDValue = 0;
  uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
  owners::MatrixLength dstNzMatrixStride = 0;
};

struct Dn2NzParams {
  Dn2NzParams() {}
  Dn2NzParams(uint16_t dnNum, uint16_t nValue, uint32_t dValue, uint64_t srcDnMatrixStride, uint64_t srcDValue,
              uint16_t dstNzC0Stride, uint16_t dstNzNStride, uint32_t dstNzMatrixStride)
      : dnNum(dnNum),
        nValue(nValue),
        dValue(dValue),
        srcDnMatrixStride(srcDnMatrixStride),
        srcDValue(srcDValue),
        dstNzC0Stride(dstNzC0Stride),
        dstNzNStride(dstNzNStride),
        dstNzMatrixStride(dstNzMatrixStride) {}

  uint16_t dnNum = 0, nValue = 0;
  uint32_t dValue = 0;
  uint64_t srcDnMatrixStride = 0, srcDValue = 0;
  uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
  uint32_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  Nz2NdParamsFull() {}
  Nz2NdParamsFull(uint16_t ndNum, uint16_t nValue, uint16_t dValue, uint16_t srcNdMatrixStride, uint16_t srcNStride,
                  uint16_t dstDStride, uint16_t dstNdMatrixStride)
      : ndNum(ndNum),
        nValue(nValue),
        dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride),
        srcNStride(srcNStride),
        dstDStride(dstDStride),
        dstNdMatrixStride(dstNdMatrixStride) {}

  uint16_t ndNum = 1, nValue = 0, dValue = 0, srcNdMatrixStride = 1, srcNStride = 0, dstDStride = 0,
           dstNdMatrixStride = 1;
};

enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

struct DataCopyEnhancedParams {
  DataCopyEnhancedParams(BlockMode blockMode = {}, DeqScale deqScale = {}, uint64_t deqValue = 0,
                         uint8_t sidStoreMode = 0, bool isRelu = false, pad_t padMode = PAD_NONE, uint64_t padValue = 0)
      : blockMode(blockMode),
        deqScale(deqScale),
        deqValue(deqValue),
        sidStoreMode(sidStoreMode),
        isRelu(isRelu),
        padMode(padMode),
        padValue(padValue) {}

  BlockMode blockMode;
  DeqScale deqScale;
  uint64_t deqValue;
  uint8_t sidStoreMode;
  bool isRelu;
  pad_t padMode;
  uint64_t padValue, deqTensorAddr = 0;
};

// This form serves older chips. Libraries for several chips name it in code that ours never run.
template <typename Destination, typename Source>
void DataCopy(const Destination&, const Source&, const DataCopyParams&, const DataCopyEnhancedParams&, OWNERS_SITE) {
  owners::Unsupported("DataCopy with DataCopyEnhancedParams", site);
}

template <typename T, bool enableSmallC0 = false, template <typename> class Source>
void DataCopy(const LocalTensor<T>& dst, const Source<T>& src, const Nd2NzParams& p, OWNERS_SITE) {
  if (enableSmallC0 && p.dValue <= 4) owners::Unsupported("DataCopy with enableSmallC0", site);
  owners::CopyToNz(dst.View(), src.Data(), sizeof(T),
                   {p.ndNum, p.nValue, p.dValue, p.srcNdMatrixStride, p.srcDValue, p.dstNzC0Stride, p.dstNzNStride,
                    p.dstNzMatrixStride, false},
                   site);
}

template <typename T, bool enableSmallC0 = false>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Dn2NzParams& p, OWNERS_SITE) {
  if (enableSmallC0 && p.dValue <= 4) owners::Unsupported("DataCopy with enableSmallC0", site);
  owners::CopyToNz(dst.View(), src.Data(), sizeof(T),
                   {p.dnNum, p.nValue, p.dValue, p.srcDnMatrixStride, p.srcDValue, p.dstNzC0Stride, p.dstNzNStride,
                    p.dstNzMatrixStride, true},
                   site);
}

// From UB, each column of fractals, 16 elements wide, is one copy. The source's matrices lie whole fractals apart.
template <typename T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& p, OWNERS_SITE) {
  constexpr uint32_t kWidth = 16, kRowBytes = kWidth * sizeof(T);
  for (uint32_t matrix = 0; matrix < p.ndNum; matrix++) {
    for (uint32_t column = 0; column < p.dValue; column += kWidth) {
      const uint32_t size = (p.dValue - column < kWidth ? p.dValue - column : kWidth) * sizeof(T);
      owners::CopyOut({"DataCopy", dst[matrix * p.dstNdMatrixStride + column].Data(),
                       src[matrix * p.srcNdMatrixStride * kWidth * kWidth + column * p.srcNStride].Data(), size,
                       p.nValue, owners::BytesOf<T>(p.dstDStride), kRowBytes},
                      site);
    }
  }
}

// Equal types come here only if a kernel names both.
template <typename T, typename U>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const DataCopyParams& params, OWNERS_SITE) {
  if constexpr (sizeof(T) == sizeof(U)) {
    DataCopy(dst, src.template ReinterpretCast<T>(), params, site);
  } else {
    owners::cube::CopyBias(dst.Data(), owners::cube::OperandOf(src), params, site);
  }
}

template <typename T, uint8_t subBlockId = 0>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OWNERS_SITE) {
  owners::CopyWithin(owners::ByCount<T>(dst.Data(), src.Data(), count), site, subBlockId);
}

template <typename T, uint8_t subBlockId = 0>
void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OWNERS_SITE) {
  owners::CopyWithin(owners::ByBlocksWithin(dst.Data(), src.Data(), params, site), site, subBlockId);
}

}  // namespace AscendC
