// The carry register, through which loads and stores that do not start on a block pass their odd bytes.
#pragma once

#include "owners/reg/distribution.h"

namespace owners::reg {

class Carry {
 public:
  // Prime takes the block that `pointer` lies in.
  void Prime(Call call, const void* pointer) {
    Movement(call.name, call.site).Fetch(block_.At(), BlockOf(pointer), kBlockBytes);
    state_ = State::kPrimed;
    address_ = LocalAddress(pointer);
    last_ = call.site;
  }

  // Load fills `lanes` from `pointer`, whose own block comes from the carry. `step` is how far the next load will be.
  void Load(Call call, Lanes& lanes, const void* pointer, const void* destination, uint32_t step) {
    Movement load(call.name, call.site);
    load.RequireAligned(pointer, lanes.size < 4 ? lanes.size : 4);
    function.CheckLoad(call.name, pointer, destination, call.site);
    const uint32_t skipped = LocalAddress(pointer) % kBlockBytes, size = lanes.size * lanes.count;
    Shadowed<2 * kRegisterBytes + kBlockBytes> window;
    load.Fetch(window.At(), BlockOf(pointer), size + kBlockBytes);
    CheckPrimed(call, pointer);
    if (skipped != 0) MoveBytes(window.At(), block_.At(), kBlockBytes);
    MoveBytes(lanes.At(), window.At(skipped), size);

    const uint32_t covered = step < size ? step : size, next = (skipped + covered) / kBlockBytes * kBlockBytes;
    MoveBytes(block_.At(), window.At(next), kBlockBytes);
    state_ = next == size ? State::kPrimed : State::kSteppedShort;
    address_ = LocalAddress(pointer) + covered;
    last_ = call.site;
  }

  // Put writes as far as the last block boundary and holds the rest. The whole range is judged here, where the kernel
  // asked for it.
  void Put(Call call, const void* pointer, const Lanes& lanes, uint64_t size, const void* source) {
    if (size > lanes.size * lanes.count) {
      Error(Rule::kOutOfBounds, call.site, "%s is asked for %llu bytes, but the register holds %u", call.name,
            static_cast<unsigned long long>(size), lanes.size * lanes.count);
      size = lanes.size * lanes.count;
    }
    const uint32_t offset = LocalAddress(pointer) % kBlockBytes, end = offset + size;
    const bool continues = CheckContinued(call, pointer);
    if (!continues) first_ = offset;
    if (end >= kBlockBytes) Drain(call, pointer, source);

    Movement store(call.name, call.site);
    store.RequireAligned(pointer, lanes.size < 4 ? lanes.size : 4);
    const uint32_t held = end < kBlockBytes ? size : end % kBlockBytes, direct = size - held;
    if (size != 0) MoveBytes(store.Write(pointer, {size}, 1), lanes.At(), direct);
    if (direct != 0) function.NoteStore(pointer, direct, source, call.site);
    MoveBytes(block_.At(end % kBlockBytes - held), lanes.At(direct), held);

    state_ = State::kStoring;
    address_ = LocalAddress(pointer) + size;
    last_ = call.site;
    source_ = source;
    if (Held() != 0) ticket_ = function.Hold(Held(), call.site);
  }

  // Flush writes the held bytes, which end at `pointer`.
  void Flush(Call call, const void* pointer) {
    if (CheckContinued(call, pointer)) Drain(call, pointer, source_);
    state_ = State::kEmpty;
  }

  // End returns where the stored data ends, in the buffer of `pointer`.
  const void* End(const void* pointer) const { return Shifted(pointer, int64_t{address_} - LocalAddress(pointer)); }

 private:
  enum class State : uint8_t { kEmpty, kPrimed, kSteppedShort, kStoring };

  static const void* BlockOf(const void* pointer) {
    return Shifted(pointer, -int64_t{LocalAddress(pointer) % kBlockBytes});
  }

  uint32_t Held() const { return state_ == State::kStoring ? address_ % kBlockBytes - first_ : 0; }

  // No document says whether a load that starts on a block uses the carry, or what a short step leaves in it. So
  // these are warnings, and the load gives the right bytes.
  void CheckPrimed(Call call, const void* pointer) const {
    const uint32_t address = LocalAddress(pointer);
    const bool aligned = address % kBlockBytes == 0;
    const auto report = aligned ? Warning : Error;
    if (state_ == State::kEmpty || state_ == State::kStoring) {
      report(Rule::kUnalignedSequence, call.site,
             "%s reads through a carry register that was not primed; "
             "call LoadUnAlignPre or asc_loadunalign_pre with this address first",
             call.name);
    } else if (address_ / kBlockBytes != address / kBlockBytes) {
      report(Rule::kUnalignedSequence, call.site,
             "%s jumps %+d bytes from where line %d left the carry register, which holds another block; "
             "prime it again with LoadUnAlignPre or asc_loadunalign_pre",
             call.name, static_cast<int32_t>(address - address_), last_.Line());
    } else if (state_ == State::kSteppedShort && !aligned) {
      Warning(Rule::kUnalignedSequence, call.site,
              "%s follows a step of less than a register at line %d; priming once is documented only for whole steps",
              call.name, last_.Line());
    }
  }

  // CheckContinued says whether there are held bytes that end at `pointer`. Any others are lost.
  bool CheckContinued(Call call, const void* pointer) {
    if (Held() == 0) return false;
    function.Settle(ticket_);
    if (address_ == LocalAddress(pointer)) return true;
    Error(
        Rule::kUnalignedSequence, call.site,
        "%s jumps %+d bytes from the end of the store at line %d, whose last %u bytes are still in the carry register; "
        "flush them first, at that end",
        call.name, static_cast<int32_t>(LocalAddress(pointer) - address_), last_.Line(), Held());
    return false;
  }

  // Drain writes the held bytes before `pointer`. Any beyond the buffer were reported by the store that held them, and
  // land unchecked.
  void Drain(Call call, const void* pointer, const void* source) {
    const void* start = Shifted(BlockOf(pointer), first_);
    const int64_t held = LocalAddress(pointer) % kBlockBytes - first_, room = BytesLeft(start);
    if (held > 0 && held <= room) {
      Movement(call.name, call.site).Store(start, block_.At(first_), held, source);
    } else if (held > 0 && LocalAddress(start) < Capacity(Space::kUB)) {
      __builtin_memcpy(const_cast<void*>(start), block_.data + first_, held);
    }
    first_ = 0;
  }

  Shadowed<kBlockBytes> block_ = {};
  State state_ = State::kEmpty;
  // Where the next load or store should start, and where in the block a store's held bytes begin.
  uint32_t address_ = 0, first_ = 0;
  uint32_t ticket_ = 0;
  const void* source_ = nullptr;
  Site last_ = Site::Nowhere();
  Life life_;
};

}  // namespace owners::reg
