// Matmul's calls: which block comes next, which core computes it, and what that waits for.
#include "matmul.h"

#include <stdlib.h>
#include <string.h>

namespace owners::cube {

struct MatmulEngine::Progress {
  // The next block to compute, and the next result to take from the workspace.
  int64_t next = 0, taken = 0;
  // Iterate<false> starts all blocks at once. They go to the workspace or, without one, wait for GetTensorC.
  bool started = false, inWorkspace = false, accumulates = false;
  bool hasBias = false, hasSums = false;
  Sums sums;
  std::vector<std::vector<uint8_t>> sent;
};

namespace {

// The vendor's library orders a dual master's cores by this flag, and by one for each object.
constexpr uint16_t kDualMasterFlag = 9;
constexpr uint8_t kCubeAndVectors = 2;
constexpr int32_t kPartnerSignal = -1;

bool IsDualMaster(const MatmulState& state) { return state.client && state.config.enableMixDualMaster; }
bool Computes(const MatmulState& state) { return OnCubeCore() == (!state.client || IsDualMaster(state)); }
bool HasPartner(const MatmulState& state) {
  return state.client && state.paired && !IsDualMaster(state) && VectorCoresPerBlock() == 2;
}
// Of two partners, only the first one's operands count, unless each gets its half of the result.
bool Follows(const MatmulState& state, bool toUB) {
  return HasPartner(state) && CurrentSubBlock() == 1 && !(toUB && OnAscend950());
}

void MeetPartner(const MatmulState& state, Site site) {
  if (!HasPartner(state)) return;
  PostSignal(CurrentCore(), kPartnerSignal);
  AwaitSignal(CurrentCore() ^ 1, kPartnerSignal, site);
}

// Send stands for the message by which a vector core starts a call.
void Send(const MatmulState& state, Call call) {
  if (IsDualMaster(state)) {
    if (OnCubeCore()) return WaitCrossCoreFlag(kCubeAndVectors, PIPE_S, kDualMasterFlag, call.site);
    return SetCrossCoreFlag(kCubeAndVectors, PIPE_ALL, kDualMasterFlag, call.site);
  }
  MeetPartner(state, call.site);
  if (state.client) AlsoOrders(PIPE_ALL, PIPE_M);
}

int64_t StepsInK(const MatmulState& state) {
  return state.config.isPartialOutput ? Count(state.single.k, state.tiling.baseK) : 1;
}

int64_t BlockCount(const MatmulState& state) {
  if (state.tiling.baseM <= 0 || state.tiling.baseN <= 0 || state.tiling.baseK <= 0) return 0;
  return Count(state.single.m, state.tiling.baseM) * Count(state.single.n, state.tiling.baseN) * StepsInK(state);
}

Range Part(int64_t index, int64_t base, int64_t size) { return {index * base, Min(base, size - index * base)}; }

// Blocks go along one axis, a band of `step` blocks of the other axis at a time.
Tile BlockAt(const MatmulState& state, int64_t index) {
  const auto& tiling = state.tiling;
  const MatmulShape& shape = state.single;
  const bool alongN = state.config.iterateOrder == IterateOrder::UNDEF
                          ? tiling.iterateOrder != 0
                          : state.config.iterateOrder == IterateOrder::ORDER_N;
  const int64_t rows = Count(shape.m, tiling.baseM), columns = Count(shape.n, tiling.baseN);
  const int64_t length = alongN ? columns : rows, breadth = alongN ? rows : columns;
  const int64_t step = Max(alongN ? tiling.stepM : tiling.stepN, 1), block = index / StepsInK(state);
  const int64_t band = block / (step * length) * step, width = Min(step, breadth - band),
                inBand = block - band * length;
  const int64_t along = inBand / width, across = band + inBand % width;
  return {Part(alongN ? across : along, tiling.baseM, shape.m), Part(alongN ? along : across, tiling.baseN, shape.n),
          state.config.isPartialOutput ? Part(index % StepsInK(state), tiling.baseK, shape.k) : Range{0, shape.k}};
}

bool IsSkipped(const MatmulState& state, const Tile& tile) {
  const int64_t row = tile.m.start / state.tiling.baseM, column = tile.n.start / state.tiling.baseN;
  return state.policy == mm::Policy::kUpperTriangle ? row > column
                                                    : state.policy == mm::Policy::kLowerTriangle && row < column;
}

// Begin starts a product. A client's bias serves one product only.
void Begin(MatmulState& state, MatmulEngine::Progress& progress, Call call) {
  progress.hasBias = state.hasBias && state.config.enableSetBias;
  if (state.client && !IsDualMaster(state)) state.hasBias = false;
  if (Computes(state)) CheckTiling(state, call);
}

void ComputeBlock(const MatmulState& state, MatmulEngine::Progress& progress, int64_t index, bool accumulate,
                  Call call) {
  const Tile tile = BlockAt(state, index);
  progress.hasSums = true;
  if (IsSkipped(state, tile)) {
    progress.sums.tile = tile;
    return;
  }
  Multiply(state, InputsOf(state, progress.hasBias), tile, accumulate, progress.sums, call);
}

void StoreBlock(const MatmulState& state, const Sums& sums, const MatmulOutput& output, Call call) {
  if (!IsSkipped(state, sums.tile)) StoreResult(state, sums, ResultLayout(state, output, sums.tile), output, call);
}

uint8_t* WorkspaceBlock(const MatmulState& state, int64_t index) {
  return state.workspace + index * state.tiling.baseM * state.tiling.baseN * BitsOf(state.c.type) / 8;
}

}  // namespace

MatmulEngine::~MatmulEngine() { delete progress_; }

MatmulEngine::Progress& MatmulEngine::Work() { return *(progress_ ? progress_ : progress_ = new Progress); }

void MatmulEngine::Init(const AscendC::tiling::TCubeTiling* given, const MatmulApiStaticTiling* fixed) {
  if (given) tiling = *given;
#define OWNERS_FIX_FIELD(Type, name) \
  if (fixed && fixed->name != -1) tiling.name = fixed->name;
  OWNERS_CUBE_FIELDS(OWNERS_FIX_FIELD, )
  wholeM = tiling.M, wholeN = wholeKc = tiling.N, wholeKa = tiling.Ka, wholeKb = tiling.Kb;
  single = {tiling.singleCoreM, tiling.singleCoreN, tiling.singleCoreK};
  batches.a = batches.b = tiling.BatchNum;
  hasBias = hasQuantScalar = false;
  quantVector = nullptr;
  Work().next = 0;
}

void MatmulEngine::Set(MatmulOperand& operand, const uint8_t* data, uint32_t size, bool transposed, Call call) {
  Progress& progress = Work();
  operand.data = data, operand.transposed = transposed, operand.sent = {};
  if (&operand == &bias) {
    hasBias = true;
  } else {
    progress.next = 0, progress.started = false;
  }
  if (!client || OnCubeCore() || OnAscend950() || SpaceOf(data) != Space::kUB) return;
  progress.sent.resize(&c - &a);
  std::vector<uint8_t>& copy = progress.sent[&operand - &a];
  copy.resize(2 * size);
  operand.sent = {copy.data(), copy.data() + size}, operand.sentSize = size;
  AlsoOrders(PIPE_V, PIPE_MTE3);
  Instruction send(call.name, PIPE_MTE3, call.site);
  MoveBytes(operand.sent, send.Read(data, {size}), size);
}

bool MatmulEngine::Iterate(bool accumulate, uint8_t* l0c, Call call) {
  Progress& progress = Work();
  if (progress.next == 0) {
    Begin(*this, progress, call);
    progress.taken = 0;
    progress.started = client && !call.sync;
    progress.inWorkspace = progress.started && workspace;
    progress.accumulates = accumulate;
  }
  const int64_t count = BlockCount(*this), index = progress.next;
  if (index >= count) return false;
  progress.next++;
  if (!Computes(*this) || (progress.started && index > 0)) return true;
  Send(*this, call);
  if (Follows(*this, resultInUB && !progress.inWorkspace)) return true;
  if (progress.inWorkspace) {
    for (int64_t block = 0; block < count; block++) {
      ComputeBlock(*this, progress, block, accumulate, call);
      StoreBlock(*this, progress.sums, {WorkspaceBlock(*this, block), Atomic::kNone, true}, call);
    }
    return true;
  }
  if (l0c && accumulate)
    LoadSums(LayoutInL0C(*this, l0c, BlockAt(*this, index)), BlockAt(*this, index), progress.sums, call);
  ComputeBlock(*this, progress, index, accumulate, call);
  if (l0c) StoreInL0C(*this, progress.sums, l0c, call);
  if (client && call.sync) AlsoOrders(PIPE_M, PIPE_S);
  return true;
}

uint8_t* MatmulEngine::TakeBlock(Call call) {
  Progress& progress = Work();
  if (!progress.inWorkspace)
    Fatal(Rule::kCrash, call.site, "%s needs SetWorkspace and Iterate<false> before it", call.name);
  Wait(call);
  return WorkspaceBlock(*this, progress.taken++);
}

void MatmulEngine::GetResult(const MatmulOutput& output, Call call) {
  if (!Computes(*this)) return;
  Progress& progress = Work();
  const bool toUB = SpaceOf(output.data) == Space::kUB;
  if (progress.started && progress.taken >= BlockCount(*this)) {
    Fatal(Rule::kDeadlock, call.site, "%s waits for ever: all %lld blocks of the product have been taken", call.name,
          static_cast<long long>(progress.taken));
  }
  if (progress.inWorkspace) {
    if (!toUB) Unsupported("GetTensorC from a workspace into GM", call.site);
    const uint8_t* block = TakeBlock(call);
    const uint64_t size = Min(WorkspaceBlock(*this, 1) - workspace, Min(BytesLeft(block), BytesLeft(output.data)));
    Send(*this, call);
    AlsoOrders(PIPE_M, PIPE_FIX);
    {
      Instruction copy(call.name, PIPE_FIX, call.site);
      MoveBytes(copy.Write(output.data, {size}), copy.Read(block, {size}), size);
    }
    return Wait(call);
  }
  Send(*this, call);
  if (progress.started && progress.taken++ > 0 && !Follows(*this, toUB)) {
    ComputeBlock(*this, progress, progress.taken - 1, progress.accumulates, call);
  }
  if (!Follows(*this, toUB)) {
    if (!progress.hasSums)
      Fatal(Rule::kDeadlock, call.site, "%s waits for ever: no Iterate has computed a block", call.name);
    StoreBlock(*this, progress.sums, output, call);
  }
  if (client && (call.sync || progress.started)) Wait(call);
}

void MatmulEngine::IterateAll(const MatmulOutput& output, bool skip, Call call) {
  if (config.intraBlockPartSum) Unsupported("Matmul with intraBlockPartSum", call.site);
  Progress& progress = Work();
  Begin(*this, progress, call);
  progress.next = 0, progress.started = progress.inWorkspace = false;
  if (!client && !OnCubeCore()) return;
  Send(*this, call);
  const int64_t count = BlockCount(*this);
  if (Computes(*this) && !skip && count > 0 && !Follows(*this, SpaceOf(output.data) == Space::kUB)) {
    // Blocks show only through these. Otherwise one large product gives the same result, sooner.
    if (output.sequential || IsLocal(output.data) || policy != mm::Policy::kPlain || config.isPartialOutput ||
        a.copyIn || b.copyIn || copyOut) {
      uint8_t* l0c = SpaceOf(output.data) == Space::kL0C ? output.data : nullptr;
      for (int64_t block = 0; block < count; block++) {
        ComputeBlock(*this, progress, block, false, call);
        if (!l0c) {
          StoreBlock(*this, progress.sums, output, call);
          continue;
        }
        StoreInL0C(*this, progress.sums, l0c, call);
        l0c += RoundUp(progress.sums.tile.m.size, kFractalSide) * RoundUp(progress.sums.tile.n.size, kFractalSide) *
               sizeof(float);
      }
    } else {
      const Tile whole = {{0, single.m}, {0, single.n}, {0, single.k}};
      Multiply(*this, InputsOf(*this, progress.hasBias), whole, false, progress.sums, call);
      StoreBlock(*this, progress.sums, output, call);
    }
  }
  if (IsDualMaster(*this) && OnCubeCore()) {
    if (call.sync || call.awaited) SetCrossCoreFlag(kCubeAndVectors, PIPE_FIX, flag, call.site);
  } else if (client && call.sync) {
    Wait(call);
  }
}

void MatmulEngine::IterateBatch(const MatmulOutput& output, const MatmulBatches& counts, uint32_t rounds, Call call) {
  if (!Computes(*this)) return;
  Progress& progress = Work();
  Begin(*this, progress, call);
  progress.taken = 0;
  Send(*this, call);
  for (uint32_t round = 0; round < rounds; round++)
    MultiplyBatches(*this, output, counts, round, progress.hasBias, call);
  if (client && call.sync) Wait(call);
}

uint8_t* MatmulEngine::TakeBatches(const MatmulBatches& counts, Call call) {
  Wait(call);
  return workspace +
         Work().taken++ * Max(counts.a, counts.b) * tiling.singleCoreM * tiling.singleCoreN * BitsOf(c.type) / 8;
}

void MatmulEngine::Wait(Call call) {
  if (IsDualMaster(*this)) {
    if (!OnCubeCore()) WaitCrossCoreFlag(kCubeAndVectors, PIPE_S, flag, call.site);
  } else if (client) {
    AlsoOrders(PIPE_M, PIPE_FIX);
    AlsoOrders(PIPE_FIX, PIPE_S);
    MeetPartner(*this, call.site);
  } else if (OnCubeCore()) {
    AlsoOrders(PIPE_FIX, PIPE_MTE2);
  }
}

}  // namespace owners::cube
