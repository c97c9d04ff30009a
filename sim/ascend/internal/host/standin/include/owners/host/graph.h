// The graph engine's types. Operators use them to choose formats and to check support, which a
// call that is already spelled out does not need.
#pragma once

#include "owners/host/gap.h"
#include "owners/host/types.h"

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(const std::vector<int64_t>& extents) : extents_(extents) {}
  size_t GetDimNum() const { return extents_.size(); }
  int64_t GetDim(size_t i) const { return i < extents_.size() ? extents_[i] : 0; }
  std::vector<int64_t> GetDims() const { return extents_; }
  graphStatus SetDim(size_t i, int64_t extent) {
    return i < extents_.size() ? (extents_[i] = extent, GRAPH_SUCCESS) : GRAPH_FAILED;
  }
  // Unlike a gert::Shape, one with no extents has no elements.
  int64_t GetShapeSize() const;

 private:
  std::vector<int64_t> extents_;
};

struct TensorDesc {
  OWNERS_LACKS_METHOD(Shape, GetShape)
  OWNERS_LACKS_METHOD(Shape, GetOriginShape)
  OWNERS_LACKS_METHOD(Format, GetFormat)
  OWNERS_LACKS_METHOD(Format, GetOriginFormat)
  OWNERS_LACKS_METHOD(DataType, GetDataType)
};

class Operator {
 public:
  OWNERS_LACKS_METHOD(TensorDesc, GetInputDesc)
  OWNERS_LACKS_METHOD(TensorDesc, GetInputDescByName)
  OWNERS_LACKS_METHOD(TensorDesc, GetOutputDesc)
  OWNERS_LACKS_METHOD(TensorDesc, GetOutputDescByName)
  OWNERS_LACKS_METHOD(graphStatus, GetAttr)
  OWNERS_LACKS_METHOD(graphStatus, GetName)
  OWNERS_LACKS_METHOD(size_t, GetInputsSize)
};

}  // namespace ge
