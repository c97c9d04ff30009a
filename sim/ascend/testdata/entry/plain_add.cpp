// The benchmark's yardstick. It prints the nanoseconds of the fastest of five plain loops.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char** argv) {
  size_t count = std::strtoull(argv[1], nullptr, 10);
  std::vector<float> x(count, 1), y(count, 2), z(count);
  auto best = std::chrono::nanoseconds::max();
  for (int run = 0; run < 5; run++) {
    auto start = std::chrono::steady_clock::now();
    for (size_t i = 0; i < count; i++) z[i] = x[i] + y[i];
    asm volatile("" : : "r"(z.data()) : "memory");
    best = std::min<std::chrono::nanoseconds>(best, std::chrono::steady_clock::now() - start);
  }
  std::printf("%lld", static_cast<long long>(best.count()));
}
