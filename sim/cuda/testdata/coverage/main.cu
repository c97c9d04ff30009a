#include "paths.cu"

extern "C" int Blocks(int many);

__global__ void Brief(int rare) { rare ? __trap() : void(); }  // partly

int main(int argc, char**) {
  float* y;
  cudaMalloc(&y, 8);                     // runs
  Paths<<<Blocks(argc), 40>>>(y, 0);     // runs
  Brief<<<1, 1>>>(0);
  if (argc > 5) {
    Idle<<<1, 1>>>(y);  // missed
  }
}
