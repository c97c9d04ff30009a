// The vector mask, which is state of the core, and the lanes that it lets a call work on.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/launch.h"
#include "owners/numbers/types.h"
#include "owners/utility/constants.h"
#include "owners/vector/control.h"

namespace owners::vec {

inline constexpr uint32_t kRepeatBytes = 256;
inline constexpr uint32_t kBlocksPerRepeat = kRepeatBytes / kBlockBytes;

// In counter mode, `low` is the number of elements of the whole call.
struct MaskRegister {
  uint64_t low = ~uint64_t{0}, high = ~uint64_t{0};
  bool counter = false;

  void SetLeading(uint64_t lanes) {
    low = lanes >= 64 ? ~uint64_t{0} : (uint64_t{1} << lanes) - 1;
    high = lanes >= 128 ? ~uint64_t{0} : lanes <= 64 ? 0 : (uint64_t{1} << (lanes - 64)) - 1;
  }
};
inline thread_local MaskRegister mask_register;

// Mask is the mask argument of a call: a number of leading lanes, or two words of bits.
struct Mask {
  template <typename T, std::enable_if_t<std::is_convertible_v<T, uint64_t>, int> = 0>
  Mask(T lanes) : leading(static_cast<uint64_t>(lanes)) {}
  Mask(const uint64_t* words) : bits(words) {}

  uint64_t leading = 0;
  const uint64_t* bits = nullptr;
};

// Lanes says which elements a call works on: the same lanes of each repeat, but fewer in a short last one.
struct Lanes {
  uint32_t width;
  uint32_t repeats;
  uint32_t end;       // one past the last active lane
  uint32_t last_end;  // the same, in the last repeat
  // With gaps, these hold a bit for each lane. Without, every lane below the end is active.
  bool gaps = false;
  uint64_t bits[2] = {};

  uint32_t End(uint32_t repeat) const { return repeat + 1 == repeats ? last_end : end; }
  // Has expects a lane below the end.
  bool Has(uint32_t lane) const { return !gaps || (bits[lane / 64] >> lane % 64 & 1) != 0; }
  bool Unbroken() const { return !gaps && (repeats == 1 || end == width); }
  // Extent counts up to the last active element.
  uint32_t Extent() const { return repeats == 0 ? 0 : (repeats - 1) * width + last_end; }
};

// CheckCount stops at a count that cannot be meant, most often a negative one.
inline uint32_t CheckCount(int64_t count, const char* name, Site site) {
  constexpr int64_t kMostElements = 1 << 19;  // all of the largest UB, in four-bit elements
  if (count < 0 || count > kMostElements) {
    Fatal(Rule::kOutOfBounds, site, "%s is asked for %lld elements, which no local buffer holds", name,
          static_cast<long long>(count));
  }
  return static_cast<uint32_t>(count);
}

inline Lanes FirstLanes(uint32_t width, uint32_t count) {
  return {width, (count + width - 1) / width, width, (count + width - 1) % width + 1};
}

// Form is how a call was told what to work on.
struct Form {
  const char* name;
  Site site;
  bool counted;
  bool set_mask;
  Mask mask;       // unless counted
  int64_t amount;  // elements if counted, or else repeats
  Via via = Via::kTensor;

  // Resolve updates the mask register as the call does, and returns its lanes.
  Lanes Resolve(uint32_t width) const {
    MaskRegister& current = mask_register;
    if (counted && (set_mask || (OnAscend950() && !current.counter))) {
      if (set_mask) current = {};
      return FirstLanes(width, CheckCount(amount, name, site));
    }
    if (set_mask && mask.bits != nullptr) {
      current.low = mask.bits[0];
      current.high = width > 64 && !current.counter ? mask.bits[1] : 0;
    } else if (set_mask && current.counter) {
      current.low = mask.leading;
    } else if (set_mask) {
      current.SetLeading(mask.leading);
    }
    if (current.counter) return FirstLanes(width, CheckCount(static_cast<int64_t>(current.low), name, site));

    const uint64_t low = width < 64 ? current.low & ((uint64_t{1} << width) - 1) : current.low;
    const uint64_t high = width > 64 ? current.high : 0;
    if ((low | high) == 0) return {width, 0, 0, 0};
    uint32_t end = high != 0 ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll(low);
    const bool gaps = static_cast<uint32_t>(__builtin_popcountll(low) + __builtin_popcountll(high)) != end;
    // One-byte elements have more lanes than the register has bits.
    if (width > 128 && !gaps && end == 128)
      end = set_mask && mask.leading >= 128 && mask.leading < width ? mask.leading : width;
    return {width, counted ? 1 : CheckCount(amount, name, site), end, end, gaps, {low, high}};
  }
};

inline Form Counted(const char* name, Site site, int64_t count, bool set_mask = true) {
  return {name, site, true, set_mask, 0, count};
}

inline Form Repeated(const char* name, Site site, Mask mask, int64_t repeats, bool set_mask = true) {
  return {name, site, false, set_mask, mask, repeats};
}

}  // namespace owners::vec

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL = 0, COUNTER };

inline void SetMaskCount() { owners::vec::mask_register.counter = true; }
inline void SetMaskNorm() { owners::vec::mask_register.counter = false; }

template <typename T, MaskMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low) {
  owners::vec::mask_register.high = high;
  owners::vec::mask_register.low = low;
}

template <typename T, MaskMode kMode = MaskMode::NORMAL>
void SetVectorMask(int32_t length) {
  if (kMode == MaskMode::COUNTER) return SetVectorMask<T>(0, static_cast<uint64_t>(length));
  owners::vec::mask_register.SetLeading(static_cast<uint64_t>(length));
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
  static void ResetMask() { AscendC::ResetMask(); }
  static void SetOverflow(uint64_t infinite) { SetSaturationFlag<SaturationMode::FLOAT>(infinite == 0); }
  static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * ONE_BYTE_BIT_SIZE; }
  static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  static constexpr int32_t GetC0Count(int32_t element_bytes) { return DEFAULT_C0_SIZE / element_bytes; }
};

}  // namespace AscendC
