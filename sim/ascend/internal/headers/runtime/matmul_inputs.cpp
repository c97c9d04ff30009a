// How Matmul reads its operands, and multiplies them.
#include "cores.h"
#include "matmul.h"

namespace owners::cube {
namespace {

constexpr int64_t kScaleGroup = 32, kScalePair = 2;

// Matrix is a decoded window. One undefined element spoils all that its row of A, or its column of B, is summed into.
struct Matrix {
  Matrix(int64_t rows, int64_t columns)
      : rows(rows), columns(columns), values(rows * columns), rowTaints(rows), columnTaints(columns) {}
  float* Floats() { return reinterpret_cast<float*>(values.data()); }

  int64_t rows, columns;
  std::vector<uint32_t> values;
  std::vector<Taint> rowTaints, columnTaints;
};

void DecodeBits(uint32_t* to, const uint8_t* from, uint32_t count, Type type) {
  IsInteger(type) ? Decode(reinterpret_cast<int32_t*>(to), from, count, type)
                  : Decode(reinterpret_cast<float*>(to), from, count, type);
}

Bytes Fetch(Instruction& read, const MatmulOperand& operand, const uint8_t* pointer, const Span& span) {
  if (!operand.sent.data) return read.Read(pointer, span, 1);
  const int64_t start = pointer - operand.data, end = start + (span.blocks - 1) * span.blockStride + span.size;
  if (end > operand.sentSize) {
    Fatal(Rule::kOutOfBounds, read.Where(), "%s needs %lld bytes of an operand in UB, whose tensor has %u", read.Name(),
          static_cast<long long>(end), operand.sentSize);
  }
  return operand.sent + start;
}

// Load decodes a window of a matrix into `to`, from a row and a column on.
void Load(const MatmulOperand& operand, const Layout& layout, Range rows, Range columns, Matrix& to, int64_t firstRow,
          int64_t firstColumn, Call call) {
  const pipe_t pipe = ReadingPipe(layout.data);
  if (pipe == PIPE_MTE1) AlsoOrders(PIPE_MTE2, PIPE_MTE1);
  Instruction read(call.name, pipe, call.site);
  const bool transposed = layout.transposed;
  const int64_t lineStep = transposed ? 1 : to.columns, step = transposed ? to.columns : 1;
  uint32_t* const origin = to.values.data() + firstRow * to.columns + firstColumn;
  Taint* const lineTaints = transposed ? &to.columnTaints[firstColumn] : &to.rowTaints[firstRow];
  Taint* const crossTaints = transposed ? &to.rowTaints[firstRow] : &to.columnTaints[firstColumn];
  std::vector<uint32_t> decoded(transposed ? rows.size : 0);
  layout.ForStrips(transposed ? columns : rows, transposed ? rows : columns,
                   [&](const uint8_t* pointer, const Span& span, Range part) {
                     const Bytes strip = Fetch(read, operand, pointer, span);
                     for (int64_t line = 0; line < span.blocks; line++) {
                       const Bytes from = strip + line * span.blockStride;
                       uint32_t* const first = origin + line * lineStep + part.start * step;
                       DecodeBits(transposed ? decoded.data() : first, from.data, part.size, layout.type);
                       for (int64_t i = 0; transposed && i < part.size; i++) first[i * step] = decoded[i];
                       if (TaintOf(from, span.size) == kDefined) continue;
                       for (int64_t i = 0; i < part.size; i++) {
                         const Taint taint = TaintOf(from + layout.BytesOf(i), Max(layout.BytesOf(1), 1));
                         lineTaints[line] = Either(lineTaints[line], taint);
                         crossTaints[part.start + i] = Either(crossTaints[part.start + i], taint);
                       }
                     }
                   });
}

Matrix Load(const MatmulOperand& operand, const Layout& layout, Range rows, Range columns, Call call) {
  Matrix matrix(rows.size, columns.size);
  Load(operand, layout, rows, columns, matrix, 0, 0, call);
  return matrix;
}

// The rows of a fractal matrix in L1 are padded to 16, and 8-bit ones along K to 32.
Layout LayoutInL1(const uint8_t* data, Type type, int64_t rows, bool rowsAreK, bool transposed) {
  return Layout::Fractal(data, type, FractalWidth(type),
                         RoundUp(rows, rowsAreK ? Max(FractalWidth(type), kFractalSide) : kFractalSide), transposed);
}

// LoadByCallback has the kernel bring each block to L1. It lies at the end of the room that is free.
Matrix LoadByCallback(const MatmulState& state, const MatmulOperand& operand, const Tile& tile, Call call) {
  constexpr uint32_t kBlockRoom = 64 << 10;
  const bool left = &operand == &state.a;
  const auto& tiling = state.tiling;
  const uint32_t address =
      (currentPipe ? currentPipe->State(Space::kL1).end : Capacity(Space::kL1)) - (CurrentSubBlock() + 1) * kBlockRoom;
  const AscendC::LocalTensor<int8_t> block(
      LocalView{LocalPointer(address, Space::kL1), kBlockRoom, AscendC::TPosition::A1});
  Matrix matrix(left ? tile.m.size : tile.k.size, left ? tile.k.size : tile.n.size);
  for (int64_t done = 0; done < tile.k.size; done += tiling.baseK) {
    const int64_t depth = Min(tiling.baseK, tile.k.size - done), index = (tile.k.start + done) / tiling.baseK;
    const int64_t rows = left ? tile.m.size : depth, columns = left ? depth : tile.n.size;
    const pipe_t reader = ReadingPipe(block.Data());
    AlsoOrders(reader, PIPE_MTE2);
    {
      const AsCubeCore cube;
      ForThisCore(operand.copyIn)(block, operand.data, left ? tile.m.start / tiling.baseM : index,
                                  left ? index : tile.n.start / tiling.baseN, rows, columns, state.userInfo,
                                  state.userData);
    }
    AlsoOrders(PIPE_MTE2, reader);
    const Layout layout = LayoutInL1(block.Data(), operand.type, operand.transposed ? columns : rows,
                                     left == operand.transposed, operand.transposed);
    Load({}, layout, {0, rows}, {0, columns}, matrix, left ? 0 : done, left ? done : 0, call);
  }
  return matrix;
}

// Scale multiplies A's rows or B's columns by a power of two for each 32 elements of K. Scales lie in pairs along K.
void Scale(const MatmulState& state, bool left, const Tile& tile, Matrix& matrix, Call call) {
  const MatmulOperand& scale = left ? state.scaleA : state.scaleB;
  const Range lines = left ? tile.m : tile.n;
  const bool local = IsLocal(scale.data);
  const int64_t lineCount = left ? (local ? state.single.m : state.wholeM) : (local ? state.single.n : state.wholeN);
  const int64_t pairCount = Count(local  ? state.single.k
                                  : left ? state.wholeKa
                                         : state.wholeKb,
                                  kScaleGroup * kScalePair);
  const Range pairs = {tile.k.start / (kScaleGroup * kScalePair), Count(tile.k.size, kScaleGroup * kScalePair)};
  const auto padded = [&](int64_t size) -> int64_t { return local ? RoundUp(size) : size; };
  const auto twice = [](Range range) { return Range{kScalePair * range.start, kScalePair * range.size}; };
  const bool fractal = scale.format == CubeFormat::NZ, byPairs = fractal || scale.transposed == left;
  const Layout layout = fractal
                            ? Layout::Fractal(scale.data, scale.type, kScalePair * kFractalSide, pairCount)
                            : Layout{scale.data, scale.type, padded(kScalePair * (byPairs ? lineCount : pairCount))};
  Matrix scales =
      byPairs ? Load(scale, layout, pairs, twice(lines), call) : Load(scale, layout, lines, twice(pairs), call);
  for (uint32_t& bits : scales.values) bits = num::ToBits<float>(fp8_e8m0_t::FromBits(bits));
  for (int64_t line = 0; line < lines.size; line++) {
    Taint& taint = (left ? matrix.rowTaints : matrix.columnTaints)[line];
    taint = Either(taint, byPairs ? Either(scales.columnTaints[2 * line], scales.columnTaints[2 * line + 1])
                                  : scales.rowTaints[line]);
    for (int64_t k = 0; k < tile.k.size; k++) {
      const int64_t group = k / kScaleGroup;
      matrix.Floats()[left ? line * matrix.columns + k : k * matrix.columns + line] *=
          scales.Floats()[byPairs ? group / 2 * scales.columns + 2 * line + group % 2 : line * scales.columns + group];
    }
  }
}

Matrix LoadFactor(const MatmulState& state, bool left, const Layout& layout, const Tile& tile, Call call) {
  const MatmulOperand& operand = left ? state.a : state.b;
  const Range rows = left ? tile.m : tile.k, columns = left ? tile.k : tile.n;
  if (operand.format == CubeFormat::SCALAR) {
    Matrix matrix(rows.size, columns.size);
    for (uint32_t& value : matrix.values)
      DecodeBits(&value, reinterpret_cast<const uint8_t*>(&operand.scalar), 1, operand.type);
    return matrix;
  }
  Matrix matrix =
      operand.copyIn ? LoadByCallback(state, operand, tile, call) : Load(operand, layout, rows, columns, call);
  if ((left ? state.scaleA : state.scaleB).type != Type::kOther) Scale(state, left, tile, matrix, call);
  const HF32& rounding = state.hf32.on || !OnCubeCore() ? state.hf32 : hf32;
  if (rounding.on && operand.type == Type::kFloat) {
    for (size_t i = 0; i < matrix.values.size(); i++)
      matrix.Floats()[i] = RoundToHF32(matrix.Floats()[i], rounding.tiesToZero);
  }
  return matrix;
}

// A tensor in UB or L1 holds only this core's part, except for the template MDL on the 950.
Layout LayoutOf(const MatmulState& state, const MatmulOperand& operand, int64_t rows, int64_t columns,
                int64_t wholeRows, int64_t wholeColumns) {
  const Space space = SpaceOf(operand.data);
  if (space == Space::kGM || (space == Space::kL1 && state.config.doMultiDataLoad && OnAscend950() && wholeRows > 0)) {
    rows = wholeRows, columns = wholeColumns;
  }
  const bool transposed = operand.transposed != (operand.format == CubeFormat::COLUMN_MAJOR);
  if (transposed) std::swap(rows, columns);
  const int64_t width = FractalWidth(operand.type);
  if (operand.format == CubeFormat::VECTOR) return {operand.data, operand.type, 0};
  if (space == Space::kL1)
    return LayoutInL1(operand.data, operand.type, rows, (&operand == &state.a) == transposed, transposed);
  if (operand.format == CubeFormat::NZ)
    return Layout::Fractal(operand.data, operand.type, width, RoundUp(rows, kFractalSide), transposed);
  return {operand.data, operand.type, space == Space::kUB ? static_cast<int64_t>(RoundUp(columns, width)) : columns, 0,
          transposed};
}

void StartSums(const MatmulState& state, const uint8_t* bias, const Tile& tile, Sums& sums, Call call) {
  sums.values.assign(tile.m.size * tile.n.size, 0);
  sums.taints.assign(sums.values.size(), kDefined);
  if (!bias) return;
  Matrix row = Load(state.bias, {bias, state.bias.type, 0}, {0, 1}, tile.n, call);
  if (!state.tiling.isBias)
    row.columnTaints.assign(tile.n.size, Undefined("a bias, though the tiling's isBias is 0", call.site));
  for (int64_t at = 0; at < tile.m.size * tile.n.size; at += tile.n.size) {
    std::copy(row.values.begin(), row.values.end(), &sums.values[at]);
    std::copy(row.columnTaints.begin(), row.columnTaints.end(), &sums.taints[at]);
  }
}

}  // namespace

pipe_t ReadingPipe(const void* data) {
  if (!OnCubeCore() || SpaceOf(data) == Space::kL0C) return PIPE_M;
  return IsLocal(data) ? PIPE_MTE1 : PIPE_MTE2;
}

Inputs InputsOf(const MatmulState& state, bool hasBias) {
  const MatmulShape& single = state.single;
  return {LayoutOf(state, state.a, single.m, single.k, state.wholeM, state.wholeKa),
          LayoutOf(state, state.b, single.k, single.n, state.wholeKb, state.wholeN),
          hasBias ? state.bias.data : nullptr};
}

void LoadSums(const Layout& l0c, const Tile& tile, Sums& sums, Call call) {
  Barrier(PIPE_M);
  Matrix held = Load({}, l0c, {0, tile.m.size}, {0, tile.n.size}, call);
  sums = {tile, std::move(held.values), {}};
  for (const Taint taint : held.rowTaints) sums.taints.insert(sums.taints.end(), tile.n.size, taint);
}

void Multiply(const MatmulState& state, const Inputs& inputs, const Tile& tile, bool accumulate, Sums& sums,
              Call call) {
  const int64_t m = tile.m.size, n = tile.n.size, k = tile.k.size;
  if (!accumulate) {
    StartSums(state, tile.k.start == 0 ? inputs.bias : nullptr, tile, sums, call);
  } else if (sums.tile.m.size != m || sums.tile.n.size != n) {
    sums.values.assign(m * n, 0);
    sums.taints.assign(m * n, Undefined("L0C, which holds no earlier block of this shape to add to", call.site));
  }
  sums.tile = tile;
  Matrix a = LoadFactor(state, true, inputs.a, tile, call), b = LoadFactor(state, false, inputs.b, tile, call);
  if (IsInteger(state.a.type)) {
    const auto integers = [](std::vector<uint32_t>& bits) { return reinterpret_cast<int32_t*>(bits.data()); };
    cube::Multiply(integers(sums.values), integers(a.values), integers(b.values), m, n, k);
  } else {
    cube::Multiply(reinterpret_cast<float*>(sums.values.data()), a.Floats(), b.Floats(), m, n, k);
  }
  const bool anyColumn = TaintOf({nullptr, b.columnTaints.data()}, n) != kDefined;
  for (int64_t row = 0; row < m; row++) {
    for (int64_t i = 0; (anyColumn || a.rowTaints[row] != kDefined) && i < n; i++) {
      sums.taints[row * n + i] = Either(sums.taints[row * n + i], Either(a.rowTaints[row], b.columnTaints[i]));
    }
  }
  if (!OnCubeCore()) return;
  AlsoOrders(PIPE_MTE2, PIPE_MTE1);
  AlsoOrders(PIPE_MTE1, PIPE_M);
}

}  // namespace owners::cube
