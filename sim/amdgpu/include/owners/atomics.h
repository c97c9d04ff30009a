// Atomic operations, relaxed and for the whole device.
#pragma once

namespace owners {

// Keeps an operand out of template deduction, so that it converts to the address's type.
template <typename T>
struct Exactly {
  using Type = T;
};

}  // namespace owners

#define OWNERS_ATOMIC(name, builtin)                                            \
  template <typename T>                                                         \
  OWNERS_DEVICE T name(T* address, typename owners::Exactly<T>::Type value) {   \
    return builtin(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
  }
OWNERS_ATOMIC(atomicAdd, __hip_atomic_fetch_add)
OWNERS_ATOMIC(atomicAnd, __hip_atomic_fetch_and)
OWNERS_ATOMIC(atomicOr, __hip_atomic_fetch_or)
OWNERS_ATOMIC(atomicXor, __hip_atomic_fetch_xor)
OWNERS_ATOMIC(atomicMin, __hip_atomic_fetch_min)
OWNERS_ATOMIC(atomicMax, __hip_atomic_fetch_max)
OWNERS_ATOMIC(atomicExch, __hip_atomic_exchange)

template <typename T>
OWNERS_DEVICE T atomicSub(T* address, typename owners::Exactly<T>::Type value) {
  return atomicAdd(address, -value);
}

template <typename T>
OWNERS_DEVICE T atomicCAS(T* address, typename owners::Exactly<T>::Type old, typename owners::Exactly<T>::Type value) {
  __hip_atomic_compare_exchange_strong(address, &old, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return old;
}

OWNERS_DEVICE unsigned atomicInc(unsigned* address, unsigned limit) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
}
OWNERS_DEVICE unsigned atomicDec(unsigned* address, unsigned limit) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
}
