// Barriers, flags and signals between cores.
#include <stdlib.h>

#include "cores.h"
#include "owners/core/crosscore.h"
#include "tokens.h"
#include "trace.h"

namespace owners {
namespace {

constexpr int kFlagIDs = 16;

enum class Purpose : uint8_t { kBarrier, kFlag, kSignal, kTurn };

// Meeting is one turn of a barrier, flag or signal: it is complete once `expected` cores have arrived.
struct Meeting {
  Purpose purpose;
  uint64_t key;
  uint32_t turn, expected, arrived, token;
  Meeting* next;
};

Meeting* meetings[1 << 10];
uint32_t nextToken;

// Counter counts the posts and waits of one signal.
struct Counter {
  uint64_t key;
  uint32_t posts, waits;
  Counter* next;
};
Counter* counters = nullptr;

__thread uint32_t barriersPassed, turnsAwaited, turnsPassed;
__thread struct {
  uint32_t sets, waits;
  uint8_t mode;
} crossFlags[kFlagIDs];

Meeting& Meet(Purpose purpose, uint64_t key, uint32_t turn, uint32_t expected) {
  Meeting*& bucket = meetings[(key * 61 + turn) % (sizeof meetings / sizeof *meetings)];
  for (Meeting* meeting = bucket; meeting; meeting = meeting->next) {
    if (meeting->purpose == purpose && meeting->key == key && meeting->turn == turn) return *meeting;
  }
  return *(bucket = new Meeting{purpose, key, turn, expected, 0, nextToken++, bucket});
}

void Arrive(Meeting& meeting, pipe_t pipe) {
  trace::Emit({trace::Kind::kRelease, pipe, true, 0, meeting.token});
  meeting.arrived++;
}

void Leave(const Meeting& meeting, pipe_t pipe, const char* what, Site site) {
  auto complete = [](const void* context) {
    const Meeting* awaited = static_cast<const Meeting*>(context);
    return awaited->arrived >= awaited->expected;
  };
  Await(complete, &meeting, what, site);
  trace::Emit({trace::Kind::kAcquire, pipe, true, 0, meeting.token});
}

// Mode 0 joins every vector core, and mode 1 the two of a block.
Meeting& FlagMeeting(uint16_t id, uint32_t turn) {
  bool pair = crossFlags[id].mode == 1;
  uint64_t group = pair ? CurrentCore() / 2 + 1 : 0;
  return Meet(Purpose::kFlag, group * kFlagIDs + id, turn, pair ? 2 : VectorCores());
}

Counter& SignalCounter(int32_t core, int32_t id) {
  uint64_t key = uint64_t{static_cast<uint32_t>(core)} << 32 | static_cast<uint32_t>(id);
  for (Counter* counter = counters; counter; counter = counter->next) {
    if (counter->key == key) return *counter;
  }
  return *(counters = new Counter{key, 0, 0, counters});
}

template <typename Node>
void Clear(Node*& list) {
  while (Node* node = list) {
    list = node->next;
    delete node;
  }
}

}  // namespace

void BeginCrossCore() {
  for (Meeting*& bucket : meetings) Clear(bucket);
  Clear(counters);
  nextToken = kMeetingTokens;
}

void SyncCores(uint32_t cores, pipe_t finished, pipe_t waiting, Site site) {
  Meeting& meeting = Meet(Purpose::kBarrier, cores, barriersPassed++, cores);
  Arrive(meeting, finished);
  Leave(meeting, waiting, "SyncAll", site);
}

void SetCrossCoreFlag(uint8_t mode, pipe_t pipe, uint16_t id, Site site) {
  if (mode > 1) Unsupported("CrossCoreSetFlag with a cube core", site);
  id %= kFlagIDs;
  crossFlags[id].mode = mode;
  Arrive(FlagMeeting(id, crossFlags[id].sets++), pipe);
}

void WaitCrossCoreFlag(pipe_t pipe, uint16_t id, Site site) {
  id %= kFlagIDs;
  // Vector cores that join a flag all set it. One that this core never set can only be a cube core's.
  if (crossFlags[id].sets == 0) Unsupported("CrossCoreWaitFlag with a cube core", site);
  // Only the 950 can hold back a single pipe.
  Leave(FlagMeeting(id, crossFlags[id].waits++), OnAscend950() ? pipe : PIPE_S, "CrossCoreWaitFlag", site);
}

void AwaitTurn(Site site) {
  uint32_t round = turnsAwaited++;
  Barrier(PIPE_ALL);
  // The first core follows the last one's round before.
  if (CurrentCore() == 0 && round-- == 0) return;
  Leave(Meet(Purpose::kTurn, CurrentCore(), round, 1), PIPE_ALL, "WaitPreBlock", site);
}

void PassTurn() {
  Barrier(PIPE_ALL);
  Arrive(Meet(Purpose::kTurn, (CurrentCore() + 1) % VectorCores(), turnsPassed++, 1), PIPE_ALL);
}

void PostSignal(int32_t core, int32_t id) {
  Counter& counter = SignalCounter(core, id);
  Barrier(PIPE_ALL);
  Arrive(Meet(Purpose::kSignal, counter.key, counter.posts++, 1), PIPE_ALL);
}

void AwaitSignal(int32_t core, int32_t id, Site site) {
  Counter& counter = SignalCounter(core, id);
  Barrier(PIPE_ALL);
  Leave(Meet(Purpose::kSignal, counter.key, counter.waits++, 1), PIPE_ALL, "IBWait", site);
}

}  // namespace owners
