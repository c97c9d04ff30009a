// Copies and fills, of allocations and of symbols.
#include "channel.h"

using namespace owners;

namespace {

// Finds the device's address for a range of a symbol.
cudaError_t Locate(char** address, const void* symbol, size_t size, size_t offset) {
  const Reply found = Ask(kDescribeSymbol, symbol);
  if (found.error == cudaSuccess && (offset > found.values[1] || size > found.values[1] - offset))
    return Require(false, cudaErrorInvalidValue, "a copy overruns its symbol", kOverrun);
  return Give(address, found.values[0] + offset, found.error);
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return Ask(kCopy, to, from, size, kind).error;
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream) {
  return OWNERS_ON_STREAM(cudaMemcpy(to, from, size, kind));
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  cudaError_t error = Require(width <= to_pitch && width <= from_pitch, cudaErrorInvalidPitchValue,
                              "a copy's rows are wider than a pitch", kWorkLost);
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
  cudaError_t error = Require(width <= pitch, cudaErrorInvalidValue, "a fill's rows are wider than the pitch", kWorkLost);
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
