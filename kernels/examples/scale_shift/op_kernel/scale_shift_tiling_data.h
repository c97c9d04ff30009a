// What the host code tells the kernel.
#pragma once

#include <stdint.h>

#define SCALE_AND_SHIFT 1
#define SHIFT_ONLY 2

struct ScaleShiftTiling {
  // All three count elements.
  int64_t total, perCore, tile;
  float scale, shift;
};
