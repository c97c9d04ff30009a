#include <stdint.h>

void reference(const uint8_t* x, uint8_t* y, uint32_t width) {
  for (uint32_t offset = 0; offset < 32; offset++) {
    for (uint32_t i = 0; i < width; i++) y[offset * width + i] = x[offset + i];
  }
}
