// The scalar unit's loads and stores.
#include <string.h>

#include "cores.h"
#include "owners/core/tensor.h"
#include "poll.h"
#include "threads.h"

namespace owners {
namespace {

// Taints cannot follow a value through the kernel's own C++. Undefined values that the scalar unit
// has loaded are taken to end up in its next store, as in a loop over elements and their padding.
// If anything else comes first, they have steered the kernel.
struct Loaded {
  Taint taint = kDefined;
  Site site = Site::Nowhere();
};
constexpr int kMaxLoaded = 8;
__thread Loaded loaded[kMaxLoaded];
__thread int loadedCount;

pipe_t PipeFor(const void* pointer) { return scalarPipe != PIPE_S && IsLocal(pointer) ? scalarPipe : PIPE_S; }

}  // namespace

void NoteLoadedScalar(Taint taint, Site site) {
  for (int i = 0; i < loadedCount; i++) {
    if (loaded[i].site == site) return;
  }
  if (loadedCount == kMaxLoaded) ReportLoadedScalars();
  loaded[loadedCount++] = {taint, site};
}

Taint TakeLoadedScalars() {
  const Taint taint = loadedCount > 0 ? loaded[0].taint : kDefined;
  loadedCount = 0;
  return taint;
}

void ReportLoadedScalars() {
  for (int i = 0; i < loadedCount; i++) {
    ReportUndefined(loaded[i].taint, loaded[i].site, "is used as a scalar");
  }
  loadedCount = 0;
}

void LoadScalar(void* value, const void* pointer, uint32_t size, Site site) {
  if (simt::InThread()) {
    if (raw::Record(raw::Kind::kLoad, pointer, size, "a load", site)) memcpy(value, pointer, size);
    return;
  }
  bool polls = ScalarLoadPolls(pointer, site);
  Instruction load("GetValue", PipeFor(pointer), site);
  Bytes bytes = polls ? Poll(load, pointer, {size}) : load.Read(pointer, {size}, 1);
  // A value that is defined in part holds narrower ones, which the kernel takes apart with shifts and masks.
  if (!memchr(bytes.taint, kDefined, size)) NoteLoadedScalar(*bytes.taint, site);
  memcpy(value, bytes.data, size);
}

void StoreScalar(void* pointer, const void* value, uint32_t size, Site site) {
  if (simt::InThread()) {
    if (raw::Record(raw::Kind::kStore, pointer, size, "a store", site)) memcpy(pointer, value, size);
    return;
  }
  Instruction store("SetValue", PipeFor(pointer), site);
  bool local = IsLocal(pointer);
  Bytes bytes = local ? store.Write(pointer, {size}, 1) : Store(store, pointer, {size});
  if (!local) NoteChange(pointer, bytes, static_cast<const uint8_t*>(value), size);
  memcpy(bytes.data, value, size);
  SetTaint(bytes, size, TakeLoadedScalars());
}

void* ReferToScalar(void* pointer, uint32_t size, Site site) {
  if (simt::InThread()) return pointer;
  bool polls = ScalarLoadPolls(pointer, site);
  raw::ExpectReference(pointer, site, polls);
  Instruction refer("operator()", PipeFor(pointer), site);
  if (polls) {
    Poll(refer, pointer, {size});
  } else {
    refer.Read(pointer, {size}, 1);
  }
  Region region;
  if (!FindRegion(pointer, region) || (region.at >= 0 && region.at + size <= region.capacity)) return pointer;
  // The access has been reported, and must not crash as well.
  alignas(16) static uint8_t stray[64];
  return memset(stray, 0, sizeof stray);
}

}  // namespace owners
