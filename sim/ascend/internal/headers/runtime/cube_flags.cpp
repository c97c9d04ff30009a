// The unit flags of L0C, and the settings that a cube core must not leave behind.
#include "cores.h"
#include "cube.h"
#include "owners/core/transfer.h"
#include "owners/cube/fixpipe.h"
#include "owners/cube/product.h"
#include "tokens.h"
#include "trace.h"

namespace owners::cube {
namespace {

constexpr uint32_t kMaxFractals = Capacity(Space::kL0C, Chip::kAscend950) / kSumFractalBytes;
constexpr uint8_t kHolds = 2, kPassesOn = 3;

struct UnitFlag {
  // Set by an Mmad for a Fixpipe, which clears it.
  bool set = false;
  // What the latest change was published under, or 0.
  uint32_t token = 0;
  Site changedAt = Site::Nowhere();
};
__thread UnitFlag unitFlags[kMaxFractals];

}  // namespace

UnitFlags::UnitFlags(pipe_t pipe, uint8_t mode, const uint8_t* sums, const Span& span, Site site)
    : pipe_(pipe), mode_(mode), site_(site) {
  if (mode != kHolds && mode != kPassesOn) return;
  for (uint64_t run = 0; run < uint64_t{span.blocks} * span.repeats; run++) {
    const uint64_t start =
        LocalAddress(sums) + run % span.blocks * span.blockStride + run / span.blocks * span.repeatStride;
    for (uint64_t at = start / kSumFractalBytes; at * kSumFractalBytes < start + span.size && at < kMaxFractals; at++) {
      fractals_.push_back(at);
    }
  }
  uint32_t acquired = 0;
  for (uint32_t fractal : fractals_) {
    const UnitFlag& flag = unitFlags[fractal];
    if (flag.set != (pipe == PIPE_FIX)) {
      trace::Fault(Rule::kDeadlock, false, site, trace::Label("the flag last changed here", flag.changedAt),
                   flag.set ? "Mmad waits for the unit flag of byte %u of L0C, which no Fixpipe has cleared"
                            : "Fixpipe waits for the unit flag of byte %u of L0C, which no Mmad has set",
                   fractal * kSumFractalBytes);
      AbandonLaunch();
    }
    if (flag.token != 0 && flag.token != acquired) Acquire(pipe, acquired = flag.token);
  }
}

UnitFlags::~UnitFlags() {
  if (mode_ != kPassesOn || fractals_.empty()) return;
  const uint32_t token = kUnitFlagTokens + 2 * fractals_[0] + (pipe_ == PIPE_M);
  Release(pipe_, token);
  for (uint32_t fractal : fractals_) unitFlags[fractal] = {pipe_ == PIPE_M, token, site_};
}

void ClearUnitFlags() {
  for (UnitFlag& flag : unitFlags) flag.set = false;
}

}  // namespace owners::cube

void owners::EndCubeCore() {
  for (const cube::UnitFlag& flag : cube::unitFlags) {
    if (!flag.set) continue;
    Warning(Rule::kLeak, flag.changedAt,
            "no Fixpipe clears all unit flags that Mmad sets here, so the next kernel can hang");
    break;
  }
  if (cube::hf32.on) Warning(Rule::kLeak, cube::hf32.turnedOnAt, "HF32 stays on for the next kernel");
  if (CopySettings().atomic != Atomic::kNone) {
    Warning(Rule::kLeak, CopySettings().atomicSetAt, "the atomic mode stays on for the next kernel");
  }
}
