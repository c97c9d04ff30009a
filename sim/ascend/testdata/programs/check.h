// Lets a kernel check its own results, which works because the simulator runs it on the host. These macros
// stand outside the simulation, so they need no wait for any pipe.
#pragma once

#include <stdio.h>

#include "acl/acl.h"
#include "kernel_operator.h"

inline int failures = 0, checks = 0;

// EXPECT_EACH checks a condition of `i` for every i below `count`.
#define EXPECT_EACH(count, ...)                                          \
  for (int i = (checks++, 0); i < static_cast<int>(count); i++) {        \
    if (const owners::Unwatched unwatched; (__VA_ARGS__)) continue;      \
    printf("line %d, i = %d: %s is false\n", __LINE__, i, #__VA_ARGS__); \
    failures++;                                                          \
    break;                                                               \
  }
#define EXPECT(...) EXPECT_EACH(1, __VA_ARGS__)

#define FILL(array, ...) \
  for (int i = 0; i < static_cast<int>(sizeof(array) / sizeof(array[0])); i++) \
    if (const owners::Unwatched unwatched; true) array[i] = __VA_ARGS__

inline int Verdict() {
  if (checks > 0) puts("checked");
  return failures;
}

// Output returns fresh device memory.
inline uint8_t* Output(size_t size = 1024) {
  void* memory = nullptr;
  aclrtMalloc(&memory, size, ACL_MEM_MALLOC_HUGE_FIRST);
  return static_cast<uint8_t*>(memory);
}
