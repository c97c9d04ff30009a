// What package dialect turns `<<<>>>` launches, local `__ubuf__` arrays and `__ssbuf__` addresses into.
#pragma once

#include "owners/core/launch.h"
#if __NPU_ARCH__ == 3510
#include "owners/simt/threads.h"
#endif

namespace owners::program {

// The second number of the latest launch.
inline uint32_t dynamicBytes = 0;
// Whether a launch has failed since the host last waited for the device.
inline bool launchFailed = false;
// The bytes that this core's arrays take.
inline thread_local uint32_t staticBytes = 0;

template <typename Kernel>
class Launcher {
 public:
  template <typename Blocks, typename Size = uint32_t>
  Launcher(Kernel kernel, Site site, Blocks blocks, Size size = 0, const void* /*stream*/ = nullptr)
      : kernel_(kernel), site_(site) {
    config_.blocks = static_cast<uint32_t>(blocks);
    config_.followKernelType = true;
    // Older programs pass a null pointer here.
    if constexpr (std::is_integral_v<Size>) size_ = static_cast<uint32_t>(size);
  }

#if __NPU_ARCH__ == 3510
  // Four values launch a kernel that is SIMT as a whole.
  Launcher(Kernel kernel, Site site, dim3 grid, dim3 threads, uint32_t size, const void* /*stream*/)
      : kernel_(kernel), site_(site), size_(size), grid_(grid), threads_(threads) {
    config_.blocks = grid.x * grid.y * grid.z;
  }
#endif

  template <typename... Arguments>
  void operator()(Arguments&&... arguments) const {
    dynamicBytes = size_;
#if __NPU_ARCH__ == 3510
    if (grid_.x != 0) {
      launchFailed |=
          !Launch(config_, [&] { simt::Run({threads_, site_}, grid_, [&] { kernel_(arguments...); }); }, site_);
      return;
    }
#endif
    launchFailed |= !Launch(config_, [&] { kernel_(arguments...); }, site_);
  }

 private:
  Kernel kernel_;
  Site site_;
  LaunchConfig config_;
  uint32_t size_ = 0;
#if __NPU_ARCH__ == 3510
  dim3 grid_ = 0, threads_;
#endif
};

// PlaceArray fills UB from its end, because a TPipe in the same kernel fills it from its start.
inline uint8_t* PlaceArray(uint64_t size, const char* name, Site site) {
  const uint64_t padded = RoundUp(size), usable = UsableUB(CurrentChip());
  if (padded + staticBytes + dynamicBytes > usable) {
    Fatal(Rule::kOutOfBounds, site, "%s needs %llu bytes, but UB has %llu and %u of them are taken", name,
          static_cast<unsigned long long>(padded), static_cast<unsigned long long>(usable), staticBytes + dynamicBytes);
  }
  staticBytes += padded;
  return DeclareLocal(usable - staticBytes, padded, name, site);
}

// Array places a declaration once on each core, however often it is reached. Each declaration has its own Key. An array
// with no size is the launch's dynamic memory, or all of UB where the launch gives no size either.
template <typename T, typename Key>
T& Array(Key, const char* name, OWNERS_SITE) {
  static thread_local uint8_t* placed = nullptr;
  if (placed != nullptr) return *reinterpret_cast<T*>(placed);
  if (!OnCore()) Unsupported("a __ubuf__ array outside a kernel", site);
  if constexpr (std::extent_v<T> == 0) {
    placed = DeclareLocal(0, dynamicBytes != 0 ? dynamicBytes : UsableUB(CurrentChip()) - staticBytes, name, site);
  } else {
    placed = PlaceArray(sizeof(T), name, site);
  }
  return *reinterpret_cast<T*>(placed);
}

// ScalarBuffer returns an address in the small memory through which the scalar units of a block talk to each other.
uint8_t* ScalarBuffer(uint64_t address, OWNERS_SITE);
// A cast of a pointer only changes its type.
template <typename T>
T* ScalarBuffer(T* pointer) {
  return pointer;
}

}  // namespace owners::program
