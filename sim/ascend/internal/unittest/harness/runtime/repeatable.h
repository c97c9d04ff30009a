// The clocks and random devices that a test sees.
#pragma once

namespace owners::unittest {

// BeginTests makes clock_gettime repeatable too. Before main, the simulator sets its time limit by it.
void BeginTests();

}  // namespace owners::unittest
