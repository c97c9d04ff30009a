// Simulated memory, and which of its bytes hold a defined value.
//
// A pointer carries its buffer with it: every local buffer has its own window of addresses,
// and every GM allocation lies alone in a wide zone. So a raw pointer from GetPhyAddr is checked
// like the tensor that it came from, and the low 32 bits of a local pointer are its device address.
#pragma once

#include "owners/core/report.h"

namespace owners {

inline constexpr uint32_t kBlockBytes = 32;

constexpr uint64_t RoundUp(uint64_t size, uint64_t unit = kBlockBytes) { return (size + unit - 1) / unit * unit; }

// Taint shadows one byte: 0 if it is defined, or else a number that says where the undefined value
// came from. A result takes the taint of any one undefined operand.
using Taint = uint8_t;
inline constexpr Taint kDefined = 0;

constexpr Taint Either(Taint a, Taint b) { return a != kDefined ? a : b; }

// Undefined returns the taint for bytes that an instruction leaves unspecified. `what` is a literal
// noun phrase, such as "the filler that DataCopyPad adds".
Taint Undefined(const char* what, Site site);

// Bytes is a position in memory together with its shadow.
struct Bytes {
  uint8_t* data;
  Taint* taint;

  Bytes operator+(int64_t offset) const { return {data + offset, taint + offset}; }
  template <typename T>
  T* As() const {
    return reinterpret_cast<T*>(data);
  }
};

// Shadowed is a run of bytes that know whether they are defined.
template <uint32_t kSize>
struct Shadowed {
  alignas(8) uint8_t data[kSize];
  Taint taint[kSize];

  Bytes At(uint32_t offset = 0) const {
    return {const_cast<uint8_t*>(data) + offset, const_cast<Taint*>(taint) + offset};
  }
  void Clear(Taint with = kDefined) {
    __builtin_memset(data, 0, kSize);
    __builtin_memset(taint, with, kSize);
  }
};

// TaintOf returns the first taint among `size` bytes, or kDefined. It serves reductions.
Taint TaintOf(Bytes bytes, size_t size);
void SetTaint(Bytes bytes, size_t size, Taint taint);
// MoveBytes copies values and taints. The ranges may overlap.
void MoveBytes(Bytes to, Bytes from, size_t size);

// Put writes the low `size` bytes of a value.
inline void Put(Bytes to, uint64_t value, uint32_t size, Taint taint) {
  __builtin_memcpy(to.data, &value, size);
  SetTaint(to, size, taint);
}

// Elements is a dense run of elements of `size` bytes each.
struct Elements {
  Bytes bytes;
  uint32_t size;
};
// FlowElements gives each of `count` results the taint of the operands at the same index. The
// result may be one of the operands.
void FlowElements(Elements result, size_t count, const Elements* operands, int operandCount);

// DeclareLocal returns a pointer to bytes [address, address+size) that is checked against that
// range. `what` is a literal such as "InitBuffer".
uint8_t* DeclareLocal(uint32_t address, uint32_t size, const char* what, Site site, Space space = Space::kUB);

// SpoilLocal makes bytes of UB undefined, for a call that uses them inside itself.
void SpoilLocal(uint32_t address, uint32_t size, Taint taint);

// LocalAddress returns a local pointer's device address, and LocalPointer a pointer for a device
// address that is checked only against the whole memory.
inline uint32_t LocalAddress(const void* pointer) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer));
}
uint8_t* LocalPointer(uint32_t address, Space space = Space::kUB);
// SpaceOf takes all other memory for GM.
Space SpaceOf(const void* pointer);
inline bool IsLocal(const void* pointer) { return SpaceOf(pointer) != Space::kGM; }
constexpr const char* NameOf(Space space) { return kSpaceNames[static_cast<int>(space)]; }

// AlignmentIn returns what a copy's or a load's address must be a multiple of.
constexpr uint32_t AlignmentIn(Space space) {
  constexpr uint32_t kAlignments[kSpaces] = {1, 32, 32, 512, 512, 64, 64, 128, 32, 32, 128};
  return kAlignments[static_cast<int>(space)];
}

// While a VectorCoreUB lives on a cube core, UB pointers lead to the UB of one of its vector cores.
struct VectorCoreUB {
  explicit VectorCoreUB(uint32_t subBlock);
  ~VectorCoreUB();
  VectorCoreUB(const VectorCoreUB&) = delete;
};

// BytesLeft returns the distance from a pointer to the end of its buffer, which is negative past the end.
int64_t BytesLeft(const void* pointer);
// Contents returns where the host can read the bytes at a pointer into any memory, with no check.
const uint8_t* Contents(const void* pointer);

}  // namespace owners
