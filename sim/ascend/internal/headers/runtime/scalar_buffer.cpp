// The 950's SSBUF. Only pointers reach it, so each block's is kept and checked like an allocation in GM.
#include <map>

#include "cores.h"
#include "owners/core/instruction.h"
#include "owners/program/dialect.h"

namespace owners {
namespace {

constexpr uint64_t kCapacity = 3 * 1024;

std::map<uint32_t, Allocation*>& ByBlock() {
  static std::map<uint32_t, Allocation*> buffers;
  return buffers;
}

}  // namespace

uint8_t* program::ScalarBuffer(uint64_t address, Site site) {
  const Unwatched unwatched;
  Allocation*& buffer = ByBlock()[CurrentBlock()];
  if (!buffer) {
    buffer = AllocateGlobal(kCapacity, "SSBUF", site);
    buffer->scratch = true;
    MarkUndefined(buffer);
  }
  return buffer->data + address;
}

void FreeScalarBuffers() {
  for (const auto& [block, buffer] : ByBlock()) FreeGlobal(buffer->data);
  ByBlock().clear();
}

}  // namespace owners
