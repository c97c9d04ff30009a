// What repeat_interleave means, with no tiles, cores or registers.
#include <stdint.h>

template <typename T>
void reference(const T* x, const int32_t* repeats, T* y, int64_t rows, int64_t width) {
  for (int64_t row = 0; row < rows; ++row) {
    for (int32_t copy = 0; copy < repeats[row]; ++copy) {
      for (int64_t column = 0; column < width; ++column) {
        *y++ = x[row * width + column];
      }
    }
  }
}
