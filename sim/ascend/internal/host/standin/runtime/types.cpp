#include "node.h"

OWNERS_COMMON_TEMPLATES()

namespace ge {

// An operator's own globals may copy these.
__attribute__((init_priority(200))) const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM},
                                                               UNKNOWN_RANK = {UNKNOWN_DIM_NUM};

namespace {
struct TypeEntry {
  const char* name;
  int code, bits;
};
#define OWNERS_TYPE_ENTRY(name, code, bits) {"DT_" #name, code, bits},
constexpr TypeEntry kTypes[] = {OWNERS_DATA_TYPES(OWNERS_TYPE_ENTRY)};
#define OWNERS_FORMAT_ENTRY(name, code) {#name, code},
constexpr std::pair<const char*, int> kFormats[] = {OWNERS_FORMATS(OWNERS_FORMAT_ENTRY)};

TypeEntry EntryOf(DataType type) {
  for (const TypeEntry& entry : kTypes) {
    if (entry.code == type) return entry;
  }
  return {"UNDEFINED", type, 0};
}
}  // namespace

int GetSizeByDataType(DataType type) {
  const int bits = EntryOf(type).bits;
  return bits == 0 ? -1 : bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t count, DataType type) {
  const int bits = EntryOf(type).bits;
  return count < 0 || bits == 0 ? -1 : (count * bits + 7) / 8;
}

const char* GetFormatName(Format format) {
  for (const auto& [name, code] : kFormats) {
    if (code == GetPrimaryFormat(format)) return name;
  }
  return "RESERVED";
}

std::string TypeUtils::DataTypeToSerialString(DataType type) {
  return type == DT_BF16 ? "DT_BFLOAT16" : EntryOf(type).name;
}

std::string TypeUtils::FormatToSerialString(Format format) { return GetFormatName(format); }

DataType TypeUtils::SerialStringToDataType(const std::string& name) {
  for (const TypeEntry& entry : kTypes) {
    if (name == DataTypeToSerialString(static_cast<DataType>(entry.code))) return static_cast<DataType>(entry.code);
  }
  return DT_UNDEFINED;
}

Format TypeUtils::SerialStringToFormat(const std::string& wanted) {
  for (const auto& [name, code] : kFormats) {
    if (wanted == name) return static_cast<Format>(code);
  }
  return FORMAT_RESERVED;
}

bool TypeUtils::GetDataTypeLength(DataType type, uint32_t& length) {
  const int size = GetSizeByDataType(type);
  return size > 0 && (length = size, true);
}

int64_t Shape::GetShapeSize() const {
  int64_t size = !extents_.empty();
  for (const int64_t extent : extents_) {
    if (extent < 0) return UNKNOWN_DIM;
    if (MulOverflow(size, extent, size)) return 0;
  }
  return size;
}

}  // namespace ge
