// An argument that is a list of tensors. In 64-bit words, it holds the byte offset of the data pointers; for
// each tensor its index and rank in one word, and its shape; and then the pointers.
#pragma once

#include "owners/core/tensor.h"

namespace AscendC {

template <typename T>
class TensorDesc {
 public:
  void SetShapeAddr(uint64_t* shape) { shape_ = shape; }
  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t axis) const { return shape_[axis]; }
  T* GetDataPtr() const { return data_; }
  GlobalTensor<T> GetDataObj() const {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < rank_; axis++) count *= shape_[axis];
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, count);
    return tensor;
  }

 private:
  friend class ListTensorDesc;
  uint32_t rank_ = 0, index_ = 0;
  uint64_t* shape_ = nullptr;
  T* data_ = nullptr;
};

class ListTensorDesc {
 public:
  ListTensorDesc() {}
  // The two sizes serve only the vendor's debug build; the list's allocation bounds what we read.
  ListTensorDesc(void* list, uint32_t = 0, uint32_t = 0) : words_(static_cast<uint64_t*>(list)) {}
  void Init(void* list, uint32_t = 0, uint32_t = 0) { words_ = static_cast<uint64_t*>(list); }

  template <typename T>
  T* GetDataPtr(uint32_t index, OWNERS_SITE) const {
    return reinterpret_cast<T*>(Word(FirstPointer(site) + index, site));
  }

  template <typename T>
  void GetDesc(TensorDesc<T>& desc, uint32_t index, OWNERS_SITE) const {
    uint64_t at = 1;
    for (uint32_t i = 0; i < index && After(at, site) < FirstPointer(site); i++) at = After(at, site);
    desc.rank_ = static_cast<uint32_t>(Word(at, site));
    desc.index_ = index;
    for (uint32_t axis = 0; desc.shape_ != nullptr && axis < desc.rank_; axis++)
      desc.shape_[axis] = Word(at + 1 + axis, site);
    desc.data_ = GetDataPtr<T>(index, site);
  }

  // Some writers put the number of tensors where the first one's index belongs.
  uint32_t GetSize(OWNERS_SITE) const {
    uint32_t count = static_cast<uint32_t>(Word(1, site) >> 32);
    if (count != 0) return count;
    for (uint64_t at = 1; at < FirstPointer(site); at = After(at, site)) count++;
    return count;
  }

 private:
  uint64_t Word(uint64_t index, owners::Site site) const { return owners::Load<uint64_t>(words_ + index, site); }
  uint64_t FirstPointer(owners::Site site) const { return Word(0, site) / sizeof(uint64_t); }
  // A tensor of rank 0 still has a word for its shape.
  uint64_t After(uint64_t at, owners::Site site) const {
    const uint32_t rank = static_cast<uint32_t>(Word(at, site));
    return at + 1 + (rank == 0 ? 1 : rank);
  }

  uint64_t* words_ = nullptr;
};

}  // namespace AscendC
