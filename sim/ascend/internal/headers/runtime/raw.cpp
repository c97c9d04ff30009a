// Checks and records what the kernel's own C++ loads and stores.
#include "raw.h"

#include <string.h>

#include "cores.h"
#include "owners/reg/function.h"
#include "poll.h"
#include "threads.h"

extern "C" void owners_anchor();

namespace owners::raw {

namespace {

__thread int paused;

// One flag for each 64 MiB of addresses lets every other access through with one load.
constexpr int kGranuleBits = 26;
constexpr uintptr_t kGranules = 1 << 22;
bool watched[kGranules];

__attribute__((always_inline)) inline bool IsWatched(const void* pointer) {
  return watched[(reinterpret_cast<uintptr_t>(pointer) >> kGranuleBits) % kGranules];
}

constexpr uint32_t kMaxPlaces = 1 << 15;
alignas(Place) uint8_t places[kMaxPlaces * sizeof(Place)];
uint16_t placeIndex[2 * kMaxPlaces];
uint32_t placeCount = 0;

uint16_t PlaceOf(const char* name, Site site, Via via) {
  uint16_t slot = site.Line() * 40503u;
  for (; placeIndex[slot] != 0; slot++) {
    const Place& place = PlaceAt(placeIndex[slot]);
    if (place.site == site && place.name == name) return placeIndex[slot];
  }
  if (placeCount == kMaxPlaces - 1) Unsupported("over 32767 places that use pointers", site);
  PlaceAt(++placeCount) = {name, site, via, false};
  return placeIndex[slot] = placeCount;
}

// Only one core runs at a time, and it settles before it gives way.
constexpr int kMaxLogged = 4096;
// One statement makes about this many accesses before its store is done.
constexpr int kStatement = 4;
Access logged[kMaxLogged];
int loggedCount = 0;
pipe_t localPipe = PIPE_S;
bool anyTainted = false;
Taint threadLoaded = kDefined;
uint32_t spins = 0;

// TakeLoaded returns the taint of an undefined value that was loaded since the last store, which is taken to get it.
Taint TakeLoaded() {
  const Taint taint = simt::InThread() ? threadLoaded : TakeLoadedScalars();
  threadLoaded = kDefined;
  return taint;
}

inline uint64_t BytesAt(const uint8_t* pointer, uint8_t size) {
  uint64_t bytes = 0;
  // A copy of a known size is one move.
  if (size == 4) return memcpy(&bytes, pointer, 4), bytes;
  if (size == 8) return memcpy(&bytes, pointer, 8), bytes;
  for (int i = 0; i < size; i++) bytes = bytes << 8 | pointer[i];
  return bytes;
}

struct Reference {
  const void* pointer = nullptr;
  Site site = Site::Nowhere();
  bool polls = false;
};
constexpr int kMaxReferences = 8;
Reference references[kMaxReferences];
uint32_t referenceCount = 0;

// Inside a vector function the vector unit runs the scalar code too.
pipe_t LocalPipe() { return reg::function.HasRegisters() ? PIPE_V : scalarPipe; }

pipe_t PipeFor(const Region& region) { return simt::InThread() ? PIPE_V : region.global ? PIPE_S : localPipe; }

// GCC leaves out the call for a store where it has just made one for a load, as in `*p += 1`.
void FindSilentStores() {
  const int first = Max(loggedCount - kStatement, 0), end = loggedCount;
  for (int i = first; i < end && loggedCount < kMaxLogged; i++) {
    const Access& load = logged[i];
    if (load.kind != Kind::kLoad || !load.Changed()) continue;
    bool explained = false;
    for (const Access* other = logged + Max(first - kStatement, 0); other < logged + loggedCount; other++) {
      explained |= other->kind != Kind::kLoad && other->pointer < load.pointer + load.size &&
                   load.pointer < other->pointer + other->size;
    }
    if (explained) continue;
    Region region;
    if (FindGlobalRegion(load.pointer, region)) TouchGlobal(region.global, true);
    logged[loggedCount++] = {load.pointer, load.held, load.place, load.size, Kind::kStore, TakeLoaded()};
    anyTainted |= logged[loggedCount - 1].taint != kDefined;
  }
}

// The call for a store of a class, such as half, comes before the loads that compute its value.
void NoteUndefined(Taint taint, Site site) {
  for (int i = loggedCount - 1; i >= Max(loggedCount - kStatement, 0); i--) {
    if (logged[i].kind == Kind::kLoad) continue;
    if (logged[i].kind == Kind::kAtomic || logged[i].size > 2 || logged[i].Changed()) break;
    logged[i].taint = taint;
    anyTainted = true;
    return;
  }
  if (simt::InThread()) {
    threadLoaded = taint;
  } else {
    NoteLoadedScalar(taint, site);
  }
}

// A thread that touches one address this often, and no other, waits for a thread that cannot run before it ends.
void CheckSpin(const void* pointer, Site site) {
  constexpr uint32_t kSpins = 1 << 24;
  static const void* latest;
  spins = pointer == latest ? spins + 1 : 0;
  latest = pointer;
  if (spins == kSpins) Unsupported("a SIMT thread that waits in a loop for another", site);
}

void OnAccess(Kind kind, const void* pointer, uint64_t size, const void* returnAddress) {
  if (paused != 0 || !OnCore() || size == 0) return;
  for (uint32_t i = 1; !simt::InThread() && i <= Min(referenceCount, kMaxReferences); i++) {
    const Reference& reference = references[(referenceCount - i) % kMaxReferences];
    if (reference.pointer != pointer) continue;
    if (kind == Kind::kLoad && reference.polls) return;
    Record(kind, pointer, size, "operator()", reference.site, Via::kTensor);
    return;
  }
  Record(kind, pointer, size, "a pointer", CodeSite(static_cast<const char*>(returnAddress) - 1));
}

}  // namespace

void Watch(const void* start, uint64_t size) {
  const uintptr_t low = reinterpret_cast<uintptr_t>(start), high = low + size;
  // The granules at the ends may hold other memory too, and of ours only the zones that fault.
  for (uintptr_t granule = RoundUp(low, 1 << kGranuleBits) >> kGranuleBits; granule < high >> kGranuleBits; granule++) {
    watched[granule % kGranules] = true;
  }
}

Place& PlaceAt(uint16_t number) { return reinterpret_cast<Place*>(places)[number]; }

Site CodeSite(const void* address) {
  return Site::Here("<code>", reinterpret_cast<intptr_t>(address) - reinterpret_cast<intptr_t>(owners_anchor));
}

bool Access::Changed() const { return BytesAt(pointer, size) != held; }

void ExpectReference(const void* pointer, Site site, bool polls) {
  references[referenceCount++ % kMaxReferences] = {pointer, site, polls};
}

void Trace(uint16_t number, pipe_t pipe, trace::Access mode, const Region& region, uint64_t size, bool announce) {
  const Place& place = PlaceAt(number);
  if (announce) {
    trace::Emit(
        {trace::Kind::kInstruction, pipe, static_cast<uint8_t>(place.via), 0, trace::Label(place.name, place.site)});
  }
  trace::Emit({trace::Kind::kAccess, static_cast<uint8_t>(mode), region.subBlock, 0, region.buffer,
               region.at - region.start, size, 1, 1});
}

bool Record(Kind kind, const void* pointer, uint64_t size, const char* name, Site site, Via via) {
  Region region;
  if (!FindRegion(pointer, region) || region.absent) return true;
  if (region.space > Space::kUB) Unsupported("a load or store through a pointer to the cube unit's memories", site);
  const bool inThread = simt::InThread();
  const bool polls = !inThread && kind == Kind::kLoad && ScalarLoadPolls(pointer, site);
  if (loggedCount > kMaxLogged - 2 * kStatement || (!inThread && localPipe != LocalPipe())) Settle();
  if (inThread) {
    CheckSpin(pointer, site);
  } else {
    localPipe = LocalPipe();
  }
  FindSilentStores();
  const uint16_t place = PlaceOf(name, site, via);

  const bool present =
      region.at >= 0 && size <= uint64_t(region.capacity) && region.at <= int64_t(region.capacity - size);
  const bool inside = present && region.at >= region.start && region.at + int64_t(size) <= region.start + region.size;
  if (!inside || polls) {
    const trace::Access mode = polls                 ? trace::Access::kPoll
                               : kind == Kind::kLoad ? trace::Access::kRead
                                                     : trace::Access::kWrite;
    Settle();
    Trace(place, PipeFor(region), mode, region, size, true);
    if (!present) trace::Flush();
    if (!present && region.global && kind != Kind::kLoad) ForgiveOverrun(region.global);
    return present;
  }

  if (region.global && kind != Kind::kStore) TouchGlobalAs(region.global, size);
  if (region.global && kind != Kind::kLoad) TouchGlobal(region.global, true);
  if (!region.global && kind != Kind::kLoad) MakeWritable(pointer);
  Heal(region, region.at, size, false);
  const Bytes bytes = region.memory + region.at;
  Taint taint = kDefined;
  // A value that is defined in part holds narrower ones, or is a struct with gaps.
  if (kind != Kind::kStore && *bytes.taint != kDefined && !memchr(bytes.taint, kDefined, size)) taint = *bytes.taint;
  if (kind == Kind::kLoad && taint != kDefined) NoteUndefined(taint, site);
  if (kind != Kind::kLoad) {
    taint = Either(taint, TakeLoaded());
    anyTainted |= taint != kDefined;
    if (kind == Kind::kStore) SetTaint(bytes, size, kDefined);
  }
  for (uint64_t done = 0; done < size; done += sizeof(uint64_t)) {
    if (loggedCount == kMaxLogged) Settle();
    const uint8_t part = Min(size - done, sizeof(uint64_t));
    const uint8_t* at = static_cast<const uint8_t*>(pointer) + done;
    logged[loggedCount++] = {at, BytesAt(at, part), place, part, kind, taint};
  }
  return true;
}

void Settle() {
  if (loggedCount == 0) return;
  FindSilentStores();
  const Access* const end = logged + loggedCount;
  loggedCount = 0;
  Region region;
  for (const Access* access = logged; anyTainted && access < end; access++) {
    if (access->kind == Kind::kLoad || !FindRegion(access->pointer, region)) continue;
    SetTaint(region.memory + region.at, access->size, access->taint);
    Seal(region, region.at, access->size, PlaceAt(access->place).name, PlaceAt(access->place).site);
  }
  anyTainted = false;
  if (simt::InThread()) return simt::CheckAccesses(logged, end);
  for (const Access* access = logged; access < end; access++) {
    if (!FindRegion(access->pointer, region)) continue;
    const trace::Access mode = access->kind == Kind::kLoad     ? trace::Access::kRead
                               : access->kind == Kind::kAtomic ? trace::Access::kAccumulate
                               : region.global                 ? trace::Access::kStore
                                                               : trace::Access::kWrite;
    Trace(access->place, PipeFor(region), mode, region, access->size, true);
    if (mode == trace::Access::kStore && access->Changed()) {
      Trace(access->place, PIPE_S, trace::Access::kChange, region, access->size, false);
    }
  }
}

void SwitchThread() {
  Settle();
  threadLoaded = kDefined;
  spins = 0;
}

}  // namespace owners::raw

owners::Unwatched::Unwatched() { raw::paused++; }
owners::Unwatched::~Unwatched() { raw::paused--; }

#define OWNERS_CHECK(kind, pointer, size) \
  if (owners::raw::IsWatched(pointer))    \
  owners::raw::OnAccess(owners::raw::Kind::kind, pointer, size, __builtin_return_address(0))

#define OWNERS_SIZED_CALLS(size)                                                                \
  void __asan_load##size##_noabort(const void* pointer) { OWNERS_CHECK(kLoad, pointer, size); } \
  void __asan_store##size##_noabort(const void* pointer) { OWNERS_CHECK(kStore, pointer, size); }

extern "C" {
OWNERS_SIZED_CALLS(1)
OWNERS_SIZED_CALLS(2)
OWNERS_SIZED_CALLS(4)
OWNERS_SIZED_CALLS(8)
OWNERS_SIZED_CALLS(16)
void __asan_loadN_noabort(const void* pointer, size_t size) { OWNERS_CHECK(kLoad, pointer, size); }
void __asan_storeN_noabort(const void* pointer, size_t size) { OWNERS_CHECK(kStore, pointer, size); }

// Clang copies a class with these.
void* __asan_memmove(void* to, const void* from, size_t size) {
  OWNERS_CHECK(kLoad, from, size);
  OWNERS_CHECK(kStore, to, size);
  return memmove(to, from, size);
}
void* __asan_memcpy(void* to, const void* from, size_t size) {
  OWNERS_CHECK(kLoad, from, size);
  OWNERS_CHECK(kStore, to, size);
  return memmove(to, from, size);
}
void* __asan_memset(void* to, int value, size_t size) {
  OWNERS_CHECK(kStore, to, size);
  return memset(to, value, size);
}

// These serve checks of the stack and of static variables, which are off.
void __asan_handle_no_return() {}
void __asan_before_dynamic_init(const char*) {}
void __asan_after_dynamic_init() {}
}
