// cuRAND's device API. No function is defined, so the first thread to call one ends the launch as unsupported.
#pragma once

#include "cuda_runtime.h"

// Programs allocate arrays of these, so they have a size.
#define OWNERS_GENERATOR(name, bytes) \
  typedef struct name {               \
    long long opaque[bytes / 8];      \
  } name, name##_t;
OWNERS_GENERATOR(curandStateXORWOW, 48)
OWNERS_GENERATOR(curandStateMRG32k3a, 48)
OWNERS_GENERATOR(curandStatePhilox4_32_10, 64)
typedef curandStateXORWOW curandState, curandState_t;

#ifdef __CUDA__
#define OWNERS_DRAW(Result, name, ...) \
  template <class State>               \
  __device__ Result name(__VA_ARGS__);
OWNERS_DRAW(void, curand_init, unsigned long long, unsigned long long, unsigned long long, State*)
OWNERS_DRAW(void, skipahead, unsigned long long, State*)
OWNERS_DRAW(unsigned, curand, State*)
OWNERS_DRAW(uint4, curand4, State*)
OWNERS_DRAW(float, curand_uniform, State*)
OWNERS_DRAW(float4, curand_uniform4, State*)
OWNERS_DRAW(double, curand_uniform_double, State*)
OWNERS_DRAW(float, curand_normal, State*)
OWNERS_DRAW(float2, curand_normal2, State*)
OWNERS_DRAW(float4, curand_normal4, State*)
OWNERS_DRAW(double, curand_normal_double, State*)
OWNERS_DRAW(float, curand_log_normal, State*, float, float)
OWNERS_DRAW(unsigned, curand_poisson, State*, double)
#endif
