// A thread's place in the grid, barriers and fences.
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

OWNERS_DEVICE void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
OWNERS_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
OWNERS_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
OWNERS_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
