// What a kernel can ask about its core and its launch.
#pragma once

#include "owners/core/crosscore.h"
#include "owners/core/sync.h"

enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

namespace owners {

void DeclareKernelType(KernelMetaType type, OWNERS_SITE);
// Package dialect puts this call at the start of a kernel that is marked __mix__.
inline void DeclareMix(int cubes, int vectors, OWNERS_SITE) {
  if (cubes == 0) return;
  DeclareKernelType(vectors == 0   ? KERNEL_TYPE_AIC_ONLY
                    : vectors == 1 ? KERNEL_TYPE_MIX_AIC_1_1
                                   : KERNEL_TYPE_MIX_AIC_1_2,
                    site);
}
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

// Some kernels write no semicolon after these.
#define KERNEL_TASK_TYPE_DEFAULT(type) ::owners::DeclareKernelType(type);
#define KERNEL_TASK_TYPE(key, type) (TILING_KEY_IS(key) ? ::owners::DeclareKernelType(type) : void());

namespace AscendC {
inline constexpr int32_t MIX = 0, AIC = 1, AIV = 2;
}

// Only vector cores are simulated.
inline constexpr int32_t g_coreType = AscendC::AIV;
#define ASCEND_IS_AIV constexpr(true)
#define ASCEND_IS_AIC constexpr(false)
#define ASCEND_IS_NOT_AIV constexpr(false)
#define ASCEND_IS_NOT_AIC constexpr(true)

#define PRELOAD(length) ::AscendC::ICachePreLoad(length)

extern __thread int64_t block_idx, block_num;
inline int64_t get_block_idx() { return block_idx; }
inline int64_t get_block_num() { return block_num; }

namespace AscendC {

#if __NPU_ARCH__ == 3510
inline constexpr uint32_t TOTAL_UB_SIZE = owners::UsableUB(owners::Chip::kAscend950);
#else
inline constexpr uint32_t TOTAL_UB_SIZE = owners::UsableUB(owners::Chip::kAscend910B);
#endif
constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
inline uint32_t GetRuntimeUBSize() { return TOTAL_UB_SIZE; }

inline int64_t GetBlockIdx() { return owners::CurrentCore(); }
inline int64_t GetBlockNum() { return owners::CurrentLaunch().blocks; }
inline int64_t GetTaskRatio() { return owners::CurrentLaunch().vectorCoresPerBlock; }
inline int64_t GetTaskRation() { return GetTaskRatio(); }
inline int64_t GetSubBlockNum() { return GetTaskRatio(); }
inline int64_t GetSubBlockIdx() { return GetBlockIdx() % GetTaskRatio(); }
// Time is not simulated. The clock counts instructions, so that runs repeat.
inline int64_t GetSystemCycle() { return owners::InstructionsRun(); }

inline constexpr size_t RESERVED_WORKSPACE = 16 << 20;

// The device keeps the start of a workspace for itself. As in the vendor's CPU build, the kernel
// gets all of it here, so that tests need not allocate the reserve.
inline GM_ADDR GetUserWorkspace(GM_ADDR workspace) { return owners::MarkScratch(workspace); }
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
