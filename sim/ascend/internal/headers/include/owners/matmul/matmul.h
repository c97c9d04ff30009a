// The Matmul object: MatmulImpl for code on a cube core, and MatmulClient for code on a vector core.
#pragma once

#include "owners/matmul/engine.h"

namespace owners::mm {

using AscendC::GlobalTensor;
using AscendC::LocalTensor;

template <typename Type>
constexpr cube::MatmulOperand Describe(CopyInCallback copyIn = nullptr) {
  return {cube::kTypeOf<typename Type::T>, Type::format, Type::layout, Type::isTrans, copyIn};
}

// Scales are read as bytes.
template <typename Type, typename = void>
inline constexpr cube::MatmulOperand kScaleOf = {};
template <typename Type>
inline constexpr cube::MatmulOperand kScaleOf<Type, std::void_t<decltype(Type::scaleFormat)>> = {
    cube::Type::kInt8, Type::scaleFormat, LayoutMode::NONE, true};

template <bool kClient, class A, class B, class C, class Bias, const auto& kTiling, class Callbacks, Policy kPolicy>
class Object {
  using TA = typename A::T;
  using TB = typename B::T;
  using TC = typename C::T;
  static constexpr MatmulConfig kConfig = AscendC::ToMatmulConfig(kTiling);

 public:
  static constexpr bool enableMixDualMaster = kConfig.enableMixDualMaster;

  Object() {
    engine_.config = kConfig;
    engine_.policy = kPolicy;
    engine_.client = kClient;
    engine_.paired = A::ibShare && B::ibShare;
    engine_.resultInUB = SpaceAt(C::pos) == Space::kUB;
    engine_.copyOut = Callbacks::DataCopyOutPtr;
    engine_.a = Describe<A>(Callbacks::CopyA1Ptr), engine_.scaleA = kScaleOf<A>;
    engine_.b = Describe<B>(Callbacks::CopyB1Ptr), engine_.scaleB = kScaleOf<B>;
    engine_.c = Describe<C>(), engine_.bias = Describe<Bias>();
    // The word that quantizes a byte gives its sign.
    if (std::is_same_v<TC, uint8_t>) engine_.c.type = cube::Type::kInt8;
    if constexpr (sizeof(TC) > 1 || std::is_integral_v<TC>) engine_.combine = Combine<TC>;
  }

  // Register is what REGIST_MATMUL_OBJ does to the object at this place in its list.
  void Register(uint8_t place, const TCubeTiling* tiling) {
    engine_.flag = place;
    Init(tiling);
  }
  void Init(const TCubeTiling* tiling, AscendC::TPipe* = nullptr) {
    if constexpr (std::is_same_v<std::decay_t<decltype(kTiling)>, MatmulApiStaticTiling>) {
      engine_.Init(tiling, &kTiling);
    } else {
      engine_.Init(tiling, nullptr);
    }
  }
  void SetSubBlockIdx(uint8_t index) { engine_.subBlock = index; }
  uint8_t GetSubBlockIdx() { return kClient ? CurrentSubBlock() : engine_.subBlock; }

  void SetOrgShape(int m, int n, int k) { SetOrgShape(m, n, k, k, n); }
  void SetOrgShape(int m, int n, int ka, int kb, int kc = 0) {
    engine_.wholeM = m, engine_.wholeN = n, engine_.wholeKa = ka, engine_.wholeKb = kb, engine_.wholeKc = kc;
  }
  void SetSingleShape(int m, int n, int k) { SetTail(m, n, k); }
  void SetTail(int m = -1, int n = -1, int k = -1) {
    if (m != -1) engine_.single.m = m;
    if (n != -1) engine_.single.n = n;
    if (k != -1) engine_.single.k = k;
  }
  void SetBatchNum(int32_t a, int32_t b) { engine_.batches.a = a, engine_.batches.b = b; }

#define OWNERS_MATMUL_INPUT(Name, operand, T, transposedByDefault)                               \
  void Name(const GlobalTensor<T>& tensor, bool transposed = transposedByDefault, OWNERS_SITE) { \
    engine_.Set(engine_.operand, tensor.Data(), 0, transposed, {#Name, site});                   \
  }                                                                                              \
  void Name(const LocalTensor<T>& tensor, bool transposed = transposedByDefault, OWNERS_SITE) {  \
    engine_.Set(engine_.operand, tensor.Data(), tensor.GetLength(), transposed, {#Name, site});  \
  }
  OWNERS_MATMUL_INPUT(SetTensorA, a, TA, false)
  OWNERS_MATMUL_INPUT(SetTensorB, b, TB, false)
  OWNERS_MATMUL_INPUT(SetTensorScaleA, scaleA, fp8_e8m0_t, false)
  OWNERS_MATMUL_INPUT(SetTensorScaleB, scaleB, fp8_e8m0_t, true)
  OWNERS_MATMUL_INPUT(SetBias, bias, typename Bias::T, false)
#undef OWNERS_MATMUL_INPUT
  void SetTensorA(TA value, OWNERS_SITE) { SetScalar(engine_.a, value, site); }
  void SetTensorB(TB value, OWNERS_SITE) { SetScalar(engine_.b, value, site); }
  void DisableBias() { engine_.hasBias = false; }
  void ClearBias() { DisableBias(); }

  void SetQuantScalar(uint64_t word) { engine_.hasQuantScalar = true, engine_.quantScalar = word; }
  void SetQuantVector(const GlobalTensor<uint64_t>& words) { engine_.quantVector = words.Data(); }
  void SetQuantVector(const LocalTensor<uint64_t>& words) { engine_.quantVector = words.Data(); }
  void SetHF32(bool enabled = false, int32_t mode = 0) { engine_.hf32 = {enabled, mode == 1}; }

  template <class T>
  void SetWorkspace(const GlobalTensor<T>& workspace) {
    engine_.workspace = workspace.Data();
  }
  template <class T>
  void SetWorkspace(const T* workspace, int) {
    engine_.workspace = (uint8_t*)workspace;
  }
  void SetUserDefInfo(uint64_t info) { engine_.userInfo = info; }
  template <class T>
  void SetSelfDefineData(const T& data, OWNERS_SITE) {
    if constexpr (sizeof data <= sizeof engine_.userData) {
      engine_.userData = 0;
      __builtin_memcpy(&engine_.userData, &data, sizeof data);
    } else {
      Unsupported("SetSelfDefineData of a struct", site);
    }
  }
  // Our Matmul holds no buffers of the kernel's, so these have nothing to act on.
  void SetLocalWorkspace(const LocalTensor<uint8_t>&) {}
  void SetNBatchOutNum(int32_t) {}
  void End() {}

  template <bool sync = true>
  bool Iterate(bool accumulate = false, OWNERS_SITE) {
    return engine_.Iterate(accumulate, nullptr, {"Iterate", site, sync});
  }
  template <bool sync = true, typename T>
  bool Iterate(bool accumulate, const LocalTensor<T>& l0c, OWNERS_SITE) {
    return engine_.Iterate(accumulate, l0c.Data(), {"Iterate", site});
  }

  template <bool sync = true>
  void GetTensorC(const GlobalTensor<TC>& to, uint8_t atomic = 0, bool sequential = false, OWNERS_SITE) {
    engine_.GetResult({to.Data(), Atomic(atomic), sequential}, {"GetTensorC", site, sync});
  }
  template <bool sync = true, bool doPad = false>
  void GetTensorC(const LocalTensor<TC>& to, uint8_t = 0, bool sequential = false, OWNERS_SITE) {
    if (doPad) Unsupported("GetTensorC with doPad", site);
    engine_.GetResult({to.Data(), Atomic::kNone, sequential}, {"GetTensorC", site});
  }
  // The sizes and gaps serve only doPad, which the vendor means to remove.
  template <bool sync = true, bool doPad = false>
  void GetTensorC(const LocalTensor<TC>& to, uint8_t atomic, bool sequential, uint32_t, uint32_t = 0, uint32_t = 0,
                  uint32_t = 0, OWNERS_SITE) {
    GetTensorC<sync, doPad>(to, atomic, sequential, site);
  }
  template <bool sync = true>
  void GetTensorC(const GlobalTensor<TC>& global, const LocalTensor<TC>& local, uint8_t atomic = 0,
                  bool sequential = false, OWNERS_SITE) {
    GetTensorC(global, atomic, sequential, site);
    GetTensorC(local, atomic, sequential, site);
  }
  template <bool sync = true>
  GlobalTensor<TC> GetTensorC(uint8_t = 0, bool = false, OWNERS_SITE) {
    return View(engine_.TakeBlock({"GetTensorC", site}), int64_t{engine_.tiling.baseM} * engine_.tiling.baseN);
  }
  void AsyncGetTensorC(const LocalTensor<TC>& to, OWNERS_SITE) { GetTensorC(to, 0, true, site); }

  template <bool sync = true>
  void IterateAll(const GlobalTensor<TC>& to, uint8_t atomic = 0, bool sequential = false, bool awaited = false,
                  bool onlyKeepStep = false, OWNERS_SITE) {
    engine_.IterateAll({to.Data(), Atomic(atomic), sequential && kClient}, onlyKeepStep,
                       {"IterateAll", site, sync, awaited});
  }
  template <bool sync = true>
  void IterateAll(const LocalTensor<TC>& to, uint8_t = 0, bool = false, bool awaited = false, OWNERS_SITE) {
    engine_.IterateAll({to.Data()}, false, {"IterateAll", site, sync, awaited});
  }

  // A client gives the batches of A and B here. On a cube core the same places say whether to accumulate, and the
  // atomic mode.
  template <bool sync = true, bool = false, template <typename> class Tensor>
  void IterateBatch(const Tensor<TC>& to, uint32_t first, uint32_t second, bool sequential, uint32_t strideA = 0,
                    uint32_t strideB = 0, uint32_t = 0, bool accumulate = false, uint8_t atomic = 0, OWNERS_SITE) {
    if (kClient ? accumulate : first != 0) Unsupported("IterateBatch with enPartialSum", site);
    if (kClient) SetBatchNum(first, second);
    engine_.IterateBatch({to.Data(), Atomic(kClient ? atomic : second), sequential},
                         {engine_.batches.a, engine_.batches.b, strideA, strideB}, 1, {"IterateBatch", site, sync});
  }
  template <bool sync = true, bool = false>
  void IterateNBatch(uint32_t rounds, uint32_t a, uint32_t b, bool sequential, uint32_t strideA = 0,
                     uint32_t strideB = 0, uint32_t = 0, OWNERS_SITE) {
    engine_.IterateBatch({engine_.workspace, Atomic::kNone, sequential}, {a, b, strideA, strideB}, rounds,
                         {"IterateNBatch", site, sync});
  }
  template <bool sync = true>
  GlobalTensor<TC> GetBatchTensorC(uint32_t a, uint32_t b, bool = false, OWNERS_SITE) {
    return View(engine_.TakeBatches({a, b}, {"GetBatchTensorC", site}),
                (a > b ? a : b) * engine_.single.m * engine_.single.n);
  }
  template <bool sync = true>
  void GetBatchTensorC(const LocalTensor<TC>&, uint32_t, uint32_t, bool = false, OWNERS_SITE) {
    Unsupported("GetBatchTensorC into UB", site);
  }

  void WaitIterateAll(OWNERS_SITE) { engine_.Wait({"WaitIterateAll", site}); }
  void WaitIterateBatch(OWNERS_SITE) { engine_.Wait({"WaitIterateBatch", site}); }
  void WaitGetTensorC(OWNERS_SITE) { engine_.Wait({"WaitGetTensorC", site}); }

 private:
  template <typename T>
  void SetScalar(cube::MatmulOperand& operand, T value, Site site) {
    operand.scalar = num::ToBits(value);
    engine_.Set(operand, nullptr, 0, false, {"SetTensorA", site});
  }

  static GlobalTensor<TC> View(uint8_t* data, uint64_t count) {
    GlobalTensor<TC> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<TC*>(data), count);
    return tensor;
  }

  cube::MatmulEngine engine_;
};

}  // namespace owners::mm

// The template parameters of every kind of Matmul object.
#define OWNERS_MATMUL_PARAMETERS                                                                                     \
  class A, class B, class C, class Bias = C, const auto& kTiling = CFG_NORM, class Callbacks = MatmulCallBackFunc<>, \
                                   template <const auto&, typename...>                                               \
                                   class Policy = Impl::Detail::MatmulPolicy

namespace AscendC {

template <OWNERS_MATMUL_PARAMETERS>
class MatmulImpl
    : public owners::mm::Object<false, A, B, C, Bias, kTiling, Callbacks, Impl::Detail::kPolicyOf<Policy>> {};

template <OWNERS_MATMUL_PARAMETERS>
class MatmulClient
    : public owners::mm::Object<true, A, B, C, Bias, kTiling, Callbacks, Impl::Detail::kPolicyOf<Policy>> {};

}  // namespace AscendC
