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
  kCallFailed,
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

constexpr int kMaxArguments = 11;

// Sends a request and serves the simulator until it replies. A failure becomes the thread's last error.
Reply Exchange(Request request, const uint64_t (&arguments)[kMaxArguments]);

template <class... Arguments>
Reply Ask(Request request, Arguments... arguments) {
  return Exchange(request, {(uint64_t)arguments...});
}

// Makes a failure the thread's last error, and returns it.
cudaError_t Record(cudaError_t error);

// Fails with the error unless the call is valid. The simulator notes the reason, since the program may never look.
cudaError_t Require(bool valid, cudaError_t error, const char* reason);

// Work is done when it is issued, so a stream needs nothing but a check of its handle.
bool IsLive(cudaStream_t stream);
cudaError_t CheckStream(cudaStream_t stream);

// Stores the result of a call that succeeded so far.
template <class T, class Value>
cudaError_t Give(T* result, Value value, cudaError_t error = cudaSuccess) {
  if (error != cudaSuccess) return error;
  if (result == nullptr) return Require(false, cudaErrorInvalidValue, "the place for a result is a null pointer");
  *result = (T)value;
  return cudaSuccess;
}

}  // namespace owners

#define OWNERS_ON_STREAM(call) (CheckStream(stream) == cudaSuccess ? call : cudaErrorInvalidResourceHandle)
