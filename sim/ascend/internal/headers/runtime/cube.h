// What the files of the cube unit share.
#pragma once

#include <vector>

#include "owners/core/limits.h"
#include "owners/cube/operand.h"
#include "regions.h"

namespace owners::cube {

constexpr uint32_t CeilDiv(uint64_t count, uint32_t unit) { return (count + unit - 1) / unit; }
// RowElements is the number of elements in a row of a fractal, which the documents call C0.
constexpr uint32_t RowElements(uint32_t bits) { return kBlockBytes * 8 / bits; }
// A matrix is transposed in the smallest squares that hold whole fractals.
constexpr uint32_t SquareSide(uint32_t bits) { return bits > 16 ? kRows : RowElements(bits); }
constexpr uint32_t SquareFractals(uint32_t bits) {
  return SquareSide(bits) * SquareSide(bits) * bits / 8 / kFractalBytes;
}

// Strided is a run of fractals, or of anything else, that lie `stride` bytes apart.
struct Strided {
  Bytes first;
  int64_t stride;
  Bytes operator[](int64_t index) const { return first + index * stride; }
};
void TransposeSquare(Strided to, Strided from, uint32_t bits);

// Scratch is shadowed memory of the simulator's own.
class Scratch {
 public:
  explicit Scratch(size_t size, Taint taint = kDefined) : data_(size), taints_(size, taint) {}
  Bytes At(size_t offset = 0) { return {data_.data() + offset, taints_.data() + offset}; }

 private:
  std::vector<uint8_t> data_;
  std::vector<Taint> taints_;
};

// ScalesOf returns where the MX scales of an operand in L0A or L0B lie.
uint8_t* ScalesOf(const uint8_t* operand);
// IndicesOf returns where the indices of a sparse operand in L0B lie. Each element has one of two bits.
constexpr uint32_t kIndicesInByte = 4;
inline uint8_t* IndicesOf(const uint8_t* operand) {
  return LocalPointer(LocalAddress(operand) / kIndicesInByte, Space::kL0BIndices);
}

// UnitFlags orders an Mmad and a Fixpipe by the flag of each fractal of L0C that a span touches. It waits for the flags
// when it is made, and passes them on when it ends. A mode of 0 does nothing, and only 3 changes the flags.
class UnitFlags {
 public:
  UnitFlags(pipe_t pipe, uint8_t mode, const uint8_t* sums, const Span& span, Site site);
  ~UnitFlags();

 private:
  pipe_t pipe_;
  uint8_t mode_;
  Site site_;
  std::vector<uint32_t> fractals_;
};

}  // namespace owners::cube
