// What the scheduler of SIMT threads, their race check and the log of raw accesses need from each other.
#pragma once

#include "owners/simt/threads.h"
#include "raw.h"

namespace owners::simt {

inline constexpr uint32_t kMaxThreads = 2048;

// The index within its block of the thread that runs, or -1.
extern int32_t runningThread;
inline bool InThread() { return runningThread >= 0; }

// BeginThreads readies a launch, in which the built-in indices fault until a thread block starts.
void BeginThreads();
// EndThreads ends a block that the launch abandoned.
void EndThreads();
bool IsBuiltInIndex(const void* pointer);

// CheckAccesses takes what the running thread has done.
void CheckAccesses(const raw::Access* begin, const raw::Access* end);
// NoteWarpCall says that a warp's lanes have waited for each other.
void NoteWarpCall(uint32_t warp);
// EndPhase ends the stretch between two barriers, and traces its accesses as the vector unit's.
void EndPhase();

}  // namespace owners::simt
