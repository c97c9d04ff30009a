// The bounds-checked memory calls of C11's Annex K, which the vendor's toolkit ships.
#pragma once

#include <errno.h>
#include <string.h>

using errno_t = int;
#define EOK 0

inline errno_t memset_s(void* to, size_t room, int value, size_t size) {
  if (to == nullptr) return EINVAL;
  memset(to, value, size < room ? size : room);
  return size <= room ? EOK : ERANGE;
}

inline errno_t memmove_s(void* to, size_t room, const void* from, size_t size) {
  if (to == nullptr) return EINVAL;
  if (from == nullptr || size > room) {
    memset(to, 0, room);
    return from == nullptr ? EINVAL : ERANGE;
  }
  memmove(to, from, size);
  return EOK;
}

inline errno_t memcpy_s(void* to, size_t room, const void* from, size_t size) {
  return memmove_s(to, room, from, size);
}
