// Votes and shuffles among the lanes of a wave.
#pragma once

constexpr int warpSize = OWNERS_WAVE_SIZE;

OWNERS_DEVICE unsigned __lane_id() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }

OWNERS_DEVICE unsigned long long __ballot(int vote) {
  constexpr int kNotEqual = 33;  // LLVM's number for the comparison.
  return __builtin_amdgcn_uicmp(vote, 0, kNotEqual);
}
OWNERS_DEVICE unsigned long long __activemask() { return __ballot(1); }
OWNERS_DEVICE int __any(int vote) { return __ballot(vote) != 0; }
OWNERS_DEVICE int __all(int vote) { return __ballot(!vote) == 0; }

namespace owners {

// Reads another lane's value, a word at a time.
template <typename T>
OWNERS_DEVICE T FromLane(T value, unsigned lane) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof value);
#pragma unroll
  for (int& word : words) word = __builtin_amdgcn_ds_bpermute(lane * 4, word);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}

// A lane that asks for one outside its group of `width` keeps its own value.
template <typename T>
OWNERS_DEVICE T FromLaneWithin(T value, unsigned lane, unsigned width) {
  return FromLane(value, (lane ^ __lane_id()) < width ? lane : __lane_id());
}

}  // namespace owners

template <typename T>
OWNERS_DEVICE T __shfl(T value, int lane, int width = warpSize) {
  return owners::FromLane(value, (__lane_id() & -width) | (lane & (width - 1)));
}
template <typename T>
OWNERS_DEVICE T __shfl_up(T value, unsigned delta, int width = warpSize) {
  return owners::FromLaneWithin(value, __lane_id() - delta, width);
}
template <typename T>
OWNERS_DEVICE T __shfl_down(T value, unsigned delta, int width = warpSize) {
  return owners::FromLaneWithin(value, __lane_id() + delta, width);
}
template <typename T>
OWNERS_DEVICE T __shfl_xor(T value, int mask, int width = warpSize) {
  return owners::FromLaneWithin(value, __lane_id() ^ mask, width);
}
