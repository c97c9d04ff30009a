// Each scenario has a faulty form and a sound twin. A comment of the form "// NAME: RULE" marks
// every line at which the faulty form of NAME must be reported. The twin must have no finding.
#pragma once

#include <cuda_runtime.h>

struct Scenario {
  Scenario(const char* name, void (*run)(bool faulty)) : name(name), run(run), next(first) { first = this; }

  const char* name;
  void (*run)(bool faulty);
  Scenario* next;
  static inline Scenario* first;
};

#define SCENARIO(name)                          \
  static void name(bool faulty);                \
  static Scenario name##_scenario(#name, name); \
  static void name(bool faulty)

template <class T = int>
T* Unwritten(int count) {
  T* data;
  cudaMalloc(&data, count * sizeof(T));
  return data;
}

template <class T = int>
T* Zeros(int count) {
  T* data = Unwritten<T>(count);
  cudaMemset(data, 0, count * sizeof(T));
  return data;
}
