// The memories inside a block. Each buffer has a window of addresses, 4 GiB apart, and kernels get pointers into those.
//
// The running core's UB is mapped in every window, read-only until the kernel's own C++ writes through it. Only
// instructions reach the other memories, and the UB of a core that waits.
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

constexpr uint32_t kCapacity = Capacity(Space::kUB, Chip::kAscend950);
constexpr uint64_t kWindow = 1ull << 32;
// As a float or a half this is finite, so that arithmetic on padding raises nothing.
constexpr uint8_t kFreshByte = 0xCD;

struct Buffer {
  uint32_t address, size, label;
  Space space;
};

// Image holds a memory's values, then its taints, then the values that the tainted bytes had.
struct Image {
  uint8_t* bytes;

  Bytes Memory(uint32_t capacity) const { return {bytes, bytes + capacity}; }
  uint8_t* TaintedValues(uint32_t capacity) const { return bytes + 2 * capacity; }
};

// Each image is made when it is first needed.
struct Block {
  Image spaces[kSpaces], waitingUB[2];
};
Block* blocks = nullptr;
// The vector core whose UB the cube core writes, or -1.
int partner = -1;

// Instructions work here.
uint8_t* ub = nullptr;
// The first windows show each memory as a whole, starting with UB.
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
  trace::Emit({trace::Kind::kBuffer, static_cast<uint8_t>(buffer.space), 0, 0, declared, buffer.address, buffer.size,
               buffer.label});
  return declared++;
}

uint64_t WindowOf(const void* pointer) {
  return (reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(windows) + kWindow / 2) / kWindow;
}

// Present returns how many bytes of a range lie in a memory.
uint32_t Present(uint32_t address, uint32_t size, int64_t capacity = kCapacity) {
  return Max(Min(size, capacity - address), 0);
}

void WatchAllOfUB() { WatchRawWrites(0, INT64_MAX); }

void Refresh(Bytes memory, uint8_t* taintedValues, uint32_t capacity) {
  memset(memory.data, kFreshByte, capacity);
  memset(taintedValues, kFreshByte, capacity);
  SetTaint(memory, capacity, kNeverWritten);
}

Image& Made(Image& image, uint32_t capacity) {
  if (!image.bytes) {
    image.bytes = static_cast<uint8_t*>(malloc(3 * capacity));
    Refresh(image.Memory(capacity), image.TaintedValues(capacity), capacity);
  }
  return image;
}

void Free(Image& image) {
  free(image.bytes);
  image.bytes = nullptr;
}

// Claim makes never-written bytes name the buffer that they now belong to.
void Claim(const Region& region, Site site) {
  const uint32_t size = Present(region.start, region.size, region.capacity);
  if (size == 0) return;
  Taint* end = region.memory.taint + region.start + size;
  Taint* at = static_cast<Taint*>(memchr(end - size, kNeverWritten, size));
  if (!at) return;
  Taint claimed = Undefined("a part of this buffer that nobody wrote", site);
  if (memcmp(at, at + 1, end - at - 1) == 0) return SetTaint({nullptr, at}, end - at, claimed);
  for (; at < end; at++) {
    if (*at == kNeverWritten) *at = claimed;
  }
}

Region RegionOf(const Buffer& buffer, int32_t at, uint32_t window) {
  Region region = {{ub, shadow.taints}, kCapacity, shadow.taintedValues, at,      buffer.address,
                   buffer.size,         window,    "a UB buffer",        nullptr, buffer.space};
  if (buffer.space == Space::kUB && partner < 0) {
    region.subBlock = CurrentSubBlock();
    region.absent = OnCubeCore();
    return region;
  }
  Block& block = blocks[CurrentBlock()];
  Image* image = &block.spaces[static_cast<int>(buffer.space)];
  if (buffer.space == Space::kUB) {
    image = &block.waitingUB[region.subBlock = partner];
  } else {
    region.capacity = Capacity(buffer.space);
    region.name = "a buffer of the cube unit";
  }
  region.memory = Made(*image, region.capacity).Memory(region.capacity);
  region.taintedValues = image->TaintedValues(region.capacity);
  return region;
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
  for (int space = 1; space < kSpaces; space++) Declare({0, Capacity(Space(space)), 0, Space(space)});
  free(blocks);
  blocks = static_cast<Block*>(calloc(CurrentLaunch().blocks, sizeof(Block)));
}

void EnterLocalMemory() {
  WatchAllOfUB();
  partner = -1;
  if (OnCubeCore()) return SetTaint({ub, shadow.taints}, kCapacity, kDefined);
  Image& image = blocks[CurrentBlock()].waitingUB[CurrentSubBlock()];
  if (!image.bytes) return Refresh({ub, shadow.taints}, shadow.taintedValues, kCapacity);
  memcpy(ub, image.bytes, kCapacity);
  memcpy(&shadow, image.bytes + kCapacity, sizeof shadow);
}

void LeaveLocalMemory() {
  if (OnCubeCore()) return;
  Image& image = Made(blocks[CurrentBlock()].waitingUB[CurrentSubBlock()], kCapacity);
  memcpy(image.bytes, ub, kCapacity);
  memcpy(image.bytes + kCapacity, &shadow, sizeof shadow);
}

void FreeLocalMemory(uint32_t block) {
  for (Image& image : blocks[block].spaces) Free(image);
  for (Image& image : blocks[block].waitingUB) Free(image);
}

VectorCoreUB::VectorCoreUB(uint32_t subBlock) { partner = OnCubeCore() ? static_cast<int>(subBlock % 2) : -1; }
VectorCoreUB::~VectorCoreUB() { partner = -1; }

uint8_t* DeclareLocal(uint32_t address, uint32_t size, const char* what, Site site, Space space) {
  if (uint64_t{address} + size > Capacity(space)) {
    Error(Rule::kOutOfBounds, site, "%s takes bytes [%u,%llu) of %s, which has %u bytes", what, address,
          static_cast<unsigned long long>(address) + size, NameOf(space), Capacity(space));
  }
  const Buffer wanted = {address, size, trace::Label(what, site), space};
  Claim(RegionOf(wanted, 0, 0), site);
  const auto same = [&](const Buffer& buffer) {
    return buffer.label == wanted.label && buffer.address == address && buffer.size == size && buffer.space == space;
  };
  uint32_t window = 0;
  while (window < declared && !same(buffers[window])) window++;
  if (window == kMaxLocalBuffers) {
    static bool noted = false;
    if (!noted)
      Note("buffers after the first %u of a launch are checked only against their whole memory", window - kSpaces + 1);
    noted = true;
    return LocalPointer(address, space);
  }
  if (window == declared) Declare(wanted);
  return windows + window * kWindow + static_cast<int32_t>(address);
}

uint8_t* PlaceLocal(AscendC::TPosition position, uint32_t address, uint32_t size, const char* what, Site site) {
  if (SpaceAt(position) == Space::kGM) Unsupported("a buffer at position GM, CO2, SPM or C2PIPE2LOCAL", site);
  return DeclareLocal(address, size, what, site, SpaceAt(position));
}

void LocalView::Place(uint32_t address, uint32_t bytes, Site site) {
  const bool waits = position == AscendC::TPosition::MAX;
  size = bytes;
  if (waits) {
    data = LocalPointer(address, Space::kUB);
    return;
  }
  // Such a view reserves nothing, so it does no harm until an access passes the memory's end.
  const Space space = SpaceAt(position);
  if (space != Space::kGM && address < Capacity(space) && size > Capacity(space) - address) {
    Warning(Rule::kOutOfBounds, site, "LocalTensor spans bytes [%u,%llu) of %s, which has %u bytes", address,
            static_cast<unsigned long long>(address) + size, NameOf(space), Capacity(space));
    size = Capacity(space) - address;
  }
  data = PlaceLocal(position, address, size, "LocalTensor", site);
}

void LocalView::PositionSetter::Set(uint8_t position, Site site) {
  auto& view = *reinterpret_cast<LocalView*>(reinterpret_cast<uint8_t*>(this) - offsetof(LocalView, logicPos));
  const bool moves = SpaceAt(view.position) != SpaceAt(AscendC::TPosition{position});
  view.position = AscendC::TPosition{position};
  if (moves && view.data != nullptr) view.Place(LocalAddress(view.data), view.size, site);
}

void SpoilLocal(uint32_t address, uint32_t size, Taint taint) {
  raw::Settle();
  memset(shadow.taints + address, taint, size);
  memcpy(shadow.taintedValues + address, ub + address, size);
}

uint8_t* LocalPointer(uint32_t address, Space space) {
  return windows + (static_cast<int>(space) - 1) * kWindow + static_cast<int32_t>(address);
}

bool FindLocalRegion(const void* pointer, Region& region) {
  const uint64_t window = WindowOf(pointer);
  if (window >= declared) return false;
  region = RegionOf(buffers[window], LocalAddress(pointer), window);
  return true;
}

bool WidenIntoSlack(Region& region, int64_t high) {
  const int64_t end = region.start + region.size;
  if (region.space <= Space::kUB || high <= end || high > region.capacity) return false;
  for (const Buffer* other = buffers; other < buffers + declared; other++) {
    if (other->space == region.space && other->address >= end && other->address < high) return false;
  }
  return FindLocalRegion(LocalPointer(region.at, region.space), region);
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
  if (SpaceOf(pointer) != Space::kUB || !MakeWritable(pointer)) return false;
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

Space SpaceOf(const void* pointer) {
  const uint64_t window = WindowOf(pointer);
  return window < declared ? buffers[window].space : Space::kGM;
}

}  // namespace owners
