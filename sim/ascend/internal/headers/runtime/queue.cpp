// Queues and the pools that their buffers come from. Misuse does here what it does on the device.
#include "cores.h"
#include "owners/core/pipe.h"
#include "regions.h"
#include "tokens.h"
#include "trace.h"

namespace owners {

struct QueueBuffer {
  enum State : uint8_t { kUnused, kFree, kHeld, kQueued } state = kUnused;
  const Pool* pool = nullptr;
  uint8_t* data = nullptr;
  uint32_t size = 0;
  // Its number in the trace.
  uint32_t number = 0;
  pipe_t producer = PIPE_S;
  AscendC::TTagType tag = 0;
  bool everFreed = false;
  // The latest AllocTensor or, once it is free again, FreeTensor.
  Site latestUse = Site::Nowhere();
  AscendC::TPosition position = AscendC::TPosition::MAX;
};

namespace {

constexpr uint32_t kMaxBuffers = 1024;
// These are the limits of both chips.
constexpr uint32_t kBuffersOfAPipe = 64, kHeldAtOnePosition = 8;

__thread QueueBuffer table[kMaxBuffers];
__thread uint32_t tableUsed;
// For each local buffer that is free after FreeTensor, its place in the table plus one.
__thread uint16_t freed[kMaxLocalBuffers];

// On the 950 a buffer has one lock that every hand-over takes in turn. Elsewhere each direction has a flag.
uint32_t Token(const QueueBuffer& buffer, bool forward) {
  return kQueueTokens + (&buffer - table) * 2 + (forward && !OnAscend950());
}

void Take(const QueueBuffer& buffer, pipe_t pipe, bool forward) {
  Acquire(pipe, Token(buffer, forward));
  if (OnAscend950()) Release(pipe, Token(buffer, forward));
}

void Mark(QueueBuffer& buffer, QueueBuffer::State state, Site site) {
  buffer.state = state;
  buffer.latestUse = site;
  // Buffers that share number 0 cannot be told apart.
  if (buffer.number != 0) freed[buffer.number] = state == QueueBuffer::kFree ? &buffer - table + 1 : 0;
}

LocalView ViewOf(const Queue& queue, QueueBuffer& buffer) {
  return {buffer.data, buffer.size, queue.position, &buffer};
}

QueueBuffer* Reserve(uint32_t count, Site site) {
  for (uint32_t end = 0, run = 0; end < kMaxBuffers;) {
    run = table[end++].state == QueueBuffer::kUnused ? run + 1 : 0;
    if (run < count) continue;
    if (end > tableUsed) tableUsed = end;
    return table + end - count;
  }
  Fatal(Rule::kQueueMisuse, site, "InitBuffer has made %u buffers with no Reset; the device keeps 64", kMaxBuffers);
}

template <typename Test>
uint32_t Count(Test test) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < tableUsed; i++) count += test(table[i]);
  return count;
}

// BufferOf returns null, having said so, for a tensor that no queue gave out.
QueueBuffer* BufferOf(const Queue& queue, const LocalView& tensor, const char* call, Site site) {
  if (!tensor.buffer) {
    Error(Rule::kQueueMisuse, site, "%s is given a tensor that no queue allocated", call);
  } else if (tensor.buffer < queue.buffers || tensor.buffer >= queue.buffers + queue.bufferCount) {
    Warning(Rule::kQueueMisuse, site, "%s is given a tensor of another queue or buffer", call);
  }
  return tensor.buffer;
}

void Retire(QueueBuffer& buffer) {
  if (buffer.state > QueueBuffer::kFree && buffer.latestUse.Known()) {
    Warning(Rule::kLeak, buffer.latestUse, "the buffer that AllocTensor takes here is never freed");
  }
  buffer.state = QueueBuffer::kUnused;
  freed[buffer.number] = 0;
}

}  // namespace

LocalView Queue::Alloc(Site site) {
  if (bufferCount == 0) Fatal(Rule::kQueueMisuse, site, "AllocTensor on a queue that InitBuffer has given no buffers");
  for (int32_t tried = 0; tried < bufferCount; tried++) {
    QueueBuffer& buffer = buffers[cursor];
    cursor = (cursor + 1) % bufferCount;
    if (buffer.state > QueueBuffer::kFree) continue;
    Mark(buffer, QueueBuffer::kHeld, site);
    buffer.position = position;
    const uint32_t held =
        Count([&](const QueueBuffer& b) { return b.state > QueueBuffer::kFree && b.position == position; });
    if (held > kHeldAtOnePosition) {
      Warning(Rule::kQueueMisuse, site,
              "AllocTensor makes %u tensors of one position at once; the documented limit is %u", held,
              kHeldAtOnePosition);
    }
    Take(buffer, producer, false);
    return ViewOf(*this, buffer);
  }
  trace::Fault(Rule::kDeadlock, false, site,
               trace::Label("a buffer that is still held was taken here", buffers[cursor].latestUse),
               "AllocTensor waits for ever: the queue has %d buffer%s, and none is free", bufferCount,
               bufferCount == 1 ? "" : "s");
  AbandonLaunch();
}

void Queue::EnQue(const LocalView& tensor, pipe_t from, Site site) {
  QueueBuffer* buffer = BufferOf(*this, tensor, "EnQue", site);
  if (!buffer) return;
  if (buffer->state == QueueBuffer::kFree && buffer->everFreed) {
    Warning(Rule::kQueueMisuse, site, "EnQue of a tensor that has been freed");
  } else if (buffer->state == QueueBuffer::kHeld) {
    buffer->state = QueueBuffer::kQueued;
  }
  Release(from, Token(*buffer, true));
  if (depth == 0) return;
  // A buffer that was freed, or that is queued again, loses nothing when its slot is overwritten.
  QueueBuffer* replaced = ring[tail];
  if (queued >= depth) {
    bool loses = replaced && replaced != buffer && replaced->state == QueueBuffer::kQueued;
    trace::Fault(Rule::kQueueMisuse, !loses, site, 0,
                 "EnQue on a full queue of depth %d overwrites a tensor that nobody dequeued", depth);
  }
  ring[tail] = buffer;
  tail = (tail + 1) % depth;
  queued++;
}

LocalView Queue::DeQue(pipe_t to, Site site) {
  QueueBuffer* buffer = ring[head];
  if (!buffer) Fatal(Rule::kQueueMisuse, site, "DeQue on an empty queue returns a tensor that was never enqueued");
  if (queued <= 0 && depth > 1) {
    Error(Rule::kQueueMisuse, site,
          "DeQue on an empty queue of depth %d returns a stale tensor, and puts the queue out of step", depth);
  } else if (queued <= 0 && buffer->state != QueueBuffer::kQueued) {
    Warning(Rule::kQueueMisuse, site, "DeQue on an empty queue returns the last tensor again");
  }
  head = (head + 1) % depth;
  queued--;
  if (buffer->state == QueueBuffer::kQueued) buffer->state = QueueBuffer::kHeld;
  Take(*buffer, to, true);
  return ViewOf(*this, *buffer);
}

void Queue::DeQueInPlace(const LocalView& tensor, Site site) {
  QueueBuffer* buffer = BufferOf(*this, tensor, "DeQue", site);
  if (!buffer) return;
  if (buffer->state != QueueBuffer::kQueued) {
    trace::Fault(Rule::kQueueMisuse, OnAscend950(), site, 0, "DeQue of a tensor that is not enqueued");
  } else {
    buffer->state = QueueBuffer::kHeld;
  }
  Take(*buffer, consumer, true);
}

void Queue::Free(const LocalView& tensor, Site site) {
  QueueBuffer* buffer = BufferOf(*this, tensor, "FreeTensor", site);
  if (!buffer) return;
  if (buffer->state == QueueBuffer::kFree && buffer->everFreed) {
    bool harmless = OnAscend950();
    trace::Fault(Rule::kQueueMisuse, harmless, site, trace::Label("it was freed here", buffer->latestUse),
                 "FreeTensor of a tensor that is already free%s", harmless ? "" : " loses one of the 8 event ids");
  }
  buffer->everFreed = true;
  Mark(*buffer, QueueBuffer::kFree, site);
  Release(consumer, Token(*buffer, false));
}

bool Queue::HasIdleBuffer() const {
  for (int32_t i = 0; i < bufferCount; i++) {
    if (buffers[i].state == QueueBuffer::kFree) return true;
  }
  return false;
}

void Queue::AwaitFreed() {
  for (int32_t i = 0; i < bufferCount; i++) Acquire(producer, Token(buffers[i], false));
}

LocalView WholeBuffer(const Queue& buffer) { return buffer.buffers ? ViewOf(buffer, *buffer.buffers) : LocalView{}; }

// As on the device, a slice is only a view: accesses are checked against the whole buffer.
LocalView Slice(const Queue& buffer, uint32_t offset, uint32_t size, Site site) {
  LocalView view = WholeBuffer(buffer);
  if (view.data && uint64_t{offset} + size > view.size) {
    Warning(Rule::kOutOfBounds, site, "the tensor covers bytes [%u,%llu) of a %u-byte TBuf", offset,
            static_cast<unsigned long long>(offset) + size, view.size);
  }
  view.data += offset;
  view.size = size;
  return view;
}

AscendC::TTagType& UserTag(const LocalView& view) {
  static __thread AscendC::TTagType unowned;
  return view.buffer ? view.buffer->tag : unowned;
}

void CheckNotFreed(uint32_t number, const Instruction& instruction) {
  if (freed[number] == 0) return;
  trace::Fault(Rule::kQueueMisuse, true, instruction.Where(),
               trace::Label("it was freed here", table[freed[number] - 1].latestUse),
               "%s uses a tensor after FreeTensor", instruction.Name());
}

Pool WholeMemory(Space space) { return {space, 0, 0, Capacity(space)}; }

void Pool::InitQueue(Queue& queue, uint32_t count, uint32_t size, Site site) {
  size = RoundUp(size);
  queue = {queue.position,
           queue.producer,
           queue.consumer,
           queue.depth,
           queue.shared,
           Reserve(count, site),
           static_cast<int32_t>(count)};
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t address =
        queue.position == AscendC::TPosition::TSCM ? CarveShared(size, queue.shared, site) : Carve(size, site).start;
    uint8_t* data = PlaceLocal(queue.position, address, size, "InitBuffer", site);
    Region region;
    uint32_t number = FindLocalRegion(data, region) ? region.buffer : 0;
    queue.buffers[i] = {QueueBuffer::kFree, this, data, size, number, queue.producer, -1};
  }
  const uint32_t made = Count([&](const QueueBuffer& b) { return b.state != QueueBuffer::kUnused && b.pool == this; });
  if (made > kBuffersOfAPipe) {
    Error(Rule::kQueueMisuse, site, "a TPipe has at most %u buffers, and this makes %u", kBuffersOfAPipe, made);
  }
}

// Each vector core of a block gets a buffer of its own, unless all have the same.
uint32_t Pool::CarveShared(uint32_t size, bool forAllCores, Site site) {
  const uint32_t copies = forAllCores || OnCubeCore() ? 1 : VectorCoresPerBlock();
  if (uint64_t{next} + uint64_t{copies} * size > end) return Carve(copies * size, site).start;
  end -= copies * size;
  return end + CurrentSubBlock() % copies * size;
}

Pool Pool::Carve(uint32_t size, Site site) {
  size = RoundUp(size);
  if (space != Space::kGM && uint64_t{next} + size > end) {
    Error(Rule::kOutOfBounds, site, "the buffers so far need %llu bytes, but %s has %u",
          static_cast<unsigned long long>(next - start) + size,
          end - start == Capacity(space) ? NameOf(space) : "their pool", end - start);
  }
  next += size;
  return {space, next - size, next - size, next};
}

Pool SharedPool(const Pool& other, uint32_t size, Site site) {
  const Pool shared = {other.space, other.start, other.start, other.end};
  // `size` has to fit. Buffers beyond it harm nothing while they stay within the bytes that are shared.
  Pool(shared).Carve(size, site);
  return shared;
}

void Allocator::Clear() {
  for (QueueBuffer* buffer = table; buffer < table + tableUsed; buffer++) {
    if (buffer->state == QueueBuffer::kUnused || buffer->pool < pools_ || buffer->pool >= pools_ + kSpaces) continue;
    if (buffer->everFreed) Acquire(buffer->producer, Token(*buffer, false));
    Retire(*buffer);
  }
  // The 950 hands the old buffers' locks to the new ones, in an order that is not modelled.
  if (OnAscend950()) Barrier(PIPE_ALL);
  for (Pool& pool : pools_) pool.next = pool.start;
}

LocalView StackBuffer(const Pool& pool, Site site) {
  uint32_t end = UsableUB(CurrentChip()), size = pool.next < end ? end - pool.next : 0;
  return {DeclareLocal(pool.next, size, "PopStackBuffer", site), size, AscendC::TPosition::VECCALC};
}

void EndQueues() {
  for (QueueBuffer* buffer = table; buffer < table + tableUsed; buffer++) Retire(*buffer);
}

}  // namespace owners
