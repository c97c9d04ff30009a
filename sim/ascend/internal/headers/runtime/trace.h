// The binary trace. Package trace in Go reads these records, and its tests pin the layout.
#pragma once

#include "owners/core/instruction.h"

namespace owners {

enum class Record : uint8_t {
  kLabel,
  kCase,
  kLaunch,
  kLaunchEnd,
  kCore,
  kBuffer,
  kInstruction,
  kAccess,
  kRelease,
  kAcquire,
  kBarrier,
  kFault,
  kUnsupported,
  kNote,
  kSignal,
};

}  // namespace owners
