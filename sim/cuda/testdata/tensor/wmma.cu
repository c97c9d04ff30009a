#include <mma.h>

#include "../faults/scenario.h"
#include "../language/expect.h"

using namespace nvcuda::wmma;

constexpr int kLeading = 48;

template <int kM, int kN, int kK, class Factor, class OrderA, class OrderB, class Stored, class Sum>
__global__ void Product(const Stored* a, const Stored* b, Sum* c, layout_t order) {
  fragment<matrix_a, kM, kN, kK, Factor, OrderA> left;
  fragment<matrix_b, kM, kN, kK, Factor, OrderB> right;
  fragment<accumulator, kM, kN, kK, Sum> old, sums;
  load_matrix_sync(left, a, kLeading);  // short_matrix: out-of-bounds, crooked_matrix: crash
  load_matrix_sync(right, b, kLeading);
  load_matrix_sync(old, c, kLeading, order);
  fill_fragment(sums, 1);
  mma_sync(sums, left, right, sums);
  for (int i = 0; i < sums.num_elements; ++i) sums.x[i] += old.x[i];
  store_matrix_sync(c, sums, kLeading, order);
}

template <int kM, int kN, int kK, class Factor, class Sum, class OrderA, class OrderB, class Stored = Factor>
void CheckProduct(layout_t order) {
  const int size = 32 * kLeading;
  Stored *a = Managed<Stored>(size), *b = Managed<Stored>(size);
  Sum* c = Managed<Sum>(size);
  for (int i = 0; i < size; ++i) a[i] = i * i % 7, b[i] = (i + i / 5) % 9, c[i] = i % 101;
  Product<kM, kN, kK, Factor, OrderA, OrderB><<<1, 32>>>(a, b, c, order);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  const auto at = [](bool by_rows, int row, int column) { return by_rows ? row * kLeading + column : column * kLeading + row; };
  for (int row = 0; row < kM; ++row) {
    for (int column = 0; column < kN; ++column) {
      const int place = at(order == mem_row_major, row, column);
      float want = 1 + place % 101;
      for (int k = 0; k < kK; ++k) {
        want += float(a[at(std::is_same<OrderA, row_major>::value, row, k)]) *
                float(b[at(std::is_same<OrderB, row_major>::value, k, column)]);
      }
      EXPECT(float(c[place]) == want);
    }
  }
}

__global__ void Rounding(float tie) { EXPECT(__float_to_tf32(tie) == 1 + 0x1p-10f && __float_to_tf32(1 + 0x1p-12f) == 1); }

SCENARIO(wmma) {
  CheckProduct<16, 16, 16, half, float, row_major, col_major>(mem_row_major);
  CheckProduct<32, 8, 16, half, half, col_major, row_major>(mem_col_major);
  CheckProduct<8, 32, 16, nv_bfloat16, float, row_major, row_major>(mem_row_major);
  CheckProduct<8, 32, 16, unsigned char, int, col_major, col_major>(mem_col_major);
  CheckProduct<16, 16, 16, signed char, int, row_major, col_major>(mem_row_major);
  CheckProduct<16, 16, 8, precision::tf32, float, row_major, col_major, float>(mem_col_major);
  CheckProduct<8, 8, 4, double, double, row_major, col_major>(mem_row_major);
  Rounding<<<1, 1>>>(1 + 0x1p-11f);
}

static void MultiplyHalves(half* a) {
  Product<16, 16, 16, half, row_major, col_major>
      <<<1, 32>>>(a, Zeros<half>(16 * kLeading), Zeros<float>(16 * kLeading), mem_row_major);
}
SCENARIO(short_matrix) { MultiplyHalves(Zeros<half>(15 * kLeading + 16 - faulty)); }
SCENARIO(crooked_matrix) { MultiplyHalves(Zeros<half>(17 * kLeading) + (faulty ? 2 : 16)); }
