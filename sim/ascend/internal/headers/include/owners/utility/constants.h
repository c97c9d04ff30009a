// Sizes of the hardware, under the names that kernels know them by.
#pragma once

#include <stdint.h>

namespace AscendC {

inline constexpr int32_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr uint16_t ONE_BLK_SIZE = 32;
#if __NPU_ARCH__ == 3510
inline constexpr uint32_t ONE_BLOCK_SIZE = 32;
#endif
inline constexpr int32_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr uint32_t CACHE_LINE_SIZE = 64;
inline constexpr int32_t BLOCK_CUBE = 16;
inline constexpr int32_t BYTE_PER_FRACTAL = 512;
inline constexpr int32_t DEFAULT_C0_SIZE = 32;
inline constexpr int32_t HALF_FACTOR = 2;
inline constexpr uint32_t VECTOR_REG_WIDTH = 256, VECTOR_REG_WIDTH_2XVL = 2 * VECTOR_REG_WIDTH;

constexpr uint32_t GetVecLen() { return VECTOR_REG_WIDTH; }
constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }

inline constexpr uint8_t B16_BYTE_SIZE = 2;
inline constexpr uint8_t B32_BYTE_SIZE = 4;
inline constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16;
inline constexpr uint8_t B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
inline constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;
inline constexpr uint32_t ONE_BLK_HALF_NUM = 16;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8, FLOAT_PER_BLOCK = 8;
inline constexpr uint32_t FLOAT_REPEAT_SIZE = 64;

inline constexpr int32_t MAX_REPEAT_TIMES = 255;
inline constexpr int32_t DEFAULT_BLK_NUM = 8;
inline constexpr int32_t DEFAULT_BLK_STRIDE = 1;
inline constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
inline constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;

inline constexpr uint64_t FULL_MASK = ~uint64_t{0};
inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {};

inline constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = 16;
inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
inline constexpr uint8_t MRG_SORT_ELEMENT_LEN = 4;

// The vendor's library leaves these in its namespace, and operators have come to use them.
inline constexpr uint32_t TWO = 2, THREE = 3, FOUR = 4, FIVE = 5, SIX = 6, SEVEN = 7, EIGHT = 8, SIXTEEN = 16;
inline constexpr float NEG_ONE = -1;
constexpr uint32_t ConstCeil(uint32_t dividend, uint32_t divisor) { return (dividend + divisor - 1) / divisor; }

inline constexpr uint32_t F32_INF = 0x7f800000;
inline constexpr uint32_t F32_NEG_INF = 0xff800000;

}  // namespace AscendC
