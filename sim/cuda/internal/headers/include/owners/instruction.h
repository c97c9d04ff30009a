// Macros that define a device function as one PTX instruction. A type is followed by its asm constraint.
#pragma once

#define OWNERS_PTX1(name, opcode, R, r, A, a)        \
  static OWNERS_DEVICE R name(A x) {                 \
    R result;                                        \
    asm(opcode " %0, %1;" : "=" #r(result) : #a(x)); \
    return result;                                   \
  }
#define OWNERS_PTX2(name, opcode, T, t)                         \
  static OWNERS_DEVICE T name(T x, T y) {                       \
    T result;                                                   \
    asm(opcode " %0, %1, %2;" : "=" #t(result) : #t(x), #t(y)); \
    return result;                                              \
  }
#define OWNERS_PTX3(name, opcode, R, T, t)                                 \
  static OWNERS_DEVICE R name(T x, T y, R z) {                             \
    R result;                                                              \
    asm(opcode " %0, %1, %2, %3;" : "=" #t(result) : #t(x), #t(y), #t(z)); \
    return result;                                                         \
  }
