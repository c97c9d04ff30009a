// Where undefined values come from, and how they spread.
#include <string.h>

#include "regions.h"
#include "trace.h"

namespace owners {
namespace {

// Origins past the table's end share these two.
constexpr Taint kUntracked = 2, kUntrackedAndStored = 3;
constexpr int kMaxOrigins = 256;

Origin origins[kMaxOrigins] = {
    {},
    {Rule::kUninitialized, "local memory that nobody wrote"},
    {Rule::kUninitialized, "a source that was not tracked"},
    {Rule::kUninitialized, "a source that was not tracked", Site::Nowhere(), "a copy"},
};
int originCount = kUntrackedAndStored + 1;

}  // namespace

Taint TaintFor(const Origin& wanted) {
  for (int taint = originCount - 1; taint > kUntrackedAndStored; taint--) {
    const Origin& origin = origins[taint];
    if (origin.what == wanted.what && origin.site == wanted.site && origin.storedBy == wanted.storedBy &&
        origin.storedAt == wanted.storedAt) {
      return taint;
    }
  }
  if (originCount == kMaxOrigins) return wanted.storedBy ? kUntrackedAndStored : kUntracked;
  origins[originCount] = wanted;
  return originCount++;
}

const Origin& OriginOf(Taint taint) { return origins[taint]; }

Taint Undefined(const char* what, Site site) { return TaintFor({Rule::kUninitialized, what, site}); }

void ReportUndefined(Taint taint, Site site, const char* how, const char* output) {
  const Origin& origin = OriginOf(taint);
  if (origin.rule == Rule::kOutOfBounds) {
    trace::ErrorIn(origin.rule, output, origin.site, trace::Label("the value is used here", site),
                   "%s reads outside its buffer, and what it finds there %s", origin.what, how);
  } else if (!origin.site.Known()) {
    trace::ErrorIn(origin.rule, output, site, 0, "an undefined value %s; it comes from %s", how, origin.what);
  } else {
    trace::ErrorIn(origin.rule, output, site, trace::Label(origin.what, origin.site), "an undefined value %s", how);
  }
}

Taint TaintOf(Bytes bytes, size_t size) {
  // The C library compares faster than a loop here would, and fastest with a short, aligned run that stays in the
  // cache.
  alignas(64) static const Taint kAllDefined[4096] = {};
  for (const Taint *at = bytes.taint, *end = at + size; at < end; at += sizeof kAllDefined) {
    if (memcmp(at, kAllDefined, Min(end - at, sizeof kAllDefined)) == 0) continue;
    while (*at == kDefined) at++;
    return *at;
  }
  return kDefined;
}

void SetTaint(Bytes bytes, size_t size, Taint taint) { memset(bytes.taint, taint, size); }

void MoveBytes(Bytes to, Bytes from, size_t size) {
  memmove(to.data, from.data, size);
  // Leaving a clean shadow alone saves its pages from ever being made.
  if (TaintOf(from, size) != kDefined || TaintOf(to, size) != kDefined) memmove(to.taint, from.taint, size);
}

void FlowElements(Elements result, size_t count, const Elements* operands, int operandCount) {
  Taint any = kDefined;
  for (int i = 0; i < operandCount && any == kDefined; i++) any = TaintOf(operands[i].bytes, count * operands[i].size);
  if (any == kDefined) return SetTaint(result.bytes, count * result.size, kDefined);
  for (size_t element = 0; element < count; element++) {
    Taint taint = kDefined;
    for (const Elements* operand = operands; operand < operands + operandCount; operand++) {
      const Taint* bytes = operand->bytes.taint + element * operand->size;
      for (uint32_t i = 0; i < operand->size; i++) taint = Either(taint, bytes[i]);
    }
    for (uint32_t i = 0; i < result.size; i++) result.bytes.taint[element * result.size + i] = taint;
  }
}

}  // namespace owners
