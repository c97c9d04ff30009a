// Atomic updates of global memory: by the copy engine, and by the scalar unit.
#pragma once

#include "owners/core/tensor.h"
#include "owners/core/transfer.h"

namespace owners {

template <typename T>
T Combined(Atomic atomic, T held, T value) {
  if (atomic == Atomic::kAdd) return static_cast<T>(held + value);
  return (atomic == Atomic::kMax ? held < value : value < held) ? value : held;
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
  T Name(T* address, T value, owners::Site site = owners::Site::Here()) {                         \
    return owners::Update(#Name, address, [=]([[maybe_unused]] T held) { return result; }, site); \
  }
OWNERS_SCALAR_ATOMIC(AtomicAdd, owners::Combined(owners::Atomic::kAdd, held, value))
OWNERS_SCALAR_ATOMIC(AtomicMax, owners::Combined(owners::Atomic::kMax, held, value))
OWNERS_SCALAR_ATOMIC(AtomicMin, owners::Combined(owners::Atomic::kMin, held, value))
OWNERS_SCALAR_ATOMIC(AtomicExch, value)
#undef OWNERS_SCALAR_ATOMIC

template <typename T>
T AtomicCas(T* address, T expected, T value, owners::Site site = owners::Site::Here()) {
  return owners::Update("AtomicCas", address, [=](T held) { return held == expected ? value : held; }, site);
}

}  // namespace AscendC
