// Cube and vector cores: which of them run, and the flags between them.
#include "common.h"

namespace {

// Tally adds to a counter that all cores share, and returns its new value.
int32_t Tally(GlobalTensor<int32_t> counters, int index, int32_t amount) {
  return AtomicAdd(counters.GetPhyAddr(index), amount) + amount;
}

// Census has each core count itself, and the last one check the counts. They start at 1, 2 and 3.
void Census(int cubes, int vectors) {
  auto counts = Global<int32_t>(3);
#ifdef __DAV_CUBE__
  Tally(counts, 0, 1 << GetBlockIdx());
  CHECK(GetTaskRatio() == 1 && GetSubBlockIdx() == 0);
#else
  Tally(counts, 1, 1 << GetBlockIdx());
  CHECK(GetBlockIdx() == block_idx * GetTaskRatio() + GetSubBlockIdx() && GetTaskRatio() * GetBlockNum() == vectors);
#endif
  SyncAll<false>();
  if (cubes > 0) CHECK(Peek(counts, 0) == 1 << cubes);
  if (vectors > 0) CHECK(Peek(counts, 1) == 1 + (1 << vectors));
  if (cubes == 0) CHECK(Peek(counts, 0) == 1);
  if (vectors == 0) CHECK(Peek(counts, 1) == 2);
}

void Produce(GlobalTensor<int32_t> gm) { gm.SetValue(0, 7); }

}  // namespace

SCENARIO_ON(3, OneCubeCoreAndTwoVectorCores) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  Census(3, 6);
}

SCENARIO_ON(3, OneOfEachKind) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  Census(3, 3);
}

SCENARIO_ON(3, CubeCoresAlone) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_0);
  Census(3, 0);
}

SCENARIO_ON(3, VectorCoresAlone) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
  Census(0, 3);
}

SCENARIO_ON(2, TheTypeForAKeyComesBeforeTheDefault) {
  KERNEL_TASK_TYPE(0, KERNEL_TYPE_MIX_AIC_1_1);
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  Census(2, 2);
}

SCENARIO(AFaultOnTheCubeCoreIsFound) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  auto gm = Global<half>(64);
  LocalTensor<half> l1(TPosition::A1, 0, 32), next(TPosition::B1, 64, 32);
  if ASCEND_IS_AIC DataCopy(l1, gm, 48);  // want out-of-bounds: bytes [0,96) of a buffer of 64 bytes in L1
}

SCENARIO(EachKindSkipsTheCallsOfTheOther) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  auto gm = Global<float>(8);
  LocalTensor<float> ub(TPosition::VECCALC, 0, 8), l1(TPosition::A1, 0, 8);
  auto other = Global<float>(8);
  DataCopy(l1, other, 8);
  DataCopy(ub, gm, 8);
  SetFlag<HardEvent::MTE2_V>(0);
  WaitFlag<HardEvent::MTE2_V>(0);
  Adds(ub, ub, 10.0f, 8);
  SetFlag<HardEvent::V_MTE3>(0);
  WaitFlag<HardEvent::V_MTE3>(0);
  DataCopy(gm, ub, 8);
  SetFlag<HardEvent::M_MTE1>(0);
  if ASCEND_IS_AIC WaitFlag<HardEvent::M_MTE1>(0);
  SyncAll<false>();
  CHECK(Peek(gm, 2) == 13);
}

SCENARIO(MoreThanL1Holds) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
  TPipe pipe;
  TQue<TPosition::A1, 2> a, b;
  TBuf<TPosition::A2> l0a;
  pipe.InitBuffer(l0a, 64 << 10);
  pipe.InitBuffer(a, 2, 192 << 10);
  pipe.InitBuffer(b, 2, 96 << 10);  // want out-of-bounds: L1 has 524288
}

SCENARIO(VectorCoresReadWhatTheCubeCoreWrote) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  auto gm = Global<int32_t>(8);
  if ASCEND_IS_AIC {
    Produce(gm);
    PipeBarrier<PIPE_ALL>();
    CrossCoreSetFlag<2, PIPE_FIX>(3);
  } else {
    CrossCoreWaitFlag(3);
    CHECK(gm.GetValue(0) == 7);
  }
}

SCENARIO(NoFlagBetweenCubeAndVectorCore) {  // order-dependent
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  auto gm = Global<int32_t>(8);
  if ASCEND_IS_AIV Produce(gm);
  if ASCEND_IS_AIC gm.GetValue(0);  // want race: with no cross-core flag between them
}

SCENARIO(TheCubeCoreWaitsForBothVectorCores) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  if ASCEND_IS_AIC CrossCoreWaitFlag(1);  // want deadlock: waits for ever on cube core 0
  if (g_coreType == AIV && GetSubBlockIdx() == 0) CrossCoreSetFlag<2, PIPE_MTE3>(1);
}

SCENARIO(OneToOneFlags) {  // only ascend950
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  auto gm = Global<int32_t>(32);
  if ASCEND_IS_AIC {
    CrossCoreWaitFlag<4, PIPE_S>(16 + 5);
    CHECK(gm.GetValue(0) == 7);
    CrossCoreSetFlag<4, PIPE_S>(6);
  } else if (GetSubBlockIdx() == 1) {
    Produce(gm);
    CrossCoreSetFlag<4, PIPE_S>(5);
  } else {
    CrossCoreWaitFlag<4, PIPE_S>(6);
    CHECK(gm.GetValue(0) == 7);
  }
}

SCENARIO(NoOneToOneFlagsOnTheOlderChip) {  // only ascend910b
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  CrossCoreSetFlag<4, PIPE_MTE2>(5);  // want build: no mode 4
}

SCENARIO(AWaitHoldsOnlyItsPipe) {  // only ascend950
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  auto gm = Global<int32_t>(8);
  if ASCEND_IS_AIV {
    Produce(gm);
    PipeBarrier<PIPE_ALL>();
    CrossCoreSetFlag<2, PIPE_MTE3>(0);
  } else {
    CrossCoreWaitFlag<2, PIPE_MTE1>(0);
    DataCopy(LocalTensor<int32_t>(TPosition::A1, 0, 8), gm, 8);  // want race: on pipe MTE2 of cube core 0
  }
}

SCENARIO(AWaitHoldsEveryPipe) {  // only ascend910b
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  auto gm = Global<int32_t>(8);
  if ASCEND_IS_AIV {
    Produce(gm);
    PipeBarrier<PIPE_ALL>();
    CrossCoreSetFlag<2, PIPE_MTE3>(0);
  } else {
    CrossCoreWaitFlag<2, PIPE_MTE1>(0);
    DataCopy(LocalTensor<int32_t>(TPosition::A1, 0, 8), gm, 8);
  }
}

SCENARIO(AFlagThatNobodyWaitsFor) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  if ASCEND_IS_AIC CrossCoreSetFlag<2, PIPE_FIX>(0);  // want warning leak: vector core 1 never waits
  if (g_coreType == AIV && GetSubBlockIdx() == 0) CrossCoreWaitFlag(0);
}

SCENARIO(AFlagCountsTo15) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  for (int i = 0; i < 15; i++) g_coreType == AIC ? CrossCoreSetFlag<2, PIPE_FIX>(0) : CrossCoreWaitFlag(0);
  for (int i = 0; i < 16; i++) {
    if ASCEND_IS_AIC CrossCoreSetFlag<2, PIPE_FIX>(1);  // want warning deadlock: overflows its counter
    if ASCEND_IS_AIV CrossCoreWaitFlag(1);
  }
}

SCENARIO(OneFlagInTwoModesAtOnce) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  if ASCEND_IS_AIV {
    CrossCoreSetFlag<0, PIPE_MTE3>(2);
    CrossCoreWaitFlag(3);
    CrossCoreWaitFlag(2);
    CrossCoreWaitFlag(2);
  } else {
    CrossCoreSetFlag<2, PIPE_FIX>(2);  // want warning deadlock: in mode 2, before the wait for its use in mode 0
    CrossCoreSetFlag<2, PIPE_FIX>(3);
  }
}

SCENARIO(AFlagThatSyncAllUses) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIV_1_0);
  CrossCoreSetFlag<0, PIPE_MTE3>(14);
  SyncAll();  // want warning deadlock: SyncAll uses flag 14
  CrossCoreWaitFlag(14);
}

SCENARIO(ATPipeLendsThreeFlags) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY);
  TPipe pipe;
  CHECK(pipe.FetchEventID<HardEvent::M_MTE1>() == 3);
  WaitFlag<HardEvent::M_MTE1>(0);
  SetFlag<HardEvent::M_MTE1>(0);
  WaitFlag<HardEvent::M_MTE1>(1);  // want deadlock: a flag that nobody sets
}

SCENARIO_ON(2, EachBlockHasItsOwnScalarBuffer) {  // only ascend950
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_1);
  int32_t* shared = reinterpret_cast<int32_t*>(owners::program::ScalarBuffer(4));
  if ASCEND_IS_AIV *shared = 10 + block_idx;
  SyncAll<false>();
  if ASCEND_IS_AIC {
    CHECK(*shared == 10 + block_idx);
    CHECK(shared[1] != 1);  // want uninitialized: a part of SSBUF that nobody wrote
  }
}
