// Loads and stores that the kernel's own C++ makes through pointers. The compiler's address sanitizer puts a call
// before each of them, and raw.cpp answers those calls in place of the sanitizer's library.
#pragma once

#include "regions.h"
#include "trace.h"

namespace owners::raw {

// Watch says that device memory lies in this range of addresses.
void Watch(const void* start, uint64_t size);

// Place is a line that accesses memory. Places are numbered from 1.
struct Place {
  const char* name;
  Site site;
  Via via;
  // Whether a thread has followed this load with an atomic update of the same bytes, as in a compare-and-swap loop.
  bool precedesAtomic;
};
Place& PlaceAt(uint16_t number);

enum class Kind : uint8_t { kLoad, kStore, kAtomic };

// Access is at most 8 bytes that lie inside their buffer.
struct Access {
  const uint8_t* pointer;
  // What the bytes held before.
  uint64_t held;
  uint16_t place;
  uint8_t size;
  Kind kind;
  // What a store leaves in the shadow.
  Taint taint;

  bool Changed() const;
};

// Record takes an access that is about to happen. It returns false if the bytes are outside all memory.
bool Record(Kind kind, const void* pointer, uint64_t size, const char* name, Site site, Via via = Via::kPointer);
// ExpectReference says that the kernel got a reference from a tensor, which automatic synchronisation sees.
void ExpectReference(const void* pointer, Site site, bool polls);

// A call before a store cannot see the new value. So accesses wait in a log, which Settle hands on once they are done:
// to the trace, or for a SIMT thread to the race check.
void Settle();
// Trace emits one run of bytes from a place.
void Trace(uint16_t place, pipe_t pipe, trace::Access mode, const Region& region, uint64_t size, bool announce);
// SwitchThread settles, and forgets the undefined value that the thread had loaded.
void SwitchThread();

// CodeSite names the instruction at an address. The Go side looks its line up.
Site CodeSite(const void* address);

}  // namespace owners::raw
