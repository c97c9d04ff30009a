// A matrix product, as cuBLAS and cuBLASLt hand it to the simulator.
#pragma once

#include <cublas_v2.h>

#include "channel.h"

namespace owners {

// The layouts of these two structs match package host's. Strides count elements.
struct Matrix {
  const void* address;
  int64_t type, row_stride, column_stride;

  Matrix Transposed(bool wanted = true) const { return wanted ? Matrix{address, type, column_stride, row_stride} : *this; }
  Matrix Advanced(int64_t elements) const;
};

enum Activation : int64_t { kNoActivation, kRelu, kGelu };

// d = activation(alpha * a * b + beta * c + bias), where a is m by k. A bias with no address is left out.
struct Product {
  int64_t m, n, k;
  double alpha, beta;
  Matrix a, b, c, d, bias;
  Activation activation;
};

double ReadScale(const void* scale, cudaDataType type);
cublasStatus_t Multiply(const Product& product, cudaStream_t stream);

// Fails a call whose sizes do not fit together. Like a refused copy, it is a finding if the program never asks.
cublasStatus_t RefuseProduct(const char* reason);

}  // namespace owners
