// The commonest element loops. Here they are optimised, which a kernel's own code is not.
#include <string.h>

#include "owners/vector/loops.h"

namespace owners::vec {
namespace {

using FourFloats = float __attribute__((vector_size(16)));

FourFloats Four(const float* values, size_t step) {
  FourFloats four = {*values, *values, *values, *values};
  if (step != 0) memcpy(&four, values, sizeof four);
  return four;
}

}  // namespace

template <typename Op>
void FloatLoop(const Run& run) {
  const float *a = static_cast<const float*>(run.src[0]), *b = static_cast<const float*>(run.src[1]);
  float* dst = static_cast<float*>(run.dst);
  const size_t count = run.count, stepA = run.step[0], stepB = run.step[1];
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const FourFloats result = Op::Apply(Four(a + i * stepA, stepA), Four(b + i * stepB, stepB));
    memcpy(dst + i, &result, sizeof result);
  }
  for (; i < count; i++) dst[i] = Op::Apply(a[i * stepA], b[i * stepB]);
}

template void FloatLoop<op::Add>(const Run&);
template void FloatLoop<op::Sub>(const Run&);
template void FloatLoop<op::Mul>(const Run&);
template void FloatLoop<op::Div>(const Run&);

}  // namespace owners::vec
