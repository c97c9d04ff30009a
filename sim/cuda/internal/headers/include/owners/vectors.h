// The built-in vector types, with the alignments of the CUDA programming guide.
#pragma once

#include "language.h"

#define OWNERS_VECTOR(name, alignment, parameters, values, ...) \
  typedef struct __align__(alignment) name {                    \
    __VA_ARGS__;                                                \
  } name;                                                       \
  static OWNERS_ANYWHERE name make_##name parameters {          \
    name made = {OWNERS_UNWRAP values};                         \
    return made;                                                \
  }
#define OWNERS_UNWRAP(...) __VA_ARGS__

#define OWNERS_VECTORS(stem, T)                                            \
  OWNERS_VECTOR(stem##1, sizeof(T), (T x), (x), T x)                       \
  OWNERS_VECTOR(stem##2, 2 * sizeof(T), (T x, T y), (x, y), T x, y)        \
  OWNERS_VECTOR(stem##3, sizeof(T), (T x, T y, T z), (x, y, z), T x, y, z) \
  OWNERS_VECTOR(stem##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, (T x, T y, T z, T w), (x, y, z, w), T x, y, z, w)

OWNERS_VECTORS(char, signed char)
OWNERS_VECTORS(uchar, unsigned char)
OWNERS_VECTORS(short, short)
OWNERS_VECTORS(ushort, unsigned short)
OWNERS_VECTORS(int, int)
OWNERS_VECTORS(uint, unsigned)
OWNERS_VECTORS(long, long)
OWNERS_VECTORS(ulong, unsigned long)
OWNERS_VECTORS(longlong, long long)
OWNERS_VECTORS(ulonglong, unsigned long long)
OWNERS_VECTORS(float, float)
OWNERS_VECTORS(double, double)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  OWNERS_ANYWHERE constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  OWNERS_ANYWHERE constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  OWNERS_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
