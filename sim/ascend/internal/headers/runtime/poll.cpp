// A polling core must let the others run, and what it sees orders it after them.
#include "poll.h"

#include "cores.h"
#include "owners/core/system.h"
#include "tokens.h"
#include "trace.h"

namespace owners {
namespace {

// A core gives way after this many scalar polls of one address, or of any.
constexpr uint32_t kRepeatsPerTurn = 8, kPollsPerTurn = 4096;
// A copy is taken for a poll once it has run this often with no other copy in between.
constexpr uint32_t kCopiesToPoll = 256;

struct Range {
  uintptr_t low, high;
};
constexpr int kMaxPolled = 256;
Range polled[kMaxPolled];
int polledCount;

__thread bool cacheIsClean;
__thread const void* latestCopied;
__thread uint32_t copyRepeats;

Range RangeOf(const void* pointer, uint64_t size) {
  return {reinterpret_cast<uintptr_t>(pointer), reinterpret_cast<uintptr_t>(pointer) + size};
}

bool IsPolled(Range range) {
  for (int i = 0; i < polledCount; i++) {
    if (range.low < polled[i].high && polled[i].low < range.high) return true;
  }
  return false;
}

void Publish(pipe_t pipe) { trace::Emit({trace::Kind::kRelease, pipe, true, 0, kPollToken}); }
void Observe(pipe_t pipe) { trace::Emit({trace::Kind::kAcquire, pipe, true, 0, kPollToken}); }

// Signals that came before the poll was recognised were not published.
void PublishEveryCore() {
  for (uint32_t core = 0; core < VectorCores(); core++) {
    TraceCore(false, core);
    Publish(PIPE_ALL);
  }
  for (uint32_t core = 0; HasCubeCores() && core < CurrentLaunch().blocks; core++) {
    TraceCore(true, core);
    Publish(PIPE_ALL);
  }
  TraceCore(OnCubeCore(), CurrentCore());
}

void GiveWay(Site site) {
  bool asked = false;
  auto askedBefore = [](const void* context) {
    bool& before = *static_cast<bool*>(const_cast<void*>(context));
    return before || !(before = true);
  };
  Await(askedBefore, &asked, "a poll", site);
}

}  // namespace

void BeginPolls() { polledCount = 0; }

void CleanDataCache() {
  Barrier(PIPE_S);
  Publish(PIPE_S);
  cacheIsClean = true;
}

bool ScalarLoadPolls(const void* pointer, Site site) {
  static __thread const void* latest;
  static __thread uint32_t repeats, polls;
  if (!cacheIsClean || IsLocal(pointer)) return false;
  cacheIsClean = false;
  repeats = pointer == latest ? repeats + 1 : 1;
  latest = pointer;
  if (++polls % kPollsPerTurn == 0 || repeats % kRepeatsPerTurn == 0) GiveWay(site);
  Observe(PIPE_S);
  return true;
}

bool CopyInPolls(const void* pointer, uint64_t size, Site site) {
  copyRepeats = pointer == latestCopied ? copyRepeats + 1 : 1;
  latestCopied = pointer;
  Range range = RangeOf(pointer, size);
  if (!IsPolled(range)) {
    if (copyRepeats < kCopiesToPoll || OnCubeCore() || (VectorCores() == 1 && !HasCubeCores())) return false;
    if (polledCount == kMaxPolled) Unsupported("polling of over 256 places in global memory", site);
    polled[polledCount++] = range;
    PublishEveryCore();
  }
  if (copyRepeats % kRepeatsPerTurn == 0) GiveWay(site);
  Observe(PIPE_MTE2);
  return true;
}

Signalling::Signalling(const void* pointer, uint64_t size, pipe_t pipe)
    : pipe_(pipe), polled_(IsPolled(RangeOf(pointer, size))) {
  latestCopied = nullptr;
  if (polled_) Observe(pipe);
}

Signalling::~Signalling() {
  if (polled_) Publish(pipe_);
}

}  // namespace owners
