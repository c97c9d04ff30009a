// Streams and events. All work is done in the order in which it is issued, which every stream allows.
#include <time.h>

#include "channel.h"

using namespace owners;

// A handle is never freed, so that a use after its destruction is an error and not a crash.
struct CUstream_st {
  bool live;
};

struct CUevent_st {
  bool live, timed, recorded;
  timespec time;
};

namespace {

bool IsDefault(cudaStream_t stream) {
  return stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}
cudaError_t CheckHandle(bool valid, const char* reason) {
  return Require(valid, cudaErrorInvalidResourceHandle, reason);
}
cudaError_t CheckEvent(cudaEvent_t event) {
  return CheckHandle(event != nullptr && event->live, "an event is null or has been destroyed");
}

}  // namespace

bool owners::IsLive(cudaStream_t stream) { return IsDefault(stream) || stream->live; }
cudaError_t owners::CheckStream(cudaStream_t stream, Loss loss) {
  return Require(IsLive(stream), cudaErrorInvalidResourceHandle, "a stream has been destroyed", loss);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  const cudaStream_t made = new CUstream_st{true};
  return Give(stream, made, Ask(kCreateStream, made, flags & cudaStreamNonBlocking).error);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, cudaStreamDefault); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = 0;
  if (greatest != nullptr) *greatest = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  if (IsDefault(stream)) return CheckHandle(false, "a default stream cannot be destroyed");
  if (cudaError_t error = CheckStream(stream)) return error;
  return Give(&stream->live, false);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  if (cudaError_t error = CheckStream(stream)) return error;
  return InStream(stream), Ask(kSyncStream).error;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  if (cudaError_t error = CheckStream(stream)) return error;
  if (cudaError_t error = CheckEvent(event)) return error;
  return InStream(stream), Ask(kWaitForEvent, event).error;
}

// A callback can wake the host, so the host counts as having waited for the stream.
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned) {
  if (cudaError_t error = CheckStream(stream)) return error;
  callback(stream, cudaStreamSynchronize(stream), data);
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (cudaError_t error = cudaStreamSynchronize(stream)) return error;
  function(data);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return Give(event, new CUevent_st{true, (flags & cudaEventDisableTiming) == 0, false, {}});
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  if (cudaError_t error = CheckEvent(event)) return error;
  return Give(&event->live, false);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  if (cudaError_t error = CheckStream(stream)) return error;
  if (cudaError_t error = CheckEvent(event)) return error;
  const InStream in(stream);
  Ask(kRecordEvent, event);
  clock_gettime(CLOCK_MONOTONIC, &event->time);
  return Give(&event->recorded, true);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  if (cudaError_t error = CheckEvent(event)) return error;
  return Ask(kSyncEvent, event).error;
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const auto has_time = [](cudaEvent_t event) {
    return event != nullptr && event->live && event->timed && event->recorded;
  };
  if (!has_time(start) || !has_time(end)) return CheckHandle(false, "an event has recorded no time");
  return Give(milliseconds,
              (end->time.tv_sec - start->time.tv_sec) * 1e3 + (end->time.tv_nsec - start->time.tv_nsec) / 1e6);
}
