// Forms of simulated calls that are not simulated themselves. Each must build, and say so.
#include "scenario.h"

using namespace AscendC;

constexpr SoftmaxConfig kDenseSums = {true, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
constexpr NormalizeConfig kDownColumns = {ReducePattern::RA};
constexpr LayerNormConfig kOnlyOutput = {false, false, true};

SCENARIO(reserved_softmax_mode) {
  const LocalTensor<float> x(TPosition::VECCALC, 0, 8);
  SoftMax<float, false, false, kDenseSums>(x, x, SoftMaxTiling{});  // want warning unsupported: WITHOUT_BRC
}

SCENARIO(reserved_normalize_pattern) {
  const LocalTensor<float> x(TPosition::VECCALC, 0, 8);
  Normalize<float, float, false, kDownColumns>(x, x, x, x, x, x, x, 1.0f, {1, 8, 8});  // want warning unsupported: RA
}

SCENARIO(reserved_layer_norm_option) {
  const LocalTensor<float> x(TPosition::VECCALC, 0, 8);
  LayerNorm<float, float, false, kOnlyOutput>(x, x, x, x, x, x, 1.0f, {1, 8, 8}, {});  // want warning unsupported
}

SCENARIO(reserved_broadcast_option) {
  const uint32_t shape[] = {8};
  BroadcastTiling tiling;
  GetBroadcastTilingInfo<float>(1, shape, shape, true, tiling);  // want warning unsupported: srcInnerPad
}

SCENARIO(size_of_a_complex_number) {
  Abs(LocalTensor<float>(), LocalTensor<complex64>(), 4);  // want warning unsupported: Abs
}

SCENARIO(size_of_a_complex_register) {
  Reg::RegTensor<float> size;
  Reg::RegTensor<complex64, Reg::RegTraitNumTwo> number;
  Reg::Abs(size, number, Reg::CreateMask<float>());  // want warning unsupported: Abs
}

SCENARIO(scale_for_quantisation) { SetDeqScale(1.0f, 0, true); }  // want warning unsupported: SetDeqScale
