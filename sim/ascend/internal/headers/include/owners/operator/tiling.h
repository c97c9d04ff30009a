// What the vendor's operator build gives a kernel: its tiling key, and the means to read its tiling data.
#pragma once

#include "owners/core/launch.h"
#include "owners/matmul/cube_tiling.h"

namespace owners {

// LoadTiling copies the tiling data that the host wrote. Bytes that its buffer lacks are zero.
inline void LoadTiling(void* to, const void* from, uint64_t size, OWNERS_SITE) {
  if (from == nullptr) Fatal(Rule::kCrash, site, "the tiling data is read through a null pointer");
  const int64_t left = BytesLeft(from);
  const uint64_t present = left >= static_cast<int64_t>(size) ? size : left < 0 ? 0 : left;
  if (present < size) {
    Warning(Rule::kOutOfBounds, site, "the tiling struct has %llu bytes, but its buffer holds only %llu",
            static_cast<unsigned long long>(size), static_cast<unsigned long long>(present));
  }
  __builtin_memset(to, 0, size);
  __builtin_memcpy(to, from, present);
}

}  // namespace owners

inline void copy_data_align64(uint8_t* to, const uint8_t* from, int64_t size) { __builtin_memcpy(to, from, size); }

using AscendC::tiling::TCubeTiling;
namespace matmul {
using namespace AscendC;
}

// The vendor compiles once for each key. Ours is read at run time, unless the build defines it. It is
// no plain name, so that `#if TILING_KEY_VAR == 1` fails to compile and is not silently false.
#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR (::owners::CurrentLaunch().tilingKey)
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))

// These tell the vendor's build which binaries to make. The host makes one.
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...)
#define REGISTER_NONE_TILING
#define TILING_KEY_LIST(...)

#define __tiling_data_ptr__

#include "owners/operator/tiling_macros.h"
