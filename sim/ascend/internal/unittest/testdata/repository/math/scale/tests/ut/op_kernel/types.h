// The first code is the vendor's, and the second is this header's own.
#define DT_BF16 bfloat16_t
#define DT_FP32 float
