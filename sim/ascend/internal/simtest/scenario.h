// Lets one test file hold many small kernels. The program runs the one that its argument names.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "kernel_operator.h"

// The builds for both kinds of core share the variables of this namespace.
namespace owners::scenario {

struct Entry {
  Entry(const char* name, uint32_t blocks, void (*body)()) : name(name), blocks(blocks), body(body), next(first) {
    if (g_coreType == AscendC::AIV) first = this;
  }
  const char* name;
  uint32_t blocks;
  void (*body)();
  Entry* next;
  static inline Entry* first = nullptr;
};

// Global returns `count` elements in GM that hold 1, 2, 3 and so on. Every core gets the same ones
// from the same line.
template <typename T>
AscendC::GlobalTensor<T> Global(uint64_t count, owners::Site site = owners::Site::Here()) {
  static T* byLine[4096];
  T*& data = byLine[site.Line()];
  if (!data) {
    const owners::Unwatched unwatched;
    data = reinterpret_cast<T*>(owners::AllocateGlobal(count * sizeof(T), "gm", site)->data);
    for (uint64_t i = 0; i < count; i++) data[i] = static_cast<T>(i + 1);
  }
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(data, count);
  return tensor;
}

// Peek reads an element with no check and no trace.
template <typename Tensor>
auto Peek(const Tensor& tensor, uint64_t index) {
  const owners::Unwatched unwatched;
  return reinterpret_cast<const typename Tensor::PrimType*>(owners::Contents(tensor.Data()))[index];
}

}  // namespace owners::scenario
namespace scenario = owners::scenario;

#define SCENARIO_ON(blocks, name)                          \
  static void name();                                      \
  static scenario::Entry name##Entry(#name, blocks, name); \
  static void name()
#define SCENARIO(name) SCENARIO_ON(1, name)

// A check that fails is a finding that nobody wanted.
#define CHECK(condition) \
  ((condition) ? void() : owners::Error(owners::Rule::kCrash, owners::Site::Here(), "check failed: %s", #condition))

int main(int argc, char** argv) {
  for (scenario::Entry* entry = scenario::Entry::first; entry && argc == 2; entry = entry->next) {
    if (strcmp(entry->name, argv[1]) != 0) continue;
    owners::Launch({entry->blocks, 0, KERNEL_TYPE_MAX, true}, [&] { owners::ForThisCore(entry->body)(); });
    return EXIT_SUCCESS;
  }
  return EXIT_FAILURE;
}
