// SIMT on the 950: a vector core runs a function once for each thread of a block.
#pragma once

#include "owners/reg/function.h"

struct dim3 {
  uint32_t x, y, z;
  constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
};

namespace cce {
using ::dim3;
}

extern const dim3 &threadIdx, &blockDim, &blockIdx, &gridDim;
inline constexpr int32_t warpSize = 32;

#define LAUNCH_BOUND(...)

namespace owners::simt {

// RunThreads runs one block. A grid with no blocks stands for the launch's vector cores.
void RunThreads(dim3 threads, dim3 grid, void (*body)(void*), void* context, Site site);
void SyncThreads(Site site);
// Fence says that the thread orders its accesses with other threads by itself.
void Fence();
// BeginAtomic records an update that is about to happen. It returns false if the bytes are outside all memory.
bool BeginAtomic(const char* name, const void* pointer, uint32_t size, Site site);

// WarpValues holds what the active lanes of a warp passed to one call. It lasts until the thread waits again.
struct WarpValues {
  uint32_t active;
  uint64_t values[warpSize];
};
const WarpValues& Exchange(uint64_t value, Site site);
uint32_t Lane();

// Block is the first argument of a call. It takes the call's site, which cannot follow a list of any length.
struct Block {
  Block(dim3 threads, OWNERS_SITE) : threads(threads), site(site) {}
  Block(uint32_t x, uint32_t y = 1, uint32_t z = 1, OWNERS_SITE) : threads(x, y, z), site(site) {}
  dim3 threads;
  Site site;
};

template <typename Body>
void Run(Block block, dim3 grid, Body body) {
#ifndef OWNERS_CHECKS_POINTERS
  Note("this C++ compiler has no address sanitizer, so what SIMT threads read and write was not checked");
#endif
  RunThreads(block.threads, grid, [](void* context) { (*static_cast<Body*>(context))(); }, &body, block.site);
}

// The scalar unit reads the arguments once, before any thread starts.
template <typename Result, typename... Parameters>
void Call(Block block, Result (*function)(Parameters...), std::enable_if_t<true, Parameters>... arguments) {
  Run(block, 0, [&] { function(arguments...); });
}

}  // namespace owners::simt

template <auto kFunction, typename... Arguments,
          std::enable_if_t<owners::reg::ArityOf(kFunction) == sizeof...(Arguments), int> = 0>
void asc_vf_call(owners::simt::Block block, Arguments&&... arguments) {
  // g++ 12 may not instantiate a function template that no code calls by name.
  if (false) kFunction(arguments...);
  owners::simt::Call(block, kFunction, arguments...);
}

inline void asc_syncthreads(OWNERS_SITE) { owners::simt::SyncThreads(site); }
inline void __syncthreads(OWNERS_SITE) { owners::simt::SyncThreads(site); }
inline void asc_threadfence() { owners::simt::Fence(); }
inline void asc_threadfence_block() { owners::simt::Fence(); }
inline void __threadfence() { owners::simt::Fence(); }
inline void __threadfence_block() { owners::simt::Fence(); }

namespace AscendC {

using ::asc_vf_call;

namespace Simt {

using Dim3 = dim3;

template <auto kFunction, typename... Arguments>
void VF_CALL(owners::simt::Block block, Arguments&&... arguments) {
  asc_vf_call<kFunction>(block, arguments...);
}

template <int32_t kAxis = 0>
uint32_t GetThreadIdx() {
  return kAxis == 0 ? threadIdx.x : kAxis == 1 ? threadIdx.y : threadIdx.z;
}
template <int32_t kAxis = 0>
uint32_t GetThreadNum() {
  return kAxis == 0 ? blockDim.x : kAxis == 1 ? blockDim.y : blockDim.z;
}
inline uint32_t GetBlockIdx() { return blockIdx.x; }
inline uint32_t GetBlockNum() { return gridDim.x; }
constexpr int32_t GetWarpSize() { return warpSize; }
inline void ThreadBarrier(OWNERS_SITE) { owners::simt::SyncThreads(site); }
inline void ThreadFence() { owners::simt::Fence(); }

}  // namespace Simt
}  // namespace AscendC
