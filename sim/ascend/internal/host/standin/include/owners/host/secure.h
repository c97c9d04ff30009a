// The bounds-checked calls that only host code uses. The rest are shared with kernels.
#pragma once

#include "owners/host/securec.h"

#define SECUREC_MEM_MAX_LEN 0x7fffffffUL

inline errno_t strncpy_s(char* to, size_t room, const char* from, size_t count) {
  if (to == nullptr || from == nullptr || room == 0) return EINVAL;
  const size_t length = strnlen(from, count);
  if (length >= room) return *to = '\0', ERANGE;
  memcpy(to, from, length);
  to[length] = '\0';
  return EOK;
}

inline errno_t strcpy_s(char* to, size_t room, const char* from) { return strncpy_s(to, room, from, room); }

inline errno_t strcat_s(char* to, size_t room, const char* from) {
  if (to == nullptr) return EINVAL;
  const size_t used = strnlen(to, room);
  return strcpy_s(to + used, room - used, from);
}

inline int vsnprintf_s(char* to, size_t room, size_t count, const char* format, va_list arguments) {
  const size_t limit = count < room ? count + 1 : room;
  const int length = vsnprintf(to, limit, format, arguments);
  return static_cast<size_t>(length) < limit ? length : -1;
}

#define sprintf_s(to, room, ...) snprintf_s(to, room, room, __VA_ARGS__)
