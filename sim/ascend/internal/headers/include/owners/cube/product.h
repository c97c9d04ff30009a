// The arithmetic of a matrix product, for Mmad and the Matmul library.
#pragma once

#include "owners/cube/operand.h"

namespace owners::cube {

// Multiply adds a[m][k] times b[k][n] to c[m][n]. Each sum is taken in the order of k, so it is the same on any host.
void Multiply(float* c, const float* a, const float* b, uint32_t m, uint32_t n, uint32_t k);
void Multiply(int32_t* c, const int32_t* a, const int32_t* b, uint32_t m, uint32_t n, uint32_t k);

// Decode reads the first `count` elements at `from`.
void Decode(float* to, const uint8_t* from, uint32_t count, Type type);
void Decode(int32_t* to, const uint8_t* from, uint32_t count, Type type);

// HF32 is a float with a shorter mantissa, to which a core can round the float inputs of a product.
struct HF32 {
  bool on = false, tiesToZero = false;
  Site turnedOnAt = Site::Nowhere();
};
inline thread_local HF32 hf32;
float RoundToHF32(float value, bool tiesToZero);

}  // namespace owners::cube
