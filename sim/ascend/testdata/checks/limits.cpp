// What a chip refuses, each beside what it takes.
#include "common.h"

// After a using-directive, as kernels may.
#include "c_api/asc_simd.h"

SCENARIO(TypesOfTheOlderChip) {  // auto-sync, only ascend910b
  auto x = Filled<bfloat16_t>(16);
  auto y = Filled<half>(16);
  Add(y, y, y, 16);
  Add(x, x, x, 16);         // want build: Add does not take bfloat16_t on ascend910b
  ReduceSum(x, x, x, 16);   // want build: it takes: half float
  Subs(y, y, half(1), 16);  // want build: ascend910b has no Subs
}

SCENARIO(TypesOfTheNewerChip) {  // auto-sync, only ascend950
  auto x = Filled<bfloat16_t>(16);
  Add(x, x, x, 16);
  Subs(x, x, bfloat16_t(1), 16);
  Div(x, x, x, 16);  // want build: Div does not take bfloat16_t on ascend950
}

SCENARIO(ReductionsOfAnAxisHaveTheirOwnTypes) {  // auto-sync, only ascend950
  const uint32_t shape[] = {1, 32};
  auto bytes = Filled<uint8_t>(32), largest = Buffer<uint8_t>(32);
  ReduceMax<uint8_t, Pattern::Reduce::AR>(largest, bytes, shape, true);
  CHECK(Peek(largest, 0) == 32);
  auto halves = Filled<half>(32);
  ReduceSum(halves, halves, halves, 32);
  ReduceSum<half, Pattern::Reduce::AR>(halves, halves, shape, true);  // want build: ReduceSum(axis) does not take half
}

SCENARIO(RoundingModes) {  // auto-sync, only ascend910b
  auto wide = Filled(16);
  auto narrow = Buffer<bfloat16_t>(16);
  Cast(narrow, wide, RoundMode::CAST_RINT, 16);
  Cast(wide, narrow, RoundMode::CAST_NONE, 16);
  Cast(narrow, wide, RoundMode::CAST_NONE, 16);              // want build: from float to bfloat16_t does not take CAST_NONE
  Cast(Buffer<int8_t>(32), wide, RoundMode::CAST_RINT, 16);  // want build: no Cast from float to int8_t
}

SCENARIO(CastsOfTheNewerChip) {  // auto-sync, only ascend950
  auto wide = Filled(32);
  auto narrow = Buffer<fp8_e4m3fn_t>(32);
  Cast(narrow, wide, RoundMode::CAST_RINT, 32);
  Cast(narrow, wide, RoundMode::CAST_FLOOR, 32);             // want build: does not take CAST_FLOOR on ascend950
  Cast(Buffer<int8_t>(32), wide, RoundMode::CAST_RINT, 32);  // want build: no Cast from float to int8_t
}

SCENARIO(TypesOfTheLibrary) {  // auto-sync
  Tanh(Buffer<half>(16), Filled<half>(16), 16);
  Tanh(Buffer<bfloat16_t>(16), Filled<bfloat16_t>(16), 16);  // want build: Tanh does not take bfloat16_t
}

SCENARIO(TypesOfRegisters) {  // only ascend950
  __VEC_SCOPE__ {
    Reg::RegTensor<bfloat16_t> x;
    Reg::RegTensor<float> wide;
    Reg::RegTensor<int8_t> bytes;
    Reg::MaskReg all = Reg::CreateMask<bfloat16_t>();
    Reg::Duplicate(x, 1);
    Reg::Mul(x, x, x, all);
    Reg::Exp(x, x, all);  // want build: Reg::Exp does not take bfloat16_t
    Reg::Cast(wide, x, all);
    Reg::Cast(bytes, wide, all);  // want build: no Reg::Cast from float to int8_t
  }
}

SCENARIO(SixtyFourBuffers) {
  TPipe pipe;
  TBuf<> buffers[65];
  for (int i = 0; i < 64; i++) pipe.InitBuffer(buffers[i], 32);
  pipe.Reset();
  for (int i = 0; i < 64; i++) pipe.InitBuffer(buffers[i], 32);
  pipe.InitBuffer(buffers[64], 32);  // want queue-misuse: at most 64 buffers
}

SCENARIO(EightTensorsOfOnePosition) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  pipe.InitBuffer(in, 9, 32);
  pipe.InitBuffer(out, 1, 32);
  LocalTensor<float> held[9], result = out.AllocTensor<float>();
  for (int i = 0; i < 8; i++) held[i] = in.AllocTensor<float>();
  held[8] = in.AllocTensor<float>();  // want warning queue-misuse: the documented limit is 8
  for (auto& tensor : held) in.FreeTensor(tensor);
  out.FreeTensor(result);
}

SCENARIO(OnePipeAtATime) {
  TPipe first;
  first.Destroy();
  TPipe second;
  TPipe third;  // want warning queue-misuse: another is still alive
}

SCENARIO(PaddingSharesOneRegister) {
  auto x = Buffer<int32_t>(16);
  SetPadValue<int32_t>(3);
  DataCopyPad(x, Global<int32_t>(4), {1, 16, 0, 0, 0}, {true, 0, 4, 7});
  DataCopyPad(x[8], Global<int32_t>(4), {1, 16, 0, 0, 0}, {false, 0, 4, 0});
  CHECK(Peek(x, 15) == 7);
  auto wide = Buffer<int64_t>(8);
  DataCopyPad(wide, Global<int64_t>(2), {1, 16, 0, 0, 0}, {true, 0, 2, 0});
  DataCopyPad(wide[4], Global<int64_t>(2), {1, 16, 0, 0, 0}, {true, 0, 2, 5});  // want warning out-of-bounds: only with 0
}

// 1e8 + 1 is 1e8 in float, so the 1 survives only if the two large numbers meet first.
SCENARIO(ShortSumsAddRepeatsFirst) {  // auto-sync, only ascend950
  auto x = Buffer(512), sum = Buffer(8);
  Duplicate(x, 0.0f, 512);
  x.SetValue(0, 1e8f);
  x.SetValue(1, 1.0f);
  x.SetValue(64, -1e8f);
  ReduceSum(sum, x, x, 100);
  CHECK(sum.GetValue(0) == 1);
  ReduceSum(sum, x, x, 512);
  CHECK(sum.GetValue(0) == 0);
}

SCENARIO(PointerMovesOnlyInsideAVectorScope) {  // only ascend950
  auto x = Filled(128), y = Buffer(64);
  float *const start = reinterpret_cast<float*>(x.GetPhyAddr()), *from = start;
  __VEC_SCOPE__ {
    Reg::RegTensor<float> values;
    for (int i = 0; i < 2; i++) Reg::LoadAlign<float, Reg::PostLiteral::POST_MODE_UPDATE>(values, from, 64);
    Reg::StoreAlign(reinterpret_cast<float*>(y.GetPhyAddr()), values, Reg::CreateMask<float>());
  }
  CHECK(Peek(y, 0) == 65 && from == start);
}

SCENARIO(SelectUsesTheLast8KiB) {  // auto-sync, only ascend910b
  auto x = Filled(64);
  auto bits = Filled<uint8_t>(32);
  LocalTensor<float> top(TPosition::VECCALC, 184 * 1024, 8);
  Duplicate(top, 9.0f, 8);
  Select(x, bits, x, x, SELMODE::VSEL_CMPMASK_SPR, 64);
  CHECK(top.GetValue(0) == 9);
  Select(x, bits, x, 1.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
  top.GetValue(0);  // want uninitialized: the scratch space of Select
}
