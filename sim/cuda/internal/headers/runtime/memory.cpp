// Allocation, and queries about pointers.
#include <stdlib.h>

#include "channel.h"

using namespace owners;

namespace {

// Kernels see the space on both sides of a host allocation as belonging to it, and so out of bounds.
constexpr size_t kGuard = 4096;
constexpr size_t kPitchAlignment = 512;

// The values match package host's.
enum Origin { kDevice, kManaged, kPinned, kRegistered };

cudaError_t AllocateOnHost(void** pointer, size_t size, Origin origin) {
  if (size == 0 || pointer == nullptr) return Give(pointer, nullptr);
  void* block = nullptr;
  if (size > SIZE_MAX / 2 || posix_memalign(&block, kGuard, size + 2 * kGuard) != 0)
    return Require(false, cudaErrorMemoryAllocation, "the host has no room for an allocation");
  char* start = static_cast<char*>(block) + kGuard;
  const cudaError_t error = Ask(kMap, start, size, origin).error;
  if (error != cudaSuccess) free(block);
  return Give(pointer, start, error);
}

cudaError_t Release(void* pointer, Origin origin) {
  if (pointer == nullptr) return Ask(kStatus).error;
  const Reply freed = Ask(kFree, pointer, origin);
  if (freed.values[0] == kManaged || freed.values[0] == kPinned) free(static_cast<char*>(pointer) - kGuard);
  return freed.error;
}

cudaError_t CheckMapped(const void* pointer) {
  const Reply found = Ask(kDescribePointer, pointer);
  if (found.error != cudaSuccess) return found.error;
  return Require(found.values[0] != cudaMemoryTypeUnregistered, cudaErrorInvalidValue,
                 "a pointer is to no memory that the device can reach");
}

}  // namespace

cudaError_t cudaMalloc(void** pointer, size_t size) {
  if (size == 0 || pointer == nullptr) return Give(pointer, nullptr);
  const Reply allocated = Ask(kAllocate, size);
  return Give(pointer, allocated.values[0], allocated.error);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  size_t row = (width + kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment, size;
  if (row < width || __builtin_mul_overflow(row, height, &size))
    return Require(false, cudaErrorMemoryAllocation, "the size of a pitched allocation overflows");
  return Give(pitch, row, cudaMalloc(pointer, size));
}

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMalloc(pointer, size));
}
cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned) { return AllocateOnHost(pointer, size, kManaged); }
cudaError_t cudaMallocHost(void** pointer, size_t size) { return AllocateOnHost(pointer, size, kPinned); }
cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned) { return cudaMallocHost(pointer, size); }
cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned) {
  return Ask(kMap, pointer, size, kRegistered).error;
}
cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned) {
  return Give(on_device, on_host, CheckMapped(on_host));
}

cudaError_t cudaFree(void* pointer) { return Release(pointer, kDevice); }
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) { return OWNERS_ON_STREAM(cudaFree(pointer)); }
cudaError_t cudaFreeHost(void* pointer) { return Release(pointer, kPinned); }
cudaError_t cudaHostUnregister(void* pointer) { return Release(pointer, kRegistered); }

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  const Reply found = Ask(kStatus);
  return Give(available, found.values[0], Give(total, Ask(kDescribeDevice).values[3], found.error));
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  const Reply found = Ask(kDescribePointer, pointer);
  const auto type = cudaMemoryType(found.values[0]);
  void* address = const_cast<void*>(pointer);
  return Give(attributes,
              cudaPointerAttributes{type, 0, type == cudaMemoryTypeUnregistered ? nullptr : address,
                                    type == cudaMemoryTypeDevice ? nullptr : address},
              found.error);
}

// Where managed memory lies changes only timing.
cudaError_t cudaMemAdvise(const void* pointer, size_t, cudaMemoryAdvise, int) { return CheckMapped(pointer); }
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t, int, cudaStream_t stream) {
  return OWNERS_ON_STREAM(CheckMapped(pointer));
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t, unsigned) {
  return OWNERS_ON_STREAM(CheckMapped(pointer));
}
