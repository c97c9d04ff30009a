// Comparisons, which give one bit for each element, and Select, which consumes such bits.
#pragma once

#include "owners/vector/arithmetic.h"

namespace AscendC {
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR = 0, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };
}  // namespace AscendC

namespace owners::vec {

using AscendC::CMPMODE;
using AscendC::SELMODE;

// The 128-bit register that holds a comparison's result, or what SetCmpMask loaded.
inline constexpr uint32_t kCompareBytes = 16;
inline thread_local Shadowed<kCompareBytes> compareRegister;

using Predicate = bool (*)(CMPMODE, const uint8_t*, const uint8_t*);

template <typename T>
bool Holds(CMPMODE mode, const uint8_t* a, const uint8_t* b) {
  return op::Compare(mode, *reinterpret_cast<const T*>(a), *reinterpret_cast<const T*>(b));
}

// Comparison writes to the compare register if it has no destination.
struct Comparison {
  Predicate holds;
  CMPMODE mode;
  Mapping operands;
};

// CompareRow sets a bit for each lane. Definedness is kept by the byte, and padding shares bytes with data,
// so a byte is undefined only if all of its lanes are.
inline void CompareRow(const Comparison& comparison, const Lanes& lanes, uint32_t end, Bytes bits, Bytes a, Bytes b) {
  const uint32_t size = comparison.operands.a.bits / 8;
  for (uint32_t first = 0; first < end; first += 8) {
    uint8_t byte = 0;
    Taint taint = kDefined;
    bool anyDefined = false;
    for (uint32_t lane = first; lane < first + 8 && lane < end; lane++) {
      if (!lanes.Has(lane)) continue;
      const uint32_t at = lane * size;
      if (comparison.holds(comparison.mode, a.data + at, b.data + at)) byte |= 1 << lane % 8;
      if (!anyDefined) taint = Either(TaintOf(a + at, size), TaintOf(b + at, size));
      anyDefined = taint == kDefined;
    }
    bits.data[first / 8] = byte;
    bits.taint[first / 8] = taint;
  }
}

inline void CompareAll(const Form& form, const Strides& strides, const Comparison& comparison) {
  const Mapping& operands = comparison.operands;
  const uint32_t width = LanesPerRepeat(operands.a.bits);
  Lanes lanes = form.Resolve(width);
  // Before the 950, a comparison into a tensor ignores the mask, and drops a count's incomplete repeat.
  if (!OnAscend950() && operands.dst.kind == Operand::kVector && !maskRegister.counter) {
    lanes = FirstLanes(width, static_cast<uint32_t>(form.counted ? form.amount / width : form.amount) * width);
  }
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  // Comparisons come in whole repeats, so sound kernels compare past the end of a short buffer.
  Stream a(instruction, Stream::kFetch, operands.a, strides.src[0], lanes);
  Stream b(instruction, Stream::kFetch, operands.b, strides.src[1], lanes);
  Stream dst(instruction, Stream::kWrite, operands.dst, {}, lanes);
  Row left, right, bits;
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    a.Load(repeat, left);
    b.Load(repeat, right);
    if (operands.dst.kind == Operand::kAbsent) {
      compareRegister = {};
      return CompareRow(comparison, lanes, lanes.End(repeat), compareRegister.At(), left.At(), right.At());
    }
    CompareRow(comparison, lanes, lanes.End(repeat), bits.At(), left.At(), right.At());
    dst.Store(repeat, bits);
  }
}

template <typename T, typename U>
Comparison OfTensors(const LocalTensor<U>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode) {
  return {Holds<T>, mode, {nullptr, Vector(dst, 1), Vector(a), Vector(b)}};
}

template <typename U, typename A, typename B>
Comparison WithScalar(const LocalTensor<U>& dst, const A& a, const B& b, CMPMODE mode,
                      const AscendC::BinaryConfig& config) {
  using T = typename std::conditional_t<kIsTensor<A>, A, B>::PrimType;
  return {Holds<T>, mode, WithScalar<T>(nullptr, Vector(dst, 1), a, b, config)};
}

// SelectAll takes `a` where a bit is set and `b` elsewhere. Without `choice`, the compare register has the bits.
inline void SelectAll(const Form& form, const Strides& strides, const Mapping& operands, const Operand& choice,
                      SELMODE mode) {
  CheckType(form.name, operands.dst.type, form.site);
  const uint32_t size = operands.dst.bits / 8;
  const Lanes lanes = form.Resolve(LanesPerRepeat(operands.dst.bits));
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  // Mode 0 uses the first repeat's bits for all.
  Stream chooser(instruction, Stream::kRead, choice, mode == SELMODE::VSEL_CMPMASK_SPR ? Stride{1, 0} : Stride{},
                 lanes);
  Stream a(instruction, Stream::kRead, operands.a, strides.src[0], lanes);
  Stream b(instruction, Stream::kRead, operands.b, strides.src[1], lanes);
  Stream dst(instruction, Stream::kWrite, operands.dst, strides.dst, lanes);
  Row bits, chosen, result;
  MoveBytes(bits.At(), compareRegister.At(), kCompareBytes);
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    chooser.Load(repeat, bits);
    a.Load(repeat, chosen);
    b.Load(repeat, result);
    for (uint32_t lane = 0; lane < lanes.End(repeat); lane++) {
      const uint32_t at = lane * size;
      if ((bits.data[lane / 8] >> lane % 8 & 1) != 0) MoveBytes(result.At(at), chosen.At(at), size);
      if (bits.taint[lane / 8] != kDefined) SetTaint(result.At(at), size, bits.taint[lane / 8]);
    }
    dst.Store(repeat, result);
  }
}

template <typename T, typename A, typename B>
Mapping Selection(const LocalTensor<T>& dst, const A& a, const B& b, SELMODE mode,
                  const AscendC::BinaryConfig& config) {
  if (mode == SELMODE::VSEL_TENSOR_SCALAR_MODE) return WithScalar<T>(nullptr, Vector(dst), a, b, config);
  return {nullptr, Vector(dst), Flexible<T>(a, false), Flexible<T>(b, false)};
}

// The 910B passes the scalar, or the address of the bits, through the part of UB that the vendor's code keeps.
inline void UseSelectScratch(SELMODE mode) {
  if (OnAscend950() || mode == SELMODE::VSEL_CMPMASK_SPR) return;
  SpoilLocal(UsableUB(Chip::kAscend910B), kBlockBytes,
             Undefined("the scratch space of Select, in the last 8 KiB of UB", Site::Nowhere()));
}

}  // namespace owners::vec

namespace AscendC {

template <typename T, typename U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode, uint32_t count,
             OWNERS_SITE) {
  CompareAll(owners::vec::Counted("Compare", site, count), {}, owners::vec::OfTensors(dst, a, b, mode));
}

template <typename T, typename U, bool kSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode,
             owners::vec::Mask mask, uint8_t repeats, const BinaryRepeatParams& strides, OWNERS_SITE) {
  CompareAll(Repeated("Compare", site, mask, repeats, kSetMask), strides, owners::vec::OfTensors(dst, a, b, mode));
}

template <typename T, bool kSetMask = true>
void Compare(const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode, owners::vec::Mask mask,
             const BinaryRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  CompareAll(Repeated("Compare", site, mask, 1, kSetMask), strides,
             {Holds<T>, mode, {nullptr, {}, Vector(a), Vector(b)}});
}

#define OWNERS_COMPARE_WITH_SCALAR(Name)                                                                              \
  template <typename = BinaryDefaultType, typename = BinaryDefaultType, bool kSetMask = true,                         \
            const BinaryConfig& kConfig = DEFAULT_BINARY_CONFIG, typename U, typename A, typename B>                  \
  void Name(const LocalTensor<U>& dst, const A& a, const B& b, CMPMODE mode, uint32_t count, OWNERS_SITE) {           \
    CompareAll(owners::vec::Counted(#Name, site, count), {}, owners::vec::WithScalar(dst, a, b, mode, kConfig));      \
  }                                                                                                                   \
  template <typename = BinaryDefaultType, typename = BinaryDefaultType, bool kSetMask = true,                         \
            const BinaryConfig& kConfig = DEFAULT_BINARY_CONFIG, typename U, typename A, typename B>                  \
  void Name(const LocalTensor<U>& dst, const A& a, const B& b, CMPMODE mode, owners::vec::Mask mask, uint8_t repeats, \
            const UnaryRepeatParams& strides, OWNERS_SITE) {                                                          \
    CompareAll(Repeated(#Name, site, mask, repeats, kSetMask), strides,                                               \
               owners::vec::WithScalar(dst, a, b, mode, kConfig));                                                    \
  }
OWNERS_COMPARE_WITH_SCALAR(Compares)
OWNERS_COMPARE_WITH_SCALAR(CompareScalar)

template <typename T>
void GetCmpMask(const LocalTensor<T>& dst, OWNERS_SITE) {
  constexpr uint32_t kSize = owners::vec::kCompareBytes;
  owners::Instruction get("GetCmpMask", PIPE_V, site);
  MoveBytes(get.Write(dst.Data(), {kSize}, kSize), owners::vec::compareRegister.At(), kSize);
}

template <typename T>
void SetCmpMask(const LocalTensor<T>& src, OWNERS_SITE) {
  constexpr uint32_t kSize = owners::vec::kCompareBytes;
  owners::Instruction set("SetCmpMask", PIPE_V, site);
  MoveBytes(owners::vec::compareRegister.At(), set.Read(src.Data(), {kSize}, kSize), kSize);
}

template <typename = BinaryDefaultType, typename = BinaryDefaultType,
          const BinaryConfig& kConfig = DEFAULT_BINARY_CONFIG, typename T, typename U, typename A, typename B>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& choice, const A& a, const B& b, SELMODE mode,
            uint32_t count, OWNERS_SITE) {
  using namespace owners::vec;
  UseSelectScratch(mode);
  SelectAll(Counted("Select", site, count), {}, Selection(dst, a, b, mode, kConfig), Vector(choice, 1), mode);
}

template <typename = BinaryDefaultType, typename = BinaryDefaultType, bool kSetMask = true,
          const BinaryConfig& kConfig = DEFAULT_BINARY_CONFIG, typename T, typename U, typename A, typename B>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& choice, const A& a, const B& b, SELMODE mode,
            owners::vec::Mask mask, uint8_t repeats, const BinaryRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  UseSelectScratch(mode);
  SelectAll(Repeated("Select", site, mask, repeats, kSetMask), strides, Selection(dst, a, b, mode, kConfig),
            Vector(choice, 1), mode);
}

// The scalar is the one that SetCmpMask loaded.
template <typename T, typename U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& choice, const LocalTensor<T>& a, uint8_t repeats,
            const BinaryRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  const Operand scalar = Flexible<T>(*compareRegister.At().As<T>(), false);
  SelectAll(Repeated("Select", site, 0, repeats, false), strides, {nullptr, Vector(dst), Vector(a), scalar},
            Vector(choice, 1), SELMODE::VSEL_TENSOR_SCALAR_MODE);
}

// The compare register holds the bits or, in mode 2, their address.
template <typename T, SELMODE kMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, uint8_t repeats,
            const BinaryRepeatParams& strides, OWNERS_SITE) {
  using namespace owners::vec;
  Operand choice;
  if (kMode == SELMODE::VSEL_TENSOR_TENSOR_MODE) {
    choice = {Operand::kVector, 1, owners::LocalPointer(*compareRegister.At().As<uint32_t>())};
  }
  SelectAll(Repeated("Select", site, 0, repeats, false), strides, {nullptr, Vector(dst), Vector(a), Vector(b)}, choice,
            kMode);
}

}  // namespace AscendC
