// A comment after a line says what a launch with rare = 0 does with it: it runs, is partly run, is
// missed, has no code, or is skipped by the preprocessor.
#include "paths.h"

template <class T>
__device__ T Unused(T x) {
  return x + 1;  // no code
}

template <bool kWide>
__device__ int Width(int x) {  // runs
  if constexpr (kWide) {
    x *= 2;  // no code
  } else {
    x += 2;  // runs
  }
  return x;  // runs
}

__device__ void Leave(int rare) {
  if (!rare) asm volatile("exit;");  // runs
}

__global__ void Paths(float* y, int rare) {  // runs
  int unread = 3 * rare;                     // runs
  int sum = Width<false>(Clamp(rare));       // runs
  if (rare) sum = 7;                         // partly
  if (rare) {
    unread = 4;  // missed
  }
  for (int i = 0; i < rare; ++i)  // partly
    sum += i;                     // missed
  for (int i = 0; i < 2; ++i)
    if (rare)
      break;  // missed
  for (int i = 0; i < 2; ++i) {
    if (i == 0) {
      continue;  // runs
    }
  }
  switch (rare) {  // runs
    case 0:
      sum += 1;  // runs
      break;     // runs
    default:
      sum += 2;  // missed
  }
  // Only the last thread of the last block comes here.
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1) {
    *y = rare ? y[1]        // partly
              : 0.f + sum;  // runs
  }
#if __CUDA_ARCH__ > 9000 || defined(__gfx600__)
  sum = 0;  // skipped
#endif
  Leave(rare);  // runs
  sum = 1;      // missed
}

__global__ void Idle(float* y) { *y = 1; }  // missed
