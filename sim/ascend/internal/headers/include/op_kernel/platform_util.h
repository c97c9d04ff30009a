// Stands in for the opbase library's hardware sizes where no checkout of it is named.
#pragma once

#include "kernel_operator.h"

namespace Ops::Base {

// Both are in bytes.
constexpr uint32_t GetUbBlockSize() { return owners::kBlockBytes; }
constexpr uint32_t GetVRegSize() { return 256; }

}  // namespace Ops::Base
