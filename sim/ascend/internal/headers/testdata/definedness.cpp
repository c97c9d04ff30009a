// What makes a byte defined, apart from the instructions that compute it.
#include "scenario.h"

using namespace AscendC;
using scenario::Global;

// PadWithZeros leaves five elements of data and three of padding, all of them zero.
void PadWithZeros(const LocalTensor<float>& x) {
  GlobalTensor<float> zeros = Global<float>(5);
  memset(zeros.Data(), 0, 20);
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(x, zeros, {1, 20, 0, 0, 0}, {false, 0, 0, 0});
  PipeBarrier<PIPE_ALL>();
  CHECK(scenario::Peek(x, 7) == 0);
}

template <typename T = float>
LocalTensor<T> BlockAt(uint32_t address) {
  return {TPosition::VECCALC, address, 32 / sizeof(T)};
}

SCENARIO(raw_pointer_writes_the_value_that_was_there) {
  const LocalTensor<float> x = BlockAt(0);
  for (int round = 0; round < 2; round++) {
    PadWithZeros(x);
    for (int i = 5; i < 8; i++) reinterpret_cast<float*>(x.GetPhyAddr())[i] = 0;
    PipeBarrier<PIPE_ALL>();
    DataCopy(Global<float>(16)[8 * round], x, 8);
  }
}

SCENARIO(reference_writes_the_value_that_was_there) {
  const LocalTensor<float> x = BlockAt(0);
  PadWithZeros(x);
  for (int i = 5; i < 8; i++) x(i) = 0;
  PipeBarrier<PIPE_ALL>();
  DataCopy(Global<float>(8), x, 8);
}

SCENARIO_ON(2, raw_pointer_writes_what_fresh_memory_holds) {
  const LocalTensor<uint8_t> x = BlockAt<uint8_t>(0);
  volatile uint8_t* first = reinterpret_cast<uint8_t*>(x.GetPhyAddr());
  *first = 0xCD;
  PipeBarrier<PIPE_ALL>();
  DataCopyPad(Global<uint8_t>(2)[GetBlockIdx()], x, {1, 1, 0, 0, 0});
}

SCENARIO(raw_write_leaves_other_buffers_undefined) {
  const LocalTensor<float> x = BlockAt(0), y = BlockAt(32);
  PadWithZeros(y);
  x(0) = y(7);
  DataCopy(Global<float>(8), y, 8);  // want uninitialized: in bytes [20,32)
}

SCENARIO(padding_after_a_raw_write_is_undefined) {
  const LocalTensor<float> x = BlockAt(0);
  x(7) = 1;
  PadWithZeros(x);
  DataCopy(Global<float>(8), x, 8);  // want uninitialized: in bytes [20,32)
}

template <typename T>
GlobalTensor<T> Unwritten(uint64_t count, OWNERS_SITE) {
  GlobalTensor<T> tensor;
  owners::Allocation* allocation = owners::AllocateGlobal(count * sizeof(T), "output", site);
  owners::MarkUndefined(allocation);
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(allocation->data), count);
  return tensor;
}

SCENARIO(exchange_defines_a_value) { AtomicExch(Unwritten<int32_t>(1).GetPhyAddr(0), 7); }

SCENARIO(addition_does_not) {
  AtomicAdd(Unwritten<int32_t>(1).GetPhyAddr(0), 7);  // want uninitialized
}

// Each output is an origin of undefined bytes, and a taint can name only 255.
SCENARIO(many_outputs_are_written_in_part) {
  for (int i = 0; i < 300; i++) Unwritten<int32_t>(2).SetValue(0, 1);
}
