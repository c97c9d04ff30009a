// The Unified Buffer. It exists once, and is mapped once more for each buffer, 4 GiB apart. Kernels get
// pointers into those windows, which are read-only until the kernel's own C++ writes through one.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cores.h"
#include "owners/core/tensor.h"
#include "raw.h"
#include "trace.h"

namespace owners {
namespace {

constexpr uint32_t kCapacity = PhysicalUB(Chip::kAscend950);
constexpr uint64_t kWindow = 1ull << 32;
// As a float or a half this is finite, so that arithmetic on padding raises nothing.
constexpr uint8_t kFreshByte = 0xCD;

struct Buffer {
  uint32_t address, size, label;
};

// Instructions work here.
uint8_t* ub = nullptr;
// Window 0 shows UB as a whole.
uint8_t* windows = nullptr;
int descriptor;
uint32_t mapped = 0, declared = 0;
Buffer buffers[kMaxLocalBuffers];
// The windows that are writable.
uint32_t writable[kMaxLocalBuffers];
uint32_t writableCount = 0;

struct Shadow {
  Taint taints[kCapacity];
  uint8_t taintedValues[kCapacity];
} shadow;

[[noreturn]] void Fail(const char* action) {
  perror(action);
  abort();
}

int OpenSharedMemory() {
#ifdef __linux__
  return memfd_create("ub", MFD_CLOEXEC);
#else
  char name[32];
  snprintf(name, sizeof name, "/owners-ub-%d", static_cast<int>(getpid()));
  int opened = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
  shm_unlink(name);
  return opened;
#endif
}

uint32_t Declare(const Buffer& buffer) {
  if (declared == mapped) {
    void* window = windows + mapped++ * kWindow;
    if (mmap(window, kCapacity, PROT_READ, MAP_SHARED | MAP_FIXED, descriptor, 0) != window) {
      Fail("mapping the simulated UB");
    }
  }
  buffers[declared] = buffer;
  trace::Emit({trace::Kind::kBuffer, false, 0, 0, declared, buffer.address, buffer.size, buffer.label});
  return declared++;
}

uint64_t WindowOf(const void* pointer) {
  return (reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(windows) + kWindow / 2) / kWindow;
}

// Present returns how many bytes of a range lie in UB.
uint32_t Present(uint32_t address, uint32_t size) { return Max(Min(size, int64_t{kCapacity} - address), 0); }

void WatchAllOfUB() { WatchRawWrites(0, INT64_MAX); }

// Claim makes never-written bytes name the buffer that they now belong to.
void Claim(uint32_t address, uint32_t size, Site site) {
  if (Present(address, size) == 0) return;
  Taint* end = shadow.taints + address + Present(address, size);
  Taint* at = static_cast<Taint*>(memchr(shadow.taints + address, kNeverWritten, end - shadow.taints - address));
  if (!at) return;
  Taint claimed = Undefined("a part of this buffer that nobody wrote", site);
  if (memcmp(at, at + 1, end - at - 1) == 0) return SetTaint({nullptr, at}, end - at, claimed);
  for (; at < end; at++) {
    if (*at == kNeverWritten) *at = claimed;
  }
}

}  // namespace

uint8_t* MapMemory(size_t size, bool accessible) {
  void* pages = mmap(nullptr, size, accessible ? PROT_READ | PROT_WRITE : PROT_NONE,
                     MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) Fail("reserving simulated memory");
  return static_cast<uint8_t*>(pages);
}

void BeginLocalMemory() {
  if (!windows) {
    uintptr_t reserved = reinterpret_cast<uintptr_t>(MapMemory((kMaxLocalBuffers + 2) * kWindow, false));
    windows = reinterpret_cast<uint8_t*>((reserved / kWindow + 2) * kWindow);
    raw::Watch(windows - kWindow / 2, kMaxLocalBuffers * kWindow);
    descriptor = OpenSharedMemory();
    if (descriptor < 0 || ftruncate(descriptor, kCapacity) != 0) Fail("creating the simulated UB");
    ub = static_cast<uint8_t*>(mmap(nullptr, kCapacity, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0));
    if (ub == MAP_FAILED) Fail("mapping the simulated UB");
  }
  WatchAllOfUB();
  declared = 0;
  Declare({0, PhysicalUB(CurrentChip()), 0});
}

void FreshUB() {
  WatchAllOfUB();
  memset(ub, kFreshByte, kCapacity);
  memset(shadow.taintedValues, kFreshByte, kCapacity);
  memset(shadow.taints, kNeverWritten, kCapacity);
}

void* SaveUB() {
  uint8_t* saved = static_cast<uint8_t*>(malloc(kCapacity + sizeof shadow));
  memcpy(saved, ub, kCapacity);
  memcpy(saved + kCapacity, &shadow, sizeof shadow);
  return saved;
}

void RestoreUB(void* saved) {
  WatchAllOfUB();
  memcpy(ub, saved, kCapacity);
  memcpy(&shadow, static_cast<uint8_t*>(saved) + kCapacity, sizeof shadow);
  free(saved);
}

uint8_t* DeclareLocal(uint32_t address, uint32_t size, const char* what, Site site) {
  uint32_t limit = PhysicalUB(CurrentChip());
  if (uint64_t{address} + size > limit) {
    Error(Rule::kOutOfBounds, site, "%s takes bytes [%u,%llu) of a UB of %u bytes", what, address,
          static_cast<unsigned long long>(address) + size, limit);
  }
  Claim(address, size, site);
  Buffer wanted = {address, size, trace::Label(what, site)};
  uint32_t window = 1;
  while (window < declared && memcmp(&buffers[window], &wanted, sizeof wanted) != 0) window++;
  if (window == kMaxLocalBuffers) {
    static bool noted = false;
    if (!noted) Note("UB buffers after the first %u of a launch are checked only against the whole UB", window - 1);
    noted = true;
    return LocalPointer(address);
  }
  if (window == declared) Declare(wanted);
  return windows + window * kWindow + static_cast<int32_t>(address);
}

uint8_t* PlaceLocal(AscendC::TPosition position, uint32_t address, uint32_t size, const char* what, Site site) {
  using AscendC::TPosition;
  if (position != TPosition::VECIN && position != TPosition::VECOUT && position != TPosition::VECCALC) {
    Unsupported("the cube unit's buffers", site);
  }
  return DeclareLocal(address, size, what, site);
}

void SpoilLocal(uint32_t address, uint32_t size, Taint taint) {
  raw::Settle();
  memset(shadow.taints + address, taint, size);
  memcpy(shadow.taintedValues + address, ub + address, size);
}

uint8_t* LocalPointer(uint32_t address) { return windows + static_cast<int32_t>(address); }

bool FindLocalRegion(const void* pointer, Region& region) {
  uint64_t window = WindowOf(pointer);
  if (window >= declared) return false;
  const Buffer& buffer = buffers[window];
  region = {{ub, shadow.taints},
            kCapacity,
            shadow.taintedValues,
            static_cast<int32_t>(LocalAddress(pointer)),
            buffer.address,
            buffer.size,
            static_cast<uint32_t>(window),
            "a UB buffer",
            nullptr};
  return true;
}

bool MakeWritable(const void* pointer) {
  const uint64_t window = WindowOf(pointer);
  if (window >= mapped || LocalAddress(pointer) >= kCapacity) return false;
  for (uint32_t i = 0; i < writableCount; i++) {
    if (writable[i] == window) return false;
  }
  writable[writableCount++] = window;
  return mprotect(windows + window * kWindow, kCapacity, PROT_READ | PROT_WRITE) == 0;
}

bool AllowRawWrite(const void* pointer) {
  if (!MakeWritable(pointer)) return false;
  const Buffer& buffer = buffers[WindowOf(pointer)];
  if (uint32_t size = Present(buffer.address, buffer.size)) memset(shadow.taints + buffer.address, kDefined, size);
  return true;
}

void WatchRawWrites(int64_t low, int64_t high) {
  for (uint32_t i = writableCount; i-- > 0;) {
    const Buffer& buffer = buffers[writable[i]];
    if (high <= buffer.address || low > int64_t{buffer.address} + buffer.size) continue;
    if (mprotect(windows + writable[i] * kWindow, kCapacity, PROT_READ) != 0) Fail("protecting the simulated UB");
    writable[i] = writable[--writableCount];
  }
}

bool IsLocal(const void* pointer) {
  Region region;
  return FindLocalRegion(pointer, region);
}

}  // namespace owners
