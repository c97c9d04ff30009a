// OpenCL's built-in functions for the resource report. clang declares them all; those that come down to a few
// instructions are defined here, and a call of any other is refused.
#pragma once

#include <opencl-c.h>

#define OWNERS_BUILTIN extern inline __attribute__((overloadable, gnu_inline, always_inline))
#define OWNERS_BY_AXIS(builtin, axis, otherwise) \
  (axis == 0 ? builtin##_x() : axis == 1 ? builtin##_y() : axis == 2 ? builtin##_z() : otherwise)

OWNERS_BUILTIN size_t get_local_id(uint axis) { return OWNERS_BY_AXIS(__builtin_amdgcn_workitem_id, axis, 0); }
OWNERS_BUILTIN size_t get_group_id(uint axis) { return OWNERS_BY_AXIS(__builtin_amdgcn_workgroup_id, axis, 0); }
OWNERS_BUILTIN size_t get_local_size(uint axis) { return OWNERS_BY_AXIS(__builtin_amdgcn_workgroup_size, axis, 1); }
OWNERS_BUILTIN size_t get_global_size(uint axis) { return OWNERS_BY_AXIS(__builtin_amdgcn_grid_size, axis, 1); }
// The launch's hidden arguments hold the numbers of workgroups from byte 0, and the offsets from byte 40.
OWNERS_BUILTIN size_t get_num_groups(uint axis) {
  return axis < 3 ? ((__constant uint*)__builtin_amdgcn_implicitarg_ptr())[axis] : 1;
}
OWNERS_BUILTIN size_t get_global_offset(uint axis) {
  return axis < 3 ? ((__constant ulong*)__builtin_amdgcn_implicitarg_ptr())[5 + axis] : 0;
}
OWNERS_BUILTIN size_t get_global_id(uint axis) {
  return get_global_offset(axis) + ((uint)get_group_id(axis) * (uint)get_local_size(axis) + (uint)get_local_id(axis));
}

OWNERS_BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  if (flags) __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
}
OWNERS_BUILTIN void barrier(cl_mem_fence_flags flags) {
  if (flags) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  if (flags) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
OWNERS_BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { barrier(flags); }

#define OWNERS_ATOMIC(T, space, name, builtin) \
  OWNERS_BUILTIN T atomic_##name(volatile space T* p, T value) { return builtin(p, value, __ATOMIC_RELAXED); }
#define OWNERS_ATOMICS(T, space)                                                            \
  OWNERS_ATOMIC(T, space, add, __atomic_fetch_add)                                          \
  OWNERS_ATOMIC(T, space, sub, __atomic_fetch_sub)                                          \
  OWNERS_ATOMIC(T, space, and, __atomic_fetch_and)                                          \
  OWNERS_ATOMIC(T, space, or, __atomic_fetch_or)                                            \
  OWNERS_ATOMIC(T, space, xor, __atomic_fetch_xor)                                          \
  OWNERS_ATOMIC(T, space, min, __atomic_fetch_min)                                          \
  OWNERS_ATOMIC(T, space, max, __atomic_fetch_max)                                          \
  OWNERS_ATOMIC(T, space, xchg, __atomic_exchange_n)                                        \
  OWNERS_BUILTIN T atomic_inc(volatile space T* p) { return atomic_add(p, (T)1); }          \
  OWNERS_BUILTIN T atomic_dec(volatile space T* p) { return atomic_sub(p, (T)1); }          \
  OWNERS_BUILTIN T atomic_cmpxchg(volatile space T* p, T old, T value) {                    \
    __atomic_compare_exchange_n(p, &old, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return old;                                                                             \
  }
OWNERS_ATOMICS(int, __global)
OWNERS_ATOMICS(int, __local)
OWNERS_ATOMICS(uint, __global)
OWNERS_ATOMICS(uint, __local)

#define OWNERS_WIDTHS(define, T) define(T) define(T##2) define(T##3) define(T##4) define(T##8) define(T##16)

#define OWNERS_ORDERED(T)                                                    \
  OWNERS_BUILTIN T min(T a, T b) { return __builtin_elementwise_min(a, b); } \
  OWNERS_BUILTIN T max(T a, T b) { return __builtin_elementwise_max(a, b); } \
  OWNERS_BUILTIN T clamp(T x, T low, T high) { return min(max(x, low), high); }
#define OWNERS_WORD(T)                                                       \
  OWNERS_BUILTIN T mul24(T a, T b) { return (a << 8 >> 8) * (b << 8 >> 8); } \
  OWNERS_BUILTIN T mad24(T a, T b, T c) { return mul24(a, b) + c; }          \
  OWNERS_BUILTIN T popcount(T x) { return __builtin_popcount(x); }           \
  OWNERS_BUILTIN T clz(T x) { return x ? __builtin_clz(x) : 32; }
#define OWNERS_REAL(T)                                                   \
  OWNERS_ORDERED(T)                                                      \
  OWNERS_BUILTIN T fmin(T a, T b) { return min(a, b); }                  \
  OWNERS_BUILTIN T fmax(T a, T b) { return max(a, b); }                  \
  OWNERS_BUILTIN T fabs(T x) { return __builtin_elementwise_abs(x); }    \
  OWNERS_BUILTIN T floor(T x) { return __builtin_elementwise_floor(x); } \
  OWNERS_BUILTIN T ceil(T x) { return __builtin_elementwise_ceil(x); }   \
  OWNERS_BUILTIN T trunc(T x) { return __builtin_elementwise_trunc(x); } \
  OWNERS_BUILTIN T mad(T a, T b, T c) { return a * b + c; }
OWNERS_WIDTHS(OWNERS_ORDERED, int)
OWNERS_WIDTHS(OWNERS_ORDERED, uint)
OWNERS_WIDTHS(OWNERS_ORDERED, long)
OWNERS_WIDTHS(OWNERS_ORDERED, ulong)
OWNERS_WORD(int)
OWNERS_WORD(uint)
OWNERS_WIDTHS(OWNERS_REAL, float)
OWNERS_WIDTHS(OWNERS_REAL, double)

// An older clang has only the hardware's rough versions of these.
#if __clang_major__ >= 18
#define OWNERS_EXACT(T)                                                              \
  OWNERS_BUILTIN T fma(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); } \
  OWNERS_BUILTIN T sqrt(T x) { return __builtin_elementwise_sqrt(x); }
#define OWNERS_EXPONENTIALS(T)                                         \
  OWNERS_BUILTIN T exp(T x) { return __builtin_elementwise_exp(x); }   \
  OWNERS_BUILTIN T exp2(T x) { return __builtin_elementwise_exp2(x); } \
  OWNERS_BUILTIN T log(T x) { return __builtin_elementwise_log(x); }   \
  OWNERS_BUILTIN T log2(T x) { return __builtin_elementwise_log2(x); }
OWNERS_WIDTHS(OWNERS_EXACT, float)
OWNERS_WIDTHS(OWNERS_EXACT, double)
OWNERS_WIDTHS(OWNERS_EXPONENTIALS, float)
OWNERS_BUILTIN float native_exp(float x) { return __builtin_amdgcn_exp2f(x * M_LOG2E_F); }
OWNERS_BUILTIN float native_log(float x) { return __builtin_amdgcn_logf(x) * M_LN2_F; }
#endif

OWNERS_BUILTIN float rsqrt(float x) { return __builtin_amdgcn_rsqf(x); }
OWNERS_BUILTIN float native_rsqrt(float x) { return __builtin_amdgcn_rsqf(x); }
OWNERS_BUILTIN float native_sqrt(float x) { return __builtin_amdgcn_sqrtf(x); }
OWNERS_BUILTIN float native_recip(float x) { return __builtin_amdgcn_rcpf(x); }
OWNERS_BUILTIN float native_divide(float a, float b) { return a * native_recip(b); }
OWNERS_BUILTIN float native_sin(float x) { return __builtin_sinf(x); }
OWNERS_BUILTIN float native_cos(float x) { return __builtin_cosf(x); }
OWNERS_BUILTIN float dot(float2 a, float2 b) { return a.x * b.x + a.y * b.y; }
OWNERS_BUILTIN float dot(float3 a, float3 b) { return dot(a.xy, b.xy) + a.z * b.z; }
OWNERS_BUILTIN float dot(float4 a, float4 b) { return dot(a.xyz, b.xyz) + a.w * b.w; }

// A vector load or store needs only its element's alignment.
#define OWNERS_VECTOR_ACCESS(T, n)                                                                   \
  typedef T##n __attribute__((aligned(sizeof(T)))) owners_packed_##T##n;                             \
  OWNERS_BUILTIN T##n vload##n(size_t i, const T* p) { return ((const owners_packed_##T##n*)p)[i]; } \
  OWNERS_BUILTIN void vstore##n(T##n value, size_t i, T* p) { ((owners_packed_##T##n*)p)[i] = value; }
#define OWNERS_VECTOR_ACCESSES(T) \
  OWNERS_VECTOR_ACCESS(T, 2) OWNERS_VECTOR_ACCESS(T, 4) OWNERS_VECTOR_ACCESS(T, 8) OWNERS_VECTOR_ACCESS(T, 16)
OWNERS_VECTOR_ACCESSES(int)
OWNERS_VECTOR_ACCESSES(uint)
OWNERS_VECTOR_ACCESSES(float)
OWNERS_VECTOR_ACCESSES(double)
