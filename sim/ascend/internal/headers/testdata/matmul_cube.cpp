// Matmul on a cube core: its layouts, types and calls, and its faults.
#define ASCENDC_CUBE_ONLY
#include "matmul.h"

template <typename In, typename Out = float, const auto& kConfig = CFG_NORM>
using Simple = Matmul<Type<In>, Type<In>, Type<Out>, Type<typename GetMmDstType<In>::Type>, kConfig>;

// START makes `mm`, with A and B set, and ends the vector cores.
#define START(In, tiling, ...)                                \
  TPipe pipe;                                                 \
  __VA_ARGS__ mm;                                             \
  const TCubeTiling given = tiling;                           \
  REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &given); \
  mm.SetTensorA(Rows<In>(M, K, A));                           \
  mm.SetTensorB(Rows<In>(K, N, B))

template <typename In, typename Out>
void Multiply() {
  START(In, Tiling(), Simple<In, Out>);
  mm.SetBias(Rows<typename GetMmDstType<In>::Type>(1, N, [](int, int j) { return j - 9; }));
  const auto c = Blank<Out>(M * N);
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, [](int i, int j) { return Product(i, j) + j - 9; }));
}
SCENARIO(halves) { Multiply<half, half>(); }
SCENARIO(odd_shape) {
  START(half, Tiling(), Simple<half>);
  const auto c = Blank<float>(M * N);
  mm.SetTail(7, 11);
  mm.IterateAll(c);
  CHECK(Holds(c, 7, 11, Plain, [](int i, int j) { return i * N + j; }));
}
SCENARIO(bfloats) { Multiply<bfloat16_t, float>(); }
SCENARIO(bytes) { Multiply<int8_t, int32_t>(); }
SCENARIO(half_bytes) { Multiply<int4b_t, int32_t>(); }           // only ascend910b
SCENARIO(eight_bit_floats) { Multiply<fp8_e4m3fn_t, float>(); }  // only ascend950

SCENARIO(transposed_part_of_a_larger_product) {
  START(half, Tiling(),
        Matmul<Type<half, TPosition::GM, CubeFormat::ND, true>, Type<half, TPosition::GM, CubeFormat::ND, true>,
               Type<float>>);
  const auto c = Rows<float>(M, N + 3, [](int, int) { return 99; });
  mm.SetOrgShape(M, N, K, K, N + 3);
  mm.SetSingleShape(5, 7, 9);
  mm.SetTensorA(Rows<half>(K, M, Transposed(A))[2], true);
  mm.SetTensorB(Rows<half>(N, K, Transposed(B))[K], true);
  mm.IterateAll(c);
  CHECK(Holds(c, M, N + 3, [](int i, int j) { return i < 5 && j < 7 ? Product(i + 2, j + 1, 9) : 99; }));
}

SCENARIO(fractal_layouts) {
  START(half, Tiling(48),
        Matmul<Type<half, TPosition::GM, CubeFormat::NZ>, Type<half, TPosition::GM, CubeFormat::NZ, true>,
               Type<float, TPosition::GM, CubeFormat::NZ>>);
  mm.SetTensorA(Strips<half>(48, K, 16, A));
  mm.SetTensorB(Strips<half>(N, K, 16, Transposed(B)), true);
  const auto c = Blank<float>(48 * N);
  while (mm.Iterate()) mm.GetTensorC(c);
  CHECK(Holds(c, 48, N, Plain, [](int i, int j) { return (j / 16 * 48 + i) * 16 + j % 16; }));
}

SCENARIO(column_major) {  // only ascend950
  START(half, Tiling(),
        Matmul<Type<half, TPosition::GM, CubeFormat::COLUMN_MAJOR>, Type<half>,
               Type<float, TPosition::GM, CubeFormat::COLUMN_MAJOR>>);
  mm.SetTensorA(Rows<half>(K, M, Transposed(A)));
  const auto c = Blank<float>(M * N);
  mm.IterateAll(c);
  CHECK(Holds(c, N, M, Transposed(Plain)));
}

// Order 0 goes down M first, and order 1 along N first.
void TakeBlocks(int order, int secondRow, int secondColumn) {
  TCubeTiling tiling = Tiling();
  tiling.iterateOrder = order;
  START(half, tiling, Simple<half>);
  const auto c = Blank<float>(9 * 512);
  int blocks = 0;
  while (mm.Iterate()) mm.GetTensorC(c[512 * blocks++], 0, true);
  CHECK(blocks == 9);
  CHECK(Holds(c[512], 16, 32, [=](int i, int j) { return Product(secondRow + i, secondColumn + j); }));
  CHECK(Holds(c[8 * 512], 8, 16, [](int i, int j) { return Product(32 + i, 64 + j); }));
}
SCENARIO(blocks_down_m) { TakeBlocks(0, 16, 0); }
SCENARIO(blocks_along_n) { TakeBlocks(1, 0, 32); }

SCENARIO(partial_sums_and_atomics) {
  START(half, Tiling(), Simple<half>);
  const auto c = Rows<float>(M, N, [](int i, int) { return i; });
  mm.SetSingleShape(16, 32, K);
  mm.Iterate();
  mm.SetTensorA(Rows<half>(M, K, A));
  mm.Iterate(true);
  mm.GetTensorC(c, 1);
  CHECK(Holds(c, M, N, [](int i, int j) { return i + (i < 16 && j < 32 ? 2 * Product(i, j) : 0); }));
}

SCENARIO(upper_triangle) {
  START(half, Tiling(),
        Matmul<Type<half>, Type<half>, Type<float>, Type<float>, CFG_NORM, MatmulCallBackFunc<>,
               Impl::Detail::TrianUpperMatmulPolicy>);
  const auto c = Rows<float>(M, N, [](int, int) { return 99; });
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, [](int i, int j) { return i / 16 > j / 32 ? 99 : Product(i, j); }));
}

constexpr auto kFixed = GetMatmulApiTiling<Type<half>, Type<half>, Type<float>, Type<float>>(
    GetMMConfig<MatmulConfigMode::CONFIG_MDL>(MatmulShapeParams{M, N, K, 16, 32, 32}));
SCENARIO(tiling_fixed_in_the_source) {
  START(half, TCubeTiling{}, Simple<half, float, kFixed>);
  const auto c = Blank<float>(M * N);
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, Plain));
}

SCENARIO(scale_for_each_column) {
  START(int8_t, Tiling(), Simple<int8_t, half>);
  // The bits of 1/2 and of 2.
  mm.SetQuantVector(Rows<uint64_t>(1, N, [](int, int j) { return j % 3 == 0 ? 0x3f000000 : 0x40000000; }));
  const auto c = Blank<half>(M * N);
  while (mm.Iterate()) mm.GetTensorC(c);
  CHECK(Holds(c, M, N, [](int i, int j) { return Product(i, j) * (j % 3 == 0 ? 0.5f : 2); }));
}

SCENARIO(microscaling) {  // only ascend950
  using Scaled = MatmulTypeWithScale<TPosition::GM, TPosition::GM, CubeFormat::ND, fp8_e5m2_t>;
  START(fp8_e5m2_t, Tiling(), Matmul<Scaled, Scaled, Type<float>>);
  const auto scaleA = [](int i, int group) { return 1 << (i + group) % 3; };
  const auto scaleB = [](int group, int j) { return 1 << (j + 2 * group) % 3; };
  mm.SetTensorScaleA(Rows<fp8_e8m0_t>(M, 4, scaleA));
  mm.SetTensorScaleB(Rows<fp8_e8m0_t>(2, 2 * N, [&](int pair, int at) { return scaleB(2 * pair + at % 2, at / 2); }),
                     false);
  const auto c = Blank<float>(M * N);
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, [&](int i, int j) {
    int sum = 0;
    for (int k = 0; k < K; k++) sum += A(i, k) * scaleA(i, k / 32) * B(k, j) * scaleB(k / 32, j);
    return sum;
  }));
}

SCENARIO(batches_that_share_b) {
  using Normal = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NORMAL>;
  START(half, Tiling(M / 4), Matmul<Normal, Normal, Normal>);
  const auto c = Blank<half>(M * N);
  mm.SetBatchNum(4, 1);
  mm.IterateBatch(c, false, 0, false);
  CHECK(Holds(c, M, N, Plain));
}

// The callback reads every second row of a matrix that is twice as tall.
void EvenRows(const LocalTensor<int8_t>& to, const void* from, int row, int column, int rows, int columns,
              uint64_t pitch, uint64_t) {
  GlobalTensor<half> source;
  source.SetGlobalBuffer((half*)from + row * 16 * pitch + column * 32);
  DataCopy(to.ReinterpretCast<half>(), source, Nd2NzParams(1, rows, columns, 0, pitch, AlignUp(rows, 16), 1, 0));
}
SCENARIO(callback_that_copies_a) {
  START(half, Tiling(),
        Matmul<Type<half>, Type<half>, Type<float>, Type<float>, CFG_NORM, MatmulCallBackFunc<nullptr, EvenRows>>);
  mm.SetUserDefInfo(2 * K);
  mm.SetTensorA(Rows<half>(2 * M, K, A));
  const auto c = Blank<float>(M * N);
  mm.IterateAll(c);
  CHECK(Holds(c, M, N, [](int i, int j) { return Product(2 * i, j); }));
}

SCENARIO(tail_that_was_not_set) {
  START(half, Tiling(), Simple<half>);
  mm.SetTensorA(Rows<half>(M - 1, K, A));
  mm.IterateAll(Blank<float>(M * N));  // want out-of-bounds: IterateAll reads
}

SCENARIO(undefined_operand) {
  START(half, Tiling(), Simple<half>);
  mm.SetTensorB(Blank<half>(K * N));
  mm.IterateAll(Blank<float>(M * N));  // want uninitialized
}

SCENARIO(sum_onto_nothing) {
  START(half, Tiling(), Simple<half>);
  mm.Iterate(true);
  mm.GetTensorC(Blank<float>(M * N));  // want uninitialized
}

SCENARIO(bias_that_the_tiling_lacks) {
  TCubeTiling tiling = Tiling();
  tiling.isBias = false;
  START(half, tiling, Simple<half>);
  mm.SetBias(Rows<float>(1, N, B));
  mm.IterateAll(Blank<float>(M * N));  // want uninitialized
}

SCENARIO(result_without_its_scale) {
  START(int8_t, Tiling(), Simple<int8_t, half>);
  mm.IterateAll(Blank<half>(M * N));  // want uninitialized
}

SCENARIO(transpose_that_the_type_forbids) {
  START(half, Tiling(), Simple<half>);
  mm.SetTensorA(Rows<half>(K, M, A), true);
  mm.IterateAll(Blank<float>(M * N));  // want warning build: MatmulType
}

void MultiplyLarge(int baseK, int depth, OWNERS_SITE) {
  TCubeTiling tiling = Tiling(128, 16, 2304);
  tiling.baseM = 128, tiling.baseN = 16, tiling.baseK = baseK, tiling.depthA1 = depth, tiling.dbL0A = tiling.dbL0B = 2;
  START(half, tiling, Simple<half>);
  mm.SetTensorA(scenario::Global<half>(128 * 2304));
  mm.SetTensorB(scenario::Global<half>(2304 * 16));
  mm.IterateAll(Blank<float>(128 * 16), 0, false, false, false, site);
}
SCENARIO(blocks_that_fit) { MultiplyLarge(128, 15); }
SCENARIO(block_past_l0a) { MultiplyLarge(144, 1); }   // want out-of-bounds: 73728 bytes of L0A
SCENARIO(blocks_past_l1) { MultiplyLarge(128, 16); }  // want out-of-bounds: 528384 bytes of L1

void Chain(bool waits, OWNERS_SITE) {
  START(half, Tiling(), Simple<half, half>);
  const auto c = Blank<half>(M * N);
  mm.IterateAll(c);
  if (waits) mm.WaitIterateAll();
  mm.SetTensorA(c);
  mm.IterateAll(Blank<half>(M * N), 0, false, false, false, site);
}
SCENARIO(result_as_the_next_operand) { Chain(true); }
SCENARIO(result_as_the_next_operand_too_soon) { Chain(false); }  // want race: no FIX_MTE2 wait
