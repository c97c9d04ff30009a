// TPipe, TBufPool and LocalMemAllocator: the ways to share out a core's memories.
#pragma once

#include "owners/core/queue.h"

namespace AscendC {
class TPipe;
}

namespace owners {

// Pool hands out a range of one memory from its start, and TSCM from its end.
struct Pool {
  Space space = Space::kUB;
  uint32_t start = 0, next = 0, end = 0;

  void InitQueue(Queue& queue, uint32_t count, uint32_t size, Site site);
  Pool Carve(uint32_t size, Site site);
  uint32_t CarveShared(uint32_t size, bool forAllCores, Site site);
};

Pool WholeMemory(Space space);
// SharedPool returns a pool over the same bytes as `other`.
Pool SharedPool(const Pool& other, uint32_t size, Site site);

int8_t FindEventID(AscendC::HardEvent event, bool take, Site site);
void ReleaseEventID(AscendC::HardEvent event, int8_t id);
// ResetCore forgets event ids and the atomic mode.
void ResetCore();
// On a cube core, a TPipe takes the first three ids of M_MTE1 for the Matmul library, and sets their flags.
void PresetCubeFlags();

// StackBuffer returns the UB that the current TPipe has not handed out.
LocalView StackBuffer(const Pool& pool, Site site);

inline thread_local AscendC::TPipe* currentPipe = nullptr;
inline thread_local int livePipes = 0;

// Allocator is what TPipe and TBufPool have in common.
class Allocator {
 public:
  template <typename Que>
  bool InitBuffer(Que& que, uint8_t count, uint32_t size, OWNERS_SITE) {
    PoolFor(que.State()).InitQueue(que.State(), count, size, site);
    return true;
  }
  template <AscendC::TPosition pos>
  bool InitBuffer(AscendC::TBuf<pos>& buffer, uint32_t size, OWNERS_SITE) {
    PoolFor(buffer.State()).InitQueue(buffer.State(), 1, size, site);
    return true;
  }
  bool InitBufPool(Allocator& child, uint32_t size, OWNERS_SITE) {
    child.PoolIn(child.space_) = PoolIn(child.space_).Carve(size, site);
    return true;
  }
  bool InitBufPool(Allocator& child, uint32_t size, Allocator& shared, OWNERS_SITE) {
    child.PoolIn(child.space_) = SharedPool(shared.PoolIn(shared.space_), size, site);
    return true;
  }

  // State is for the simulator's own library calls.
  const Pool& State(Space space = Space::kUB) const { return pools_[static_cast<int>(space)]; }

 protected:
  explicit Allocator(Space space = Space::kUB) : space_(space) {}
  Pool& PoolIn(Space space) { return pools_[static_cast<int>(space)]; }
  Pool& PoolFor(const Queue& queue) { return PoolIn(SpaceAt(queue.position)); }
  // Clear takes back every buffer, once the pipes that use them are done.
  void Clear();

 private:
  // The memory of a TBufPool. A TPipe has all of them.
  Space space_;
  Pool pools_[kSpaces];
};

}  // namespace owners

inline AscendC::TPipe* GetTPipePtr() { return owners::currentPipe; }

namespace AscendC {

using ::GetTPipePtr;

inline void InitSocState() { owners::ResetCore(); }

class TPipe : public owners::Allocator {
 public:
  TPipe(OWNERS_SITE) {
    if (owners::livePipes > 0) {
      owners::Warning(owners::Rule::kQueueMisuse, site,
                      "a TPipe is made while another is still alive; both hand out the same UB");
    }
    Init();
  }
  ~TPipe() {
    if (live_) Destroy();
  }

  void Init() {
    owners::CheckBuild(g_coreType);
    for (int space = 0; space < owners::kSpaces; space++) {
      PoolIn(owners::Space(space)) = owners::WholeMemory(owners::Space(space));
    }
    owners::ResetCore();
    owners::PresetCubeFlags();
    owners::currentPipe = this;
    owners::livePipes += !live_;
    live_ = true;
  }
  void Reset() {
    Clear();
    owners::ResetCore();
  }
  void DestroyWithoutPipeAll() {
    Clear();
    owners::livePipes -= live_;
    live_ = false;
  }
  void Destroy() {
    DestroyWithoutPipeAll();
    owners::Barrier(PIPE_ALL);
  }

  // Kernels call these through GetTPipePtr(), and the ids belong to the core.
  template <HardEvent event>
  static TEventID AllocEventID(OWNERS_SITE) {
    return owners::FindEventID(event, true, site);
  }
  template <HardEvent event>
  static void ReleaseEventID(TEventID id) {
    owners::ReleaseEventID(event, id);
  }
  template <HardEvent event>
  static TEventID FetchEventID(OWNERS_SITE) {
    return owners::FindEventID(event, false, site);
  }
  static TEventID FetchEventID(HardEvent event, OWNERS_SITE) { return owners::FindEventID(event, false, site); }

 private:
  bool live_ = false;
};

template <TPosition pos, uint32_t bufIDSize = 4>
class TBufPool : public owners::Allocator {
 public:
  static constexpr TPosition poolPos = pos;
  TBufPool() : Allocator(owners::SpaceAt(pos)) {}
  void Reset() { Clear(); }
};

template <typename T, TPosition pos>
bool PopStackBuffer(LocalTensor<T>& tensor, OWNERS_SITE) {
  const owners::Pool pool = GetTPipePtr() ? GetTPipePtr()->State() : owners::WholeMemory(owners::Space::kUB);
  tensor = LocalTensor<T>(owners::StackBuffer(pool, site));
  return true;
}

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };

template <Hardware hardware = Hardware::UB>
class LocalMemAllocator {
 public:
  uint32_t GetCurAddr() const { return next_; }

  template <TPosition pos, typename T>
  LocalTensor<T> Alloc(uint32_t count, OWNERS_SITE) {
    owners::LocalView view;
    view.position = pos;
    view.size = owners::BytesOf<T>(count);
    view.data = owners::PlaceLocal(pos, next_, view.size, "LocalTensor", site);
    next_ += owners::RoundUp(view.size);
    return LocalTensor<T>(view);
  }
  template <TPosition pos, typename T, uint32_t count>
  LocalTensor<T> Alloc(OWNERS_SITE) {
    return Alloc<pos, T>(count, site);
  }
  template <typename T>
  LocalTensor<T> Alloc(uint32_t count, OWNERS_SITE) {
    constexpr TPosition kPositions[] = {TPosition::GM, TPosition::VECCALC, TPosition::A1, TPosition::A2,
                                        TPosition::B2, TPosition::CO1,     TPosition::C2, TPosition::C2PIPE2GM};
    return Alloc<kPositions[static_cast<int>(hardware)], T>(count, site);
  }
  template <typename T, uint32_t count>
  LocalTensor<T> Alloc(OWNERS_SITE) {
    return Alloc<T>(count, site);
  }

 private:
  uint32_t next_ = 0;
};

}  // namespace AscendC
