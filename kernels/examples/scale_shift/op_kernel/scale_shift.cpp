#include "kernel_operator.h"
#include "scale_shift_tiling_data.h"

using namespace AscendC;

template <typename T, bool scales>
__aicore__ inline void ScaleShift(GM_ADDR x, GM_ADDR y, const ScaleShiftTiling& tiling) {
  GlobalTensor<T> from, to;
  from.SetGlobalBuffer((__gm__ T*)x);
  to.SetGlobalBuffer((__gm__ T*)y);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 2, tiling.tile * sizeof(T));
  pipe.InitBuffer(outputs, 2, tiling.tile * sizeof(T));

  const int64_t start = GetBlockIdx() * tiling.perCore;
  const int64_t end = start + tiling.perCore < tiling.total ? start + tiling.perCore : tiling.total;
  for (int64_t at = start; at < end; at += tiling.tile) {
    const int32_t count = end - at < tiling.tile ? end - at : tiling.tile;
    const DataCopyExtParams piece{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
    LocalTensor<T> input = inputs.AllocTensor<T>();
    DataCopyPad(input, from[at], piece, DataCopyPadExtParams<T>{});
    inputs.EnQue(input);

    input = inputs.DeQue<T>();
    LocalTensor<T> output = outputs.AllocTensor<T>();
    if constexpr (scales) {
      Muls(input, input, static_cast<T>(tiling.scale), count);
    }
    Adds(output, input, static_cast<T>(tiling.shift), count);
    outputs.EnQue(output);
    inputs.FreeTensor(input);

    output = outputs.DeQue<T>();
    DataCopyPad(to[at], output, piece);
    outputs.FreeTensor(output);
  }
}

extern "C" __global__ __aicore__ void scale_shift(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(ScaleShiftTiling);
  GET_TILING_DATA(planned, tiling);
  if (TILING_KEY_IS(SCALE_AND_SHIFT)) {
    ScaleShift<DTYPE_X, true>(x, y, planned);
  } else if (TILING_KEY_IS(SHIFT_ONLY)) {
    ScaleShift<DTYPE_X, false>(x, y, planned);
  }
}
