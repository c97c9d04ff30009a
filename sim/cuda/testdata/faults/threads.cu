#include <cooperative_groups.h>

#include "scenario.h"

__global__ void Announce(int* out, bool faulty) {
  __shared__ int value;
  if (threadIdx.x == 0) value = 7;  // read_after_write: other
  if (!faulty) __syncthreads();
  if (threadIdx.x == 40) *out = value;  // read_after_write: race
}
SCENARIO(read_after_write) { Announce<<<1, 64>>>(Unwritten(1), faulty); }

// The writer is one of many readers, and stores what is there already.
__global__ void Reuse(int* out, bool faulty) {
  __shared__ int value;
  value = 0;
  __syncthreads();
  out[threadIdx.x] = value;  // write_after_read: other
  if (faulty) {
    __syncwarp();
  } else {
    __syncthreads();
  }
  if (threadIdx.x == 63) value = 0;  // write_after_read: race
}
SCENARIO(write_after_read) { Reuse<<<1, 64>>>(Unwritten(64), faulty); }

__global__ void Flag(int* out, bool faulty) {
  *out = faulty ? blockIdx.x + threadIdx.x : 1;  // same_value: race, same_value_blocks: race
}
SCENARIO(same_value) { Flag<<<1, 32>>>(Unwritten(1), faulty); }
SCENARIO(same_value_blocks) { Flag<<<16, 1>>>(Unwritten(1), faulty); }

__global__ void Tally(int* total, bool faulty) {
  if (faulty) *total += 1;  // lost_update: race
  if (!faulty) atomicAdd(total, 1);
}
SCENARIO(lost_update) { Tally<<<16, 1>>>(Zeros(1), faulty); }

__global__ void Shift(const int* in, int* out) {
  const int next = in[blockIdx.x + 1];  // in_place: other
  out[blockIdx.x] = next + 1;           // in_place: race
}
SCENARIO(in_place) {
  int* data = Zeros(33);
  Shift<<<32, 1>>>(data, faulty ? data : Unwritten(32));
}

__global__ void Bytes(char* out, int sharers) {
  out[threadIdx.x / sharers] = threadIdx.x;  // neighbouring_bytes: race
}
SCENARIO(neighbouring_bytes) { Bytes<<<1, 64>>>(Unwritten<char>(64), 1 + faulty); }

__global__ void MixedWidths(int* out, int byte) {
  if (threadIdx.x == 0) *out = 1;                                // mixed_widths: other
  if (threadIdx.x == 1) reinterpret_cast<char*>(out)[byte] = 9;  // mixed_widths: race
}
SCENARIO(mixed_widths) { MixedWidths<<<1, 2>>>(Unwritten(2), faulty ? 3 : 4); }

__global__ void InStep(int* out, bool faulty) {
  __shared__ volatile int partial[32];
  partial[threadIdx.x] = 1;  // lockstep: other
  if (!faulty) __syncwarp();
  out[threadIdx.x] = partial[threadIdx.x ^ 16];  // lockstep: race
}
SCENARIO(lockstep) { InStep<<<1, 32>>>(Unwritten(32), faulty); }

__global__ void HalfWarps(int* out, int partner) {
  __shared__ int values[32];
  values[threadIdx.x] = 1;  // tile_sync: other
  cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block()).sync();
  out[threadIdx.x] = values[threadIdx.x ^ partner];  // tile_sync: race
}
SCENARIO(tile_sync) { HalfWarps<<<1, 32>>>(Unwritten(32), faulty ? 16 : 8); }

__global__ void Histogram(bool faulty) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;  // clear_then_atomic: other
  if (!faulty) __syncthreads();
  atomicAdd(&count, 1);  // clear_then_atomic: race
}
SCENARIO(clear_then_atomic) { Histogram<<<1, 64>>>(faulty); }

// The sound form is the usual loop, whose first guess is a plain read.
__global__ void Maximum(int* best, bool faulty) {
  int seen = *best;                                          // first_guess: other
  if (faulty) atomicExch(best, max(seen, int(blockIdx.x)));  // first_guess: race
  for (int expected = -1; !faulty && expected != seen;) {
    expected = seen;
    seen = atomicCAS(best, expected, max(expected, int(blockIdx.x)));
  }
}
SCENARIO(first_guess) { Maximum<<<4, 2>>>(Zeros(1), faulty); }

__global__ void LastBlock(int* parts, unsigned* done, int* out, bool faulty) {
  __shared__ bool last;
  if (threadIdx.x == 33) parts[blockIdx.x] = 1;  // missing_fence: other
  if (!faulty) __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) last = atomicInc(done, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (last && threadIdx.x < gridDim.x) out[threadIdx.x] = parts[threadIdx.x];  // missing_fence: race
  if (last && threadIdx.x == 1) *done = 0;
}
SCENARIO(missing_fence) { LastBlock<<<8, 64>>>(Unwritten(8), Zeros<unsigned>(1), Unwritten(8), faulty); }

// A fence covers only what comes before it, be it the writer's own or one after the barrier.
__global__ void Fenced(int* parts, unsigned* done, int* out, int fence_at) {
  if (fence_at == 0) __threadfence();
  if (threadIdx.x == 0) parts[blockIdx.x] = 1;  // own_fence: other, other_thread_fence: other
  if (fence_at == 1 && threadIdx.x == 0) __threadfence();
  __syncthreads();
  if (threadIdx.x != 40) return;
  if (fence_at == 2) __threadfence();
  if (atomicInc(done, 2) == 1) *out = parts[0] + parts[1];  // own_fence: race, other_thread_fence: race
}
SCENARIO(own_fence) { Fenced<<<2, 64>>>(Unwritten(2), Zeros<unsigned>(1), Unwritten(1), faulty ? 0 : 1); }
SCENARIO(other_thread_fence) { Fenced<<<2, 64>>>(Unwritten(2), Zeros<unsigned>(1), Unwritten(1), faulty ? 0 : 2); }

__global__ void Scoped(int* totals, bool faulty) {
  atomicAdd_block(totals + (faulty ? 0 : blockIdx.x), 1);  // block_atomic: race
}
SCENARIO(block_atomic) { Scoped<<<4, 64>>>(Zeros(4), faulty); }

__global__ void WholeGrid() {
  cooperative_groups::this_grid().sync();  // grid_sync: crash
}
SCENARIO(grid_sync) {
  if (faulty) WholeGrid<<<2, 2>>>();
  if (!faulty) cudaLaunchCooperativeKernel(WholeGrid, 2, 2, nullptr);
}

__global__ void Locked(int* lock, int* total, bool faulty) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total += 1;  // block_fence_lock: race
  if (faulty) {
    __threadfence_block();
  } else {
    __threadfence();
  }
  atomicExch(lock, 0);
}
SCENARIO(block_fence_lock) { Locked<<<3, 40>>>(Zeros(1), Zeros(1), faulty); }

// The first block waits for the last, which has not started yet.
__global__ void HandOver(int* data, volatile int* ready, bool faulty) {
  if (blockIdx.x == 0) {
    while (*ready == 0) {
    }
    data[1] = data[0];  // published_early: race
  } else if (blockIdx.x == gridDim.x - 1) {
    if (!faulty) data[0] = 1;
    __threadfence();
    *ready = 1;
    if (faulty) data[0] = 1;  // published_early: other
  }
}
SCENARIO(published_early) { HandOver<<<20, 1>>>(Zeros(2), Zeros(1), faulty); }

__global__ void Producer(int* out, int consumer) {
  __shared__ int value;
  const int warp = threadIdx.x / 32;
  if (threadIdx.x == 0) value = 1;  // named_barrier: other
  if (warp == 0) asm volatile("bar.arrive 1, 64;");
  if (warp == 1) asm volatile("bar.sync 1, 64;");
  if (threadIdx.x == consumer * 32) *out = value;  // named_barrier: race
}
SCENARIO(named_barrier) { Producer<<<1, 96>>>(Unwritten(1), faulty ? 2 : 1); }

__global__ void Guarded(int n, bool faulty) {
  if (faulty && threadIdx.x >= n) return;
  __syncthreads();  // early_exit: barrier-divergence, warp_exit: barrier-divergence
}
SCENARIO(early_exit) { Guarded<<<1, 32>>>(31, faulty); }
SCENARIO(warp_exit) { Guarded<<<1, 64>>>(32, faulty); }

__global__ void Branches(int split) {
  if (split ? threadIdx.x < split : blockIdx.x == 0) {
    __syncthreads();  // two_barriers: other
  } else {
    __syncthreads();  // two_barriers: barrier-divergence
  }
}
SCENARIO(two_barriers) { Branches<<<2, 64>>>(faulty ? 16 : 0); }
SCENARIO(whole_warps) { Branches<<<2, 64>>>(32); }

__device__ void Wait() { __syncthreads(); }
__global__ void Callers(bool faulty) {
  if (faulty ? threadIdx.x < 16 : blockIdx.x == 0) {
    Wait();  // two_callers: other
  } else {
    Wait();  // two_callers: barrier-divergence
  }
}
SCENARIO(two_callers) { Callers<<<2, 64>>>(faulty); }

__global__ void Strided(int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads();  // uneven_loop: barrier-divergence
}
SCENARIO(uneven_loop) { Strided<<<1, 64>>>(faulty ? 100 : 128); }

__global__ void Vote(unsigned mask) {
  if (threadIdx.x < 16) __any_sync(mask, 1);  // wide_mask: barrier-divergence, narrow_mask: barrier-divergence
  __syncthreads();                            // wide_mask: other
}
SCENARIO(wide_mask) { Vote<<<1, 32>>>(faulty ? ~0u : 0xffff); }
SCENARIO(narrow_mask) { Vote<<<1, 32>>>(faulty ? 0xff : 0xffff); }

// With half a warp, the upper lanes' sums are undefined, but lane 0 needs none of them.
__global__ void Total(int* out, int first_step) {
  int sum = 1;
  for (int step = first_step; step > 0; step /= 2) {
    sum += __shfl_down_sync(~0u, sum, step);  // absent_lane: uninitialized
  }
  if (threadIdx.x == 0) *out = sum;  // absent_lane: other
}
SCENARIO(absent_lane) { Total<<<1, 16>>>(Unwritten(1), faulty ? 16 : 8); }

// Every thread reads its neighbour's element while that is written. Only thread `user` keeps what it reads.
__global__ void Glance(int* out, int step, int user) {
  __shared__ int values[64];
  values[threadIdx.x] = 1;
  __syncthreads();
  const int seen = values[(threadIdx.x + step) % 64];
  if (threadIdx.x / 32 == (step == 32)) values[threadIdx.x] = 2;
  out[blockIdx.x * 64 + threadIdx.x] = threadIdx.x == user ? seen & 0xff : values[threadIdx.x];
}
SCENARIO(read_first) { Glance<<<2, 64>>>(Unwritten(128), 32, faulty ? 5 : -1); }
SCENARIO(written_first) { Glance<<<2, 64>>>(Unwritten(128), 96, faulty ? 37 : -1); }

// The first read must still be known after more reads than the check holds back.
__global__ void ManyReads(int* out, int reads, bool faulty) {
  __shared__ int cells[2];
  if (threadIdx.x < 2) cells[threadIdx.x] = 0;
  __syncthreads();
  int sum = threadIdx.x == 1 ? cells[0] : 0;  // few_reads: other, many_reads: other
  for (int i = 0; i < reads; ++i) sum += cells[1];
  if (!faulty) __syncwarp();
  if (threadIdx.x == 2) cells[0] = 1;  // few_reads: race, many_reads: race
  out[threadIdx.x] = sum;
}
SCENARIO(few_reads) { ManyReads<<<1, 32>>>(Unwritten(32), 3, faulty); }
SCENARIO(many_reads) { ManyReads<<<1, 32>>>(Unwritten(32), 5000, faulty); }

// One block polls another through the L2 cache. A read that L1 may serve could miss the write.
__global__ void LookBack(int* status, int* out, bool faulty) {
  int seen = 0;
  if (blockIdx.x == 0) asm volatile("st.cg.u32 [%0], 7;" ::"l"(status));  // look_back: other
  while (blockIdx.x == 1 && seen == 0) {
    if (faulty) asm volatile("ld.ca.u32 %0, [%1];" : "=r"(seen) : "l"(status));  // look_back: race
    if (!faulty) asm volatile("ld.cg.u32 %0, [%1];" : "=r"(seen) : "l"(status));
  }
  out[blockIdx.x] = seen;
}
SCENARIO(look_back) { LookBack<<<2, 1>>>(Zeros(1), Unwritten(2), faulty); }

__global__ void StorePastL1(int* out, int stride) {
  asm volatile("st.cg.u32 [%0], %1;" ::"l"(out + blockIdx.x * stride), "r"(blockIdx.x + 1));  // stores_past_l1: race
}
SCENARIO(stores_past_l1) { StorePastL1<<<2, 1>>>(Zeros(2), !faulty); }
