// A thread's coordinates, and what it shares with its wave and its workgroup.
#pragma once

// `threadIdx.x` is a property, so that only the registers that a kernel asks for are kept.
#define OWNERS_AXIS(axis, value)                        \
  __declspec(property(get = Get_##axis)) unsigned axis; \
  static OWNERS_DEVICE unsigned Get_##axis() { return value(axis); }
#define OWNERS_COORDINATES(name, value)                                             \
  struct owners_##name {                                                            \
    OWNERS_AXIS(x, value)                                                           \
    OWNERS_AXIS(y, value)                                                           \
    OWNERS_AXIS(z, value)                                                           \
    OWNERS_DEVICE operator dim3() const { return dim3(Get_x(), Get_y(), Get_z()); } \
  };                                                                                \
  extern const __device__ __attribute__((weak)) owners_##name name;
#define OWNERS_THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define OWNERS_BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define OWNERS_BLOCK_SIZE(axis) __builtin_amdgcn_workgroup_size_##axis()
// The launch's hidden arguments start with the number of workgroups along x, y and z.
#define OWNERS_GRID_SIZE(axis) ((const dim3*)__builtin_amdgcn_implicitarg_ptr())->axis
OWNERS_COORDINATES(threadIdx, OWNERS_THREAD)
OWNERS_COORDINATES(blockIdx, OWNERS_BLOCK)
OWNERS_COORDINATES(blockDim, OWNERS_BLOCK_SIZE)
OWNERS_COORDINATES(gridDim, OWNERS_GRID_SIZE)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

constexpr int warpSize = OWNERS_WAVE_SIZE;

OWNERS_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
OWNERS_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
OWNERS_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
OWNERS_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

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

template <typename T>
OWNERS_DEVICE T __ldg(const T* address) {
  return *address;
}
