#include <string.h>

#include "scenario.h"

// clang-format off
__global__ void Produce(int* data, int stride) { data[threadIdx.x * stride] = 5; }  // event: other, default_stream: other, host_waits: other, copy_back: other, interleaved: other, host_reads: other, freed_early: other, stale_event: other
__global__ void Double(int* data, int stride) { data[threadIdx.x * stride] *= 2; }  // event: race, default_stream: race, host_waits: race, interleaved: race, fill_first: race, stale_event: race
// clang-format on

static cudaStream_t Stream(unsigned flags = cudaStreamDefault) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

static cudaEvent_t Recorded(cudaStream_t stream) {
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaEventRecord(event, stream);
  return event;
}

static int* Pinned(int count) {
  int* data;
  cudaMallocHost(&data, count * sizeof(int));
  return static_cast<int*>(memset(data, 0, count * sizeof(int)));
}

// The order passes through a third stream.
SCENARIO(event) {
  int* data = Unwritten(32);
  const cudaStream_t first = Stream(), between = Stream(), last = Stream();
  Produce<<<1, 32, 0, first>>>(data, 1);
  if (!faulty) cudaStreamWaitEvent(between, Recorded(first));
  cudaStreamWaitEvent(last, Recorded(between));
  Double<<<1, 32, 0, last>>>(data, 1);
}

// An event stands only for the work before it.
SCENARIO(stale_event) {
  int* data = Unwritten(32);
  const cudaStream_t first = Stream(), last = Stream();
  const cudaEvent_t early = Recorded(first);
  Produce<<<1, 32, 0, first>>>(data, 1);
  cudaEventSynchronize(faulty ? early : Recorded(first));
  Double<<<1, 32, 0, last>>>(data, 1);
}

SCENARIO(default_stream) {
  int* data = Unwritten(32);
  Produce<<<1, 32>>>(data, 1);
  Double<<<1, 32, 0, Stream(faulty ? cudaStreamNonBlocking : cudaStreamDefault)>>>(data, 1);
}

SCENARIO(host_waits) {
  int* data = Unwritten(32);
  const cudaStream_t first = Stream(), last = Stream();
  Produce<<<1, 32, 0, first>>>(data, 1);
  cudaStreamSynchronize(faulty ? last : first);
  Double<<<1, 32, 0, last>>>(data, 1);
}

// The host does not wait for cudaMemset.
SCENARIO(fill_first) {
  int* data = Unwritten(32);
  cudaMemset(data, 0, 32 * sizeof(int));  // fill_first: other
  if (!faulty) cudaDeviceSynchronize();
  Double<<<1, 32, 0, Stream(cudaStreamNonBlocking)>>>(data, 1);
}

SCENARIO(interleaved) {
  int* data = Zeros(4096);
  Produce<<<1, 32, 0, Stream()>>>(data, 100);
  Double<<<1, 32, 0, Stream()>>>(data + (faulty ? 100 : 101), 100);
}

SCENARIO(copy_back) {
  int *data = Unwritten(32), *result = Pinned(32);
  const cudaStream_t first = Stream();
  Produce<<<1, 32, 0, first>>>(data, 1);
  cudaMemcpyAsync(result, data, 128, cudaMemcpyDeviceToHost, faulty ? Stream() : first);  // copy_back: race
}

SCENARIO(freed_early) {
  int* data = Unwritten(32);
  const cudaStream_t first = Stream();
  Produce<<<1, 32, 0, first>>>(data, 1);
  cudaFreeAsync(data, faulty ? Stream() : first);  // freed_early: race
}

SCENARIO(host_reads) {
  int* data;
  cudaMallocManaged(&data, 32 * sizeof(int));
  Produce<<<1, 32>>>(data, 1);
  if (!faulty) cudaDeviceSynchronize();
  if (data[31] != 5) exit(1);  // host_reads: race
}

// The host may read what is being sent, and refill the rest of the buffer.
SCENARIO(host_refills) {
  int *data = Unwritten(3000), *buffer = Pinned(6000);
  cudaMemcpyAsync(data, buffer, 3000 * sizeof(int), cudaMemcpyHostToDevice, Stream());  // host_refills: other
  memcpy(buffer + (faulty ? 1500 : 3000), buffer, 1500 * sizeof(int));                  // host_refills: race
}

__global__ void Signal(int* data, volatile int* ready) {  // flag_between_streams: other
  *data = 1;
  __threadfence_system();
  *ready = 1;
}
__global__ void Await(int* data, volatile int* ready, bool faulty) {  // flag_between_streams: race
  while (!faulty && *ready == 0) {
  }
  *data += 1;
}
SCENARIO(flag_between_streams) {
  int *data = Unwritten(1), *ready = Zeros(1);
  Signal<<<1, 1, 0, Stream()>>>(data, ready);
  Await<<<1, 1, 0, Stream()>>>(data, ready, faulty);
}

SCENARIO(fill_overrun) {
  cudaMemset(Unwritten(32), 0, 128 + faulty);  // fill_overrun: out-of-bounds
}

SCENARIO(copy_overrun) {
  int host[40];
  const cudaError_t error = cudaMemcpy(host, Zeros(32), sizeof host, cudaMemcpyDefault);  // copy_overrun: out-of-bounds
  if (!faulty) puts(cudaGetErrorString(error));
}

// These two have one form each. They are a host that polls a flag, and a crash that is the program's own.
SCENARIO(host_polls) {
  int* data = Pinned(1);
  volatile int* ready = Pinned(1);
  Signal<<<1, 1>>>(data, ready);
  while (*ready == 0) {
  }
  if (*data != 1) exit(1);
}

SCENARIO(own_crash) {
  Produce<<<1, 32>>>(Pinned(32), 1);
  *static_cast<volatile int*>(nullptr) = 1;
}
