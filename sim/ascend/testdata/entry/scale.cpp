// Entries of every shape that a manifest can launch.
#include "kernel_operator.h"

using namespace AscendC;

struct Window {
  uint8_t first;
  int64_t count;
};

struct ScaleTiling {
  Window window;
  float factors[2];
};

// Each block scales its own window of x. The tiling key picks the factor.
template <typename T>
__global__ __aicore__ void scale(GM_ADDR x, __gm__ T* y, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(ScaleTiling);
  GET_TILING_DATA(data, tiling);
  uint32_t start = data.window.first + GetBlockIdx() * data.window.count;
  DataCopyExtParams copy(1, data.window.count * sizeof(T), 0, 0, 0);
  GlobalTensor<T> in, out;
  in.SetGlobalBuffer((__gm__ T*)x + start);
  out.SetGlobalBuffer(y + start);
  LocalTensor<T> local(TPosition::VECCALC, 0, 8);
  DataCopyPad(local, in, copy, {});
  PipeBarrier<PIPE_ALL>();
  Muls(local, local, T(data.factors[TILING_KEY_IS(7)]), 8);
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(out, local, copy);
}

extern "C" __global__ __aicore__ void by_value(__gm__ float* y, uint32_t index, half value, Window window) {
  y[index] = float(value) + window.count;
}

extern "C" __global__ __aicore__ void paired(__gm__ float* y) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  y[GetBlockIdx() + (g_coreType == AIC ? 4 : 0)] = 10 * GetBlockNum() + GetSubBlockIdx() + (g_coreType == AIC ? 5 : 0);
}

extern "C" __global__ __aicore__ void spin(__gm__ float* y) {
  for (volatile bool again = true; again;) y[0] = 1;
}
