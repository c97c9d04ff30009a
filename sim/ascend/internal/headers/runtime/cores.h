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
void EndGlobalMemory(bool finished);
void BeginCrossCore();
void BeginCrossCoreFlags();
void BeginPolls();
// ReportLoadedScalars is also called before each instruction that is not the scalar unit's.
void ReportLoadedScalars();
void EndFlags();
void EndQueues();
void EndCubeCore();
void EndCrossCoreFlags(bool finished);
// CheckBarrierFlags warns if a flag that SyncAll uses inside itself is set.
void CheckBarrierFlags(bool bothKinds, Site site);

// EnterLocalMemory gives the running core its memories, and LeaveLocalMemory keeps its UB while it waits.
// FreeLocalMemory is for a block whose cores have all ended.
void EnterLocalMemory();
void LeaveLocalMemory();
void FreeLocalMemory(uint32_t block);
void FreeScalarBuffers();

// TraceCore makes the records that follow those of a core, numbered among the cores of its kind.
void TraceCore(bool cube, uint32_t number);

// UsesCubeUnit says whether any kernel of the program does, and HasCubeBuild whether it was built for cube cores too.
bool UsesCubeUnit();
bool HasCubeBuild();

// While an AsCubeCore lives, a vector core does its cube core's work, for a Matmul's callback.
class AsCubeCore {
 public:
  AsCubeCore();
  ~AsCubeCore();

 private:
  bool was_;
};

void InstallSignalHandlers();
// UseSignalStack gives the calling thread a stack on which to report that its own overflowed.
void UseSignalStack(void* stack, size_t size);

}  // namespace owners
