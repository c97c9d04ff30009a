#pragma once

#include "scenario.h"

using namespace AscendC;
using scenario::Global;
using scenario::Peek;

inline thread_local LocalMemAllocator<> ub;

// Buffer takes the next `count` elements of UB.
template <typename T = float>
LocalTensor<T> Buffer(uint32_t count, owners::Site site = owners::Site::Here()) {
  return ub.Alloc<T>(count, site);
}

// Filled is a Buffer that holds 1, 2, 3 and so on, with every pipe idle.
template <typename T = float>
LocalTensor<T> Filled(uint32_t count, owners::Site site = owners::Site::Here()) {
  LocalTensor<T> tensor = Buffer<T>(count, site);
  for (uint32_t i = 0; i < count; i++) tensor.SetValue(i, i + 1);
  PipeBarrier<PIPE_ALL>();
  return tensor;
}

template <HardEvent event>
void Pass() {
  SetFlag<event>(EVENT_ID0);
  WaitFlag<event>(EVENT_ID0);
}
