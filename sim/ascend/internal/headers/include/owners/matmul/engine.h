// Matmul without its types. The vendor builds each call from many copies and products, through L1 and L0. Here a call
// reads its operands where they lie, and writes its result in one step.
#pragma once

#include "owners/cube/product.h"
#include "owners/matmul/types.h"

namespace owners::cube {

struct MatmulOperand {
  Type type = Type::kOther;
  CubeFormat format = CubeFormat::ND;
  LayoutMode layout = LayoutMode::NONE;
  bool mayTranspose = false;
  mm::CopyInCallback copyIn = nullptr;

  const uint8_t* data = nullptr;
  bool transposed = false;
  // For CubeFormat::SCALAR, this holds the bits of the one value.
  uint32_t scalar = 0;
  // What a tensor in UB held when it was set, on a chip that sends it to the cube core at that time.
  Bytes sent = {};
  uint32_t sentSize = 0;
};

struct MatmulShape {
  int64_t m = 0, n = 0, k = 0;
};

// MatmulOutput is where a call puts C, and how.
struct MatmulOutput {
  uint8_t* data;
  Atomic atomic = Atomic::kNone;
  // Whether a block goes to the start of `data`, densely, and not to its place in the whole.
  bool sequential = false;
};

struct MatmulBatches {
  uint32_t a = 0, b = 0, strideA = 0, strideB = 0;
};

// MatmulState is all that a kernel has told one object.
struct MatmulState {
  MatmulConfig config;
  mm::Policy policy = mm::Policy::kPlain;
  // A client is an object on a vector core, whose calls its cube core carries out. With `paired`, the two vector cores
  // make each call together.
  bool client = false, paired = false, resultInUB = false;
  mm::CopyOutCallback copyOut = nullptr;
  decltype(CopyState::combine) combine = nullptr;
  MatmulOperand a, b, scaleA, scaleB, bias, c;

  AscendC::tiling::TCubeTiling tiling;
  // The whole matrices give the distances between rows, and `single` the part to compute.
  int64_t wholeM = 0, wholeN = 0, wholeKa = 0, wholeKb = 0, wholeKc = 0;
  MatmulShape single;
  MatmulBatches batches;
  bool hasBias = false, hasQuantScalar = false;
  HF32 hf32;
  uint64_t quantScalar = 0;
  const uint8_t* quantVector = nullptr;
  uint8_t* workspace = nullptr;
  uint8_t subBlock = 0, flag = 0;
  uint64_t userInfo = 0, userData = 0;
};

// MatmulEngine carries out the calls. Each takes the vendor's name of the call, for findings.
class MatmulEngine : public MatmulState {
 public:
  struct Call {
    const char* name;
    Site site;
    // Whether the vector core waits for the result now, and whether it will do so later.
    bool sync = true, awaited = false;
  };

  MatmulEngine() = default;
  MatmulEngine(const MatmulEngine& other) : MatmulState(other) {}
  MatmulEngine& operator=(const MatmulEngine& other) { return MatmulState::operator=(other), *this; }
  ~MatmulEngine();

  // Init takes the fields of `fixed` that are not -1, and the others from `given`. Either may be null.
  void Init(const AscendC::tiling::TCubeTiling* given, const MatmulApiStaticTiling* fixed);
  // Set takes an operand. `size` is that of a local tensor.
  void Set(MatmulOperand& operand, const uint8_t* data, uint32_t size, bool transposed, Call call);

  // Iterate computes the next block, into `l0c` if that is not null, and returns false if there is none.
  bool Iterate(bool accumulate, uint8_t* l0c, Call call);
  void GetResult(const MatmulOutput& output, Call call);
  void IterateAll(const MatmulOutput& output, bool skip, Call call);
  void IterateBatch(const MatmulOutput& output, const MatmulBatches& counts, uint32_t rounds, Call call);
  // TakeBlock and TakeBatches wait for the next results in the workspace, and return where they start.
  uint8_t* TakeBlock(Call call);
  uint8_t* TakeBatches(const MatmulBatches& counts, Call call);
  void Wait(Call call);

  struct Progress;

 private:
  Progress& Work();
  Progress* progress_ = nullptr;
};

}  // namespace owners::cube
