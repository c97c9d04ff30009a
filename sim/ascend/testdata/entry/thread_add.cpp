#include "kernel_operator.h"

__simt_vf__ LAUNCH_BOUND(2048) void AddElements(__gm__ float* x, __gm__ float* y, __gm__ float* z, uint32_t count) {
  for (uint32_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) z[i] = x[i] + y[i];
}

extern "C" __global__ __aicore__ void add(GM_ADDR x, GM_ADDR y, GM_ADDR z, uint32_t count) {
  asc_vf_call<AddElements>(dim3(2048), (__gm__ float*)x, (__gm__ float*)y, (__gm__ float*)z, count);
}
