// What the cube unit has on only one of the chips.
#include <initializer_list>

#include "cube.h"

namespace {

// The places of the two kept elements among four, for each of the six ways to choose them.
constexpr int kKept[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};
int Place(int column, int i) { return kKept[(column + i / 2) % 6][i % 2]; }

// LoadSparse loads 32 columns of 64 kept elements, in four fractals. `spoiled` is set in each byte of indices.
void LoadSparse(Product<int8_t>& p, uint32_t fractalsOfIndices, uint8_t spoiled = 0) {
  LocalTensor<uint8_t> indices(TPosition::B1, 64 << 10, 512);
  const auto packed = Matrix<uint8_t>(64, 8, [=](int line, int byte) {
    int four = spoiled;
    for (int i = 0; i < 4; i++) four |= (Place(line % 32, line / 32 * 32 + byte * 4 + i) - i % 2) << 2 * i;
    return four;
  });
  DataCopy(indices, packed, fractalsOfIndices * 128);
  p.CopyA();
  p.ToL1(p.b1, Matrix<int8_t>(32, 64, [](int column, int i) { return Right(i, column); }), 32, 64, 32);
  Pass<HardEvent::MTE2_MTE1>();
  p.LoadA();
  LoadDataWithSparse(p.b2, p.b1, indices, LoadData2DParams(0, 1, 0, 0, 0, false, 0));
  LoadDataWithSparse(p.b2[512], p.b1, indices, LoadData2DParams(1, 3, 0, 0, 0, false, 0));
  Pass<HardEvent::MTE1_M>();
  MmadWithSparse(p.c, p.a2, p.b2, p.params);
  Pass<HardEvent::M_FIX>();
}

}  // namespace

SCENARIO(SparseProducts) {  // only ascend910b
  ON_THE_CUBE;
  for (uint16_t m : {1, 20}) {
    Product<int8_t> p{m, 32, 128};
    PipeBarrier<PIPE_ALL>();
    LoadSparse(p, 4);
    Fixpipe(p.out, p.c, p.drain);
    CHECK(ForAll(m, 32, [&](int row, int column) {
      int sum = 0;
      for (int i = 0; i < 64; i++) sum += Left(row, i / 2 * 4 + Place(column, i)) * Right(i, column);
      return Peek(p.out, row * 32 + column) == sum;
    }));
  }
}

SCENARIO(SparseIndicesThatNobodyCopied) {  // only ascend910b
  ON_THE_CUBE;
  Product<int8_t> p{16, 32, 128};
  LoadSparse(p, 3);
  Fixpipe(p.out, p.c, p.drain);  // want uninitialized: in bytes [64,
}

SCENARIO(ASparseIndexOfThree) {  // only ascend910b
  ON_THE_CUBE;
  Product<int8_t> p{16, 32, 128};
  LoadSparse(p, 4, 3);
  Fixpipe(p.out, p.c, p.drain);  // want uninitialized: a sparse index of 3
}

SCENARIO(NoSparseProductsOnTheNewChip) {  // only ascend950
  ON_THE_CUBE;
  Product<int8_t> p{16, 32, 128};
  LoadDataWithSparse(p.b2, p.b1, p.a1.ReinterpretCast<uint8_t>(), {});  // want build: has no LoadDataWithSparse
  MmadWithSparse(p.c, p.a2, p.b2, p.params);                            // want build: MmadWithSparse does not take
}

#if __NPU_ARCH__ == 3510
namespace {

// Each row's scales are 2 to the power of its number modulo 3, and each column's 1/2 for the second 32 elements.
void LoadWithScales(Product<fp8_e4m3fn_t>& p, uint8_t fractalsOfScales) {
  LocalTensor<fp8_e8m0_t> a(TPosition::A1, 64 << 10, 64), b(TPosition::B1, 65 << 10, 64);
  DataCopy(a.ReinterpretCast<uint8_t>(), Matrix<uint8_t>(32, 2, [](int row, int) { return 127 + row % 3; }), 64);
  DataCopy(b.ReinterpretCast<uint8_t>(), Matrix<uint8_t>(16, 2, [](int, int group) { return 127 - group; }), 32);
  p.Copy();
  LoadData(p.a2, p.a1, a, LoadData2DParamsV2(0, 0, 2, 2, 2, 2, false, 0), LoadData2DMxParams(0, 0, fractalsOfScales, 1, 1, 1));
  LoadData(p.b2, p.b1, b, LoadData2DParamsV2(0, 0, 1, 2, 1, 1, false, 0), LoadData2DMxParams(0, 0, 1, 1, 1, 1));
  Pass<HardEvent::MTE1_M>();
  MmadMx(p.c, p.a2, p.b2, p.params);
  Pass<HardEvent::M_FIX>();
}

// Deliver hands a product to the vector cores, which check it where `dual` says that it goes.
void Deliver(uint8_t dual, bool waits, Site site = Site::Here()) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  LocalTensor<float> ub(TPosition::VECIN, 0, 20 * 32);
  const uint32_t sub = GetSubBlockIdx(), rows = dual == 1 ? 10 : 20, columns = dual == 2 ? 16 : 32;
  if ASCEND_IS_AIC {
    Product<half> p{20, 32, 16};
    p.Compute();
    FixpipeParamsArch3510<> drain(32, 20, 32, columns);
    drain.dualDstCtl = dual, drain.subBlockId = 1;
    Fixpipe(ub, p.c, drain, site);
    if (waits) CrossCoreSetFlag<2, PIPE_FIX>(0);
    return;
  }
  if (!waits) return Duplicate(ub, 0.0f, 8 * (1 - sub));
  CrossCoreWaitFlag(0);
  if (dual == 0 && sub == 0) return;
  CHECK(ForAll(rows, columns, [&](int row, int column) {
    return ub.GetValue(row * columns + column) == Sum(row + (dual == 1) * sub * rows, column + (dual == 2) * sub * columns, 16);
  }));
}

}  // namespace

SCENARIO(MXScales) {  // only ascend950
  ON_THE_CUBE;
  Product<fp8_e4m3fn_t> p{32, 16, 64};
  LoadWithScales(p, 2);
  Fixpipe(p.out, p.c, p.drain);
  CHECK(ForAll(32, 16, [&](int row, int column) {
    return Peek(p.out, row * 16 + column) == (1 << row % 3) * (Sum(row, column, 64) + Sum(row, column, 32)) / 2.0f;
  }));
}

SCENARIO(MXScalesThatNobodyLoaded) {  // only ascend950
  ON_THE_CUBE;
  Product<fp8_e4m3fn_t> p{32, 16, 64};
  LoadWithScales(p, 1);
  Fixpipe(p.out, p.c, p.drain);  // want uninitialized: in bytes [1024,2048)
}

SCENARIO(AResultColumnAfterColumn) {  // only ascend950
  ON_THE_CUBE;
  Product<half> p{20, 24, 16};
  p.Compute();
  FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> drain(24, 20, 32, 20);
  drain.params.srcNzC0Stride = 1;
  Fixpipe<float, float, CFG_COLUMN_MAJOR>(p.out, p.c, drain);
  CHECK(ForAll(20, 24, [&](int row, int column) { return Peek(p.out, column * 20 + row) == Sum(row, column, 16); }));
}

SCENARIO(AllToOneVectorCore) { Deliver(0, true); }              // only ascend950
SCENARIO(HalfOfTheRowsToEachVectorCore) { Deliver(1, true); }   // only ascend950
SCENARIO(HalfOfTheColumnsToEachVectorCore) { Deliver(2, true); }  // only ascend950

SCENARIO(FixpipeIntoABufferThatAVectorCoreUses) {  // only ascend950, order-dependent
  Deliver(1, false);  // want race: of a UB buffer of 2560 bytes
}

SCENARIO(AnOddCountOfFractalsOfBytesToTranspose) {  // only ascend950
  ON_THE_CUBE;
  Product<int8_t> p{16, 32, 48};
  LoadData(p.b2, p.b1, LoadData2DParamsV2(0, 0, 3, 1, 3, 2, true, 0));  // want misaligned: mStep a multiple of 2
}
#endif

SCENARIO(PathsThatTheOlderChipLacks) {  // only ascend910b
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  LoadData(p.a2, Zeros<half>(256), LoadData2DParams(0, 1, 1, 0, 0, false, 0));
  Fixpipe(LocalTensor<float>(TPosition::VECIN, 0, 256), p.c, p.drain);  // want build: no path for Fixpipe from L0C to UB
  Product<fp8_e4m3fn_t> narrow{16, 16, 32};
  Mmad(narrow.c, narrow.a2, narrow.b2, narrow.params);  // want build: does not take these types
}

SCENARIO(PathsThatTheNewerChipLacks) {  // only ascend950
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  LoadData(p.a2, Zeros<half>(256), LoadData2DParams(0, 1, 1, 0, 0, false, 0));  // want build: from GM to L0A
  DataCopy(Zeros<half>(256), p.a1, 256);                                        // want build: from L1 to GM
}
