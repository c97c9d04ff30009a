// Addresses: out-of-bounds, misaligned, and crashes.
#include "common.h"

SCENARIO(CopyFillsItsBuffer) { DataCopy(Buffer(16), Global<float>(16), 16); }

SCENARIO(CopyRunsIntoTheNextBuffer) {
  auto first = Buffer(8), second = Filled(8);
  DataCopy(first, Global<float>(16), 16);  // want out-of-bounds: DataCopy writes bytes [0,64) of a UB buffer of 32
  CHECK(Peek(second, 0) == 9);
}

SCENARIO(CopyReadsPastGlobalMemory) {
  auto x = Buffer(16);
  DataCopy(x, Global<float>(10), 16);  // want out-of-bounds: reads bytes [0,64) of gm (40 bytes in GM)
  CHECK(Peek(x, 9) == 10);
}

SCENARIO(CopyWritesFarFromGlobalMemory) {
  auto x = Filled(8);
  auto y = Global<float>(8);
  DataCopy(y[uint32_t(-8)], x, 8);  // want out-of-bounds: writes bytes [17179869152,17179869184)
  DataCopy(y[uint64_t(-4)], x, 8);  // want out-of-bounds: writes bytes [-16,16)
  CHECK(Peek(y, 0) == 5);
}

SCENARIO(LengthThatWrappedAround) {
  DataCopy(Buffer(8), Global<float>(8), uint32_t(-8));  // want out-of-bounds: bytes [0,4294967264)
}

SCENARIO(PaddedCopyCountsItsFiller) {
  LocalTensor<float> x(TPosition::VECIN, 0, 5);
  DataCopyPad(x, Global<float>(5), {1, 20, 0, 0, 0}, {});  // want out-of-bounds: writes bytes [0,32)
}

SCENARIO(LastBlockOfAStrideLeaves) {
  auto y = Global<float>(12);
  DataCopyPad(y, Filled(24), {3, 8, 0, 12, 0});
  PipeBarrier<PIPE_MTE3>();
  DataCopyPad(y, Filled(24), {3, 8, 0, 16, 0});  // want out-of-bounds: writes bytes [0,56)
}

SCENARIO(RawAddressKeepsItsBuffer) {
  auto first = Filled(8), second = Filled(8);
  CHECK(uint32_t(second.GetPhyAddr()) == 32);
  float* end = reinterpret_cast<float*>(first.GetPhyAddr()) + 8;
  CHECK(*end == 1);  // want out-of-bounds: a pointer reads bytes [32,36)
  owners::Instruction("Store", PIPE_V, owners::Site::Here()).Write(end, {4});  // want out-of-bounds: [32,36)
}

SCENARIO(CallThroughAPointerHasItsLine) {
  void (*absolute)(const LocalTensor<float>&, const LocalTensor<float>&, const int32_t&) = Abs<float>;
  absolute(Buffer(8), Filled(16), 16);  // want out-of-bounds: Abs writes bytes [0,64)
}

SCENARIO(ScalarPastTheEnd) {
  auto x = Filled(8);
  x.SetValue(7, 0);
  x.SetValue(8, 0);            // want out-of-bounds: SetValue writes bytes [32,36)
  Global<int>(3).GetValue(3);  // want out-of-bounds: GetValue reads bytes [12,16)
}

SCENARIO(RawPointerJustPastGlobalMemory) {
  int* raw = Global<int>(3).GetPhyAddr(0);
  raw[3] = 0;  // want out-of-bounds: a pointer writes bytes [12,16) of gm
}

SCENARIO(LibraryCallJustPastGlobalMemory) {
  int* raw = Global<int>(3).GetPhyAddr(0);  // want out-of-bounds: a raw pointer wrote byte 12 of gm
  strncpy(reinterpret_cast<char*>(raw), "", 13 + GetBlockIdx());
}

SCENARIO(RawPointerFarPastGlobalMemory) {
  volatile int* raw = Global<int>(3).GetPhyAddr(0);
  int sum = raw[2];
  sum += raw[1 << 20];  // want out-of-bounds: a pointer reads bytes [4194304,4194308) of gm
}

SCENARIO(TensorThatWasNeverSet) {
  GlobalTensor<float> x;
  DataCopy(Buffer(8), x, 8);  // want out-of-bounds: a tensor that has no memory
}

SCENARIO(BuffersOutgrowUB) {
  TPipe pipe;
  TBuf<> fits, spills;
  pipe.InitBuffer(fits, 160 * 1024);
  pipe.InitBuffer(spills, 100 * 1024);  // want out-of-bounds: need 266240 bytes
}

SCENARIO(BuffersOutgrowTheirPool) {
  TPipe pipe;
  TBufPool<TPosition::VECCALC> pool;
  TBuf<> a, b;
  pipe.InitBufPool(pool, 64);
  pool.InitBuffer(a, 64);
  pool.Reset();
  pool.InitBuffer(a, 33);
  pool.InitBuffer(b, 1);  // want out-of-bounds: need 96 bytes, but their pool has 64
}

SCENARIO(MisalignedCopies) {
  auto x = Buffer(32);
  auto gm = Global<float>(32);
  DataCopy(x[8], gm[1], 8);
  DataCopy(x[17], gm, 8);  // want misaligned: multiple of 32, but gets byte 68
  DataCopy(x, gm.ReinterpretCast<uint8_t>()[2].ReinterpretCast<float>(), 8);  // want misaligned: GM address
}

SCENARIO(NullPointer) {
  volatile int* nowhere = nullptr;
  Filled(8);
  *nowhere = 1;  // want crash: the kernel dies
}

SCENARIO(FailedAssertion) {
  ascendc_assert(GetBlockIdx() == 0);
  ascendc_assert(GetBlockNum() == 2, "blocks: %d", 1);  // want crash: GetBlockNum() == 2 fails
}

SCENARIO(SpillBuffer) {
  TPipe pipe;
  TQue<TPosition::SPM, 1> queue;
  pipe.InitBuffer(queue, 1, 64);  // want warning unsupported: a buffer at position
}

SCENARIO(AnAllocatorRunsOutOfMemory) {
  Buffer<uint8_t>(128 << 10);
  Buffer<uint8_t>(160 << 10);  // want out-of-bounds: takes bytes [131072,294912) of UB
}
