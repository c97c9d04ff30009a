// The host runtime calls of a whole program. There is one device, and its work is done when a call returns.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "owners/numbers/convert.h"
#include "owners/program/dialect.h"

using aclError = int;
using aclrtStream = void*;
using aclrtContext = void*;
using aclFloat16 = uint16_t;

inline constexpr aclError ACL_SUCCESS = 0, ACL_ERROR_NONE = 0, ACL_ERROR_INVALID_PARAM = 100000,
                          ACL_ERROR_BAD_ALLOC = 200000, ACL_ERROR_RT_INVALID_DEVICEID = 107001,
                          ACL_ERROR_RT_VECTOR_CORE_EXCEPTION = 507035;

// clang-format off
enum aclrtMemcpyKind {
  ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEVICE_TO_HOST, ACL_MEMCPY_DEVICE_TO_DEVICE,
  ACL_MEMCPY_DEFAULT,
};
// clang-format on
enum aclrtMemMallocPolicy { ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY };

namespace owners::program {

inline const char* recentError = nullptr;

inline aclError Refuse(aclError code, const char* reason) {
  recentError = reason;
  return code;
}

inline aclError CheckDevice(int32_t device) {
  return device == 0 ? ACL_SUCCESS : Refuse(ACL_ERROR_RT_INVALID_DEVICEID, "the simulator has only device 0");
}

// A stream or a context holds nothing, so its handle only has to be distinct.
inline aclError Open(void** handle) {
  if (handle == nullptr) return Refuse(ACL_ERROR_INVALID_PARAM, "the place for the handle is null");
  *handle = malloc(1);
  return ACL_SUCCESS;
}

inline aclError Close(void* handle) {
  if (handle == nullptr) return Refuse(ACL_ERROR_INVALID_PARAM, "the handle is null");
  free(handle);
  return ACL_SUCCESS;
}

inline aclError Wait() {
  const bool failed = launchFailed;
  launchFailed = false;
  return failed ? Refuse(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION, "a kernel did not finish") : ACL_SUCCESS;
}

// Fits says whether `size` bytes at `pointer` are fit for a call that may expect device memory there.
inline bool Fits(const char* call, const void* pointer, size_t size, bool onDevice, Site site) {
  const Allocation* allocation = FindGlobal(pointer);
  if (allocation == nullptr) {
    if (onDevice) Error(Rule::kOutOfBounds, site, "%s expects device memory, but gets no live aclrtMalloc", call);
    return !onDevice && pointer != nullptr;
  }
  const int64_t start = static_cast<const uint8_t*>(pointer) - allocation->data;
  if (start >= 0 && size <= allocation->size && start + size <= allocation->size) return true;
  Error(Rule::kOutOfBounds, site, "%s reaches bytes [%lld,%lld) of a %llu-byte allocation", call,
        static_cast<long long>(start), static_cast<long long>(start + size),
        static_cast<unsigned long long>(allocation->size));
  return false;
}

}  // namespace owners::program

inline const char* aclGetRecentErrMsg() { return owners::program::recentError; }

inline aclError aclInit(const char* /*configuration*/) { return owners::program::Wait(); }
inline aclError aclFinalize() { return owners::program::Wait(); }
inline aclError aclrtSetDevice(int32_t device) { return owners::program::CheckDevice(device); }
inline aclError aclrtResetDevice(int32_t device) { return owners::program::CheckDevice(device); }

inline aclError aclrtGetDevice(int32_t* device) {
  *device = 0;
  return ACL_SUCCESS;
}

enum aclrtDevAttr { ACL_DEV_ATTR_AICORE_CORE_NUM, ACL_DEV_ATTR_CUBE_CORE_NUM, ACL_DEV_ATTR_VECTOR_CORE_NUM };

// The device is the largest part of its family.
inline aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t* value) {
  *value = (owners::OnAscend950() ? 32 : 24) * (attribute == ACL_DEV_ATTR_VECTOR_CORE_NUM ? 2 : 1);
  return owners::program::CheckDevice(device);
}

inline aclError aclrtGetDeviceCount(uint32_t* count) {
  *count = 1;
  return ACL_SUCCESS;
}

inline aclError aclrtCreateContext(aclrtContext* context, int32_t device) {
  return device == 0 ? owners::program::Open(context) : owners::program::CheckDevice(device);
}
inline aclError aclrtDestroyContext(aclrtContext context) { return owners::program::Close(context); }
inline aclError aclrtCreateStream(aclrtStream* stream) { return owners::program::Open(stream); }
inline aclError aclrtDestroyStream(aclrtStream stream) { return owners::program::Close(stream); }
inline aclError aclrtSynchronizeStream(aclrtStream) { return owners::program::Wait(); }
inline aclError aclrtSynchronizeStreamWithTimeout(aclrtStream, int32_t) { return owners::program::Wait(); }
enum aclrtLastErrLevel { ACL_RT_THREAD_LEVEL };
// A launch has ended by the time that it returns, so its failure is known at once.
inline aclError aclrtGetLastError(aclrtLastErrLevel) {
  return owners::program::launchFailed ? ACL_ERROR_RT_VECTOR_CORE_EXCEPTION : ACL_SUCCESS;
}
inline aclError aclrtSynchronizeDevice() { return owners::program::Wait(); }

// The runtime rounds a size up to 32 bytes, and kernels count on it to copy whole blocks.
inline aclError aclrtMalloc(void** pointer, size_t size, aclrtMemMallocPolicy, OWNERS_SITE) {
  if (pointer == nullptr || size == 0) return owners::program::Refuse(ACL_ERROR_INVALID_PARAM, "nothing to allocate");
  char name[48];
  snprintf(name, sizeof name, "the aclrtMalloc at line %d", site.Line());
  owners::Allocation* allocation = owners::AllocateGlobal(owners::RoundUp(size), name, site);
  owners::MarkUndefined(allocation);
  owners::MarkDefined(allocation->data + size, allocation->size - size);
  *pointer = allocation->data;
  return ACL_SUCCESS;
}

inline aclError aclrtFree(void* pointer) {
  if (owners::FreeGlobal(pointer)) return ACL_SUCCESS;
  return owners::program::Refuse(ACL_ERROR_INVALID_PARAM, "the pointer is not from a live aclrtMalloc");
}

inline aclError aclrtMallocHost(void** pointer, size_t size) {
  if (pointer == nullptr || size == 0) return owners::program::Refuse(ACL_ERROR_INVALID_PARAM, "nothing to allocate");
  *pointer = calloc((size + 63) / 64, 64);
  return *pointer != nullptr ? ACL_SUCCESS : owners::program::Refuse(ACL_ERROR_BAD_ALLOC, "the host is out of memory");
}

inline aclError aclrtFreeHost(void* pointer) { return owners::program::Close(pointer); }

inline aclError aclrtMemcpy(void* to, size_t room, const void* from, size_t size, aclrtMemcpyKind kind, OWNERS_SITE) {
  using owners::program::Fits;
  if (size == 0) return ACL_SUCCESS;
  if (size > room) return owners::program::Refuse(ACL_ERROR_INVALID_PARAM, "the count exceeds the destination's size");
  const bool within = kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
  if (!Fits("aclrtMemcpy", to, size, within || kind == ACL_MEMCPY_HOST_TO_DEVICE, site) ||
      !Fits("aclrtMemcpy", from, size, within || kind == ACL_MEMCPY_DEVICE_TO_HOST, site)) {
    return owners::program::Refuse(ACL_ERROR_INVALID_PARAM, "the copy leaves its memory");
  }
  memmove(to, from, size);
  owners::MarkDefined(to, size);
  return ACL_SUCCESS;
}

inline aclError aclrtMemcpyAsync(void* to, size_t room, const void* from, size_t size, aclrtMemcpyKind kind,
                                 aclrtStream, OWNERS_SITE) {
  return aclrtMemcpy(to, room, from, size, kind, site);
}

inline aclError aclrtMemset(void* to, size_t room, int32_t value, size_t size, OWNERS_SITE) {
  if (size > room || !owners::program::Fits("aclrtMemset", to, size, false, site)) {
    return owners::program::Refuse(ACL_ERROR_INVALID_PARAM, "the count exceeds the destination's size");
  }
  memset(to, value, size);
  owners::MarkDefined(to, size);
  return ACL_SUCCESS;
}

inline aclError aclrtMemsetAsync(void* to, size_t room, int32_t value, size_t size, aclrtStream, OWNERS_SITE) {
  return aclrtMemset(to, room, value, size, site);
}

inline float aclFloat16ToFloat(aclFloat16 value) { return half::FromBits(value); }
inline aclFloat16 aclFloatToFloat16(float value) { return half(value).val; }
