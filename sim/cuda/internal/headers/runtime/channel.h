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
  kCreateStream,
  kRecordEvent,
  kWaitForEvent,
  kSyncStream,
  kSyncEvent,
  kSyncDevice,
  kHostFault,
  kLack,
  kMultiply,
};

struct Reply {
  cudaError_t error;
  uint64_t values[7];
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

// What a failed call costs a program that does not look. The values match package host's.
enum Loss { kNothingLost, kWorkLost, kOverrun };

// Fails with the error unless the call is valid. The simulator notes the reason, since the program may never look.
cudaError_t Require(bool valid, cudaError_t error, const char* reason, Loss loss = kNothingLost);

bool IsLive(cudaStream_t stream);
cudaError_t CheckStream(cudaStream_t stream, Loss loss = kNothingLost);

// While one exists, the thread's requests are asynchronous work in a stream. The work is still done
// at once; the simulator only checks that the program has asked for that order.
struct InStream {
  explicit InStream(cudaStream_t stream) : handle(stream), outer(current) { current = this; }
  ~InStream() { current = outer; }

  static inline thread_local const InStream* current;
  cudaStream_t handle;
  const InStream* outer;
};

// Makes the host's accesses to some pages fault, or lets them through again.
void Protect(uint64_t address, uint64_t size, uint64_t protection);

// Fills in the addresses, in the executable's file, of the calls that led here.
constexpr int kStackDepth = 12;
void ReadStack(uint64_t* addresses);

// Stores the result of a call that succeeded so far.
template <class T, class Value>
cudaError_t Give(T* result, Value value, cudaError_t error = cudaSuccess) {
  if (error != cudaSuccess) return error;
  if (result == nullptr) return Require(false, cudaErrorInvalidValue, "the place for a result is a null pointer");
  *result = (T)value;
  return cudaSuccess;
}

}  // namespace owners

#define OWNERS_ON_STREAM(call) \
  (CheckStream(stream, kWorkLost) == cudaSuccess ? (InStream(stream), call) : cudaErrorInvalidResourceHandle)
