// The built-in vector types, with the alignments of the CUDA programming guide or of HIP.
#pragma once

#include "keywords.h"

#ifdef OWNERS_HIP
#define OWNERS_CHAR char
#define OWNERS_QUAD_ALIGNMENT(T) (4 * sizeof(T))
#else
#define OWNERS_CHAR signed char
#define OWNERS_QUAD_ALIGNMENT(T) (sizeof(T) < 4 ? 4 * sizeof(T) : 16)
#endif

// The stem of each type's name, and its element.
// clang-format off
#define OWNERS_EACH_ELEMENT(X) \
  X(char, OWNERS_CHAR) X(short, short) X(int, int) X(long, long) X(longlong, long long) X(float, float) \
  X(uchar, unsigned char) X(ushort, unsigned short) X(uint, unsigned) X(ulong, unsigned long) \
  X(ulonglong, unsigned long long) X(double, double)
// clang-format on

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
  OWNERS_VECTOR(stem##4, OWNERS_QUAD_ALIGNMENT(T), (T x, T y, T z, T w), (x, y, z, w), T x, y, z, w)
OWNERS_EACH_ELEMENT(OWNERS_VECTORS)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  OWNERS_ANYWHERE constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  OWNERS_ANYWHERE constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  OWNERS_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
