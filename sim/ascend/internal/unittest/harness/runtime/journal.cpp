#include "journal.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace owners::unittest {

void Journal(std::initializer_list<std::string_view> fields) {
  static FILE* file = std::fopen(std::getenv("OWNERS_JOURNAL"), "ab");
  auto put = [](const void* data, size_t size) { return std::fwrite(data, 1, size, file) == size; };
  uint64_t count = fields.size();
  bool written = file != nullptr && put(&count, sizeof(count));
  for (std::string_view field : fields) {
    uint64_t size = field.size();
    written = written && put(&size, sizeof(size)) && put(field.data(), size);
  }
  // Flushed at once, so that the entry outlives a crash.
  if (!written || std::fflush(file) != 0) {
    std::perror("owners: cannot write the journal");
    std::abort();
  }
}

}  // namespace owners::unittest
