// An attribute's value, of any type.
#pragma once

#include <string>
#include <vector>

namespace owners::host {

struct Attribute {
  // The numbers are shared with attribute.go.
  enum Kind { kInt, kFloat, kBool, kString, kInts, kFloats, kBools, kStrings, kIntLists };

  Attribute();
  Attribute(const Attribute&);
  Attribute& operator=(const Attribute&);
  ~Attribute();
  Attribute(int value);
  Attribute(int64_t value);
  Attribute(double value);
  Attribute(bool value);
  Attribute(const char* value);
  Attribute(const std::string& value);
  Attribute(const std::vector<int64_t>& values);
  Attribute(const std::vector<float>& values);
  Attribute(const std::vector<bool>& values);
  Attribute(const std::vector<std::string>& values);
  Attribute(const std::vector<std::vector<int64_t>>& rows);

  // Encode returns the value as host code reads it. The memory is never freed.
  const void* Encode() const;

  Kind kind = kInt;
  // A float is held as the bits of a float, and a bool as 0 or 1.
  std::vector<int64_t> numbers;
  std::vector<std::string> texts;
  std::vector<std::vector<int64_t>> rows;
};

}  // namespace owners::host
