// A thread's place in the grid, barriers and fences.
#pragma once

#ifdef OWNERS_HIP
// A wavefront's width is not simulated. With no definition, the first use of it is unsupported.
#define warpSize owners_warp_size
#include <__clang_cuda_builtin_vars.h>
#undef warpSize
extern __device__ const int warpSize;
#else
#include <__clang_cuda_builtin_vars.h>
#endif

#define OWNERS_COORDINATES(name)                                                           \
  OWNERS_DEVICE __cuda_builtin_##name##_t::operator dim3() const { return dim3(x, y, z); } \
  OWNERS_DEVICE __cuda_builtin_##name##_t::operator uint3() const { return {x, y, z}; }
OWNERS_COORDINATES(threadIdx)
OWNERS_COORDINATES(blockIdx)
OWNERS_COORDINATES(blockDim)
OWNERS_COORDINATES(gridDim)

static OWNERS_DEVICE int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
static OWNERS_DEVICE int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
static OWNERS_DEVICE int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }

static OWNERS_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
static OWNERS_DEVICE void __threadfence() { __nvvm_membar_gl(); }
static OWNERS_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

static OWNERS_DEVICE void __trap() { asm volatile("trap;"); }
static OWNERS_DEVICE void __brkpt() { asm volatile("brkpt;"); }
static OWNERS_DEVICE void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" ::"r"(time)); }

// These matter only in a programmatic dependent launch, which the runtime refuses.
static OWNERS_DEVICE void cudaGridDependencySynchronize() {}
static OWNERS_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}
