// Matmul as a vector core calls it: operands and results in UB, and waiting for the cube core.
#include "matmul.h"

// START makes `mm`, with A and B set, on the first vector core.
#define START(tiling, ...)                                    \
  TPipe pipe;                                                 \
  __VA_ARGS__ mm;                                             \
  const TCubeTiling given = tiling;                           \
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &given); \
  CHECK(g_coreType == AIV && GetTaskRatio() == 2);            \
  if (GetSubBlockIdx() == 1) return;                          \
  mm.SetTensorA(Rows<half>(M, K, A));                         \
  mm.SetTensorB(Rows<half>(K, N, B))

using ToGM = Matmul<Type<half>, Type<half>, Type<float>>;
using ToUB = Matmul<Type<half>, Type<half>, Type<float, TPosition::VECIN>, Type<float>>;

void ReadResult(bool waits, OWNERS_SITE) {
  START(Tiling(), ToGM);
  const auto c = Blank<float>(M * N);
  mm.IterateAll<false>(c, 0, false, true);
  if (waits) mm.WaitIterateAll();
  const LocalTensor<float> local(TPosition::VECIN, 0, M * N);
  DataCopy(local, c, M * N, site);
  CHECK(Holds(local, M, N, Plain));
}
SCENARIO(result_after_the_wait) { ReadResult(true); }
SCENARIO(result_before_the_wait) { ReadResult(false); }  // want race: IterateAll

SCENARIO(bias_serves_one_product) {
  START(Tiling(), ToGM);
  const auto c = Blank<float>(M * N);
  mm.SetBias(Rows<float>(1, N, B));
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, [](int i, int j) { return Product(i, j) + B(0, j); }));
  mm.SetTensorA(Rows<half>(M, K, A));
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, Plain));
}

void TakeBlocks(int workspace, int blocks, OWNERS_SITE) {
  START(Tiling(32, N), ToUB);
  if (workspace > 0) mm.SetWorkspace(Blank<float>(workspace));
  mm.Iterate<false>(false, site);
  const LocalTensor<float> local(TPosition::VECIN, 0, 512);
  for (int block = 0; block < blocks; block++) {
    mm.GetTensorC<false>(local, 0, true, site);
    CHECK(Holds(local, 16, block < 4 ? 32 : 16,
                [=](int i, int j) { return Product(block % 2 * 16 + i, block / 2 * 32 + j); }));
    Abs(local, local, 512);
  }
}
SCENARIO(blocks_through_a_workspace) { TakeBlocks(6 * 512, 6); }
SCENARIO(blocks_without_a_workspace) { TakeBlocks(0, 6); }  // only ascend950
SCENARIO(workspace_too_small) { TakeBlocks(5 * 512, 0); }   // want out-of-bounds
SCENARIO(one_block_too_many) { TakeBlocks(6 * 512, 7); }    // want deadlock: all 6 blocks

SCENARIO(operand_in_ub) {
  START(Tiling(), Matmul<Type<half, TPosition::VECOUT>, Type<half>, Type<float>>);
  // Rows in UB are padded to 32 bytes.
  const LocalTensor<half> a(TPosition::VECOUT, 0, M * 80);
  DataCopy(a, Rows<half>(M, 80, A), M * 80);
  PipeBarrier<PIPE_ALL>();
  mm.SetTensorA(a);
  const auto c = Blank<float>(M * N);
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, Plain));
}

SCENARIO(operand_in_l1) {
  START(Tiling(), Matmul<Type<half, TPosition::TSCM, CubeFormat::NZ>, Type<half>, Type<float>>);
  TSCM<TPosition::GM, 1> queue;
  pipe.InitBuffer(queue, 1, 48 * 80 * sizeof(half));
  LocalTensor<half> a = queue.AllocTensor<half>();
  DataCopy(a, Strips<half>(M, K, 16, A), 48 * 80);
  queue.EnQue(a);
  mm.SetTensorA(a = queue.DeQue<half>());
  const auto c = Blank<float>(M * N);
  mm.IterateAll(c);
  queue.FreeTensor(a);
  CHECK(Holds(c, M, N, Plain));
}

template <int kMask>
void FillL1(OWNERS_SITE) {
  if ASCEND_IS_AIC
    return;
  TPipe pipe;
  TSCM<TPosition::GM, 1, kMask> queue;
  pipe.InitBuffer(queue, 1, 1024);
  LocalTensor<half> tensor = queue.template AllocTensor<half>();
  DataCopy(tensor, Rows<half>(1, 512, [](int, int) { return GetSubBlockIdx(); }), 512, site);
  queue.FreeTensor(tensor);
}
SCENARIO(each_vector_core_fills_its_own_l1) { FillL1<0>(); }
SCENARIO(both_vector_cores_fill_the_same_l1) { FillL1<4>(); }  // want race: in L1

// Two heads lie side by side in each row of A and of C. Each has its own half of K, and of B's transpose.
SCENARIO(interleaved_heads) {
  TCubeTiling tiling = Tiling(M, N, K / 2);
  tiling.ALayoutInfoB = tiling.ALayoutInfoG = tiling.BLayoutInfoB = tiling.BLayoutInfoG = tiling.CLayoutInfoB =
      tiling.CLayoutInfoG = 1;
  tiling.ALayoutInfoN = tiling.BLayoutInfoN = tiling.CLayoutInfoN = 2;
  tiling.ALayoutInfoS = tiling.CLayoutInfoS1 = M, tiling.BLayoutInfoS = tiling.CLayoutInfoS2 = N;
  tiling.ALayoutInfoD = tiling.BLayoutInfoD = K / 2;
  using Heads = MatmulType<TPosition::GM, CubeFormat::ND, half, true, LayoutMode::BSNGD>;
  START(tiling, Matmul<Heads, Heads, Heads>);
  mm.SetTensorB(Rows<half>(N, K, Transposed(B)), true);
  const auto c = Blank<half>(M * 2 * N);
  mm.IterateBatch(c, 2, 2, false);
  CHECK(Holds(c, M, 2 * N, [](int i, int j) {
    return j < N ? Product(i, j, K / 2) : Product(i, j - N) - Product(i, j - N, K / 2);
  }));
}

template <TPosition kResult, const auto& kConfig = CFG_NORM>
using Shared = Matmul<MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>,
                      MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>,
                      Type<float, kResult>, Type<float>, kConfig>;

// The product is made once, so the atomic sum has it once. Both vector cores may read it afterwards.
template <const auto& kConfig>
void MultiplyTogether() {
  TPipe pipe;
  Shared<TPosition::GM, kConfig> mm;
  const TCubeTiling tiling = Tiling();
  const auto c = scenario::Global<float>(M * N);
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &tiling);
  mm.SetTensorA(Rows<half>(M, K, A));
  mm.SetTensorB(Rows<half>(K, N, B));
  mm.IterateAll(c, 1);
  if ASCEND_IS_AIC
    return;
  const LocalTensor<float> local(TPosition::VECIN, 0, M * N);
  DataCopy(local, c, M * N);
  CHECK(Holds(local, M, N, [](int i, int j) { return i * N + j + 1 + Product(i, j); }));
}
constexpr MatmulConfig kDualMaster = GetNormalConfig(false, false, false, BatchMode::NONE, true, IterateOrder::UNDEF,
                                                     ScheduleType::INNER_PRODUCT, true, true);
SCENARIO(both_vector_cores_share_a_product) { MultiplyTogether<CFG_NORM>(); }
SCENARIO(dual_master) { MultiplyTogether<kDualMaster>(); }

SCENARIO(each_vector_core_gets_half) {  // only ascend950
  TPipe pipe;
  Shared<TPosition::VECIN> mm;
  const TCubeTiling tiling = Tiling();
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, (void*)&tiling);
  mm.SetTensorA(Rows<half>(M, K, A));
  mm.SetTensorB(Rows<half>(K, N, B));
  const LocalTensor<float> local(TPosition::VECIN, 0, 8 * 32);
  mm.Iterate();
  mm.GetTensorC<true, false>(local, 0, true, 8, 32);
  CHECK(Holds(local, 8, 32, [](int i, int j) { return Product(8 * GetSubBlockIdx() + i, j); }));
}
