// TQue, TQueBind and TBuf: buffers, and the hand-over of them from one pipe to the next.
#pragma once

#include "owners/core/sync.h"
#include "owners/core/tensor.h"

namespace owners {

struct QueueBuffer;

// Queue is a TQueBind without its template arguments. Like the device's, a copy shares the buffers
// but counts for itself.
struct Queue {
  static constexpr int kMaxDepth = 64;

  AscendC::TPosition position;
  pipe_t producer, consumer;
  // Depth 0 has no ring: tensors are passed in place.
  int32_t depth;
  // Whether the vector cores of a block have the same buffers in TSCM.
  bool shared = false;
  QueueBuffer* buffers = nullptr;
  int32_t bufferCount = 0, cursor = 0;
  // `queued` goes below zero when more is taken than was put in.
  int32_t head = 0, tail = 0, queued = 0;
  QueueBuffer* ring[kMaxDepth] = {};

  LocalView Alloc(Site site);
  void EnQue(const LocalView& tensor, pipe_t from, Site site);
  LocalView DeQue(pipe_t to, Site site);
  void DeQueInPlace(const LocalView& tensor, Site site);
  void Free(const LocalView& tensor, Site site);
  bool HasIdleBuffer() const;
  void AwaitFreed();
};

// Slice returns `size` bytes of a TBuf from `offset`; WholeBuffer returns all of it.
LocalView WholeBuffer(const Queue& buffer);
LocalView Slice(const Queue& buffer, uint32_t offset, uint32_t size, Site site);

// PipeAt returns the pipe that works at one end of a hand-over, given the other end.
constexpr pipe_t PipeAt(AscendC::TPosition end, AscendC::TPosition other) {
  using AscendC::TPosition;
  switch (end) {
    case TPosition::GM:
      return other == TPosition::VECIN ? PIPE_MTE2 : PIPE_MTE3;
    case TPosition::VECIN:
      return other == TPosition::GM ? PIPE_V : PIPE_MTE2;
    case TPosition::VECOUT:
      return other == TPosition::GM ? PIPE_V : PIPE_MTE3;
    default:
      return PIPE_V;
  }
}

constexpr Queue QueueBetween(AscendC::TPosition from, AscendC::TPosition to, int32_t depth) {
  const Space source = SpaceAt(from), target = SpaceAt(to);
  switch (target) {
    case Space::kL1:
      return {to, source == Space::kUB ? PIPE_MTE3 : source == Space::kL0C ? PIPE_FIX : PIPE_MTE2, PIPE_MTE1, depth};
    case Space::kL0A:
    case Space::kL0B:
    case Space::kBiasTable:
      return {to, from == AscendC::TPosition::GM ? PIPE_MTE2 : PIPE_MTE1, PIPE_M, depth};
    case Space::kFixpipeBuffer:
      return {to, PIPE_FIX, PIPE_FIX, depth};
    default:
      break;
  }
  if (source == Space::kL0C) return {from, PIPE_M, PIPE_FIX, depth};
  if (source == Space::kL1 && to == AscendC::TPosition::GM) return {from, PIPE_MTE2, PIPE_MTE3, depth};
  if (from == AscendC::TPosition::GM) return {to, PIPE_MTE2, PIPE_V, depth};
  if (to == AscendC::TPosition::GM) return {from, PIPE_V, PIPE_MTE3, depth};
  // A queue with UB at both ends passes data straight from the copy in to the copy out.
  return {to, PIPE_MTE2, PIPE_MTE3, depth};
}

}  // namespace owners

namespace AscendC {

using TBufHandle = LocalTensor<uint8_t>;

struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind {
  static_assert(depth >= 0 && depth <= owners::Queue::kMaxDepth, "a queue's depth is from 0 to 64");

 public:
  template <typename T>
  LocalTensor<T> AllocTensor(OWNERS_SITE) {
    return LocalTensor<T>(queue_.Alloc(site));
  }
  template <typename T>
  void AllocTensor(LocalTensor<T>& tensor, OWNERS_SITE) {
    tensor = AllocTensor<T>(site);
  }
  template <typename T>
  void FreeTensor(LocalTensor<T>& tensor, OWNERS_SITE) {
    queue_.Free(tensor.View(), site);
  }

  template <typename T>
  bool EnQue(const LocalTensor<T>& tensor, OWNERS_SITE) {
    queue_.EnQue(tensor.View(), queue_.producer, site);
    return true;
  }
  template <TPosition from, TPosition to, typename T>
  bool EnQue(const LocalTensor<T>& tensor, OWNERS_SITE) {
    queue_.EnQue(tensor.View(), owners::PipeAt(from, to), site);
    return true;
  }

  template <typename T>
  LocalTensor<T> DeQue(OWNERS_SITE) {
    return LocalTensor<T>(queue_.DeQue(queue_.consumer, site));
  }
  template <TPosition from, TPosition to, typename T>
  LocalTensor<T> DeQue(OWNERS_SITE) {
    return LocalTensor<T>(queue_.DeQue(owners::PipeAt(to, from), site));
  }
  template <typename T>
  void DeQue(LocalTensor<T>& tensor, OWNERS_SITE) {
    queue_.DeQueInPlace(tensor.View(), site);
  }

  // The untyped forms pass a handle, which is a tensor of bytes here.
  TBufHandle DeQue(OWNERS_SITE) { return DeQue<uint8_t>(site); }
  void FreeBuffer(TBufHandle buffer, OWNERS_SITE) { FreeTensor(buffer, site); }

  // The device counts in eight bits.
  int32_t GetTensorCountInQue() const { return static_cast<uint8_t>(queue_.queued); }
  bool VacantInQue() const { return GetTensorCountInQue() < depth; }
  bool HasTensorInQue() const { return GetTensorCountInQue() != 0; }
  bool HasIdleBuffer() const { return queue_.HasIdleBuffer(); }
  void FreeAllEvent() { queue_.AwaitFreed(); }

  // State is for the simulator's own allocators.
  owners::Queue& State() { return queue_; }

 private:
  owners::Queue queue_ = [] {
    owners::Queue queue = owners::QueueBetween(src, dst, depth);
    if constexpr (std::is_pointer_v<decltype(mask)>) {
      queue.shared = mask->scmBlockGroup;
    } else {
      queue.shared = mask & 4;
    }
    return queue;
  }();
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<pos == TPosition::VECIN ? TPosition::GM : pos,
                             pos == TPosition::VECOUT ? TPosition::GM : pos, depth, mask> {};

template <TPosition pos, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

template <TPosition pos = TPosition::LCM>
class TBuf {
 public:
  template <typename T>
  LocalTensor<T> Get() const {
    return LocalTensor<T>(owners::WholeBuffer(queue_));
  }
  template <typename T>
  LocalTensor<T> Get(uint32_t count, OWNERS_SITE) const {
    return GetWithOffset<T>(count, 0, site);
  }
  template <typename T>
  LocalTensor<T> GetWithOffset(uint32_t count, uint32_t offset, OWNERS_SITE) const {
    return LocalTensor<T>(owners::Slice(queue_, offset, owners::BytesOf<T>(count), site));
  }

  TBuffAddr GetBufferAddr(TBufHandle) const { return owners::WholeBuffer(queue_); }

  // A TBuf answers to a queue's calls, so that generic code takes either. They order nothing.
  template <typename T>
  LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }
  template <typename T>
  LocalTensor<T> DeQue() const {
    return Get<T>();
  }
  template <typename T>
  void EnQue(const LocalTensor<T>&) const {}
  template <typename T>
  void FreeTensor(LocalTensor<T>&) const {}

  // State is for the simulator's own allocators.
  owners::Queue& State() { return queue_; }

 private:
  owners::Queue queue_ = owners::QueueBetween(pos, pos, 0);
};

}  // namespace AscendC
