#include "node.h"

namespace owners::host {

void Extents::Set(size_t i, int64_t value) {
  if (i >= kMaxDimNum) return;
  values_[i] = value;
  // As in the vendor's, a value just past the last one adds no axis.
  count_ = std::max(count_, i);
}

void Extents::Assign(std::initializer_list<int64_t> values) {
  if (values.size() > kMaxDimNum) return;
  for (const int64_t value : values) Append(value);
}

bool Extents::Equals(const Extents& other) const {
  return count_ == other.count_ && std::equal(values_, values_ + std::min(count_, kMaxDimNum), other.values_);
}

bool& ContentsMissed() {
  static bool missed = false;
  return missed;
}

}  // namespace owners::host

namespace gert {

int64_t Shape::GetShapeSize() const {
  int64_t size = 1;
  for (size_t i = 0; i < GetDimNum(); i++) {
    if (ge::MulOverflow(size, GetDim(i), size)) return kInvalidDimValue;
  }
  return size;
}

Tensor::Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement, ge::DataType type,
               TensorAddress address, const void*)
    : shape_(shape), placement_(placement), address_(address) {
  SetDataType(type);
  MutableFormat() = format;
}

std::unique_ptr<uint8_t[]> Tensor::CreateFollowing(int64_t count, ge::DataType type, size_t& totalBytes) {
  totalBytes = sizeof(Tensor) + ge::GetSizeInBytes(count, type);
  auto bytes = std::make_unique<uint8_t[]>(totalBytes);
  new (bytes.get()) Tensor({}, {}, kFollowing, type, nullptr);
  return bytes;
}

const void* Tensor::GetAddr() const {
  if (placement_ == kFollowing) return this + 1;
  if (address_ == nullptr && placement_ == kOnDeviceHbm && !std::exchange(owners::host::ContentsMissed(), true)) {
    owners::host::Send({{"ContentsMissed", true}});
  }
  return address_;
}

std::unique_ptr<uint8_t[]> ContinuousVector::Allocate(size_t capacity, size_t elementBytes) {
  auto bytes = std::make_unique<uint8_t[]>(sizeof(ContinuousVector) + capacity * elementBytes);
  (new (bytes.get()) ContinuousVector)->capacity_ = capacity;
  return bytes;
}

std::unique_ptr<uint8_t[]> TilingData::CreateCap(size_t capacity) {
  // Our operator new zeroes the bytes, without touching the pages that no tiling uses.
  std::unique_ptr<uint8_t[]> bytes(new uint8_t[sizeof(TilingData) + capacity]);
  (new (bytes.get()) TilingData)->capacity_ = capacity;
  return bytes;
}

void* TilingData::Expand(size_t bytes) {
  if (size_ > capacity_ || bytes > capacity_ - size_) return nullptr;
  return static_cast<uint8_t*>(GetData()) + std::exchange(size_, size_ + bytes);
}

size_t RuntimeAttrs::GetAttrNum() const { return values.size(); }

const void* RuntimeAttrs::At(size_t i) const { return i < values.size() ? values[i] : nullptr; }

}  // namespace gert
