// What a kernel can ask about its core and its launch.
#pragma once

#include "owners/core/crosscore.h"
#include "owners/core/sync.h"

namespace owners {

// launchWorkspace is set where the launch says which argument is the workspace.
inline uint8_t* launchWorkspace;
// MarkScratch says that the allocation at `pointer` is a workspace, and returns the pointer.
uint8_t* MarkScratch(uint8_t* pointer);
// SystemWorkspace is the workspace that the kernel named, or else one of the simulator's own.
uint8_t* SystemWorkspace(Site site);
void SetSystemWorkspace(uint8_t* workspace);
uint64_t InstructionsRun();
// Simulated memory has no caches, but cleaning one is how cores signal through GM. CleanDataCache
// publishes what the scalar unit has done, and makes its next load from GM a poll: one that sees
// what other cores have published, and that lets them run if it is repeated.
void CleanDataCache();

}  // namespace owners

#define PRELOAD(length) ::AscendC::ICachePreLoad(length)

extern __thread int64_t block_idx, block_num;
inline int64_t get_block_idx() { return block_idx; }
inline int64_t get_block_num() { return block_num; }
inline void dc_preload(const uint64_t*, int64_t) {}
inline int64_t get_subblockid() { return owners::CurrentSubBlock(); }
inline int64_t get_subblockdim() { return owners::OnCubeCore() ? 1 : owners::VectorCoresPerBlock(); }

namespace AscendC {

inline constexpr uint32_t TOTAL_UB_SIZE = owners::UsableUB(owners::kBuiltFor),
                          TOTAL_L0A_SIZE = owners::Capacity(owners::Space::kL0A, owners::kBuiltFor),
                          TOTAL_L0B_SIZE = owners::Capacity(owners::Space::kL0B, owners::kBuiltFor),
                          TOTAL_L0C_SIZE = owners::Capacity(owners::Space::kL0C, owners::kBuiltFor);
// The vendor's own code keeps the end of the 910B's L1.
inline constexpr uint32_t TOTAL_L1_SIZE = owners::Capacity(owners::Space::kL1, owners::kBuiltFor) -
                                          (owners::kBuiltFor == owners::Chip::kAscend910B ? 256 : 0);
constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
inline uint32_t GetRuntimeUBSize() { return TOTAL_UB_SIZE; }

inline int64_t GetBlockIdx() {
  owners::CheckBuild(g_coreType);
  return owners::CurrentCore();
}
inline int64_t GetBlockNum() { return owners::CurrentLaunch().blocks; }
inline int64_t GetTaskRatio() { return get_subblockdim(); }
inline int64_t GetTaskRation() { return GetTaskRatio(); }
inline int64_t GetSubBlockNum() { return GetTaskRatio(); }
inline int64_t GetSubBlockIdx() { return get_subblockid(); }
// Time is not simulated. The clock counts instructions, so that runs repeat.
inline int64_t GetSystemCycle() { return owners::InstructionsRun(); }

inline constexpr size_t RESERVED_WORKSPACE = 16 << 20;

// The device keeps the start of a workspace for itself. As in the vendor's CPU build, the kernel
// gets all of it here, so that tests need not allocate the reserve. The device ignores the argument.
inline GM_ADDR GetUserWorkspace(GM_ADDR workspace) {
  return owners::MarkScratch(owners::launchWorkspace ? owners::launchWorkspace : workspace);
}
inline void SetSysWorkspace(GM_ADDR workspace) { owners::SetSystemWorkspace(workspace); }
inline void SetSysWorkspaceForce(GM_ADDR workspace) { owners::SetSystemWorkspace(workspace); }
inline void SetSysWorkSpace(GM_ADDR workspace) { owners::SetSystemWorkspace(workspace); }

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <typename T, CacheLine, DcciDst = DcciDst::CACHELINE_ALL>
void DataCacheCleanAndInvalid(const GlobalTensor<T>&) {
  owners::CleanDataCache();
}
template <typename T, CacheLine, DcciDst>
void DataCacheCleanAndInvalid(const LocalTensor<T>&) {
  owners::Barrier(PIPE_S);
}
template <typename T>
T ReadGmByPassDCache(T* address, OWNERS_SITE) {
  owners::CleanDataCache();
  return owners::Load<T>(address, site);
}
template <typename T>
void WriteGmByPassDCache(T* address, T value, OWNERS_SITE) {
  owners::StoreScalar(address, &value, sizeof(T), site);
  owners::CleanDataCache();
}
// These only fill or refresh a cache, and change no result.
template <typename T>
void DataCachePreload(const GlobalTensor<uint64_t>&, T) {}
inline void ICachePreLoad(int64_t) {}
inline void NdDmaDci() {}

}  // namespace AscendC

inline GM_ADDR GetSysWorkSpacePtr(OWNERS_SITE) { return owners::SystemWorkspace(site); }

namespace AscendC {
using ::GetSysWorkSpacePtr;
}
