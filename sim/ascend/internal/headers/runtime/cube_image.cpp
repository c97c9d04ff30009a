// LoadData in three dimensions. The image lies in L1 as [C1][H][W][C0].
#include "copy.h"
#include "cube.h"
#include "owners/cube/image.h"

namespace owners::cube {
namespace {

// Matrix is scratch memory in the layout Nz. It has room for whole squares, so that it can be transposed.
struct Matrix {
  Matrix(uint32_t rowCount, uint32_t columnCount, uint32_t bits, Taint taint)
      : rows(rowCount),
        columns(columnCount),
        height(RoundUp(rows, SquareSide(bits))),
        bytes(height * RoundUp(columns, SquareSide(bits)) * bits / 8, taint) {}

  Bytes Block(uint32_t row, uint32_t block) { return bytes.At((size_t{block} * height + row) * kBlockBytes); }

  uint32_t rows, columns, height;
  Scratch bytes;
};

Matrix Transposed(Matrix& from, uint32_t bits) {
  Matrix to(from.columns, from.rows, bits, kDefined);
  const uint32_t side = SquareSide(bits), width = RowElements(bits);
  const auto square = [&](Matrix& matrix, uint32_t row, uint32_t column) {
    return Strided{matrix.Block(row, column / width), bits > 16 ? matrix.height * kBlockBytes : kFractalBytes};
  };
  for (uint32_t row = 0; row < from.rows; row += side) {
    for (uint32_t column = 0; column < from.columns; column += side) {
      TransposeSquare(square(to, column, row), square(from, row, column), bits);
    }
  }
  return to;
}

// Image finds the blocks of the unfolded matrix.
class Image {
 public:
  static constexpr int64_t kPadding = -1, kBeyond = -2;

  Image(const Unfolding& u, const ImageState::Shape& shape, uint32_t bits)
      : u_(u),
        shape_(shape),
        filterWidth_(u.filterW + 256 * u.filterSizeW),
        filterHeight_(u.filterH + 256 * u.filterSizeH),
        blocks_(CeilDiv(u.channelSize, RowElements(bits)) * filterWidth_ * filterHeight_),
        across_(
            Positions(shape.width + shape.padding[0] + shape.padding[1], filterWidth_, u.dilationFilterW, u.strideW)),
        down_(Positions(shape.height + shape.padding[2] + shape.padding[3], filterHeight_, u.dilationFilterH,
                        u.strideH)) {}

  bool Empty() const { return blocks_ == 0 || shape_.width == 0 || shape_.height == 0; }

  // Offset returns where a block of a row lies in the image.
  int64_t Offset(int64_t row, int64_t block) const {
    if (row >= across_ * down_ || block >= blocks_) return kBeyond;
    const int64_t channel = block / (filterWidth_ * filterHeight_), point = block % (filterWidth_ * filterHeight_);
    const int64_t x = row % across_ * u_.strideW + point % filterWidth_ * u_.dilationFilterW - shape_.padding[0];
    const int64_t y = row / across_ * u_.strideH + point / filterWidth_ * u_.dilationFilterH - shape_.padding[2];
    if (x < 0 || x >= shape_.width || y < 0 || y >= shape_.height) return kPadding;
    return ((channel * shape_.height + y) * shape_.width + x) * kBlockBytes;
  }

 private:
  static int64_t Positions(int64_t length, int64_t filter, int64_t dilation, int64_t stride) {
    const int64_t room = length - (filter - 1) * dilation - 1;
    return room < 0 ? 0 : room / Max(stride, 1) + 1;
  }

  const Unfolding& u_;
  const ImageState::Shape& shape_;
  int64_t filterWidth_, filterHeight_, blocks_, across_, down_;
};

// Past the boundary, if one is set, the load goes on from the start of L1.
const uint8_t* Wrapped(const uint8_t* pointer) {
  const uint32_t boundary = imageState.boundary;
  return boundary != 0 && LocalAddress(pointer) >= boundary ? LocalPointer(LocalAddress(pointer) % boundary, Space::kL1)
                                                            : pointer;
}

void PutPadding(Bytes block, uint32_t bits, Site site) {
  const Taint taint =
      imageState.hasPadValue ? kDefined : Undefined("padding whose value SetLoadDataPaddingValue has not set", site);
  const uint32_t size = CeilDiv(bits, 8);
  for (uint32_t at = 0; at < kBlockBytes; at += size) Put(block + at, imageState.padValue, size, taint);
}

// Unfold joins the parts that the repeats take into one matrix.
Matrix Unfold(Instruction& load, Operand from, const Image& image, const Unfolding& u) {
  const ImageState& state = imageState;
  const uint32_t width = RowElements(from.bits), partRows = RoundUp(u.mExtension, kRows),
                 partBlocks = CeilDiv(u.kExtension, width);
  const uint32_t repeatsDown = state.repeatsAlongK ? 1 : state.repeats,
                 repeatsAcross = state.repeatsAlongK ? state.repeats : 1;
  Matrix matrix((repeatsDown - 1) * partRows + u.mExtension, repeatsAcross * partBlocks * width, from.bits,
                Undefined("what LoadData takes from beyond its image", load.Where()));
  const uint32_t rows = repeatsDown * partRows;
  for (uint32_t block = 0; block < repeatsAcross * partBlocks; block++) {
    const auto offset = [&](uint32_t row) {
      return image.Offset(u.mStartPt + row / partRows * state.repeatStride * kRows + row % partRows,
                          u.kStartPt / width + block / partBlocks * state.repeatStride + block % partBlocks);
    };
    for (uint32_t row = 0, run; row < rows; row += run) {
      const int64_t first = offset(row);
      run = 1;
      if (first == Image::kPadding) PutPadding(matrix.Block(row, block), from.bits, load.Where());
      if (first < 0) continue;
      while (state.boundary == 0 && row + run < rows && offset(row + run) == first + run * kBlockBytes) run++;
      MoveBytes(matrix.Block(row, block), load.ReadLoosely(Wrapped(from.data + first), {run * kBlockBytes}),
                run * kBlockBytes);
    }
  }
  return matrix;
}

}  // namespace

void LoadImage(Operand to, Operand from, const Unfolding& u, bool strided, Site site) {
  if (!OnCubeCore() || u.mExtension == 0 || u.kExtension == 0 || imageState.repeats == 0) return;
  const Space space = SpaceOf(to.data);
  if (!CheckPath("LoadData", SpaceOf(from.data), space, site)) return;
  const ImageState::Shape& shape = imageState.shapes[u.fMatrixCtrl];
  if (!shape.known)
    Fatal(Rule::kUninitialized, site, "LoadData uses the shape of an image, which SetFmatrix has not set");
  const Image image(u, shape, from.bits);
  if (image.Empty()) return;
  if (u.channelSize % RowElements(from.bits) != 0)
    Unsupported("LoadData with a channelSize that does not fill 32 bytes", site);
  if (u.kStartPt % RowElements(from.bits) != 0) {
    return Error(Rule::kMisaligned, site, "LoadData needs a kStartPt that is a multiple of %u, but gets %u",
                 RowElements(from.bits), u.kStartPt);
  }
  const bool transposes = space == Space::kL0B || u.enTranspose;
  if (transposes && from.bits < (OnAscend950() ? 8 : 16)) {
    return Error(Rule::kBuild, site, "on this chip, LoadData cannot transpose an image of %u-bit elements", from.bits);
  }
  const uint64_t size = uint64_t{u.mExtension} * u.kExtension * imageState.repeats * from.bits / 8;
  if (!CheckRange("LoadData", "a matrix whose size in bytes", size, Capacity(space), site)) return;
  CountCopy(to.data, from.data, size);

  Instruction load("LoadData", PIPE_MTE1, site);
  Matrix matrix = Unfold(load, from, image, u);
  if (transposes) matrix = Transposed(matrix, from.bits);
  const uint32_t high = CeilDiv(matrix.rows, kRows), wide = CeilDiv(matrix.columns, RowElements(from.bits));
  // Only the 910B's L0A has the layout Zz. There, the rows of a transposed matrix hold whole squares.
  int64_t down = 1, across = strided ? imageState.dstStride : high;
  if (space == Space::kL0A && !OnAscend950())
    down = transposes ? RoundUp(wide, SquareFractals(from.bits)) : wide, across = 1;
  const Span span = {kFractalBytes, high, down * kFractalBytes, wide, across * kFractalBytes};
  CheckOverlap("LoadData", span, site);
  const Bytes target = load.Write(to.data, span, AlignmentIn(space));
  for (uint32_t block = 0; block < wide; block++) {
    for (uint32_t i = 0; i < high; i++) {
      MoveBytes(target + (i * span.blockStride + block * span.repeatStride), matrix.Block(i * kRows, block),
                kFractalBytes);
    }
  }
}

}  // namespace owners::cube
