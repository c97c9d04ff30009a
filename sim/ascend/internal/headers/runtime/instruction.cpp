// Records an instruction's accesses, and makes each of them safe to carry out.
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "cores.h"
#include "owners/core/system.h"
#include "raw.h"
#include "trace.h"

namespace owners {

using trace::Access;

namespace {

// An access that overruns by more than this is not worth carrying out.
constexpr uint64_t kMaxOverrun = 64 << 20;
constexpr int64_t kMaxExtent = 1ll << 42;
// Pointers below this are device addresses in UB, or come from a tensor that was never set.
constexpr uintptr_t kLowAddresses = 1 << 20;

// Pending is an access that needs more work when its instruction ends.
struct Pending {
  Region region;
  Span span;
  bool write;
  // An access that leaves its memory works on a copy of bytes [low, high), values first and then taints.
  uint8_t* copy;
  int64_t low, high;
  // A fill keeps what bytes [low, high) held, to learn whether it changed them.
  uint8_t* before = nullptr;
};

// Only one core runs at a time, and none waits inside an instruction.
Pending* pending = nullptr;
uint32_t pendingCount = 0, pendingCapacity = 0;
uint64_t serials = 0, announced = 0;

void Push(const Pending& access) {
  if (pendingCount == pendingCapacity) {
    pendingCapacity = pendingCapacity * 2 + 16;
    pending = static_cast<Pending*>(realloc(pending, pendingCapacity * sizeof(Pending)));
  }
  pending[pendingCount++] = access;
}

// Simplest folds levels that are dense or that repeat the same bytes.
Span Simplest(Span span) {
  if (span.blockStride == 0) span.blocks = 1;
  if (span.repeatStride == 0) span.repeats = 1;
  for (int level = 0; level < 2; level++) {
    if (span.blocks == 1) span = {span.size, span.repeats, span.repeatStride};
    if (span.blockStride == static_cast<int64_t>(span.size))
      span = {span.size * span.blocks, span.repeats, span.repeatStride};
  }
  return span;
}

// ForRuns visits the part of each run that lies in the region's memory.
template <typename Visit>
void ForRuns(const Region& region, const Span& span, Visit visit) {
  for (uint32_t repeat = 0; repeat < span.repeats; repeat++) {
    for (uint32_t block = 0; block < span.blocks; block++) {
      int64_t start = region.at + repeat * span.repeatStride + block * span.blockStride;
      int64_t low = Max(start, 0), high = Min(start + span.size, region.capacity);
      if (low < high) visit(low, high - low);
    }
  }
}

Bytes CopyOf(const Pending& access) {
  return Bytes{access.copy, access.copy + (access.high - access.low)} + -access.low;
}

Bytes WorkOnCopy(Pending access) {
  access.copy = MapMemory(2 * (access.high - access.low), true);
  Bytes copy = CopyOf(access);
  ForRuns(access.region, access.span,
          [&](int64_t at, int64_t size) { MoveBytes(copy + at, access.region.memory + at, size); });
  Push(access);
  return copy + access.region.at;
}

// TaintOutside marks what lies outside the region's buffer, in a copy of bytes [low, high) of its memory.
void TaintOutside(const Region& region, Bytes copy, int64_t low, int64_t high, const Instruction& instruction) {
  const int64_t first = Min(Max(region.start, low), high);
  const int64_t end = Max(Min(Min(region.start + region.size, region.capacity), high), first);
  if (end - first == high - low) return;
  const Taint outside = TaintFor({Rule::kOutOfBounds, instruction.Name(), instruction.Where()});
  SetTaint(copy, first - low, outside);
  SetTaint(copy + (end - low), high - end, outside);
}

void Finish(const Pending& access, const Instruction& instruction) {
  if (access.write) {
    ForRuns(access.region, access.span, [&](int64_t at, int64_t size) {
      if (access.copy) MoveBytes(access.region.memory + at, CopyOf(access) + at, size);
      Seal(access.region, at, size, instruction.Name(), instruction.Where());
    });
  }
  if (access.copy) munmap(access.copy, 2 * (access.high - access.low));
}

}  // namespace

struct Accesses {
  static void Announce(Instruction& instruction) {
    if (announced == instruction.serial_) return;
    announced = instruction.serial_;
    trace::Emit({trace::Kind::kInstruction, instruction.pipe_, static_cast<uint8_t>(instruction.via_), 0,
                 trace::Label(instruction.name_, instruction.site_)});
  }

  static bool Locate(const Instruction& instruction, const void* pointer, uint32_t alignment, Region& region) {
    uintptr_t address = reinterpret_cast<uintptr_t>(pointer);
    if (address < kLowAddresses) {
      if (instruction.via_ == Via::kTensor) {
        Fatal(Rule::kOutOfBounds, instruction.site_, "%s uses a tensor that has no memory", instruction.name_);
      }
      pointer = LocalPointer(address);
    }
    if (!FindRegion(pointer, region)) return false;
    if (region.global || region.absent) return true;
    if (alignment > 1 && region.at % alignment != 0) {
      Error(Rule::kMisaligned, instruction.site_,
            "%s needs an address in %s that is a multiple of %u, but gets byte %lld of a buffer at %lld",
            instruction.name_, NameOf(region.space), alignment, static_cast<long long>(region.at - region.start),
            static_cast<long long>(region.start));
    }
    CheckNotFreed(region.buffer, instruction);
    return true;
  }

  static void Record(Instruction& instruction, const Region& region, const Span& span, Access kind,
                     bool loose = false) {
    if (region.absent) return;
    Announce(instruction);
    trace::Emit({trace::Kind::kAccess, static_cast<uint8_t>(kind), region.subBlock, loose, region.buffer,
                 region.at - region.start, span.size, span.blocks, span.repeats, span.blockStride, span.repeatStride});
  }

  static Bytes Open(Instruction& instruction, const void* pointer, const Span& given, uint32_t alignment, Access kind,
                    bool loose = false) {
    static uint8_t nothing[2];
    if (given.size == 0 || given.blocks == 0 || given.repeats == 0) return {&nothing[0], &nothing[1]};
    Pending access = {{}, Simplest(given), kind != Access::kRead && kind != Access::kPoll, nullptr, 0, 0};
    Region& region = access.region;
    const Span& span = access.span;
    bool known = Locate(instruction, pointer, alignment, region);
    __int128 blocks = __int128{span.blockStride} * (span.blocks - 1),
             repeats = __int128{span.repeatStride} * (span.repeats - 1);
    __int128 low = region.at + (blocks < 0 ? blocks : 0) + (repeats < 0 ? repeats : 0);
    __int128 high = region.at + (blocks > 0 ? blocks : 0) + (repeats > 0 ? repeats : 0) + span.size;
    // Loads and products write whole fractals, and kernels often leave their padding out of a tensor's size.
    if (const int64_t size = region.size;
        known && low >= region.start && WidenIntoSlack(region, high) && access.write) {
      Warning(Rule::kOutOfBounds, instruction.site_,
              "%s writes past the end of a buffer of %lld bytes in %s, into bytes that no other buffer has",
              instruction.name_, static_cast<long long>(size), NameOf(region.space));
    }
    // A vector call that reads nothing writes constants, which kernels often write again and again.
    bool fills = known && !region.global && kind == Access::kWrite && instruction.pipe_ == PIPE_V &&
                 instruction.via_ == Via::kTensor && announced != instruction.serial_;
    loose = loose && known && !region.global;
    if (known) Record(instruction, region, span, fills ? Access::kStore : kind, loose);

    if (high - low > kMaxExtent) AbandonLaunch();
    access.low = low;
    access.high = high;
    if (!known) return OpenHost(pointer, access);

    if (region.global && (!access.write || kind == Access::kAccumulate)) TouchGlobal(region.global, false);
    if (region.global && access.write) TouchGlobal(region.global, true);
    if (low < 0 || high > region.capacity) {
      trace::Flush();
      if (__int128{span.size} * span.blocks * span.repeats > region.capacity + kMaxOverrun) AbandonLaunch();
    }
    ForRuns(region, span, [&](int64_t at, int64_t size) { Heal(region, at, size, kind == Access::kStore); });
    if (loose && (low < region.start || high > Min(region.start + region.size, region.capacity))) {
      const Bytes copy = WorkOnCopy(access);
      TaintOutside(region, copy + (low - region.at), low, high, instruction);
      return copy;
    }
    if (low < 0 || high > region.capacity) return WorkOnCopy(access);
    if (fills) access.before = static_cast<uint8_t*>(memcpy(malloc(high - low), region.memory.data + low, high - low));
    if (access.write) Push(access);
    return region.memory + region.at;
  }

  // Memory that the host got elsewhere has no known bounds, and counts as defined.
  static Bytes OpenHost(const void* pointer, Pending access) {
    static bool noted = false;
    if (!noted) Note("the kernel uses host memory that is not a device allocation; those accesses were not checked");
    noted = true;
    access.write = false;
    access.copy = MapMemory(2 * (access.high - access.low), true);
    Push(access);
    return {static_cast<uint8_t*>(const_cast<void*>(pointer)), CopyOf(access).taint};
  }
};

Instruction::Instruction(const char* name, pipe_t pipe, Site site, Via via)
    : name_(name), site_(site), pipe_(pipe), via_(via), serial_(++serials), firstPending_(pendingCount) {
  raw::Settle();
  if (pipe != PIPE_S) ReportLoadedScalars();
}

Instruction::~Instruction() {
  for (Pending* access = pending + firstPending_; access < pending + pendingCount; access++) {
    Finish(*access, *this);
    if (access->before &&
        memcmp(access->before, access->region.memory.data + access->low, access->high - access->low) != 0) {
      Accesses::Record(*this, access->region, access->span, Access::kChange);
    }
    free(access->before);
  }
  pendingCount = firstPending_;
}

Bytes Instruction::Read(const void* pointer, const Span& span, uint32_t alignment) {
  return Accesses::Open(*this, pointer, span, alignment, Access::kRead);
}

Bytes Instruction::ReadLoosely(const void* pointer, const Span& span, uint32_t alignment) {
  return Accesses::Open(*this, pointer, span, alignment, Access::kRead, true);
}

Bytes Instruction::Write(const void* pointer, const Span& span, uint32_t alignment) {
  return Accesses::Open(*this, pointer, span, alignment, Access::kWrite);
}

Bytes Instruction::Accumulate(const void* pointer, const Span& span) {
  return Accesses::Open(*this, pointer, span, 1, Access::kAccumulate);
}

Bytes Store(Instruction& instruction, const void* pointer, const Span& span, uint32_t alignment) {
  return Accesses::Open(instruction, pointer, span, alignment, Access::kStore);
}

Bytes Poll(Instruction& instruction, const void* pointer, const Span& span) {
  return Accesses::Open(instruction, pointer, span, 1, Access::kPoll);
}

void NoteChange(const void* pointer, Bytes held, const uint8_t* values, size_t size) {
  Region region;
  if (!FindRegion(pointer, region) || memcmp(held.data, values, size) == 0) return;
  size_t low = 0, high = size;
  while (held.data[low] == values[low]) low++;
  while (held.data[high - 1] == values[high - 1]) high--;
  trace::Emit({trace::Kind::kAccess, static_cast<uint8_t>(Access::kChange), 0, 0, region.buffer,
               region.at - region.start + static_cast<int64_t>(low), high - low, 1, 1});
}

void Instruction::Fetch(Bytes to, const void* pointer, uint32_t size, uint32_t alignment) {
  Region region;
  if (!Accesses::Locate(*this, pointer, alignment, region)) return MoveBytes(to, Read(pointer, {size}, 1), size);
  memset(to.data, 0, size);
  ForRuns(region, {size}, [&](int64_t at, int64_t present) {
    Heal(region, at, present, false);
    MoveBytes(to + (at - region.at), region.memory + at, present);
  });
  int64_t low = Min(Max(region.start - region.at, 0), size),
          high = Max(Min(region.start + region.size - region.at, size), low);
  TaintOutside(region, to, region.at, region.at + size, *this);
  // Nothing says how much of a load is used, and its far end may lie over data that another pipe owns.
  region.at += low;
  if (low < high) Accesses::Record(*this, region, {static_cast<uint64_t>(Min(high - low, kBlockBytes))}, Access::kRead);
}

void Instruction::Decide(Taint taint, const char* use) const {
  if (taint == kDefined) return;
  char how[128] = "is used as ";
  ReportUndefined(taint, site_, strncat(how, use, sizeof how - strlen(how) - 1));
}

int64_t BytesLeft(const void* pointer) {
  Region region;
  return FindRegion(pointer, region) ? region.start + region.size - region.at : INT64_MAX;
}

const uint8_t* Contents(const void* pointer) {
  Region region;
  return FindRegion(pointer, region) ? region.memory.data + region.at : static_cast<const uint8_t*>(pointer);
}

uint64_t InstructionsRun() { return serials; }

}  // namespace owners
