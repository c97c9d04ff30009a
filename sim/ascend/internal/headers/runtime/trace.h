// The binary trace, which package trace reads in Go. The two must agree on every number here.
#pragma once

#include "owners/core/instruction.h"

namespace owners::trace {

enum class Kind : uint8_t {
  kLabel,        // id; offset: line; text: name, NUL, file
  kLaunch,       // id: label
  kLaunchEnd,    // a: finished
  kCore,         // id: the core that runs from here on
  kBuffer,       // id; a: in GM; offset: UB address; size; blocks: label
  kInstruction,  // id: label; a: pipe; b: via
  kAccess,       // id: buffer; a: Access; offset and the span
  kRelease,      // id: token; a: pipe; b: shared between cores
  kAcquire,      // likewise
  kBarrier,      // a: pipe
  kFault,        // id: label; a: Rule; b: is a warning; blocks: a related label or 0; text: message, or none to count
  kUnsupported,  // id: label
  kNote,         // text
  kSignal,       // a: Stop; text: message, NUL, then return addresses as 64-bit offsets from owners_anchor
  kCopy,         // a: Direction; size: bytes
};

// kStore is a write that races only where a kChange of the same instruction says that it changed a value.
// kPoll is a read that expects to meet another core's write.
enum class Access : uint8_t { kRead, kWrite, kAccumulate, kStore, kChange, kPoll };
enum class Direction : uint8_t { kIn, kOut, kWithin };
enum class Stop : uint8_t { kCrash, kOutOfBounds, kTimeout };

// A record with text gives its length in `size`, and the text follows.
struct Record {
  Kind kind;
  uint8_t a = 0, b = 0, unused = 0;
  uint32_t id = 0;
  int64_t offset = 0;
  uint64_t size = 0;
  uint32_t blocks = 0, repeats = 0;
  int64_t blockStride = 0, repeatStride = 0;
};
static_assert(sizeof(Record) == 48);

// Emit merges an access into the record before it where the two are one run.
void Emit(const Record& record);
void EmitText(Record record, const char* text, size_t size);
// Flush is safe in a signal handler.
void Flush();

// Label returns the number, from 1, that stands for a name at a site. `name` must stay unchanged for good.
uint32_t Label(const char* name, Site site);

// Fault reports with a second place, whose label's name says what happened there.
__attribute__((format(printf, 5, 6))) void Fault(Rule rule, bool warning, Site site, uint32_t related,
                                                 const char* format, ...);

}  // namespace owners::trace
