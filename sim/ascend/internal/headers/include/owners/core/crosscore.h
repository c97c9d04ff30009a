// Barriers, flags and signals: what orders one core with another.
#pragma once

#include "owners/core/tensor.h"

namespace owners {

// SyncCores holds `waiting` on each of the first `cores` vector cores until `finished` is done on all of them.
void SyncCores(uint32_t cores, pipe_t finished, pipe_t waiting, Site site);
// SyncBothKinds does so for all cube and vector cores.
void SyncBothKinds(Site site);
void SetCrossCoreFlag(uint8_t mode, pipe_t pipe, uint16_t id, Site site);
void WaitCrossCoreFlag(uint8_t mode, pipe_t pipe, uint16_t id, Site site);
// PostSignal and AwaitSignal pass a signal, known by a core and an id, between two cores.
void PostSignal(int32_t core, int32_t id);
void AwaitSignal(int32_t core, int32_t id, Site site);
// AwaitTurn waits until the core before this one has called PassTurn.
void AwaitTurn(Site site);
void PassTurn();

uint32_t VectorCores();

}  // namespace owners

namespace AscendC {

struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

template <bool isAIVOnly = true, const SyncAllConfig& config = DEFAULT_SYNC_ALL_CONFIG>
void SyncAll(OWNERS_SITE) {
  if (!isAIVOnly && owners::HasCubeCores()) return owners::SyncBothKinds(site);
  owners::SyncCores(owners::VectorCores(), config.triggerPipe, config.waitPipe, site);
}

// The device builds this form and the next two from flags in the workspaces, whose contents are not simulated.
template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>&, const LocalTensor<int32_t>&, int32_t usedCores = 0, OWNERS_SITE) {
  if (!isAIVOnly && owners::HasCubeCores()) return owners::SyncBothKinds(site);
  owners::SyncCores(usedCores > 0 ? usedCores : owners::VectorCores(), PIPE_ALL, PIPE_ALL, site);
}

template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t>&, const LocalTensor<int32_t>&, int32_t block, int32_t id) {
  owners::PostSignal(block, id);
}

template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t>&, const LocalTensor<int32_t>&, int32_t block, int32_t id, OWNERS_SITE) {
  owners::AwaitSignal(block, id, site);
}

// These three make the cores take turns, in the order of their numbers.
inline void InitDetermineComputeWorkspace(GlobalTensor<int32_t>&, LocalTensor<int32_t>&, OWNERS_SITE) { SyncAll(site); }
inline void WaitPreBlock(GlobalTensor<int32_t>&, LocalTensor<int32_t>&, OWNERS_SITE) { owners::AwaitTurn(site); }
inline void NotifyNextBlock(GlobalTensor<int32_t>&, LocalTensor<int32_t>&) { owners::PassTurn(); }

template <uint8_t mode, pipe_t pipe>
void CrossCoreSetFlag(uint16_t id, OWNERS_SITE) {
  owners::SetCrossCoreFlag(mode, pipe, id, site);
}

template <uint8_t mode = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t id, OWNERS_SITE) {
  owners::WaitCrossCoreFlag(mode, pipe, id, site);
}

// The rest are older spellings, and the flags that SyncAll takes on a device.
template <pipe_t pipe, uint8_t mode = 2>
void NotifyEvent(uint16_t id, OWNERS_SITE) {
  owners::SetCrossCoreFlag(mode, pipe, id, site);
}

template <pipe_t pipe = PIPE_S, uint8_t mode = 0>
void WaitEvent(uint16_t id, OWNERS_SITE) {
  owners::WaitCrossCoreFlag(mode, pipe, id, site);
}

inline constexpr uint16_t SYNC_AIC_FLAG = 11, SYNC_AIV_FLAG = 12, SYNC_AIC_AIV_FLAG = 13, SYNC_AIV_ONLY_ALL = 14;

constexpr uint16_t GetffstMsg(uint16_t mode, uint16_t id) { return 1 | mode % 4 << 4 | id % 16 << 8; }
// Our flags need no memory.
inline void SetSyncBaseAddr(uint64_t) {}

}  // namespace AscendC

inline void ffts_cross_core_sync(pipe_t pipe, uint64_t message, OWNERS_SITE) {
  owners::SetCrossCoreFlag(message >> 4 & 3, pipe, message >> 8 & 15, site);
}
inline void wait_flag_dev(uint16_t id, OWNERS_SITE) { owners::WaitCrossCoreFlag(0, PIPE_S, id, site); }
