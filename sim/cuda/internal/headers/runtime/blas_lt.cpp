// cuBLASLt's descriptions of a matrix product.
#include <cublasLt.h>
#include <string.h>

#include "product.h"

using namespace owners;

// There is one algorithm, so these have nothing to hold.
struct cublasLtContext {};
struct cublasLtMatmulPreferenceOpaque_t {};

struct cublasLtMatmulDescOpaque_t {
  int32_t scale_type, transposes_a = 0, transposes_b = 0, epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  // The bias has the result's type unless this is set.
  int32_t bias_type = -1;
  const void* bias = nullptr;
};

struct cublasLtMatrixLayoutOpaque_t {
  int64_t type, rows, columns, leading, batch_stride = 0;
  int32_t order = CUBLASLT_ORDER_COL, batches = 1;

  bool Is(int64_t height, int64_t width, bool transposed = false) const {
    return rows == (transposed ? width : height) && columns == (transposed ? height : width) &&
           leading >= (order == CUBLASLT_ORDER_ROW ? columns : rows);
  }
  Matrix At(const void* address, int batch) const {
    if (order > CUBLASLT_ORDER_ROW) owners_lack("a tiled order of cuBLASLt");
    return Matrix{address, type, 1, leading}.Transposed(order == CUBLASLT_ORDER_ROW).Advanced(batch * batch_stride);
  }
};

namespace {

template <class T>
cublasStatus_t Made(T** handle, T value) {
  return *handle = new T(value), CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t Destroyed(T* handle) {
  return delete handle, CUBLAS_STATUS_SUCCESS;
}

template <class T>
cublasStatus_t SetAttribute(T& attribute, const void* value, size_t size) {
  if (size != sizeof attribute) return RefuseProduct("an attribute of cuBLASLt is given with the wrong size");
  return memcpy(&attribute, value, size), CUBLAS_STATUS_SUCCESS;
}

}  // namespace

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) { return Made(handle, {}); }
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) { return cudaDeviceSynchronize(), Destroyed(handle); }
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* made) { return Made(made, {}); }
cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) { return Destroyed(preference); }
cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t description) { return Destroyed(description); }
cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) { return Destroyed(layout); }

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* made, cublasComputeType_t, cudaDataType scale) {
  return Made(made, {scale});
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* made, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t leading) {
  return Made(made, {type, int64_t(rows), int64_t(columns), leading});
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t, cublasLtMatmulPreferenceAttributes_t,
                                                    const void*, size_t) {
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t d, cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, size_t size) {
  if (attribute == CUBLASLT_MATMUL_DESC_SCALE_TYPE) return SetAttribute(d->scale_type, value, size);
  if (attribute == CUBLASLT_MATMUL_DESC_TRANSA) return SetAttribute(d->transposes_a, value, size);
  if (attribute == CUBLASLT_MATMUL_DESC_TRANSB) return SetAttribute(d->transposes_b, value, size);
  if (attribute == CUBLASLT_MATMUL_DESC_EPILOGUE) return SetAttribute(d->epilogue, value, size);
  if (attribute == CUBLASLT_MATMUL_DESC_BIAS_POINTER) return SetAttribute(d->bias, value, size);
  if (attribute == CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE) return SetAttribute(d->bias_type, value, size);
  owners_lack("this attribute of cublasLtMatmulDescSetAttribute");
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute,
                                                const void* value, size_t size) {
  if (attribute == CUBLASLT_MATRIX_LAYOUT_ORDER) return SetAttribute(layout->order, value, size);
  if (attribute == CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT) return SetAttribute(layout->batches, value, size);
  if (attribute == CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET) return SetAttribute(layout->batch_stride, value, size);
  owners_lack("this attribute of cublasLtMatrixLayoutSetAttribute");
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t, cublasLtMatmulDesc_t, cublasLtMatrixLayout_t,
                                              cublasLtMatrixLayout_t, cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
                                              cublasLtMatmulPreference_t, int wanted,
                                              cublasLtMatmulHeuristicResult_t* results, int* count) {
  if (wanted < 1) return CUBLAS_STATUS_INVALID_VALUE;
  return *results = {}, *count = 1, CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t, cublasLtMatmulDesc_t how, const void* alpha, const void* a,
                              cublasLtMatrixLayout_t layout_a, const void* b, cublasLtMatrixLayout_t layout_b,
                              const void* beta, const void* c, cublasLtMatrixLayout_t layout_c, void* d,
                              cublasLtMatrixLayout_t layout_d, const cublasLtMatmulAlgo_t*, void*, size_t,
                              cudaStream_t stream) {
  Product p = {};
  p.m = layout_d->rows, p.n = layout_d->columns, p.k = how->transposes_a ? layout_a->rows : layout_a->columns;
  if (!layout_a->Is(p.m, p.k, how->transposes_a) || !layout_b->Is(p.k, p.n, how->transposes_b) ||
      !layout_c->Is(p.m, p.n) || !layout_d->Is(p.m, p.n))
    return RefuseProduct("the layouts of a matrix product do not fit together");
  if (how->epilogue & ~(CUBLASLT_EPILOGUE_DEFAULT | CUBLASLT_EPILOGUE_RELU_BIAS | CUBLASLT_EPILOGUE_GELU))
    owners_lack("this epilogue of cublasLtMatmul");
  if (how->epilogue & CUBLASLT_EPILOGUE_BIAS) {
    if (how->bias == nullptr) return RefuseProduct("a matrix product adds a bias, but has none");
    p.bias = {how->bias, how->bias_type < 0 ? layout_d->type : how->bias_type, 1, 0};
  }
  if (how->epilogue & CUBLASLT_EPILOGUE_RELU) p.activation = kRelu;
  if (how->epilogue & CUBLASLT_EPILOGUE_GELU) p.activation = kGelu;
  p.alpha = ReadScale(alpha, cudaDataType(how->scale_type)), p.beta = ReadScale(beta, cudaDataType(how->scale_type));
  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  for (int i = 0; i < layout_d->batches && status == CUBLAS_STATUS_SUCCESS; ++i) {
    p.a = layout_a->At(a, i).Transposed(how->transposes_a), p.b = layout_b->At(b, i).Transposed(how->transposes_b);
    p.c = layout_c->At(c, i), p.d = layout_d->At(d, i);
    status = Multiply(p, stream);
  }
  return status;
}
