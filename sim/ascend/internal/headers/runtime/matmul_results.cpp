// How Matmul converts its sums, and writes them out.
#include <string.h>

#include <optional>

#include "copy.h"
#include "cores.h"
#include "matmul.h"
#include "owners/cube/quantize.h"

namespace owners::cube {
namespace {

Type SumType(const MatmulState& state) { return IsInteger(state.a.type) ? Type::kInt32 : Type::kFloat; }

// ModeOf is the conversion that the types call for. Scales apply only where it needs them, and to 8-bit floats.
QuantMode_t ModeOf(const MatmulState& state, Call call) {
  const Type to = state.c.type;
  const bool hasScale = state.hasQuantScalar || state.quantVector, integers = IsInteger(state.a.type);
  const bool scaled = hasScale && BitsOf(state.a.type) == 8 && state.scaleA.type == Type::kOther;
  if (to == SumType(state)) return scaled && !integers ? QF322F32_PRE : NoQuant;
  if (to == Type::kHalf) return integers ? DEQF16 : scaled ? QF322F16_PRE : F322F16;
  if (to == Type::kBfloat16) return integers ? QS322BF16_PRE : scaled ? QF322BF16_PRE : F322BF16;
  if (to == Type::kInt8) return integers ? REQ8 : QF322B8_PRE;
  if (to == Type::kE4M3 && !integers) return QF322FP8_PRE;
  if (to == Type::kHif8 && !integers) return QF322HIF8_PRE;
  Unsupported("Matmul with this type of C", call.site);
}

// Conversion turns the sums of a tile's columns into elements of C.
struct Conversion {
  QuantMode_t mode = NoQuant;
  bool integers = false, relu = false;
  std::vector<uint64_t> words;
  std::vector<Taint> taints;
};

Conversion ConversionOf(const MatmulState& state, const Tile& tile, Call call) {
  Conversion conversion = {ModeOf(state, call), IsInteger(state.a.type), state.config.enableRelu, {}, {}};
  if (conversion.mode == NoQuant || conversion.mode == F322F16 || conversion.mode == F322BF16) return conversion;
  const bool missing = !state.hasQuantScalar && !state.quantVector;
  conversion.words.assign(tile.n.size, state.quantScalar);
  conversion.taints.assign(
      tile.n.size, missing ? Undefined("a result that needs SetQuantScalar or SetQuantVector", call.site) : kDefined);
  if (!state.quantVector) return conversion;
  if (state.config.isPartialOutput) Unsupported("SetQuantVector with isPartialOutput", call.site);
  constexpr size_t kWord = sizeof(uint64_t);
  Instruction read(call.name, IsLocal(state.quantVector) ? PIPE_FIX : ReadingPipe(state.quantVector), call.site);
  const Bytes words = read.Read(state.quantVector + tile.n.start * kWord, {tile.n.size * kWord}, 1);
  memcpy(conversion.words.data(), words.data, tile.n.size * kWord);
  for (int64_t i = 0; i < tile.n.size; i++) conversion.taints[i] = TaintOf(words + i * kWord, kWord);
  return conversion;
}

// Placement says which rows and columns of the sums go where. Columns past the sums' last are padding, and get zeros.
struct Placement {
  Range rows, columns;
  int64_t toRow, toColumn;
};

void Write(const Sums& sums, const Conversion& conversion, const Layout& layout, const Placement& place, pipe_t pipe,
           Call call) {
  Barrier(pipe);
  Instruction write(call.name, pipe, call.site);
  const bool transposed = layout.transposed;
  const int64_t size = layout.BytesOf(1), width = sums.tile.n.size;
  const Range rows = {place.toRow, place.rows.size}, columns = {place.toColumn, place.columns.size};
  std::vector<uint8_t> buffer;
  layout.ForStrips(transposed ? columns : rows, transposed ? rows : columns,
                   [&](const uint8_t* pointer, const Span& span, Range part) {
                     // Rows in UB may start at any byte.
                     const Bytes local = IsLocal(pointer) ? write.Write(pointer, span, 1) : Bytes{};
                     std::optional<Output> global;
                     if (!local.data) global.emplace(write, const_cast<uint8_t*>(pointer), span);
                     buffer.resize(2 * span.size);
                     const Bytes converted = {buffer.data(), buffer.data() + span.size};
                     for (int64_t line = 0; line < span.blocks; line++) {
                       memset(buffer.data(), 0, buffer.size());
                       for (int64_t i = 0; i < part.size; i++) {
                         const int64_t row = place.rows.start + (transposed ? part.start + i : line);
                         const int64_t column = place.columns.start + (transposed ? line : part.start + i);
                         if (column >= width) continue;
                         uint32_t bits = sums.values[row * width + column];
                         Taint taint = sums.taints[row * width + column];
                         const bool scaled = !conversion.words.empty();
                         if (conversion.mode != NoQuant || conversion.relu) {
                           bits = Quantize(conversion.mode, bits, conversion.integers,
                                           scaled ? conversion.words[column] : 0, conversion.relu);
                         }
                         if (scaled) taint = Either(taint, conversion.taints[column]);
                         for (int64_t byte = 0; byte < size; byte++) converted.data[i * size + byte] = bits >> 8 * byte;
                         if (taint != kDefined) SetTaint(converted + i * size, size, taint);
                       }
                       const int64_t offset = line * span.blockStride;
                       global ? global->Put(offset, converted, span.size)
                              : MoveBytes(local + offset, converted, span.size);
                     }
                   });
}

// PaddingOf is the number of columns that C's rows are written in multiples of.
int64_t PaddingOf(const MatmulState& state) {
  if (state.c.format == CubeFormat::ND_ALIGN) return FractalWidth(state.c.type);
  return state.c.format != CubeFormat::NZ    ? 1
         : state.config.isEnableChannelSplit ? FractalWidth(Type::kFloat)
                                             : kFractalSide;
}

void StoreByCallback(const MatmulState& state, const Sums& sums, const Layout& layout, const Placement& place,
                     Call call) {
  if (!OnCubeCore()) Unsupported("a callback that copies C out for a vector core", call.site);
  if (state.quantVector) Unsupported("SetQuantVector with a callback that copies C out", call.site);
  const Tile& tile = sums.tile;
  uint8_t* l0c = LocalPointer(0, Space::kL0C);
  AlsoOrders(PIPE_FIX, PIPE_M);
  StoreInL0C(state, sums, l0c, call);
  AlsoOrders(PIPE_M, PIPE_FIX);
  const bool fractal = layout.stripStride != 0;
  AscendC::DataCopyOutParams params;
  params.quantMode = state.hasQuantScalar ? ModeOf(state, call) : NoQuant;
  params.quantScalar = state.quantScalar;
  params.cBurstNum = Count(tile.n.size, kFractalSide);
  params.burstLen = tile.m.size * kFractalSide * sizeof(float) / kBlockBytes;
  params.dstStride = fractal ? layout.BytesOf(layout.stripStride) / kBlockBytes : layout.pitch;
  params.oriNSize = fractal ? 0 : tile.n.size;
  params.curM = tile.m.start / state.tiling.baseM, params.curN = tile.n.start / state.tiling.baseN;
  const AscendC::LocalTensor<int8_t> block(LocalView{l0c, Capacity(Space::kL0C), AscendC::TPosition::CO1});
  state.copyOut(layout.At(place.toRow, place.toColumn), block, &params, state.userInfo, state.userData);
}

// AtomicMode applies a call's atomic mode while it lives. Without one, a cube core's own applies, but not a vector
// core's.
class AtomicMode {
 public:
  AtomicMode(const MatmulState& state, Atomic atomic) : after_(CopySettings()) {
    if (OnCubeCore() && atomic == Atomic::kNone) return;
    CopyState& now = CopySettings();
    now.atomic = atomic, now.combine = state.combine, now.atomicSize = BitsOf(state.c.type) / 8;
    if (OnCubeCore()) after_.atomic = Atomic::kNone;
  }
  ~AtomicMode() { CopySettings() = after_; }

 private:
  CopyState after_;
};

// HalfFor narrows a placement, and its layout, to what one of two vector cores gets.
void HalfFor(uint32_t subBlock, bool alongN, Placement& place, Layout& layout) {
  Range& range = alongN ? place.columns : place.rows;
  const int64_t half = Count(range.size, 2);
  range = {subBlock * half, Min(half, range.size - subBlock * half)};
  (alongN ? place.toColumn : place.toRow) /= 2;
  if (alongN && layout.stripStride == 0) layout.pitch /= 2;
  if (!alongN) layout.stripStride /= 2;
}

}  // namespace

Layout ResultLayout(const MatmulState& state, const MatmulOutput& output, const Tile& tile) {
  const Type type = state.c.type;
  const int64_t rows = output.sequential ? tile.m.size : state.wholeM;
  const int64_t columns = output.sequential ? tile.n.size : state.wholeKc != 0 ? state.wholeKc : state.wholeN;
  if (state.c.format == CubeFormat::COLUMN_MAJOR) return {output.data, type, rows, 0, true};
  if (state.c.format != CubeFormat::NZ)
    return {output.data, type, static_cast<int64_t>(RoundUp(columns, PaddingOf(state)))};
  const bool padded = output.sequential || state.config.isEnableChannelSplit;
  const int64_t width = BitsOf(type) == 8 ? FractalWidth(type) : PaddingOf(state);
  return Layout::Fractal(output.data, type, width, padded ? RoundUp(rows, kFractalSide) : rows);
}

Layout LayoutInL0C(const MatmulState& state, const uint8_t* data, const Tile& tile) {
  return Layout::Fractal(data, SumType(state), kFractalSide, RoundUp(tile.m.size, kFractalSide));
}

void StoreInL0C(const MatmulState& state, const Sums& sums, uint8_t* l0c, Call call) {
  const Tile& tile = sums.tile;
  const Placement place = {{0, tile.m.size}, {0, static_cast<int64_t>(RoundUp(tile.n.size, kFractalSide))}, 0, 0};
  Write(sums, {}, LayoutInL0C(state, l0c, tile), place, PIPE_M, call);
}

void StoreResult(const MatmulState& state, const Sums& sums, const Layout& layout, const MatmulOutput& output,
                 Call call) {
  const Tile& tile = sums.tile;
  const Space space = SpaceOf(output.data);
  // The sums are in the kernel's own L0C already.
  if (space == Space::kL0C) return;
  const Placement place = {{0, tile.m.size},
                           {0, static_cast<int64_t>(RoundUp(tile.n.size, PaddingOf(state)))},
                           output.sequential ? 0 : tile.m.start,
                           output.sequential ? 0 : tile.n.start};
  if (state.copyOut && space == Space::kGM) return StoreByCallback(state, sums, layout, place, call);
  AlsoOrders(PIPE_M, PIPE_FIX);
  const Conversion conversion = ConversionOf(state, tile, call);
  if (OnCubeCore()) AlsoOrders(PIPE_MTE2, PIPE_FIX);

  if (output.atomic != Atomic::kNone && !state.combine)
    Unsupported("Matmul with an atomic mode for this type of C", call.site);
  const AtomicMode mode(state, output.atomic);

  const bool alongN = state.policy == mm::Policy::kSplitN;
  const bool halved =
      space == Space::kUB && OnAscend950() && (state.paired || alongN || state.policy == mm::Policy::kSplitM);
  const auto writeFor = [&](uint32_t subBlock) {
    Placement own = place;
    Layout target = layout;
    if (halved) HalfFor(subBlock, alongN, own, target);
    Write(sums, conversion, target, own, PIPE_FIX, call);
  };
  if (space != Space::kUB || !OnCubeCore()) return writeFor(CurrentSubBlock());
  for (uint32_t subBlock = 0; subBlock < VectorCoresPerBlock(); subBlock++) {
    if (!halved && subBlock != state.subBlock) continue;
    const VectorCoreUB ub(subBlock);
    writeFor(subBlock);
  }
}

}  // namespace owners::cube
