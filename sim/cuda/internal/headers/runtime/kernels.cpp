// The calls that clang generates to register and launch kernels, and queries about kernels.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "channel.h"

using namespace owners;

namespace {

// What clang wraps a translation unit's device code in. We embed only the unit's number.
struct Wrapper {
  int magic, version;
  const char* contents;
};

int ModuleOf(void** handle) { return atoi(reinterpret_cast<Wrapper*>(handle)->contents); }

// A launch's arguments may launch kernels themselves, so configurations nest.
struct Configuration {
  dim3 grid, block;
  size_t shared;
  cudaStream_t stream;
  Configuration* outer;
};

thread_local Configuration* pushed = nullptr;

cudaError_t Launch(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared, cudaStream_t stream,
                   bool cooperative) {
  const InStream in(stream);
  const Reply launched = Ask(kLaunch, kernel, arguments, shared, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                             cooperative, IsLive(stream));
  return launched.error;
}

}  // namespace

extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) { return static_cast<void**>(wrapper); }
void __cudaRegisterFatBinaryEnd(void** handle) { Ask(kLoadModule, ModuleOf(handle)); }

// The simulator drops the module when the program ends. What its kernels printed goes out now.
void __cudaUnregisterFatBinary(void**) { fflush(stdout); }

void __cudaRegisterFunction(void** handle, const void* stub, char*, const char* name, int, void*, void*, void*, void*,
                            int*) {
  Ask(kRegisterKernel, ModuleOf(handle), stub, name, strlen(name));
}

void __cudaRegisterVar(void** handle, const void* shadow, char*, const char* name, int, size_t, int, int) {
  Ask(kRegisterVariable, ModuleOf(handle), shadow, name, strlen(name));
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  pushed = new Configuration{grid, block, shared, stream, pushed};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, cudaStream_t* stream) {
  const Configuration* top = pushed;
  *grid = top->grid, *block = top->block, *shared = top->shared, *stream = top->stream, pushed = top->outer;
  delete top;
  return cudaSuccess;
}
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                             cudaStream_t stream) {
  return Launch(kernel, grid, block, arguments, shared, stream, /*cooperative=*/false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared,
                                        cudaStream_t stream) {
  return Launch(kernel, grid, block, arguments, shared, stream, /*cooperative=*/true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel, void** arguments) {
  bool cooperative = false;
  for (unsigned i = 0; i < config->numAttrs; ++i) {
    const cudaLaunchAttribute& attribute = config->attrs[i];
    if (attribute.id == cudaLaunchAttributeCooperative) cooperative = attribute.val.cooperative;
    if (attribute.id == cudaLaunchAttributeClusterDimension) owners_lack("a launch of clusters");
    if (attribute.id == cudaLaunchAttributeProgrammaticStreamSerialization &&
        attribute.val.programmaticStreamSerializationAllowed)
      owners_lack("a programmatic dependent launch");
  }
  return Launch(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes, config->stream,
                cooperative);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  const Reply found = Ask(kDescribeKernel, kernel);
  cudaFuncAttributes a = {};
  a.sharedSizeBytes = found.values[0], a.maxDynamicSharedSizeBytes = int(found.values[1]);
  a.maxThreadsPerBlock = int(found.values[2]);
  a.ptxVersion = a.binaryVersion = int(Ask(kDescribeDevice).values[0]);
  a.numRegs = 32;  // Only the vendor's assembler knows. This many never limit occupancy.
  return Give(attributes, a, found.error);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return Ask(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize ? kAllowShared : kDescribeKernel, kernel, value)
      .error;
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache) { return Ask(kDescribeKernel, kernel).error; }

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                          size_t shared) {
  cudaFuncAttributes attributes;
  cudaDeviceProp device;
  if (block_size <= 0) return Require(false, cudaErrorInvalidValue, "occupancy is asked for an empty block");
  if (cudaError_t error = cudaFuncGetAttributes(&attributes, kernel)) return error;
  if (block_size > attributes.maxThreadsPerBlock) return Give(blocks, 0);
  cudaGetDeviceProperties(&device, 0);
  size_t most = device.maxThreadsPerMultiProcessor / ((block_size + 31) / 32 * 32);
  if (most > size_t(device.maxBlocksPerMultiProcessor)) most = device.maxBlocksPerMultiProcessor;
  shared += attributes.sharedSizeBytes + device.reservedSharedMemPerBlock;
  if (most * shared > device.sharedMemPerMultiprocessor) most = device.sharedMemPerMultiprocessor / shared;
  return Give(blocks, most);
}
