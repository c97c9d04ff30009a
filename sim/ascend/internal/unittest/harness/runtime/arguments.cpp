#include "arguments.h"

#include <cctype>

namespace owners::unittest {
namespace {

// LastName finds "io.x[1]" in "reinterpret_cast<uint8_t*>(io.x[1])".
std::string LastName(std::string_view text) {
  auto inName = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.' || c == '[' || c == ']'; };
  size_t end = text.size();
  while (end > 0 && !inName(text[end - 1])) end--;
  size_t start = end;
  while (start > 0 && inName(text[start - 1])) start--;
  return std::string(text.substr(start, end - start));
}

std::string Folded(std::string_view name) {
  std::string folded;
  for (unsigned char c : name) {
    if (c != '_') folded += std::tolower(c);
  }
  return folded;
}

}  // namespace

std::vector<std::string> ArgumentNames(std::string_view spelling) {
  std::vector<std::string> names;
  size_t start = 0;
  int depth = 0;
  for (size_t i = 0; i <= spelling.size(); i++) {
    char c = i < spelling.size() ? spelling[i] : ',';
    depth += (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
    if (c == ',' && depth == 0) {
      names.push_back(LastName(spelling.substr(start, i - start)));
      start = i + 1;
    }
  }
  return names;
}

bool NamesWorkspace(std::string_view name) {
  return Folded(name).find("workspace") != std::string::npos || Folded(name.substr(name.rfind('.') + 1)) == "ws";
}

bool NamesTiling(std::string_view name) { return Folded(name).find("tiling") != std::string::npos; }

}  // namespace owners::unittest
