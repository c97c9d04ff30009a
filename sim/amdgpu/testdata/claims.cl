// Inline assembly that names a register makes the compiler allocate up to it.
__kernel void registers() { __asm volatile("" ::: "s39", "v65", "a7"); }

__attribute__((amdgpu_waves_per_eu(1, 2))) __kernel void capped() {}

// Forty values must live at once in at most 24 registers.
__attribute__((amdgpu_num_vgpr(12))) __kernel void spills(volatile __global float* x) {
  float held[40];
#pragma unroll
  for (int i = 0; i < 40; ++i) held[i] = x[get_local_id(0)];
#pragma unroll
  for (int i = 0; i < 40; ++i) x[get_local_id(0)] = held[i];
}

__kernel void dynamic(volatile __local int* tile) { tile[0] = 1; }
