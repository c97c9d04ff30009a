// The one device, and what it says about itself.
#include <limits.h>
#include <string.h>

#include "channel.h"

using namespace owners;

namespace {

size_t device_limits[] = {1024, 1 << 20, 8 << 20};

cudaError_t CheckDevice(int device) { return Require(device == 0, cudaErrorInvalidDevice, "there is no device but 0"); }
cudaError_t CheckLimit(cudaLimit limit) {
  return Require(unsigned(limit) <= cudaLimitMallocHeapSize, cudaErrorInvalidValue, "a limit is unknown");
}

}  // namespace

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  const Reply described = Ask(kDescribeDevice);
  cudaDeviceProp p = {};
  strcpy(p.name, "owners simulator");
  p.major = int(described.values[0] / 10), p.minor = int(described.values[0] % 10);
  p.multiProcessorCount = int(described.values[1]);
  p.sharedMemPerBlockOptin = described.values[2], p.sharedMemPerMultiprocessor = described.values[4];
  p.reservedSharedMemPerBlock = p.major >= 8 ? 1024 : 0;
  p.totalGlobalMem = described.values[3];
  p.sharedMemPerBlock = 48 << 10, p.totalConstMem = 64 << 10, p.memPitch = INT_MAX, p.textureAlignment = 512;
  p.warpSize = 32, p.regsPerBlock = p.regsPerMultiprocessor = 64 << 10;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = 1024, p.maxThreadsDim[2] = 64;
  p.maxGridSize[0] = INT_MAX, p.maxGridSize[1] = p.maxGridSize[2] = 65535;
  p.maxThreadsPerMultiProcessor = int(described.values[5]), p.maxBlocksPerMultiProcessor = int(described.values[6]);
  // clock() counts warp instructions, of which a core runs tens of millions a second.
  p.clockRate = p.memoryClockRate = 50000, p.memoryBusWidth = 256, p.l2CacheSize = 4 << 20;
  p.asyncEngineCount = p.deviceOverlap = p.concurrentKernels = p.cooperativeLaunch = 1;
  p.canMapHostMemory = p.unifiedAddressing = p.managedMemory = p.memoryPoolsSupported = 1;
  return Give(properties, p, CheckDevice(device));
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  cudaDeviceProp properties;
  if (cudaError_t error = cudaGetDeviceProperties(&properties, device)) return error;
#define OWNERS_MEMBER(name, number, member) \
  if (attribute == name) return Give(value, properties.member);
  OWNERS_ATTRIBUTES(OWNERS_MEMBER)
  return Require(false, cudaErrorInvalidValue, "an attribute of the device is unknown");
}

cudaError_t cudaGetDeviceCount(int* count) { return Give(count, 1); }
cudaError_t cudaGetDevice(int* device) { return Give(device, 0); }
cudaError_t cudaSetDevice(int device) { return CheckDevice(device); }
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) { return Give(can, 0, CheckDevice(device | peer)); }
cudaError_t cudaDriverGetVersion(int* version) { return Give(version, CUDA_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return Give(version, CUDART_VERSION); }

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  if (cudaError_t error = CheckLimit(limit)) return error;
  return Give(&device_limits[limit], value);
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  if (cudaError_t error = CheckLimit(limit)) return error;
  return Give(value, device_limits[limit]);
}

cudaError_t cudaDeviceSynchronize() { return Ask(kSyncDevice).error; }
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaDeviceReset() { return Ask(kReset).error; }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

// These change only timing on a GPU. Like every call, they report a kernel that has failed.
cudaError_t cudaSetDeviceFlags(unsigned) { return Ask(kStatus).error; }
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return Ask(kStatus).error; }
cudaError_t cudaProfilerStart() { return Ask(kStatus).error; }
cudaError_t cudaProfilerStop() { return Ask(kStatus).error; }
