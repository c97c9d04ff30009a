#include "wire.h"

#include <execinfo.h>

namespace owners::host {

namespace {
constexpr int kAnswerFile = 3;
constexpr int kMaxFrames = 48;

void Write(const char* text, size_t size) {
  if (write(kAnswerFile, text, size) != static_cast<ssize_t>(size)) _exit(EXIT_FAILURE);
}
}  // namespace

int64_t Request::Number() {
  int64_t number = 0;
  in_.read(reinterpret_cast<char*>(&number), sizeof(number));
  return number;
}

std::string Request::Text() {
  std::string text(Number(), '\0');
  in_.read(text.data(), text.size());
  return text;
}

std::vector<int64_t> Request::Numbers() {
  std::vector<int64_t> numbers(Number());
  for (int64_t& number : numbers) number = Number();
  return numbers;
}

Attribute Request::Value() {
  Attribute value;
  value.kind = static_cast<Attribute::Kind>(Number());
  value.numbers = Numbers();
  for (int64_t left = Number(); left > 0; left--) value.texts.push_back(Text());
  for (int64_t left = Number(); left > 0; left--) value.rows.push_back(Numbers());
  return value;
}

Json::Json(const std::string& value) : text("\"") {
  for (const unsigned char c : value) {
    char escaped[8];
    snprintf(escaped, sizeof(escaped), c < ' ' || c == '"' || c == '\\' ? "\\u%04x" : "%c", c);
    text += escaped;
  }
  text += '"';
}

Json::Json(const Attribute& value)
    : Json(Object({{"Kind", value.kind}, {"Numbers", value.numbers}, {"Texts", value.texts}, {"Rows", value.rows}})) {}

Json::Json(const gert::Shape& shape)
    : Json(std::vector<int64_t>(&shape[0], &shape[0] + std::min(shape.GetDimNum(), gert::Shape::kMaxDimNum))) {}

Json Object(std::initializer_list<std::pair<const char*, Json>> fields) {
  Json object;
  object.text = "{";
  for (const auto& [name, value] : fields)
    object.text += (object.text.size() > 1 ? ",\"" : "\"") + (name + ("\":" + value.text));
  object.text += "}";
  return object;
}

Json Hex(const void* bytes, size_t size) {
  Json hex;
  hex.text = "\"";
  for (size_t i = 0; i < size; i++) {
    const uint8_t byte = static_cast<const uint8_t*>(bytes)[i];
    hex.text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  }
  hex.text += '"';
  return hex;
}

void Send(std::initializer_list<std::pair<const char*, Json>> fields) {
  const std::string line = Object(fields).text + "\n";
  Write(line.data(), line.size());
}

void SendStack(const char* field) {
  void* frames[kMaxFrames];
  char line[64 + kMaxFrames * 24];
  int size = snprintf(line, sizeof(line), "{\"%s\":[", field);
  for (int i = 0, count = backtrace(frames, kMaxFrames); i < count; i++) {
    size += snprintf(line + size, sizeof(line) - size, i == 0 ? "%zu" : ",%zu", reinterpret_cast<size_t>(frames[i]));
  }
  size += snprintf(line + size, sizeof(line) - size, "]}\n");
  Write(line, size);
}

std::vector<uint64_t> Stack() {
  void* frames[kMaxFrames];
  std::vector<uint64_t> stack(backtrace(frames, kMaxFrames));
  for (size_t i = 0; i < stack.size(); i++) stack[i] = reinterpret_cast<uint64_t>(frames[i]);
  return stack;
}

void Note(const char* text) { Send({{"Note", text}}); }

void Lacks(const char* name) {
  Send({{"Missing", name}, {"Stack", Stack()}});
  _exit(EXIT_SUCCESS);
}

}  // namespace owners::host
