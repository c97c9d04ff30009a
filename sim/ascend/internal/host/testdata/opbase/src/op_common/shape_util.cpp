#include "util/shape_util.h"

namespace Ops::Base {
int64_t LastExtent(const gert::Shape& shape) { return shape.GetDim(shape.GetDimNum() - 1); }
}  // namespace Ops::Base
