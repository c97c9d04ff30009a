// The parts of the C library that device code may name. The C++ library expects them before it is first included.
#pragma once

extern "C" __device__ void* malloc(__SIZE_TYPE__);
extern "C" __device__ void free(void*);
extern "C" __device__ int printf(const char*, ...);
extern "C" __device__ __attribute__((noreturn)) void __assert_fail(const char*, const char*, unsigned, const char*);
OWNERS_DEVICE void* operator new(__SIZE_TYPE__, void* place) { return place; }
OWNERS_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ n) { return __builtin_memcpy(to, from, n); }
OWNERS_DEVICE void* memset(void* to, int value, __SIZE_TYPE__ n) { return __builtin_memset(to, value, n); }
