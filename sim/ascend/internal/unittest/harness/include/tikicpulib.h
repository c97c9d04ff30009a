// The host's side of an operator's unit test: global memory, and launches on the simulator.
#pragma once

// Tests and kernels count on the vendor's header to bring these in.
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernel_operator.h"
#include "securec.h"

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {

void* GmAlloc(size_t size, owners::Site site = owners::Site::Here());
void GmFree(void* data, owners::Site site = owners::Site::Here());
void SetKernelMode(KernelMode mode);

}  // namespace AscendC

namespace owners::unittest {

// Argument is a pointer, or else the bytes of a value.
struct Argument {
  const void* address;
  size_t valueSize;
};

template <typename T>
Argument Describe(const T& argument) {
  if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return {(const void*)argument, 0};
  } else {
    // A struct's padding would make equal inputs look different.
    return {&argument, std::is_arithmetic_v<T> ? sizeof(T) : 0};
  }
}

void SetTilingKey(uint64_t key);

// `spelling` is the text of the arguments, which gives the buffers their names.
void RunKernel(void (*body)(void*), void* context, uint32_t blocks, const char* spelling, const Argument* arguments,
               size_t count, Site site);

// The build for cube cores has its own Call, which leads to its own copy of a test's lambda.
template <typename Body>
void Call(void* body) {
  (*static_cast<Body*>(body))();
}

template <typename Kernel, typename... Args>
void Run(Site site, const char* spelling, Kernel kernel, uint32_t blocks, Args... args) {
  auto body = [&] { ForThisCore(kernel)(args...); };
  const Argument arguments[] = {Describe(args)..., {}};
  RunKernel([](void* context) { ForThisCore (&Call<decltype(body)>)(context); }, &body, blocks, spelling, arguments,
            sizeof...(args), site);
}

}  // namespace owners::unittest

#define ICPU_SET_TILING_KEY(key) ::owners::unittest::SetTilingKey(key)
#define ICPU_RUN_KF(kernel, blocks, ...) \
  ::owners::unittest::Run(::owners::Site::Here(), #__VA_ARGS__, kernel, blocks, ##__VA_ARGS__)
