// What the scalar unit does through raw pointers and operator().
#include "common.h"

template <typename T>
T* Raw(const LocalTensor<T>& tensor) {
  return reinterpret_cast<T*>(tensor.GetPhyAddr());
}

SCENARIO(StoreOverrunsIntoTheNextBuffer) {
  float* first = Raw(Buffer(8));
  Buffer(8);
  first[7] = 1;
  first[8] = 1;  // want out-of-bounds: a pointer writes bytes [32,36) of a UB buffer of 32 bytes
}

SCENARIO(LoadJustPastGlobalMemory) {
  half* x = Global<half>(3).GetPhyAddr(0);
  float sum = x[2];
  sum += x[3];  // want out-of-bounds: a pointer reads bytes [6,8) of gm
}

SCENARIO(LoadDoesNotWaitForACopy) {  // auto-sync
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  CHECK(Raw(x)[2] == 3);  // want race: no MTE2_S wait
}

SCENARIO(LoadWaitsForACopy) {
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  Pass<HardEvent::MTE2_S>();
  CHECK(Raw(x)[2] == 3);
}

SCENARIO(AutoSyncSeesReferences) {  // auto-sync
  auto x = Buffer(8);
  DataCopy(x, Global<float>(8), 8);
  x(2) += 1;
  Adds(x, x, 1.0f, 8);
  CHECK(x(2) == 5);
}

SCENARIO_ON(2, CoresStoreThroughAReference) {
  auto y = Global<int>(2);
  y(1) = 7 + GetBlockIdx();  // want race: writes on core 0, with no SyncAll
}

SCENARIO_ON(2, CoresStoreTheirOwnElements) { Global<int>(2).GetPhyAddr(0)[GetBlockIdx()] = 7; }

SCENARIO(StoreDefinesOnlyItsOwnBytes) {
  auto x = Buffer(8);
  for (int i = 0; i < 6; i++) Raw(x)[i] = i;
  Pass<HardEvent::S_MTE3>();
  DataCopy(Global<float>(8), x, 8);  // want uninitialized: bytes [24,32) of gm
}

SCENARIO(UndefinedValueSteersTheKernel) {
  auto x = Buffer<int>(8);
  if (x(3) == 0) PipeBarrier<PIPE_V>();  // want uninitialized: is used as a scalar
}

SCENARIO(OutputIsWrittenInPart) {  // leaves undefined [{0 8} {12 16384}]
  int* y = Global<int>(4096).GetPhyAddr(0);
  memset(y, 0x7f, 4096 * 4 + GetBlockIdx());
  owners::MarkUndefined(owners::FindGlobal(y));
  y[2] = 0x7f7f7f7f;
}
