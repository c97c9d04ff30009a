// Keeps the shadow true to writes that nothing announces, such as the host's and those of memcpy.
#include <string.h>

#include "regions.h"

namespace owners {

// It goes by words, because a new value may share a byte with the old one.
void Heal(const Region& region, int64_t start, int64_t size, bool overwritten) {
  constexpr int64_t kWord = 8;
  if (region.global) WriteShadow(region.global, start, size, overwritten);
  int64_t low = start / kWord * kWord, high = Min((start + size + kWord - 1) / kWord * kWord, region.capacity);
  const uint8_t *now = region.memory.data, *then = region.taintedValues;
  Taint* taints = region.memory.taint;
  if (TaintOf(region.memory + start, size) == kDefined || memcmp(now + low, then + low, high - low) == 0) return;
  for (int64_t word = low; word < high; word += kWord) {
    int64_t end = Min(word + kWord, high);
    bool written = false;
    for (int64_t at = word; at < end; at++) written |= taints[at] != kDefined && now[at] != then[at];
    if (written) memset(taints + word, kDefined, end - word);
  }
}

void Seal(const Region& region, int64_t start, int64_t size, const char* writer, Site site) {
  if (TaintOf(region.memory + start, size) == kDefined) return;
  memcpy(region.taintedValues + start, region.memory.data + start, size);
  if (region.space == Space::kUB) WatchRawWrites(start, start + size);
  if (!region.global) return;
  Taint before = kDefined, after = kDefined;
  for (Taint* taint = region.memory.taint + start; size > 0; size--, taint++) {
    if (*taint == kDefined) continue;
    if (*taint != before) {
      Origin origin = OriginOf(before = *taint);
      origin.storedBy = writer;
      origin.storedAt = site;
      after = TaintFor(origin);
    }
    *taint = after;
  }
}

}  // namespace owners
