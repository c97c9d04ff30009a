// Each form of mma.sync, with its fragments filled by the formulas in the PTX ISA's section on that
// form, against a plain product on the host. g is the ISA's groupID, and t its threadID_in_group.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../faults/scenario.h"
#include "../language/expect.h"

// Small whole numbers, which every type holds exactly, in no symmetric pattern.
__host__ __device__ int A(int row, int k) { return (row * 7 + k * k * 3 + row * k) % 11 - 4; }
__host__ __device__ int B(int k, int column) { return (k * 5 + column * column + k / 3 * column) % 7 - 2; }
__host__ __device__ int C(int row, int column) { return row * 8 - column; }

template <class T, int kCount>
union Fragment {
  __device__ Fragment() {}
  T x[kCount];
  unsigned r[4];
};

#define R2(f) "r"(f.r[0]), "r"(f.r[1])
#define R4(f) R2(f), "r"(f.r[2]), "r"(f.r[3])
#define OUT2 "+r"(c.r[0]), "+r"(c.r[1])
#define OUT4 OUT2, "+r"(c.r[2]), "+r"(c.r[3])
#define D4_A4_B2 " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" : OUT4 : R4(a), R2(b)
#define D4_A2_B1 " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};" : OUT4 : R2(a), "r"(b.r[0])

#define FORM(name, M, K, Factor, Sum, a_row, a_column, b_row, ...)                            \
  __global__ void name##_kernel(float* d) {                                                   \
    const int g = threadIdx.x >> 2, t = threadIdx.x % 4;                                      \
    Fragment<Factor, M * K / 32> a;                                                           \
    Fragment<Factor, K / 4> b;                                                                \
    Fragment<Sum, M / 4> c;                                                                   \
    for (int i = 0; i < M * K / 32; ++i) a.x[i] = A(a_row, a_column);                         \
    for (int i = 0; i < K / 4; ++i) b.x[i] = B(b_row, g);                                     \
    for (int i = 0; i < M / 4; ++i) c.x[i] = C(i < 2 ? g : g + 8, t * 2 + (i & 1));           \
    asm("mma.sync.aligned." __VA_ARGS__);                                                     \
    for (int i = 0; i < M / 4; ++i) d[(i < 2 ? g : g + 8) * 8 + t * 2 + (i & 1)] = c.x[i];    \
  }                                                                                           \
  void name() { Check(name##_kernel, M, K); }

void Check(void (*kernel)(float*), int m, int depth) {
  float* d = Managed<float>(m * 8);
  kernel<<<1, 32>>>(d);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < m * 8; ++i) {
    int want = C(i / 8, i % 8);
    for (int k = 0; k < depth; ++k) want += A(i / 8, k) * B(k, i % 8);
    EXPECT(d[i] == want);
  }
}

#define K16_PLACES                                                                  \
  (i < 2 || (4 <= i && i < 6) ? g : g + 8), (t * 2 + (i & 1) + (i < 4 ? 0 : 8)), \
      (t * 2 + (i & 1) + (i < 2 ? 0 : 8))
#define K8_PLACES (i < 2 ? g : g + 8), (t * 2 + (i & 1)), (t * 2 + i)
#define EXPANDED(...) FORM(__VA_ARGS__)
EXPANDED(Half16, 16, 16, half, float, K16_PLACES, "m16n8k16.row.col.f32.f16.f16.f32" D4_A4_B2)
EXPANDED(Brain16, 16, 16, nv_bfloat16, float, K16_PLACES, "m16n8k16.row.col.f32.bf16.bf16.f32" D4_A4_B2)
EXPANDED(HalfSums, 16, 16, half, half, K16_PLACES,
         "m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1};" : OUT2 : R4(a), R2(b))
EXPANDED(Half8, 16, 8, half, float, K8_PLACES, "m16n8k8.row.col.f32.f16.f16.f32" D4_A2_B1)
EXPANDED(HalfSums8, 16, 8, half, half, K8_PLACES,
         "m16n8k8.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3}, {%4}, {%0,%1};" : OUT2 : R2(a), "r"(b.r[0]))
EXPANDED(Brain8, 16, 8, nv_bfloat16, float, K8_PLACES, "m16n8k8.row.col.f32.bf16.bf16.f32" D4_A2_B1)
FORM(Float4, 16, 4, float, float, i == 0 ? g : g + 8, t, t, "m16n8k4.row.col.f32.tf32.tf32.f32" D4_A2_B1)
FORM(Float8, 16, 8, float, float, i == 0 || i == 2 ? g : g + 8, i < 2 ? t : t + 4, i == 0 ? t : t + 4,
     "m16n8k8.row.col.f32.tf32.tf32.f32" D4_A4_B2)
FORM(Bytes8, 8, 16, signed char, int, g, t * 4 + i, t * 4 + i,
     "m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%2}, {%3}, {%0,%1};" : OUT2 : "r"(a.r[0]), "r"(b.r[0]))
FORM(Bytes16, 16, 16, signed char, int, i < 4 ? g : g + 8, t * 4 + (i & 3), t * 4 + i,
     "m16n8k16.row.col.s32.s8.s8.s32" D4_A2_B1)
FORM(Bytes32, 16, 32, signed char, int, i < 4 || (8 <= i && i < 12) ? g : g + 8, t * 4 + (i & 3) + (i < 8 ? 0 : 16),
     t * 4 + (i & 3) + (i < 4 ? 0 : 16), "m16n8k32.row.col.s32.s8.s8.s32" D4_A4_B2)
FORM(Doubles, 8, 4, double, double, g, t, t,
     "m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
     : "+d"(c.x[0]), "+d"(c.x[1]) : "d"(a.x[0]), "d"(b.x[0]))

// Element (r, c) of matrix m holds the decimal digits m r c. Lane 4r+i gets columns 2i and 2i+1 of row r.
__global__ void SmallMatrices() {
  __shared__ __align__(16) unsigned short rows[32][8];
  const int lane = threadIdx.x, g = lane / 4, t = lane % 4;
  for (int c = 0; c < 8; ++c) rows[31 - lane][c] = lane / 8 * 100 + lane % 8 * 10 + c;
  const unsigned address = __cvta_generic_to_shared(rows[31 - lane]);
  unsigned plain[4], turned[2], moved;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(plain[0]), "=r"(plain[1]), "=r"(plain[2]), "=r"(plain[3])
               : "r"(address));
  for (int m = 0; m < 4; ++m) EXPECT(plain[m] == (m * 100 + g * 10 + 2 * t) * 0x10001 + 0x10000);
  // The addresses of the upper lanes are not used.
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0,%1}, [%2];"
               : "=r"(turned[0]), "=r"(turned[1])
               : "r"(lane < 16 ? address : 0));
  for (int m = 0; m < 2; ++m) EXPECT(turned[m] == (m * 100 + 2 * t * 10 + g) * 0x10001 + 10 * 0x10000);
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(moved) : "r"(plain[1]));
  EXPECT(moved == turned[1]);
}

// One element of each factor is set, at a place that is worked out from the ISA without the code above.
__global__ void SingleElements() {
  const int lane = threadIdx.x;
  // a13 of lane 22 is A[13][25], b5 of lane 14 is B[25][3], and c3 of lane 21 is D[13][3]. 0xfe is 254 or -2.
  const unsigned a = lane == 22 ? 0xfe00 : 0, b = lane == 14 ? 0xfd00 : 0;
  int d[4];
#define BYTES(types)                                                                                        \
  asm("mma.sync.aligned.m16n8k32.row.col.s32" types ".s32 {%0,%1,%2,%3}, {%6,%6,%6,%4}, {%6,%5}, {%6,%6,%6,%6};" \
      : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])                                                      \
      : "r"(a), "r"(b), "r"(0))
  BYTES(".u8.s8");
  EXPECT(d[3] == (lane == 21 ? 254 * -3 : 0) && (d[0] | d[1] | d[2]) == 0);
  BYTES(".s8.u8");
  EXPECT(d[3] == (lane == 21 ? -2 * 253 : 0));
}

SCENARIO(fragments) {
  Half16(), Brain16(), HalfSums(), Half8(), HalfSums8(), Brain8();
  Float4(), Float8(), Bytes8(), Bytes16(), Bytes32(), Doubles();
  SmallMatrices<<<1, 32>>>();
  SingleElements<<<1, 32>>>();
}

// A row of A that nobody wrote spoils only its own row of the result.
__global__ void PaddedRows(float* out, int rows) {
  unsigned lower;
  if (rows > 8) lower = 0;
  float d[4];
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%7,%7,%7};"
      : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
      : "r"(0), "r"(lower), "r"(0), "f"(0.f));  // padded_rows: uninitialized
  out[threadIdx.x] = d[1];
  if (rows == 0) out[threadIdx.x] = d[2];  // padded_rows: other
}
SCENARIO(padded_rows) { PaddedRows<<<1, 32>>>(Unwritten<float>(32), faulty ? 0 : 8); }

__global__ void Transposing(unsigned x) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(x));  // part_of_a_warp: barrier-divergence
}
SCENARIO(part_of_a_warp) { Transposing<<<1, faulty ? 16 : 32>>>(1); }
