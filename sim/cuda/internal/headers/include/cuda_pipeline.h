// The primitives for asynchronous copies from global to shared memory.
#pragma once

#include "cuda_runtime.h"

#ifdef __CUDA__
// Before sm_80 these copy at once, so a missing wait does no harm there.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define OWNERS_COPY_OF(bytes) \
  if (size == bytes) asm volatile("cp.async.ca.shared.global [%0], [%1], " #bytes ", %2;" ::"l"(to), "l"(from), "r"(count));
#define OWNERS_WAIT_FOR(groups) \
  if (newest == groups) asm volatile("cp.async.wait_group " #groups ";");

static OWNERS_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t size, size_t zeros = 0) {
  const unsigned count = size - zeros;
  if (size != 4 && size != 8 && size != 16) __assertfail("an asynchronous copy has 4, 8 or 16 bytes", "", 0, "", 1);
  OWNERS_COPY_OF(4) OWNERS_COPY_OF(8) OWNERS_COPY_OF(16)
}
static OWNERS_DEVICE void __pipeline_commit() { asm volatile("cp.async.commit_group;"); }
static OWNERS_DEVICE void __pipeline_wait_prior(size_t newest) {
  if (newest > 8) newest = 8;
  OWNERS_WAIT_FOR(0) OWNERS_WAIT_FOR(1) OWNERS_WAIT_FOR(2) OWNERS_WAIT_FOR(3) OWNERS_WAIT_FOR(4)
  OWNERS_WAIT_FOR(5) OWNERS_WAIT_FOR(6) OWNERS_WAIT_FOR(7) OWNERS_WAIT_FOR(8)
}
#else
static OWNERS_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t size, size_t zeros = 0) {
  memcpy(to, from, size - zeros);
  memset(static_cast<char*>(to) + size - zeros, 0, zeros);
}
static OWNERS_DEVICE void __pipeline_commit() {}
static OWNERS_DEVICE void __pipeline_wait_prior(size_t) {}
#endif
#endif
