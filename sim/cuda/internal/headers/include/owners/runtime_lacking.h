// Parts of the runtime that are not simulated, but that common programs name beside the parts that are.
#pragma once

#include "lacking.h"

typedef struct CUgraph_st* cudaGraph_t;
typedef struct CUgraphNode_st* cudaGraphNode_t;
typedef struct CUgraphExec_st* cudaGraphExec_t;
enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal,
  cudaStreamCaptureModeThreadLocal,
  cudaStreamCaptureModeRelaxed
};
enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone,
  cudaStreamCaptureStatusActive,
  cudaStreamCaptureStatusInvalidated
};

typedef unsigned long long cudaTextureObject_t;
enum cudaResourceType { cudaResourceTypeLinear = 2 };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
typedef struct cudaChannelFormatDesc {
  int x, y, z, w, f;
} cudaChannelFormatDesc;
typedef struct cudaResourceDesc {
  enum cudaResourceType resType;
  union {
    struct {
      void* devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
  } res;
} cudaResourceDesc;
typedef struct cudaTextureDesc {
  enum cudaTextureReadMode readMode;
} cudaTextureDesc;

#ifdef __CUDA__
template <class T>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  owners_lack("cudaCreateChannelDesc");
}
template <class T>
__device__ T tex1Dfetch(cudaTextureObject_t texture, int index);

// Launches from device code. CUB and Thrust name these even where they make none.
__device__ void* cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void* kernel, void* parameters, dim3 grid, dim3 block, unsigned shared,
                                        cudaStream_t stream);
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
OWNERS_LACKING(cudaError_t, __cudaDeviceSynchronizeDeprecationAvoidance)
#endif

// No capture can begin, so none is ever going on.
static inline cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus* status) {
  return (void)stream, *status = cudaStreamCaptureStatusNone, cudaSuccess;
}

OWNERS_LACKING(cudaError_t, cudaCreateTextureObject)
OWNERS_LACKING(cudaError_t, cudaDestroyTextureObject)
OWNERS_LACKING(cudaError_t, cudaStreamBeginCapture)
OWNERS_LACKING(cudaError_t, cudaStreamEndCapture)
OWNERS_LACKING(cudaError_t, cudaGraphCreate)
OWNERS_LACKING(cudaError_t, cudaGraphDestroy)
OWNERS_LACKING(cudaError_t, cudaGraphInstantiate)
OWNERS_LACKING(cudaError_t, cudaGraphLaunch)
OWNERS_LACKING(cudaError_t, cudaGraphExecUpdate)
OWNERS_LACKING(cudaError_t, cudaGraphExecDestroy)
OWNERS_LACKING(cudaError_t, cudaDeviceEnablePeerAccess)
OWNERS_LACKING(cudaError_t, cudaDeviceDisablePeerAccess)
OWNERS_LACKING(cudaError_t, cudaMemcpyPeer)
OWNERS_LACKING(cudaError_t, cudaMemcpyPeerAsync)
OWNERS_LACKING(cudaError_t, cudaDeviceGetPCIBusId)
