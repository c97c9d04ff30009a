#include "split.h"

int64_t CeilDivision(int64_t a, int64_t b) {
  return (a + b - 1) / b;  // division
}
