// Adds two 64 MB tensors on eight cores.
#include "add_timing.h"
#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kCores = 8, kTile = 8192;

void AddAll(float* x, float* y, float* z) {
  TPipe pipe;
  TQue<TPosition::VECIN, 2> inputs[2];
  TQue<TPosition::VECOUT, 2> sums;
  GlobalTensor<float> global[3];
  float* addresses[] = {x, y, z};
  for (int i = 0; i < 3; i++) global[i].SetGlobalBuffer(addresses[i] + GetBlockIdx() * (kCount / kCores));
  for (auto& queue : inputs) pipe.InitBuffer(queue, 2, kTile * sizeof(float));
  pipe.InitBuffer(sums, 2, kTile * sizeof(float));
  for (uint32_t at = 0; at < kCount / kCores; at += kTile) {
    for (int i = 0; i < 2; i++) {
      LocalTensor<float> tile = inputs[i].AllocTensor<float>();
      DataCopy(tile, global[i][at], kTile);
      inputs[i].EnQue(tile);
    }
    LocalTensor<float> a = inputs[0].DeQue<float>(), b = inputs[1].DeQue<float>(), sum = sums.AllocTensor<float>();
    Add(sum, a, b, kTile);
    sums.EnQue(sum);
    inputs[0].FreeTensor(a);
    inputs[1].FreeTensor(b);
    sum = sums.DeQue<float>();
    DataCopy(global[2][at], sum, kTile);
    sums.FreeTensor(sum);
  }
}

int main() {
  return TimeSum(
      [] {
        return reinterpret_cast<float*>(
            owners::AllocateGlobal(kCount * sizeof(float), "tensor", owners::Site::Here())->data);
      },
      [](float* x, float* y, float* z) { owners::Launch({kCores}, [=] { AddAll(x, y, z); }); });
}
