// Flags, barriers and locks: what orders the pipes of one core.
#pragma once

#include "owners/core/instruction.h"

enum event_t : int32_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace owners {

void SetFlag(pipe_t from, pipe_t to, int32_t id, Site site);
void WaitFlag(pipe_t from, pipe_t to, int32_t id, Site site);

uint8_t AllocMutex(Site site);
void ReleaseMutex(uint8_t id);
void LockMutex(pipe_t pipe, uint8_t id, Site site);
void UnlockMutex(pipe_t pipe, uint8_t id, Site site);

}  // namespace owners

namespace AscendC {

#define OWNERS_EVENT(from, to) from##_##to = PIPE_##from * 8 + PIPE_##to
enum class HardEvent : uint8_t {
  // clang-format off
  OWNERS_EVENT(S, V), OWNERS_EVENT(S, MTE2), OWNERS_EVENT(S, MTE3),
  OWNERS_EVENT(V, S), OWNERS_EVENT(V, V), OWNERS_EVENT(V, M), OWNERS_EVENT(V, MTE1), OWNERS_EVENT(V, MTE2),
  OWNERS_EVENT(V, MTE3),
  OWNERS_EVENT(M, S), OWNERS_EVENT(M, V), OWNERS_EVENT(M, MTE1), OWNERS_EVENT(M, MTE2), OWNERS_EVENT(M, FIX),
  OWNERS_EVENT(MTE1, V), OWNERS_EVENT(MTE1, M), OWNERS_EVENT(MTE1, MTE2), OWNERS_EVENT(MTE1, MTE3),
  OWNERS_EVENT(MTE1, FIX),
  OWNERS_EVENT(MTE2, S), OWNERS_EVENT(MTE2, V), OWNERS_EVENT(MTE2, M), OWNERS_EVENT(MTE2, MTE1),
  OWNERS_EVENT(MTE2, MTE3), OWNERS_EVENT(MTE2, FIX),
  OWNERS_EVENT(MTE3, S), OWNERS_EVENT(MTE3, V), OWNERS_EVENT(MTE3, MTE1), OWNERS_EVENT(MTE3, MTE2),
  OWNERS_EVENT(FIX, S), OWNERS_EVENT(FIX, M), OWNERS_EVENT(FIX, MTE1), OWNERS_EVENT(FIX, MTE2),
  OWNERS_EVENT(FIX, MTE3), OWNERS_EVENT(FIX, FIX), OWNERS_EVENT(FIX, V), OWNERS_EVENT(V, FIX),
  OWNERS_EVENT(MTE3, FIX),
  // clang-format on
  MAX,
};
#undef OWNERS_EVENT

using TEventID = int8_t;
inline constexpr TEventID INVALID_TEVENTID = -1;
using MutexID = uint8_t;

template <HardEvent event>
void SetFlag(int32_t id, OWNERS_SITE) {
  owners::SetFlag(pipe_t(uint8_t(event) / 8), pipe_t(uint8_t(event) % 8), id, site);
}

template <HardEvent event>
void WaitFlag(int32_t id, OWNERS_SITE) {
  owners::WaitFlag(pipe_t(uint8_t(event) / 8), pipe_t(uint8_t(event) % 8), id, site);
}

template <pipe_t pipe>
void PipeBarrier() {
  owners::Barrier(pipe);
}

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

// The scalar unit stalls until its earlier stores have landed.
template <MemDsbT>
void DataSyncBarrier() {
  owners::Barrier(PIPE_S);
}

template <pipe_t from, pipe_t to>
class TQueSync {
 public:
  void SetFlag(TEventID id, OWNERS_SITE) { owners::SetFlag(from, to, id, site); }
  void WaitFlag(TEventID id, OWNERS_SITE) { owners::WaitFlag(from, to, id, site); }
};

class Mutex {
 public:
  template <pipe_t pipe>
  static void Lock(MutexID id, OWNERS_SITE) {
    owners::LockMutex(pipe, id, site);
  }
  template <pipe_t pipe>
  static void Unlock(MutexID id, OWNERS_SITE) {
    owners::UnlockMutex(pipe, id, site);
  }
};

inline MutexID AllocMutexID(OWNERS_SITE) { return owners::AllocMutex(site); }
inline void ReleaseMutexID(MutexID id) { owners::ReleaseMutex(id); }

}  // namespace AscendC

// The compiler's own spellings.
inline void pipe_barrier(pipe_t pipe) { owners::Barrier(pipe); }
inline void set_flag(pipe_t from, pipe_t to, int32_t id, OWNERS_SITE) { owners::SetFlag(from, to, id, site); }
inline void wait_flag(pipe_t from, pipe_t to, int32_t id, OWNERS_SITE) { owners::WaitFlag(from, to, id, site); }
inline void get_buf(pipe_t pipe, uint8_t id, bool, OWNERS_SITE) { owners::LockMutex(pipe, id, site); }
inline void rls_buf(pipe_t pipe, uint8_t id, bool, OWNERS_SITE) { owners::UnlockMutex(pipe, id, site); }
