#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/pipeline>

#include "../faults/scenario.h"
#include "../language/expect.h"

enum Mistake { kNone, kOneGroupShort, kNoCommit, kWaitAfterBarrier };

// clang-format off
__global__ void Stages(const int4* in, int* out, Mistake mistake) {
  __shared__ int4 tiles[2][64];
  for (int stage = 0; stage < 2; ++stage) {
    __pipeline_memcpy_async(&tiles[stage][threadIdx.x], in + threadIdx.x, 16);  // missing_wait: other, missing_commit: other, late_wait: other
    if (mistake != kNoCommit) __pipeline_commit();
  }
  if (mistake == kWaitAfterBarrier) __syncthreads();
  __pipeline_wait_prior(mistake == kOneGroupShort ? 2 : 1);
  if (mistake != kWaitAfterBarrier) __syncthreads();
  if (threadIdx.x == 40) *out = tiles[0][3].w;  // missing_wait: race, missing_commit: race, late_wait: race
  __pipeline_wait_prior(0);
}
// clang-format on
SCENARIO(missing_wait) { Stages<<<1, 64>>>(Zeros<int4>(64), Unwritten(1), faulty ? kOneGroupShort : kNone); }
SCENARIO(missing_commit) { Stages<<<1, 64>>>(Zeros<int4>(64), Unwritten(1), faulty ? kNoCommit : kNone); }
SCENARIO(late_wait) { Stages<<<1, 64>>>(Zeros<int4>(64), Unwritten(1), faulty ? kWaitAfterBarrier : kNone); }

// Thread i copies i bytes from a source that has only 7. The rest become zeros, and are not read.
__global__ void Tail(const char* in) {
  __shared__ __align__(8) char rows[3][8][8];
  const unsigned i = threadIdx.x;
  __pipeline_memcpy_async(rows[0][i], in, 8, 8 - i);
  memset(rows[2][i], 9, 8);
  asm volatile(
      "{ .reg .pred skip; setp.gt.u32 skip, %3, 3;"
      "  cp.async.ca.shared.global [%0], [%2], 4, skip;"
      "  @!skip cp.async.ca.shared.global.L2::128B [%1], [%2], 4, 2;"
      "  cp.async.wait_all; }" ::"l"(rows[1][i]),
      "l"(rows[2][i]), "l"(in), "r"(i));
  for (int j = 0; j < 8; ++j) EXPECT(rows[0][i][j] == (j < i ? j + 1 : 0));
  EXPECT(rows[1][i][3] == (i > 3 ? 0 : 4) && rows[2][i][1] == (i > 3 ? 9 : 2) && rows[2][i][2] == (i > 3 ? 9 : 0));
}

SCENARIO(partial_copies) {
  char* in = Managed<char>(7);
  memcpy(in, "\1\2\3\4\5\6\7", 7);
  Tail<<<1, 8>>>(in);
}

__global__ void Phases(const int* in, int* out, bool faulty) {
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  __shared__ int tiles[2][64];
  tiles[0][threadIdx.x] = tiles[1][threadIdx.x] = 0;
  if (threadIdx.x == 0) init(&ready, blockDim.x);
  __syncthreads();
  for (auto& tile : tiles) {
    const cuda::aligned_size_t<4> size(4);
    cuda::memcpy_async(&tile[threadIdx.x], in, size, ready);  // early_read: race
    auto token = ready.arrive();
    if (!faulty) ready.wait(unsigned(token));
    out[threadIdx.x] = tile[threadIdx.x % 32];  // early_read: other
    if (faulty) ready.wait(unsigned(token));
  }
}
SCENARIO(early_read) { Phases<<<1, 64>>>(Zeros(1), Unwritten(64), faulty); }

__global__ void OwnStages(const int* in, int* out, bool faulty) {
  __shared__ __align__(8) int pairs[2][32][2];
  auto pipe = cuda::make_pipeline();
  for (auto& stage : pairs) {
    pipe.producer_acquire();
    cuda::memcpy_async(stage[threadIdx.x], in, 2 * sizeof(int), pipe);  // oldest_stage: other
    pipe.producer_commit();
  }
  pipe.consumer_wait();
  out[threadIdx.x] = pairs[faulty][threadIdx.x][1];  // oldest_stage: race
  pipe.consumer_release();
  cuda::pipeline_consumer_wait_prior<0>(pipe);
  EXPECT(pairs[1][threadIdx.x][0] == in[0]);
}
SCENARIO(oldest_stage) { OwnStages<<<1, 32>>>(Zeros(2), Unwritten(32), faulty); }

__global__ void GroupCopy(const int* in, int* out, bool faulty) {
  __shared__ int tile[70];
  const auto block = cooperative_groups::this_thread_block();
  cooperative_groups::memcpy_async(block, tile, 70, in, 100);  // group_copy: other
  if (faulty) block.sync();
  if (!faulty) cooperative_groups::wait(block);
  out[threadIdx.x] = tile[69];  // group_copy: race
}
SCENARIO(group_copy) { GroupCopy<<<1, 32>>>(Zeros(70), Unwritten(32), faulty); }

// The first warp feeds five tiles through two stages to the second.
__global__ void Partitioned(const int* in, int* sums, bool faulty) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int tiles[2][32];
  const int lane = threadIdx.x % 32;
  const auto role = threadIdx.x < 32 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipe = cuda::make_pipeline(cooperative_groups::this_thread_block(), &state, role);
  for (int i = 0; i < 5; ++i) {
    if (role == cuda::pipeline_role::producer) {
      pipe.producer_acquire();
      cuda::memcpy_async(&tiles[i % 2][lane], in + i, sizeof(int), pipe);  // early_release: race
      pipe.producer_commit();
      continue;
    }
    pipe.consumer_wait();
    if (faulty) pipe.consumer_release();
    sums[lane] += tiles[i % 2][lane];  // early_release: other
    if (!faulty) pipe.consumer_release();
  }
}
SCENARIO(early_release) {
  int *in = Managed<int>(5), *sums = Managed<int>(32);
  for (int i = 0; i < 32; ++i) in[i % 5] = 1 << i % 5, sums[i] = 0;
  Partitioned<<<1, 64>>>(in, sums, faulty);
  cudaDeviceSynchronize();
  EXPECT(faulty || sums[7] == 31);
}
