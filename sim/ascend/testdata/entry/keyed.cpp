#include "kernel_operator.h"

// The kernel registers no tiling struct, so the case's is the one that it reads.
struct KeyedTiling {
  float base;
};

extern "C" __global__ __aicore__ void keyed(__gm__ float* y, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
#if TILING_KEY_VAR == 1
  y[0] = data.base + 10;
#elif TILING_KEY_VAR == 2
  y[0] = data.base + 20;
#endif
}
