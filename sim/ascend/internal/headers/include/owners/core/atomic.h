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
void SetAtomic(Atomic atomic, Site site) {
  CopySettings().atomicSetAt = site;
  CopySettings().atomic = atomic;
  CopySettings().combine = Combine<T>;
  CopySettings().atomicSize = sizeof(T);
}

// Update replaces a value with what `change` makes of it, and returns the old one.
template <typename T, typename Change>
T Update(const char* name, T* address, Change change, Site site, bool usesOld = true) {
  Instruction update(name, PIPE_S, site, Via::kPointer);
  const Bytes held = update.Accumulate(address, {sizeof(T)});
  const T old = *held.As<T>();
  *held.As<T>() = change(old);
  if (!usesOld) SetTaint(held, sizeof(T), kDefined);
  return old;
}

}  // namespace owners

namespace AscendC {

template <typename T>
void SetAtomicAdd(OWNERS_SITE) {
  owners::SetAtomic<T>(owners::Atomic::kAdd, site);
}
template <typename T>
void SetAtomicMax(OWNERS_SITE) {
  owners::SetAtomic<T>(owners::Atomic::kMax, site);
}
template <typename T>
void SetAtomicMin(OWNERS_SITE) {
  owners::SetAtomic<T>(owners::Atomic::kMin, site);
}
template <typename T>
void SetAtomicType(OWNERS_SITE) {
  owners::SetAtomic<T>(owners::CopySettings().atomic, site);
}
inline void SetAtomicNone() { owners::CopySettings().atomic = owners::Atomic::kNone; }
inline void DisableDmaAtomic() { SetAtomicNone(); }

#define OWNERS_SCALAR_ATOMIC(Op)                                                                                    \
  template <typename T>                                                                                             \
  T Atomic##Op(T* address, T value, OWNERS_SITE) {                                                                  \
    return owners::Update("Atomic" #Op, address, [=](T held) { return owners::op::Op::Apply(held, value); }, site); \
  }
OWNERS_SCALAR_ATOMIC(Add)
OWNERS_SCALAR_ATOMIC(Max)
OWNERS_SCALAR_ATOMIC(Min)
#undef OWNERS_SCALAR_ATOMIC

template <typename T>
T AtomicExch(T* address, T value, OWNERS_SITE) {
  return owners::Update("AtomicExch", address, [=](T) { return value; }, site, false);
}

template <typename T>
T AtomicCas(T* address, T expected, T value, OWNERS_SITE) {
  return owners::Update("AtomicCas", address, [=](T held) { return held == expected ? value : held; }, site);
}

}  // namespace AscendC
