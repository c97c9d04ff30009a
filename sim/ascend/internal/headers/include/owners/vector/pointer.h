// Kernels hand element-wise calls around as function pointers, whose types leave no room for a Site.
#pragma once

#include "owners/core/tensor.h"

extern "C" void owners_anchor();

namespace owners::vec {

// CallingSite names a call by its distance from a known function. The Go side looks its line up.
inline Site CallingSite(const void* returnAddress) {
  const intptr_t call = reinterpret_cast<intptr_t>(returnAddress) - 1;
  return Site::Here("<code>", static_cast<int>(call - reinterpret_cast<intptr_t>(owners_anchor)));
}

}  // namespace owners::vec

// This overload fits any pointer to Name. No direct call chooses it, since only a pointer's type can tell Result.
#define OWNERS_AS_POINTER(Name)                                                                \
  template <typename = void, bool kFlag = true, typename Result, typename T, typename... Rest> \
  Result Name(const LocalTensor<T>& dst, Rest... rest) {                                       \
    const owners::Site site = owners::vec::CallingSite(__builtin_return_address(0));           \
    if constexpr (kFlag) {                                                                     \
      Name(dst, rest..., site);                                                                \
    } else {                                                                                   \
      Name<T, false>(dst, rest..., site);                                                      \
    }                                                                                          \
  }
