// The common part of cooperative groups: the grid, the block, and groups within a warp.
#pragma once

#include "cuda_runtime.h"

#ifdef __CUDA__
namespace cooperative_groups {

// A thread_group is the whole block, or some lanes of one warp.
class thread_group {
 public:
  OWNERS_DEVICE void sync() const {
    if (lanes_ == kWholeBlock) {
      __nvvm_barrier_sync(0);
    } else {
      __nvvm_bar_warp_sync(lanes_);
    }
  }
  OWNERS_DEVICE unsigned size() const { return lanes_ == kWholeBlock ? BlockSize() : __popc(lanes_); }
  OWNERS_DEVICE unsigned num_threads() const { return size(); }
  OWNERS_DEVICE unsigned thread_rank() const { return lanes_ == kWholeBlock ? BlockRank() : LaneRank(); }

 protected:
  static constexpr unsigned kWholeBlock = 0;

  OWNERS_DEVICE explicit thread_group(unsigned lanes) : lanes_(lanes) {}

  static OWNERS_DEVICE unsigned BlockSize() { return blockDim.x * blockDim.y * blockDim.z; }
  static OWNERS_DEVICE unsigned BlockRank() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  }
  OWNERS_DEVICE unsigned LaneRank() const { return __popc(lanes_ & __nvvm_read_ptx_sreg_lanemask_lt()); }

  // Returns the lane of the member with a rank.
  OWNERS_DEVICE int LaneOf(unsigned rank) const {
    unsigned rest = lanes_;
    while (rank-- > 0) rest &= rest - 1;
    return __ffs(rest) - 1;
  }

  // Returns the lanes of this thread's tile.
  OWNERS_DEVICE unsigned TileLanes(unsigned tile_size) const {
    if (lanes_ == kWholeBlock) return ~0u >> (32 - tile_size) << (BlockRank() % 32 / tile_size * tile_size);
    unsigned tile = 0, rank = 0;
    for (unsigned rest = lanes_; rest != 0; rest &= rest - 1) {
      if (rank++ / tile_size == LaneRank() / tile_size) tile |= rest & -rest;
    }
    return tile;
  }

  friend __device__ thread_group tiled_partition(const thread_group& parent, unsigned tile_size);

  unsigned lanes_;
};

class thread_block : public thread_group {
 public:
  OWNERS_DEVICE thread_block() : thread_group(kWholeBlock) {}

  static OWNERS_DEVICE void sync() { __nvvm_barrier_sync(0); }
  static OWNERS_DEVICE unsigned size() { return BlockSize(); }
  static OWNERS_DEVICE unsigned num_threads() { return BlockSize(); }
  static OWNERS_DEVICE unsigned thread_rank() { return BlockRank(); }
  static OWNERS_DEVICE dim3 group_index() { return blockIdx; }
  static OWNERS_DEVICE dim3 thread_index() { return threadIdx; }
  static OWNERS_DEVICE dim3 group_dim() { return blockDim; }
  static OWNERS_DEVICE dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
 public:
  OWNERS_DEVICE explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}

  OWNERS_DEVICE unsigned meta_group_rank() const { return meta_rank_; }
  OWNERS_DEVICE unsigned meta_group_size() const { return meta_size_; }

  template <class T>
  OWNERS_DEVICE T shfl(T value, unsigned rank) const {
    return owners::ShuffleValue<owners::Shuffle::kIndex>(lanes_, value, LaneOf(rank % size()), 32);
  }
  template <class T>
  OWNERS_DEVICE T shfl_up(T value, unsigned distance) const {
    return shfl(value, LaneRank() >= distance ? LaneRank() - distance : LaneRank());
  }
  template <class T>
  OWNERS_DEVICE T shfl_down(T value, unsigned distance) const {
    return shfl(value, LaneRank() + distance < size() ? LaneRank() + distance : LaneRank());
  }

  OWNERS_DEVICE int any(int predicate) const { return __nvvm_vote_any_sync(lanes_, predicate); }
  OWNERS_DEVICE int all(int predicate) const { return __nvvm_vote_all_sync(lanes_, predicate); }
  OWNERS_DEVICE unsigned ballot(int predicate) const { return ByRank(__nvvm_vote_ballot_sync(lanes_, predicate)); }
  template <class T>
  OWNERS_DEVICE unsigned match_any(T value) const {
    return ByRank(owners::MatchAny(lanes_, value));
  }
  template <class T>
  OWNERS_DEVICE unsigned match_all(T value, int& all_equal) const {
    const unsigned lanes = owners::MatchAll(lanes_, value);
    all_equal = lanes != 0;
    return ByRank(lanes);
  }

 private:
  // Turns a mask of lanes into a mask of ranks.
  OWNERS_DEVICE unsigned ByRank(unsigned lanes) const {
    unsigned ranks = 0, bit = 1;
    for (unsigned rest = lanes_; rest != 0; rest &= rest - 1, bit <<= 1) {
      if (lanes & rest & -rest) ranks |= bit;
    }
    return ranks;
  }

  template <class Label>
  friend __device__ coalesced_group labeled_partition(const coalesced_group& parent, Label label);

  unsigned meta_rank_, meta_size_;
};

template <unsigned kSize, class Parent = void>
class thread_block_tile : public coalesced_group {
  static_assert(kSize <= 32, "not simulated: thread_block_tile of more than 32 threads");
  static_assert(kSize > 0 && (kSize & (kSize - 1)) == 0, "a tile's size must be a power of two");

 public:
  OWNERS_DEVICE explicit thread_block_tile(unsigned parent_rank, unsigned parent_size)
      : coalesced_group(~0u >> (32 - kSize) << (BlockRank() % 32 / kSize * kSize), parent_rank / kSize,
                        (parent_size + kSize - 1) / kSize) {}
  template <class OtherParent>
  OWNERS_DEVICE thread_block_tile(const thread_block_tile<kSize, OtherParent>& other) : coalesced_group(other) {}

  static OWNERS_DEVICE constexpr unsigned size() { return kSize; }
  static OWNERS_DEVICE constexpr unsigned num_threads() { return kSize; }
  static OWNERS_DEVICE unsigned thread_rank() { return BlockRank() % kSize; }

#define OWNERS_TILE_SHUFFLE(name, mode)                                                 \
  template <class T>                                                                    \
  OWNERS_DEVICE T name(T value, unsigned selector) const {                              \
    return owners::ShuffleValue<owners::Shuffle::mode>(lanes_, value, selector, kSize); \
  }
  OWNERS_TILE_SHUFFLE(shfl, kIndex)
  OWNERS_TILE_SHUFFLE(shfl_up, kUp)
  OWNERS_TILE_SHUFFLE(shfl_down, kDown)
  OWNERS_TILE_SHUFFLE(shfl_xor, kXor)
};

class grid_group {
 public:
  static OWNERS_DEVICE bool is_valid() {
    unsigned cooperative;
    asm("mov.u32 %0, %%owners_cooperative;" : "=r"(cooperative));
    return cooperative;
  }
  static OWNERS_DEVICE unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static OWNERS_DEVICE unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z);
  }
  static OWNERS_DEVICE unsigned long long size() { return num_blocks() * thread_block::size(); }
  static OWNERS_DEVICE unsigned long long num_threads() { return size(); }
  static OWNERS_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static OWNERS_DEVICE dim3 group_dim() { return gridDim; }
  static OWNERS_DEVICE dim3 dim_blocks() { return gridDim; }
  static OWNERS_DEVICE dim3 block_index() { return blockIdx; }

  // One thread of each block takes a ticket. The last to do so starts the next round.
  static OWNERS_DEVICE void sync() {
    static __device__ unsigned tickets, round;
    if (!is_valid()) __assertfail("grid.is_valid(): a grid can sync only in a cooperative launch", "", 0, "", 1);
    thread_block::sync();
    if (thread_block::thread_rank() == 0) {
      const unsigned last = unsigned(num_blocks()) - 1, current = atomicAdd(&round, 0);
      __threadfence();
      if (atomicInc(&tickets, last) == last) atomicAdd(&round, 1);
      while (atomicAdd(&round, 0) == current) {
      }
    }
    thread_block::sync();
  }
};

static OWNERS_DEVICE grid_group this_grid() { return {}; }
static OWNERS_DEVICE thread_block this_thread_block() { return {}; }
static OWNERS_DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }
#ifdef OWNERS_HIP
__device__ coalesced_group coalesced_threads();  // It may span a wavefront; see wavefront.h.
#else
static OWNERS_DEVICE coalesced_group coalesced_threads() { return coalesced_group(owners::ActiveLanes()); }
#endif

template <unsigned kSize, class Parent>
OWNERS_DEVICE thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<kSize, Parent>(parent.thread_rank(), parent.size());
}

// With no definition, a call to this ends the launch as unsupported.
__device__ void tile_of_more_than_32_threads();

OWNERS_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned tile_size) {
  if (tile_size > 32) tile_of_more_than_32_threads();
  return thread_group(parent.TileLanes(tile_size));
}

template <class Label>
OWNERS_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(owners::MatchAny(parent.lanes_, label));
}

static OWNERS_DEVICE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
  return labeled_partition(parent, predicate);
}

template <class Group>
OWNERS_DEVICE void sync(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
#endif
