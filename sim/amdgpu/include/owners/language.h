// HIP's keywords.
#pragma once

#define __HIP_PLATFORM_AMD__ 1

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// The optional second bound is the fewest waves that an execution unit must hold.
#define OWNERS_LAUNCH_BOUNDS(threads, waves, ...) \
  __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#define __launch_bounds__(...) OWNERS_LAUNCH_BOUNDS(__VA_ARGS__, 1, 1)

#define OWNERS_DEVICE __device__ __forceinline__
#define OWNERS_ANYWHERE __host__ __device__ __forceinline__

// The C++ library expects these before it is first included.
extern "C" __device__ void* malloc(__SIZE_TYPE__);
extern "C" __device__ void free(void*);
extern "C" __device__ int printf(const char*, ...);
extern "C" __device__ __attribute__((noreturn)) void __assert_fail(const char*, const char*, unsigned, const char*);
OWNERS_DEVICE void* operator new(__SIZE_TYPE__, void* place) { return place; }
OWNERS_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ n) { return __builtin_memcpy(to, from, n); }
OWNERS_DEVICE void* memset(void* to, int value, __SIZE_TYPE__ n) { return __builtin_memset(to, value, n); }
