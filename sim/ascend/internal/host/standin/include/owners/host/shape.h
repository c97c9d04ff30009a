// Shapes, strides and formats of tensors.
#pragma once

#include <initializer_list>

#include "owners/host/types.h"

namespace owners::host {

// Extents is what a shape and a stride have in common.
class Extents {
 public:
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = INT64_MIN;

  size_t GetDimNum() const { return count_; }
  void SetDimNum(size_t count) { count_ = count; }
  const int64_t& operator[](size_t i) const { return values_[i]; }
  int64_t& operator[](size_t i) { return values_[i]; }

 protected:
  // As in the vendor's, only the capacity bounds an index. Past the rank, a value is 0.
  int64_t Get(size_t i) const { return i < kMaxDimNum ? values_[i] : kInvalidDimValue; }
  void Set(size_t i, int64_t value);
  void Append(int64_t value) {
    if (count_ < kMaxDimNum) values_[count_++] = value;
  }
  void Assign(std::initializer_list<int64_t> values);
  bool Equals(const Extents& other) const;

 private:
  size_t count_ = 0;
  int64_t values_[kMaxDimNum] = {};
};

}  // namespace owners::host

namespace gert {

struct Shape : owners::host::Extents {
  Shape() {}
  Shape(const std::initializer_list<int64_t>& extents) { Assign(extents); }
  int64_t GetDim(size_t i) const { return Get(i); }
  void SetDim(size_t i, int64_t extent) { Set(i, extent); }
  Shape& AppendDim(int64_t extent) { return Append(extent), *this; }
  bool IsScalar() const { return GetDimNum() == 0; }
  void SetScalar() { SetDimNum(0); }
  // GetShapeSize is the number of elements, or kInvalidDimValue if that overflows.
  int64_t GetShapeSize() const;
  bool operator==(const Shape& other) const { return Equals(other); }
  bool operator!=(const Shape& other) const { return !Equals(other); }
};

struct Stride : owners::host::Extents {
  Stride() {}
  Stride(const std::initializer_list<int64_t>& strides) { Assign(strides); }
  int64_t GetStride(size_t i) const { return Get(i); }
  void SetStride(size_t i, int64_t stride) { Set(i, stride); }
  Stride& AppendStride(int64_t stride) { return Append(stride), *this; }
  bool operator==(const Stride& other) const { return Equals(other); }
  bool operator!=(const Stride& other) const { return !Equals(other); }
};

struct StorageShape {
  StorageShape() {}
  StorageShape(const std::initializer_list<int64_t>& origin, const std::initializer_list<int64_t>& storage)
      : origin_(origin), storage_(storage) {}
  const Shape& GetOriginShape() const { return origin_; }
  const Shape& GetStorageShape() const { return storage_; }
  const Shape& GetShape() const { return origin_; }
  Shape& MutableOriginShape() { return origin_; }
  Shape& MutableStorageShape() { return storage_; }
  Shape& MutableShape() { return origin_; }
  bool operator==(const StorageShape& other) const { return origin_ == other.origin_ && storage_ == other.storage_; }
  bool operator!=(const StorageShape& other) const { return !(*this == other); }

 private:
  Shape origin_, storage_;
};

struct ExpandDimsType {
  ExpandDimsType() {}
  explicit ExpandDimsType(const char*) {}
};

struct StorageFormat {
  StorageFormat() {}
  StorageFormat(ge::Format origin, ge::Format storage, const ExpandDimsType&) : origin_(origin), storage_(storage) {}
  ge::Format GetOriginFormat() const { return origin_; }
  ge::Format GetStorageFormat() const { return storage_; }
  void SetOriginFormat(ge::Format format) { origin_ = format; }
  void SetStorageFormat(ge::Format format) { storage_ = format; }

 private:
  ge::Format origin_ = ge::FORMAT_ND, storage_ = ge::FORMAT_ND;
};

template <typename T>
class Range {
 public:
  Range() = default;
  Range(T* min, T* max) : min_(min), max_(max) {}
  explicit Range(T* only) : Range(only, only) {}
  T* GetMin() { return min_; }
  T* GetMax() { return max_; }
  const T* GetMin() const { return min_; }
  const T* GetMax() const { return max_; }
  void SetMin(T* min) { min_ = min; }
  void SetMax(T* max) { max_ = max; }

 private:
  T *min_ = nullptr, *max_ = nullptr;
};

}  // namespace gert
