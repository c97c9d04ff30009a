#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "expect.h"

namespace cg = cooperative_groups;

void CheckCxx();

__global__ void Coordinates(int* visits) {
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  EXPECT(lane == thread % warpSize);
  visits[block * 60 + thread] += 1;
}

__global__ void Warps() {
  const int lane = threadIdx.x % 32;
  EXPECT(__shfl_sync(~0u, lane, 5) == 5 && __shfl_sync(~0u, lane, 9, 8) == lane / 8 * 8 + 1);
  EXPECT(__shfl_up_sync(~0u, lane, 3, 16) == (lane % 16 < 3 ? lane : lane - 3));
  EXPECT(__shfl_down_sync(~0u, lane + 0.5, 4) == (lane > 27 ? lane : lane + 4) + 0.5);
  EXPECT(__shfl_xor_sync(~0u, (long long)lane << 40, 6) == (long long)(lane ^ 6) << 40);
  EXPECT(__ballot_sync(~0u, lane % 4 == 0) == 0x11111111 && __any_sync(~0u, lane == 9) && !__all_sync(~0u, lane != 9));
  EXPECT(__match_any_sync(~0u, lane / 8) == 0xffu << lane / 8 * 8);
  EXPECT(__reduce_add_sync(~0u, lane) == 496 && __reduce_min_sync(~0u, lane - 5) == -5);
  // Lanes meet at a shuffle from two branches, and are together again after them.
  int other;
  if (lane % 2 == 0) {
    EXPECT(__activemask() == 0x55555555);
    other = __shfl_xor_sync(~0u, lane, 1);
  } else {
    other = __shfl_xor_sync(~0u, lane + 100, 1);
  }
  EXPECT(other == (lane % 2 == 0 ? lane + 101 : lane - 1));
  for (int i = 0; i < lane; ++i) other += i;
  EXPECT(__activemask() == ~0u);
  EXPECT(__syncthreads_count(threadIdx.x % 3 == 0) == 22 && __syncthreads_or(threadIdx.x == 63) &&
         !__syncthreads_and(threadIdx.x));
}

__global__ void Groups(int* ring) {
  const cg::thread_block block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<8>(block);
  const int rank = block.thread_rank();
  EXPECT(tile.thread_rank() == rank % 8 && tile.meta_group_rank() == rank / 8 && tile.meta_group_size() == 8);
  EXPECT(cg::reduce(tile, rank, cg::plus<int>()) == rank / 8 * 64 + 28 && cg::exclusive_scan(tile, 2) == rank % 8 * 2);
  EXPECT(tile.ballot(rank % 2) == 0xaa && tile.shfl(rank, 7) == (rank | 7));
  const cg::thread_group quarter = cg::tiled_partition(cg::tiled_partition(block, 16), 4);
  EXPECT(quarter.size() == 4 && quarter.thread_rank() == rank % 4);
  if (rank % 4 == 1) {
    const cg::coalesced_group some = cg::coalesced_threads();
    EXPECT(some.size() == 8 && some.thread_rank() == rank % 32 / 4 &&
           cg::reduce(some, rank, cg::greater<int>()) == rank / 32 * 32 + 29);
  }
  const cg::grid_group grid = cg::this_grid();
  for (int round = 1; round <= 2; ++round) {
    ring[grid.thread_rank()] = round;
    grid.sync();
    EXPECT(ring[(grid.thread_rank() + 100) % grid.size()] == round);
    grid.sync();
  }
}

struct Totals {
  int sum, least, bits;
  unsigned wrapped;
  unsigned long long large;
  float quarter;
  double third;
  __half2 halves;
};

__global__ void Atomics(Totals* t) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicSub(&t->sum, i), atomicMin(&t->least, 10 - i), atomicOr(&t->bits, 1 << i % 20), atomicInc(&t->wrapped, 6);
  atomicAdd(&t->large, 1ull << 40), atomicAdd(&t->quarter, 0.25f), atomicAdd(&t->third, 3.0);
  atomicAdd(&t->halves, __floats2half2_rn(1, -2));
}

__global__ void Numbers(float one) {
  const float tiny = 0x1p-30f;
  EXPECT(__fadd_ru(one, tiny) == 1 + 0x1p-23f && __fadd_rz(one, -tiny) == 1 - 0x1p-24f && __fadd_rn(one, tiny) == 1);
  EXPECT(__float2int_rn(2.5f * one) == 2 && __float2int_ru(2.1f * one) == 3 && __float2uint_rz(-one) == 0 &&
         __saturatef(3 * one) == 1);
  EXPECT(__int2float_rz(0x1ffffff) == 0x1fffffe && __float_as_int(one) == 0x3f800000 &&
         __double2hiint(one) == 0x3ff00000);
  EXPECT(__popc(0xf0f) == 8 && __clz(1) == 31 && __ffs(40) == 4 && __ffs(0) == 0 && __brev(1) == 1u << 31 &&
         __mulhi(-2, 1 << 30) == -1);
  EXPECT(__byte_perm(0x33221100, 0x77665544, 0x0527) == 0x00552277 && __dp4a(0x01ff0203, 0x02020202, 1) == 11);
  // The product's low bits survive only if it is fused with the sum, as nvcc would do.
  const float near = one + 0x1p-12f;
  EXPECT(near * near - (one + 0x1p-11f) == 0x1p-24f);

  EXPECT(__half_as_ushort(__float2half(one / 3)) == 0x3555 && __half_as_ushort(__float2half_ru(one / 3)) == 0x3556);
  EXPECT(__hisinf(half(65520 * one)) == 1 && float(half(2048) + half(one)) == 2048 && __half2int_rd(half(-1.5f)) == -2);
  EXPECT(__bfloat16_as_ushort(__float2bfloat16(one / 3)) == 0x3eab && float(nv_bfloat16(256) + nv_bfloat16(3)) == 260);
  const half2 fused = __hfma2(__floats2half2_rn(2, 3), __float2half2_rn(4), __floats2half2_rn(1, -1));
  EXPECT(__low2float(fused) == 9 && __high2float(fused) == 11 && float(hsqrt(half(9))) == 3);

  unsigned low, high;
  asm("{ .reg .pred p; add.cc.u32 %0, %2, 2; addc.u32 %1, 5, 0; setp.eq.u32 p, %0, 1; @!p mov.u32 %1, 0; }"
      : "=r"(low), "=r"(high)
      : "r"(~0u));
  EXPECT(low == 1 && high == 6);

  __shared__ int cell;
  asm volatile("st.shared.u32 [%0], 77;" ::"r"(unsigned(__cvta_generic_to_shared(&cell))));
  EXPECT(cell == 77 && __isShared(&cell) && !__isGlobal(&cell) && __isLocal(&low));

  float row[5] = {1, 2, 3, 4, 5};
  float4 unaligned;
  __builtin_memcpy(&unaligned, row + 1, sizeof unaligned);
  EXPECT(unaligned.x == 2 && unaligned.w == 5);
}

__global__ void Greet(const char* name) {
  printf("%s %d.%d: %5.2f %#x %lld\n", name, blockIdx.x, threadIdx.x, threadIdx.x / 4.0f, 255, -1ll << 40);
}

int main() {
  CheckCxx();
  int* visits = Managed<int>(24 * 60);
  Coordinates<<<dim3(2, 3, 4), dim3(5, 4, 3)>>>(visits);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < 24 * 60; ++i) EXPECT(visits[i] == 1);
  Warps<<<1, 64>>>();
  void* arguments[] = {&visits};
  EXPECT(cudaLaunchCooperativeKernel(Groups, 5, 64, arguments) == cudaSuccess);
  Numbers<<<1, 1>>>(1);

  Totals* t = Managed<Totals>(1);
  Atomics<<<4, 50>>>(t);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  EXPECT(t->sum == -19900 && t->least == -189 && t->bits == 0xfffff && t->wrapped == 200 % 7 &&
         t->large == 200ull << 40);
  EXPECT(t->quarter == 50 && t->third == 600 && __low2float(t->halves) == 200 && __high2float(t->halves) == -400);
  EXPECT(__half_as_ushort(half(1 / 3.0f)) == 0x3555 && __half_as_ushort(half(0x1p-24f)) == 1 &&
         __hisinf(half(65520)) == 1);

  char* name = Managed<char>(8);
  strcpy(name, "block");
  printf("before\n");
  Greet<<<2, 2>>>(name);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  printf("after\n");
}
