// Printing and assertions inside a kernel.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/tensor.h"
#include "owners/core/transfer.h"

namespace owners {

void Print(const char* format, ...);

// The narrow floating-point types travel through `...` as double.
template <typename T>
auto Printable(T value) {
  if constexpr (std::is_class_v<T>) {
    return static_cast<double>(static_cast<float>(value));
  } else {
    return value;
  }
}

// Dump prints without the checks, since looking at a tensor steers nothing.
template <typename T>
void Dump(const uint8_t* data, uint32_t label, uint32_t count) {
  if (IsLocal(data) && !CoreFills(data)) return;
  const Unwatched unwatched;
  Print("DumpTensor: desc=%u\n[", label);
  for (int64_t i = 0; i < count && BytesLeft(data + i * sizeof(T)) >= int64_t{sizeof(T)}; i++) {
    Print(i ? ", %.9g" : "%.9g", static_cast<double>(Printable(reinterpret_cast<const T*>(Contents(data))[i])));
  }
  Print("]\n");
}

template <typename... Message>
void Assert(bool holds, const char* condition, Site site, Message... message) {
  if (holds) return;
  if constexpr (sizeof...(message) > 0) Print(Printable(message)...);
  Fatal(Rule::kCrash, site, "the assertion %s fails", condition);
}

}  // namespace owners

namespace AscendC {

template <typename... Args>
void printf(const char* format, Args... args) {
  owners::Print(format, owners::Printable(args)...);
}
template <typename... Args>
void PRINTF(const char* format, Args... args) {
  owners::Print(format, owners::Printable(args)...);
}

template <typename T>
void DumpTensor(const LocalTensor<T>& tensor, uint32_t label, uint32_t count, const ShapeInfo& = {}) {
  owners::Dump<T>(tensor.Data(), label, count);
}
template <typename T>
void DumpTensor(const GlobalTensor<T>& tensor, uint32_t label, uint32_t count, const ShapeInfo& = {}) {
  owners::Dump<T>(tensor.Data(), label, count);
}

[[noreturn]] inline void Trap(OWNERS_SITE) { owners::Fatal(owners::Rule::kCrash, site, "the kernel calls Trap"); }

}  // namespace AscendC

#define ascendc_assert(condition, ...) \
  ::owners::Assert(bool(condition), #condition, ::owners::Site::Here(), ##__VA_ARGS__)

#define ASSERT_MSG ascendc_assert
#ifndef assert
#define assert ascendc_assert
#endif

// A device build drops these with their arguments, which therefore need not even compile.
#ifndef ASSERT
#define ASSERT(...)
#endif
#define ASCENDC_ASSERT(...)
#define ASCENDC_DEBUG_ASSERT(...)
#define KERNEL_LOG(...)
