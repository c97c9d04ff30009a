// The atomic functions, each in its three scopes.
#pragma once

#define OWNERS_SCOPED_ATOMIC(name, operation, T, t)                                                     \
  static OWNERS_DEVICE T name(T* address, T value) {                                                    \
    T old;                                                                                              \
    asm volatile("atom" operation " %0, [%1], %2;" : "=" #t(old) : "l"(address), #t(value) : "memory"); \
    return old;                                                                                         \
  }
#define OWNERS_SCOPED_SWAP(name, operation, T, t)                \
  static OWNERS_DEVICE T name(T* address, T expected, T value) { \
    T old;                                                       \
    asm volatile("atom" operation " %0, [%1], %2, %3;"           \
                 : "=" #t(old)                                   \
                 : "l"(address), #t(expected), #t(value)         \
                 : "memory");                                    \
    return old;                                                  \
  }
#define OWNERS_EACH_SCOPE(X, name, operation, T, t) \
  X(name, operation, T, t) X(name##_block, ".cta" operation, T, t) X(name##_system, ".sys" operation, T, t)
#define OWNERS_ATOMIC(name, operation, T, t) OWNERS_EACH_SCOPE(OWNERS_SCOPED_ATOMIC, name, operation, T, t)

#define OWNERS_INTEGER_ATOMICS(T, t, sign, bits)    \
  OWNERS_ATOMIC(atomicMin, ".min." sign bits, T, t) \
  OWNERS_ATOMIC(atomicMax, ".max." sign bits, T, t) \
  OWNERS_ATOMIC(atomicAnd, ".and.b" bits, T, t)     \
  OWNERS_ATOMIC(atomicOr, ".or.b" bits, T, t)       \
  OWNERS_ATOMIC(atomicXor, ".xor.b" bits, T, t)
#define OWNERS_COUNTING_ATOMICS(T, t, bits)                                                                           \
  OWNERS_ATOMIC(atomicAdd, ".add.u" bits, T, t)                                                                       \
  OWNERS_ATOMIC(atomicExch, ".exch.b" bits, T, t)                                                                     \
  OWNERS_EACH_SCOPE(OWNERS_SCOPED_SWAP, atomicCAS, ".cas.b" bits, T, t)                                               \
  static OWNERS_DEVICE T atomicSub(T* address, T value) { return atomicAdd(address, (T)(0ull - value)); }             \
  static OWNERS_DEVICE T atomicSub_block(T* address, T value) { return atomicAdd_block(address, (T)(0ull - value)); } \
  static OWNERS_DEVICE T atomicSub_system(T* address, T value) { return atomicSub(address, value); }

OWNERS_INTEGER_ATOMICS(int, r, "s", "32")
OWNERS_INTEGER_ATOMICS(unsigned, r, "u", "32")
OWNERS_INTEGER_ATOMICS(long long, l, "s", "64")
OWNERS_INTEGER_ATOMICS(unsigned long long, l, "u", "64")
OWNERS_COUNTING_ATOMICS(int, r, "32")
OWNERS_COUNTING_ATOMICS(unsigned, r, "32")
OWNERS_COUNTING_ATOMICS(unsigned long long, l, "64")
OWNERS_ATOMIC(atomicInc, ".inc.u32", unsigned, r)
OWNERS_ATOMIC(atomicDec, ".dec.u32", unsigned, r)
OWNERS_ATOMIC(atomicAdd, ".add.f32", float, f)
OWNERS_ATOMIC(atomicExch, ".exch.b32", float, f)
OWNERS_SCOPED_SWAP(atomicCAS, ".cas.b16", unsigned short, h)

// Older GPUs lack this one, and programs for them define it themselves.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
OWNERS_ATOMIC(atomicAdd, ".add.f64", double, d)
#endif
