#include "scale_key.h"

template <typename T, bool BIAS, int RANK>
__global__ __aicore__ void scale(GM_ADDR x, GM_ADDR bias, GM_ADDR times, GM_ADDR state, GM_ADDR y, GM_ADDR stateOut,
                                 GM_ADDR workspace, GM_ADDR tiling) {}
