// LocalTensor and GlobalTensor: typed views of a core's memories and of global memory.
#pragma once

#include "owners/core/element.h"

namespace AscendC {

enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;
using TTagType = int32_t;

enum class CacheMode : uint8_t {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_LAST = 2,
  CACHE_MODE_PERSISTENT = 4
};
enum class CacheRwMode : uint8_t { READ = 1, WRITE = 2, RW = 3 };
enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

inline constexpr int K_MAX_SHAPE_DIM = 8, K_MAX_DIM = 8;

struct ShapeInfo {
  ShapeInfo() = default;
  ShapeInfo(uint8_t dims, const uint32_t sizes[], uint8_t originalDims, const uint32_t originalSizes[],
            DataFormat format)
      : shapeDim(dims), originalShapeDim(originalDims), dataFormat(format) {
    for (int i = 0; i < dims && i < K_MAX_SHAPE_DIM; i++) shape[i] = sizes[i];
    for (int i = 0; i < originalDims && i < K_MAX_SHAPE_DIM; i++) originalShape[i] = originalSizes[i];
  }
  ShapeInfo(uint8_t dims, const uint32_t sizes[], DataFormat format = DataFormat::ND)
      : ShapeInfo(dims, sizes, dims, sizes, format) {}

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[K_MAX_SHAPE_DIM] = {};
  uint32_t originalShape[K_MAX_SHAPE_DIM] = {};
  DataFormat dataFormat = DataFormat::ND;
};

inline uint64_t GetShapeSize(const ShapeInfo& info) {
  uint64_t size = 1;
  for (int i = 0; i < info.shapeDim; i++) size *= info.shape[i];
  return size;
}

template <typename T>
using PrimT = T;

}  // namespace AscendC

namespace owners {

// Scalar accesses to UB run on this pipe, which inside a register-level function is V.
inline thread_local pipe_t scalarPipe = PIPE_S;

// Scalar accesses. ReferToScalar serves operator(), whose caller may read or write.
void LoadScalar(void* value, const void* pointer, uint32_t size, Site site);
void StoreScalar(void* pointer, const void* value, uint32_t size, Site site);
void* ReferToScalar(void* pointer, uint32_t size, Site site);

// SpaceAt returns the memory that a position lies in. It is GM for the positions that are not simulated.
constexpr Space SpaceAt(AscendC::TPosition position) {
  using AscendC::TPosition;
  switch (position) {
    case TPosition::VECIN:
    case TPosition::VECOUT:
    case TPosition::VECCALC:
      return Space::kUB;
    case TPosition::A1:
    case TPosition::B1:
    case TPosition::C1:
    case TPosition::TSCM:
      return Space::kL1;
    case TPosition::A2:
      return Space::kL0A;
    case TPosition::B2:
      return Space::kL0B;
    case TPosition::CO1:
      return Space::kL0C;
    case TPosition::C2:
      return Space::kBiasTable;
    case TPosition::C2PIPE2GM:
      return Space::kFixpipeBuffer;
    default:
      return Space::kGM;
  }
}

// PlaceLocal is DeclareLocal for a position.
uint8_t* PlaceLocal(AscendC::TPosition position, uint32_t address, uint32_t size, const char* what, Site site);

// LocalView is a LocalTensor without its type.
struct LocalView {
  uint8_t* data = nullptr;
  uint32_t size = 0;
  AscendC::TPosition position = AscendC::TPosition::MAX;
  // The queue's buffer that the tensor lies in, if any.
  struct QueueBuffer* buffer = nullptr;

  // Kernels that lay out memory themselves assign a position to this, before or after they give the address.
  struct PositionSetter {
    void Set(uint8_t position, Site site);
    struct Number {
      Number(uint8_t value, OWNERS_SITE) : value(value), site(site) {}
      uint8_t value;
      Site site;
    };
    void operator=(Number position) { Set(position.value, position.site); }
  } logicPos = {};
  // Place gives the view an address, in the memory of its position.
  void Place(uint32_t address, uint32_t bytes, Site site);
};

AscendC::TTagType& UserTag(const LocalView& view);

template <typename T>
T Load(const void* pointer, Site site) {
  alignas(T) uint8_t value[sizeof(T)];
  LoadScalar(value, pointer, sizeof(T), site);
  return *reinterpret_cast<T*>(value);
}

}  // namespace owners

namespace AscendC {

using TBuffAddr = owners::LocalView;

template <typename T>
class LocalTensor {
 public:
  using PrimType = T;

  LocalTensor() {}
  explicit LocalTensor(const owners::LocalView& view) : address_(view) {}
  LocalTensor(TPosition position, uint32_t address, uint32_t count, OWNERS_SITE) {
    address_.position = position;
    address_.Place(address, owners::BytesOf<T>(count), site);
  }

  // This carries out `dst = a + b` and its kin.
  template <typename Expression>
  auto operator=(const Expression& expression) -> decltype(expression.AssignTo(*this)) {
    expression.AssignTo(*this);
  }

  // Data and View are for the simulator's own instructions.
  uint8_t* Data() const { return address_.data; }
  const owners::LocalView& View() const { return address_; }

  // As on the device, the address is an integer, which kernels cast to a pointer.
  uint64_t GetPhyAddr(uint32_t offset = 0) const { return reinterpret_cast<uint64_t>(At(offset)); }

  T GetValue(uint32_t index, OWNERS_SITE) const { return owners::Load<T>(At(index), site); }
  template <typename S>
  void SetValue(uint32_t index, S value, OWNERS_SITE) const {
    T converted = static_cast<T>(value);
    owners::StoreScalar(At(index), &converted, sizeof(T), site);
  }
  T& operator()(uint32_t index, OWNERS_SITE) const {
    return *static_cast<T*>(owners::ReferToScalar(At(index), sizeof(T), site));
  }

  LocalTensor operator[](uint32_t offset) const {
    LocalTensor rest = *this;
    rest.address_.data = At(offset);
    uint32_t skipped = owners::BytesOf<T>(offset);
    rest.address_.size = skipped < address_.size ? address_.size - skipped : 0;
    return rest;
  }
  template <typename U>
  LocalTensor<U> ReinterpretCast() const {
    return LocalTensor<U>(address_);
  }
  template <typename U>
  void SetAddrWithOffset(const LocalTensor<U>& source, uint32_t offset) {
    address_ = source[offset].View();
  }

  int32_t GetPosition() const { return static_cast<int32_t>(address_.position); }
  uint32_t GetSize() const { return owners::CountOf<T>(address_.size); }
  void SetSize(uint32_t count) { address_.size = owners::BytesOf<T>(count); }
  uint32_t GetLength() const { return address_.size; }
  void SetBufferLen(uint32_t bytes) { address_.size = bytes; }
  void SetUserTag(TTagType tag) { owners::UserTag(address_) = tag; }
  TTagType GetUserTag() const { return owners::UserTag(address_); }
  void SetShapeInfo(const ShapeInfo& info) { shape_ = info; }
  ShapeInfo GetShapeInfo() const { return shape_; }

  // Kernels pass this from one tensor to another. Its own members are not the vendor's.
  void SetAddr(const owners::LocalView& address) { address_ = address; }
  void InitBuffer(uint32_t address, uint32_t count, OWNERS_SITE) {
    address_.Place(address, owners::BytesOf<T>(count), site);
  }
  LocalTensor<uint8_t> GetBufferHandle() const { return ReinterpretCast<uint8_t>(); }
  owners::LocalView address_;

 private:
  // Local addresses have 32 bits, so an offset that wrapped around is a negative one.
  uint8_t* At(uint32_t index) const { return address_.data + static_cast<int32_t>(owners::BytesOf<T>(index)); }

  ShapeInfo shape_;
};

template <typename T>
class GlobalTensor {
 public:
  using PrimType = T;

  GlobalTensor() {}

  // Accesses are checked against the allocation. The device ignores `count`, and kernels often
  // give a wrong one.
  void SetGlobalBuffer(T* buffer, uint64_t count = 0) {
    data_ = reinterpret_cast<uint8_t*>(const_cast<std::remove_cv_t<T>*>(buffer));
    count_ = count;
    owners::ViewGlobal(data_, {owners::kElementKind<std::remove_cv_t<T>>, static_cast<uint8_t>(sizeof(T))});
  }

  // Data is for the simulator's own instructions.
  uint8_t* Data() const { return data_; }

  const T* GetPhyAddr() const { return reinterpret_cast<T*>(data_); }
  T* GetPhyAddr(uint64_t offset) const { return reinterpret_cast<T*>(At(offset)); }

  T GetValue(uint64_t index, OWNERS_SITE) const { return owners::Load<T>(At(index), site); }
  void SetValue(uint64_t index, T value, OWNERS_SITE) const { owners::StoreScalar(At(index), &value, sizeof(T), site); }
  T& operator()(uint64_t index, OWNERS_SITE) const {
    return *static_cast<T*>(owners::ReferToScalar(At(index), sizeof(T), site));
  }

  GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor rest = *this;
    rest.data_ = At(offset);
    rest.count_ = offset < count_ ? count_ - offset : 0;
    return rest;
  }
  template <typename U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> cast;
    cast.SetGlobalBuffer(reinterpret_cast<U*>(data_), owners::CountOf<U>(owners::BytesOf<T>(count_)));
    return cast;
  }

  uint64_t GetSize() const { return count_; }
  void SetShapeInfo(const ShapeInfo& info) { shape_ = info; }
  ShapeInfo GetShapeInfo() const { return shape_; }
  // The L2 cache changes no result, so a hint has nothing to act on.
  template <CacheRwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode) {}

 private:
  uint8_t* At(uint64_t index) const { return data_ + owners::BytesOf<T>(index); }

  uint8_t* data_ = nullptr;
  uint64_t count_ = 0;
  ShapeInfo shape_;
};

}  // namespace AscendC
