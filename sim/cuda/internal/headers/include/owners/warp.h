// Shuffles, votes and the other operations among the lanes of a warp.
#pragma once

namespace owners {

enum class Shuffle { kIndex, kUp, kDown, kXor };

template <Shuffle kMode>
OWNERS_DEVICE unsigned ShuffleWord(unsigned mask, unsigned word, int selector, int width) {
  const int segment = (32 - width) << 8;
  if (kMode == Shuffle::kUp) return __nvvm_shfl_sync_up_i32(mask, word, selector, segment);
  if (kMode == Shuffle::kDown) return __nvvm_shfl_sync_down_i32(mask, word, selector, segment | 31);
  if (kMode == Shuffle::kXor) return __nvvm_shfl_sync_bfly_i32(mask, word, selector, segment | 31);
  return __nvvm_shfl_sync_idx_i32(mask, word, selector, segment | 31);
}

// Shuffles a value of any size, a word at a time.
template <Shuffle kMode, class T>
OWNERS_DEVICE T ShuffleValue(unsigned mask, T value, int selector, int width) {
  if constexpr (sizeof(T) == sizeof(unsigned)) {
    return __builtin_bit_cast(T, ShuffleWord<kMode>(mask, __builtin_bit_cast(unsigned, value), selector, width));
  } else {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (unsigned& word : words) word = ShuffleWord<kMode>(mask, word, selector, width);
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }
}

// Returns the bits that a match compares.
template <class T>
OWNERS_DEVICE unsigned long long BitsOf(T value) {
  static_assert(sizeof(T) <= sizeof(unsigned long long), "a match compares at most 64 bits");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

template <class T>
OWNERS_DEVICE unsigned MatchAny(unsigned mask, T value) {
  unsigned lanes;
  asm volatile("match.any.sync.b64 %0, %1, %2;" : "=r"(lanes) : "l"(BitsOf(value)), "r"(mask));
  return lanes;
}

template <class T>
OWNERS_DEVICE unsigned MatchAll(unsigned mask, T value) {
  unsigned lanes;
  asm volatile("match.all.sync.b64 %0, %1, %2;" : "=r"(lanes) : "l"(BitsOf(value)), "r"(mask));
  return lanes;
}

static OWNERS_DEVICE unsigned ActiveLanes() {
  unsigned lanes;
  asm volatile("activemask.b32 %0;" : "=r"(lanes));
  return lanes;
}

}  // namespace owners

#ifdef OWNERS_HIP
#include "wavefront.h"
#else

static OWNERS_DEVICE void __syncwarp(unsigned mask = ~0u) { __nvvm_bar_warp_sync(mask); }
static OWNERS_DEVICE unsigned __activemask() { return owners::ActiveLanes(); }
static OWNERS_DEVICE int __all_sync(unsigned mask, int predicate) { return __nvvm_vote_all_sync(mask, predicate); }
static OWNERS_DEVICE int __any_sync(unsigned mask, int predicate) { return __nvvm_vote_any_sync(mask, predicate); }
static OWNERS_DEVICE int __uni_sync(unsigned mask, int predicate) { return __nvvm_vote_uni_sync(mask, predicate); }
static OWNERS_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return __nvvm_vote_ballot_sync(mask, predicate);
}

#define OWNERS_SHUFFLE(name, mode, T)                                                 \
  static OWNERS_DEVICE T name(unsigned mask, T value, int selector, int width = 32) { \
    return owners::ShuffleValue<owners::Shuffle::mode>(mask, value, selector, width); \
  }
#define OWNERS_SHUFFLES(T)                   \
  OWNERS_SHUFFLE(__shfl_sync, kIndex, T)     \
  OWNERS_SHUFFLE(__shfl_up_sync, kUp, T)     \
  OWNERS_SHUFFLE(__shfl_down_sync, kDown, T) \
  OWNERS_SHUFFLE(__shfl_xor_sync, kXor, T)
OWNERS_SHUFFLES(int)
OWNERS_SHUFFLES(unsigned)
OWNERS_SHUFFLES(long)
OWNERS_SHUFFLES(unsigned long)
OWNERS_SHUFFLES(long long)
OWNERS_SHUFFLES(unsigned long long)
OWNERS_SHUFFLES(float)
OWNERS_SHUFFLES(double)

template <class T>
OWNERS_DEVICE unsigned __match_any_sync(unsigned mask, T value) {
  return owners::MatchAny(mask, value);
}
template <class T>
OWNERS_DEVICE unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {
  const unsigned lanes = owners::MatchAll(mask, value);
  *all_equal = lanes != 0;
  return lanes;
}

#define OWNERS_REDUCE(name, operation, T)                                                        \
  static OWNERS_DEVICE T name(unsigned mask, T value) {                                          \
    T result;                                                                                    \
    asm volatile("redux.sync." operation " %0, %1, %2;" : "=r"(result) : "r"(value), "r"(mask)); \
    return result;                                                                               \
  }
OWNERS_REDUCE(__reduce_add_sync, "add.s32", int)
OWNERS_REDUCE(__reduce_min_sync, "min.s32", int)
OWNERS_REDUCE(__reduce_max_sync, "max.s32", int)
OWNERS_REDUCE(__reduce_add_sync, "add.u32", unsigned)
OWNERS_REDUCE(__reduce_min_sync, "min.u32", unsigned)
OWNERS_REDUCE(__reduce_max_sync, "max.u32", unsigned)
OWNERS_REDUCE(__reduce_and_sync, "and.b32", unsigned)
OWNERS_REDUCE(__reduce_or_sync, "or.b32", unsigned)
OWNERS_REDUCE(__reduce_xor_sync, "xor.b32", unsigned)

#endif
