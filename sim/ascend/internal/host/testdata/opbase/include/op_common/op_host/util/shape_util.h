#pragma once

#include "exe_graph/runtime/shape.h"

namespace Ops::Base {
int64_t LastExtent(const gert::Shape& shape);
}
