#pragma once

__device__ __forceinline__ int Clamp(int x) {  // runs
  if (x > 0) {                                 // runs
    return 1;                                  // missed
  }
  return 0;  // runs
}
