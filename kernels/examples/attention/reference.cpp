#include <math.h>
#include <stdint.h>

#include <vector>

void reference(const float* q, const float* k, const float* v, float* out, uint32_t queries, uint32_t keys) {
  for (uint32_t row = 0; row < queries; row++) {
    std::vector<double> sums(64);
    double total = 0;
    for (uint32_t key = 0; key < keys; key++) {
      double score = 0;
      for (int i = 0; i < 64; i++) score += double{q[row * 64 + i]} * k[key * 64 + i];
      const double weight = exp(score / 8);
      total += weight;
      for (int i = 0; i < 64; i++) sums[i] += weight * v[key * 64 + i];
    }
    for (int i = 0; i < 64; i++) out[row * 64 + i] = sums[i] / total;
  }
}
