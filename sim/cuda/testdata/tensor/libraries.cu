#include <cublasLt.h>
#include <cuda.h>
#include <cuda_fp8.h>
#include <curand_kernel.h>
#include <omp.h>

#include <initializer_list>

#include "../faults/scenario.h"
#include "../language/expect.h"

template <class T = float>
T* OnDevice(std::initializer_list<T> values) {
  T* data = Unwritten<T>(values.size());
  cudaMemcpy(data, values.begin(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return data;
}

template <class T>
bool Holds(const T* data, std::initializer_list<float> values, float tolerance = 0) {
  for (float want : values) {
    T got;
    cudaMemcpy(&got, data++, sizeof got, cudaMemcpyDeviceToHost);
    if (!(fabsf(float(got) - want) <= tolerance)) return false;
  }
  return true;
}

static cublasHandle_t Handle() {
  cublasHandle_t handle;
  EXPECT(cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS);
  return handle;
}

static const float kOne = 1, kTwo = 2, kZero = 0;

// By columns, a is [1 3 5; 2 4 6] and b is [1 2; 0 1; -1 3], so their product is [-4 20; -4 26].
SCENARIO(blas) {
  const cublasHandle_t h = Handle();
  const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
  float *a = OnDevice({1.f, 2.f, 3.f, 4.f, 5.f, 6.f}), *b = OnDevice({1.f, 0.f, -1.f, 2.f, 1.f, 3.f});
  float* c = OnDevice({1.f, 1.f, 9.f, 1.f, 1.f});
  EXPECT(!cublasSgemm(h, N, N, 2, 2, 3, &kTwo, a, 2, b, 3, &kOne, c, 3) && Holds(c, {-7, -7, 9, 41, 53}));
  EXPECT(!cublasSgemm(h, T, T, 2, 2, 3, &kOne, b, 3, a, 2, &kZero, c, 2) && Holds(c, {-4, 20, -4, 26}));
  EXPECT(!cublasSgemv(h, T, 2, 3, &kOne, a, 2, b, 3, &kZero, c, 1) && Holds(c, {5, 11, 17}));
  float* managed = Managed<float>(4);
  EXPECT(!cublasSgemmStridedBatched(h, N, N, 2, 1, 3, &kOne, a, 2, 0, b, 3, 3, &kZero, managed, 2, 2, 2));
  EXPECT(Holds(managed, {-4, -4, 20, 26}));
  EXPECT(!cublasSgemmBatched(h, N, N, 2, 1, 3, &kOne, OnDevice({a, a}), 2, OnDevice({b + 3, b}), 3, &kZero,
                             OnDevice({c, c + 2}), 2, 2));
  EXPECT(Holds(c, {20, 26, -4, -4}));
  half *pair = OnDevice<half>({1.5f, 2.f}), *square = Unwritten<half>(1);
  EXPECT(!cublasGemmEx(h, T, N, 1, 1, 2, &kTwo, pair, CUDA_R_16F, 2, pair, CUDA_R_16F, 2, &kZero, square, CUDA_R_16F, 1,
                       CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  EXPECT(Holds(square, {12.5f}));
  EXPECT(cublasSgemm(h, N, N, 2, 2, 3, &kOne, a, 1, b, 3, &kOne, c, 2) == CUBLAS_STATUS_INVALID_VALUE);
  cudaGetLastError();

  cublasLtHandle_t lt;
  cublasLtMatmulDesc_t how;
  cublasLtMatrixLayout_t wide, tall, result;
  const float* bias = OnDevice({5.f, 3.f});
  const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_GELU_BIAS;
  EXPECT(!cublasLtCreate(&lt) && !cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  EXPECT(!cublasLtMatrixLayoutCreate(&wide, CUDA_R_32F, 2, 3, 2) && !cublasLtMatrixLayoutCreate(&tall, CUDA_R_32F, 3, 2, 3));
  EXPECT(!cublasLtMatrixLayoutCreate(&result, CUDA_R_32F, 2, 2, 2));
  EXPECT(!cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
  EXPECT(!cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias));
  EXPECT(!cublasLtMatmul(lt, how, &kOne, a, wide, b, tall, &kZero, c, result, c, result, nullptr, nullptr, 0, 0));
  EXPECT(Holds(c, {0.8412f, -0.1588f, 25, 29}, 1e-4f));  // GELU of 1, -1, 25 and 29
}

SCENARIO(short_factor) {
  float *a = Zeros<float>(6 - faulty), *b = Zeros<float>(6), *c = Unwritten<float>(4);
  const auto N = CUBLAS_OP_N;
  cublasSgemm(Handle(), N, N, 2, 2, 3, &kOne, a, 2, b, 3, &kZero, c, 2);  // short_factor: out-of-bounds
}

__global__ void Square(float* x) { *x *= *x; }  // unwritten_sum: uninitialized
SCENARIO(unwritten_sum) {
  float *a = Zeros<float>(1), *c = Unwritten<float>(1);
  cublasSgemm(Handle(), CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &kOne, a, 1, a, 1, faulty ? &kOne : &kZero, c, 1);
  Square<<<1, 1>>>(c);
}

SCENARIO(lacking_call) {
  if (faulty) cublasSscal(Handle(), 1, &kTwo, Zeros<float>(1), 1);  // lacking_call: unsupported
}

__global__ void Draw(bool draws) {
  curandState state;
  if (draws) curand_init(1, 0, 0, &state);  // lacking_generator: unsupported
}
SCENARIO(lacking_generator) { Draw<<<1, 1>>>(faulty); }

// The codes are those of the OCP's specification of 8-bit floats.
__host__ __device__ void EightBits() {
  EXPECT(__nv_fp8_e4m3(1.f).__x == 0x38 && __nv_fp8_e4m3(-448.f).__x == 0xfe && __nv_fp8_e4m3(1e9f).__x == 0x7e);
  EXPECT(__nv_fp8_e4m3(0x1p-9f).__x == 1 && __nv_fp8_e4m3(1.0625f).__x == 0x38 && __nv_fp8_e4m3(1.1875f).__x == 0x3a);
  EXPECT(__nv_fp8_e5m2(57344.f).__x == 0x7b && __nv_cvt_float_to_fp8(1e9f, __NV_NOSAT, __NV_E5M2) == 0x7c);
  EXPECT(__nv_cvt_float_to_fp8(1e9f, __NV_NOSAT, __NV_E4M3) == 0x7f && float(__nv_fp8_e4m3(256.f)) == 256);
  EXPECT(float(__nv_fp8_e4m3(384.f)) == 384 && float(__nv_fp8_e5m2(-0x1p-16f)) == -0x1p-16f);
  EXPECT(__nv_fp8x2_e4m3(float2{1, 2}).__x == 0x4038 && float4(__nv_fp8x4_e5m2(float4{1, 2, 3, -4})).w == -4);
}

__global__ void Intrinsics(float big, size_t given) {
  EightBits();
  EXPECT(given == 7 && __vadd4(0x01ff7f80, 0x01010180) == 0x02008000 && __vaddss4(0x01ff7f80, 0x01010180) == 0x02007f80);
  EXPECT(__vsubus2(0x00050001, 0x00030002) == 0x00020000 && __vsubss4(0x80, 1) == 0x80 && __vsadu4(0x0105, 0x0302) == 5);
  EXPECT(__vcmpne4(0x01020304, 0x01000300) == 0x00ff00ff && __vsetlts2(0xffff0001, 0) == 0x00010000);
  EXPECT(__vabs4(0x80ff01) == 0x800101 && __vabsss4(0x80ff01) == 0x7f0101 && __vavgu4(0xff01, 0xfe02) == 0xff02);
  EXPECT(__dp4a(make_char4(1, 2, 3, -4), make_char4(5, 6, 7, 8), 1) == 7 && __isnanf(nanf("")) && !__isnanf(big));
  EXPECT(__fdividef(big, big) == 0 && __isnanf(__fdividef(INFINITY, big)) && __fdividef(big, 2) == big / 2);
}

SCENARIO(intrinsics) {
  EightBits();
  cudaLaunchConfig_t config = {};
  config.gridDim = 1, config.blockDim = omp_get_num_threads();
  EXPECT(cudaLaunchKernelEx(&config, Intrinsics, 2e38, short(7)) == cudaSuccess);
}

// The figures are those of the programming guide for compute capability 8.6.
SCENARIO(limits) {
  cudaDeviceProp p;
  int blocks;
  EXPECT(cudaGetDeviceProperties(&p, 0) == cudaSuccess && p.sharedMemPerBlockOptin == 99 * 1024);
  EXPECT(p.maxThreadsPerMultiProcessor == 1536 && p.maxBlocksPerMultiProcessor == 16);
  EXPECT(p.sharedMemPerMultiprocessor == 100 * 1024);
  EXPECT(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, Square, 1024, 0) == cudaSuccess && blocks == 1);
  EXPECT(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, Square, 32, 25 * 1024) == cudaSuccess && blocks == 3);
}
