// What the library's calls share. The vendor builds each from many instructions; here it is one, computed from
// its formula in double precision. How much of a scratch tensor a call uses is not published, so we touch none.
#pragma once

#include "owners/vector/reduce.h"

namespace owners::lib {

using AscendC::LocalTensor;
using Scratch = LocalTensor<uint8_t>;

// Given is a T that is not deduced from its argument.
template <typename T>
using Given = std::enable_if_t<true, T>;

// Fence stands for the barriers between a call's own instructions, and for its resetting the mask.
struct Fence {
  Fence() {
    vec::maskRegister = {};
    Barrier(PIPE_V);
  }
  ~Fence() { Barrier(PIPE_V); }
};

inline void MapAll(const char* name, Site site, int64_t count, const vec::Mapping& mapping) {
  const Fence fence;
  vec::Map(vec::Counted(name, site, count), {}, mapping);
}

// Real is a number that carries its definedness through arithmetic.
struct Real {
  Real(double number = 0, Taint doubt = kDefined) : value(number), taint(doubt) {}
  Real With(double result, Real other = {}) const { return {result, Either(taint, other.taint)}; }

  friend Real operator+(Real a, Real b) { return a.With(a.value + b.value, b); }
  friend Real operator-(Real a, Real b) { return a.With(a.value - b.value, b); }
  friend Real operator*(Real a, Real b) { return a.With(a.value * b.value, b); }
  friend Real operator/(Real a, Real b) { return a.With(a.value / b.value, b); }

  double value;
  Taint taint;
};

// Shape is `rows` runs of `columns` elements that start `pitch` elements apart.
struct Shape {
  uint32_t columns, rows = 1, pitch = columns;
};

template <typename T>
struct Matrix {
  Bytes bytes;
  uint32_t pitch;

  Bytes At(uint32_t column, uint32_t row = 0) const { return bytes + (size_t{row} * pitch + column) * sizeof(T); }
  Real Get(uint32_t column, uint32_t row = 0) const {
    return {static_cast<double>(*At(column, row).template As<T>()), TaintOf(At(column, row), sizeof(T))};
  }
  void Set(Real number, uint32_t column, uint32_t row = 0) const {
    Put(At(column, row), num::ToBits(static_cast<T>(number.value)), sizeof(T), number.taint);
  }
};

// Call is one library call.
class Call {
 public:
  Call(const char* name, Site site) : instruction_(name, PIPE_V, site) {}

  template <typename T>
  Matrix<T> Read(const LocalTensor<T>& tensor, Shape shape, uint32_t alignment = kBlockBytes) {
    return {instruction_.Read(tensor.Data(), SpanOf(shape, sizeof(T)), alignment), shape.pitch};
  }
  template <typename T>
  Matrix<T> Write(const LocalTensor<T>& tensor, Shape shape, uint32_t alignment = kBlockBytes) {
    CheckType(instruction_.Name(), kTypeName<T>, instruction_.Where());
    return {instruction_.Write(tensor.Data(), SpanOf(shape, sizeof(T)), alignment), shape.pitch};
  }

 private:
  Span SpanOf(Shape shape, uint32_t size) const {
    vec::CheckCount(int64_t{shape.rows} * shape.columns, instruction_.Name(), instruction_.Where());
    return {uint64_t{shape.columns} * size, shape.rows, int64_t{shape.pitch} * size};
  }

  Fence fence_;
  Instruction instruction_;
};

}  // namespace owners::lib

// Most calls come with and without a scratch tensor. This gives both to a function whose parameters are
// `before`, the scratch, and `after`; `head` is its template's parameters. All three are in parentheses.
#define OWNERS_LIBRARY_CALL(Name, head, before, after, ...)                           \
  template <OWNERS_UNWRAP head>                                                       \
  void Name(OWNERS_UNWRAP before, OWNERS_UNWRAP after) {                              \
    __VA_ARGS__;                                                                      \
  }                                                                                   \
  template <OWNERS_UNWRAP head>                                                       \
  void Name(OWNERS_UNWRAP before, const owners::lib::Scratch&, OWNERS_UNWRAP after) { \
    __VA_ARGS__;                                                                      \
  }
