#include <cuda_runtime_api.h>

// "new" makes this C, and not C++.
int CountDevices(void) {
  int new = 0;
  return cudaGetDeviceCount(&new) == cudaSuccess ? new : -1;
}
