// The cube unit: its results, and its faults.
#include <initializer_list>

#include "cube.h"

namespace {

template <typename T>
bool Multiplies(uint16_t m, uint16_t n, uint16_t k) {
  Product<T> p{m, n, k};
  PipeBarrier<PIPE_ALL>();
  p.Load();
  return p.Finish();
}

// Here B lies row after row.
template <typename T>
bool MultipliesWithTransposedB() {
  Product<T> p{20, 64, 64};
  constexpr uint16_t kWidth = p.kWidth, kSide = kWidth < 16 ? 16 : kWidth, kSquares = 64 / kSide;
  PipeBarrier<PIPE_ALL>();
  p.CopyA();
  const auto b = Matrix<T>(64, 64, Right);
  // The older load takes a square of floats from two fractals that follow each other.
  for (int row = 0; !kNewChip && kWidth < 16 && row < 64; row += 16) p.ToL1(p.b1[row * 64], b[row * 64], 16, 64, 16);
  if (kNewChip || kWidth >= 16) p.ToL1(p.b1, b, 64, 64, 64);
  Pass<HardEvent::MTE2_MTE1>();
  p.LoadA();
  if (kNewChip) LoadData(p.b2, p.b1, LoadData2DParamsV2(0, 0, 4, 64 / kWidth, 4, 4, true, 0));
  for (uint16_t i = 0; !kNewChip && i < kSquares; i++) {
    const LoadData2dTransposeParams floats(i * kSquares, kSquares, 1, 0, 3), others(i, kSquares, kSquares, kSide / 16 - 1, 0);
    LoadDataWithTranspose(p.b2[i * kSide * 64], p.b1, kWidth < 16 ? floats : others);
  }
  return p.Finish();
}

uint64_t Word(float scale, int offset = 0, bool isSigned = false) {
  return __builtin_bit_cast(uint32_t, scale) | uint64_t(offset & 511) << 37 | uint64_t{isSigned} << 46;
}

LoadData3DParamsV2<half> Window(uint16_t height, uint16_t width, uint16_t channels, uint16_t m, uint16_t k) {
  LoadData3DParamsV2<half> window;
  window.l1H = height, window.l1W = width, window.channelSize = channels, window.mExtension = m, window.kExtension = k;
  return window;
}

}  // namespace

// Padding in m and n is undefined in all of these, and reaches no output.
SCENARIO(ProductsOfEachType) {
  ON_THE_CUBE;
  CHECK(Multiplies<half>(30, 40, 70));
  CHECK(Multiplies<half>(16, 16, 300));
  CHECK(Multiplies<bfloat16_t>(17, 9, 5));
  CHECK(Multiplies<float>(33, 20, 21));
  CHECK(Multiplies<int8_t>(18, 35, 50));
#if __NPU_ARCH__ == 3510
  CHECK(Multiplies<fp8_e4m3fn_t>(18, 35, 50));
  CHECK(Multiplies<fp8_e5m2_t>(2, 16, 33));
  CHECK(Multiplies<hifloat8_t>(2, 16, 33));
#else
  CHECK(Multiplies<int4b_t>(18, 35, 70));
#endif
}

SCENARIO(TransposingLoads) {
  ON_THE_CUBE;
  CHECK(MultipliesWithTransposedB<half>());
  CHECK(MultipliesWithTransposedB<int8_t>());
  CHECK(MultipliesWithTransposedB<float>());
#if __NPU_ARCH__ != 3510
  CHECK(MultipliesWithTransposedB<int4b_t>());
#endif
}

SCENARIO(OneRowIsFlat) {
  ON_THE_CUBE;
  Product<half> p{1, 20, 256};
  DataCopy(p.a1, Matrix<half>(1, 256, Left), 256);
  p.CopyB();
  Pass<HardEvent::MTE2_MTE1>();
  LoadData(p.a2, p.a1, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
  p.LoadB();
  CHECK(p.Finish());
}

SCENARIO(ACopyFromColumns) {  // only ascend950
  ON_THE_CUBE;
  Product<half> p{20, 16, 23};
  DataCopy(p.a1, Matrix<half>(23, 20, [](int i, int row) { return Left(row, i); }), Dn2NzParams(1, 20, 23, 0, 20, 32, 1, 0));
  p.CopyB();
  Pass<HardEvent::MTE2_MTE1>();
  p.LoadA();
  p.LoadB();
  CHECK(p.Finish());
}

// A 5 x 6 image of 16 channels, a 3 x 3 filter with a stride of 2 down, and a border of ones.
SCENARIO(AConvolution) {
  ON_THE_CUBE;
  Product<half> p{18, 32, 144};
  DataCopy(p.a1, Matrix<half>(30, 16, Left), 30 * 16);
  p.ToL1(p.b1, Matrix<half>(144, 32, Right), 144, 32, 144);
  Pass<HardEvent::MTE2_MTE1>();
  auto window = Window(5, 6, 16, 18, 144);
  window.filterH = window.filterW = 3, window.strideH = 2, window.padValue = 1;
  for (uint8_t& pad : window.padList) pad = 1;
  LoadData(p.a2, p.a1, window);
  LoadData(p.b2, p.b1, Window(1, 144, 32, 144, 32));
  p.Finish();
  CHECK(ForAll(18, 32, [&](int at, int filter) {
    int sum = 0;
    for (int i = 0; i < 144; i++) {
      const int y = at / 6 * 2 + i / 48 - 1, x = at % 6 + i / 16 % 3 - 1;
      sum += (y < 0 || y > 4 || x < 0 || x > 5 ? 1 : Left(y * 6 + x, i % 16)) * Right(i, filter);
    }
    return Peek(p.out, at * 32 + filter) == sum;
  }));
}

SCENARIO(AnImageWhoseShapeNobodySet) {
  ON_THE_CUBE;
  static constexpr IsResetLoad3dConfig kKeep = {false, false};
  Product<half> p{16, 16, 16};
  p.Copy();
  LoadData<half, kKeep>(p.a2, p.a1, Window(1, 16, 16, 16, 16));  // want uninitialized: SetFmatrix has not set
}

SCENARIO(PaddingWhoseValueNobodySet) {
  ON_THE_CUBE;
  static constexpr IsResetLoad3dConfig kKeepValue = {true, false};
  Product<half> p{16, 16, 16};
  p.Copy();
  auto window = Window(1, 15, 16, 16, 16);
  window.padList[0] = 1;
  LoadData<half, kKeepValue>(p.a2, p.a1, window);
  p.LoadB();
  p.Multiply();
  Fixpipe(p.out, p.c, p.drain);  // want uninitialized: SetLoadDataPaddingValue has not set
}

SCENARIO(ABiasAndASecondProduct) {
  ON_THE_CUBE;
  Product<half> p{20, 32, 16};
  LocalTensor<half> staged(TPosition::C1, 64 << 10, 32);
  LocalTensor<float> bias(TPosition::C2, 128, 32);
  DataCopy(staged, Matrix<half>(1, 32, [](int, int column) { return 100 * column; }), 32);
  p.Load();
  DataCopy(bias, staged, DataCopyParams(1, kNewChip ? 2 : 1, 0, 0));
  Pass<HardEvent::MTE1_M>();
  p.params.cmatrixInitVal = false;
  Mmad(p.c, p.a2, p.b2, bias, p.params);
  p.Finish();
  CHECK(ForAll(20, 32, [&](int row, int column) { return Peek(p.out, row * 32 + column) == 2 * Sum(row, column, 16) + 100 * column; }));
}

SCENARIO(HF32DropsMantissaBits) {
  ON_THE_CUBE;
  Product<float> p{16, 16, 8};
  const float kept = kNewChip ? 0x1p-10f : 0x1p-11f;
  p.ToL1(p.a1, Matrix<float>(16, 8, [&](int row, int i) { return i == 0 ? 1 + kept * row / 4 : 0; }), 16, 8, 16);
  Fill(p.b1, InitConstValueParams<float>(1, 16, 0, 1));
  Pass<HardEvent::MTE2_MTE1>();
  p.LoadA();
  p.LoadB();
  SetHF32Mode(HF32Mode::ENABLE);
  p.Finish();
  SetHF32Mode(HF32Mode::DISABLE);
  const int steps[] = {0, 0, 0, 1, 1, 1, 2, 2};
  CHECK(ForAll(8, 16, [&](int row, int column) { return Peek(p.out, row * 16 + column) == 1 + kept * steps[row]; }));
}

SCENARIO(SettingsThatStayOn) {
  ON_THE_CUBE;
  SetHF32Mode(true);      // want warning leak: HF32 stays on
  SetAtomicAdd<float>();  // want warning leak: atomic mode stays on
}

SCENARIO(AtomicFixpipe) {
  ON_THE_CUBE;
  Product<half> p{20, 16, 16};
  p.Compute();
  SetAtomicAdd<float>();
  for (int i = 0; i < 3; i++) Fixpipe(p.out, p.c, p.drain);
  SetAtomicNone();
  CHECK(p.Gives(3));
}

// Two columns of 20 rows, each of 64 bytes.
SCENARIO(OldestFormOfFixpipe) {
#if __NPU_ARCH__ != 3510
  ON_THE_CUBE;
  Product<half> p{20, 24, 16};
  p.Compute();
  FixpipeParams<float> rows(2, 40, 0, 24);
  rows.nz2ndParams = {true, 1, 0, 0, 24};
  Fixpipe(p.out, p.c, rows);
  CHECK(p.Gives(1));

  Product<half> whole{16, 32, 16};
  PipeBarrier<PIPE_ALL>();
  whole.Compute();
  const auto columns = Zeros<float>(2 * 256 + 8);
  Fixpipe(columns, whole.c, FixpipeParams<float>(2, 32, 0, 1));
  CHECK(ForAll(16, 32, [&](int row, int column) { return Peek(columns, column / 16 * 264 + row * 16 + column % 16) == Sum(row, column, 16); }));
#endif
}

SCENARIO(TensorsThatPlaceThemselves) {
  ON_THE_CUBE;
  LocalTensor<half> early, late;
  early.InitBuffer(64, 16);
  early.address_.logicPos = static_cast<uint8_t>(TPosition::A1);
  TBuffAddr place;
  place.logicPos = static_cast<uint8_t>(TPosition::B1);
  late.SetAddr(place);
  late.InitBuffer(32, 32);
  DataCopy(early, Matrix<half>(1, 16, [](int, int column) { return column; }), 16);
  CHECK(Peek(late, 16 + 5) == half(5));
}

SCENARIO(ATensorThatPlacesItselfEndsWithItsMemory) {
  ON_THE_CUBE;
  LocalTensor<half> wide(TPosition::A1, 0, 1 << 20);  // want warning out-of-bounds: spans bytes [0,2097152)
  const auto row = Matrix<half>(1, 16, [](int, int column) { return column; });
  DataCopy(wide, row, 16);
  DataCopy(wide[(1 << 20) - 16], row, 16);  // want out-of-bounds: DataCopy writes
}

SCENARIO(ConversionsOnTheWayOut) {
  ON_THE_CUBE;
  Product<int8_t> p{20, 48, 64};
  LocalTensor<uint64_t> words(TPosition::C1, 64 << 10, 48);
  DataCopy(words, Matrix<uint64_t>(1, 48, [](int, int column) { return Word(column / 4.0f); }), 48);
  p.Compute();
  const auto halves = Zeros<half>(20 * 48);
  p.drain.quantPre = VDEQF16;
  Fixpipe(halves, p.c, words, p.drain);
  CHECK(ForAll(20, 48, [&](int row, int column) { return Peek(halves, row * 48 + column) == half(Sum(row, column, 64) * column / 4.0f); }));

  LocalTensor<uint64_t> placed(TPosition::C2PIPE2GM, 0, 48);
  const auto again = Zeros<half>(20 * 48);
  PipeBarrier<PIPE_ALL>();
  DataCopy(placed, words, DataCopyParams(1, kNewChip ? 6 : 3, 0, 0));
  SetFixPipeConfig(placed);
  Fixpipe(again, p.c, p.drain);
  CHECK(ForAll(20, 48, [&](int row, int column) { return Peek(again, row * 48 + column) == Peek(halves, row * 48 + column); }));

  // The scale's low bits do not count. Fractals of bytes merge in pairs, and the third stays narrow.
  const auto bytes = Zeros<int8_t>(20 * 48);
  Fixpipe<int8_t, int32_t, CFG_NZ>(bytes, p.c, FixpipeParamsV220(48, 20, 32, 20, true, REQ8, Word(4.5f + 0x1p-9f, -100, true)));
  CHECK(ForAll(20, 48, [&](int row, int column) {
    const float want = __builtin_rintf(Std::max(Sum(row, column, 64), 0) * 4.5f) - 100;
    return Peek(bytes, column < 32 ? row * 32 + column : 20 * 32 + row * 16 + column - 32) == Std::min(want, 127);
  }));
}

SCENARIO(AConversionThatDoesNotFitItsTypes) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  p.Compute();
  Fixpipe(Zeros<half>(256), p.c, p.drain);  // want build: quantPre that does not convert
}

SCENARIO(ACopyOfSumsNeedsItsSettings) {
  ON_THE_CUBE;
  Product<half> p{20, 16, 16};
  p.Compute();
  SetFixpipeNz2ndFlag(1, 0, 0);
  DataCopy(p.out, p.c, DataCopyCO12DstParams(16, 20, 16, 32, NoQuant, 0, false, true));
  CHECK(p.Gives());
  DataCopy(Zeros<int8_t>(320), p.c, DataCopyCO12DstParams(16, 20, 16, 32, QF322B8_PRE, 0, false, true));  // want uninitialized: SetFixpipePreQuantFlag
}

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

SCENARIO(ACopyPastTheLastRow) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  DataCopy(p.a1, Zeros<half>(30 * 20), Nd2NzParams(1, 32, 20, 0, 20, 32, 1, 0));  // want out-of-bounds: reads bytes [0,1280) of gm
}

SCENARIO(ColumnsThatOverlap) {
  ON_THE_CUBE;
  Product<half> p{16, 32, 16};
  p.Compute();
  DataCopy(p.a1, Zeros<half>(32 * 32), Nd2NzParams(1, 32, 32, 0, 32, 16, 1, 0));  // want warning race: writes byte 512 of its destination twice
  p.drain.dstStride = 24;
  Fixpipe(p.out, p.c, p.drain);  // want warning race: writes byte 96 of its destination twice
}

SCENARIO(AddressesAndSizesThatTheUnitRefuses) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  p.Load();
  LoadData(p.a2[1024 + 16], p.a1, LoadData2DParams(0, 1, 1, 0, 0, false, 0));  // want misaligned: in L0A that is a multiple of 512
  Mmad(p.c[128], p.a2, p.b2, p.params);                                 // want misaligned: in L0C that is a multiple of 1024
  Mmad(p.c, p.a1, p.b2, p.params);                                      // want build: the left matrix in L0A
  Mmad(p.c, p.a2, p.b2, MmadParams(16, 16, 4096, 0, false, true));      // want out-of-bounds: k = 4096
}

SCENARIO(AResultThatDoesNotFit) {
  ON_THE_CUBE;
  Product<half> p{32, 16, 16};
  LocalTensor<float> crowded(TPosition::CO1, 32 << 10, 256), next(TPosition::CO1, 33 << 10, 256);
  p.Load();
  Mmad(crowded, p.a2, p.b2, p.params);  // want out-of-bounds: writes bytes [0,2048) of a buffer of 1024 bytes in L0C
  PipeBarrier<PIPE_M>();
  Mmad(next, p.a2, p.b2, p.params);  // want warning out-of-bounds: that no other buffer has
}

SCENARIO(ALoadPastItsBufferCountsOnlyIfItIsUsed) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  LocalTensor<half> halved(TPosition::A1, 64 << 10, 128), next(TPosition::A1, (64 << 10) + 256, 128);
  p.ToL1(halved, Matrix<half>(8, 16, Left), 8, 16, 16);
  p.Copy();
  p.a1 = halved;
  p.LoadA();  // want out-of-bounds: LoadData reads outside its buffer, and what it finds there is left by Fixpipe in bytes [512,576)
  p.LoadB();
  p.Multiply();
  p.drain.mSize = 9;
  Fixpipe(p.out, p.c, p.drain);
}

SCENARIO(AKThatTakesInPadding) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 20};
  p.CopyA();
  p.ToL1(p.b1, Matrix<half>(20, 16, Right), 20, 16, 32);
  Pass<HardEvent::MTE2_MTE1>();
  p.LoadA();
  LoadData(p.b2, p.b1, LoadData2DParams(0, 2, 1, 0, 0, true, 0));
  CHECK(p.Finish());
  // The copy has padded A with zeros, but zero times an undefined float may be a NaN.
  p.params.k = 32;
  p.Multiply();
  Fixpipe(p.out, p.c, p.drain);  // want uninitialized: a part of this buffer that nobody wrote
}

SCENARIO(ZeroTimesAnyIntegerIsZero) {
  ON_THE_CUBE;
  Product<int8_t> p{16, 32, 20};
  p.CopyA();
  p.ToL1(p.b1, Matrix<int8_t>(20, 32, Right), 20, 32, 32);
  Pass<HardEvent::MTE2_MTE1>();
  p.LoadA();
  LoadDataWithTranspose(p.b2, p.b1, LoadData2dTransposeParams(0, 1, 1, 0, 0));
  p.params.k = 32;
  CHECK(p.Finish());
}

SCENARIO(AddingToSumsThatNobodyStarted) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  p.params.cmatrixInitVal = false;
  p.Compute();
  Fixpipe(p.out, p.c, p.drain);  // want uninitialized: in bytes [0,1024)
}

SCENARIO(EachPipeMustWaitForTheOneBefore) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  p.CopyB();
  Pass<HardEvent::MTE2_MTE1>();
  p.CopyA();
  p.LoadA();  // want race: no MTE2_MTE1 wait
  p.LoadB();
  Mmad(p.c, p.a2, p.b2, p.params);  // want race: no MTE1_M wait
  Fixpipe(p.out, p.c, p.drain);     // want race: no M_FIX wait
}

SCENARIO(QueuesOrderThePipes) {
  ON_THE_CUBE;
  TPipe pipe;
  TQue<TPosition::A1, 1> a1;
  TQue<TPosition::A2, 1> a2;
  TQue<TPosition::B2, 1> b2;
  TQue<TPosition::CO1, 1> co1;
  pipe.InitBuffer(a1, 1, 512), pipe.InitBuffer(a2, 1, 512), pipe.InitBuffer(b2, 1, 512), pipe.InitBuffer(co1, 1, 1024);
  const auto out = Zeros<float>(3 * 256);
  for (int turn = 0; turn < 3; turn++) {
    auto staged = a1.AllocTensor<half>(), left = a2.AllocTensor<half>(), right = b2.AllocTensor<half>();
    auto sums = co1.AllocTensor<float>();
    InitConstValue(staged, InitConstValueParams<half>(1, 16, 0, turn));
    a1.EnQue(staged);
    staged = a1.DeQue<half>();
    for (const auto& to : {left, right}) LoadData(to, staged, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    a1.FreeTensor(staged), a2.EnQue(left), b2.EnQue(right);
    Mmad(sums, a2.DeQue<half>(), b2.DeQue<half>(), MmadParams(16, 16, 16, 0, false, true));
    a2.FreeTensor(left), b2.FreeTensor(right), co1.EnQue(sums);
    Fixpipe(out[turn * 256], co1.DeQue<float>(), FixpipeParamsV220(16, 16, 16, 16, false));
    co1.FreeTensor(sums);
    CHECK(Peek(out, turn * 256 + 255) == 16 * turn * turn);
  }
}

SCENARIO(SmallTilesNeedABarrierBetweenProducts) {
  ON_THE_CUBE;
  Product<half> small{48, 48, 16}, large{32, 80, 16};
  large.Load();
  Mmad(large.c, large.a2, large.b2, large.params);
  large.params.cmatrixInitVal = small.params.cmatrixInitVal = false;
  Mmad(large.c, large.a2, large.b2, large.params);
  Mmad(small.c, small.a2, small.b2, small.params);
  Mmad(small.c, small.a2, small.b2, small.params);  // want warning race: no PipeBarrier<PIPE_M>
}

SCENARIO(UnitFlagsReplaceTheWaits) {
  ON_THE_CUBE;
  Product<half> p{32, 80, 16};
  p.Load();
  p.drain.unitFlag = 3;
  for (int turn = 0; turn < 2; turn++) {
    Mmad(p.c, p.a2, p.b2, MmadParams(32, 80, 16, 2, false, true));
    Mmad(p.c, p.a2, p.b2, MmadParams(32, 80, 16, 3, false, false));
    Fixpipe(p.out, p.c, p.drain);
  }
  CHECK(p.Gives(2));
}

SCENARIO(AUnitFlagThatNobodySets) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  p.params.unitFlag = 2, p.drain.unitFlag = 3;
  p.Compute();
  Fixpipe(p.out, p.c, p.drain);  // want deadlock: which no Mmad has set
}

SCENARIO(AUnitFlagThatNobodyClears) {
  ON_THE_CUBE;
  Product<half> p{16, 32, 16};
  p.params.unitFlag = p.drain.unitFlag = 3, p.drain.nSize = 16;
  p.Compute();
  Fixpipe(p.out, p.c, p.drain);
  Mmad(p.c, p.a2, p.b2, p.params);  // want deadlock: byte 1024 of L0C, which no Fixpipe has cleared
}

SCENARIO(AUnitFlagThatStaysSet) {
  ON_THE_CUBE;
  Product<half> p{16, 16, 16};
  p.params.unitFlag = 3;
  p.Load();
  Mmad(p.c, p.a2, p.b2, p.params);  // want warning leak: the next kernel can hang
}

SCENARIO(Layouts) {
  constexpr auto layout = MakeLayout(MakeShape(MakeShape(16, 2), 3), MakeStride(MakeStride(1, 100), 16));
  CHECK(layout.GetSize() == 96 && layout(MakeCoord(MakeCoord(3, 1), 2)) == 135 && layout(MakeCoord(19, 2)) == 135);
}
