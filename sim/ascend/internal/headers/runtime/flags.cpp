// Flags, event ids and locks within one core.
#include "cores.h"
#include "owners/core/pipe.h"
#include "owners/core/transfer.h"
#include "tokens.h"
#include "trace.h"

namespace owners {
namespace {

constexpr int kPipes = 8, kEventIDs = 8, kMutexes = 32, kUserMutexes = 28;
constexpr const char* kPipeNames[kPipes] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "ALL", "FIX"};
// Sets that outnumber waits by more than this share tokens.
constexpr uint32_t kTokensPerFlag = 8;

struct Flag {
  uint32_t sets = 0, waits = 0;
  // The earliest call that has no partner yet.
  Site unpaired = Site::Nowhere();
  // A TPipe has set the flag, and waits for it at its end. A kernel may borrow it in between.
  enum { kPlain, kPreset, kBorrowed } loan = kPlain;
};

__thread Flag flags[kPipes][kPipes][kEventIDs];
__thread uint8_t takenEventIDs[kPipes * kPipes];
__thread uint32_t takenMutexes;

struct Lock {
  // Nowhere, while the lock is free.
  Site takenAt = Site::Nowhere();
  pipe_t pipe = PIPE_S;
};
__thread Lock locks[kMutexes];

Flag& FlagOf(pipe_t from, pipe_t to, int32_t id, Site site) {
  if (id < 0 || id >= kEventIDs) Fatal(Rule::kDeadlock, site, "event id %d does not exist; ids go from 0 to 7", id);
  return flags[from][to][id];
}

uint32_t Token(const Flag& flag, uint32_t turn) {
  return kFlagTokens + (&flag - &flags[0][0][0]) * kTokensPerFlag + turn % kTokensPerFlag;
}

// The device skips a flag for a pipe that the core does not have.
bool CoreHas(pipe_t pipe) {
  return OnCubeCore() ? pipe != PIPE_V : pipe != PIPE_M && pipe != PIPE_MTE1 && pipe != PIPE_FIX;
}

void ReportUnset(int from, int to, int id, Site site) {
  Error(Rule::kDeadlock, site, "WaitFlag<%s_%s>(%d) waits for a flag that nobody sets", kPipeNames[from],
        kPipeNames[to], id);
}

Lock& LockOf(uint8_t id, Site site) {
  if (id >= kMutexes)
    Fatal(Rule::kDeadlock, site, "mutex %u does not exist; ids go from 0 to %d", id, kUserMutexes - 1);
  return locks[id];
}

}  // namespace

void Release(pipe_t pipe, uint32_t token) { trace::Emit({trace::Kind::kRelease, pipe, false, 0, token}); }
void Acquire(pipe_t pipe, uint32_t token) { trace::Emit({trace::Kind::kAcquire, pipe, false, 0, token}); }
void Barrier(pipe_t pipe) { trace::Emit({trace::Kind::kBarrier, pipe}); }

void AlsoOrders(pipe_t from, pipe_t to) {
  Release(from, kInnerWaitTokens + from);
  Acquire(to, kInnerWaitTokens + from);
}

void SetFlag(pipe_t from, pipe_t to, int32_t id, Site site) {
  if (!CoreHas(from) || !CoreHas(to)) return;
  Flag& flag = FlagOf(from, to, id, site);
  if (flag.sets > flag.waits) {
    trace::Fault(Rule::kDeadlock, true, site, trace::Label("the flag was set here", flag.unpaired),
                 "SetFlag<%s_%s>(%d) sets a flag that is already set, which can hang the device", kPipeNames[from],
                 kPipeNames[to], id);
  }
  if (flag.sets == flag.waits) flag.unpaired = site;
  Release(from, Token(flag, flag.sets));
  // A pipe other than S may be told to wait before the flag's setter is issued.
  if (flag.sets < flag.waits) Acquire(to, Token(flag, flag.sets));
  flag.sets++;
}

void WaitFlag(pipe_t from, pipe_t to, int32_t id, Site site) {
  if (!CoreHas(from) || !CoreHas(to)) return;
  Flag& flag = FlagOf(from, to, id, site);
  if (flag.waits < flag.sets) {
    Acquire(to, Token(flag, flag.waits));
  } else if (flag.loan == Flag::kPreset) {
    flag.loan = Flag::kBorrowed;
    flag.unpaired = site;
    return;
  } else if (to == PIPE_S) {
    ReportUnset(from, to, id, site);
    AbandonLaunch();
  } else if (flag.waits == flag.sets) {
    flag.unpaired = site;
  }
  flag.waits++;
}

void EndFlags() {
  bool hangs = false;
  for (int event = 0; event < kPipes * kPipes; event++) {
    for (int id = 0, from = event / kPipes, to = event % kPipes; id < kEventIDs; id++) {
      const Flag& flag = flags[from][to][id];
      const uint32_t waits = flag.waits + (flag.loan == Flag::kBorrowed);
      if (waits > flag.sets) {
        ReportUnset(from, to, id, flag.unpaired);
        hangs = true;
      } else if (flag.sets > waits) {
        Warning(Rule::kLeak, flag.unpaired,
                "nobody waits for SetFlag<%s_%s>(%d), so the next kernel finds the flag set", kPipeNames[from],
                kPipeNames[to], id);
      }
    }
  }
  if (hangs) AbandonLaunch();
}

int8_t FindEventID(AscendC::HardEvent event, bool take, Site site) {
  int index = static_cast<int>(event);
  int id = __builtin_ctz(~uint32_t{takenEventIDs[index]});
  if (id == kEventIDs) {
    Fatal(Rule::kDeadlock, site, "all 8 event ids of %s_%s are taken", kPipeNames[index / kPipes],
          kPipeNames[index % kPipes]);
  }
  if (take) takenEventIDs[index] |= 1 << id;
  return id;
}

void ReleaseEventID(AscendC::HardEvent event, int8_t id) {
  takenEventIDs[static_cast<int>(event)] &= ~(1u << (id & 31));
}

void ResetCore() {
  for (uint8_t& taken : takenEventIDs) taken = 0;
  CopySettings().atomic = Atomic::kNone;
}

void PresetCubeFlags() {
  for (int id = 0; OnCubeCore() && id < 3; id++) {
    FindEventID(AscendC::HardEvent::M_MTE1, true, Site::Nowhere());
    Flag& flag = flags[PIPE_M][PIPE_MTE1][id];
    if (flag.loan == Flag::kPlain) flag.loan = Flag::kPreset;
  }
}

uint8_t AllocMutex(Site site) {
  int id = __builtin_ctz(~takenMutexes);
  if (id == kUserMutexes) Fatal(Rule::kDeadlock, site, "all %d mutex ids are taken", kUserMutexes);
  takenMutexes |= 1u << id;
  return id;
}

void ReleaseMutex(uint8_t id) { takenMutexes &= ~(1u << id % kMutexes); }

void LockMutex(pipe_t pipe, uint8_t id, Site site) {
  Lock& lock = LockOf(id, site);
  if (lock.takenAt.Known()) {
    trace::Fault(Rule::kDeadlock, false, site, trace::Label("the mutex was locked here", lock.takenAt),
                 "%s locks mutex %u, which %s has not unlocked", kPipeNames[pipe], id, kPipeNames[lock.pipe]);
    AbandonLaunch();
  }
  lock = {site, pipe};
  Acquire(pipe, kMutexTokens + id);
}

void UnlockMutex(pipe_t pipe, uint8_t id, Site site) {
  Lock& lock = LockOf(id, site);
  if (!lock.takenAt.Known() || lock.pipe != pipe)
    Error(Rule::kDeadlock, site, "%s unlocks mutex %u, which it does not hold", kPipeNames[pipe], id);
  lock = {};
  Release(pipe, kMutexTokens + id);
}

}  // namespace owners
