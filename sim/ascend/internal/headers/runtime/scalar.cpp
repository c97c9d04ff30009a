// The scalar unit's loads and stores.
#include <string.h>

#include "owners/core/tensor.h"
#include "regions.h"

namespace owners {

void LoadScalar(void* value, const void* pointer, uint32_t size, Site site) {
  Instruction load("GetValue", PIPE_S, site);
  Bytes bytes = load.Read(pointer, {size}, 1);
  // Taints do not follow a value through the kernel's own C++, so this is the last chance.
  load.Decide(TaintOf(bytes, size), "a scalar");
  memcpy(value, bytes.data, size);
}

void StoreScalar(void* pointer, const void* value, uint32_t size, Site site) {
  Instruction store("SetValue", PIPE_S, site);
  bool local = IsLocal(pointer);
  Bytes bytes = local ? store.Write(pointer, {size}, 1) : Store(store, pointer, {size});
  if (!local) NoteChange(pointer, bytes, static_cast<const uint8_t*>(value), size);
  memcpy(bytes.data, value, size);
  SetTaint(bytes, size, kDefined);
}

void* ReferToScalar(void* pointer, uint32_t size, Site site) {
  Instruction refer("operator()", PIPE_S, site);
  Bytes bytes = refer.Read(pointer, {size}, 1);
  Region region;
  if (!FindLocalRegion(pointer, region) && !FindGlobalRegion(pointer, region)) return pointer;
  if (region.at >= 0 && region.at + size <= region.capacity) return bytes.data;
  // The copy that an access outside memory works on ends with the instruction.
  alignas(16) static uint8_t stray[64];
  return memset(stray, 0, sizeof stray);
}

}  // namespace owners
