// The registers of the Ascend 950, and the dense form in which instructions see their lanes.
#pragma once

#include "owners/numbers/ops.h"
#include "owners/reg/function.h"

namespace owners::reg {

using Physical = Shadowed<kRegisterBytes>;

// One origin serves every register: a kernel declares more of them than taints can tell apart.
inline Taint NeverSet() {
  static const Taint taint = Undefined("a register that was never set", Site::Nowhere());
  return taint;
}

}  // namespace owners::reg

namespace AscendC::Reg {

struct DefaultType {};

struct RegTrait {
  int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne = {1};
inline constexpr RegTrait RegTraitNumTwo = {2};

enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class HighLowPart { LOWEST, HIGHEST };

// Kernels cast one RegTensor to another, and `reg[1]` to a RegTensor, so `reg` is all that it holds. A pair keeps the
// low half of each element in its first register and the high half in its second.
template <typename T, const RegTrait& kTrait = RegTraitNumOne>
struct RegTensor {
  using ActualT = T;
  static constexpr RegTrait trait = kTrait;
  static constexpr int REG_NUM = kTrait.REG_NUM;

  RegTensor() {
    for (owners::reg::Physical& part : reg) part.Clear(owners::reg::NeverSet());
  }
  // A cast by value keeps the bits.
  template <typename Other>
  explicit RegTensor(const RegTensor<Other, kTrait>& other) {
    __builtin_memcpy(reg, other.reg, sizeof reg);
  }

  owners::reg::Physical reg[REG_NUM];
  owners::reg::Life life;
};

template <typename Element>
struct TypeGet {
  using T = RegTensor<Element>;
};

// MaskReg has one bit for each byte of a register, kept here as one byte. A lane obeys its lowest bit.
struct MaskReg {
  MaskReg() { bits.Clear(owners::reg::NeverSet()); }
  explicit MaskReg(const owners::reg::Physical& from) : bits(from) {}

  owners::reg::Physical bits;
};

// AddrReg is an offset in bytes, with the amount that the innermost loop adds to it.
struct AddrReg {
  int32_t offset = 0;
  uint32_t step = 0;
};

// Strides wrap around, which is how a kernel walks backwards.
template <typename T>
AddrReg CreateAddrReg(uint16_t index, uint32_t stride) {
  const uint32_t step = stride * sizeof(T);
  return {static_cast<int32_t>(index * step), step};
}

template <typename T, typename... Inner>
AddrReg CreateAddrReg(uint16_t index, uint32_t stride, Inner... inner) {
  AddrReg address = CreateAddrReg<T>(inner...);
  address.offset += CreateAddrReg<T>(index, stride).offset;
  return address;
}

}  // namespace AscendC::Reg

namespace owners::reg {

using AscendC::Reg::AddrReg;
using AscendC::Reg::MaskMergeMode;
using AscendC::Reg::MaskReg;

template <typename T>
inline constexpr bool kIsRegister = false;
template <typename T, const AscendC::Reg::RegTrait& kTrait>
inline constexpr bool kIsRegister<AscendC::Reg::RegTensor<T, kTrait>> = true;

template <typename Register>
using ElementOf = typename Register::ActualT;

// Shifted moves a pointer by bytes.
template <typename T>
T* Shifted(T* pointer, int64_t bytes) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(pointer) + bytes);
}

// Lanes is a copy of a register or a pair, as `count` consecutive elements of `size` bytes. Every instruction works on
// copies, so its result may be one of its operands.
struct Lanes : Shadowed<2 * kRegisterBytes> {
  uint32_t size, count;

  // This makes zeros.
  explicit Lanes(uint32_t elementSize, uint32_t registers = 1)
      : size(elementSize), count(registers * kRegisterBytes / elementSize) {
    Clear();
  }

  Lanes(const Physical* from, uint32_t elementSize, uint32_t registers = 1)
      : size(elementSize), count(registers * kRegisterBytes / elementSize) {
    if (registers == 1) {
      MoveBytes(At(), from->At(), kRegisterBytes);
      return;
    }
    for (uint32_t i = 0; i < 2 * count; i++) MoveBytes(At(i * size / 2), from[i % 2].At(i / 2 * size / 2), size / 2);
  }

  template <typename Register, typename T = ElementOf<Register>>
  Lanes(const Register& from) : Lanes(from.reg, sizeof(T), Register::REG_NUM) {}

  template <typename Register>
  static Lanes ZerosLike(const Register&) {
    return Lanes(sizeof(ElementOf<Register>), Register::REG_NUM);
  }

  void CopyTo(Physical* to) const {
    if (size * count == kRegisterBytes) {
      MoveBytes(to->At(), At(), kRegisterBytes);
      return;
    }
    for (uint32_t i = 0; i < 2 * count; i++) MoveBytes(to[i % 2].At(i / 2 * size / 2), At(i * size / 2), size / 2);
  }

  template <typename T>
  T* As() const {
    return At().As<T>();
  }
  Bytes Lane(uint32_t i) const { return At(i * size); }
  Taint TaintAt(uint32_t i) const { return TaintOf(Lane(i), size); }
  void Spoil(uint32_t i, Taint with) {
    if (with != kDefined) SetTaint(Lane(i), size, with);
  }
  void Set(uint32_t i, const Lanes& from, uint32_t j) { MoveBytes(Lane(i), from.Lane(j), size); }
  // Number reads a lane as an unsigned integer.
  uint64_t Number(uint32_t i) const {
    uint64_t value = 0;
    __builtin_memcpy(&value, data + i * size, size);
    return value;
  }
  // Pitch is the number of mask bits for each lane.
  uint32_t Pitch() const { return kRegisterBytes / count; }
};

// Choose keeps the lanes that the mask selects, and takes the others from `otherwise`.
OWNERS_ELEMENT_LOOP inline void Choose(Lanes& lanes, const Lanes& otherwise, const MaskReg& mask) {
  const uint32_t pitch = lanes.Pitch();
  for (uint32_t i = 0, bit = 0; i < lanes.count; i++, bit += pitch) {
    if (!mask.bits.data[bit]) lanes.Set(i, otherwise, i);
    if (mask.bits.taint[bit] != kDefined) lanes.Spoil(i, mask.bits.taint[bit]);
  }
}

// Commit writes the selected lanes of a result, and zeroes or keeps the others.
inline void Commit(Physical* to, Lanes& result, const MaskReg& mask, MaskMergeMode mode) {
  const uint32_t registers = result.size * result.count / kRegisterBytes;
  Choose(result, mode == MaskMergeMode::MERGING ? Lanes(to, result.size, registers) : Lanes(result.size, registers),
         mask);
  result.CopyTo(to);
}

// Flow makes each lane of a result as undefined as the same lane of any operand.
template <typename... Operands>
void Flow(Lanes& result, const Operands&... operands) {
  const Elements inputs[] = {{operands.At(), operands.size}...};
  FlowElements({result.At(), result.size}, result.count, inputs, sizeof...(operands));
}

// Broadcast returns a register's worth of one value.
template <typename Register, typename Scalar>
OWNERS_ELEMENT_LOOP Lanes Broadcast(const Register& like, Scalar scalar) {
  using T = ElementOf<Register>;
  Lanes lanes = Lanes::ZerosLike(like);
  const T value = static_cast<T>(scalar);
  T* out = lanes.As<T>();
  for (uint32_t i = 0; i < lanes.count; i++) out[i] = value;
  return lanes;
}

}  // namespace owners::reg
