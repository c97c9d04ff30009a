// The ranges of the tokens that Release and Acquire take. Each mechanism has its own.
#pragma once

#include "owners/core/language.h"

namespace owners {

inline constexpr uint32_t kFlagTokens = 0x10000;
inline constexpr uint32_t kMutexTokens = 0x20000;
inline constexpr uint32_t kQueueTokens = 0x30000;
inline constexpr uint32_t kInnerWaitTokens = 0x40000;
inline constexpr uint32_t kUnitFlagTokens = 0x50000;

// Between cores, meetings count up from here, after the one token for polls.
inline constexpr uint32_t kPollToken = 0, kMeetingTokens = 1;
uint32_t NewSharedToken();

}  // namespace owners
