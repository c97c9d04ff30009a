// cuBLAS's matrix products. The simulator computes them in double and rounds once.
#include "product.h"

using namespace owners;

struct cublasContext {
  cudaStream_t stream;
};

Matrix Matrix::Advanced(int64_t elements) const {
  const int size = type == CUDA_R_64F ? 8 : type == CUDA_R_16F || type == CUDA_R_16BF ? 2 : type == CUDA_R_8I ? 1 : 4;
  return {static_cast<const char*>(address) + elements * size, type, row_stride, column_stride};
}

double owners::ReadScale(const void* scale, cudaDataType type) {
  if (type == CUDA_R_16F) return *static_cast<const __half*>(scale);
  if (type == CUDA_R_32I) return *static_cast<const int*>(scale);
  return type == CUDA_R_64F ? *static_cast<const double*>(scale) : *static_cast<const float*>(scale);
}

cublasStatus_t owners::Multiply(const Product& product, cudaStream_t stream) {
  const bool done = OWNERS_ON_STREAM(Ask(kMultiply, &product).error) == cudaSuccess;
  return done ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
}

cublasStatus_t owners::RefuseProduct(const char* reason) {
  Require(false, cudaErrorInvalidValue, reason, kWorkLost);
  return CUBLAS_STATUS_INVALID_VALUE;
}

namespace {

cudaDataType ScaleType(cublasComputeType_t compute) {
  switch (compute & ~1) {  // Each pedantic form follows its plain one.
    case CUBLAS_COMPUTE_16F:
      return CUDA_R_16F;
    case CUBLAS_COMPUTE_64F:
      return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
      return CUDA_R_32I;
  }
  return CUDA_R_32F;
}

cublasStatus_t CheckBlas(cublasHandle_t handle) {
  return handle != nullptr ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

bool Holds(int leading, int rows) { return leading >= rows && leading >= 1; }

}  // namespace

cublasStatus_t cublasGemmStridedBatchedEx(OWNERS_GEMM_STRIDED_EX(cudaDataType scale), cublasGemmAlgo_t) {
  if (cublasStatus_t status = CheckBlas(handle)) return status;
  if (m < 0 || n < 0 || k < 0 || batches < 0 || !Holds(lda, op_a ? k : m) || !Holds(ldb, op_b ? n : k) || !Holds(ldc, m))
    return RefuseProduct("a matrix product has a negative size, or a leading dimension below its number of rows");
  const Matrix left = Matrix{a, type_a, 1, lda}.Transposed(op_a), right = Matrix{b, type_b, 1, ldb}.Transposed(op_b);
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  for (int i = 0; i < batches && status == CUBLAS_STATUS_SUCCESS; ++i) {
    const Matrix out = Matrix{c, type_c, 1, ldc}.Advanced(i * stride_c);
    status = Multiply({m, n, k, ReadScale(alpha, scale), ReadScale(beta, scale), left.Advanced(i * stride_a),
                       right.Advanced(i * stride_b), out, out, {}, kNoActivation},
                      handle->stream);
  }
  return status;
}

cublasStatus_t cublasGemmStridedBatchedEx(OWNERS_GEMM_STRIDED_EX(cublasComputeType_t compute), cublasGemmAlgo_t algo) {
  return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, stride_a, b, type_b, ldb,
                                    stride_b, beta, c, type_c, ldc, stride_c, batches, ScaleType(compute), algo);
}

#define OWNERS_SINGLE_GEMM(Compute)                                                                                   \
  cublasStatus_t cublasGemmEx(OWNERS_GEMM_EX(const void*, void*, Compute compute), cublasGemmAlgo_t algo) {           \
    return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, 0, b, type_b, ldb, 0, beta, \
                                      c, type_c, ldc, 0, 1, compute, algo);                                           \
  }
OWNERS_SINGLE_GEMM(cublasComputeType_t)
OWNERS_SINGLE_GEMM(cudaDataType)

cublasStatus_t cublasGemmBatchedEx(OWNERS_GEMM_EX(const void* const*, void* const*, int batches),
                                   cublasComputeType_t compute, cublasGemmAlgo_t algo) {
  cublasStatus_t status = CheckBlas(handle);
  for (int i = 0; i < batches && status == CUBLAS_STATUS_SUCCESS; ++i) {
    // The arrays of pointers are in device memory.
    const void* slots[] = {a + i, b + i, c + i};
    void* matrices[3];
    for (int j = 0; j < 3; ++j) {
      if (cudaMemcpyAsync(&matrices[j], slots[j], sizeof(void*), cudaMemcpyDeviceToHost, handle->stream))
        return CUBLAS_STATUS_EXECUTION_FAILED;
    }
    status = cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, matrices[0], type_a, lda, matrices[1], type_b, ldb, beta,
                          matrices[2], type_c, ldc, compute, algo);
  }
  return status;
}

#define OWNERS_DEFINE_GEMMS(letter, T, bits)                                                                        \
  cublasStatus_t cublas##letter##gemmStridedBatched(OWNERS_GEMM_STRIDED(T)) {                                       \
    const cudaDataType type = CUDA_R_##bits;                                                                        \
    return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type, lda, stride_a, b, type, ldb,     \
                                      stride_b, beta, c, type, ldc, stride_c, batches, type, CUBLAS_GEMM_DEFAULT);  \
  }                                                                                                                 \
  cublasStatus_t cublas##letter##gemm(OWNERS_GEMM(T)) {                                                             \
    return cublas##letter##gemmStridedBatched(handle, op_a, op_b, m, n, k, alpha, a, lda, 0, b, ldb, 0, beta, c,    \
                                              ldc, 0, 1);                                                           \
  }                                                                                                                 \
  cublasStatus_t cublas##letter##gemmBatched(OWNERS_GEMM_BATCHED(T)) {                                              \
    const cudaDataType type = CUDA_R_##bits;                                                                        \
    return cublasGemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, (const void* const*)a, type, lda,                \
                               (const void* const*)b, type, ldb, beta, (void* const*)c, type, ldc, batches,         \
                               CUBLAS_COMPUTE_##bits, CUBLAS_GEMM_DEFAULT);                                         \
  }
OWNERS_DEFINE_GEMMS(H, __half, 16F)
OWNERS_DEFINE_GEMMS(S, float, 32F)
OWNERS_DEFINE_GEMMS(D, double, 64F)

#define OWNERS_DEFINE_GEMV(name, T, type)                                                                          \
  cublasStatus_t name(OWNERS_GEMV(T)) {                                                                            \
    if (cublasStatus_t status = CheckBlas(handle)) return status;                                                  \
    if (m < 0 || n < 0 || !Holds(lda, m) || step_x == 0 || step_y == 0)                                            \
      return RefuseProduct("a product with a vector has a negative size, a short leading dimension or no step");   \
    if (step_x < 0 || step_y < 0) owners_lack(#name " with a negative step");                                      \
    if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;                                                            \
    const Matrix left = Matrix{a, type, 1, lda}.Transposed(op), right = {x, type, step_x, 0};                      \
    const Matrix out = {y, type, step_y, 0};                                                                       \
    return Multiply({op ? n : m, 1, op ? m : n, *alpha, *beta, left, right, out, out, {}, kNoActivation},          \
                    handle->stream);                                                                               \
  }
OWNERS_DEFINE_GEMV(cublasSgemv, float, CUDA_R_32F)
OWNERS_DEFINE_GEMV(cublasDgemv, double, CUDA_R_64F)

cublasStatus_t cublasCreate(cublasHandle_t* handle) { return *handle = new cublasContext{}, CUBLAS_STATUS_SUCCESS; }

// Like a stream's, the handle is never freed. Destroying it waits for the device.
cublasStatus_t cublasDestroy(cublasHandle_t handle) { return cudaDeviceSynchronize(), CheckBlas(handle); }

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  if (handle != nullptr) handle->stream = stream;
  return CheckBlas(handle);
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  if (handle != nullptr) *stream = handle->stream;
  return CheckBlas(handle);
}

// These only allow less precision or more speed.
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t) { return CheckBlas(handle); }
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void*, size_t) { return CheckBlas(handle); }

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  if (mode != CUBLAS_POINTER_MODE_HOST) owners_lack("CUBLAS_POINTER_MODE_DEVICE");
  return CheckBlas(handle);
}

const char* cublasGetStatusName(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) cudaPeekAtLastError();  // The program has seen the failure.
#define OWNERS_STATUS_NAME(name, value) \
  if (status == name) return #name;
  OWNERS_BLAS_STATUSES(OWNERS_STATUS_NAME)
  return "unknown status";
}

const char* cublasGetStatusString(cublasStatus_t status) { return cublasGetStatusName(status); }
