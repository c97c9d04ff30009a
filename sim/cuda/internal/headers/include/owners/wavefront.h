// HIP's operations among the lanes of a wavefront, which may have 64. None is defined, so the
// first thread to call one ends the launch as unsupported.
#pragma once

#define OWNERS_SHUFFLE(name)                                \
  template <class T>                                        \
  __device__ T name(T value, int selector, int width = 64); \
  template <class T>                                        \
  __device__ T name##_sync(unsigned long long mask, T value, int selector, int width = 64);
OWNERS_SHUFFLE(__shfl)
OWNERS_SHUFFLE(__shfl_up)
OWNERS_SHUFFLE(__shfl_down)
OWNERS_SHUFFLE(__shfl_xor)
#define OWNERS_SHUFFLES(T)

__device__ int __all(int predicate);
__device__ int __any(int predicate);
__device__ unsigned long long __ballot(int predicate);
__device__ int __all_sync(unsigned long long mask, int predicate);
__device__ int __any_sync(unsigned long long mask, int predicate);
__device__ unsigned long long __ballot_sync(unsigned long long mask, int predicate);
__device__ unsigned long long __activemask();
__device__ unsigned __lane_id();
__device__ void __syncwarp();
