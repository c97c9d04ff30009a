// The host's side of the simulator: global memory and launches.
//
// The cores of a launch run one at a time, in order, each until it ends or waits for another. Each
// has a fresh thread, so an `inline thread_local` variable is the state of one core.
#pragma once

#include "owners/core/kernel_type.h"
#include "owners/core/memory.h"

namespace owners {

enum class Chip : uint8_t { kAscend910B, kAscend950 };
Chip CurrentChip();
inline bool OnAscend950() { return CurrentChip() == Chip::kAscend950; }

// The runtime serves both chips, so it must not use this.
#if __NPU_ARCH__ == 3510
constexpr Chip kBuiltFor = Chip::kAscend950;
#else
constexpr Chip kBuiltFor = Chip::kAscend910B;
#endif

// Capacity is the size in bytes of a memory other than GM.
constexpr uint32_t Capacity(Space space, Chip chip = CurrentChip()) {
  constexpr uint32_t kAscend910B[kSpaces] = {0, 192, 512, 64, 64, 128, 1, 2, 0, 0, 16};
  constexpr uint32_t kAscend950[kSpaces] = {0, 256, 512, 64, 64, 256, 4, 4, 4, 4, 0};
  return (chip == Chip::kAscend950 ? kAscend950 : kAscend910B)[static_cast<int>(space)] * 1024;
}
// The vendor's own code keeps the last 8 KiB of UB.
constexpr uint32_t UsableUB(Chip chip) { return Capacity(Space::kUB, chip) - 8 * 1024; }

// Element describes the type through which a kernel views global memory.
struct Element {
  enum Kind : uint8_t { kUnknown, kBool, kSigned, kUnsigned, kFloat, kBFloat, kOther };
  Kind kind;
  uint8_t size;
};

// Allocation is one buffer in global memory.
struct Allocation {
  uint8_t* data;
  uint64_t size;
  // The first type other than bytes through which a GlobalTensor viewed it, or else bytes.
  Element element;
  // Whether an instruction of the latest launch read or wrote it.
  bool read, written;
  // Undefined bytes may be left in scratch memory; elsewhere they are `uninitialized`.
  bool scratch;
};

// AllocateGlobal returns zeroed, defined memory that starts on 512 bytes. `name` is copied, and reads
// like "x" or "GmAlloc".
Allocation* AllocateGlobal(uint64_t size, const char* name, Site site);
// NameGlobal gives an allocation another name, between launches.
void NameGlobal(Allocation* allocation, const char* name);
// ExpectFullUse says that all of an allocation is about to be filled, which makes that faster.
void ExpectFullUse(Allocation* allocation);
// FreeGlobal returns false if `data` is not the start of a live allocation.
bool FreeGlobal(void* data);
// FindGlobal returns the live allocation that a pointer belongs to, or null. Instructions may use
// other host memory too, unchecked.
Allocation* FindGlobal(const void* pointer);
// NextGlobal steps through the live allocations in the order that they were made, from null to null.
Allocation* NextGlobal(const Allocation* previous);
// MarkUndefined says that nobody has filled the allocation. A byte that the host then changes is defined.
void MarkUndefined(Allocation* allocation);
// MarkDefined says that the host has filled these bytes.
void MarkDefined(void* data, uint64_t size);
// OnFirstRead sets a function to call just before an instruction first reads an allocation in a launch.
void OnFirstRead(void (*hook)(Allocation*));
// ViewGlobal records the type through which a kernel sees the allocation at `pointer`.
void ViewGlobal(const void* pointer, Element element);

struct LaunchConfig {
  uint32_t blocks = 1;
  uint64_t tilingKey = 0;
  // With KERNEL_TYPE_MAX, a program that uses the cube unit has a cube core and two vector cores for each block, and
  // any other program one vector core.
  KernelMetaType type = KERNEL_TYPE_MAX;
  // Whether the kernel's own KERNEL_TASK_TYPE may change that.
  bool followKernelType = false;
};

// Launch runs `body` on every core, and returns false if the kernel could not finish. The reason is
// then in the trace.
bool Launch(const LaunchConfig& config, void (*body)(void*), void* context, Site site);

template <typename Body>
bool Launch(const LaunchConfig& config, Body body, OWNERS_SITE) {
  return Launch(
      config, [](void* context) { (*static_cast<Body*>(context))(); }, &body, site);
}

const LaunchConfig& CurrentLaunch();
// KeepKernelType makes later declarations of the kernel's type change nothing.
void KeepKernelType();
bool HasCubeCores();
uint32_t VectorCoresPerBlock();
// CurrentCore counts the cores of the caller's kind from 0. CurrentSubBlock counts those of its block.
uint32_t CurrentCore();
uint32_t CurrentBlock();
uint32_t CurrentSubBlock();
bool OnCubeCore();

// ForThisCore returns, on a cube core, the build of a function for cube cores. Anything else stays as it is.
const void* CubeBuildOf(const void* function);
template <typename Callable>
Callable ForThisCore(Callable callable) {
  if constexpr (std::is_function_v<std::remove_pointer_t<Callable>>) {
    if (OnCubeCore())
      return reinterpret_cast<Callable>(const_cast<void*>(CubeBuildOf(reinterpret_cast<const void*>(callable))));
  }
  return callable;
}
// CheckBuild ends the launch if a cube core has strayed into the build for vector cores.
void CheckBuild(int32_t coreType);

// OnCore tells kernel code from host code.
bool OnCore();

}  // namespace owners
