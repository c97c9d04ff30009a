// Copies into the fractal layout, and into the bias table.
#include <string.h>

#include "copy.h"
#include "cube.h"
#include "owners/cube/copy.h"
#include "owners/cube/product.h"

namespace owners {

void CopyToNz(const LocalView& to, const uint8_t* from, uint32_t size, const NzCopy& c, Site site) {
  // A copy from UB is the vector core's, and one from GM that of the core whose memory it fills.
  const bool fromUB = IsLocal(from);
  if (fromUB ? OnCubeCore() : !CoreFills(to.data, to.position == AscendC::TPosition::TSCM)) return;
  if (c.count == 0 || c.rows == 0 || c.columns == 0) return;
  if (!CheckRange("DataCopy", "ndNum", c.count, 4095, site) || !CheckRange("DataCopy", "nValue", c.rows, 16384, site))
    return;
  if (c.transposed && !OnAscend950()) return Error(Rule::kBuild, site, "ascend910b has no DataCopy from DN to NZ");
  Instruction copy("DataCopy", fromUB ? PIPE_MTE3 : PIPE_MTE2, site);
  const uint64_t rowBytes = uint64_t{c.columns} * size;
  const int64_t lineStride = c.fromLineStride * size;
  const Span read = c.transposed ? Span{c.rows * size, c.columns, lineStride} : Span{rowBytes, c.rows, lineStride};
  const Span written = {kBlockBytes, c.rows, c.toRowStride * kBlockBytes, cube::CeilDiv(rowBytes, kBlockBytes),
                        c.toColumnStride * kBlockBytes};
  CheckOverlap("DataCopy", written, site);
  CountCopy(to.data, from, rowBytes * c.rows * c.count);
  for (uint64_t matrix = 0; matrix < c.count; matrix++) {
    const Bytes source = copy.Read(from + matrix * c.fromMatrixStride * size, read);
    const Bytes target = copy.Write(to.data + matrix * c.toMatrixStride * size, written);
    // The end of a row's last block is zero.
    cube::Scratch row(written.repeats * kBlockBytes);
    for (uint32_t r = 0; r < c.rows; r++) {
      if (!c.transposed) MoveBytes(row.At(), source + r * lineStride, rowBytes);
      for (uint32_t column = 0; c.transposed && column < c.columns; column++) {
        MoveBytes(row.At(column * size), source + (column * lineStride + r * size), size);
      }
      for (uint32_t block = 0; block < written.repeats; block++) {
        const Bytes place = target + (r * written.blockStride + block * written.repeatStride),
                    values = row.At(block * kBlockBytes);
        memcpy(place.data, values.data, kBlockBytes);
        memcpy(place.taint, values.taint, kBlockBytes);
      }
    }
  }
}

void cube::CopyBias(uint8_t* to, Operand from, const AscendC::DataCopyParams& params, Site site) {
  if (!OnCubeCore() || params.blockCount == 0 || params.blockLen == 0) return;
  if (SpaceOf(to) != Space::kBiasTable ||
      (from.type != Type::kHalf && (from.type != Type::kBfloat16 || !OnAscend950()))) {
    return Error(
        Rule::kBuild, site,
        "DataCopy changes the type only from half, or on ascend950 from bfloat16_t, to floats in the bias table");
  }
  const Transfer t = ByBlocksWithin(to, from.data, params, site, 2);
  Instruction copy(t.name, PIPE_MTE1, site);
  CountCopy(to, from.data, t.size * t.blocks);
  const Strided source = {copy.ReadLoosely(t.from, {t.size, t.blocks, t.fromStride}), t.fromStride};
  const Strided target = {copy.Write(to, {2 * t.size, t.blocks, t.toStride}, AlignmentIn(Space::kBiasTable)),
                          t.toStride};
  for (uint32_t block = 0; block < t.blocks; block++) {
    const Elements narrow = {source[block], 2};
    FlowElements({target[block], 4}, t.size / 2, &narrow, 1);
    Decode(target[block].As<float>(), source[block].data, t.size / 2, from.type);
  }
}

}  // namespace owners
