// The binary trace, which package trace reads in Go. Its format.go says what each kind of record holds.
#pragma once

#include "owners/core/instruction.h"

namespace owners::trace {

// A record with text gives its length in `size`, and the text follows.
struct Record {
  Kind kind;
  uint8_t a = 0, b = 0, c = 0;
  uint32_t id = 0;
  int64_t offset = 0;
  uint64_t size = 0;
  uint32_t blocks = 0, repeats = 0;
  int64_t blockStride = 0, repeatStride = 0;
};
static_assert(sizeof(Record) == kRecordSize);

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
// ErrorIn also names the allocation, which tells the error from others on its line.
__attribute__((format(printf, 5, 6))) void ErrorIn(Rule rule, const char* subject, Site site, uint32_t related,
                                                   const char* format, ...);

}  // namespace owners::trace
