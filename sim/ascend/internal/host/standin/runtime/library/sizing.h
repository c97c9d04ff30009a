// What the libraries' sizing functions share.
#pragma once

#include "owners_host.h"

namespace owners::host {

inline bool HasRegisters() { return Platform().Number("AICoreSpec", "vector_reg_width") > 0; }

inline uint32_t RoundUp(uint32_t value, uint32_t step) { return (value + step - 1) / step * step; }

inline uint32_t FloorPowerOfTwo(uint32_t value) { return value <= 1 ? 1 : 1u << (31 - __builtin_clz(value)); }

}  // namespace owners::host
