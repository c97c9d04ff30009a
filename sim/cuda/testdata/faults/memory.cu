#include <assert.h>

#include <algorithm>

#include "scenario.h"

__global__ void Fill(int* out, int n, bool faulty) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n + faulty) out[i] = i;  // global_overrun: out-of-bounds
}
SCENARIO(global_overrun) { Fill<<<4, 32>>>(Unwritten(100), 100, faulty); }

__global__ void Peek(const int* in, int at) {
  int unused = in[at];  // global_underrun: out-of-bounds, after_free: out-of-bounds, null: out-of-bounds
}
SCENARIO(global_underrun) { Peek<<<1, 1>>>(Zeros(4), -faulty); }
SCENARIO(null) { Peek<<<1, 1>>>(faulty ? nullptr : Zeros(4), 2); }
SCENARIO(after_free) {
  int* data = Zeros(4);
  if (faulty) cudaFree(data);
  Zeros(4);
  Peek<<<1, 1>>>(data, 0);
}

__global__ void Poke(int* out, int at) {
  out[at] = 1;  // host_pointer: out-of-bounds, managed_overrun: out-of-bounds
}
SCENARIO(host_pointer) {
  static int ordinary[4096];
  if (!faulty) cudaHostRegister(ordinary, sizeof ordinary, 0);
  Poke<<<1, 1>>>(ordinary, 3);
}
SCENARIO(managed_overrun) {
  int* data;
  cudaMallocManaged(&data, 4 * sizeof(int));
  Poke<<<1, 1>>>(data, 3 + faulty);
}

__global__ void TwoTiles(bool faulty) {
  __shared__ int first[32], second[32];
  first[threadIdx.x + faulty] = 1;  // shared_overrun: out-of-bounds
  second[threadIdx.x] = 2;
}
SCENARIO(shared_overrun) { TwoTiles<<<1, 32>>>(faulty); }

__global__ void Dynamic() {
  extern __shared__ int tile[];
  tile[threadIdx.x] = 1;  // dynamic_overrun: out-of-bounds
}
SCENARIO(dynamic_overrun) { Dynamic<<<1, 32, faulty ? 32 : 32 * sizeof(int)>>>(); }

__device__ int Sum(const int* values, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += values[i];  // local_overrun: out-of-bounds
  return sum;
}
__global__ void TwoArrays(int* out, int n) {
  int first[4] = {1, 2, 3, 4}, second[4] = {5, 6, 7, 8};
  *out = Sum(first, n) + Sum(second, 4);
}
SCENARIO(local_overrun) { TwoArrays<<<1, 1>>>(Unwritten(1), 4 + faulty); }

__constant__ int weights[3] = {1, 2, 3};
__global__ void Weigh(int* out, int at) {
  *out = weights[at];  // constant_overrun: out-of-bounds
}
SCENARIO(constant_overrun) { Weigh<<<1, 1>>>(Unwritten(1), 2 + faulty); }

__global__ void Overwrite(int* other, bool faulty) {
  *(faulty ? weights : other) = 0;  // constant_write: out-of-bounds
}
SCENARIO(constant_write) { Overwrite<<<1, 1>>>(Unwritten(1), faulty); }

__global__ void Larger(int* data, int at) {
  data[0] = std::max(data[0], data[at]);  // inside_library: out-of-bounds
}
SCENARIO(inside_library) { Larger<<<1, 1>>>(Zeros(2), 1 + faulty); }

__global__ void Wide(const float* in, float* out) {
  const float4 v = *reinterpret_cast<const float4*>(in);  // global_misaligned: misaligned
  *out = v.x + v.w;
}
SCENARIO(global_misaligned) { Wide<<<1, 1>>>(Zeros<float>(8) + (faulty ? 2 : 4), Unwritten<float>(1)); }

__global__ void WideShared(int at) {
  __shared__ __align__(16) float tile[8];
  reinterpret_cast<float4*>(&tile[at])[0] = make_float4(1, 2, 3, 4);  // shared_misaligned: misaligned
}
SCENARIO(shared_misaligned) { WideShared<<<1, 1>>>(faulty ? 1 : 4); }

__global__ void Punned(int at) {
  char bytes[8];
  *reinterpret_cast<int*>(bytes + at) = 1;  // local_misaligned: misaligned
}
SCENARIO(local_misaligned) { Punned<<<1, 1>>>(faulty ? 2 : 4); }

__global__ void PunnedConstant(int* out, int at) {
  *out = *reinterpret_cast<const int*>(reinterpret_cast<const char*>(weights) + at);  // constant_misaligned: misaligned
}
SCENARIO(constant_misaligned) { PunnedConstant<<<1, 1>>>(Unwritten(1), faulty ? 1 : 4); }

__global__ void Accumulate(int* out) {
  out[threadIdx.x] += 1;  // global_unwritten: uninitialized, copied_unwritten: uninitialized
}
SCENARIO(global_unwritten) { Accumulate<<<1, 8>>>(faulty ? Unwritten(8) : Zeros(8)); }
SCENARIO(copied_unwritten) {
  int* copy = Zeros(8);
  cudaMemcpy(copy + 1, faulty ? Unwritten(2) : Zeros(2), 2 * sizeof(int), cudaMemcpyDeviceToDevice);
  Accumulate<<<1, 8>>>(copy);
}

__global__ void Count(int* total) {
  atomicAdd(total, 1);  // atomic_unwritten: uninitialized
}
SCENARIO(atomic_unwritten) { Count<<<2, 32>>>(faulty ? Unwritten(1) : Zeros(1)); }

__global__ void Replace(int* slot, const int* in) {
  const int value = *in;      // swapped_in: uninitialized
  atomicCAS(slot, 0, value);  // swapped_in: other
}
SCENARIO(swapped_in) { Replace<<<1, 1>>>(Zeros(1), faulty ? Unwritten(1) : Zeros(1)); }

// What one block leaves in shared memory is not there for the next.
__global__ void Inherit(int* out, bool faulty) {
  __shared__ int value;
  if (blockIdx.x == 0 || !faulty) value = 1;
  out[blockIdx.x] = value;  // shared_unwritten: uninitialized
}
SCENARIO(shared_unwritten) { Inherit<<<8, 1>>>(Unwritten(8), faulty); }

struct Padded {
  double weight;
  char tag;
};
__global__ void CopyPadded(Padded* out, bool faulty) {
  __shared__ Padded made;
  made.tag = 1;
  if (!faulty) made.weight = 2;
  *out = made;  // padding: uninitialized
}
SCENARIO(padding) { CopyPadded<<<1, 1>>>(Unwritten<Padded>(1), faulty); }

template <class Number>
struct Table {
  struct {
    char tag;
    Number weight;
  } rows[40];
};
template <class Number>
__global__ void CopyTable(Table<Number>* out, bool faulty) {
  __shared__ Table<Number> made;
  for (int i = faulty; i < 40; ++i) made.rows[i].weight = 2;
  for (auto& row : made.rows) row.tag = 1;
  *out = made;  // padded_doubles: uninitialized, padded_floats: uninitialized
}
SCENARIO(padded_doubles) { CopyTable<<<1, 1>>>(Unwritten<Table<double>>(1), faulty); }
SCENARIO(padded_floats) { CopyTable<<<1, 1>>>(Unwritten<Table<float>>(1), faulty); }

struct __align__(8) Pair {
  short low, high;
  int spare;
};
__device__ Pair Swap(Pair p) { return {p.high, p.low, p.spare}; }

// The unwritten member travels through a call, shared memory and a shuffle, beside a written one.
__global__ void Travel(int* out, bool faulty) {
  __shared__ Pair start[2], later[2];
  start[threadIdx.x].low = 1;
  const Pair first = start[threadIdx.x];  // travels: uninitialized
  later[threadIdx.x] = Swap(first);
  const Pair mine = later[threadIdx.x];
  const int theirs = __shfl_xor_sync(3, faulty ? mine.low : mine.high, 1);
  out[threadIdx.x] = theirs * 2;  // travels: other
}
SCENARIO(travels) { Travel<<<1, 2>>>(Unwritten(2), faulty); }

enum Purpose { kBranch, kAddress, kPrint, kNone };
__global__ void Consume(const int* in, int* out, Purpose purpose) {
  const int value = *in & 1;  // decision: uninitialized, address: uninitialized, printed: uninitialized
  if (purpose == kBranch && value == 1) *out = 0;  // decision: other
  if (purpose == kAddress) out[value] = 0;         // address: other
  if (purpose == kPrint) printf("%d\n", value);    // printed: other
}
SCENARIO(decision) { Consume<<<1, 1>>>(faulty ? Unwritten(1) : Zeros(1), Unwritten(2), kBranch); }
SCENARIO(address) { Consume<<<1, 1>>>(faulty ? Unwritten(1) : Zeros(1), Unwritten(2), kAddress); }
SCENARIO(printed) { Consume<<<1, 1>>>(faulty ? Unwritten(1) : Zeros(1), Unwritten(2), kPrint); }
SCENARIO(dropped) { Consume<<<1, 1>>>(Unwritten(1), Unwritten(2), kNone); }

__global__ void Insist(int limit) {
  assert(threadIdx.x < limit);  // assertion: crash
  __syncthreads();
}
SCENARIO(assertion) { Insist<<<2, 64>>>(faulty ? 60 : 64); }

__device__ int Descend(int n) {
  return n == 0 ? 0 : 1 + Descend(n - 1);  // recursion: crash
}
__global__ void Recurse(int* out, int n) { *out = Descend(n); }
SCENARIO(recursion) { Recurse<<<1, 1>>>(Unwritten(1), faulty ? -1 : 100); }

__global__ void Nothing() {}  // refused_launch: crash, dead_stream: crash
SCENARIO(refused_launch) {
  Nothing<<<1, 1025>>>();
  if (!faulty) cudaGetLastError();
}
SCENARIO(dead_stream) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  if (faulty) cudaStreamDestroy(stream);
  Nothing<<<1, 1, 0, stream>>>();
}

__global__ void Lacking(bool faulty) {
  if (faulty) asm volatile("discard.global.L2 [0], 128;");  // lacking: unsupported
}
SCENARIO(lacking) { Lacking<<<1, 1>>>(faulty); }
