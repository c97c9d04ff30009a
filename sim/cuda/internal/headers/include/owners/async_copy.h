// Asynchronous copies of any size, for libcu++'s pipeline and for cooperative groups.
#pragma once

#include <type_traits>

#include "../cuda_pipeline.h"

#ifdef __CUDA__
namespace owners {

// A plain size gets the widest unit that fits. A cuda::aligned_size_t is a promise, which the copy then tests.
template <class Size>
OWNERS_DEVICE size_t CopyUnit(const void* to, const void* from, Size size) {
  if constexpr (std::is_class<Size>::value) {
    return Size::align < 16 ? Size::align : 16;
  } else {
    const size_t bits = size_t(to) | size_t(from) | size | 16;
    return bits & -bits;
  }
}

// Starts one thread's share of a copy. Only one from global to shared memory can be asynchronous.
template <class Size>
OWNERS_DEVICE void StartCopies(void* to, const void* from, Size size, size_t rank, size_t threads) {
  const size_t unit = CopyUnit(to, from, size);
  const bool asynchronous = unit >= 4 && __isShared(to) && __isGlobal(from);
  for (size_t at = rank * unit; at < size; at += threads * unit) {
    if (asynchronous) {
      __pipeline_memcpy_async((char*)to + at, (const char*)from + at, unit);
    } else {
      memcpy((char*)to + at, (const char*)from + at, unit);
    }
  }
}

}  // namespace owners
#endif
