// Each kernel uses one part of the header. None may be left with a call.
__kernel void coordinates(__global ulong* out) {
  out[get_global_id(0)] = get_num_groups(1) + get_global_size(2) + get_local_id(1) * get_local_size(0) + get_group_id(2);
}

__kernel void arithmetic(__global float* x, __global int* n) {
  float4 v = vload4(get_global_id(0), x);
  vstore4(fmax(mad(v, v, v), floor(v)) + dot(v, v) + native_sin(v.x) + rsqrt(v.y), get_global_id(0), x);
  atomic_cmpxchg(n, atomic_inc(n + 1), clamp(mad24(n[2], n[3], 1), 0, popcount(n[4])));
}

__kernel void reverse(__global float* x) {
  __local float tile[256];
  tile[get_local_id(0)] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = tile[255 - get_local_id(0)];
}
