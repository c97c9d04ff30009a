// The loop that add_simulated.cpp is measured against.
#include "add_timing.h"

int main() {
  return TimeSum([] { return new float[kCount]; },
                 [](float* x, float* y, float* z) {
                   for (unsigned i = 0; i < kCount; i++) z[i] = x[i] + y[i];
                 });
}
