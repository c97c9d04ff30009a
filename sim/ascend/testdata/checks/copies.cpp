// What copies move. The expected values follow the worked examples of the vendor's manual.
#include "common.h"

SCENARIO(CountRoundsDown) {
  auto x = Filled(16);
  DataCopy(x, Global<float>(32)[16], 15);
  CHECK(Peek(x, 7) == 24 && Peek(x, 8) == 9);
}

SCENARIO(BlocksWithGaps) {
  auto x = Filled(32);
  DataCopy(x, Global<float>(64)[32], DataCopyParams{2, 1, 1, 2});
  CHECK(Peek(x, 0) == 33 && Peek(x, 8) == 9 && Peek(x, 24) == 49 && Peek(x, 31) == 56);
}

SCENARIO(ZeroLengthsDoNothing) {
  auto x = Filled(8);
  DataCopyPad(x[100], Global<float>(1), {0, 4, 0, 0, 0}, {});
  DataCopyPad(Global<float>(1)[100], x, {1, 0, 0, 0, 0});
}

SCENARIO(PaddingOnBothSides) {
  auto x = Buffer<int32_t>(16);
  DataCopyPad(x, Global<int32_t>(7), {2, 12, 4, 0, 0}, {true, 1, 2, -1});
  const int32_t want[] = {-1, 1, 2, 3, -1, -1, -1, -1, -1, 5, 6, 7, -1, -1, -1, -1};
  CHECK(memcmp(x.Data(), want, sizeof want) == 0);
}

SCENARIO(FillerWithNoPadding) {
  auto x = Buffer<int32_t>(8);
  DataCopyPad(x, Global<int32_t>(4)[1], {1, 12, 0, 0, 0}, {true, 0, 0, -1});
  int32_t filler = __NPU_ARCH__ == 3510 ? -1 : 2;
  CHECK(Peek(x, 2) == 4 && Peek(x, 3) == filler && Peek(x, 7) == filler);
}

SCENARIO(CopyOutWritesExactBytes) {
  auto y = Global<int16_t>(12);
  DataCopyPad(y[1], Filled<int16_t>(48), DataCopyParams{2, 6, 1, 2});
  const int16_t want[] = {1, 1, 2, 3, 5, 33, 34, 35, 9};
  CHECK(memcmp(y.Data(), want, sizeof want) == 0);
}

SCENARIO(CompactPacksBlocks) {  // only ascend950
  auto x = Buffer<int32_t>(8);
  SetPadValue(-1);
  DataCopyPad<int32_t, PaddingMode::Compact>(x, Global<int32_t>(8), {2, 12, 4, 0, 0}, {});
  const int32_t want[] = {1, 2, 3, 5, 6, 7, -1, -1};
  CHECK(memcmp(x.Data(), want, sizeof want) == 0);
  Pass<HardEvent::MTE2_MTE3>();
  auto y = Global<int32_t>(8);
  DataCopyPad<int32_t, PaddingMode::Compact>(y[1], x, {3, 8, 0, 0, 0});
  CHECK(Peek(y, 1) == 1 && Peek(y, 4) == 5 && Peek(y, 6) == 7 && Peek(y, 7) == 8);
}

SCENARIO(NegativeGapRepeatsABlock) {  // only ascend950
  auto x = Buffer(16);
  DataCopyPad(x, Global<float>(2), {2, 8, DataCopyExtParams::Gap(-8), 0, 0}, {});
  CHECK(Peek(x, 8) == 1 && Peek(x, 9) == 2);
}

SCENARIO(LoopModeLastsUntilReset) {  // only ascend950
  auto x = Filled(48);
  auto gm = Global<float>(128);
  SetLoopModePara({2, 2, 40, 32, 400, 96}, DataCopyMVType::OUT_TO_UB);
  DataCopy(x, gm, 8);
  CHECK(Peek(x, 0) == 1 && Peek(x, 8) == 11 && Peek(x, 16) == 17 && Peek(x, 24) == 101 && Peek(x, 32) == 111);
  ResetLoopModePara(DataCopyMVType::OUT_TO_UB);
  DataCopy(x[40], gm, 8);
}

constexpr NdDmaConfig kNearest = {true};
SCENARIO(CopyByElements) {  // only ascend950
  auto gm = Global<int32_t>(6);
  auto transposed = Buffer<int32_t>(8), framed = Buffer<int32_t>(16), smeared = Buffer<int32_t>(16);
  DataCopy<int32_t, 2>(transposed, gm, {{{1, 3}, {2, 1}, {3, 2}}, 0});
  const int32_t wantTransposed[] = {1, 4, 2, 5, 3, 6};
  CHECK(memcmp(transposed.Data(), wantTransposed, sizeof wantTransposed) == 0);
  NdDmaParams<int32_t, 2> padded = {{{1, 3}, {1, 4}, {3, 2}, {1, 0}, {0, 1}}, 9};
  DataCopy(framed, gm, padded);
  const int32_t wantFramed[] = {9, 1, 2, 3, 9, 4, 5, 6, 9, 9, 9, 9};
  CHECK(memcmp(framed.Data(), wantFramed, sizeof wantFramed) == 0);
  DataCopy<int32_t, 2, kNearest>(smeared, gm, padded);
  const int32_t wantSmeared[] = {1, 1, 2, 3, 4, 4, 5, 6, 4, 4, 5, 6};
  CHECK(memcmp(smeared.Data(), wantSmeared, sizeof wantSmeared) == 0);
}

SCENARIO(CopyBySlices) {
  auto x = Buffer(96);
  SliceInfo from[] = {{16, 70, 7, 3, 87}, {0, 2, 1, 1, 3}}, to[] = {{0, 47, 0, 3, 48}, {0, 1, 0, 1, 2}};
  DataCopy(x, Global<float>(3 * 87), to, from, 2);
  CHECK(Peek(x, 0) == 17 && Peek(x, 23) == 40 && Peek(x, 24) == 48 && Peek(x, 48) == 191 && Peek(x, 95) == 245);
}

SCENARIO_ON(3, AtomicCopies) {
  auto sum = Global<half>(16);
  auto most = Global<int32_t>(8);
  auto counter = Global<int32_t>(1);
  SetAtomicAdd<half>();
  DataCopy(sum, Filled<half>(16), 16);
  SetAtomicMax<int32_t>();
  DataCopyPad(most[2], Filled<int32_t>(16)[8], {1, 4, 0, 0, 0});
  SetAtomicNone();
  CHECK(AtomicAdd(counter.GetPhyAddr(0), 10) == 1 + 10 * GetBlockIdx());
  SyncAll();
  CHECK(float(sum.GetValue(4)) == 20 && most.GetValue(2) == 9 && most.GetValue(3) == 4);
}
