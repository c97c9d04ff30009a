// The bounds-checked calls of C11's Annex K, which the vendor's toolkit ships.
#pragma once

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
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

// snprintf_s writes at most `count` characters and a terminator. It returns -1 if the text was cut.
inline int snprintf_s(char* to, size_t room, size_t count, const char* format, ...) {
  if (to == nullptr || room == 0) return -1;
  size_t limit = count < room ? count + 1 : room;
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(to, limit, format, arguments);
  va_end(arguments);
  return static_cast<size_t>(length) < limit ? length : -1;
}
