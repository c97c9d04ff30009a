// The yardstick for a product. It prints the processor time, in nanoseconds, of a plain loop that walks along rows.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

int main(int, char** argv) {
  size_t side = std::strtoull(argv[1], nullptr, 10);
  std::vector<float> a(side * side, 1), b(side * side, 2), c(side * side);
  std::clock_t start = std::clock();
  for (size_t row = 0; row < side; row++) {
    for (size_t i = 0; i < side; i++) {
      for (size_t column = 0; column < side; column++)
        c[row * side + column] += a[row * side + i] * b[i * side + column];
    }
  }
  asm volatile("" : : "r"(c.data()) : "memory");
  std::printf("%.0f", (std::clock() - start) * 1e9 / CLOCKS_PER_SEC);
}
