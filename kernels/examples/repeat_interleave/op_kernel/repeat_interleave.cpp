// y holds each row of x several times over: the same number for every row, or repeats[row].
#include "kernel_operator.h"
#include "repeat_interleave.h"

#define SAME_REPEATS 1
#define REPEATS_PER_ROW 2

extern "C" __global__ __aicore__ void repeat_interleave(GM_ADDR x, GM_ADDR repeats, GM_ADDR y, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(RepeatInterleaveTiling);
  GET_TILING_DATA(shape, tiling);
  AscendC::TPipe pipe;
  if (TILING_KEY_IS(SAME_REPEATS)) {
    interleave::RepeatRows<DTYPE_X>(pipe, x, y, shape, [&](int64_t) { return shape.sameRepeats; });
  } else if (TILING_KEY_IS(REPEATS_PER_ROW)) {
    AscendC::GlobalTensor<int32_t> counts;
    counts.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(repeats));
    interleave::RepeatRows<DTYPE_X>(pipe, x, y, shape, [&](int64_t row) { return counts.GetValue(row); });
  }
}
