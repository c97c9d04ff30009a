// What every simulated instruction does before it computes: say which bytes it touches.
//
//   Instruction add("Add", PIPE_V, site);
//   Elements operands[] = {{add.Read(a.Data(), {bytes}), 4}, {add.Read(b.Data(), {bytes}), 4}};
//   Bytes sum = add.Write(dst.Data(), {bytes});
//   FlowElements({sum, 4}, count, operands, 2);
//   ... compute through sum.As<float>() ...
#pragma once

#include "owners/core/memory.h"

namespace owners {

// Span is `repeats` groups of `blocks` runs of `size` bytes. Strides are in bytes, from start to start.
struct Span {
  uint64_t size;
  uint32_t blocks = 1;
  int64_t blockStride = 0;
  uint32_t repeats = 1;
  int64_t repeatStride = 0;
};

// How an instruction reaches memory. The device compiler's automatic synchronisation sees tensors
// but not raw pointers.
enum class Via : uint8_t { kTensor, kPointer };

// The compiler adds a check to each load and store through a pointer, ours included. While an Unwatched lives, those
// checks are off.
struct Unwatched {
  Unwatched();
  ~Unwatched();
  Unwatched(const Unwatched&) = delete;
};

// Instruction is one operation on one pipe. Its own accesses never race with each other.
class Instruction {
 public:
  // `name` is a literal: the vendor's name of the call.
  Instruction(const char* name, pipe_t pipe, Site site, Via via = Via::kTensor);
  ~Instruction();
  Instruction(const Instruction&) = delete;
  Instruction& operator=(const Instruction&) = delete;

  // Read and Write record an access, which the Go side checks for bounds and races. The
  // result stands for `pointer`, and is safe to use over the whole span until the instruction ends,
  // however wrong the address. A local pointer must be a multiple of `alignment`; GM is never checked
  // for more than 1. Write leaves taints alone: the caller sets them for every byte that it writes.
  // Call either as often as needed; runs that touch are merged.
  Bytes Read(const void* pointer, const Span& span, uint32_t alignment = kBlockBytes);
  Bytes Write(const void* pointer, const Span& span, uint32_t alignment = kBlockBytes);
  // ReadLoosely is Read for a load of whole fractals, of which a part may be padding. Bytes outside the buffer arrive
  // tainted, and are out-of-bounds only if they come to matter.
  Bytes ReadLoosely(const void* pointer, const Span& span, uint32_t alignment = kBlockBytes);
  // Accumulate is a GM write that does not race with others of its kind.
  Bytes Accumulate(const void* pointer, const Span& span);

  // Fetch copies `size` bytes out for a load that may overrun its buffer, as a register load does.
  // Bytes outside the buffer arrive tainted, and are out-of-bounds only if they come to matter.
  // Only the first 32 bytes count for races.
  void Fetch(Bytes to, const void* pointer, uint32_t size, uint32_t alignment = kBlockBytes);

  // Decide reports an undefined value that is about to steer the kernel. `use` is a literal that
  // completes "... is used as", such as "an index".
  void Decide(Taint taint, const char* use) const;

  const char* Name() const { return name_; }
  Site Where() const { return site_; }

 private:
  friend struct Accesses;
  Unwatched unwatched_;
  const char* name_;
  Site site_;
  pipe_t pipe_;
  Via via_;
  uint64_t serial_;
  // Where this instruction's entries begin in the core's list of unfinished accesses.
  uint32_t firstPending_;
};

// Release and Acquire order two pipes of one core: what `pipe` was given before the Release comes
// before what a pipe is given after an Acquire of the same token. Barrier orders one pipe with
// itself or, for PIPE_ALL, every pipe with every other.
void Release(pipe_t pipe, uint32_t token);
void Acquire(pipe_t pipe, uint32_t token);
void Barrier(pipe_t pipe);

// AlsoOrders records that a call which the vendor builds from several instructions waits inside itself, so
// that what `to` does afterwards follows all that `from` did before.
void AlsoOrders(pipe_t from, pipe_t to);

}  // namespace owners
