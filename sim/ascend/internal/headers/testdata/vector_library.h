// Scenarios of the high-level calls that are not element-wise.

inline constexpr CumSumConfig kDownColumns = {false, false, true};
inline constexpr SoftmaxConfig kOneRowOfTwo = {false, 1, 2};

inline constexpr SoftmaxConfig kDenseTotals = {false, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};

inline void Library(Scene& scene, GlobalTensor<float> global) {
  auto& [request, dst, a, b, blank, small] = scene;
  const uint32_t column[] = {2, 1}, two_by_three[] = {2, 3}, two_by_eight[] = {2, 8};
  SCENARIO("broadcast") Broadcast<float, 2, 1>(dst, a, two_by_three, column);
  SCENARIO("arange") Arange(dst, 1.0f, 0.5f, 4);
  SCENARIO("where") Where(dst, a, 7.0f, As<uint8_t>(b), 4);
  SCENARIO("select by bytes") Select(dst, a, 7.0f, As<uint8_t>(b), As<uint8_t>(blank), {2, 2, 4});
  SCENARIO("row sums") Sum(dst, a, {2, 8, 3});
  SCENARIO("row means") Mean(dst, a, {2, 8, 3});
  SCENARIO("row maxima") ReduceMax<float, Pattern::Reduce::AR>(dst, a, two_by_three, true);
  SCENARIO("column sums") ReduceSum<float, Pattern::Reduce::RA>(dst, a, As<uint8_t>(blank), two_by_eight, true);
  SCENARIO("running sums") CumSum(dst, blank, a, {1, 8});
  SCENARIO("running sums down") CumSum<float, kDownColumns>(blank, dst, a, {3, 8});
  SCENARIO("sort and extract") {
    LocalTensor<float> scores;
    Concat(scores, a, blank, 2);
    Sort<float, true>(blank, scores, As<uint32_t>(b), blank[GetSortLen<float>(64)], 2);
    Extract(dst, As<uint32_t>(dst[64]), blank, 2);
  }
  SCENARIO("sort values") Sort(As<int32_t>(dst), As<uint32_t>(dst[8]), As<int32_t>(a), 8);
  SCENARIO("top k") TopK(dst, As<int32_t>(dst[16]), a, {}, {}, 2, {}, {2, 32, 3});
  SCENARIO("smallest k of small rows")
  TopK<float, true, false, false, TopKMode::TOPK_NSMALL>(dst, As<int32_t>(dst[8]), a, As<int32_t>(b), {}, 1, {},
                                                         {2, 32, 3}, false);
  SCENARIO("philox") PhiloxRandom<10>(As<uint32_t>(dst), {0, 0}, {0, 0, 0, 0}, 4);
  SCENARIO("philox rows") {
    PhiloxRandom<10>(As<uint32_t>(blank), {~0u, ~0u}, {~0u - 4, ~0u, ~0u, ~0u}, {8, 3, 4});
    Adds(As<int32_t>(dst), As<int32_t>(blank[8]), 0, 4);
  }
  SCENARIO("philox fractions") PhiloxRandom<10>(dst, {0, 0}, {0, 0, 0, 0}, 2);
  SCENARIO("logical xor") LogicalXor(As<bool>(dst), a, b, 4);
  SCENARIO("logical not") LogicalNot(As<bool>(dst), a, 4);
  SCENARIO("bitwise and") BitwiseAnd(As<int32_t>(dst), As<int32_t>(a), As<int32_t>(b), 2);
  SCENARIO("fma") Fma(dst, a, a, b, 1);
  SCENARIO("sine and cosine") SinCos(dst, dst[8], a, 1);
  SCENARIO("softmax") SoftMax(dst, dst[8], dst[16], a, SoftMaxTiling{}, {1, 8, 1, 2});
  SCENARIO("softmax of a constant shape")
  SoftMax<float, false, false, kOneRowOfTwo>(dst, a, SoftMaxTiling{}, {1, 8, 1, 8});
  SCENARIO("flash softmax")
  SoftmaxFlashV2<float, true>(dst, dst[8], dst[16], a, dst[24], b, b[8], SoftMaxTiling{}, {1, 8, 1, 2});
  SCENARIO("softmax gradient") SoftmaxGrad(dst, a, b, SoftMaxTiling{}, false, {1, 8, 1, 2});
  SCENARIO("flash softmax with dense totals")
  SoftmaxFlashV2<float, true, false, false, false, kDenseTotals>(dst[24], dst, dst[8], a, dst[16], b, b[8],
                                                                 SoftMaxTiling{}, {2, 8, 2, 1});
  SCENARIO("first flash softmax") SoftmaxFlash(dst, dst[8], dst[16], a, dst[24], b, b[8], SoftMaxTiling{}, true, {1, 8, 1, 2});
  SCENARIO("softmax from totals") SimpleSoftMax(dst, b, b[8], a, SoftMaxTiling{}, {1, 8, 1, 2});
  SCENARIO("sums of a softmax gradient") SoftmaxGradFront(dst, a, b, SoftMaxTiling{}, {1, 8, 1, 2});
  SCENARIO("drop out by bits") DropOut(dst, a, As<uint8_t>(b), 0.5f, {2, 8, 1});
  SCENARIO("drop out by padded bytes") DropOut(dst, a, As<uint8_t>(b), 0.25f, {2, 8, 32});
  SCENARIO("adjust softmax") dst.SetValue(16, AdjustSoftMaxRes<float, float>(dst, a, 0x41000000, 7, {2, 8, 2, 8}));
  SCENARIO("quantise") AscendQuant(As<int8_t>(dst), a, 2.0f, 1.0f, 4);
  SCENARIO("quantise channels") AscendQuant<int8_t, float>(As<int8_t>(dst), a, As<uint8_t>(blank), b, b[8], 2, 2, 4);
  SCENARIO("dequantise") AscendDequant(dst, As<int32_t>(a), b, {2, 8, 2});
  SCENARIO("dequantise one row") AscendDequant(dst, As<int32_t>(a), b, As<uint8_t>(blank), {1, 16, 8});
  SCENARIO("dequantise by a number") AscendDequant(As<bfloat16_t>(dst), As<int32_t>(a), 0.5f, {1, 8, 2});
  SCENARIO("antiquantise") {
    LocalTensor<int8_t> weights = As<int8_t>(a);
    weights.SetSize(8);
    const LocalTensor<half> factors = As<half>(b);
    if (request.n[0]) {
      AscendAntiQuant<int8_t, half, true>(As<half>(dst), weights, factors, factors[16], 4, {2, 2, 2, 2});
    } else {
      AscendAntiQuant<int8_t, half, false>(As<half>(dst), weights, factors, factors[16], 4, {2, 2, 2, 2});
    }
  }
  SCENARIO("layer norm")
  LayerNorm<float, float>(dst, dst[8], dst[9], a, b, b[8], 11.0f, {1, 4, 8}, LayerNormSeparateTiling{});
  SCENARIO("welford") {
    // Eleven samples, in a chunk of eight and a chunk of three.
    const LocalTensor<float> means = blank, squares = blank[8];
    Duplicate(blank, 0.0f, 16);
    WelfordUpdate(means, squares, means, squares, a, {1, 8, 8, 1.0f});
    WelfordUpdate(means, squares, means, squares, a[8], {1, 8, 3, 0.5f});
    WelfordFinalize(dst, dst[1], means, squares, {2, 8, 2, 3, 1, 5, 1.0f / 8, 1.0f / 11, 0});
    Normalize<float, float, false, NLCFG_NOOPT>(dst[8], dst[2], dst, dst[1], a, b, b, 6.0f, {1, 2, 8});
  }
  SCENARIO("fill global") {
    InitOutput(global[1], 2, 7.0f);
    THEN DataCopy(dst, global, 8);
  }
  SCENARIO("tensor list") {
    // Shapes [5] and [6, 7], and then two pointers.
    uint64_t* words = reinterpret_cast<uint64_t*>(global.GetPhyAddr(0));
    const uint64_t list[] = {48, 1, 5, uint64_t{1} << 32 | 2, 6, 7, 1000, 2000};
    __builtin_memcpy(words, list, sizeof list);
    uint64_t shape[2];
    TensorDesc<float> second;
    second.SetShapeAddr(shape);
    ListTensorDesc tensors(words);
    tensors.GetDesc(second, 1);
    const uint64_t facts[] = {tensors.GetSize(), second.GetDim(), second.GetShape(1),
                              reinterpret_cast<uint64_t>(second.GetDataPtr())};
    for (int i = 0; i < 4; i++) dst.SetValue(i, facts[i]);
  }
}
