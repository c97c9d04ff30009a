// What the copy engines and the cube unit's Fixpipe share.
#pragma once

#include "owners/core/instruction.h"

namespace owners {

// CountCopy adds to the counters.
void CountCopy(const void* to, const void* from, uint64_t bytes);

// CheckOverlap warns if a span writes a byte twice, which the device does in no set order.
void CheckOverlap(const char* name, const Span& span, Site site);

// Output is the destination of a copy. In GM it follows the core's atomic mode.
class Output {
 public:
  Output(Instruction& instruction, uint8_t* pointer, const Span& span);
  void Put(int64_t offset, Bytes values, uint32_t size) const;

 private:
  uint8_t* pointer_;
  bool shared_, atomic_;
  Bytes target_;
};

}  // namespace owners
