// Shuffles, votes and reductions among the active lanes of a warp.
#pragma once

#include "owners/numbers/ops.h"
#include "owners/simt/threads.h"

namespace owners::simt {

// Shuffle returns another lane's value. That of an inactive lane is undefined, and here has the bytes of fresh UB.
template <typename T>
T Shuffle(T value, uint32_t lane, Site site) {
  const WarpValues& warp = Exchange(num::ToBits(value), site);
  return num::FromBits<T>(warp.active >> lane & 1 ? warp.values[lane] : 0xCDCDCDCDCDCDCDCD);
}

// GroupStart returns the first of the `width` lanes that the caller is among.
inline uint32_t GroupStart(int32_t width, Site site) {
  if (width < 1 || width > warpSize || (width & (width - 1)) != 0) {
    Fatal(Rule::kCrash, site, "the width of a shuffle is a power of two up to 32, not %d", width);
  }
  return Lane() & -width;
}

template <typename Op, typename T>
T Reduce(T value, Site site) {
  const WarpValues& warp = Exchange(num::ToBits(value), site);
  T result = num::FromBits<T>(warp.values[__builtin_ctz(warp.active)]);
  for (uint32_t left = warp.active; (left &= left - 1) != 0;) {
    result = Op::Apply(result, num::FromBits<T>(warp.values[__builtin_ctz(left)]));
  }
  return result;
}

}  // namespace owners::simt

template <typename T>
T asc_shfl(T value, int32_t lane, int32_t width = warpSize, OWNERS_SITE) {
  return owners::simt::Shuffle(value, owners::simt::GroupStart(width, site) + (lane & (width - 1)), site);
}
template <typename T>
T asc_shfl_up(T value, uint32_t delta, int32_t width = warpSize, OWNERS_SITE) {
  const uint32_t lane = owners::simt::Lane(), before = lane - owners::simt::GroupStart(width, site);
  return owners::simt::Shuffle(value, delta <= before ? lane - delta : lane, site);
}
template <typename T>
T asc_shfl_down(T value, uint32_t delta, int32_t width = warpSize, OWNERS_SITE) {
  const uint32_t lane = owners::simt::Lane(), left = owners::simt::GroupStart(width, site) + width - lane;
  return owners::simt::Shuffle(value, delta < left ? lane + delta : lane, site);
}
template <typename T>
T asc_shfl_xor(T value, int32_t mask, int32_t width = warpSize, OWNERS_SITE) {
  const uint32_t lane = owners::simt::Lane(), end = owners::simt::GroupStart(width, site) + width;
  return owners::simt::Shuffle(value, (lane ^ mask) < end ? lane ^ mask : lane, site);
}

inline uint32_t asc_activemask(OWNERS_SITE) { return owners::simt::Exchange(0, site).active; }
inline uint32_t asc_ballot(int32_t vote, OWNERS_SITE) {
  return owners::simt::Reduce<owners::op::Or>(uint32_t{vote != 0} << owners::simt::Lane(), site);
}
inline int32_t asc_any(int32_t vote, OWNERS_SITE) { return asc_ballot(vote, site) != 0; }
inline int32_t asc_all(int32_t vote, OWNERS_SITE) { return asc_ballot(!vote, site) == 0; }

#define OWNERS_WARP_REDUCTION(name, Op)                                                                 \
  template <typename T, std::enable_if_t<std::is_arithmetic_v<T> || owners::num::kIsFloat<T>, int> = 0> \
  T asc_reduce_##name(T value, OWNERS_SITE) {                                                           \
    return owners::simt::Reduce<owners::op::Op>(value, site);                                           \
  }
OWNERS_WARP_REDUCTION(add, Add)
OWNERS_WARP_REDUCTION(max, Max)
OWNERS_WARP_REDUCTION(min, Min)
#undef OWNERS_WARP_REDUCTION

inline int32_t laneid() { return owners::simt::Lane(); }
inline int32_t lanemask_eq() { return 1u << laneid(); }
inline int32_t lanemask_lt() { return (1u << laneid()) - 1; }
inline int32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
inline int32_t lanemask_gt() { return ~lanemask_le(); }
inline int32_t lanemask_ge() { return ~lanemask_lt(); }

// The same calls under the device compiler's names and those of the C++ API.
#define OWNERS_SHUFFLE_NAME(Name, call)                                  \
  template <typename T>                                                  \
  T Name(T value, int32_t lane, int32_t width = warpSize, OWNERS_SITE) { \
    return call(value, lane, width, site);                               \
  }
#define OWNERS_VOTE_NAME(Name, call) \
  template <typename T>              \
  auto Name(T value, OWNERS_SITE) {  \
    return call(value, site);        \
  }
OWNERS_SHUFFLE_NAME(__shfl, asc_shfl)
OWNERS_SHUFFLE_NAME(__shfl_up, asc_shfl_up)
OWNERS_SHUFFLE_NAME(__shfl_down, asc_shfl_down)
OWNERS_SHUFFLE_NAME(__shfl_xor, asc_shfl_xor)
OWNERS_VOTE_NAME(__ballot, asc_ballot)

namespace AscendC::Simt {

OWNERS_SHUFFLE_NAME(WarpShflSync, asc_shfl)
OWNERS_SHUFFLE_NAME(WarpShflUpSync, asc_shfl_up)
OWNERS_SHUFFLE_NAME(WarpShflDownSync, asc_shfl_down)
OWNERS_SHUFFLE_NAME(WarpShflXorSync, asc_shfl_xor)
OWNERS_VOTE_NAME(WarpAllSync, asc_all)
OWNERS_VOTE_NAME(WarpAnySync, asc_any)
OWNERS_VOTE_NAME(WarpBallotSync, asc_ballot)
OWNERS_VOTE_NAME(WarpReduceAddSync, asc_reduce_add)
OWNERS_VOTE_NAME(WarpReduceMaxSync, asc_reduce_max)
OWNERS_VOTE_NAME(WarpReduceMinSync, asc_reduce_min)
inline uint32_t WarpActiveMask(OWNERS_SITE) { return asc_activemask(site); }

}  // namespace AscendC::Simt

#undef OWNERS_SHUFFLE_NAME
#undef OWNERS_VOTE_NAME
