// What the host tells the kernel about one call.
#pragma once

#include <stdint.h>

struct RepeatInterleaveTiling {
  // x has `rows` rows of `width` elements.
  int64_t rows;
  int64_t width;
  // How often every row is repeated, under the tiling key SAME_REPEATS.
  int64_t sameRepeats;
  // The capacity of each buffer in UB, in elements.
  int64_t tile;
};
