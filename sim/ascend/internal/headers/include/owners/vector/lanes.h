// The lanes that a call works on, as its count or its mask and repeats give them.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/launch.h"
#include "owners/vector/mask.h"

namespace owners::vec {

inline constexpr uint32_t kRepeatBytes = 256;
inline constexpr uint32_t kBlocksPerRepeat = kRepeatBytes / kBlockBytes;

inline uint32_t LanesPerRepeat(uint32_t bits, uint32_t otherBits = 0) {
  return 8 * kRepeatBytes / (bits > otherBits ? bits : otherBits);
}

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
  uint32_t end;      // one past the last active lane
  uint32_t lastEnd;  // the same, in the last repeat
  // With gaps, these hold a bit for each lane. Without, every lane below the end is active.
  bool gaps = false;
  uint64_t bits[2] = {};

  uint32_t End(uint32_t repeat) const { return repeat + 1 == repeats ? lastEnd : end; }
  // Has expects a lane below the end.
  bool Has(uint32_t lane) const { return !gaps || (bits[lane / 64] >> lane % 64 & 1) != 0; }
  bool Unbroken() const { return !gaps && (repeats == 1 || end == width); }
  // Extent counts up to the last active element.
  uint32_t Extent() const { return repeats == 0 ? 0 : (repeats - 1) * width + lastEnd; }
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
  bool setMask;
  Mask mask;       // unless counted
  int64_t amount;  // elements if counted, or else repeats
  Via via = Via::kTensor;

  // Resolve updates the mask register as the call does, and returns its lanes.
  Lanes Resolve(uint32_t width) const {
    MaskRegister& current = maskRegister;
    // The 950 obeys a count even where the kernel has set the mask itself.
    if (counted && (setMask || OnAscend950())) {
      if (setMask) current = {};
      return FirstLanes(width, CheckCount(amount, name, site));
    }
    if (setMask && mask.bits != nullptr) {
      current.low = mask.bits[0];
      current.high = width > 64 && !current.counter ? mask.bits[1] : 0;
    } else if (setMask && current.counter) {
      current.low = mask.leading;
    } else if (setMask) {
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
      end = setMask && mask.leading >= 128 && mask.leading < width ? mask.leading : width;
    return {width, counted ? 1 : CheckCount(amount, name, site), end, end, gaps, {low, high}};
  }
};

inline Form Counted(const char* name, Site site, int64_t count, bool setMask = true) {
  return {name, site, true, setMask, 0, count};
}

inline Form Repeated(const char* name, Site site, Mask mask, int64_t repeats, bool setMask = true) {
  return {name, site, false, setMask, mask, repeats};
}

}  // namespace owners::vec
