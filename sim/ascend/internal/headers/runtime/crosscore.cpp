// Barriers and signals between cores.
#include <stdlib.h>

#include "cores.h"
#include "owners/core/crosscore.h"
#include "tokens.h"
#include "trace.h"

namespace owners {
namespace {

enum class Purpose : uint8_t { kBarrier, kMixedBarrier, kSignal, kTurn };

// Meeting is one turn of a barrier or signal: it is complete once `expected` cores have arrived.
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

__thread uint32_t barriersPassed, mixedBarriersPassed, turnsAwaited, turnsPassed;

Meeting& Meet(Purpose purpose, uint64_t key, uint32_t turn, uint32_t expected) {
  Meeting*& bucket = meetings[(key * 61 + turn) % (sizeof meetings / sizeof *meetings)];
  for (Meeting* meeting = bucket; meeting; meeting = meeting->next) {
    if (meeting->purpose == purpose && meeting->key == key && meeting->turn == turn) return *meeting;
  }
  return *(bucket = new Meeting{purpose, key, turn, expected, 0, NewSharedToken(), bucket});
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

uint32_t NewSharedToken() { return nextToken++; }

void SyncCores(uint32_t cores, pipe_t finished, pipe_t waiting, Site site) {
  if (OnCubeCore()) return;
  CheckBarrierFlags(false, site);
  Meeting& meeting = Meet(Purpose::kBarrier, cores, barriersPassed++, cores);
  Arrive(meeting, finished);
  Leave(meeting, waiting, "SyncAll", site);
}

void SyncBothKinds(Site site) {
  CheckBarrierFlags(true, site);
  Meeting& meeting = Meet(Purpose::kMixedBarrier, 0, mixedBarriersPassed++, VectorCores() + CurrentLaunch().blocks);
  Arrive(meeting, PIPE_ALL);
  Leave(meeting, PIPE_ALL, "SyncAll", site);
}

void AwaitTurn(Site site) {
  if (OnCubeCore()) return;
  uint32_t round = turnsAwaited++;
  Barrier(PIPE_ALL);
  // The first core follows the last one's round before.
  if (CurrentCore() == 0 && round-- == 0) return;
  Leave(Meet(Purpose::kTurn, CurrentCore(), round, 1), PIPE_ALL, "WaitPreBlock", site);
}

void PassTurn() {
  if (OnCubeCore()) return;
  Barrier(PIPE_ALL);
  Arrive(Meet(Purpose::kTurn, (CurrentCore() + 1) % VectorCores(), turnsPassed++, 1), PIPE_ALL);
}

void PostSignal(int32_t core, int32_t id) {
  if (OnCubeCore()) return;
  Counter& counter = SignalCounter(core, id);
  Barrier(PIPE_ALL);
  Arrive(Meet(Purpose::kSignal, counter.key, counter.posts++, 1), PIPE_ALL);
}

void AwaitSignal(int32_t core, int32_t id, Site site) {
  if (OnCubeCore()) return;
  Counter& counter = SignalCounter(core, id);
  Barrier(PIPE_ALL);
  Leave(Meet(Purpose::kSignal, counter.key, counter.waits++, 1), PIPE_ALL, "IBWait", site);
}

}  // namespace owners
