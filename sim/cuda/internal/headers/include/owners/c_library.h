// The parts of the C library that device code may call, and the headers that nvcc includes unasked.
#pragma once

extern "C" {
__device__ int printf(const char*, ...);
__device__ void __assertfail(const char* condition, const char* file, unsigned line, const char* function, size_t);
// The device's heap is not simulated: a thread that calls these ends the launch as unsupported.
__device__ void* malloc(size_t);
__device__ void free(void*);
}

// The assert macros of glibc, musl and macOS expand to these.
static OWNERS_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
  __assertfail(condition, file, line, function, 1);
}
static OWNERS_DEVICE void __assert_rtn(const char* function, const char* file, int line, const char* condition) {
  __assertfail(condition, file, line, function, 1);
}

static OWNERS_DEVICE void* memcpy(void* to, const void* from, size_t size) { return __builtin_memcpy(to, from, size); }
static OWNERS_DEVICE void* memset(void* to, int byte, size_t size) { return __builtin_memset(to, byte, size); }

static OWNERS_DEVICE int abs(int x) { return x < 0 ? -x : x; }
static OWNERS_DEVICE long abs(long x) { return x < 0 ? -x : x; }
static OWNERS_DEVICE long long abs(long long x) { return x < 0 ? -x : x; }
static OWNERS_DEVICE long labs(long x) { return abs(x); }
static OWNERS_DEVICE long long llabs(long long x) { return abs(x); }

static OWNERS_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
static OWNERS_DEVICE long clock() { return clock64(); }

#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
