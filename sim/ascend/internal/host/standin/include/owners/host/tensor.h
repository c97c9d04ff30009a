// Tensors as host code sees them: with a shape and a type, and seldom with contents.
#pragma once

#include <memory>

#include "owners/host/shape.h"

namespace gert {

enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };
using TensorAddress = void*;

class TensorData {
 public:
  TensorData(TensorAddress address = nullptr, const void* = nullptr, size_t = 0, TensorPlacement = kOnHost)
      : address_(address) {}
  TensorAddress GetAddr() const { return address_; }

 private:
  TensorAddress address_;
};

class CompileTimeTensorDesc {
 public:
  ge::DataType GetDataType() const { return type_; }
  void SetDataType(ge::DataType type) { type_ = type; }
  const StorageFormat& GetFormat() const { return format_; }
  StorageFormat& MutableFormat() { return format_; }
  ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
  ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
  void SetStorageFormat(ge::Format format) { format_.SetStorageFormat(format); }
  void SetOriginFormat(ge::Format format) { format_.SetOriginFormat(format); }

 private:
  ge::DataType type_ = ge::DT_FLOAT;
  StorageFormat format_;
};

// Tensor can be copied as bytes, which tests do to put the contents right after it.
class Tensor : public CompileTimeTensorDesc {
 public:
  Tensor() {}
  Tensor(const StorageShape& shape, const StorageFormat& format, ge::DataType type)
      : Tensor(shape, format, kOnHost, type, nullptr) {}
  Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType type,
         TensorAddress address, const void* manager = nullptr);
  static std::unique_ptr<uint8_t[]> CreateFollowing(int64_t count, ge::DataType type, size_t& totalBytes);

  const StorageShape& GetShape() const { return shape_; }
  StorageShape& GetShape() { return shape_; }
  const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
  const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
  Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
  Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
  size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }
  TensorPlacement GetPlacement() const { return placement_; }
  void SetPlacement(TensorPlacement placement) { placement_ = placement; }

  const void* GetAddr() const;
  void* GetAddr() { return const_cast<void*>(static_cast<const Tensor*>(this)->GetAddr()); }
  template <typename T>
  const T* GetData() const {
    return static_cast<const T*>(GetAddr());
  }
  template <typename T>
  T* GetData() {
    return static_cast<T*>(GetAddr());
  }
  void SetData(const TensorData& data) { address_ = data.GetAddr(); }
  TensorData GetTensorData() const { return const_cast<void*>(GetAddr()); }

 private:
  StorageShape shape_;
  TensorPlacement placement_ = kOnHost;
  TensorAddress address_ = nullptr;
};

using TensorV2 = Tensor;
using TensorRange = Range<Tensor>;

}  // namespace gert
