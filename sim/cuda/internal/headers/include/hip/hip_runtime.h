// Portable HIP, in terms of CUDA.
#pragma once

#include "../cuda_runtime.h"
// This one is written beside the others, from every name that the runtime declares.
#include "../owners/hip_names.h"
#include "../owners/hip_macros.h"
#ifdef OWNERS_HIP
#include "../owners/hip_vector_operators.h"
#endif

#define hipDeviceProp_t cudaDeviceProp
#define hipHostFree cudaFreeHost
#define hipHostMalloc cudaMallocHost
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocMapped cudaHostAllocMapped
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define maxSharedMemoryPerMultiProcessor sharedMemPerMultiprocessor
