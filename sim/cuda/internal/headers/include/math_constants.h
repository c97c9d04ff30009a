// The commonest of CUDA's mathematical constants.
#pragma once

#define CUDART_INF __builtin_inf()
#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN __builtin_nan("")
#define CUDART_NAN_F __builtin_nanf("")
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_MIN_DENORM_F __FLT_DENORM_MIN__
#define CUDART_ZERO_F 0.0f
#define CUDART_ONE_F 1.0f
#define CUDART_PI 3.14159265358979323846
#define CUDART_PI_F ((float)CUDART_PI)
#define CUDART_PIO2_F ((float)(CUDART_PI / 2))
#define CUDART_PIO4_F ((float)(CUDART_PI / 4))
#define CUDART_SQRT_TWO_F 1.41421356237f
#define CUDART_SQRT_HALF_F 0.70710678119f
#define CUDART_LN2_F 0.69314718056f
#define CUDART_L2E_F 1.44269504089f
