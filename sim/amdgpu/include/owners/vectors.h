// float4 and its kin, with HIP's element-wise operators.
#pragma once

namespace owners {

template <typename T, int N>
struct Vector;
template <typename T>
struct Vector<T, 1> {
  T x;
};
template <typename T>
struct alignas(2 * sizeof(T)) Vector<T, 2> {
  T x, y;
};
template <typename T>
struct Vector<T, 3> {
  T x, y, z;
};
template <typename T>
struct alignas(4 * sizeof(T)) Vector<T, 4> {
  T x, y, z, w;
};

// Keeps a scalar operand out of template deduction, so that `float4 * 2` works.
template <typename T>
struct Exactly {
  using Type = T;
};

#define OWNERS_VECTOR_OPERATOR(op)                                                               \
  template <typename T, int N>                                                                   \
  OWNERS_ANYWHERE Vector<T, N>& operator op##=(Vector<T, N>& a, const Vector<T, N>& b) {         \
    _Pragma("unroll") for (int i = 0; i < N; ++i)(&a.x)[i] op## = (&b.x)[i];                     \
    return a;                                                                                    \
  }                                                                                              \
  template <typename T, int N>                                                                   \
  OWNERS_ANYWHERE Vector<T, N>& operator op##=(Vector<T, N>& a, typename Exactly<T>::Type b) {   \
    return a op## = Splat<T, N>(b);                                                              \
  }                                                                                              \
  template <typename T, int N, typename Other>                                                   \
  OWNERS_ANYWHERE Vector<T, N> operator op(Vector<T, N> a, const Other & b) {                    \
    return a op## = b;                                                                           \
  }                                                                                              \
  template <typename T, int N>                                                                   \
  OWNERS_ANYWHERE Vector<T, N> operator op(typename Exactly<T>::Type a, const Vector<T, N>& b) { \
    return Splat<T, N>(a) op b;                                                                  \
  }

template <typename T, int N>
OWNERS_ANYWHERE Vector<T, N> Splat(T value) {
  Vector<T, N> v;
#pragma unroll
  for (int i = 0; i < N; ++i) (&v.x)[i] = value;
  return v;
}

OWNERS_VECTOR_OPERATOR(+)
OWNERS_VECTOR_OPERATOR(-)
OWNERS_VECTOR_OPERATOR(*)
OWNERS_VECTOR_OPERATOR(/)

}  // namespace owners

#define OWNERS_VECTORS(name, T)                                               \
  using name##1 = owners::Vector<T, 1>;                                       \
  using name##2 = owners::Vector<T, 2>;                                       \
  using name##3 = owners::Vector<T, 3>;                                       \
  using name##4 = owners::Vector<T, 4>;                                       \
  OWNERS_ANYWHERE name##1 make_##name##1(T x) { return {x}; }                 \
  OWNERS_ANYWHERE name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  OWNERS_ANYWHERE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  OWNERS_ANYWHERE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
OWNERS_VECTORS(char, char)
OWNERS_VECTORS(uchar, unsigned char)
OWNERS_VECTORS(short, short)
OWNERS_VECTORS(ushort, unsigned short)
OWNERS_VECTORS(int, int)
OWNERS_VECTORS(uint, unsigned)
OWNERS_VECTORS(long, long)
OWNERS_VECTORS(ulong, unsigned long)
OWNERS_VECTORS(longlong, long long)
OWNERS_VECTORS(ulonglong, unsigned long long)
OWNERS_VECTORS(float, float)
OWNERS_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
