// y = x * factor, 32 elements a core. The other tiling keys misbehave in one way each.
#include "kernel_operator.h"
#include "op_kernel/math_util.h"

using namespace AscendC;

static_assert(DT_BF16 == 27);

constexpr uint32_t kRow = Ops::Base::CeilAlign(25u, 8u);

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(plan, tiling);
  GlobalTensor<DTYPE_X> in, out, spare;
  out.SetGlobalBuffer((__gm__ DTYPE_X*)y + plan.starts[GetBlockIdx()]);
  spare.SetGlobalBuffer((__gm__ DTYPE_X*)workspace + plan.starts[GetBlockIdx()]);
  if (TILING_KEY_IS(1)) {
    in.SetGlobalBuffer((__gm__ DTYPE_X*)x + plan.starts[GetBlockIdx()]);
    for (uint32_t i = 0; i < kRow; i++) out.SetValue(i, in.GetValue(i) * plan.factor);
    spare.SetValue(0, 1);
  } else if (TILING_KEY_IS(2)) {
    out.SetValue(2 * kRow, 0);  // overrun
  } else if (TILING_KEY_IS(3)) {
    for (volatile bool forever = true; forever;) continue;  // endless
  } else if (TILING_KEY_IS(4)) {
    GlobalTensor<int32_t> rows;
    rows.SetGlobalBuffer((__gm__ int32_t*)x);
    for (uint32_t i = 0; i < kRow; i++) out.SetValue(rows.GetValue(i) * 2 * kRow, 1);  // index
  } else if (TILING_KEY_IS(5)) {
    GlobalTensor<DTYPE_X> first;
    first.SetGlobalBuffer(*(__gm__ DTYPE_X**)x);
    ((__gm__ DTYPE_X*)y)[0] = first.GetValue(0);
  } else if (TILING_KEY_IS(6)) {
    if (plan.factor == 0) Trap();
  } else if (TILING_KEY_IS(7)) {
    GlobalTensor<int32_t> counts;
    counts.SetGlobalBuffer((__gm__ int32_t*)x);
    if (counts.GetValue(0) != kRow) Trap();
  } else if (TILING_KEY_IS(8)) {
    in.SetGlobalBuffer((__gm__ DTYPE_X*)x);
    if (in.GetValue(0) == 0) Trap();
    out.SetValue(0, 1);
  } else if (TILING_KEY_IS(9)) {
    GlobalTensor<int32_t> ranks;
    ranks.SetGlobalBuffer((__gm__ int32_t*)x);
    for (uint32_t i = 0; i < kRow; i++) out.SetValue(ranks.GetValue(i) - 1, 1);  // rank
    out.SetValue(2 * kRow + 1, 0);                                               // always
  } else if (TILING_KEY_IS(10)) {
    for (uint32_t i = 0; i < 2 * kRow; i++) ((__gm__ DTYPE_X*)y)[i] = ((__gm__ DTYPE_X*)x)[i] * plan.factor;
  }
}
