// What the scenarios of Matmul share: operands of small whole numbers, and their product by a plain loop.
#include "lib/matmul_intf.h"
#include "scenario.h"

using namespace AscendC;

// No size is a multiple of the base block, which is 16 by 32 by 32.
constexpr int M = 40, N = 80, K = 72;

inline int A(int i, int k) { return (3 * i + 5 * k) % 7 - 3; }
inline int B(int k, int j) { return (2 * k + 3 * j + k / 9) % 5 - 2; }
inline int Product(int i, int j, int depth = K) {
  return depth == 0 ? 0 : A(i, depth - 1) * B(depth - 1, j) + Product(i, j, depth - 1);
}

template <typename T, TPosition kPosition = TPosition::GM, CubeFormat kFormat = CubeFormat::ND,
          bool kTransposed = false>
using Type = MatmulType<kPosition, kFormat, T, kTransposed>;

inline TCubeTiling Tiling(int m = M, int n = N, int k = K) {
  TCubeTiling tiling = {1, m, n, k, k, m, n, k, 16, 32, 32, 1, 1, 1, 1, true};
  tiling.stepKa = tiling.stepKb = tiling.dbL0A = tiling.dbL0B = tiling.dbL0C = 1;
  return tiling;
}

// Blank returns GM that nobody has written.
template <typename T>
GlobalTensor<T> Blank(int count, OWNERS_SITE) {
  owners::Allocation* allocation = owners::AllocateGlobal(owners::BytesOf<T>(count), "matrix", site);
  owners::MarkUndefined(allocation);
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(allocation->data), count);
  return tensor;
}

// Rows returns a matrix that lies row by row.
template <typename T, typename Value>
GlobalTensor<T> Rows(int rows, int columns, Value value, OWNERS_SITE) {
  const GlobalTensor<T> tensor = Blank<T>(rows * columns, site);
  const owners::Unwatched unwatched;
  for (int i = 0; i < rows * columns; i++)
    owners::num::SetElement<T>(tensor.Data(), i, static_cast<T>(value(i / columns, i % columns)));
  owners::MarkDefined(tensor.Data(), owners::BytesOf<T>(rows * columns));
  return tensor;
}

// Strips returns a matrix in the fractal layout: strips of `width` columns, each with its rows padded to 16.
template <typename T, typename Value>
GlobalTensor<T> Strips(int rows, int columns, int width, Value value) {
  const int padded = AlignUp(rows, 16);
  return Rows<T>(DivCeil(columns, width) * padded, width,
                 [&](int row, int i) { return value(row % padded, row / padded * width + i); });
}

template <typename Value>
auto Transposed(Value value) {
  return [=](int i, int j) { return value(j, i); };
}

// Holds says whether a tensor has `want` for each row and column, at the index that `at` gives.
template <typename Tensor, typename Want, typename At>
bool Holds(const Tensor& tensor, int rows, int columns, Want want, At at) {
  for (int i = 0; i < rows * columns; i++) {
    if (static_cast<float>(scenario::Peek(tensor, at(i / columns, i % columns))) != want(i / columns, i % columns))
      return false;
  }
  return true;
}
template <typename Tensor, typename Want>
bool Holds(const Tensor& tensor, int rows, int columns, Want want) {
  return Holds(tensor, rows, columns, want, [=](int i, int j) { return i * columns + j; });
}

inline int Plain(int i, int j) { return Product(i, j); }
