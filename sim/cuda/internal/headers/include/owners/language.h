// CUDA's keywords. They mean nothing in a .c or .cpp file.
#pragma once

#include <stddef.h>

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#if __clang_major__ < 15
#define __noinline__ __attribute__((noinline))
#endif
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __launch_bounds__(...)
#endif

// clang has no managed variables for CUDA. The build looks for this section in the device's code.
#ifdef OWNERS_DEVICE_PASS
#define __managed__ __device__ __attribute__((section("owners,managed")))
#else
#define __managed__ __device__
#endif

#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define CUDARTAPI
#define CUDART_CB

// Our functions have no lines of their own, so a finding in one points at the user's call.
#define OWNERS_INLINE __inline__ __attribute__((always_inline, nodebug))
#define OWNERS_DEVICE __device__ OWNERS_INLINE
#define OWNERS_ANYWHERE __host__ __device__ OWNERS_INLINE

#ifdef __cplusplus
#define OWNERS_DEFAULT(value) = value
#else
#define OWNERS_DEFAULT(value)
#endif

// Defines a device function that is one PTX instruction. A type is followed by its asm constraint.
#define OWNERS_PTX1(name, opcode, R, r, A, a)        \
  static OWNERS_DEVICE R name(A x) {                 \
    R result;                                        \
    asm(opcode " %0, %1;" : "=" #r(result) : #a(x)); \
    return result;                                   \
  }
#define OWNERS_PTX2(name, opcode, T, t)                         \
  static OWNERS_DEVICE T name(T x, T y) {                       \
    T result;                                                   \
    asm(opcode " %0, %1, %2;" : "=" #t(result) : #t(x), #t(y)); \
    return result;                                              \
  }
#define OWNERS_PTX3(name, opcode, R, T, t)                                 \
  static OWNERS_DEVICE R name(T x, T y, R z) {                             \
    R result;                                                              \
    asm(opcode " %0, %1, %2, %3;" : "=" #t(result) : #t(x), #t(y), #t(z)); \
    return result;                                                         \
  }
