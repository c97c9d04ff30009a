#include "node.h"

namespace owners::host {

namespace {
int64_t BitsOf(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof(bits));
  return bits;
}

// ListOf keeps the low bytes of each number.
gert::ContinuousVector* ListOf(const std::vector<int64_t>& numbers, size_t bytes) {
  auto* list = reinterpret_cast<gert::ContinuousVector*>(gert::ContinuousVector::Allocate(numbers.size(), 8).release());
  list->SetSize(numbers.size());
  for (size_t i = 0; i < numbers.size(); i++)
    memcpy(static_cast<char*>(list->MutableData()) + i * bytes, &numbers[i], bytes);
  return list;
}
}  // namespace

Attribute::Attribute() = default;
Attribute::Attribute(const Attribute&) = default;
Attribute& Attribute::operator=(const Attribute&) = default;
Attribute::~Attribute() = default;
Attribute::Attribute(int value) : numbers{value} {}
Attribute::Attribute(int64_t value) : numbers{value} {}
Attribute::Attribute(double value) : kind(kFloat), numbers{BitsOf(value)} {}
Attribute::Attribute(bool value) : kind(kBool), numbers{value} {}
Attribute::Attribute(const char* value) : kind(kString), texts{value} {}
Attribute::Attribute(const std::string& value) : kind(kString), texts{value} {}
Attribute::Attribute(const std::vector<int64_t>& values) : kind(kInts), numbers(values) {}
Attribute::Attribute(const std::vector<bool>& values) : kind(kBools), numbers(values.begin(), values.end()) {}
Attribute::Attribute(const std::vector<std::string>& values) : kind(kStrings), texts(values) {}
Attribute::Attribute(const std::vector<std::vector<int64_t>>& values) : kind(kIntLists), rows(values) {}
Attribute::Attribute(const std::vector<float>& values) : kind(kFloats) {
  for (const float value : values) numbers.push_back(BitsOf(value));
}

const void* Attribute::Encode() const {
  switch (kind) {
    case kInt:
    case kFloat:
    case kBool:
      return new int64_t(numbers.empty() ? 0 : numbers[0]);
    case kString:
      return strdup(texts[0].c_str());
    case kInts:
      return ListOf(numbers, sizeof(int64_t));
    case kFloats:
      return ListOf(numbers, sizeof(float));
    case kBools:
      return ListOf(numbers, sizeof(bool));
    case kIntLists: {
      auto* lists = new gert::ContinuousVectorVector;
      for (const auto& row : rows) lists->rows.push_back(ListOf(row, sizeof(int64_t)));
      return lists;
    }
    default:
      Lacks("an attribute that is a list of strings");
  }
}

}  // namespace owners::host
