// c = a b for square matrices of halves whose side is a multiple of 128. Each block makes 128 rows.
#include "kernel_operator.h"

using namespace AscendC;

__global__ __cube__ void product(__gm__ half* a, __gm__ half* b, __gm__ float* c, uint32_t side) {
  constexpr uint16_t kTile = 128, kFractals = kTile / 16;
  GlobalTensor<half> left, right;
  GlobalTensor<float> out;
  left.SetGlobalBuffer(a + GetBlockIdx() * kTile * side);
  right.SetGlobalBuffer(b);
  out.SetGlobalBuffer(c + GetBlockIdx() * kTile * side);
  LocalTensor<half> a1(TPosition::A1, 0, kTile * kTile), b1(TPosition::B1, 32 << 10, kTile * kTile);
  LocalTensor<half> a2(TPosition::A2, 0, kTile * kTile), b2(TPosition::B2, 0, kTile * kTile);
  LocalTensor<float> sums(TPosition::CO1, 0, kTile * kTile);
  const Nd2NzParams tile(1, kTile, kTile, 0, side, kTile, 1, 0);
  for (uint32_t column = 0; column < side; column += kTile) {
    for (uint32_t k = 0; k < side; k += kTile) {
      DataCopy(a1, left[k], tile);
      DataCopy(b1, right[k * side + column], tile);
      PipeBarrier<PIPE_ALL>();
      LoadData(a2, a1, LoadData2DParamsV2(0, 0, kFractals, kFractals, kFractals, kFractals, false, 0));
      LoadData(b2, b1, LoadData2DParamsV2(0, 0, kFractals, kFractals, kFractals, kFractals, true, 0));
      PipeBarrier<PIPE_ALL>();
      Mmad(sums, a2, b2, MmadParams(kTile, kTile, kTile, 0, false, k == 0));
    }
    PipeBarrier<PIPE_ALL>();
    Fixpipe(out[column], sums, FixpipeParamsV220(kTile, kTile, kTile, side, false));
  }
}
