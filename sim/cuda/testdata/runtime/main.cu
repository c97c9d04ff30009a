#include <signal.h>

#include <string>
#include <thread>

#include "../language/expect.h"

extern "C" int CountDevices();

__constant__ int offsets[4];
__device__ int counter = 5;
__managed__ int shared_counter = 7;

__global__ void Offset(int* data) { data[threadIdx.x] += offsets[threadIdx.x] + counter; }
__global__ void Bump(int* also) { shared_counter += 1, *also += 10; }
__global__ void __launch_bounds__(64) Bounded() {}
__global__ void Trap() { __trap(); }
__global__ void Spin(volatile int* flag) {
  while (*flag == 0) {
  }
}

void Copies() {
  int host[4] = {1, 2, 3, 4}, *device, *other;
  EXPECT(cudaMalloc(&device, sizeof host) == cudaSuccess && cudaMalloc(&other, sizeof host) == cudaSuccess &&
         size_t(device) % 256 == 0);
  EXPECT(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice) == cudaSuccess);
  EXPECT(cudaMemcpyToSymbol(offsets, host + 2, 8, 4) == cudaSuccess);
  Offset<<<1, 4>>>(device);
  EXPECT(cudaMemcpy(other, device, sizeof host, cudaMemcpyDefault) == cudaSuccess &&
         cudaMemset(other + 3, 1, 4) == cudaSuccess);
  EXPECT(cudaMemcpy(host, other, sizeof host, cudaMemcpyDeviceToHost) == cudaSuccess);
  EXPECT(host[0] == 6 && host[1] == 10 && host[2] == 12 && host[3] == 0x01010101);
  EXPECT(cudaMemcpyFromSymbol(host, counter, 4) == cudaSuccess && host[0] == 5);

  size_t pitch;
  char *rows, text[] = "abcdef", column[3] = {};
  EXPECT(cudaMallocPitch(&rows, &pitch, 3, 2) == cudaSuccess && pitch >= 3);
  EXPECT(cudaMemcpy2D(rows, pitch, text, 3, 3, 2, cudaMemcpyHostToDevice) == cudaSuccess);
  EXPECT(cudaMemcpy2D(column, 1, rows + 1, pitch, 1, 2, cudaMemcpyDeviceToHost) == cudaSuccess &&
         strcmp(column, "be") == 0);

  int* pinned;
  EXPECT(cudaMallocHost(&pinned, 4) == cudaSuccess && shared_counter == 7);
  *pinned = 1, shared_counter += 100;
  Bump<<<1, 1>>>(pinned);
  std::thread([] { Bump<<<1, 1>>>(&shared_counter); }).join();
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  EXPECT(*pinned == 11 && shared_counter == 119 && cudaFreeHost(pinned) == cudaSuccess);
}

void Errors() {
  int host[8] = {}, *device;
  EXPECT(cudaMalloc(&device, size_t(1) << 50) == cudaErrorMemoryAllocation && cudaMalloc(&device, 16) == cudaSuccess);
  EXPECT(cudaPeekAtLastError() == cudaErrorMemoryAllocation && cudaGetLastError() == cudaErrorMemoryAllocation &&
         cudaGetLastError() == cudaSuccess);
  EXPECT(cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
  EXPECT(cudaMemcpy(host, device, 4, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
  EXPECT(cudaMemcpyToSymbol(offsets, host, sizeof host) == cudaErrorInvalidValue &&
         cudaMemcpyToSymbol(host, host, 4) == cudaErrorInvalidSymbol);
  EXPECT(cudaFree(device + 1) == cudaErrorInvalidValue && cudaFree(device) == cudaSuccess &&
         cudaFree(device) == cudaErrorInvalidValue);
  EXPECT(cudaFree(nullptr) == cudaSuccess && cudaSetDevice(1) == cudaErrorInvalidDevice && CountDevices() == 1);
  EXPECT(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidDevice") == 0);
  for (dim3 block : {dim3(0), dim3(65), dim3(1, 1, 65)}) {
    Bounded<<<1, block>>>();
    EXPECT(cudaGetLastError() != cudaSuccess);
  }
  Bounded<<<1, 64, 60000>>>();
  EXPECT(cudaGetLastError() != cudaSuccess);
  EXPECT(cudaFuncSetAttribute(Bounded, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000) == cudaSuccess);
  Bounded<<<1, 64, 60000>>>();
  EXPECT(cudaGetLastError() == cudaSuccess);
}

void Streams() {
  cudaStream_t stream;
  cudaEvent_t start, end;
  float elapsed = -1;
  bool called = false;
  EXPECT(cudaStreamCreate(&stream) == cudaSuccess && cudaEventCreate(&start) == cudaSuccess &&
         cudaEventCreate(&end) == cudaSuccess);
  EXPECT(cudaEventRecord(start, stream) == cudaSuccess &&
         cudaEventElapsedTime(&elapsed, start, end) == cudaErrorInvalidResourceHandle);
  Bounded<<<1, 1, 0, stream>>>();
  EXPECT(cudaLaunchHostFunc(stream, [](void* flag) { *static_cast<bool*>(flag) = true; }, &called) == cudaSuccess);
  EXPECT(cudaEventRecord(end, stream) == cudaSuccess && cudaStreamSynchronize(stream) == cudaSuccess && called);
  EXPECT(cudaEventElapsedTime(&elapsed, start, end) == cudaSuccess && elapsed > 0);
  EXPECT(cudaStreamDestroy(stream) == cudaSuccess && cudaStreamQuery(stream) == cudaErrorInvalidResourceHandle);
}

// None of these calls does anything, and the program never looks.
void Careless() {
  int host[8] = {};
  cudaStream_t stream;
  cudaStreamCreate(&stream), cudaStreamDestroy(stream);
  cudaMemcpyAsync(host, host + 1, 4, cudaMemcpyHostToHost, stream);
  cudaMemcpyToSymbol(offsets, host, sizeof host);
  cudaMemcpy2D(host, 4, host + 4, 4, 8, 1, cudaMemcpyHostToHost);
  cudaMemcpy(host, host + 1, 4, cudaMemcpyKind(7));
  Bounded<<<1, 1>>>();
}

void Sticky() {
  int* device;
  Trap<<<1, 1>>>();
  EXPECT(cudaDeviceSynchronize() == cudaErrorLaunchFailure && cudaMalloc(&device, 4) == cudaErrorLaunchFailure);
  EXPECT(cudaDeviceReset() == cudaSuccess && cudaMalloc(&device, 4) == cudaSuccess);
}

int main(int, char** argv) {
  const std::string what = argv[1];
  if (what == "calls") Copies(), Errors(), Streams();
  if (what == "careless") Careless();
  if (what == "sticky") Sticky();
  if (what == "spin") Spin<<<1, 1>>>(Managed<int>(1));
  if (what == "signal") raise(SIGSEGV);
  if (what == "fail") EXPECT(1 + 1 == 3);
}
