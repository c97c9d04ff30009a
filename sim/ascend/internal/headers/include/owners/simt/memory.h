// A thread's atomic updates, and its loads and stores with a cache hint.
#pragma once

#include "owners/simt/packed.h"
#include "owners/simt/threads.h"

namespace owners::simt {

// Value keeps an argument out of deduction, so that it converts to the type in memory.
template <typename T>
using Value = std::remove_cv_t<T>;

template <typename T, typename Change>
Value<T> Update(const char* name, T* address, Change change, Site site) {
  Value<T>* plain = const_cast<Value<T>*>(address);
  if (!BeginAtomic(name, plain, sizeof(T), site)) return {};
  const Unwatched unwatched;
  const Value<T> old = *plain;
  *plain = change(old);
  return old;
}

// Each applies an operation to a number, or to both halves of a pair.
template <typename Op, typename T>
T Each(T a, T b) {
  return Op::Apply(a, b);
}
template <typename Op, typename T>
narrow::Packed<T, 2> Each(narrow::Packed<T, 2> a, narrow::Packed<T, 2> b) {
  return {Op::Apply(a.x, b.x), Op::Apply(a.y, b.y)};
}

}  // namespace owners::simt

#define OWNERS_THREAD_ATOMIC(name, Name, ...)                                                                  \
  template <typename T, typename V = owners::simt::Value<T>>                                                   \
  V asc_atomic_##name(T* address, owners::simt::Value<T> value, OWNERS_SITE) {                                 \
    return owners::simt::Update("asc_atomic_" #name, address, [=](V held) -> V { return __VA_ARGS__; }, site); \
  }                                                                                                            \
  namespace AscendC::Simt {                                                                                    \
  template <typename T>                                                                                        \
  auto Atomic##Name(T* address, owners::simt::Value<T> value, OWNERS_SITE) {                                   \
    return asc_atomic_##name(address, value, site);                                                            \
  }                                                                                                            \
  }
#define OWNERS_THREAD_ATOMIC_OP(name, Op) \
  OWNERS_THREAD_ATOMIC(name, Op, owners::simt::Each<owners::op::Op>(held, value))
OWNERS_THREAD_ATOMIC_OP(add, Add)
OWNERS_THREAD_ATOMIC_OP(sub, Sub)
OWNERS_THREAD_ATOMIC_OP(max, Max)
OWNERS_THREAD_ATOMIC_OP(min, Min)
OWNERS_THREAD_ATOMIC_OP(and, And)
OWNERS_THREAD_ATOMIC_OP(or, Or)
OWNERS_THREAD_ATOMIC_OP(xor, Xor)
OWNERS_THREAD_ATOMIC(inc, Inc, held >= value ? 0 : held + 1)
OWNERS_THREAD_ATOMIC(dec, Dec, held == 0 || held > value ? value : held - 1)
// Locks are made of exchanges, so these count as fences.
OWNERS_THREAD_ATOMIC(exch, Exch, static_cast<void>(held), owners::simt::Fence(), value)
#undef OWNERS_THREAD_ATOMIC_OP
#undef OWNERS_THREAD_ATOMIC

template <typename T, typename V = owners::simt::Value<T>>
V asc_atomic_cas(T* address, owners::simt::Value<T> expected, owners::simt::Value<T> value, OWNERS_SITE) {
  owners::simt::Fence();
  const auto swap = [=](V held) { return owners::num::ToBits(held) == owners::num::ToBits(expected) ? value : held; };
  return owners::simt::Update("asc_atomic_cas", address, swap, site);
}

namespace AscendC::Simt {
template <typename T>
auto AtomicCas(T* address, owners::simt::Value<T> expected, owners::simt::Value<T> value, OWNERS_SITE) {
  return asc_atomic_cas(address, expected, value, site);
}
}  // namespace AscendC::Simt

// Simulated memory has no caches, so the hints change nothing.
template <typename T>
auto asc_ldcg(T* address, OWNERS_SITE) {
  return owners::Load<owners::simt::Value<T>>(const_cast<owners::simt::Value<T>*>(address), site);
}
template <typename T>
auto asc_ldca(T* address, OWNERS_SITE) {
  return asc_ldcg(address, site);
}
template <typename T>
void asc_stcg(T* address, owners::simt::Value<T> value, OWNERS_SITE) {
  owners::StoreScalar(const_cast<owners::simt::Value<T>*>(address), &value, sizeof value, site);
}
template <typename T>
void asc_stwt(T* address, owners::simt::Value<T> value, OWNERS_SITE) {
  asc_stcg(address, value, site);
}
inline void asc_dcci_entire(const volatile void*) {}
inline void __builtin_cce_dcci(const volatile void*, uint64_t, uint64_t = 0) {}
inline void asc_nop() {}

inline unsigned __isUbuf(const void* pointer) { return owners::IsLocal(pointer); }
inline unsigned __isGlobal(const void* pointer) { return owners::FindGlobal(pointer) != nullptr; }
inline unsigned __isLocal(const void* pointer) { return !__isUbuf(pointer) && !__isGlobal(pointer); }
