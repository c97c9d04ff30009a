// The results of the cube unit: loads, products and the way out.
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

SCENARIO(SoDoesOneThatGetsItsPositionLater) {
  ON_THE_CUBE;
  LocalTensor<half> wide;
  wide.InitBuffer(0, 1 << 20);
  wide.address_.logicPos = static_cast<uint8_t>(TPosition::A1);  // want warning out-of-bounds: spans bytes [0,2097152)
  DataCopy(wide, Matrix<half>(1, 16, [](int, int column) { return column; }), 16);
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

SCENARIO(Layouts) {
  constexpr auto layout = MakeLayout(MakeShape(MakeShape(16, 2), 3), MakeStride(MakeStride(1, 100), 16));
  CHECK(layout.GetSize() == 96 && layout(MakeCoord(MakeCoord(3, 1), 2)) == 135 && layout(MakeCoord(19, 2)) == 135);
}
