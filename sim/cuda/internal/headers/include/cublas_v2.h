// cuBLAS's matrix products, which programs use as their reference. Its other calls are not simulated.
#pragma once

#include "cuda_runtime.h"
#include "library_types.h"
#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#endif

#define CUBLAS_API_H_
#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VERSION 120000

#define OWNERS_BLAS_STATUSES(X)          \
  X(CUBLAS_STATUS_SUCCESS, 0)            \
  X(CUBLAS_STATUS_NOT_INITIALIZED, 1)    \
  X(CUBLAS_STATUS_ALLOC_FAILED, 3)       \
  X(CUBLAS_STATUS_INVALID_VALUE, 7)      \
  X(CUBLAS_STATUS_ARCH_MISMATCH, 8)      \
  X(CUBLAS_STATUS_MAPPING_ERROR, 11)     \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13)  \
  X(CUBLAS_STATUS_INTERNAL_ERROR, 14)    \
  X(CUBLAS_STATUS_NOT_SUPPORTED, 15)     \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16)
#define OWNERS_BLAS_ENUMERATOR(name, value) name = value,
typedef enum { OWNERS_BLAS_STATUSES(OWNERS_BLAS_ENUMERATOR) } cublasStatus_t;

typedef struct cublasContext* cublasHandle_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL } cublasFillMode_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;
typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

// The parameters of each form of product. T is the type of the elements, where the name gives it.
#define OWNERS_GEMM_SHAPE cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k
#define OWNERS_GEMM(T) \
  OWNERS_GEMM_SHAPE, const T *alpha, const T *a, int lda, const T *b, int ldb, const T *beta, T *c, int ldc
#define OWNERS_GEMM_STRIDED(T)                                                                              \
  OWNERS_GEMM_SHAPE, const T *alpha, const T *a, int lda, long long stride_a, const T *b, int ldb,          \
      long long stride_b, const T *beta, T *c, int ldc, long long stride_c, int batches
#define OWNERS_GEMM_BATCHED(T)                                                                              \
  OWNERS_GEMM_SHAPE, const T *alpha, const T *const *a, int lda, const T *const *b, int ldb, const T *beta, \
      T *const *c, int ldc, int batches
#define OWNERS_GEMV(T)                                                                                      \
  cublasHandle_t handle, cublasOperation_t op, int m, int n, const T *alpha, const T *a, int lda, const T *x, \
      int step_x, const T *beta, T *y, int step_y
#define OWNERS_GEMM_EX(A, C, Compute)                                                                       \
  OWNERS_GEMM_SHAPE, const void *alpha, A a, cudaDataType type_a, int lda, A b, cudaDataType type_b, int ldb, \
      const void *beta, C c, cudaDataType type_c, int ldc, Compute
#define OWNERS_GEMM_STRIDED_EX(Compute)                                                                     \
  OWNERS_GEMM_SHAPE, const void *alpha, const void *a, cudaDataType type_a, int lda, long long stride_a,    \
      const void *b, cudaDataType type_b, int ldb, long long stride_b, const void *beta, void *c,           \
      cudaDataType type_c, int ldc, long long stride_c, int batches, Compute
#define OWNERS_DECLARE_GEMMS(letter, T)                                    \
  cublasStatus_t cublas##letter##gemm(OWNERS_GEMM(T));                     \
  cublasStatus_t cublas##letter##gemmBatched(OWNERS_GEMM_BATCHED(T));      \
  cublasStatus_t cublas##letter##gemmStridedBatched(OWNERS_GEMM_STRIDED(T));

#ifdef __cplusplus
extern "C" {
OWNERS_DECLARE_GEMMS(H, __half)
#endif

cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t size);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

OWNERS_DECLARE_GEMMS(S, float)
OWNERS_DECLARE_GEMMS(D, double)
cublasStatus_t cublasSgemv(OWNERS_GEMV(float));
cublasStatus_t cublasDgemv(OWNERS_GEMV(double));
cublasStatus_t cublasGemmEx(OWNERS_GEMM_EX(const void*, void*, cublasComputeType_t), cublasGemmAlgo_t);
cublasStatus_t cublasGemmBatchedEx(OWNERS_GEMM_EX(const void* const*, void* const*, int), cublasComputeType_t,
                                   cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(OWNERS_GEMM_STRIDED_EX(cublasComputeType_t), cublasGemmAlgo_t);

#ifdef __cplusplus
}

// C++ may still name the arithmetic by an element type, as before CUDA 11.
cublasStatus_t cublasGemmEx(OWNERS_GEMM_EX(const void*, void*, cudaDataType), cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(OWNERS_GEMM_STRIDED_EX(cudaDataType), cublasGemmAlgo_t);
#endif

#define OWNERS_BLAS_LACKING(name) \
  OWNERS_LACKING(cublasStatus_t, cublasS##name) OWNERS_LACKING(cublasStatus_t, cublasD##name)
OWNERS_BLAS_LACKING(asum)
OWNERS_BLAS_LACKING(axpy)
OWNERS_BLAS_LACKING(copy)
OWNERS_BLAS_LACKING(dot)
OWNERS_BLAS_LACKING(nrm2)
OWNERS_BLAS_LACKING(scal)
OWNERS_BLAS_LACKING(geam)
OWNERS_BLAS_LACKING(ger)
OWNERS_BLAS_LACKING(syrk)
OWNERS_BLAS_LACKING(trsm)
OWNERS_BLAS_LACKING(trsmBatched)
OWNERS_LACKING(cublasStatus_t, cublasSetVector)
OWNERS_LACKING(cublasStatus_t, cublasGetVector)
OWNERS_LACKING(cublasStatus_t, cublasSetMatrix)
OWNERS_LACKING(cublasStatus_t, cublasGetMatrix)
