// Loads of whole fractals.
#include <stdlib.h>
#include <string.h>

#include "copy.h"
#include "cube.h"
#include "owners/cube/load.h"

namespace owners::cube {
namespace {

constexpr uint32_t kMaxSteps = 255;
constexpr int64_t kFractal = kFractalBytes;

// Walk is the way through one side of a load, in fractals: `inner` steps within each of `outer` steps.
struct Walk {
  int64_t start;
  uint32_t inner;
  int64_t innerStride;
  uint32_t outer;
  int64_t outerStride;

  Span Bytes(int64_t unit) const { return {uint64_t(unit), inner, innerStride * unit, outer, outerStride * unit}; }
};

// Move opens both sides of a load, and hands them to `carry`. A unit is a fractal's size.
template <typename Carry>
void Move(const char* name, uint8_t* to, const Walk& written, const uint8_t* from, const Walk& read, int64_t unit,
          Site site, Carry carry) {
  if (!OnCubeCore() || read.inner == 0 || read.outer == 0) return;
  const Space source = SpaceOf(from), target = SpaceOf(to);
  if (unit == kFractal && to && from && !CheckPath(name, source, target, site)) return;
  CheckOverlap(name, written.Bytes(unit), site);
  CountCopy(to, from, unit * read.inner * read.outer);
  Instruction load(name, source == Space::kGM ? PIPE_MTE2 : PIPE_MTE1, site);
  const Bytes values = load.ReadLoosely(from + read.start * unit, read.Bytes(unit));
  carry(load.Write(to, written.Bytes(unit), AlignmentIn(target)), values);
}

// Copy moves runs of fractals that are dense on both sides.
void Copy(const char* name, uint8_t* to, int64_t toStride, const uint8_t* from, const Walk& read, int64_t unit,
          Site site) {
  Move(name, to, {0, read.inner, 1, read.outer, toStride}, from, read, unit, site, [&](Bytes target, Bytes source) {
    for (int64_t i = 0; i < read.outer; i++) {
      MoveBytes(target + i * toStride * unit, source + i * read.outerStride * unit, read.inner * unit);
    }
  });
}

// Transpose turns one square for each outer step, whose inner steps are its fractals.
void Transpose(const char* name, Operand to, const Walk& written, Operand from, const Walk& read, Site site) {
  Move(name, to.data, written, from.data, read, kFractal, site, [&](Bytes target, Bytes source) {
    for (int64_t i = 0; i < read.outer; i++) {
      TransposeSquare({target + i * written.outerStride * kFractal, written.innerStride * kFractal},
                      {source + i * read.outerStride * kFractal, read.innerStride * kFractal}, from.bits);
    }
  });
}

// TransposeAs works on values or on taints. A square's fractals lie below each other, or for 32 bits side by side.
template <typename T>
void TransposeAs(uint8_t* to, int64_t toStride, const uint8_t* from, int64_t fromStride) {
  constexpr uint32_t kSide = SquareSide(8 * sizeof(T)), kWidth = RowElements(8 * sizeof(T));
  for (uint32_t row = 0; row < kSide; row++) {
    for (uint32_t column = 0; column < kSide; column++) {
      const uint8_t* source = from + (column / kRows + row / kWidth) * fromStride + column % kRows * kBlockBytes;
      uint8_t* target = to + (row / kRows + column / kWidth) * toStride + row % kRows * kBlockBytes;
      memcpy(target + column % kWidth * sizeof(T), source + row % kWidth * sizeof(T), sizeof(T));
    }
  }
}

void TransposeNibbles(Strided to, Strided from) {
  for (uint32_t row = 0; row < SquareSide(4); row++) {
    for (uint32_t column = 0; column < SquareSide(4); column += 2) {
      const Bytes low = from[column / kRows] + (column % kRows * kBlockBytes + row / 2), high = low + kBlockBytes;
      const uint32_t shift = row % 2 * 4, pair = (*low.data >> shift & 15) | (*high.data >> shift & 15) << 4;
      Put(to[row / kRows] + (row % kRows * kBlockBytes + column / 2), pair, 1, Either(*low.taint, *high.taint));
    }
  }
}

}  // namespace

void TransposeSquare(Strided to, Strided from, uint32_t bits) {
  if (bits == 4) return TransposeNibbles(to, from);
  const auto transpose = bits == 8 ? TransposeAs<uint8_t> : bits == 16 ? TransposeAs<uint16_t> : TransposeAs<uint32_t>;
  transpose(to.first.data, to.stride, from.first.data, from.stride);
  bool defined = true;
  for (uint32_t i = 0; i < SquareFractals(bits); i++) defined &= TaintOf(from[i], kFractalBytes) == kDefined;
  if (!defined) return transpose(to.first.taint, to.stride, from.first.taint, from.stride);
  for (uint32_t i = 0; i < SquareFractals(bits); i++) SetTaint(to[i], kFractalBytes, kDefined);
}

uint8_t* ScalesOf(const uint8_t* operand) {
  return LocalPointer(LocalAddress(operand) / 16,
                      SpaceOf(operand) == Space::kL0A ? Space::kL0AScales : Space::kL0BScales);
}

void Load(Operand to, Operand from, const AscendC::LoadData2DParams& p, Site site) {
  const Walk read = {p.startIndex, 1, 1, p.repeatTimes, p.addrMode ? -p.srcStride : p.srcStride};
  if (!p.ifTranspose || !IsLocal(from.data))
    return Copy("LoadData", to.data, p.dstGap + 1, from.data, read, kFractal, site);
  if (from.bits != 16)
    return Error(Rule::kBuild, site, "LoadData with LoadData2DParams transposes only types of 16 bits");
  Transpose("LoadData", to, {0, 1, 1, p.repeatTimes, p.dstGap + 1}, from, read, site);
}

void Load(Operand to, Operand from, const AscendC::LoadData2DParamsV2& p, Site site) {
  if (!OnCubeCore()) return;
  if (!OnAscend950()) return Error(Rule::kBuild, site, "ascend910b has no LoadData with LoadData2DParamsV2");
  if (IsLocal(from.data) && !(CheckRange("LoadData", "mStep", p.mStep, kMaxSteps, site) &&
                              CheckRange("LoadData", "kStep", p.kStep, kMaxSteps, site)))
    return;
  Walk read = {int64_t{p.kStartPosition} * abs(p.srcStride) + p.mStartPosition, p.mStep, 1, p.kStep, p.srcStride};
  if (!p.ifTranspose || !IsLocal(from.data))
    return Copy("LoadData", to.data, p.dstStride, from.data, read, kFractal, site);
  // A square is this many fractals high and wide.
  const uint32_t high = SquareSide(from.bits) / kRows, wide = SquareSide(from.bits) / RowElements(from.bits);
  if (p.mStep % high != 0 || p.kStep % wide != 0) {
    return Error(Rule::kMisaligned, site,
                 "LoadData transposes %u-bit elements only with %s a multiple of %u, but gets %u", from.bits,
                 wide > 1 ? "kStep" : "mStep", high * wide, wide > 1 ? p.kStep : p.mStep);
  }
  const Walk written = {0, p.kStep / wide * high, 1, p.mStep / high * wide, p.dstStride};
  Move("LoadData", to.data, written, from.data, read, kFractal, site, [&](Bytes target, Bytes source) {
    for (int64_t m = 0; m < p.mStep / high; m++) {
      for (int64_t k = 0; k < p.kStep / wide; k++) {
        TransposeSquare(
            {target + (m * wide * p.dstStride + k * high) * kFractal, (wide > 1 ? p.dstStride : 1) * kFractal},
            {source + (k * wide * p.srcStride + m * high) * kFractal, (wide > 1 ? p.srcStride : 1) * kFractal},
            from.bits);
      }
    }
  });
}

void LoadScales(Operand to, Operand from, const AscendC::LoadData2DMxParams& p, Site site) {
  if (!OnAscend950()) return;
  const Walk read = {p.xStartPosition * p.srcStride + p.yStartPosition, p.yStep, 1, p.xStep, p.srcStride};
  Copy("LoadData", ScalesOf(to.data), p.dstStride, from.data, read, kBlockBytes, site);
}

void LoadSparse(Operand to, Operand from, Operand indices, const AscendC::LoadData2DParams& p, Site site) {
  constexpr const char* kName = "LoadDataWithSparse";
  if (!OnCubeCore()) return;
  if (OnAscend950()) return Error(Rule::kBuild, site, "ascend950 has no %s", kName);
  if (from.type != Type::kInt8 || SpaceOf(from.data) != Space::kL1 || SpaceOf(indices.data) != Space::kL1 ||
      SpaceOf(to.data) != Space::kL0B) {
    return Error(Rule::kBuild, site, "%s loads only int8_t, from L1 into L0B", kName);
  }
  const Walk read = {p.startIndex, 1, 1, p.repeatTimes, 1};
  Copy(kName, to.data, 1, from.data, read, kFractal, site);
  Copy(kName, IndicesOf(to.data), 1, indices.data, read, kFractal / kIndicesInByte, site);
}

void LoadTransposed(Operand to, Operand from, const AscendC::LoadData2dTransposeParams& p, Site site) {
  const uint16_t square = SquareFractals(from.bits);
  LoadTransposed(to, from,
                 AscendC::LoadData2dTransposeParamsV2(p.startIndex * square, p.repeatTimes, p.srcStride * square,
                                                      p.dstGap, p.dstFracGap, 0, p.addrMode),
                 site);
}

void LoadTransposed(Operand to, Operand from, const AscendC::LoadData2dTransposeParamsV2& p, Site site) {
  if (OnCubeCore() && SpaceOf(to.data) == Space::kL0A && (OnAscend950() || from.bits == 4)) {
    return Error(Rule::kBuild, site, "on this chip, LoadDataWithTranspose loads %u-bit elements only into L0B",
                 from.bits);
  }
  const uint32_t square = SquareFractals(from.bits);
  Transpose("LoadDataWithTranspose", to, {0, square, p.dstFracGap + 1, p.repeatTimes, p.dstGap + 1}, from,
            {p.startIndex, square, p.srcFracGap + 1, p.repeatTimes, p.addrMode ? -p.srcStride : p.srcStride}, site);
}

void Fill(Operand to, const AscendC::InitConstValueParams<uint64_t>& p, Site site) {
  if (!OnCubeCore() || p.repeatTimes == 0 || p.blockNum == 0) return;
  const Space space = SpaceOf(to.data);
  if (to.data && space != Space::kL1 && (OnAscend950() || (space != Space::kL0A && space != Space::kL0B))) {
    return Error(Rule::kBuild, site, "on this chip, Fill with InitConstValueParams does not fill %s", NameOf(space));
  }
  const uint32_t unit = AlignmentIn(space), element = CeilDiv(to.bits, 8);
  const Span span = {p.blockNum * unit, p.repeatTimes, (p.blockNum + p.dstGap) * unit};
  Instruction fill("Fill", space == Space::kL1 ? PIPE_MTE2 : PIPE_MTE1, site);
  const Strided target = {fill.Write(to.data, span, unit), span.blockStride};
  for (uint32_t at = 0; at < span.size; at += element) Put(target.first + at, p.initValue, element, kDefined);
  for (uint32_t i = 1; i < span.blocks; i++) MoveBytes(target[i], target.first, span.size);
}

}  // namespace owners::cube
