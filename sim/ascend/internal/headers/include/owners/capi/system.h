// The C API's synchronisation, atomics and core state.
#pragma once

#include "owners/core/atomic.h"
#include "owners/core/system.h"
#include "owners/vector/mask.h"

inline void asc_init() {
  owners::vec::maskRegister = {};
  owners::CopySettings() = {};
}

inline int64_t asc_get_block_idx() { return block_idx; }
inline int64_t asc_get_block_num() { return block_num; }
inline int64_t asc_get_sub_block_id() { return AscendC::GetSubBlockIdx(); }
inline int64_t asc_get_sub_block_num() { return AscendC::GetSubBlockNum(); }
inline int64_t asc_get_core_id() { return owners::CurrentCore(); }
inline int64_t asc_get_system_cycle() { return AscendC::GetSystemCycle(); }
inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline void asc_set_ctrl(uint64_t bits, OWNERS_SITE) { set_ctrl(bits, site); }

inline uint64_t asc_get_phy_buf_addr(uint64_t offset) {
  return reinterpret_cast<uint64_t>(owners::LocalPointer(offset));
}

inline void asc_dcci_entire_out() { owners::CleanDataCache(); }

enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
inline void asc_sync_data_barrier(mem_dsb_t) { AscendC::DataSyncBarrier<AscendC::MemDsbT::ALL>(); }

inline void asc_sync() { owners::Barrier(PIPE_ALL); }
inline void asc_sync_vec() { owners::Barrier(PIPE_ALL); }
inline void asc_sync_pipe(pipe_t pipe) { owners::Barrier(pipe); }

inline void asc_sync_notify(pipe_t from, pipe_t to, int32_t id, OWNERS_SITE) { owners::SetFlag(from, to, id, site); }

inline void asc_sync_wait(pipe_t from, pipe_t to, int32_t id, OWNERS_SITE) { owners::WaitFlag(from, to, id, site); }

namespace owners::capi {

// AwaitCopies holds the vector pipe and both copy pipes until `pipe` has finished.
inline void AwaitCopies(pipe_t pipe, pipe_t other, int32_t id, Site site) {
  const pipe_t waiting[] = {other, PIPE_V};
  for (pipe_t next : waiting) {
    SetFlag(pipe, next, id, site);
    WaitFlag(pipe, next, id, site);
  }
  Barrier(pipe);
}

}  // namespace owners::capi

inline void asc_sync_mte2(int id, OWNERS_SITE) { owners::capi::AwaitCopies(PIPE_MTE2, PIPE_MTE3, id, site); }
inline void asc_sync_mte3(int id, OWNERS_SITE) { owners::capi::AwaitCopies(PIPE_MTE3, PIPE_MTE2, id, site); }

enum ascMutexExecuteMode { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

inline void asc_lock(pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK, OWNERS_SITE) {
  if (mode != ASC_LOCK_BLOCK) owners::Unsupported("asc_lock with ASC_LOCK_NON_BLOCK", site);
  owners::LockMutex(pipe, id, site);
}

inline void asc_unlock(pipe_t pipe, uint8_t id, ascMutexExecuteMode = ASC_LOCK_BLOCK, OWNERS_SITE) {
  owners::UnlockMutex(pipe, id, site);
}

#define OWNERS_CROSS_CORE(group, mode)                                          \
  inline void asc_sync_##group##_arrive(pipe_t pipe, int64_t id, OWNERS_SITE) { \
    owners::SetCrossCoreFlag(mode, pipe, id, site);                             \
  }                                                                             \
  inline void asc_sync_##group##_wait(pipe_t pipe, int64_t id, OWNERS_SITE) {   \
    owners::WaitCrossCoreFlag(mode, pipe, id, site);                            \
  }
OWNERS_CROSS_CORE(inter, 0)
OWNERS_CROSS_CORE(subblock, 1)
OWNERS_CROSS_CORE(block, 2)
#undef OWNERS_CROSS_CORE

#define OWNERS_ATOMICS(suffix, T)                                           \
  inline void asc_set_atomic_add_##suffix() { AscendC::SetAtomicAdd<T>(); } \
  inline void asc_set_atomic_max_##suffix() { AscendC::SetAtomicMax<T>(); } \
  inline void asc_set_atomic_min_##suffix() { AscendC::SetAtomicMin<T>(); }
OWNERS_ATOMICS(int8, int8_t)
OWNERS_ATOMICS(int16, int16_t)
OWNERS_ATOMICS(int, int32_t)
OWNERS_ATOMICS(float16, half)
OWNERS_ATOMICS(bfloat, bfloat16_t)
OWNERS_ATOMICS(float, float)
#undef OWNERS_ATOMICS

inline void asc_set_atomic_none() { AscendC::SetAtomicNone(); }
