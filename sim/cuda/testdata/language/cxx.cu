// The same C++ runs natively and in the interpreter, and must give the same bits.
#include <algorithm>
#include <cmath>
#include <cstdint>

#include "expect.h"

#define BOTH __host__ __device__

struct Mixer {
  uint64_t state;
  BOTH void Add(uint64_t value) { state = (state ^ value) * 0x9e3779b97f4a7c15 + (state >> 29); }
};

template <class T>
BOTH void MixIntegers(Mixer& m, T a, T b) {
  using Unsigned = std::make_unsigned_t<T>;
  const int shift = Unsigned(b) % (8 * sizeof(T));
  const T divisor = b == 0 || b == T(-1) ? 3 : b;
  for (T value : {T(uint64_t(a) + b), T(uint64_t(a) - b), T(uint64_t(a) * b), T(a / divisor), T(a % divisor), T(a / 7),
                  T(a & b), T(a | ~b), T(a ^ b), T(a >> shift), T(uint64_t(a) << shift), std::min(a, b), std::max(a, b),
                  T(a < b), T(a >= b)}) {
    m.Add(value);
  }
  m.Add(__builtin_bit_cast(uint32_t, float(a)));
  m.Add(__builtin_bit_cast(uint64_t, double(a)));
}

template <class T>
BOTH void MixFloats(Mixer& m, T a, T b) {
  int exponent;
  T whole;
  for (T value : {a + b, a - b, a * b, a / b, -a, std::sqrt(std::abs(a)), std::fma(a, b, a), std::floor(a),
                  std::ceil(b), std::round(a), std::rint(a), std::fmod(a, b), std::fmin(a, b), std::copysign(a, b),
                  std::ldexp(a, 3), frexp(a, &exponent), modf(b, &whole), T(float(a))}) {
    m.Add(__builtin_bit_cast(uint64_t, double(value)));
  }
  m.Add(exponent + int(whole) + (long long)a + std::lround(b) + (a < b) + std::isfinite(a));
}

struct Shape {
  BOTH virtual int Area() const = 0;
};
struct Square : Shape {
  int side;
  BOTH explicit Square(int side) : side(side) {}
  BOTH int Area() const override { return side * side; }
};
struct Line : Shape {
  BOTH int Area() const override { return 0; }
};

struct Record {
  char tag;
  short counts[3];
  double weight;
  int low : 5, high : 9;
};

BOTH Record Advance(Record r, int at) {
  r.counts[at] += r.tag, r.weight *= 2, r.high = r.low - 3;
  return r;
}

BOTH int Fibonacci(int n) { return n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2); }
BOTH int Negate(int n) { return -n; }

BOTH uint64_t Digest(int seed) {
  Mixer m{uint64_t(seed) + 1};
  for (int round = 0; round < seed % 4 + 2; ++round) {
    const uint64_t a = m.state * 0xff51afd7ed558ccd, b = a >> (seed % 60) ^ m.state;
    MixIntegers<int8_t>(m, a, b), MixIntegers<uint8_t>(m, a, b), MixIntegers<int16_t>(m, a, b),
        MixIntegers<uint16_t>(m, a, b);
    MixIntegers<int32_t>(m, a, b), MixIntegers<uint32_t>(m, a, b), MixIntegers<int64_t>(m, a, b),
        MixIntegers<uint64_t>(m, a, b);
    MixFloats<float>(m, int32_t(a) / 4096.0f, int32_t(b | 1) / 65536.0f),
        MixFloats<double>(m, int64_t(a) / 1e13, int32_t(b | 1) / 3e5);
    const unsigned __int128 wide = (unsigned __int128)a * b + ((unsigned __int128)b << 70) - a;
    m.Add(uint64_t(wide >> 64)), m.Add(uint64_t(wide));
    switch (a % 5) {
      case 0:
        continue;
      case 1:
        m.Add(1);
        [[fallthrough]];
      case 3:
        m.Add(Fibonacci(seed % 9));
        break;
      default:
        m.Add((seed & 1 ? Negate : Fibonacci)(seed % 7));
    }
    if (b % 11 == 0) break;
  }
  const Square square(seed);
  const Line line;
  const Shape* shapes[] = {&square, &line};
  m.Add(shapes[seed % 2]->Area());
  const Record r = Advance({char(seed), {1, -2, 3}, 0.5, seed % 16 - 8, 0}, seed % 3);
  m.Add(r.counts[0] + r.counts[1] * 5 + r.counts[2] * 9 + r.high + int(r.weight));
  int a = seed, b = 1;
  for (int i = 0; i < seed % 5; ++i) {
    const int swapped = a;
    a = b++, b += swapped;
  }
  return [&] { return m.state + a * 3 + b; }();
}

__global__ void Digests(uint64_t* out) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = Digest(blockIdx.x * blockDim.x + threadIdx.x);
}

#define FUNCTIONS(x)                                                                       \
  {exp(x),  exp2(x),   expm1(x),        log(x),          log2(x),      log10(x), log1p(x), \
   sin(x),  cos(x),    tan(x),          asin(x / 8),     acos(x / 8),  atan(x),  sinh(x),  \
   cosh(x), tanh(x),   asinh(x),        acosh(x + 1),    atanh(x / 8), erf(x),   erfc(x),  \
   cbrt(x), pow(x, x), atan2(x, 1 - x), hypot(x, x + 1), tgamma(x),    rsqrt(x)}
constexpr int kFunctions = 27;

template <class T>
__global__ void Library(T* out) {
  const T x = T(0.11) * (threadIdx.x + 1), values[kFunctions] = FUNCTIONS(x);
  for (int i = 0; i < kFunctions; ++i) out[threadIdx.x * kFunctions + i] = values[i];
}

template <class T>
void CheckLibrary(T tolerance) {
  T* got = Managed<T>(64 * kFunctions);
  Library<<<1, 64>>>(got);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int t = 0; t < 64; ++t) {
    const T x = T(0.11) * (t + 1), want[kFunctions] = FUNCTIONS(x);
    for (int i = 0; i < kFunctions; ++i)
      EXPECT(std::abs(got[t * kFunctions + i] - want[i]) <= tolerance * std::abs(want[i]));
  }
}

void CheckCxx() {
  uint64_t* got = Managed<uint64_t>(150);
  Digests<<<3, 50>>>(got);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < 150; ++i) EXPECT(got[i] == Digest(i));
  CheckLibrary<float>(3e-7f);
  CheckLibrary<double>(4e-15);
}
