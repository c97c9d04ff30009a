// Races between pipes and between cores.
#include "common.h"

SCENARIO(ComputeAfterCopyInWithFlag) {
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  Pass<HardEvent::MTE2_V>();
  Adds(x, x, 1.0f, 8);
}

SCENARIO(ComputeAfterCopyInWithWrongFlag) {  // auto-sync
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  Pass<HardEvent::V_MTE2>();
  PipeBarrier<PIPE_V>();
  Adds(x, x, 1.0f, 8);  // want race: writes on pipe MTE2, with no MTE2_V wait
}

SCENARIO(FlagIsSetTooEarly) {
  auto x = Buffer(8);
  SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
  DataCopy(x, Global<float>(8), 8);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
  Adds(x, x, 1.0f, 8);  // want race: MTE2_V
}

SCENARIO(OrderIsTransitive) {
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  Pass<HardEvent::MTE2_V>();
  Pass<HardEvent::V_MTE3>();
  DataCopy(Global<float>(8), x, 8);
  Pass<HardEvent::MTE3_S>();
  Duplicate(x, 0.0f, 8);
}

SCENARIO(BufferIsReusedWhileItIsCopiedOut) {
  auto x = Buffer(8);
  auto y = Global<float>(16);
  for (int i = 0; i < 2; i++) {
    Duplicate(x, float(i), 8);  // want race: no MTE3_V wait
    Pass<HardEvent::V_MTE3>();
    DataCopy(y[8 * i], x, 8);
  }
}

SCENARIO(SameConstantMayBeWrittenWhileItIsCopiedOut) {
  auto x = Buffer(8);
  auto y = Global<float>(16);
  for (int i = 0; i < 2; i++) {
    Duplicate(x, 0.0f, 8);
    Pass<HardEvent::V_MTE3>();
    DataCopy(y[8 * i], x, 8);
  }
}

SCENARIO(SameConstantDoesNotHideTheNextWrite) {  // auto-sync
  auto x = Buffer(8);
  Duplicate(x, 0.0f, 8);
  Pass<HardEvent::V_MTE3>();
  DataCopy(Global<float>(8), x, 8);
  Duplicate(x, 0.0f, 8);
  Adds(x, x, 1.0f, 8);  // want race: no MTE3_V wait
}

SCENARIO(HalvesOfOneBufferDoNotRace) {
  auto x = Filled(32);
  DataCopy(x, Global<float>(16), DataCopyParams{2, 1, 0, 1});
  Duplicate(x[8], 0.0f, 8);
  DataCopy(Global<float>(8), x[24], 8);
}

SCENARIO(QueuesOrderADoubleBuffer) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  pipe.InitBuffer(in, 2, 32);
  pipe.InitBuffer(out, 2, 32);
  auto gmX = Global<float>(48);
  auto gmY = Global<float>(48);
  for (int i = 0; i < 48; i += 8) {
    auto x = in.AllocTensor<float>(), y = out.AllocTensor<float>();
    DataCopy(x, gmX[i], 8);
    in.EnQue(x);
    x = in.DeQue<float>();
    Muls(y, x, 2.0f, 8);
    in.FreeTensor(x);
    out.EnQue(y);
    y = out.DeQue<float>();
    DataCopy(gmY[i], y, 8);
    out.FreeTensor(y);
  }
  CHECK(Peek(gmY, 47) == 96);
}

template <typename Queue>
LocalTensor<float> PassThrough(Queue& queue) {
  GetTPipePtr()->InitBuffer(queue, 1, 32);
  auto x = queue.template AllocTensor<float>();
  DataCopy(x, Global<float>(8), 8);
  queue.EnQue(x);
  return queue.template DeQue<float>();
}

SCENARIO(BoundQueueOrdersTheTwoCopies) {
  TPipe pipe;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
  auto x = PassThrough(queue);
  DataCopy(Global<float>(8), x, 8);
  queue.FreeTensor(x);
}

SCENARIO(InputQueueDoesNot) {
  TPipe pipe;
  TQue<TPosition::VECIN, 1> queue;
  auto x = PassThrough(queue);
  DataCopy(Global<float>(8), x, 8);  // want race: no MTE2_MTE3 wait
  queue.FreeTensor(x);
}

SCENARIO(ScalarReadWithoutWait) {
  auto x = Buffer(8);
  Duplicate(x, 1.0f, 8);
  x.GetValue(0);  // want race: no V_S wait
}

SCENARIO(ScalarWriteWithoutWait) {
  auto x = Filled(8);
  x.SetValue(0, 5);
  DataCopy(Global<float>(8), x, 8);  // want warning race: no S_MTE3 wait
  Pass<HardEvent::MTE3_V>();
  Duplicate(x, 0.0f, 8);
}

SCENARIO(ScalarAccessesWithAutoSync) {  // auto-sync
  auto x = Buffer(8);
  Duplicate(x, 1.0f, 8);
  Adds(x, x, 1.0f, 8);
  x.SetValue(1, x.GetValue(0) + 1);
  DataCopy(Global<float>(8), x, 8);
}

SCENARIO(AutoSyncMissesRawPointers) {  // auto-sync
  auto x = Filled(8);
  owners::Instruction("Store", PIPE_V, owners::Site::Here(), owners::Via::kPointer).Write(x.Data(), {32});
  x.GetValue(0);  // want race: no V_S wait
}

SCENARIO(ScalarReadIsDoneBeforeTheNextInstruction) {
  auto x = Filled(8);
  Duplicate(x, x.GetValue(3), 8);
}

SCENARIO(VectorsNeedABarrierOnThe910B) {  // only ascend910b
  auto x = Filled(8);
  Adds(x, x, 1.0f, 8);
  PipeBarrier<PIPE_V>();
  Adds(x, x, 1.0f, 8);
  Adds(x, x, 1.0f, 8);  // want warning race: no PipeBarrier<PIPE_V>
}

SCENARIO(VectorMayOverwriteWhatTheLastOneRead) {
  auto x = Filled(8);
  Adds(Buffer(8), x, 1.0f, 8);
  Duplicate(x, 0.0f, 8);
}

SCENARIO(VectorsKeepTheirOrderOnThe950) {  // only ascend950
  auto x = Filled(8);
  Adds(x, x, 1.0f, 8);
  Adds(x, x, 1.0f, 8);
}

SCENARIO(CopiesOverlapOnOnePipe) {
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  DataCopy(x, Global<float>(16)[8], 8);  // want warning race: no PipeBarrier<PIPE_MTE2>
}

SCENARIO(MutexOrdersPipes) {  // only ascend950
  auto x = Buffer(8);
  Mutex::Lock<PIPE_MTE2>(0);
  DataCopy(x, Global<float>(8), 8);
  Mutex::Unlock<PIPE_MTE2>(0);
  Mutex::Lock<PIPE_V>(1);
  Adds(Buffer(8), x, 1.0f, 8);  // want race: MTE2_V
  Mutex::Unlock<PIPE_V>(1);
  Mutex::Lock<PIPE_V>(0);
  Adds(x, x, 1.0f, 8);
  Mutex::Unlock<PIPE_V>(0);
}

SCENARIO(GlobalMemoryIsReadBackTooSoon) {
  auto gm = Global<float>(16);
  DataCopy(gm[8], Filled(8), 8);
  DataCopy(Buffer(8), gm[8], 8);  // want race: no MTE3_MTE2 wait
}

SCENARIO_ON(2, CoresWriteTheirOwnBytes) { DataCopy(Global<float>(32)[8 + 8 * GetBlockIdx()], Filled(8), 8); }

SCENARIO_ON(2, CoresOverwriteEachOther) {
  DataCopy(Global<float>(32)[8 + 6 * GetBlockIdx()], Filled(8), 8);  // want race: on core 1 writes byte 58
}

// Both cores write the eight elements from 8 on, and after a barrier core 0 writes `repaired` of them again.
void WriteSeam(uint32_t repaired, bool readFirst, owners::Site site = owners::Site::Here()) {
  auto y = Global<float>(16);
  auto x = Filled(24);
  DataCopy(y[8], x[16 * GetBlockIdx()], 8, site);
  SyncAll();
  if (GetBlockIdx() != 0) return;
  if (readFirst) y.GetValue(15);
  DataCopyPad(y[8], x, {1, repaired * 4, 0, 0, 0});
}

SCENARIO_ON(2, SeamIsRepairedAfterABarrier) { WriteSeam(8, false); }

SCENARIO_ON(2, SeamIsPartlyRepaired) {
  WriteSeam(6, false);  // want race: on core 1 writes byte 56
}

SCENARIO_ON(2, SeamIsReadBeforeItsRepair) {
  WriteSeam(8, true);  // want race: on core 1
}

SCENARIO(RegisterLoadOverhangsAnotherPipesData) {
  auto x = Filled(64);
  uint8_t values[256], taints[256];
  DataCopy(x[8], Global<float>(8), 8);
  owners::Instruction("Load", PIPE_V, owners::Site::Here()).Fetch({values, taints}, x.Data(), 256);
  owners::Instruction("Load", PIPE_V, owners::Site::Here()).Fetch({values, taints}, x[8].Data(), 256);  // want race
}

SCENARIO_ON(2, CoresMayClearTheSameBytes) {
  auto y = Global<int16_t>(700);
  owners::FillOut("Clear", y[1].Data(), 698, 0xfffe, 2, owners::Site::Here());
  CHECK(Peek(y, 0) == 1 && Peek(y, 1) == -2 && Peek(y, 698) == -2 && Peek(y, 699) == 700);
}

SCENARIO_ON(2, CoresMayWriteTheSameValues) {
  auto x = Buffer(8);
  DataCopy(x, Global<float>(16)[6 * GetBlockIdx()], 8);
  Pass<HardEvent::MTE2_MTE3>();
  DataCopy(Global<float>(32)[8 + 6 * GetBlockIdx()], x, 8);
}

template <typename Meet>
void Exchange(Meet meet, owners::Site site = owners::Site::Here()) {
  auto gm = Global<float>(32);
  auto x = Buffer(8);
  Duplicate(x, -1.0f - GetBlockIdx(), 8);
  Pass<HardEvent::V_MTE3>();
  DataCopy(gm[8 * GetBlockIdx()], x, 8, site);
  meet();
  auto y = Buffer(8);
  DataCopy(y, gm[8 * (GetBlockIdx() ^ 1)], 8, site);
  CHECK(Peek(x, 0) == -1 - GetBlockIdx());
}

SCENARIO_ON(4, ExchangeAcrossSyncAll) {
  Exchange([] { SyncAll(); });
}

SCENARIO_ON(4, ExchangeAcrossALocalBarrier) {
  Exchange([] { PipeBarrier<PIPE_ALL>(); });  // want race: with no SyncAll between them
}

template <uint8_t mode, pipe_t pipe>
void MeetByFlag() {
  CrossCoreSetFlag<mode, pipe>(3);
  CrossCoreWaitFlag(3);
}

SCENARIO_ON(4, ExchangeAcrossAFlagOfAllCores) { Exchange(MeetByFlag<0, PIPE_MTE3>); }
SCENARIO_ON(4, ExchangeAcrossAFlagOfAPair) { Exchange(MeetByFlag<1, PIPE_MTE3>); }

SCENARIO_ON(4, ExchangeAcrossAFlagOfTheWrongPipe) {
  Exchange(MeetByFlag<0, PIPE_MTE2>);  // want race: on core
}

SCENARIO_ON(2, ExchangeAcrossSignals) {
  Exchange([] {
    auto gm = Global<int32_t>(64);
    IBSet(gm, Buffer<int32_t>(8), GetBlockIdx(), 0);
    IBWait(gm, Buffer<int32_t>(8), GetBlockIdx() ^ 1, 0);
  });
}

SCENARIO_ON(3, CoresTakeTurns) {
  auto flags = Global<int32_t>(64);
  auto digits = Global<int32_t>(1);
  auto work = Buffer<int32_t>(8);
  InitDetermineComputeWorkspace(flags, work);
  for (int round = 0; round < 2; round++) {
    WaitPreBlock(flags, work);
    digits.SetValue(0, digits.GetValue(0) * 10 + GetBlockIdx());
    NotifyNextBlock(flags, work);
  }
  SyncAll();
  CHECK(digits.GetValue(0) == 1012012);
}

// Core 0 runs first, and must give way while it polls.
void HandOver(bool finishCopy, owners::Site site = owners::Site::Here()) {
  auto flag = Global<int32_t>(1);
  auto data = Global<float>(16);
  if (GetBlockIdx() == 0) {
    while (ReadGmByPassDCache(flag.GetPhyAddr(0)) != -1) continue;
    CHECK(data.GetValue(8, site) == 1);
    return;
  }
  DataCopy(data[8], Filled(8), 8);
  if (finishCopy) Pass<HardEvent::MTE3_S>();
  flag.SetValue(0, -1);
  DataCacheCleanAndInvalid<int32_t, CacheLine::SINGLE_CACHE_LINE>(flag);
}

SCENARIO_ON(2, PolledFlagOrdersCores) { HandOver(true); }

SCENARIO_ON(2, PolledFlagIsRaisedBeforeTheCopyEnds) {
  HandOver(false);  // want race: GetValue on core 0
}

// Each core raises its own flag, and copies all four in until they are up.
void MeetByCopies() {
  auto flags = Global<int32_t>(8);
  auto seen = Buffer<int32_t>(8);
  PipeBarrier<PIPE_MTE3>();
  DataCopyPad(flags[GetBlockIdx()], Filled<int32_t>(16)[8], {1, 4, 0, 0, 0});
  PipeBarrier<PIPE_ALL>();
  do {
    DataCopy(seen, flags, 8);
    Pass<HardEvent::MTE2_S>();
  } while (seen.GetValue(0) + seen.GetValue(1) + seen.GetValue(2) + seen.GetValue(3) != 36);
}

SCENARIO_ON(4, ExchangeAcrossPolledCopies) { Exchange(MeetByCopies); }

SCENARIO_ON(2, AtomicAddMeetsAPlainWrite) {
  if (GetBlockIdx() == 1) SetAtomicAdd<float>();
  DataCopy(Global<float>(16)[8], Filled(8), 8);  // want race: core 1
}
