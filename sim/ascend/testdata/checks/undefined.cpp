// Undefined bytes.
#include "common.h"

LocalTensor<float> Ragged(bool zeroPadded) {
  auto x = Buffer(8);
  DataCopyPad(x, Global<float>(5), {1, 20, 0, 0, 0}, {zeroPadded, 0, 3, 0});
  PipeBarrier<PIPE_ALL>();
  Muls(x, x, 2.0f, 8);
  PipeBarrier<PIPE_ALL>();
  return x;
}

SCENARIO(PaddingIsComputedOnAndDropped) { DataCopyPad(Global<float>(8), Ragged(false), {1, 20, 0, 0, 0}); }

SCENARIO(PaddingReachesAnOutput) {
  DataCopy(Global<float>(8), Ragged(false), 8);  // want uninitialized: in bytes [20,32) of gm; it comes from the filler
}

SCENARIO(PaddingWithAValueMayReachAnOutput) { DataCopy(Global<float>(8), Ragged(true), 8); }

SCENARIO(PaddingIsOverwrittenInTheOutput) {
  auto y = Global<float>(13);
  DataCopy(y, Ragged(false), 8);
  DataCopy(y[5], Filled(8), 8);
}

SCENARIO(PaddingMayStayInAWorkspace) {
  auto workspace = Global<float>(8);
  GetUserWorkspace(workspace.Data());
  DataCopy(workspace, Ragged(false), 8);
  PipeBarrier<PIPE_ALL>();
  workspace.GetValue(4);
  workspace.GetValue(5);  // want uninitialized: is used as a scalar
}

SCENARIO(PaddingIsSummed) {  // auto-sync
  auto sum = Buffer(8), work = Buffer(8);
  ReduceSum(sum, Ragged(false), work, 5);
  CHECK(sum.GetValue(0) == 30);
  ReduceSum(sum, Ragged(false), work, 8);
  sum.GetValue(0);  // want uninitialized
}

SCENARIO(AccumulatorIsNeverCleared) {
  auto x = Filled(8), total = Buffer(8);
  Add(total, total, x, 8);
  PipeBarrier<PIPE_ALL>();
  DataCopy(Global<float>(8), total, 8);  // want uninitialized: a part of this buffer that nobody wrote
}

SCENARIO(RawWritesDefineBytes) {  // auto-sync
  auto x = Buffer<int32_t>(16);
  for (int i = 0; i < 8; i++) x(i) = i;
  reinterpret_cast<int32_t*>(x.GetPhyAddr())[8] = 0;
  DataCopyPad(Global<int32_t>(9), x, {1, 36, 0, 0, 0});
}

SCENARIO_ON(2, EachCoreHasItsOwnUB) {  // auto-sync
  auto x = Buffer(8);
  if (GetBlockIdx() == 0) Duplicate(x, 1.0f, 8);
  x.GetValue(0);  // want uninitialized
}

void AddOnto(bool cleared, owners::Site site = owners::Site::Here()) {
  auto y = Global<float>(8);
  owners::MarkUndefined(owners::FindGlobal(y.Data()));
  if (cleared) DataCopy(y, Filled(8), 8);
  SetAtomicAdd<float>();
  DataCopy(y, Filled(8), 8, site);
}

SCENARIO(AtomicAddOntoAClearedOutput) { AddOnto(true); }

SCENARIO(AtomicAddOntoAnUnwrittenOutput) {
  AddOnto(false);  // want uninitialized: a part of gm that nobody wrote
}

SCENARIO(LargeOutputIsPartlyWritten) {
  auto y = Global<int32_t>(4096);
  memset(y.Data(), 0x7f, 4096 * 4);
  owners::MarkUndefined(owners::FindGlobal(y.Data()));
  DataCopy(y[1000], Filled<int32_t>(1200), 1200);
  y.GetPhyAddr(0)[4000] = 5;
  PipeBarrier<PIPE_ALL>();
  CHECK(y.GetValue(1000) == 1 && y.GetValue(1500) == 501 && y.GetValue(2199) == 1200 && y.GetValue(4000) == 5);
  y.GetValue(999);   // want uninitialized: a part of gm that nobody wrote
  y.GetValue(2200);  // want uninitialized
  y.GetValue(4095);  // want uninitialized
}

LocalTensor<float> HalvedOneByOne() {
  auto x = Ragged(false), y = Buffer(8);
  for (int i = 0; i < 8; i++) y.SetValue(i, x.GetValue(i) / 2);
  PipeBarrier<PIPE_ALL>();
  return y;
}

SCENARIO(ScalarLoopOverPaddingIsDropped) { DataCopyPad(Global<float>(8), HalvedOneByOne(), {1, 20, 0, 0, 0}); }

SCENARIO(ScalarLoopOverPaddingReachesAnOutput) {
  DataCopy(Global<float>(8), HalvedOneByOne(), 8);  // want uninitialized: in bytes [20,32) of gm
}

SCENARIO(UndefinedScalarFeedsAVectorCall) {
  float factor = Ragged(false).GetValue(7);  // want uninitialized: is used as a scalar
  auto y = Buffer(8);
  Duplicate(y, factor, 8);
  PipeBarrier<PIPE_ALL>();
  y.SetValue(0, 1);
}

SCENARIO(ScalarHoldsNarrowerValues) {
  auto x = Buffer<int8_t>(32);
  DataCopyPad(x, Global<int8_t>(3), {1, 3, 0, 0, 0}, {});
  PipeBarrier<PIPE_ALL>();
  CHECK((x.ReinterpretCast<int64_t>().GetValue(0) & 0xffffff) == 0x030201);
  x.ReinterpretCast<int64_t>().GetValue(1);  // want uninitialized
}

// Each lane holds one byte of data and, above it, one of padding.
uint8_t ShiftedByte(int16_t count, owners::Site site = owners::Site::Here()) {
  auto x = Buffer<uint8_t>(256);
  x.SetValue(0, 0x30);
  PipeBarrier<PIPE_ALL>();
  Reg::RegTensor<uint16_t> lanes;
  Reg::LoadAlign(lanes, reinterpret_cast<uint16_t*>(x.GetPhyAddr()));
  Reg::ShiftRights(lanes, lanes, count, Reg::CreateMask<uint16_t>());
  Reg::StoreAlign(reinterpret_cast<uint16_t*>(x.GetPhyAddr()), lanes, Reg::CreateMask<uint16_t>());
  PipeBarrier<PIPE_ALL>();
  return x.GetValue(0, site);
}

SCENARIO(ShiftKeepsDataBesidePadding) { CHECK((ShiftedByte(4) & 0xf) == 3); }

SCENARIO(ShiftBringsPaddingDown) {
  ShiftedByte(8);  // want uninitialized
}
