// Tiling of collectives. A call that only sets it up goes on; asking for the answer is unsupported.
#pragma once

#include "owners/host/op_def.h"

#define OWNERS_SETTING(name)       \
  template <typename... Arguments> \
  int32_t name(Arguments&&...) {   \
    return 0;                      \
  }

namespace AscendC {

namespace tiling {
struct alignas(8) Mc2InitTiling {
  uint8_t reserved[64];
};
struct alignas(8) Mc2CcTiling {
  uint8_t reserved[280];
};
}  // namespace tiling

struct Mc2CcTilingConfig {
  template <typename... Arguments>
  explicit Mc2CcTilingConfig(const std::string&, Arguments&&...) {}
  OWNERS_SETTING(SetOpType)
  OWNERS_SETTING(SetGroupName)
  OWNERS_SETTING(SetAlgConfig)
  OWNERS_SETTING(SetReduceType)
  OWNERS_SETTING(SetStepSize)
  OWNERS_SETTING(SetSkipLocalRankCopy)
  OWNERS_SETTING(SetSkipBufferWindowCopy)
  OWNERS_SETTING(SetDebugMode)
  OWNERS_SETTING(SetQueueNum)
  OWNERS_SETTING(SetCommBlockNum)
  OWNERS_SETTING(SetCommEngine)

  template <typename Tiling>
  uint32_t GetTiling(Tiling&) {
    owners::host::Lacks("tiling of collectives");
  }
};

}  // namespace AscendC
