// Prints the nanoseconds that one sum takes, in memory that is already paged in.
#include <stdio.h>
#include <time.h>

constexpr unsigned kCount = 16 << 20;

inline long long Now() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ll + now.tv_nsec;
}

template <typename Allocate, typename Sum>
int TimeSum(Allocate allocate, Sum sum) {
  float *x = allocate(), *y = allocate(), *z = allocate();
  for (unsigned i = 0; i < kCount; i++) x[i] = i % 1000, y[i] = 1, z[i] = -1;
  const long long start = Now();
  sum(x, y, z);
  printf("%lld", Now() - start);
  for (unsigned i = 0; i < kCount; i++) {
    if (z[i] != i % 1000 + 1) return 1;
  }
  return 0;
}
