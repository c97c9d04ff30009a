// Cores that wait for each other by reading global memory in a loop.
#pragma once

#include "owners/core/report.h"

namespace owners {

// These say whether a read of GM is a poll and, if so, ready the core for it.
bool ScalarLoadPolls(const void* pointer, Site site);
bool CopyInPolls(const void* pointer, uint64_t size, Site site);

// Signalling surrounds a write to GM. One to bytes that a core polls by copying is a signal to that core.
class Signalling {
 public:
  Signalling(const void* pointer, uint64_t size, pipe_t pipe);
  ~Signalling();

 private:
  pipe_t pipe_;
  bool polled_;
};

}  // namespace owners
