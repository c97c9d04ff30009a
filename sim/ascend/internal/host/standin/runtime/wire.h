// The exchange with wire.go. A request is 64-bit numbers and counted strings; the answer is lines of JSON.
#pragma once

#include "owners_host.h"

namespace owners::host {

class Request {
 public:
  explicit Request(std::istream& in) : in_(in) {}
  int64_t Number();
  std::string Text();
  std::vector<int64_t> Numbers();
  Attribute Value();

 private:
  std::istream& in_;
};

// Json is one value as text.
struct Json {
  Json() = default;
  template <typename T, typename = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>>>
  Json(T number) : text(std::to_string(+number)) {}
  Json(bool truth) : text(truth ? "true" : "false") {}
  Json(const char* value) : Json(std::string(value)) {}
  Json(const std::string& value);
  Json(const Attribute& value);
  Json(const gert::Shape& shape);
  template <typename T>
  Json(const std::vector<T>& values) : text("[") {
    for (const T& value : values) text += (text.size() > 1 ? "," : "") + Json(value).text;
    text += "]";
  }

  std::string text = "null";
};

Json Object(std::initializer_list<std::pair<const char*, Json>> fields);
Json Hex(const void* bytes, size_t size);

// Send writes one line at once, so that what was sent outlives a crash.
void Send(std::initializer_list<std::pair<const char*, Json>> fields);
// SendStack sends the return addresses of the calls that are under way. It is safe in a signal handler.
void SendStack(const char* field);
std::vector<uint64_t> Stack();

}  // namespace owners::host
