#include <cuda_fp16.h>

#include "scenario.h"

__global__ void Largest(const float* in, float* out, bool faulty) {
  float best;
  if (!faulty) best = -1;
  for (int i = 0; i < 4; ++i) best = fmaxf(best, in[i]);  // unwritten_scalar: uninitialized
  *out = best;                                            // unwritten_scalar: other
}
SCENARIO(unwritten_scalar) { Largest<<<1, 1>>>(Zeros<float>(4), Unwritten<float>(1), faulty); }

// A variable in a loop does not keep its value from the turn before.
__global__ void EachTurn(int* out, int turns) {
  for (int i = 0; i < turns; ++i) {
    int value;
    if (i == 0) value = 1;
    out[i] = value;  // unwritten_in_loop: uninitialized
  }
}
SCENARIO(unwritten_in_loop) { EachTurn<<<1, 1>>>(Unwritten(2), 1 + faulty); }

__global__ void Registers(float* out, int cleared) {
  float sums[40];
  for (int i = 0; i < cleared; ++i) sums[i] = 0;
  for (int i = 0; i < 40; ++i) sums[i] += i;  // unwritten_array: uninitialized
  out[threadIdx.x] = sums[39];                // unwritten_array: other
}
SCENARIO(unwritten_array) { Registers<<<1, 40>>>(Unwritten<float>(40), 40 - faulty); }

__device__ void Find(int* found, bool exists) {
  if (exists) *found = 3;
}
__global__ void Search(int* out, bool exists) {
  int found;
  Find(&found, exists);
  if (found > 0) *out = 1;  // unwritten_result: uninitialized
}
SCENARIO(unwritten_result) { Search<<<1, 1>>>(Unwritten(1), !faulty); }

struct Entry {
  __device__ explicit Entry(bool whole) : tag(1) {
    if (whole) weight = 2;
  }
  char tag;
  double weight;
};
__global__ void Construct(Entry* out, bool whole) {
  Entry made(whole);
  *out = made;  // unwritten_member: uninitialized
}
SCENARIO(unwritten_member) { Construct<<<1, 1>>>(Unwritten<Entry>(1), !faulty); }

// Only one lane's value is wanted, so the others need none.
__global__ void Broadcast(half* out, int source) {
  half value;
  if (threadIdx.x == 0) value = 1;
  out[threadIdx.x] = __shfl_sync(~0u, value, source) * half(2);  // unwritten_lane: uninitialized
}
SCENARIO(unwritten_lane) { Broadcast<<<1, 32>>>(Unwritten<half>(32), faulty); }

template <class T>
__global__ void Divide(T* out, T by, bool remainder, bool keep) {
  const T quotient = remainder ? 7 % by : 7 / by;  // division: crash, modulo: crash
  if (keep) *out = quotient;                       // division: other, modulo: other
}
SCENARIO(division) { Divide<<<1, 1>>>(Unwritten(1), faulty ? 0 : -2, false, true); }
SCENARIO(modulo) { Divide<<<1, 1>>>(Unwritten<size_t>(1), size_t(!faulty) << 32, true, true); }
SCENARIO(dropped_quotient) { Divide<<<1, 1>>>(Unwritten(1), 0, false, false); }
