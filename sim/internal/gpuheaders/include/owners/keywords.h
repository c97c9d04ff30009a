// The keywords that CUDA and HIP spell alike. They mean nothing in a .c or .cpp file.
#pragma once

#if defined(__CUDA__) || defined(__HIP__)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

// Our functions have no lines of their own, so a finding in one points at the user's call.
#define OWNERS_INLINE __inline__ __attribute__((always_inline, nodebug))
#define OWNERS_DEVICE __device__ OWNERS_INLINE
#define OWNERS_ANYWHERE __host__ __device__ OWNERS_INLINE
