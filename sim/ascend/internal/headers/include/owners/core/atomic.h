// Atomic updates of global memory: by the copy engine, and by the scalar unit.
#pragma once

#include "owners/core/tensor.h"
#include "owners/core/transfer.h"
#include "owners/numbers/ops.h"

namespace owners {

template <typename T>
T Combined(Atomic atomic, T held, T value) {
  if (atomic == Atomic::kAdd) return op::Add::Apply(held, value);
  return atomic == Atomic::kMax ? op::Max::Apply(held, value) : op::Min::Apply(held, value);
}

template <typename T>
void Combine(Atomic atomic, uint8_t* to, const uint8_t* from, size_t size) {
  for (size_t at = 0; at + sizeof(T) <= size; at += sizeof(T)) {
    T held, value;
    __builtin_memcpy(&held, to + at, sizeof(T));
    __builtin_memcpy(&value, from + at, sizeof(T));
    held = Combined(atomic, held, value);
    __builtin_memcpy(to + at, &held, sizeof(T));
  }
}

template <typename T>
void SetAtomic(Atomic atomic) {
  CopySettings().atomic = atomic;
  CopySettings().combine = Combine<T>;
  CopySettings().atomicSize = sizeof(T);
}

// Update replaces a value with what `change` makes of it, and returns the old one.
template <typename T, typename Change>
T Update(const char* name, T* address, Change change, Site site) {
  Instruction update(name, PIPE_S, site, Via::kPointer);
  T* held = update.Accumulate(address, {sizeof(T)}).template As<T>();
  T old = *held;
  *held = change(old);
  return old;
}

}  // namespace owners

namespace AscendC {

template <typename T>
void SetAtomicAdd() {
  owners::SetAtomic<T>(owners::Atomic::kAdd);
}
template <typename T>
void SetAtomicMax() {
  owners::SetAtomic<T>(owners::Atomic::kMax);
}
template <typename T>
void SetAtomicMin() {
  owners::SetAtomic<T>(owners::Atomic::kMin);
}
template <typename T>
void SetAtomicType() {
  owners::SetAtomic<T>(owners::CopySettings().atomic);
}
inline void SetAtomicNone() { owners::CopySettings().atomic = owners::Atomic::kNone; }
inline void DisableDmaAtomic() { SetAtomicNone(); }

#define OWNERS_SCALAR_ATOMIC(Name, result)                                                        \
  template <typename T>                                                                           \
  T Name(T* address, T value, OWNERS_SITE) {                                                      \
    return owners::Update(#Name, address, [=]([[maybe_unused]] T held) { return result; }, site); \
  }
OWNERS_SCALAR_ATOMIC(AtomicAdd, owners::Combined(owners::Atomic::kAdd, held, value))
OWNERS_SCALAR_ATOMIC(AtomicMax, owners::Combined(owners::Atomic::kMax, held, value))
OWNERS_SCALAR_ATOMIC(AtomicMin, owners::Combined(owners::Atomic::kMin, held, value))
OWNERS_SCALAR_ATOMIC(AtomicExch, value)
#undef OWNERS_SCALAR_ATOMIC

template <typename T>
T AtomicCas(T* address, T expected, T value, OWNERS_SITE) {
  return owners::Update("AtomicCas", address, [=](T held) { return held == expected ? value : held; }, site);
}

}  // namespace AscendC
