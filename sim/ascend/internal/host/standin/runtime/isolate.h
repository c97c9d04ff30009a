// Runs the repository's code so that a crash or a hang costs only one call or test.
#pragma once

#include "wire.h"

namespace owners::host {

// ReportFaults makes a fatal signal send its stack, and limits the CPU time until the first Isolate.
void ReportFaults();

// Isolate runs work in a child process with a limit on CPU time, and then sends how that ended.
void Isolate(const std::function<void()>& work);

}  // namespace owners::host
