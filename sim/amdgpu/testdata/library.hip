// Each kernel uses one part of the headers. None may be left with a call.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <vector>

__global__ void coordinates(unsigned* out) {
  dim3 block = blockDim;
  out[blockIdx.x * block.x + threadIdx.x] = gridDim.y + hipThreadIdx_z + std::min(blockIdx.z, 3u) + min(threadIdx.y, 7);
}

__global__ void __launch_bounds__(128) arithmetic(float* x, double* y) {
  float v = x[threadIdx.x];
  x[threadIdx.x] = fmaxf(expf(v), logf(v)) + sqrtf(v) * rsqrtf(v) + __sinf(v) + __expf(v) + std::fabs(v) + fmaf(v, v, 1);
  y[threadIdx.x] = sqrt(y[0]) + __popc(__float_as_uint(v)) + __umulhi(__clz(v), __brev(v));
}

__global__ void __launch_bounds__(256, 2) vectors(float4* x, __half2* h) {
  x[threadIdx.x] = 2 * x[0] + x[1] * make_float4(1, 2, 3, 4) / 3;
  h[threadIdx.x] = __hfma2(h[0], h[1], __float2half2_rn(__half2float(h[2].x)));
}

__global__ void waves(double* x, int* count) {
  double v = x[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2) v += __shfl_xor(v, step) + __shfl_down(v, 1) + __shfl(v, 0, 16);
  if (__any(v > 0) && __all(v < 9)) atomicAdd(x, v);
  atomicCAS(count, atomicSub(count + 1, 1), atomicMax(count + 2, __ballot(v > 1)));
}

template <int kSize>
__global__ void reverse(float* x) {
  __shared__ float tile[kSize];
  tile[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = tile[kSize - 1 - threadIdx.x];
}

int main() {
  std::vector<float> host(64);
  float* x;
  if (hipError_t error = hipMalloc(&x, 256); error != hipSuccess) printf("%s", hipGetErrorString(error));
  hipMemcpy(x, host.data(), 256, hipMemcpyHostToDevice);
  reverse<64><<<1, 64>>>(x);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(reverse<1024>), dim3(1), dim3(1024), 0, 0, x);
  assert(hipDeviceSynchronize() == hipSuccess);
}
