// How the runtime, which is linked into the host program, hands its work to the simulator.
#pragma once

#include <cuda_runtime.h>
#include <stdint.h>

namespace owners {

// The values match the requests of package host, which describes their arguments.
enum Request : uint64_t {
  kRegisterKernel,
  kRegisterVariable,
  kLoadModule,
  kDescribeDevice,
  kReset,
  kStatus,
  kErrorSeen,
  kAllocate,
  kMap,
  kFree,
  kDescribePointer,
  kCopy,
  kFill,
  kDescribeSymbol,
  kDescribeKernel,
  kAllowShared,
  kLaunch,
};

struct Reply {
  cudaError_t error;
  uint64_t values[4];
};

constexpr int kMaxArguments = 9;

// Sends a request and serves the simulator until it replies. A failure becomes the thread's last error.
Reply Exchange(Request request, const uint64_t (&arguments)[kMaxArguments]);

template <class... Arguments>
Reply Ask(Request request, Arguments... arguments) {
  return Exchange(request, {(uint64_t)arguments...});
}

// Makes a failure the thread's last error, and returns it.
cudaError_t Record(cudaError_t error);

// Checks a stream's handle. Work is done when it is issued, so a stream needs nothing else.
cudaError_t CheckStream(cudaStream_t stream);

// Stores the result of a call that succeeded so far.
template <class T, class Value>
cudaError_t Give(T* result, Value value, cudaError_t error = cudaSuccess) {
  if (error != cudaSuccess) return error;
  if (result == nullptr) return Record(cudaErrorInvalidValue);
  *result = (T)value;
  return cudaSuccess;
}

}  // namespace owners
