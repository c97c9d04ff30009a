// How the runtime gets from a pointer to the memory and the buffer that it belongs to.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/launch.h"

namespace owners {

inline int64_t Min(int64_t a, int64_t b) { return a < b ? a : b; }
inline int64_t Max(int64_t a, int64_t b) { return a > b ? a : b; }

// Region describes the memory around a pointer. Offsets count from `memory`.
struct Region {
  // `memory` is all that can be touched: a whole local memory, or one GM allocation.
  Bytes memory;
  int64_t capacity;
  // The value that each tainted byte had when it got its taint. One that differs now has been
  // written through a raw pointer, and is defined.
  uint8_t* taintedValues;
  // The pointer, and the buffer that it was derived from.
  int64_t at, start, size;
  uint32_t buffer;
  const char* name;
  // Null outside GM.
  struct Global* global;
  Space space = Space::kGM;
  // Which vector core of the block has this UB.
  uint8_t subBlock = 0;
  // A cube core has no UB, and the device skips its vector calls. Here they work on bytes that nothing checks or uses.
  bool absent = false;
};

bool FindLocalRegion(const void* pointer, Region& region);
bool FindGlobalRegion(const void* pointer, Region& region);
// WidenIntoSlack makes a region of the cube unit's memories that of the whole memory, if no other buffer starts between
// the end of its own and byte `high`. It returns whether it did.
bool WidenIntoSlack(Region& region, int64_t high);
inline bool FindRegion(const void* pointer, Region& region) {
  return FindLocalRegion(pointer, region) || FindGlobalRegion(pointer, region);
}

// Local buffers are numbered below kMaxLocalBuffers, anew in each launch, and GM allocations from there up.
inline constexpr uint32_t kMaxLocalBuffers = 1024;

// TouchGlobal readies an allocation for an instruction's access.
void TouchGlobal(Global* global, bool write);
// TouchGlobalAs does so for a load through a pointer, of which only the size is known.
void TouchGlobalAs(Global* global, uint64_t size);
// ForgiveOverrun says that a write outside the allocation has been reported at its line.
void ForgiveOverrun(Global* global);

// WriteShadow makes the shadow of a range valid, unless all of it is about to be overwritten.
void WriteShadow(Global* global, uint64_t start, uint64_t size, bool overwritten);

// Seal remembers the values of the undefined bytes that an instruction wrote and, in GM, who wrote them.
// Heal defines those that have another value by the time of the next access.
void Seal(const Region& region, int64_t start, int64_t size, const char* writer, Site site);
void Heal(const Region& region, int64_t start, int64_t size, bool overwritten);

// Heal misses a write of the value that was there, such as zero over padding. So a write to a UB buffer that the
// compiler did not announce, as by memset, also faults, and AllowRawWrite defines all of that buffer. It returns false
// for any other fault. MakeWritable prepares for a write that was announced.
bool AllowRawWrite(const void* pointer);
bool MakeWritable(const void* pointer);
// WatchRawWrites makes the next one fault again, for the buffers around bytes that have become undefined.
void WatchRawWrites(int64_t low, int64_t high);

// Origin says where an undefined value came from and, once it is in GM, what put it there.
struct Origin {
  Rule rule = Rule::kUninitialized;
  const char* what = nullptr;
  Site site = Site::Nowhere();
  const char* storedBy = nullptr;
  Site storedAt = Site::Nowhere();
};
// Fresh local memory has this taint until a buffer claims it.
inline constexpr Taint kNeverWritten = 1;
Taint TaintFor(const Origin& origin);
const Origin& OriginOf(Taint taint);
// ReportUndefined says that a tainted value came to matter; `how` reads like "is used as an index".
void ReportUndefined(Taint taint, Site site, const char* how, const char* output = "");

// NoteLoadedScalar says that the scalar unit has loaded an undefined value. TakeLoadedScalars returns the taint for its
// next store.
void NoteLoadedScalar(Taint taint, Site site);
Taint TakeLoadedScalars();

// Store records a copy's write to memory that cores share. The caller passes each run to NoteChange before it
// overwrites it.
Bytes Store(Instruction& instruction, const void* pointer, const Span& span, uint32_t alignment = 1);
void NoteChange(const void* pointer, Bytes held, const uint8_t* values, size_t size);

// Poll records a read of GM that is there to race.
Bytes Poll(Instruction& instruction, const void* pointer, const Span& span);

// CheckNotFreed warns of an access to a queue's buffer after FreeTensor.
void CheckNotFreed(uint32_t buffer, const Instruction& instruction);

// MapMemory returns zeroed pages that cost nothing until they are touched.
uint8_t* MapMemory(size_t size, bool accessible);

}  // namespace owners
