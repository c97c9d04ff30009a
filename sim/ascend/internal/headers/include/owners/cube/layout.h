// Shapes, strides and layouts: tuples of numbers, which may be nested, that map a coordinate to an offset.
#pragma once

#include "owners/utility/traits.h"

namespace AscendC {

namespace Std {
template <size_t kValue>
using Int = integral_constant<size_t, kValue>;
}

template <typename... T>
using Shape = Std::tuple<T...>;
template <typename... T>
using Stride = Std::tuple<T...>;
template <typename... T>
using Coord = Std::tuple<T...>;

template <typename... T>
constexpr Shape<T...> MakeShape(const T&... sizes) {
  return {sizes...};
}
template <typename... T>
constexpr Stride<T...> MakeStride(const T&... strides) {
  return {strides...};
}
template <typename... T>
constexpr Coord<T...> MakeCoord(const T&... indices) {
  return {indices...};
}

}  // namespace AscendC

namespace owners::layout {

using AscendC::Std::is_tuple_v, AscendC::Std::tuple;

template <typename Shape>
constexpr int64_t SizeOf(const Shape& shape) {
  if constexpr (std::is_same_v<Shape, tuple<>>) {
    return 1;
  } else if constexpr (is_tuple_v<Shape>) {
    return SizeOf(shape.first) * SizeOf(shape.rest);
  } else {
    return shape;
  }
}

// A single number for a nested shape counts through its first dimension first.
template <typename Coord, typename Shape, typename Stride>
constexpr int64_t OffsetOf(const Coord& coord, const Shape& shape, const Stride& stride) {
  if constexpr (std::is_same_v<Shape, tuple<>>) {
    return 0;
  } else if constexpr (is_tuple_v<Coord>) {
    return OffsetOf(coord.first, shape.first, stride.first) + OffsetOf(coord.rest, shape.rest, stride.rest);
  } else if constexpr (!is_tuple_v<Shape>) {
    return static_cast<int64_t>(coord) * stride;
  } else if constexpr (AscendC::Std::tuple_size_v<Shape> == 1) {
    return OffsetOf(coord, shape.first, stride.first);
  } else {
    const int64_t size = SizeOf(shape.first);
    return OffsetOf(coord % size, shape.first, stride.first) + OffsetOf(coord / size, shape.rest, stride.rest);
  }
}

}  // namespace owners::layout

namespace AscendC {

template <typename ShapeType, typename StrideType>
class Layout {
 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {}) : shape_(shape), stride_(stride) {}

  constexpr const ShapeType& GetShape() const { return shape_; }
  constexpr const StrideType& GetStride() const { return stride_; }
  constexpr int64_t GetSize() const { return owners::layout::SizeOf(shape_); }

  template <typename CoordType>
  constexpr int64_t operator()(const CoordType& coord) const {
    return owners::layout::OffsetOf(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <typename ShapeType, typename StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return {shape, stride};
}

}  // namespace AscendC
