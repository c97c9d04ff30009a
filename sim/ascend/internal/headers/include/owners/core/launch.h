// The host's side of the simulator: global memory and launches.
//
// The blocks of a launch run one at a time, in order, each until it ends or waits for another. Each
// has a fresh thread, so an `inline thread_local` variable is the state of one core.
#pragma once

#include "owners/core/memory.h"

namespace owners {

enum class Chip : uint8_t { kAscend910B, kAscend950 };
Chip CurrentChip();
inline bool OnAscend950() { return CurrentChip() == Chip::kAscend950; }

// PhysicalUB is the size of one core's UB. The vendor's own code keeps the last 8 KiB.
constexpr uint32_t PhysicalUB(Chip chip) { return (chip == Chip::kAscend950 ? 256 : 192) * 1024; }
constexpr uint32_t UsableUB(Chip chip) { return PhysicalUB(chip) - 8 * 1024; }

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
  // 2 for a kernel that pairs each cube core with two vector cores. Only vector cores run.
  uint32_t vectorCoresPerBlock = 1;
  // Whether the kernel's own KERNEL_TASK_TYPE may change that.
  bool followKernelType = false;
  // Whether every allocation is an argument of this launch, so that an undefined one is an output that it did not fill.
  bool hasAllAllocations = false;
};

// Launch runs `body` on every core, and returns false if the kernel could not finish. The reason is
// then in the trace.
bool Launch(const LaunchConfig& config, void (*body)(void*), void* context, Site site);

template <typename Body>
bool Launch(const LaunchConfig& config, Body body, OWNERS_SITE) {
  return Launch(config, [](void* context) { (*static_cast<Body*>(context))(); }, &body, site);
}

// CurrentLaunch and CurrentCore describe the caller's launch, and its vector core counted from 0.
const LaunchConfig& CurrentLaunch();
uint32_t CurrentCore();
// HasCubeCores says whether the device would run a part of this launch on cube cores.
bool HasCubeCores();
// OnCore tells kernel code from host code.
bool OnCore();

}  // namespace owners
