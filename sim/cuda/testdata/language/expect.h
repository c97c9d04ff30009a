// The programs here check themselves, against values worked out by hand or by the host.
#pragma once

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

inline __device__ void Fail() { __trap(); }
inline __host__ void Fail() { exit(1); }

#define EXPECT(...) ((__VA_ARGS__) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), Fail()))

template <class T>
T* Managed(int count) {
  T* data;
  EXPECT(cudaMallocManaged(&data, count * sizeof(T)) == cudaSuccess);
  for (int i = 0; i < count; ++i) data[i] = T();
  return data;
}
