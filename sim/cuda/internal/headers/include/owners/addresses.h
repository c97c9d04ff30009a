// Accesses with a hint for the cache, and conversions between address spaces.
#pragma once

#include "instruction.h"

// There are no caches, so a hint about them changes nothing.
#define OWNERS_CACHED_LOAD(name)           \
  template <class T>                       \
  OWNERS_DEVICE T name(const T* address) { \
    return *address;                       \
  }
#define OWNERS_CACHED_STORE(name)                \
  template <class T, class V>                    \
  OWNERS_DEVICE void name(T* address, V value) { \
    *address = value;                            \
  }
OWNERS_CACHED_LOAD(__ldg)
OWNERS_CACHED_LOAD(__ldca)
OWNERS_CACHED_LOAD(__ldcg)
OWNERS_CACHED_LOAD(__ldcs)
OWNERS_CACHED_LOAD(__ldlu)
OWNERS_CACHED_LOAD(__ldcv)
OWNERS_CACHED_STORE(__stwb)
OWNERS_CACHED_STORE(__stcg)
OWNERS_CACHED_STORE(__stcs)
OWNERS_CACHED_STORE(__stwt)

#define OWNERS_SPACE(Name, name, space)                                                      \
  OWNERS_PTX1(__cvta_generic_to_##name, "cvta.to." #space ".u64", size_t, l, const void*, l) \
  OWNERS_PTX1(__cvta_##name##_to_generic, "cvta." #space ".u64", void*, l, size_t, l)        \
  static OWNERS_DEVICE unsigned __is##Name(const void* address) { return __nvvm_isspacep_##space(address); }
OWNERS_SPACE(Global, global, global)
OWNERS_SPACE(Shared, shared, shared)
OWNERS_SPACE(Constant, constant, const)
OWNERS_SPACE(Local, local, local)
