// Where the lanes of a call lie in memory. A Stream declares exactly those bytes to the trace, and moves them
// to and from a dense row a repeat at a time, so that no operation has to know about masks or strides.
#pragma once

#include "owners/core/instruction.h"
#include "owners/core/tensor.h"
#include "owners/vector/mask.h"

namespace AscendC {

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() {}
  constexpr UnaryRepeatParams(uint16_t dst_block, uint16_t src_block, uint8_t dst_repeat, uint8_t src_repeat,
                              bool half_block = false)
      : dstBlkStride(dst_block),
        srcBlkStride(src_block),
        dstRepStride(dst_repeat),
        srcRepStride(src_repeat),
        halfBlock(half_block) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE, srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE, srcRepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false, strideSizeMode = false, halfBlock = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() {}
  constexpr BinaryRepeatParams(uint8_t dst_block, uint8_t src0_block, uint8_t src1_block, uint8_t dst_repeat,
                               uint8_t src0_repeat, uint8_t src1_repeat)
      : dstBlkStride(dst_block),
        src0BlkStride(src0_block),
        src1BlkStride(src1_block),
        dstRepStride(dst_repeat),
        src0RepStride(src0_repeat),
        src1RepStride(src1_repeat) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE, src0BlkStride = DEFAULT_BLK_STRIDE, src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE, src0RepStride = DEFAULT_REPEAT_STRIDE,
          src1RepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false, strideSizeMode = false;
};

// When both operands are tensors, this says which one lends only its first element.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {1};
struct BinaryDefaultType {};

}  // namespace AscendC

namespace owners::vec {

using AscendC::LocalTensor;

// Stride is an operand's distance from block to block and from repeat to repeat, in blocks.
struct Stride {
  static constexpr int64_t kPacked = -1;  // each repeat starts where the one before ended
  int64_t block = 1, repeat = kPacked;
};

struct Strides {
  Strides() {}
  Strides(Stride destination, Stride first = {}, Stride second = {}) : dst(destination), src{first, second} {}
  Strides(const AscendC::UnaryRepeatParams& p)
      : Strides({p.dstBlkStride, p.dstRepStride}, {p.srcBlkStride, p.srcRepStride}, {p.srcBlkStride, p.srcRepStride}) {}
  Strides(const AscendC::BinaryRepeatParams& p)
      : Strides({p.dstBlkStride, p.dstRepStride}, {p.src0BlkStride, p.src0RepStride},
                {p.src1BlkStride, p.src1RepStride}) {}

  Stride dst, src[2];
};

// Operand is a tensor or a scalar without its type.
struct Operand {
  enum Kind : uint8_t { kAbsent, kVector, kFirstElement, kScalar };
  Kind kind = kAbsent;
  uint32_t bits = 8;
  const uint8_t* data = nullptr;
  uint64_t scalar = 0;
  // An integer may be defined in part, since kernels pack several values into one.
  bool integer = false;

  uint32_t BytesFor(uint32_t lanes) const { return (lanes * bits + 7) / 8; }
};

template <typename T>
Operand Vector(const LocalTensor<T>& tensor, uint32_t bits = 8 * sizeof(T)) {
  return {Operand::kVector, bits, tensor.Data(), 0, std::is_integral_v<T>};
}

template <typename T>
inline constexpr bool kIsTensor = false;
template <typename T>
inline constexpr bool kIsTensor<LocalTensor<T>> = true;

// Flexible takes an argument that may be a tensor, a tensor's first element or a number to be read as a T.
template <typename T, typename Argument>
Operand Flexible(const Argument& argument, bool first_element) {
  if constexpr (kIsTensor<Argument>) {
    return {first_element ? Operand::kFirstElement : Operand::kVector, 8 * sizeof(T), argument.Data(), 0,
            std::is_integral_v<T>};
  } else {
    return {Operand::kScalar, 8 * sizeof(T), nullptr, num::ToBits(static_cast<T>(argument)), std::is_integral_v<T>};
  }
}

// Row holds one repeat of one operand. The widest is the 32-bit offsets of 128 lanes.
using Row = Shadowed<2 * kRepeatBytes>;

class Stream {
 public:
  // kFetch is a read that may overrun its buffer, as long as nothing comes of the extra lanes. It offers only Load.
  enum Access : uint8_t { kRead, kFetch, kWrite };

  Stream(Instruction& instruction, Access access, const Operand& operand, Stride stride, const Lanes& lanes)
      : instruction_(instruction),
        access_(access),
        operand_(operand),
        lanes_(lanes),
        block_stride_(stride.block * kBlockBytes),
        repeat_stride_(stride.repeat == Stride::kPacked ? operand.BytesFor(lanes.width) : stride.repeat * kBlockBytes) {
    if (lanes.repeats == 0 || operand.kind == Operand::kAbsent) return;
    if (operand.kind != Operand::kVector) {
      TakeScalar();
    } else if (lanes.Unbroken() && block_stride_ == kBlockBytes &&
               (lanes.repeats == 1 || repeat_stride_ == operand.BytesFor(lanes.width))) {
      dense_ = Declare(0, {operand.BytesFor(lanes.Extent())});
    } else {
      const uint32_t whole = lanes.last_end == lanes.end ? lanes.repeats : lanes.repeats - 1;
      DeclareRepeats(0, whole);
      DeclareRepeats(whole, lanes.repeats - whole);
    }
  }

  // Dense is where the elements lie if they follow each other without a break, or else has no data.
  Bytes Dense() const { return dense_; }
  // Scalar is the one value of an operand that is not a vector.
  Bytes Scalar() { return {reinterpret_cast<uint8_t*>(&operand_.scalar), scalar_taint_}; }

  // Load fills a row with a repeat. Lanes that the mask leaves out are zero.
  void Load(uint32_t repeat, Row& row) {
    if (operand_.kind == Operand::kAbsent) return;
    if (operand_.kind != Operand::kVector) {
      const uint32_t size = operand_.bits / 8;
      for (uint32_t lane = 0; lane < lanes_.End(repeat); lane++) MoveBytes(row.At(lane * size), Scalar(), size);
      return;
    }
    if (lanes_.gaps) row.Clear();
    Move(repeat, row);
  }
  void Store(uint32_t repeat, Row& row) { Move(repeat, row); }

 private:
  // Piece is `blocks` runs of `size` bytes in each of some repeats, which start at byte `offset` of a row.
  struct Piece {
    Bytes bytes;
    uint32_t offset, size, blocks, first_repeat, repeats;
  };

  void TakeScalar() {
    if (operand_.kind != Operand::kFirstElement) return;
    const uint32_t size = operand_.bits / 8;
    MoveBytes(Scalar(), instruction_.Read(operand_.data, {size}, size), size);
  }

  // A piece that starts inside a block can vouch only for the alignment that its offset keeps.
  static uint32_t AlignmentAt(int64_t offset) {
    return 1u << __builtin_ctzll(static_cast<uint64_t>(offset) | kBlockBytes);
  }

  Bytes Declare(int64_t offset, const Span& span) {
    uint8_t* start = const_cast<uint8_t*>(operand_.data) + offset;
    if (access_ == kFetch) return {start, start};  // declared as it is loaded
    return access_ == kWrite ? instruction_.Write(start, span, AlignmentAt(offset))
                             : instruction_.Read(start, span, AlignmentAt(offset));
  }

  void DeclareRepeats(uint32_t first, uint32_t repeats) {
    if (repeats == 0) return;
    const uint32_t end = lanes_.End(first);
    // Lanes of one bit share their bytes, so they count as one run.
    if (!lanes_.gaps || operand_.bits == 1) return DeclareRun(0, operand_.BytesFor(end), first, repeats);
    for (uint32_t lane = 0; lane < end; lane++) {
      const uint32_t start = lane;
      while (lane < end && lanes_.Has(lane)) lane++;
      if (lane > start) DeclareRun(start * operand_.bits / 8, operand_.BytesFor(lane), first, repeats);
    }
  }

  void DeclareRun(uint32_t from, uint32_t to, uint32_t first, uint32_t repeats) {
    while (from < to) {
      uint32_t size = to - from, blocks = 1;
      const uint32_t rest_of_block = kBlockBytes - from % kBlockBytes;
      if (block_stride_ != kBlockBytes && size > rest_of_block) {
        if (rest_of_block == kBlockBytes) blocks = size / kBlockBytes;
        size = rest_of_block;
      }
      const int64_t offset = first * repeat_stride_ + from / kBlockBytes * block_stride_ + from % kBlockBytes;
      const Bytes bytes = Declare(offset, {size, blocks, block_stride_, repeats, repeat_stride_});
      pieces_[piece_count_++] = {bytes, from, size, blocks, first, repeats};
      from += size * blocks;
    }
  }

  void Exchange(Bytes memory, Bytes row, uint32_t size) const {
    if (access_ == kFetch) return instruction_.Fetch(row, memory.data, size, AlignmentAt(memory.data - operand_.data));
    access_ == kWrite ? MoveBytes(memory, row, size) : MoveBytes(row, memory, size);
  }

  void Move(uint32_t repeat, Row& row) const {
    if (dense_.data != nullptr) {
      return Exchange(dense_ + repeat * repeat_stride_, row.At(), operand_.BytesFor(lanes_.End(repeat)));
    }
    for (const Piece* piece = pieces_; piece != pieces_ + piece_count_; piece++) {
      const uint32_t nth = repeat - piece->first_repeat;
      for (uint32_t block = 0; nth < piece->repeats && block < piece->blocks; block++) {
        Exchange(piece->bytes + (nth * repeat_stride_ + block * block_stride_),
                 row.At(piece->offset + block * kBlockBytes), piece->size);
      }
    }
  }

  Instruction& instruction_;
  Access access_;
  Operand operand_;
  Lanes lanes_;
  int64_t block_stride_, repeat_stride_;
  Bytes dense_ = {};
  Taint scalar_taint_[8] = {};
  uint32_t piece_count_ = 0;
  // A mask has at most 64 runs, and each of 16 blocks can split one.
  Piece pieces_[80];
};

}  // namespace owners::vec
