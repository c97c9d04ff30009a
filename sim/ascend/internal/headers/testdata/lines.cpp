// Findings that need several cores or automatic synchronisation, or whose line is hard to know.
#include "c_api/asc_simd.h"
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

SCENARIO(whole_tensor_operators) {
  LocalTensor<float> small(TPosition::VECCALC, 0, 8), large(TPosition::VECCALC, 256, 64);
  Duplicate(large, 1.0f, 64);
  PipeBarrier<PIPE_V>();
  small = large + large;
  PipeBarrier<PIPE_V>();
  large = large * small;  // want out-of-bounds: Mul reads
}

SCENARIO(conversion_through_pointers_is_not_synchronised) {  // auto-sync
  const LocalTensor<float> x(TPosition::VECCALC, 0, 8);
  const LocalTensor<int32_t> y(TPosition::VECCALC, 32, 8);
  Duplicate(x, 1.0f, 8);
  PipeBarrier<PIPE_V>();
  asc_float2int32_rn(reinterpret_cast<int32_t*>(y.GetPhyAddr()), reinterpret_cast<float*>(x.GetPhyAddr()), 8);
  y.GetValue(0);  // want race
}
