// Fixpipe. It converts a matrix of sums into scratch memory, and lays that out.
#include <string.h>

#include "copy.h"
#include "cube.h"
#include "owners/cube/fixpipe.h"

namespace owners::cube {
namespace {

using AscendC::CO2Layout;

struct Conversion {
  QuantMode_t mode;
  Type from;
  uint32_t bits;
  bool on910B;
};

constexpr Conversion kConversions[] = {
    {NoQuant, Type::kFloat, 32, true},
    {NoQuant, Type::kInt32, 32, true},
    {F322F16, Type::kFloat, 16, true},
    {F322BF16, Type::kFloat, 16, true},
    {DEQF16, Type::kInt32, 16, true},
    {QF322B8_PRE, Type::kFloat, 8, true},
    {REQ8, Type::kInt32, 8, true},
    {QF322FP8_PRE, Type::kFloat, 8, false},
    {QF322HIF8_PRE, Type::kFloat, 8, false},
    {QF322HIF8_PRE_HYBRID, Type::kFloat, 8, false},
    {QS322BF16_PRE, Type::kInt32, 16, false},
    {QF322F16_PRE, Type::kFloat, 16, false},
    {QF322BF16_PRE, Type::kFloat, 16, false},
    {QF322F32_PRE, Type::kFloat, 32, false},
};

bool Converts(QuantMode_t mode, Operand from, Operand to) {
  for (const Conversion& c : kConversions) {
    if (c.mode == WithOneWord(mode) && c.from == from.type && c.bits == to.bits) return c.on910B || OnAscend950();
  }
  return false;
}

// Refusal returns what is wrong with the call, after its name, or null.
const char* Refusal(Operand to, Operand from, const uint8_t* words, const Drain& d) {
  if (!Converts(d.mode, from, to)) return "has a quantPre that does not convert between its two types on this chip";
  if (HasWordForEachColumn(d.mode) && !words)
    return "has a quantPre with a scale for each column, but no tensor of scales";
  if (d.layout == CO2Layout::COLUMN_MAJOR && !OnAscend950()) return "has no COLUMN_MAJOR on ascend910b";
  if (d.dual == 0 || SpaceOf(to.data) != Space::kUB) return nullptr;
  if (d.mode != NoQuant || d.relu || d.layout == CO2Layout::COLUMN_MAJOR)
    return "to both vector cores takes no quantPre, ReLU or COLUMN_MAJOR";
  if (d.dual == 1) return d.m % 2 != 0 ? "to both vector cores needs an even mSize" : nullptr;
  return d.n % 32 != 0 ? "to both vector cores needs an nSize that is a multiple of 32" : nullptr;
}

// Result is a converted matrix, row after row.
struct Result {
  Strided rows;
  uint32_t m, n, size;
};

// Convert leaves `words` alone if its data are null.
void Convert(const Result& result, Bytes sums, bool integers, Bytes words, const Drain& d) {
  for (uint32_t row = 0; row < d.m; row++) {
    for (uint32_t first = 0; first < d.n; first += kRows) {
      const Bytes from = sums + int64_t{kSumRowBytes} * (first / kRows * d.fromColumnStride + row * d.fromRowStride);
      const Bytes to = result.rows[row] + first * result.size;
      const uint32_t count = Min(kRows, d.n - first);
      if (d.mode == NoQuant && !d.relu) {
        MoveBytes(to, from, count * result.size);
        continue;
      }
      const Elements operands[] = {{from, 4}, {words.data ? words + first * 8 : words, 8}};
      FlowElements({to, result.size}, count, operands, words.data ? 2 : 1);
      for (uint32_t i = 0; i < count; i++) {
        const uint64_t word = words.data ? words.As<uint64_t>()[first + i] : d.word;
        const uint32_t bits = Quantize(d.mode, from.As<uint32_t>()[i], integers, word, d.relu);
        memcpy(to.data + i * result.size, &bits, result.size);
      }
    }
  }
}

// LayOut writes the lines of `values`, each with `size` bytes, `stride` bytes apart.
void LayOut(Instruction& drain, uint8_t* to, Strided values, uint32_t lines, uint32_t size, int64_t stride) {
  const Span span = {size, lines, stride};
  CheckOverlap(drain.Name(), span, drain.Where());
  const Output output(drain, to, span);
  for (uint32_t line = 0; line < lines; line++) output.Put(line * stride, values[line], size);
}

void Write(Instruction& drain, uint8_t* to, const Result& r, const Drain& d) {
  const int64_t stride = d.toStride * r.size;
  if (d.layout == CO2Layout::ROW_MAJOR) return LayOut(drain, to, r.rows, r.m, r.n * r.size, stride);
  if (d.layout == CO2Layout::COLUMN_MAJOR) {
    Scratch scratch(size_t{r.m} * r.n * r.size);
    const Strided columns = {scratch.At(), r.m * r.size};
    for (uint32_t row = 0; row < r.m; row++) {
      for (uint32_t i = 0; i < r.n; i++) MoveBytes(columns[i] + row * r.size, r.rows[row] + i * r.size, r.size);
    }
    return LayOut(drain, to, columns, r.n, r.m * r.size, stride);
  }
  // Two columns of fractals merge for 8-bit results, and one may split for floats.
  const uint32_t width = r.size == 1 ? 2 * kRows : d.splitsChannels && r.size == 4 ? kRows / 2 : kRows;
  CheckOverlap(drain.Name(), {r.m * width * r.size, CeilDiv(r.n, width), stride}, drain.Where());
  for (uint32_t first = 0; first < r.n; first += width) {
    const uint32_t size = Min(width, r.n - first) * r.size;
    LayOut(drain, to + first / width * stride, {r.rows.first + first * r.size, r.rows.stride}, r.m, size, size);
  }
}

}  // namespace

Drain DrainOf(const AscendC::FixpipeParamsV220& p, CO2Layout layout, Operand to) {
  Drain drain = {layout,     p.mSize,     p.nSize,  p.srcStride,      p.dstStride,
                 p.quantPre, p.deqScalar, p.reluEn, p.isChannelSplit, p.unitFlag};
  if (layout == CO2Layout::NZ) {
    drain.toStride *= RowElements(to.bits);
  } else {
    drain.count = p.ndNum, drain.fromMatrixStride = p.srcNdStride * kRows, drain.toMatrixStride = p.dstNdStride;
  }
  return drain;
}

void Fixpipe(const char* name, Operand to, Operand from, const uint8_t* words, const Drain& given, Site site) {
  Drain d = given;
  if (!OnCubeCore() || d.m == 0 || d.n == 0 || d.count == 0) return;
  if (from.data && SpaceOf(from.data) != Space::kL0C) {
    return Error(Rule::kBuild, site, "%s needs its source in L0C, but gets it in %s", name, NameOf(SpaceOf(from.data)));
  }
  if (!CheckPath(name, Space::kL0C, SpaceOf(to.data), site) || !CheckRange(name, "nSize", d.n, 4095, site)) return;
  if (to.bits == 4) Unsupported("Fixpipe to 4-bit integers", site);
  if (words == nullptr && HasWordForEachColumn(d.mode)) words = DrainSettings().words;
  if (const char* refusal = Refusal(to, from, words, d)) return Error(Rule::kBuild, site, "%s %s", name, refusal);
  if (d.layout == CO2Layout::NZ) d.n = RoundUp(d.n, d.splitsChannels ? kRows / 2 : kRows);
  if (SpaceOf(to.data) != Space::kUB) d.dual = 0;

  const uint32_t size = to.bits / 8;
  const Span read = {((d.m - 1) * d.fromRowStride + 1) * kSumRowBytes, CeilDiv(d.n, kRows),
                     d.fromColumnStride * kSumRowBytes, d.count, d.fromMatrixStride * kSumRowBytes};
  CountCopy(to.data, from.data, uint64_t{d.m} * d.n * d.count * size);
  const UnitFlags flags(PIPE_FIX, d.unitFlag, from.data, read, site);
  // The pipe has filled the Fixpipe buffer before it goes on.
  if (SpaceOf(words) == Space::kFixpipeBuffer) Barrier(PIPE_FIX);
  Instruction drain(name, PIPE_FIX, site);
  const Bytes sums = drain.ReadLoosely(from.data, read, kSumRowBytes);
  const Bytes columnWords = HasWordForEachColumn(d.mode) ? drain.ReadLoosely(words, {d.n * sizeof(uint64_t)}) : Bytes{};
  Scratch scratch(size_t{d.m} * d.n * size);
  const Result whole = {{scratch.At(), d.n * size}, d.m, d.n, size};
  for (uint32_t matrix = 0; matrix < d.count; matrix++) {
    Convert(whole, sums + matrix * read.repeatStride, from.type == Type::kInt32, columnWords, d);
    Result part = {whole.rows, d.dual == 1 ? d.m / 2 : d.m, d.dual == 2 ? d.n / 2 : d.n, size};
    for (uint32_t half = 0; half < (d.dual == 0 ? 1 : 2); half++) {
      const VectorCoreUB partner(d.dual == 0 ? d.subBlock : half);
      Write(drain, to.data + matrix * d.toMatrixStride * size, part, d);
      part.rows.first = d.dual == 1 ? whole.rows[part.m] : whole.rows.first + part.n * size;
    }
  }
}

DrainState& DrainSettings() {
  static thread_local DrainState state;
  return state;
}

void CopySums(Operand to, Operand from, const AscendC::DataCopyCO12DstParams& p, Site site) {
  if (!OnCubeCore()) return;
  if (p.reluPre > 1 || p.clipReluPre != 0 || p.eltWiseOp != 0)
    Unsupported("DataCopy from L0C with more than a plain ReLU", site);
  const DrainState& state = DrainSettings();
  if (p.nz2ndEn && !state.hasMatrices) {
    Fatal(Rule::kUninitialized, site,
          "DataCopy with nz2ndEn uses a count of matrices that SetFixpipeNz2ndFlag has not set");
  }
  if (p.quantPre >= DEQF16 && !HasWordForEachColumn(p.quantPre) && !state.hasWord) {
    Fatal(Rule::kUninitialized, site, "DataCopy uses a scale that SetFixpipePreQuantFlag has not set");
  }
  Drain d = {p.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ,
             p.mSize,
             p.nSize,
             p.srcStride,
             p.dstStride,
             p.quantPre,
             state.word,
             p.reluPre == 1,
             p.channelSplit,
             p.unitFlag};
  if (p.nz2ndEn) {
    d.count = state.matrices.ndNum, d.toMatrixStride = state.matrices.dstNdStride;
    d.fromMatrixStride = state.matrices.srcNdStride * (OnAscend950() ? 1 : kRows);
  } else if (!OnAscend950()) {
    d.toStride *= RowElements(to.bits);
  }
  Fixpipe("DataCopy", to, from, state.words, d, site);
}

}  // namespace owners::cube
