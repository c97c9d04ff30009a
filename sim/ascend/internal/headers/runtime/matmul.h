// What the files of Matmul's runtime share.
#pragma once

#include <vector>

#include "cube.h"
#include "owners/matmul/engine.h"

namespace owners::cube {

using Call = MatmulEngine::Call;
using mm::Count;

inline constexpr int64_t kFractalSide = kRows;
constexpr bool IsInteger(Type type) { return type == Type::kInt4 || type == Type::kInt8 || type == Type::kInt32; }
constexpr int64_t BitsOf(Type type) {
  if (type == Type::kInt4 || type == Type::kE2M1 || type == Type::kE1M2) return 4;
  if (type == Type::kHalf || type == Type::kBfloat16) return 16;
  return type == Type::kInt32 || type == Type::kFloat ? 32 : 8;
}
constexpr int64_t FractalWidth(Type type) { return RowElements(BitsOf(type)); }

struct Range {
  int64_t start, size;
};

// Tile is a part of C, and the part of K that is summed for it.
struct Tile {
  Range m, n, k;
};

// Layout says where a matrix's elements lie. Distances count elements.
struct Layout {
  const uint8_t* data;
  Type type;
  int64_t pitch;
  // In a fractal layout, each `pitch` columns form a strip, and strips lie this far apart.
  int64_t stripStride = 0;
  // Whether memory holds the transpose.
  bool transposed = false;

  static Layout Fractal(const uint8_t* data, Type type, int64_t width, int64_t rows, bool transposed = false) {
    return {data, type, width, rows * width, transposed};
  }
  int64_t BytesOf(int64_t elements) const { return elements * BitsOf(type) / 8; }
  const uint8_t* At(int64_t row, int64_t column) const {
    return data + BytesOf(row * pitch + (stripStride == 0 ? column : column / pitch * stripStride + column % pitch));
  }

  // ForStrips visits the pieces of a window, as it lies in memory, that are each one Span.
  template <typename Visit>
  void ForStrips(Range rows, Range columns, Visit visit) const {
    for (int64_t done = 0, width; done < columns.size; done += width) {
      const int64_t column = columns.start + done, left = columns.size - done;
      width = stripStride == 0 ? left : Min(left, pitch - column % pitch);
      const Span span = {static_cast<uint64_t>(Count(width * BitsOf(type), 8)), static_cast<uint32_t>(rows.size),
                         BytesOf(pitch)};
      visit(At(rows.start, column), span, Range{done, width});
    }
  }
};

// Sums is a tile of C as L0C holds it: the bits of floats or integers, row by row.
struct Sums {
  Tile tile = {};
  std::vector<uint32_t> values;
  std::vector<Taint> taints;
};

// Inputs are the operands of one product.
struct Inputs {
  Layout a, b;
  const uint8_t* bias;
};

// The pipe that reads a product's operands. A vector core has no use of its own for M.
pipe_t ReadingPipe(const void* data);

// InputsOf gives the layouts of operands that are single matrices.
Inputs InputsOf(const MatmulState& state, bool hasBias);
// Multiply computes a tile, and adds it to `sums` or replaces them.
void Multiply(const MatmulState& state, const Inputs& inputs, const Tile& tile, bool accumulate, Sums& sums, Call call);
void LoadSums(const Layout& l0c, const Tile& tile, Sums& sums, Call call);

// ResultLayout gives the layout of C, or for a sequential output that of one tile.
Layout ResultLayout(const MatmulState& state, const MatmulOutput& output, const Tile& tile);
Layout LayoutInL0C(const MatmulState& state, const uint8_t* data, const Tile& tile);
void StoreResult(const MatmulState& state, const Sums& sums, const Layout& layout, const MatmulOutput& output,
                 Call call);
void StoreInL0C(const MatmulState& state, const Sums& sums, uint8_t* l0c, Call call);

void MultiplyBatches(const MatmulState& state, const MatmulOutput& output, const MatmulBatches& counts, uint32_t round,
                     bool hasBias, Call call);

// CheckTiling reports a tiling whose blocks do not fit the cube core's buffers.
void CheckTiling(const MatmulState& state, Call call);

}  // namespace owners::cube
