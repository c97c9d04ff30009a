// HIP's element-wise operators on the vector types. CUDA has none.
#pragma once

#include "vectors.h"

namespace owners {

// Has members for a vector type alone, so that the operators apply to no other.
template <class V>
struct VectorTraits {};

#define OWNERS_TRAITS(V, T) \
  template <>               \
  struct VectorTraits<V> {  \
    using Element = T;      \
  };
#define OWNERS_STEM_TRAITS(stem, T) \
  OWNERS_TRAITS(stem##1, T) OWNERS_TRAITS(stem##2, T) OWNERS_TRAITS(stem##3, T) OWNERS_TRAITS(stem##4, T)
OWNERS_EACH_ELEMENT(OWNERS_STEM_TRAITS)

template <class V>
using ElementOf = typename VectorTraits<V>::Element;

#define OWNERS_EACH_INDEX(i, V) \
  _Pragma("unroll") for (unsigned i = 0; i < sizeof(V) / sizeof(owners::ElementOf<V>); ++i)

template <class V>
OWNERS_ANYWHERE V Splat(ElementOf<V> value) {
  V v;
  OWNERS_EACH_INDEX(i, V) { (&v.x)[i] = value; }
  return v;
}

}  // namespace owners

// clang-format off
#define OWNERS_VECTOR_OPERATOR(op)                                                              \
  template <class V, class = owners::ElementOf<V>>                                              \
  OWNERS_ANYWHERE V& operator op##=(V& a, V b) {                                                \
    OWNERS_EACH_INDEX(i, V) { (&a.x)[i] op##= (&b.x)[i]; }                                      \
    return a;                                                                                   \
  }                                                                                             \
  template <class V>                                                                            \
  OWNERS_ANYWHERE V& operator op##=(V& a, owners::ElementOf<V> b) {                             \
    return a op##= owners::Splat<V>(b);                                                         \
  }                                                                                             \
  template <class V, class = owners::ElementOf<V>>                                              \
  OWNERS_ANYWHERE V operator op(V a, V b) { return a op##= b; }                                 \
  template <class V>                                                                            \
  OWNERS_ANYWHERE V operator op(V a, owners::ElementOf<V> b) { return a op##= b; }              \
  template <class V>                                                                            \
  OWNERS_ANYWHERE V operator op(owners::ElementOf<V> a, V b) { return owners::Splat<V>(a) op b; }
// clang-format on
OWNERS_VECTOR_OPERATOR(+)
OWNERS_VECTOR_OPERATOR(-)
OWNERS_VECTOR_OPERATOR(*)
OWNERS_VECTOR_OPERATOR(/)
OWNERS_VECTOR_OPERATOR(%)
OWNERS_VECTOR_OPERATOR(&)
OWNERS_VECTOR_OPERATOR(|)
OWNERS_VECTOR_OPERATOR(^)
OWNERS_VECTOR_OPERATOR(<<)
OWNERS_VECTOR_OPERATOR(>>)

template <class V, class = owners::ElementOf<V>>
OWNERS_ANYWHERE V operator-(V a) {
  OWNERS_EACH_INDEX(i, V) { (&a.x)[i] = -(&a.x)[i]; }
  return a;
}

template <class V, class = owners::ElementOf<V>>
OWNERS_ANYWHERE bool operator==(V a, V b) {
  bool equal = true;
  OWNERS_EACH_INDEX(i, V) { equal &= (&a.x)[i] == (&b.x)[i]; }
  return equal;
}

template <class V, class = owners::ElementOf<V>>
OWNERS_ANYWHERE bool operator!=(V a, V b) {
  return !(a == b);
}
