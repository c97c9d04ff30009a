// The vector mask, which is state of the core.
#pragma once

#include "owners/utility/constants.h"
#include "owners/vector/control.h"

namespace owners::vec {

// In counter mode, `low` is the number of elements of the whole call.
struct MaskRegister {
  uint64_t low = ~uint64_t{0}, high = ~uint64_t{0};
  bool counter = false;

  void SetLeading(uint64_t lanes) {
    low = lanes >= 64 ? ~uint64_t{0} : (uint64_t{1} << lanes) - 1;
    high = lanes >= 128 ? ~uint64_t{0} : lanes <= 64 ? 0 : (uint64_t{1} << (lanes - 64)) - 1;
  }
};
inline thread_local MaskRegister maskRegister;

// How many elements the latest GatherMask kept.
inline thread_local uint64_t lastKept = 0;

}  // namespace owners::vec

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL = 0, COUNTER };

inline void SetMaskCount() { owners::vec::maskRegister.counter = true; }
inline void SetMaskNorm() { owners::vec::maskRegister.counter = false; }

template <typename T, MaskMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low) {
  owners::vec::maskRegister.high = high;
  owners::vec::maskRegister.low = low;
}

template <typename T, MaskMode kMode = MaskMode::NORMAL>
void SetVectorMask(int32_t length) {
  if (kMode == MaskMode::COUNTER) return SetVectorMask<T>(0, static_cast<uint64_t>(length));
  owners::vec::maskRegister.SetLeading(static_cast<uint64_t>(length));
}

inline void ResetMask() { SetVectorMask<uint8_t>(FULL_MASK, FULL_MASK); }

// Undocumented, but many operators call it.
struct AscendCUtils {
  template <typename T>
  static void SetMask(uint64_t high, uint64_t low) {
    SetVectorMask<T>(high, low);
  }
  template <typename T>
  static void SetMask(int32_t length) {
    SetVectorMask<T>(length);
  }
  template <typename T = void>
  static void SetMaskCount() {
    AscendC::SetMaskCount();
  }
  template <typename T = void>
  static void SetMaskNorm() {
    AscendC::SetMaskNorm();
  }
  static int64_t GetRsvdCnt() { return owners::vec::lastKept; }
  static void ResetMask() { AscendC::ResetMask(); }
  static void SetOverflow(uint64_t infinite) { SetSaturationFlag<SaturationMode::FLOAT>(infinite == 0); }
  static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * ONE_BYTE_BIT_SIZE; }
  static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  static constexpr int32_t GetC0Count(int32_t elementBytes) { return DEFAULT_C0_SIZE / elementBytes; }
};
inline int64_t GetRsvdCnt() { return owners::vec::lastKept; }
inline int64_t GetGatherMaskRemainCount() { return owners::vec::lastKept; }

}  // namespace AscendC
