// Faults on the cube unit: addresses, undefined values, waits and unit flags.
#include <initializer_list>

#include "cube.h"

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
