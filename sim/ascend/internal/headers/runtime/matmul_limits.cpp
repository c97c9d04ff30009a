// What the vendor's Matmul asks of its tiling and its operands. Ours needs none of it, so it would hide these faults.
#include "matmul.h"

namespace owners::cube {
namespace {

void CheckRoom(Space space, int64_t bytes, const char* what, Call call) {
  if (bytes <= Capacity(space)) return;
  Error(Rule::kOutOfBounds, call.site, "%s needs %lld bytes of %s for %s, but it has %u", call.name,
        static_cast<long long>(bytes), NameOf(space), what, Capacity(space));
}

void CheckTranspose(const MatmulOperand& operand, const char* name, Call call) {
  if (!operand.transposed || operand.mayTranspose) return;
  Warning(Rule::kBuild, call.site, "%s gets a transposed %s, but its MatmulType does not allow that", call.name, name);
}

}  // namespace

// Only the blocks that this product fills count, since a tiling may serve larger ones too.
void CheckTiling(const MatmulState& state, Call call) {
  const auto& t = state.tiling;
  const MatmulShape& shape = state.single;
  if (state.policy == mm::Policy::kKernelsOwn) Unsupported("Matmul with a policy of the kernel's own", call.site);
  if (t.baseM <= 0 || t.baseN <= 0 || t.baseK <= 0) {
    Fatal(Rule::kCrash, call.site, "%s has a tiling whose base block is %d by %d by %d", call.name, t.baseM, t.baseN,
          t.baseK);
  }
  constexpr int64_t kMostElements = int64_t{1} << 30;
  if (Min(shape.m, Min(shape.n, shape.k)) < 0 ||
      Max(shape.m * shape.n, Max(shape.m, shape.n) * shape.k) > kMostElements) {
    Fatal(Rule::kOutOfBounds, call.site, "%s gets a shape of %lld by %lld by %lld", call.name,
          static_cast<long long>(shape.m), static_cast<long long>(shape.n), static_cast<long long>(shape.k));
  }
  if (IsInteger(state.a.type) != IsInteger(state.b.type) || state.a.type == Type::kOther ||
      state.b.type == Type::kOther) {
    Unsupported("Matmul with these types of A and B", call.site);
  }
  CheckTranspose(state.a, "A", call);
  CheckTranspose(state.b, "B", call);

  const int64_t m = Min(t.baseM, RoundUp(shape.m, kFractalSide)), n = Min(t.baseN, RoundUp(shape.n, kFractalSide));
  const int64_t k = Min(t.baseK, RoundUp(shape.k, FractalWidth(state.a.type)));
  const int64_t blockA = m * k * BitsOf(state.a.type) / 8, blockB = n * k * BitsOf(state.b.type) / 8;
  const int64_t rows = Count(shape.m, t.baseM), columns = Count(shape.n, t.baseN), steps = Count(shape.k, t.baseK);
  const int64_t copies = t.dbL0A == 2 && t.dbL0B == 2 && rows * columns * steps > 1 ? 2 : 1;
  CheckRoom(Space::kL0A, copies * blockA, "baseM, baseK and dbL0A", call);
  CheckRoom(Space::kL0B, copies * blockB, "baseN, baseK and dbL0B", call);
  CheckRoom(Space::kL0C, Min(Max(t.dbL0C, 1), rows * columns) * m * n * sizeof(float), "baseM, baseN and dbL0C", call);
  if (state.a.layout != LayoutMode::NONE) return;
  const auto cached = [](const MatmulOperand& operand, int64_t depth, int64_t blocks) {
    return IsLocal(operand.data) ? 0 : Min(depth, blocks);
  };
  CheckRoom(Space::kL1,
            cached(state.a, t.depthA1, rows * steps) * blockA + cached(state.b, t.depthB1, columns * steps) * blockB,
            "depthA1 and depthB1", call);
}

}  // namespace owners::cube
