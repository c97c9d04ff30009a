// The definition of the product, summed in double precision.
void reference(const float* a, const float* b, float* c, int m, int k, int n) {
  for (long row = 0; row < m; ++row) {
    for (long column = 0; column < n; ++column) {
      double sum = 0;
      for (long i = 0; i < k; ++i) sum += static_cast<double>(a[row * k + i]) * b[i * n + column];
      c[row * n + column] = static_cast<float>(sum);
    }
  }
}
