// Where the lanes of a call lie in memory. A Stream declares exactly those bytes to the trace, and moves them
// to and from a dense row a repeat at a time, so that no operation has to know about masks or strides.
#pragma once

#include "owners/core/instruction.h"
#include "owners/vector/lanes.h"
#include "owners/vector/operand.h"

namespace owners::vec {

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
        blockStride_(stride.block * kBlockBytes),
        repeatStride_(stride.repeat == Stride::kPacked ? operand.BytesFor(lanes.width) : stride.repeat * kBlockBytes) {
    if (lanes.repeats == 0 || operand.kind == Operand::kAbsent) return;
    if (operand.kind != Operand::kVector) {
      TakeScalar();
    } else if (lanes.Unbroken() && blockStride_ == kBlockBytes &&
               (lanes.repeats == 1 || repeatStride_ == operand.BytesFor(lanes.width))) {
      dense_ = Declare(0, {operand.BytesFor(lanes.Extent())});
    } else {
      const uint32_t whole = lanes.lastEnd == lanes.end ? lanes.repeats : lanes.repeats - 1;
      DeclareRepeats(0, whole);
      DeclareRepeats(whole, lanes.repeats - whole);
    }
  }

  // Dense is where the elements lie if they follow each other without a break, or else has no data.
  Bytes Dense() const { return dense_; }
  // Scalar is the one value of an operand that is not a vector.
  Bytes Scalar() { return {reinterpret_cast<uint8_t*>(&operand_.scalar), scalarTaint_}; }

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
    uint32_t offset, size, blocks, firstRepeat, repeats;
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
      const uint32_t restOfBlock = kBlockBytes - from % kBlockBytes;
      if (blockStride_ != kBlockBytes && size > restOfBlock) {
        if (restOfBlock == kBlockBytes) blocks = size / kBlockBytes;
        size = restOfBlock;
      }
      const int64_t offset = first * repeatStride_ + from / kBlockBytes * blockStride_ + from % kBlockBytes;
      const Bytes bytes = Declare(offset, {size, blocks, blockStride_, repeats, repeatStride_});
      pieces_[pieceCount_++] = {bytes, from, size, blocks, first, repeats};
      from += size * blocks;
    }
  }

  void Exchange(Bytes memory, Bytes row, uint32_t size) const {
    if (access_ == kFetch) return instruction_.Fetch(row, memory.data, size, AlignmentAt(memory.data - operand_.data));
    access_ == kWrite ? MoveBytes(memory, row, size) : MoveBytes(row, memory, size);
  }

  void Move(uint32_t repeat, Row& row) const {
    if (dense_.data != nullptr) {
      return Exchange(dense_ + repeat * repeatStride_, row.At(), operand_.BytesFor(lanes_.End(repeat)));
    }
    for (const Piece* piece = pieces_; piece != pieces_ + pieceCount_; piece++) {
      const uint32_t nth = repeat - piece->firstRepeat;
      for (uint32_t block = 0; nth < piece->repeats && block < piece->blocks; block++) {
        Exchange(piece->bytes + (nth * repeatStride_ + block * blockStride_),
                 row.At(piece->offset + block * kBlockBytes), piece->size);
      }
    }
  }

  Instruction& instruction_;
  Access access_;
  Operand operand_;
  Lanes lanes_;
  int64_t blockStride_, repeatStride_;
  Bytes dense_ = {};
  Taint scalarTaint_[8] = {};
  uint32_t pieceCount_ = 0;
  // A mask has at most 64 runs, and each of 16 blocks can split one.
  Piece pieces_[80];
};

}  // namespace owners::vec
