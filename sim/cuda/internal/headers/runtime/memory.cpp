// Allocation, copies and symbols.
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
    return Record(cudaErrorMemoryAllocation);
  char* start = static_cast<char*>(block) + kGuard;
  const cudaError_t error = Ask(kMap, start, size, origin).error;
  if (error != cudaSuccess) free(block);
  return Give(pointer, start, error);
}

cudaError_t Release(void* pointer, Origin origin) {
  if (pointer == nullptr) return cudaDeviceSynchronize();
  const Reply freed = Ask(kFree, pointer, origin);
  if (freed.values[0] == kManaged || freed.values[0] == kPinned) free(static_cast<char*>(pointer) - kGuard);
  return freed.error;
}

// Finds the device's address for a range of a symbol.
cudaError_t Locate(char** address, const void* symbol, size_t size, size_t offset) {
  const Reply found = Ask(kDescribeSymbol, symbol);
  if (found.error == cudaSuccess && (offset > found.values[1] || size > found.values[1] - offset))
    return Record(cudaErrorInvalidValue);
  return Give(address, found.values[0] + offset, found.error);
}

cudaError_t CheckMapped(const void* pointer) {
  const Reply found = Ask(kDescribePointer, pointer);
  return Record(found.error == cudaSuccess && found.values[0] == cudaMemoryTypeUnregistered ? cudaErrorInvalidValue
                                                                                            : found.error);
}

}  // namespace

#define OWNERS_ON_STREAM(call) (CheckStream(stream) == cudaSuccess ? call : cudaErrorInvalidResourceHandle)

cudaError_t cudaMalloc(void** pointer, size_t size) {
  if (size == 0 || pointer == nullptr) return Give(pointer, nullptr);
  const Reply allocated = Ask(kAllocate, size);
  return Give(pointer, allocated.values[0], allocated.error);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  size_t row = (width + kPitchAlignment - 1) / kPitchAlignment * kPitchAlignment, size;
  if (row < width || __builtin_mul_overflow(row, height, &size)) return Record(cudaErrorMemoryAllocation);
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

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return Ask(kCopy, to, from, size, kind).error;
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMemcpy(to, from, size, kind));
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  cudaError_t error = Record(width > to_pitch || width > from_pitch ? cudaErrorInvalidPitchValue : cudaSuccess);
  for (size_t row = 0; row < height && error == cudaSuccess; ++row) {
    error = cudaMemcpy(static_cast<char*>(to) + row * to_pitch, static_cast<const char*>(from) + row * from_pitch,
                       width, kind);
  }
  return error;
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind));
}

cudaError_t cudaMemset(void* to, int byte, size_t size) { return Ask(kFill, to, byte, size).error; }
cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMemset(to, byte, size));
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  cudaError_t error = Record(width > pitch ? cudaErrorInvalidValue : cudaSuccess);
  for (size_t row = 0; row < height && error == cudaSuccess; ++row)
    error = cudaMemset(static_cast<char*>(to) + row * pitch, byte, width);
  return error;
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return Locate(reinterpret_cast<char**>(pointer), symbol, 0, 0);
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
  const Reply found = Ask(kDescribeSymbol, symbol);
  return Give(size, found.values[1], found.error);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind) {
  char* to;
  if (cudaError_t error = Locate(&to, symbol, size, offset)) return error;
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
  char* from;
  if (cudaError_t error = Locate(&from, symbol, size, offset)) return error;
  return cudaMemcpy(to, from, size, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMemcpyToSymbol(symbol, from, size, offset, kind));
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMemcpyFromSymbol(to, symbol, size, offset, kind));
}
