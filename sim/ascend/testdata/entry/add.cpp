// The benchmark's kernel: z = x + y, double-buffered, in tiles of 16 KiB.
#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void add(__gm__ float* x, __gm__ float* y, __gm__ float* z, uint32_t total) {
  constexpr uint32_t kTile = 4096;
  uint32_t share = total / GetBlockNum(), start = share * GetBlockIdx();
  GlobalTensor<float> gmX, gmY, gmZ;
  gmX.SetGlobalBuffer(x + start);
  gmY.SetGlobalBuffer(y + start);
  gmZ.SetGlobalBuffer(z + start);
  TPipe pipe;
  TQue<TPosition::VECIN, 1> inX, inY;
  TQue<TPosition::VECOUT, 1> outZ;
  pipe.InitBuffer(inX, 2, kTile * sizeof(float));
  pipe.InitBuffer(inY, 2, kTile * sizeof(float));
  pipe.InitBuffer(outZ, 2, kTile * sizeof(float));
  for (uint32_t at = 0; at < share; at += kTile) {
    auto a = inX.AllocTensor<float>(), b = inY.AllocTensor<float>(), sum = outZ.AllocTensor<float>();
    DataCopy(a, gmX[at], kTile);
    DataCopy(b, gmY[at], kTile);
    inX.EnQue(a);
    inY.EnQue(b);
    a = inX.DeQue<float>();
    b = inY.DeQue<float>();
    Add(sum, a, b, kTile);
    inX.FreeTensor(a);
    inY.FreeTensor(b);
    outZ.EnQue(sum);
    sum = outZ.DeQue<float>();
    DataCopy(gmZ[at], sum, kTile);
    outZ.FreeTensor(sum);
  }
}
