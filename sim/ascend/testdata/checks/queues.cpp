// Queues and flags: misuse, leaks and deadlocks.
#include "common.h"

template <int depth = 1>
struct Inbound {
  explicit Inbound(uint8_t buffers = 1) { pipe.InitBuffer(queue, buffers, 32); }
  TPipe pipe;
  TQue<TPosition::VECIN, depth> queue;
};

SCENARIO(BuffersGoRoundInOrder) {
  Inbound<2> in(2);
  for (int turn = 0; turn < 3; turn++) {
    auto a = in.queue.AllocTensor<float>(), b = in.queue.AllocTensor<float>();
    CHECK(uint32_t(a.GetPhyAddr()) == 0 && uint32_t(b.GetPhyAddr()) == 32 && !in.queue.HasIdleBuffer());
    in.queue.EnQue(b);
    in.queue.EnQue(a);
    CHECK(in.queue.GetTensorCountInQue() == 2 && !in.queue.VacantInQue());
    CHECK(in.queue.DeQue<float>().Data() == b.Data() && in.queue.DeQue<float>().Data() == a.Data());
    in.queue.FreeTensor(a);
    in.queue.FreeTensor(b);
  }
}

SCENARIO(AllocWithEveryBufferHeld) {
  Inbound<> in;
  in.queue.AllocTensor<float>();
  in.queue.AllocTensor<float>();  // want deadlock: AllocTensor waits for ever
}

SCENARIO(AllocWithoutInitBuffer) {
  TQue<TPosition::VECIN, 1> queue;
  queue.AllocTensor<float>();  // want queue-misuse: no buffers
}

SCENARIO(BufferIsNeverFreed) {
  Inbound<> in;
  in.queue.AllocTensor<float>();  // want warning leak: never freed
}

SCENARIO(DeQueBeforeAnyEnQue) {
  Inbound<> in;
  in.queue.DeQue<float>();  // want queue-misuse: never enqueued
}

SCENARIO(DeQueTwiceAtDepthOne) {
  Inbound<> in;
  auto x = in.queue.AllocTensor<float>();
  in.queue.EnQue(x);
  in.queue.DeQue<float>();
  CHECK(in.queue.DeQue<float>().Data() == x.Data());  // want warning queue-misuse: the last tensor again
  in.queue.FreeTensor(x);
}

SCENARIO(DeQueTooOftenAtDepthTwo) {
  Inbound<2> in;
  auto x = in.queue.AllocTensor<float>();
  for (int i = 0; i < 2; i++) {
    in.queue.EnQue(x);
    in.queue.DeQue<float>();
  }
  in.queue.DeQue<float>();  // want queue-misuse: out of step
  in.queue.FreeTensor(x);
}

SCENARIO(EnQueOnAFullQueue) {
  Inbound<> in(2);
  auto a = in.queue.AllocTensor<float>(), b = in.queue.AllocTensor<float>();
  in.queue.EnQue(a);
  in.queue.EnQue(b);  // want queue-misuse: full queue
  in.queue.FreeTensor(a);
  in.queue.FreeTensor(b);
}

SCENARIO(SecondFreeIsToleratedOnThe950) {  // only ascend950
  Inbound<> in;
  auto x = in.queue.AllocTensor<float>();
  in.queue.FreeTensor(x);
  in.queue.FreeTensor(x);  // want warning queue-misuse: already free
}

SCENARIO(SecondFreeLosesAnEvent) {  // only ascend910b
  Inbound<> in;
  auto x = in.queue.AllocTensor<float>();
  in.queue.FreeTensor(x);
  in.queue.FreeTensor(x);  // want queue-misuse: event ids
}

SCENARIO(UseAfterFree) {
  Inbound<> in;
  auto x = in.queue.AllocTensor<float>();
  in.queue.FreeTensor(x);
  Duplicate(x, 0.0f, 8);  // want warning queue-misuse: after FreeTensor
}

SCENARIO(WaitForAFlagThatNobodySets) {
  SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);  // want deadlock: WaitFlag<MTE2_V>(0) waits for a flag that nobody sets
}

SCENARIO(PipeMayWaitBeforeTheSetIsIssued) {
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID1);
  SetFlag<HardEvent::MTE2_V>(EVENT_ID1);
}

SCENARIO(ScalarUnitMayNot) {
  WaitFlag<HardEvent::V_S>(EVENT_ID1);  // want deadlock
  SetFlag<HardEvent::V_S>(EVENT_ID1);
}

SCENARIO(FlagIsSetTwiceAndAwaitedOnce) {
  SetFlag<HardEvent::V_MTE3>(EVENT_ID0);  // want warning leak: nobody waits
  SetFlag<HardEvent::V_MTE3>(EVENT_ID0);  // want warning deadlock: already set
  WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
}

SCENARIO(EventIDsRunOut) {
  TPipe pipe;
  CHECK(pipe.FetchEventID(HardEvent::V_S) == 0 && pipe.FetchEventID(HardEvent::V_S) == 0);
  for (int id = 0; id < 8; id++) CHECK(pipe.AllocEventID<HardEvent::V_S>() == id);
  pipe.ReleaseEventID<HardEvent::V_S>(5);
  CHECK(pipe.AllocEventID<HardEvent::V_S>() == 5);
  pipe.AllocEventID<HardEvent::V_S>();  // want deadlock: all 8 event ids of V_S
}

SCENARIO(MutexIsNeverUnlocked) {  // only ascend950
  Mutex::Lock<PIPE_MTE2>(3);
  Mutex::Lock<PIPE_V>(3);  // want deadlock: V locks mutex 3, which MTE2 has not unlocked
}

SCENARIO_ON(3, OneCoreSkipsSyncAll) {
  if (GetBlockIdx() == 1) return;
  SyncAll();  // want deadlock: SyncAll waits for ever on core 0
}

SCENARIO_ON(2, SignalThatNeverComes) {
  if (GetBlockIdx() == 0) IBWait(Global<int32_t>(64), Buffer<int32_t>(8), 1, 0);  // want deadlock: IBWait
}

SCENARIO(ATensorTakesTheAddressOfAnother) {
  auto words = Filled<uint32_t>(8);
  LocalTensor<uint16_t> halves;
  halves.SetAddr(words.address_);
  CHECK(halves.GetSize() == 16 && halves.GetValue(2) == 2);
}
