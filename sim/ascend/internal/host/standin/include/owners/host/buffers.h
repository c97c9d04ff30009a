// The flat buffers in which host code gets lists and attributes, and returns tiling data.
#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "owners/host/types.h"

namespace gert {

// ContinuousVector is followed in memory by its elements.
class ContinuousVector {
 public:
  template <typename T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
    return Allocate(capacity, sizeof(T));
  }
  static std::unique_ptr<uint8_t[]> Allocate(size_t capacity, size_t elementBytes);
  size_t GetSize() const { return size_; }
  size_t GetCapacity() const { return capacity_; }
  ge::graphStatus SetSize(size_t size) {
    return size > capacity_ ? ge::GRAPH_FAILED : (size_ = size, ge::GRAPH_SUCCESS);
  }
  const void* GetData() const { return this + 1; }
  void* MutableData() { return this + 1; }

 private:
  size_t capacity_ = 0, size_ = 0;
};

template <typename T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
  T* MutableData() { return static_cast<T*>(ContinuousVector::MutableData()); }
};

struct ContinuousVectorVector {
  size_t GetSize() const { return rows.size(); }
  const ContinuousVector* Get(size_t i) const { return i < rows.size() ? rows[i] : nullptr; }

  std::vector<const ContinuousVector*> rows;
};

// RuntimeAttrs gives attributes by position. Nothing checks the type that is asked for.
struct RuntimeAttrs {
  template <typename T>
  const T* GetAttrPointer(size_t i) const {
    return static_cast<const T*>(At(i));
  }
  const int64_t* GetInt(size_t i) const { return GetAttrPointer<int64_t>(i); }
  const float* GetFloat(size_t i) const { return GetAttrPointer<float>(i); }
  const bool* GetBool(size_t i) const { return GetAttrPointer<bool>(i); }
  const char* GetStr(size_t i) const { return GetAttrPointer<char>(i); }
  const TypedContinuousVector<int64_t>* GetListInt(size_t i) const {
    return GetAttrPointer<TypedContinuousVector<int64_t>>(i);
  }
  const TypedContinuousVector<float>* GetListFloat(size_t i) const {
    return GetAttrPointer<TypedContinuousVector<float>>(i);
  }
  const ContinuousVectorVector* GetListListInt(size_t i) const { return GetAttrPointer<ContinuousVectorVector>(i); }
  size_t GetAttrNum() const;
  const void* At(size_t i) const;

  std::vector<const void*> values;
};

class TilingData {
 public:
  static std::unique_ptr<uint8_t[]> CreateCap(size_t capacity);
  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return size_; }
  void SetDataSize(size_t size) { size_ = size; }
  void* GetData() { return this + 1; }
  const void* GetData() const { return this + 1; }
  // Expand returns room for more bytes at the end, or null.
  void* Expand(size_t bytes);
  template <typename T>
  ge::graphStatus Append(const T& value) {
    return Append(&value, 1);
  }
  template <typename T>
  ge::graphStatus Append(const T* values, size_t count) {
    void* room = Expand(sizeof(T) * count);
    return room == nullptr ? ge::GRAPH_FAILED : (memcpy(room, values, sizeof(T) * count), ge::GRAPH_SUCCESS);
  }

 private:
  size_t capacity_ = 0, size_ = 0;
};

template <typename T>
TilingData& operator<<(TilingData& data, const T& value) {
  return data.Append(value), data;
}

}  // namespace gert
