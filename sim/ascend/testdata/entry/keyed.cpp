#include "kernel_operator.h"

extern "C" __global__ __aicore__ void keyed(__gm__ float* y) {
#if TILING_KEY_VAR == 1
  y[0] = 10;
#elif TILING_KEY_VAR == 2
  y[0] = 20;
#endif
}
