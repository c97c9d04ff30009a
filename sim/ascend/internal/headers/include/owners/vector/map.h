// The walk that every element-wise call shares, whatever its form and types. A call adds only a loop.
#pragma once

#include "owners/vector/loops.h"
#include "owners/vector/stream.h"

namespace owners::vec {

// Mapping is one element-wise call. With `accumulates`, the destination's old value is the third operand.
struct Mapping {
  Loop loop;
  Operand dst, a, b = {};
  bool accumulates = false;
  const void* context = nullptr;
};

// FlowBytes gives one integer result its definedness byte by byte. It tries several values for the undefined bytes
// of the operands, and a byte that always comes out the same is defined: so shifts and masks can clear padding.
inline void FlowBytes(const Mapping& mapping, Bytes dst, const Elements (&operands)[3], int operandCount) {
  constexpr uint8_t kTrials[][3] = {
      {0, 0, 0}, {0xff, 0x01, 0x7f}, {0x55, 0xff, 0x80}, {0xaa, 0x7e, 0xff}, {0x01, 0x80, 0x01}};
  Taint taint = kDefined;
  for (int i = 0; i < operandCount; i++) taint = Either(taint, TaintOf(operands[i].bytes, operands[i].size));
  uint64_t first = 0, varies = 0;
  for (size_t trial = 0; taint != kDefined && trial < sizeof kTrials / sizeof kTrials[0]; trial++) {
    uint64_t values[3] = {}, result = 0;
    for (int i = 0; i < operandCount; i++) {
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
  const int operandCount = mapping.accumulates ? 3 : mapping.b.kind != Operand::kAbsent ? 2 : 1;
  // Four-bit elements are defined or not in pairs.
  const uint32_t group = mapping.dst.bits < 8 || mapping.a.bits < 8 ? 2 : 1;
  Run run{dst.data, {}, {}, count, mapping.context};
  Elements vectors[3];
  int vectorCount = 0;
  Taint vectorTaint = kDefined, scalarTaint = kDefined;
  for (int i = 0; i < operandCount; i++) {
    run.src[i] = operands[i].data;
    run.step[i] = described[i]->kind == Operand::kVector;
    if (run.step[i] != 0) vectors[vectorCount++] = {operands[i], described[i]->BytesFor(group)};
    Taint& taint = run.step[i] != 0 ? vectorTaint : scalarTaint;
    taint = Either(taint, TaintOf(operands[i], described[i]->BytesFor(run.step[i] != 0 ? count : 1)));
  }
  if (vectorTaint == kDefined || scalarTaint != kDefined) {
    SetTaint(dst, mapping.dst.BytesFor(count), scalarTaint);
  } else if (mapping.dst.integer && mapping.a.integer) {
    for (uint32_t element = 0; element < count; element++) {
      Elements single[3];
      for (int i = 0; i < operandCount; i++) {
        single[i] = {operands[i] + described[i]->BytesFor(element * run.step[i]), described[i]->BytesFor(1)};
      }
      FlowBytes(mapping, dst + mapping.dst.BytesFor(element), single, operandCount);
    }
  } else {
    FlowElements({dst, mapping.dst.BytesFor(group)}, (count + group - 1) / group, vectors, vectorCount);
  }
  mapping.loop(run);
}

// ReadsAhead says whether one pass over the elements reads each of `src` before it could write over it.
inline bool ReadsAhead(const Operand& dst, const Operand& src, uint32_t count) {
  const uint32_t to = LocalAddress(dst.data), from = LocalAddress(src.data);
  return (to == from && dst.bits == src.bits) || to >= from + src.BytesFor(count) || from >= to + dst.BytesFor(count);
}

inline void Map(const Form& form, const Strides& strides, const Mapping& mapping) {
  CheckType(form.name, mapping.dst.type, form.site);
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
  bool onePass = dst.Dense().data != nullptr;
  for (int i = 0; i < 3; i++) {
    const bool vector = described[i]->kind == Operand::kVector;
    operands[i] = vector ? sources[i].Dense() : sources[i].Scalar();
    if (vector)
      onePass = onePass && operands[i].data != nullptr && ReadsAhead(mapping.dst, *described[i], lanes.Extent());
  }
  if (onePass) return Evaluate(mapping, dst.Dense(), operands, lanes.Extent());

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

}  // namespace owners::vec

// OWNERS_UNWRAP takes the parentheses off a macro argument that holds commas.
#define OWNERS_UNWRAP(...) __VA_ARGS__
