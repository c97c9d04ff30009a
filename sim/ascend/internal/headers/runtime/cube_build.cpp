// Finds the build of a function for cube cores, in the table that package cubeobject writes.
#include <stdio.h>
#include <stdlib.h>

#include "cores.h"

extern "C" void owners_anchor();

namespace owners {
namespace {

struct Pair {
  int64_t vector, cube;
};

const char* TablePath() { return getenv("OWNERS_CUBE_PAIRS"); }

}  // namespace

bool UsesCubeUnit() { return getenv("OWNERS_USES_CUBE") != nullptr; }
bool HasCubeBuild() { return TablePath() != nullptr; }

const void* CubeBuildOf(const void* function) {
  static FILE* const table = fopen(TablePath(), "rbe");
  if (!table) {
    perror(TablePath());
    abort();
  }
  const char* anchor = reinterpret_cast<const char*>(owners_anchor);
  rewind(table);
  for (Pair pair; fread(&pair, sizeof pair, 1, table) == 1;) {
    if (anchor + pair.vector == function) return anchor + pair.cube;
  }
  return function;
}

void CheckBuild(int32_t coreType) {
  if (coreType == AscendC::AIV && OnCubeCore()) {
    Unsupported("a launch on cube cores through a wrapper, such as std::function", Site::Nowhere());
  }
}

}  // namespace owners
