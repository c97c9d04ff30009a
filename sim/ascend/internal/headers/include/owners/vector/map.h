// The walk that every element-wise call shares, whatever its form and types. A call adds only a loop.
#pragma once

#include "owners/numbers/ops.h"
#include "owners/vector/stream.h"

namespace owners::vec {

// Run is `count` results and their operands, densely packed. A scalar's step is 0.
struct Run {
  void* dst;
  const void* src[3];
  size_t step[3];
  size_t count;
  const void* context;
};
using Loop = void (*)(const Run&);

// Mapping is one element-wise call. With `accumulates`, the destination's old value is the third operand.
struct Mapping {
  Loop loop;
  Operand dst, a, b = {};
  bool accumulates = false;
  const void* context = nullptr;
};

// FlowBytes gives one integer result its definedness byte by byte. It tries several values for the undefined bytes
// of the operands, and a byte that always comes out the same is defined: so shifts and masks can clear padding.
inline void FlowBytes(const Mapping& mapping, Bytes dst, const Elements (&operands)[3], int operand_count) {
  constexpr uint8_t kTrials[][3] = {
      {0, 0, 0}, {0xff, 0x01, 0x7f}, {0x55, 0xff, 0x80}, {0xaa, 0x7e, 0xff}, {0x01, 0x80, 0x01}};
  Taint taint = kDefined;
  for (int i = 0; i < operand_count; i++) taint = Either(taint, TaintOf(operands[i].bytes, operands[i].size));
  uint64_t first = 0, varies = 0;
  for (size_t trial = 0; taint != kDefined && trial < sizeof kTrials / sizeof kTrials[0]; trial++) {
    uint64_t values[3] = {}, result = 0;
    for (int i = 0; i < operand_count; i++) {
      const Bytes bytes = operands[i].bytes;
      for (uint32_t at = 0; at < operands[i].size; at++) {
        values[i] |= uint64_t{bytes.taint[at] == kDefined ? bytes.data[at] : kTrials[trial][i]} << 8 * at;
      }
    }
    mapping.loop({&result, {&values[0], &values[1], &values[2]}, {}, 1, mapping.context});
    if (trial == 0) first = result;
    varies |= result ^ first;
  }
  for (uint32_t at = 0; at < mapping.dst.bits / 8; at++)
    dst.taint[at] = (varies >> 8 * at & 0xff) != 0 ? taint : kDefined;
}

// Evaluate computes results and their definedness. `operands` are those of the mapping, in order.
inline void Evaluate(const Mapping& mapping, Bytes dst, const Bytes (&operands)[3], uint32_t count) {
  const Operand* described[] = {&mapping.a, &mapping.b, &mapping.dst};
  const int operand_count = mapping.accumulates ? 3 : mapping.b.kind != Operand::kAbsent ? 2 : 1;
  // Four-bit elements are defined or not in pairs.
  const uint32_t group = mapping.dst.bits < 8 || mapping.a.bits < 8 ? 2 : 1;
  Run run{dst.data, {}, {}, count, mapping.context};
  Elements vectors[3];
  int vector_count = 0;
  Taint vector_taint = kDefined, scalar_taint = kDefined;
  for (int i = 0; i < operand_count; i++) {
    run.src[i] = operands[i].data;
    run.step[i] = described[i]->kind == Operand::kVector;
    if (run.step[i] != 0) vectors[vector_count++] = {operands[i], described[i]->BytesFor(group)};
    Taint& taint = run.step[i] != 0 ? vector_taint : scalar_taint;
    taint = Either(taint, TaintOf(operands[i], described[i]->BytesFor(run.step[i] != 0 ? count : 1)));
  }
  if (vector_taint == kDefined || scalar_taint != kDefined) {
    SetTaint(dst, mapping.dst.BytesFor(count), scalar_taint);
  } else if (mapping.dst.integer && mapping.a.integer) {
    for (uint32_t element = 0; element < count; element++) {
      Elements single[3];
      for (int i = 0; i < operand_count; i++) {
        single[i] = {operands[i] + described[i]->BytesFor(element * run.step[i]), described[i]->BytesFor(1)};
      }
      FlowBytes(mapping, dst + mapping.dst.BytesFor(element), single, operand_count);
    }
  } else {
    FlowElements({dst, mapping.dst.BytesFor(group)}, (count + group - 1) / group, vectors, vector_count);
  }
  mapping.loop(run);
}

// ReadsAhead says whether one pass over the elements reads each of `src` before it could write over it.
inline bool ReadsAhead(const Operand& dst, const Operand& src, uint32_t count) {
  const uint32_t to = LocalAddress(dst.data), from = LocalAddress(src.data);
  return (to == from && dst.bits == src.bits) || to >= from + src.BytesFor(count) || from >= to + dst.BytesFor(count);
}

inline uint32_t LanesPerRepeat(uint32_t bits, uint32_t other_bits = 0) {
  return 8 * kRepeatBytes / (bits > other_bits ? bits : other_bits);
}

inline void Map(const Form& form, const Strides& strides, const Mapping& mapping) {
  const Lanes lanes = form.Resolve(LanesPerRepeat(mapping.dst.bits, mapping.a.bits));
  if (lanes.repeats == 0) return;
  Instruction instruction(form.name, PIPE_V, form.site, form.via);
  const Operand old = mapping.accumulates ? mapping.dst : Operand{};
  const Operand* described[] = {&mapping.a, &mapping.b, &old};
  Stream sources[] = {{instruction, Stream::kRead, mapping.a, strides.src[0], lanes},
                      {instruction, Stream::kRead, mapping.b, strides.src[1], lanes},
                      {instruction, Stream::kRead, old, strides.dst, lanes}};
  Stream dst(instruction, Stream::kWrite, mapping.dst, strides.dst, lanes);

  Bytes operands[3];
  bool one_pass = dst.Dense().data != nullptr;
  for (int i = 0; i < 3; i++) {
    const bool vector = described[i]->kind == Operand::kVector;
    operands[i] = vector ? sources[i].Dense() : sources[i].Scalar();
    if (vector)
      one_pass = one_pass && operands[i].data != nullptr && ReadsAhead(mapping.dst, *described[i], lanes.Extent());
  }
  if (one_pass) return Evaluate(mapping, dst.Dense(), operands, lanes.Extent());

  // A repeat reads all of its operands and then writes. Kernels count on the next one seeing the result.
  Row rows[3], result;
  for (uint32_t repeat = 0; repeat < lanes.repeats; repeat++) {
    for (int i = 0; i < 3; i++) {
      if (described[i]->kind != Operand::kVector) continue;
      sources[i].Load(repeat, rows[i]);
      operands[i] = rows[i].At();
    }
    Evaluate(mapping, result.At(), operands, lanes.End(repeat));
    dst.Store(repeat, result);
  }
}

// The loops convert sources of type S to the result's type T, and apply Op in T.
template <typename Op, typename T, typename S = T>
void UnaryLoop(const Run& run) {
  const S* a = static_cast<const S*>(run.src[0]);
  T* dst = static_cast<T*>(run.dst);
  for (T* const end = dst + run.count; dst != end; dst++, a += run.step[0])
    *dst = Settle(Op::Apply(static_cast<T>(*a)));
}

// The commonest operations take floats four at a time, since nothing optimises these loops.
template <typename Op>
inline constexpr bool kTakesFourFloats = std::is_same_v<Op, op::Add> || std::is_same_v<Op, op::Sub> ||
                                         std::is_same_v<Op, op::Mul> || std::is_same_v<Op, op::Div>;
using FourFloats = float __attribute__((vector_size(16)));

template <typename Op, typename T, typename S = T>
void BinaryLoop(const Run& run) {
  const S *a = static_cast<const S*>(run.src[0]), *b = static_cast<const S*>(run.src[1]);
  T* dst = static_cast<T*>(run.dst);
  T* const end = dst + run.count;
  if constexpr (kTakesFourFloats<Op> && std::is_same_v<T, float> && std::is_same_v<S, float>) {
    const size_t fours = run.step[0] != 0 && run.step[1] != 0 ? run.count / 4 : 0;
    for (T* const fours_end = dst + 4 * fours; dst != fours_end; dst += 4, a += 4, b += 4) {
      FourFloats x, y;
      __builtin_memcpy(&x, a, sizeof x);
      __builtin_memcpy(&y, b, sizeof y);
      x = Op::Apply(x, y);
      __builtin_memcpy(dst, &x, sizeof x);
    }
  }
  for (; dst != end; dst++, a += run.step[0], b += run.step[1]) {
    *dst = Settle(Op::Apply(static_cast<T>(*a), static_cast<T>(*b)));
  }
}

template <typename Op, typename T, typename S = T>
void AccumulatingLoop(const Run& run) {
  const S *a = static_cast<const S*>(run.src[0]), *b = static_cast<const S*>(run.src[1]);
  for (size_t i = 0; i < run.count; i++) {
    static_cast<T*>(run.dst)[i] = Settle(Op::Apply(
        static_cast<T>(a[i * run.step[0]]), static_cast<T>(b[i * run.step[1]]), static_cast<const T*>(run.src[2])[i]));
  }
}

// MoveLoop copies bits, so one serves every type of a size.
template <typename T>
inline constexpr Loop kMoveLoop = UnaryLoop<op::Identity, num::Unsigned<T>>;

}  // namespace owners::vec

// OWNERS_UNWRAP takes the parentheses off a macro argument that holds commas.
#define OWNERS_UNWRAP(...) __VA_ARGS__
