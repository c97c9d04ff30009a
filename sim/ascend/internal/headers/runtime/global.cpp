// Global memory. Each allocation lies between two wide zones that fault when they are touched.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cores.h"
#include "owners/core/system.h"
#include "raw.h"
#include "trace.h"

namespace owners {

struct Global : Allocation {
  uint8_t* zone;
  size_t zoneSize;
  // The whole pages that hold the data. What the data leave of them is filled with kCanary.
  uint8_t* pages;
  size_t pagesSize;
  Taint* taints;
  uint8_t* taintedValues;
  const char* name;
  Site site;
  uint32_t id;
  Global* next;
  // An output starts undefined and filled with one pattern, and is mostly overwritten whole. So the
  // shadow of a chunk is written only when it is needed; until then the chunk is `pristine`.
  bool* pristine = nullptr;
  Taint pristineTaint = kDefined;
  uint8_t pattern[8] = {};
  bool overrunReported = false;
};

namespace {

constexpr size_t kAlignment = 512;
constexpr uint64_t kChunk = 4096;
constexpr uint8_t kCanary = 0xA5;
// A wide guard takes in any 32-bit index of four-byte elements. Address space allows only so many.
constexpr size_t kWideGuard = 17ull << 30, kNarrowGuard = 64 << 20;
constexpr uint32_t kMaxWideGuards = 512;

Global* first = nullptr;
Global* lastFound = nullptr;
uint32_t live = 0, nextID = kMaxLocalBuffers;
void (*firstReadHook)(Allocation*) = nullptr;

bool Holds(const Global* global, const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(global->zone) < global->zoneSize;
}

Global* Find(const void* pointer) {
  if (lastFound && Holds(lastFound, pointer)) return lastFound;
  for (Global* global = first; global; global = global->next) {
    if (Holds(global, pointer)) return lastFound = global;
  }
  return nullptr;
}

// Page faults cost more than the simulation itself where memory is large.
void PreferLargePages([[maybe_unused]] void* pages, [[maybe_unused]] size_t size) {
#ifdef MADV_HUGEPAGE
  madvise(pages, size, MADV_HUGEPAGE);
#endif
}

void CheckCanary(const Global& global, uint8_t* from, uint8_t* to) {
  for (uint8_t* at = from; at < to && !global.overrunReported; at++) {
    if (*at == kCanary) continue;
    Error(Rule::kOutOfBounds, global.site, "a raw pointer wrote byte %lld of %s, which has %llu bytes",
          static_cast<long long>(at - global.data), global.name, static_cast<unsigned long long>(global.size));
    return;
  }
}

void LayCanaries(const Global& global) {
  memset(global.pages, kCanary, global.data - global.pages);
  memset(global.data + global.size, kCanary, global.pages + global.pagesSize - global.data - global.size);
}

// CheckDefined reports undefined bytes that an instruction stored and nothing has replaced.
void CheckDefined(const Global& global) {
  bool reported[256] = {};
  for (uint64_t chunk = 0; chunk < global.size; chunk += kChunk) {
    uint64_t end = chunk + kChunk < global.size ? chunk + kChunk : global.size;
    if (TaintOf({nullptr, global.taints + chunk}, end - chunk) == kDefined) continue;
    for (uint64_t at = chunk; at < end; at++) {
      Taint taint = global.taints[at];
      if (taint == kDefined || reported[taint] || global.data[at] != global.taintedValues[at]) continue;
      reported[taint] = true;
      const Origin& origin = OriginOf(taint);
      if (!origin.storedBy) continue;
      uint64_t stop = at;
      while (stop < global.size && global.taints[stop] == taint) stop++;
      char how[256];
      snprintf(how, sizeof how, "is left by %s in bytes [%llu,%llu) of %s", origin.storedBy,
               static_cast<unsigned long long>(at), static_cast<unsigned long long>(stop), global.name);
      ReportUndefined(taint, origin.storedAt, how, global.name);
    }
  }
}

bool HoldsPattern(const Global& global, uint64_t low, uint64_t high) {
  const uint64_t period = Min(sizeof global.pattern, high - low);
  return memcmp(global.data + low, global.pattern, period) == 0 &&
         memcmp(global.data + low, global.data + low + period, high - low - period) == 0;
}

// TraceUndefined says which bytes of an output mean nothing, so that no comparison looks at them. Past many runs, one
// covers the rest.
void TraceUndefined(const Global& global) {
  constexpr int kMaxRuns = 4096;
  int runs = 0;
  uint64_t start = 0, end = 0;
  const auto emit = [&] {
    if (start < end)
      trace::Emit({trace::Kind::kUndefined, 0, 0, 0, global.id, static_cast<int64_t>(start), end - start});
  };
  const auto add = [&](uint64_t low, uint64_t high) {
    if (low != end && runs < kMaxRuns) {
      emit();
      runs++;
      start = low;
    }
    end = high;
  };
  for (uint64_t low = 0; low < global.size; low += kChunk) {
    const uint64_t high = Min(low + kChunk, global.size);
    // A library call, such as memcpy, may have written it unseen.
    if (global.pristine && global.pristine[low / kChunk] && HoldsPattern(global, low, high)) {
      add(low, high);
    } else if (TaintOf({nullptr, global.taints + low}, high - low) != kDefined) {
      for (uint64_t at = low; at < high; at++) {
        if (global.taints[at] != kDefined && global.data[at] == global.taintedValues[at]) add(at, at + 1);
      }
    }
  }
  emit();
}

}  // namespace

Allocation* AllocateGlobal(uint64_t size, const char* name, Site site) {
  size_t guard = live++ < kMaxWideGuards ? kWideGuard : kNarrowGuard;
  size_t pagesSize = RoundUp(size + (size == 0), sysconf(_SC_PAGESIZE));
  uint8_t* zone = MapMemory(pagesSize + 2 * guard, false);
  raw::Watch(zone, pagesSize + 2 * guard);
  uint8_t* pages = zone + guard;
  if (mprotect(pages, pagesSize, PROT_READ | PROT_WRITE) != 0) {
    Fatal(Rule::kCrash, site, "there is no room for the %llu bytes of %s", static_cast<unsigned long long>(size), name);
  }
  uint8_t* shadow = MapMemory(2 * pagesSize, true);
  PreferLargePages(shadow, 2 * pagesSize);
  Allocation allocation = {
      pages + pagesSize - RoundUp(size, kAlignment), size, {Element::kUnknown, 1}, false, false, false};
  Global* global =
      new Global{allocation, zone,   pagesSize + 2 * guard, pages, pagesSize, shadow, shadow + pagesSize, name, site,
                 nextID++,   nullptr};
  if (OnCore()) LayCanaries(*global);
  Global** last = &first;
  while (*last) last = &(*last)->next;
  *last = global;
  NameGlobal(global, name);
  return global;
}

void NameGlobal(Allocation* allocation, const char* name) {
  Global* global = static_cast<Global*>(allocation);
  global->name = strdup(name);
  trace::Emit({trace::Kind::kBuffer, static_cast<uint8_t>(Space::kGM), 0, 0, global->id, 0, global->size,
               trace::Label(global->name, global->site)});
}

void ExpectFullUse(Allocation* allocation) {
  Global* global = static_cast<Global*>(allocation);
  PreferLargePages(global->pages, global->pagesSize);
}

bool FreeGlobal(void* data) {
  Global** link = &first;
  while (*link && (*link)->data != data) link = &(*link)->next;
  Global* global = *link;
  if (!global) return false;
  *link = global->next;
  lastFound = nullptr;
  live--;
  munmap(global->zone, global->zoneSize);
  munmap(global->taints, 2 * global->pagesSize);
  free(global->pristine);
  delete global;
  return true;
}

Allocation* FindGlobal(const void* pointer) { return Find(pointer); }

Allocation* NextGlobal(const Allocation* previous) {
  return previous ? static_cast<const Global*>(previous)->next : first;
}

void MarkUndefined(Allocation* allocation) {
  Global* global = static_cast<Global*>(allocation);
  size_t size = strlen(global->name) + 64;
  char* what = static_cast<char*>(malloc(size));
  snprintf(what, size, "a part of %s that nobody wrote", global->name);
  Taint taint = Undefined(what, Site::Nowhere());
  constexpr size_t kPeriod = sizeof global->pattern;
  if (global->pristine || global->size < kChunk ||
      memcmp(global->data, global->data + kPeriod, global->size - kPeriod) != 0) {
    WriteShadow(global, 0, global->size, true);
    memset(global->taints, taint, global->size);
    memcpy(global->taintedValues, global->data, global->size);
    return;
  }
  size_t chunks = RoundUp(global->size, kChunk) / kChunk;
  global->pristine = static_cast<bool*>(memset(malloc(chunks), true, chunks));
  global->pristineTaint = taint;
  memcpy(global->pattern, global->data, kPeriod);
}

void WriteShadow(Global* global, uint64_t start, uint64_t size, bool overwritten) {
  if (!global->pristine) return;
  for (uint64_t low = start / kChunk * kChunk; low < start + size; low += kChunk) {
    if (!global->pristine[low / kChunk]) continue;
    global->pristine[low / kChunk] = false;
    uint64_t high = low + kChunk < global->size ? low + kChunk : global->size;
    if (overwritten && start <= low && high <= start + size) continue;
    memset(global->taints + low, global->pristineTaint, high - low);
    for (uint64_t at = low; at < high; at += sizeof global->pattern) {
      memcpy(global->taintedValues + at, global->pattern, sizeof global->pattern);
    }
  }
}

void MarkDefined(void* data, uint64_t size) {
  Region region;
  if (!FindGlobalRegion(data, region) || region.at < 0 || region.at >= region.size) return;
  uint64_t left = region.size - region.at;
  if (size > left) size = left;
  WriteShadow(region.global, region.at, size, true);
  if (TaintOf(region.memory + region.at, size) != kDefined) SetTaint(region.memory + region.at, size, kDefined);
}

void OnFirstRead(void (*hook)(Allocation*)) { firstReadHook = hook; }

void ViewGlobal(const void* pointer, Element element) {
  Global* global = Find(pointer);
  if (!global) return;
  Element held = global->element;
  if (held.kind == Element::kUnknown || (held.kind == Element::kUnsigned && held.size == 1)) global->element = element;
}

uint8_t* MarkScratch(uint8_t* pointer) {
  if (Global* global = Find(pointer)) global->scratch = true;
  return pointer;
}

bool FindGlobalRegion(const void* pointer, Region& region) {
  Global* global = Find(pointer);
  if (!global) return false;
  int64_t size = global->size;
  region = {{global->data, global->taints},
            size,
            global->taintedValues,
            static_cast<const uint8_t*>(pointer) - global->data,
            0,
            size,
            global->id,
            global->name,
            global};
  return true;
}

void TouchGlobal(Global* global, bool write) {
  if (!write && !global->read && firstReadHook) {
    // The hook looks at the buffer too, and that is no access of the kernel's.
    const Unwatched unwatched;
    firstReadHook(global);
  }
  (write ? global->written : global->read) = true;
}

void TouchGlobalAs(Global* global, uint64_t size) {
  if (!global->read && global->element.kind == Element::kUnknown && size <= 8) global->element.size = size;
  TouchGlobal(global, false);
}

void ForgiveOverrun(Global* global) { global->overrunReported = true; }

void BeginGlobalMemory() {
  for (Global* global = first; global; global = global->next) {
    global->read = global->written = global->overrunReported = false;
    // What the host overwrote is not the kernel's fault.
    LayCanaries(*global);
  }
}

void EndGlobalMemory(bool finished) {
  for (Global* global = first; global; global = global->next) {
    CheckCanary(*global, global->pages, global->data);
    CheckCanary(*global, global->data + global->size, global->pages + global->pagesSize);
    if (finished && global->written && !global->scratch) CheckDefined(*global);
    if (finished && !global->scratch) TraceUndefined(*global);
  }
}

}  // namespace owners
