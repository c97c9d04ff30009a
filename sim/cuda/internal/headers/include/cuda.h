// The driver API's common types. Its calls are not simulated.
#pragma once

#include "cuda_runtime.h"

typedef enum cudaError_enum {
  CUDA_SUCCESS = 0,
  CUDA_ERROR_INVALID_VALUE = 1,
  CUDA_ERROR_OUT_OF_MEMORY = 2,
  CUDA_ERROR_NOT_INITIALIZED = 3,
  CUDA_ERROR_NO_DEVICE = 100,
  CUDA_ERROR_NOT_SUPPORTED = 801,
  CUDA_ERROR_UNKNOWN = 999
} CUresult;

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st* CUcontext;
typedef struct CUmod_st* CUmodule;
typedef struct CUfunc_st* CUfunction;
typedef struct CUstream_st* CUstream;
typedef struct CUevent_st* CUevent;

OWNERS_LACKING(CUresult, cuInit)
OWNERS_LACKING(CUresult, cuGetErrorName)
OWNERS_LACKING(CUresult, cuGetErrorString)
OWNERS_LACKING(CUresult, cuDeviceGet)
OWNERS_LACKING(CUresult, cuDeviceGetCount)
OWNERS_LACKING(CUresult, cuDeviceGetName)
OWNERS_LACKING(CUresult, cuCtxCreate)
OWNERS_LACKING(CUresult, cuCtxDestroy)
OWNERS_LACKING(CUresult, cuCtxGetCurrent)
OWNERS_LACKING(CUresult, cuCtxSetCurrent)
OWNERS_LACKING(CUresult, cuCtxSynchronize)
OWNERS_LACKING(CUresult, cuModuleLoad)
OWNERS_LACKING(CUresult, cuModuleLoadData)
OWNERS_LACKING(CUresult, cuModuleUnload)
OWNERS_LACKING(CUresult, cuModuleGetFunction)
OWNERS_LACKING(CUresult, cuLaunchKernel)
OWNERS_LACKING(CUresult, cuMemAlloc)
OWNERS_LACKING(CUresult, cuMemFree)
OWNERS_LACKING(CUresult, cuMemcpyHtoD)
OWNERS_LACKING(CUresult, cuMemcpyDtoH)
