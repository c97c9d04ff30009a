// The benchmark's yardstick. It prints the processor time, in nanoseconds, of the fastest of five plain loops.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

int main(int, char** argv) {
  size_t count = std::strtoull(argv[1], nullptr, 10);
  std::vector<float> x(count, 1), y(count, 2), z(count);
  double best = 1e18;
  for (int run = 0; run < 5; run++) {
    std::clock_t start = std::clock();
    for (size_t i = 0; i < count; i++) z[i] = x[i] + y[i];
    asm volatile("" : : "r"(z.data()) : "memory");
    best = std::min(best, (std::clock() - start) * 1e9 / CLOCKS_PER_SEC);
  }
  std::printf("%.0f", best);
}
