// CUB from the machine's own install, for one block and for the whole device.
#include <cub/cub.cuh>

#include "faults/scenario.h"
#include "language/expect.h"

__global__ void TwoSums(int* out, bool faulty) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  const int first = Reduce(storage).Sum(threadIdx.x);  // reused_storage: other
  if (!faulty) __syncthreads();
  const int second = Reduce(storage).Sum(1);  // reused_storage: race
  if (threadIdx.x == 0) *out = first + second;
}
SCENARIO(reused_storage) {
  int* out = Managed<int>(1);
  TwoSums<<<1, 64>>>(out, faulty);
  cudaDeviceSynchronize();
  EXPECT(faulty || *out == 63 * 64 / 2 + 64);
}

// Enough elements for several blocks, which look back at each other's sums.
SCENARIO(device_scan) {
  const int count = 6000;
  int *in = Managed<int>(count), *sums = Managed<int>(count);
  for (int i = 0; i < count; ++i) in[i] = i;
  size_t bytes = 0;
  EXPECT(cub::DeviceScan::InclusiveSum(nullptr, bytes, in, sums, count) == cudaSuccess);
  EXPECT(cub::DeviceScan::InclusiveSum(Unwritten<char>(bytes), bytes, in, sums, count) == cudaSuccess);
  cudaDeviceSynchronize();
  for (int i = 0; i < count; ++i) EXPECT(sums[i] == i * (i + 1) / 2);
}
