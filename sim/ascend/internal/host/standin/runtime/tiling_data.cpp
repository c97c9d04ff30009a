#include "node.h"

namespace owners::host {

struct TilingField {
  const char *type, *name;
  size_t length;
  const TilingLayout* nested;
};

struct TilingLayout {
  uint8_t* Bytes() { return parent != nullptr ? parent->Bytes() + offset : buffer != nullptr ? buffer : own.data(); }
  size_t Size() const { return (used + 7) / 8 * 8; }

  // Add returns the offset of a new field.
  size_t Add(const TilingField& field, size_t alignment, size_t bytes) {
    const size_t start = (used + alignment - 1) / alignment * alignment;
    used = start + bytes;
    own.resize(Size());
    fields.push_back(field);
    return start;
  }

  const char* name;
  bool vendors = false;
  std::vector<TilingField> fields;
  size_t used = 0;
  // The bytes are part of a parent's, or in the buffer from SetDataPtr, or its own.
  TilingLayout* parent = nullptr;
  size_t offset = 0;
  uint8_t* buffer = nullptr;
  std::vector<uint8_t> own;
};

namespace {
const char* savedStruct = "";

std::map<std::string, const optiling::TilingDef* (*)()>& TilingStructs() {
  static std::map<std::string, const optiling::TilingDef* (*)()> all;
  return all;
}

Json DescribeLayout(const TilingLayout& layout) {
  std::vector<Json> fields;
  for (const TilingField& field : layout.fields) {
    const Json nested = field.nested == nullptr ? Json() : DescribeLayout(*field.nested);
    fields.push_back(
        Object({{"Type", field.type}, {"Name", field.name}, {"Length", field.length}, {"Nested", nested}}));
  }
  return Object({{"Name", layout.name}, {"Vendors", layout.vendors}, {"Fields", fields}});
}
}  // namespace

bool RegisterTiling(const char* name, const optiling::TilingDef* (*create)()) {
  return TilingStructs()[name] = create, true;
}

const char* SavedTilingStruct() { return savedStruct; }

Json DescribeTilingStructs() {
  std::vector<Json> described;
  for (const auto& [name, create] : TilingStructs()) {
    described.push_back(Object({{"For", name}, {"Layout", DescribeLayout(create()->OwnersLayout())}}));
  }
  return described;
}

}  // namespace owners::host

namespace optiling {

TilingDef::TilingDef(const char* name) : layout_(new owners::host::TilingLayout{name}) {}

size_t TilingDef::GetDataSize() const { return layout_->Size(); }

void TilingDef::SaveToBuffer(void* buffer, size_t capacity) const {
  owners::host::savedStruct = layout_->name;
  if (layout_->buffer == nullptr && capacity >= GetDataSize()) memcpy(buffer, layout_->Bytes(), GetDataSize());
}

void TilingDef::SetDataPtr(void* buffer) {
  if (buffer == nullptr) return;
  owners::host::savedStruct = layout_->name;
  layout_->buffer = static_cast<uint8_t*>(buffer);
}

size_t TilingDef::OwnersAdd(const char* type, const char* name, size_t bytes, size_t length) {
  return layout_->Add({type, name, length}, std::min<size_t>(bytes, 8), bytes * std::max<size_t>(length, 1));
}

size_t TilingDef::OwnersNest(const char* name, TilingDef& nested) {
  nested.layout_->parent = layout_;
  return nested.layout_->offset =
             layout_->Add({nested.layout_->name, name, 0, nested.layout_}, 8, nested.GetDataSize());
}

void* TilingDef::OwnersAt(size_t offset) const { return layout_->Bytes() + offset; }

bool TilingDef::OwnersMarkVendors() { return layout_->vendors = true; }

}  // namespace optiling
