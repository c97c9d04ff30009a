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

// No capture can begin, so none is ever going on.
static inline cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus* status) {
  return (void)stream, *status = cudaStreamCaptureStatusNone, cudaSuccess;
}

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
