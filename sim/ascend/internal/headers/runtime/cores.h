// What the runtime's files need from the scheduler, and it from them.
#pragma once

#include "owners/core/launch.h"

namespace owners {

// AbandonLaunch ends the launch as unfinished. Outside a launch it ends the process.
[[noreturn]] void AbandonLaunch();

// Await lets other cores run until `ready` holds. If none can, it reports that `what`, a sentence's
// subject, waits for ever.
void Await(bool (*ready)(const void*), const void* context, const char* what, Site site);

// Each file keeps its own state, and is told when a launch or a core begins or ends.
void BeginLocalMemory();
void BeginGlobalMemory();
// EndGlobalMemory returns false if a finished launch left a part of an output undefined.
bool EndGlobalMemory(bool finished);
void BeginCrossCore();
void BeginPolls();
// ReportLoadedScalars is also called before each instruction that is not the scalar unit's.
void ReportLoadedScalars();
void EndFlags();
void EndQueues();

// UB belongs to the running core. SaveUB returns a copy for RestoreUB, which frees it.
void FreshUB();
void* SaveUB();
void RestoreUB(void* saved);

void InstallSignalHandlers();
// UseSignalStack gives the calling thread a stack on which to report that its own overflowed.
void UseSignalStack(void* stack, size_t size);

}  // namespace owners
