// Faults that need several cores, or whose line is hard to know.
#include "scenario.h"

using namespace AscendC;

SCENARIO_ON(2, cores_fill_with_one_value) { InitOutput(scenario::Global<float>(8), 8, 0.0f); }

SCENARIO_ON(2, cores_fill_with_their_own_values) {
  InitOutput(scenario::Global<float>(8), 8, GetBlockIdx());  // want race
}

SCENARIO(call_through_a_pointer) {
  void (*call)(const LocalTensor<float>&, const LocalTensor<float>&, const int32_t&) = Exp;
  const LocalTensor<float> small(TPosition::VECCALC, 0, 8), large(TPosition::VECCALC, 256, 64);
  call(small, large, 9);  // want out-of-bounds: Exp writes
}
