// The code behind the host headers of a whole program. OWNERS_SETTINGS lists the chip's figures.
#include "../runtime/matmul.cpp"
#include "../runtime/platform.cpp"
#include "owners/core/report.h"

namespace owners::host {

void Lacks(const char* name) { Unsupported(name, Site::Nowhere()); }
void Note(const char* text) { owners::Note("%s", text); }

// This runs before the program's own initialisers, which may ask about the chip.
__attribute__((constructor(200))) static void DescribeChip() {
  const char* settings[][3] = {OWNERS_SETTINGS};
  for (const auto& [section, key, value] : settings) Platform().Set(section, key, value);
}

}  // namespace owners::host
