// Batches of products, and the layouts in which their matrices lie.
#include "matmul.h"

namespace owners::cube {
namespace {

// Axes are an operand's batch, rows, heads, groups and row length, as the tiling gives them.
struct Axes {
  int64_t b, s, n, g, d;
};

bool Interleaves(LayoutMode mode) { return mode == LayoutMode::BSNGD || mode == LayoutMode::SBNGD; }

// MatrixAt moves a layout to one matrix. Where heads interleave, a row of each lies between two rows of one.
Layout MatrixAt(Layout layout, LayoutMode mode, const Axes& axes, int64_t index, int64_t stride) {
  const int64_t heads = Max(axes.n * axes.g, 1);
  if (Interleaves(mode)) layout.pitch = axes.d * heads * (mode == LayoutMode::SBNGD ? axes.b : 1);
  const bool wraps = mode == LayoutMode::BSNGD;
  layout.data +=
      layout.BytesOf(wraps ? index / heads * axes.s * layout.pitch + index % heads * stride : index * stride);
  return layout;
}

Layout FactorAt(const MatmulOperand& operand, Layout layout, const Axes& axes, int64_t rows, int64_t columns,
                int64_t index, int64_t stride) {
  if (layout.transposed) std::swap(rows, columns);
  const bool fractal = layout.stripStride != 0;
  if (fractal) {
    layout.stripStride = RoundUp(rows, kFractalSide) * layout.pitch;
  } else if (!IsLocal(layout.data)) {
    layout.pitch = columns;
  }
  if (stride == 0) {
    stride = fractal                       ? Count(columns, layout.pitch) * layout.stripStride
             : Interleaves(operand.layout) ? layout.pitch
                                           : rows * layout.pitch;
  }
  return MatrixAt(layout, operand.layout, axes, index, stride);
}

// IndexIn says which of an operand's `count` matrices serves a product. Those that are too few are repeated.
int64_t IndexIn(const Axes& own, const Axes& other, int64_t count, int64_t product, int64_t products) {
  const bool repeatsHeads = own.g == other.g && own.n == 1 && other.n > 1;
  return repeatsHeads ? product % count : product / (products / count);
}

}  // namespace

void MultiplyBatches(const MatmulState& state, const MatmulOutput& output, const MatmulBatches& counts, uint32_t round,
                     bool hasBias, Call call) {
  const auto& t = state.tiling;
  const MatmulShape& shape = state.single;
  const int64_t products = Max(counts.a, counts.b);
  if (counts.a == 0 || counts.b == 0 || products % counts.a != 0 || products % counts.b != 0) {
    Fatal(Rule::kCrash, call.site, "%s needs one number of batches to be a multiple of the other, but gets %u and %u",
          call.name, counts.a, counts.b);
  }
  const Axes a = {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD};
  const Axes b = {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD};
  const bool aligned = state.c.format == CubeFormat::ND_ALIGN, interleaved = Interleaves(state.c.layout);
  const auto padded = [&](int64_t size, bool pads) -> int64_t {
    return pads ? RoundUp(size, FractalWidth(state.c.type)) : size;
  };
  const Axes c = {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, padded(t.CLayoutInfoS2, aligned)};
  const int64_t strideC =
      interleaved ? padded(t.singleCoreN, aligned)
                  : t.singleCoreM * (state.c.format == CubeFormat::NZ ? RoundUp(t.singleCoreN, kFractalSide)
                                                                      : padded(t.singleCoreN, state.resultInUB));
  // Where C has one group and A or B several, the groups' products are added up in C.
  const int64_t groups = state.a.layout != LayoutMode::NORMAL && c.g == 1 ? Max(Max(a.g, b.g), 1) : 1;
  const Tile whole = {{0, shape.m}, {0, shape.n}, {0, shape.k}};
  const Inputs first = InputsOf(state, hasBias);
  Sums sums;
  for (int64_t product = 0; product < products; product++) {
    const int64_t result = (round * products + product) / groups;
    Inputs inputs = {FactorAt(state.a, first.a, a, shape.m, shape.k,
                              round * counts.a + IndexIn(a, b, counts.a, product, products), counts.strideA),
                     FactorAt(state.b, first.b, b, shape.k, shape.n,
                              round * counts.b + IndexIn(b, a, counts.b, product, products), counts.strideB),
                     product % groups == 0 ? first.bias : nullptr};
    if (inputs.bias && state.config.isBiasBatch) inputs.bias += result * shape.n * BitsOf(state.bias.type) / 8;
    Multiply(state, inputs, whole, false, sums, call);
    const Layout layout = MatrixAt(ResultLayout(state, output, whole), state.c.layout, c, result, strideC);
    StoreResult(state, sums, layout, {output.data, groups > 1 ? Atomic::kAdd : output.atomic, output.sequential}, call);
  }
}

}  // namespace owners::cube
