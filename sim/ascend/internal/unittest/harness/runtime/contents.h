// What global memory holds: whether anyone filled it, a digest of it, and data to fill it with.
#pragma once

#include <string_view>

#include "owners/core/launch.h"

namespace owners::unittest {

// Untouched reports whether nobody has read or written the buffer. Zeros that a test wrote count as written.
// It holds only before the buffer's first launch, since a launch guards the buffer's ends.
bool Untouched(const Allocation& buffer);

// Digest hashes the contents, but not the addresses that a list of tensors holds, which vary by run.
uint64_t Digest(const Allocation& buffer);
inline constexpr uint64_t kDigestOfZeros = 0;

// UsedSize is the size without the zeros at the end, rounded up so that a last value near zero rarely changes it.
uint64_t UsedSize(const Allocation& buffer);

enum class Integers { kSeeded, kOnes };

// Invent fills a buffer with values that depend only on its name, size and element type.
void Invent(Allocation& buffer, std::string_view name, Integers integers);

// Members calls `visit` for each buffer whose address this one holds, as a list of tensors does.
template <typename Visit>
void Members(const Allocation& buffer, Visit visit) {
  constexpr uint64_t kLongestList = 64 * 1024;
  if (buffer.size > kLongestList || Untouched(buffer)) return;
  void** words = reinterpret_cast<void**>(buffer.data);
  for (uint64_t i = 0; i < buffer.size / sizeof(void*); i++) {
    if (Allocation* member = FindGlobal(words[i])) visit(i * sizeof(void*), member);
  }
}

}  // namespace owners::unittest
