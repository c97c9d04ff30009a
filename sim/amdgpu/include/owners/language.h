// HIP's keywords, beyond those that it shares with CUDA.
#pragma once

#include <owners/keywords.h>

#define __HIP_PLATFORM_AMD__ 1
#define OWNERS_HIP

#define __managed__ __attribute__((managed))

// The optional second bound is the fewest waves that an execution unit must hold.
#define OWNERS_LAUNCH_BOUNDS(threads, waves, ...) \
  __attribute__((amdgpu_flat_work_group_size(1, threads), amdgpu_waves_per_eu(waves)))
#define __launch_bounds__(...) OWNERS_LAUNCH_BOUNDS(__VA_ARGS__, 1, 1)
