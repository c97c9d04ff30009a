// The vendor's whole host API. It is precompiled, and each of the vendor's header names stands for it.
#ifndef OWNERS_HOST_H
#define OWNERS_HOST_H

// Operators count on the vendor's headers to include these, and each unit would pay to parse them.
#include <math.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "owners/host/collectives.h"
#include "owners/host/context.h"
#include "owners/host/graph.h"
#include "owners/host/library.h"
#include "owners/host/log.h"
#include "owners/host/matmul.h"
#include "owners/host/op_def.h"
#include "owners/host/op_impl.h"
#include "owners/host/platform.h"
#include "owners/host/secure.h"
#include "owners/host/template_key.h"
#include "owners/host/tiling_data.h"

// The vendor's headers let these be used with no namespace.
using std::map;
using std::string;
using std::vector;

// Not every one of the vendor's headers has <cfloat> and <climits>, so operators use these names for constants of their own.
#undef FLT_EPSILON
constexpr float FLT_EPSILON = __FLT_EPSILON__;
#undef INT_MAX
constexpr int INT_MAX = __INT_MAX__;

// Nearly every unit uses these. The runtime holds their code, which saves compiling it again and again.
#define OWNERS_COMMON_TEMPLATES(prefix)            \
  prefix template class std::vector<int64_t>;      \
  prefix template class std::vector<uint64_t>;     \
  prefix template class std::vector<int32_t>;      \
  prefix template class std::vector<uint32_t>;     \
  prefix template class std::vector<const char*>;  \
  prefix template class std::vector<std::string>;  \
  prefix template class std::vector<ge::DataType>; \
  prefix template class std::vector<ge::Format>;   \
  prefix template class std::vector<gert::Shape>;  \
  prefix template class std::set<ge::DataType>;    \
  prefix template class std::set<NpuArch>;         \
  prefix template class std::map<std::string, std::string>;
OWNERS_COMMON_TEMPLATES(extern)

#endif
