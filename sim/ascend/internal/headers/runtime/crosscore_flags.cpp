// Flags between cores. Each core has a counter for each id, which goes up once all the cores that a mode joins have set
// the flag, and down when the core waits for it.
#include <deque>
#include <map>
#include <tuple>

#include "cores.h"
#include "owners/core/crosscore.h"
#include "tokens.h"
#include "trace.h"

namespace owners {
namespace {

constexpr uint32_t kFlagIDs = 16, kLargestCount = 15;
enum Mode : uint8_t { kAllOfAKind = 0, kVectorPair = 1, kCubeAndVectors = 2, kCubeAndOneVector = 4 };

// Round is one setting of a flag by each of the cores that must set it.
struct Round {
  uint32_t token, missing;
  uint8_t mode;
  Site site;
};

// Group is the cores that set a flag together: the mode, whether they are cube cores, the first of them, and the id.
using Group = std::tuple<uint8_t, bool, uint32_t, uint32_t>;
// Counter is whether its core is a cube core, the core's number, and the id. Mode 4 has ids of its own, after the
// others.
using Counter = std::tuple<bool, uint32_t, uint32_t>;

struct Flags {
  // These lack some of their cores.
  std::map<std::pair<Group, uint32_t>, Round> openRounds;
  std::map<std::pair<Group, uint32_t>, uint32_t> setsByCore;
  std::map<Counter, std::deque<Round>> counters;
}* flags;

Counter OwnCounter(uint8_t mode, uint32_t id) {
  return {OnCubeCore(), CurrentCore(), mode == kCubeAndOneVector ? kFlagIDs + id : id};
}

uint32_t IdIn(uint8_t mode, uint16_t id) {
  return id % (mode == kCubeAndOneVector && OnCubeCore() ? 2 * kFlagIDs : kFlagIDs);
}

void Raise(const Counter& counter, const Round& round, uint32_t id) {
  std::deque<Round>& pending = flags->counters[counter];
  if (pending.size() == kLargestCount) {
    Warning(Rule::kDeadlock, round.site,
            "CrossCoreSetFlag can set flag %u more than %u times before a wait, which overflows its counter", id,
            kLargestCount);
  }
  if (!pending.empty() && pending.back().mode != round.mode) {
    trace::Fault(Rule::kDeadlock, true, round.site, trace::Label("the flag was set here", pending.back().site),
                 "CrossCoreSetFlag uses flag %u in mode %u, before the wait for its use in mode %u", id, round.mode,
                 pending.back().mode);
  }
  pending.push_back(round);
}

// Team is the cores of one kind that set a flag together.
struct Team {
  uint32_t first, size;
};

Team TeamIn(uint8_t mode) {
  if (mode == kAllOfAKind) return {0, OnCubeCore() ? CurrentLaunch().blocks : VectorCores()};
  // Vector cores lie in pairs, also in a launch that has no cube cores.
  const uint32_t size = mode == kCubeAndOneVector || OnCubeCore() ? 1 : HasCubeCores() ? VectorCoresPerBlock() : 2;
  return {CurrentCore() / size * size, size};
}

void Deliver(const Round& round, uint32_t id) {
  const uint32_t block = CurrentBlock(), ratio = VectorCoresPerBlock();
  const auto raise = [&](bool cube, Team team, uint32_t counter) {
    for (uint32_t core = team.first; core < team.first + team.size; core++) Raise({cube, core, counter}, round, id);
  };
  if (round.mode == kAllOfAKind || round.mode == kVectorPair) {
    raise(OnCubeCore(), TeamIn(round.mode), id);
  } else if (round.mode == kCubeAndVectors) {
    OnCubeCore() ? raise(false, {block * ratio, ratio}, id) : raise(true, {block, 1}, id);
  } else if (!OnCubeCore()) {
    raise(true, {block, 1}, kFlagIDs + CurrentSubBlock() * kFlagIDs + id);
  } else if (id / kFlagIDs < ratio) {
    raise(false, {block * ratio + id / kFlagIDs, 1}, kFlagIDs + id % kFlagIDs);
  }
}

}  // namespace

void BeginCrossCoreFlags() { flags = new Flags; }

void SetCrossCoreFlag(uint8_t mode, pipe_t pipe, uint16_t given, Site site) {
  if (mode > kCubeAndVectors && (mode != kCubeAndOneVector || !OnAscend950())) {
    Fatal(Rule::kBuild, site, "CrossCoreSetFlag has no mode %u on this chip", mode);
  }
  const uint32_t id = IdIn(mode, given);
  const Team team = TeamIn(mode);
  const Group group = {mode, OnCubeCore(), team.first, id};
  const uint32_t turn = flags->setsByCore[{group, CurrentCore()}]++;
  const auto [open, fresh] = flags->openRounds.insert({{group, turn}, {0, team.size, mode, site}});
  Round& round = open->second;
  if (fresh) round.token = NewSharedToken();
  trace::Emit({trace::Kind::kRelease, pipe, true, 0, round.token});
  if (--round.missing > 0) return;
  Deliver(round, id);
  flags->openRounds.erase(open);
}

void WaitCrossCoreFlag(uint8_t mode, pipe_t pipe, uint16_t id, Site site) {
  // The 910B ignores the mode of a wait.
  if (!OnAscend950()) mode = kAllOfAKind;
  std::deque<Round>& pending = flags->counters[OwnCounter(mode, IdIn(mode, id))];
  const auto isSet = [](const void* counter) { return !static_cast<const std::deque<Round>*>(counter)->empty(); };
  Await(isSet, &pending, "CrossCoreWaitFlag", site);
  // Only the 950 can hold back a single pipe.
  trace::Emit({trace::Kind::kAcquire, OnAscend950() ? pipe : PIPE_S, true, 0, pending.front().token});
  pending.pop_front();
}

void CheckBarrierFlags(bool bothKinds, Site site) {
  for (uint32_t id = bothKinds ? 11 : 14; id <= (bothKinds ? 13 : 14); id++) {
    const std::deque<Round>& pending = flags->counters[OwnCounter(kAllOfAKind, id)];
    if (pending.empty()) continue;
    trace::Fault(Rule::kDeadlock, true, site, trace::Label("the flag was set here", pending.front().site),
                 "SyncAll uses flag %u inside itself, but the kernel has set that flag", id);
  }
}

void EndCrossCoreFlags(bool finished) {
  for (const auto& [counter, pending] : flags->counters) {
    if (!finished || pending.empty()) continue;
    Warning(Rule::kLeak, pending.back().site,
            "%s core %u never waits for this CrossCoreSetFlag, so the next kernel finds the flag set",
            std::get<0>(counter) ? "cube" : "vector", std::get<1>(counter));
  }
  delete flags;
}

}  // namespace owners
