// The host's side of HIP. A device compilation only parses it, so most calls take any arguments.
#pragma once

enum hipError_t {
  hipSuccess,
  hipErrorInvalidValue,
  hipErrorOutOfMemory,
  hipErrorNotReady = 600,
  hipErrorUnknown = 999
};
enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
};
using hipStream_t = struct ihipStream_t*;
using hipEvent_t = struct ihipEvent_t*;

struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, maxSharedMemoryPerMultiProcessor;
  int major, minor, warpSize, regsPerBlock, multiProcessorCount, l2CacheSize;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
  int clockRate, memoryClockRate, memoryBusWidth, pciBusID, pciDeviceID;
};

#define hipStreamDefault 0
#define hipStreamNonBlocking 1
#define hipHostMallocDefault 0
#define hipHostMallocMapped 2

// clang turns <<< >>> into calls of these.
extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t = 0, hipStream_t = nullptr);
extern "C" hipError_t hipLaunchKernel(const void*, dim3, dim3, void**, size_t = 0, hipStream_t = nullptr);

const char* hipGetErrorString(hipError_t);
const char* hipGetErrorName(hipError_t);

#define OWNERS_HOST_CALL(name) \
  template <typename... Args>  \
  hipError_t name(Args&&...) { \
    return hipErrorUnknown;    \
  }
OWNERS_HOST_CALL(hipGetLastError)
OWNERS_HOST_CALL(hipPeekAtLastError)
OWNERS_HOST_CALL(hipGetDevice)
OWNERS_HOST_CALL(hipSetDevice)
OWNERS_HOST_CALL(hipGetDeviceCount)
OWNERS_HOST_CALL(hipDeviceSynchronize)
OWNERS_HOST_CALL(hipDeviceReset)
OWNERS_HOST_CALL(hipMalloc)
OWNERS_HOST_CALL(hipMallocManaged)
OWNERS_HOST_CALL(hipMallocAsync)
OWNERS_HOST_CALL(hipHostMalloc)
OWNERS_HOST_CALL(hipFree)
OWNERS_HOST_CALL(hipFreeAsync)
OWNERS_HOST_CALL(hipHostFree)
OWNERS_HOST_CALL(hipMemcpy)
OWNERS_HOST_CALL(hipMemcpyAsync)
OWNERS_HOST_CALL(hipMemcpy2D)
OWNERS_HOST_CALL(hipMemcpyToSymbol)
OWNERS_HOST_CALL(hipMemcpyFromSymbol)
OWNERS_HOST_CALL(hipMemset)
OWNERS_HOST_CALL(hipMemsetAsync)
OWNERS_HOST_CALL(hipStreamCreate)
OWNERS_HOST_CALL(hipStreamCreateWithFlags)
OWNERS_HOST_CALL(hipStreamDestroy)
OWNERS_HOST_CALL(hipStreamSynchronize)
OWNERS_HOST_CALL(hipStreamWaitEvent)
OWNERS_HOST_CALL(hipEventCreate)
OWNERS_HOST_CALL(hipEventDestroy)
OWNERS_HOST_CALL(hipEventRecord)
OWNERS_HOST_CALL(hipEventSynchronize)
OWNERS_HOST_CALL(hipEventElapsedTime)
OWNERS_HOST_CALL(hipGetDeviceProperties)
OWNERS_HOST_CALL(hipMemGetInfo)
OWNERS_HOST_CALL(hipGetSymbolAddress)
OWNERS_HOST_CALL(hipGetSymbolSize)
OWNERS_HOST_CALL(hipHostGetDevicePointer)
OWNERS_HOST_CALL(hipDeviceCanAccessPeer)
OWNERS_HOST_CALL(hipDeviceEnablePeerAccess)
OWNERS_HOST_CALL(hipDeviceDisablePeerAccess)
OWNERS_HOST_CALL(hipOccupancyMaxPotentialBlockSize)
OWNERS_HOST_CALL(hipOccupancyMaxActiveBlocksPerMultiprocessor)
