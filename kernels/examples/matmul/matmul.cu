// C = A × B for row-major matrices of any size: A is m × k, B is k × n.
// Launch kTile × kTile threads for each tile of C, with x along its columns. Compiles as CUDA and as HIP.
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

constexpr int kTile = 16;

extern "C" __global__ void __launch_bounds__(kTile* kTile)
    matmul(const float* a, const float* b, float* c, int m, int k, int n) {
  __shared__ float a_tile[kTile][kTile];
  __shared__ float b_tile[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const size_t row = blockIdx.y * kTile + y;
  const size_t column = blockIdx.x * kTile + x;

  // A thread outside C cannot leave early: it fetches for the others, and they wait for it.
  float sum = 0;
  for (size_t start = 0; start < k; start += kTile) {
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();  // The tiles are full.
    for (int i = 0; i < kTile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();  // The tiles may be overwritten.
  }
  if (row < m && column < n) c[row * n + column] = sum;
}
