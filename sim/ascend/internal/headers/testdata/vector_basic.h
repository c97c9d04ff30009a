// Scenarios of the basic vector calls.

inline void Forms(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  const uint64_t* n = request.n;
  const BinaryRepeatParams strides(n[3], n[4], n[5], n[6], n[7], n[8]);
  const LocalTensor<int16_t> dst16 = As<int16_t>(dst), a16 = As<int16_t>(a), b16 = As<int16_t>(b);
  SCENARIO("bits") Sub(dst16, a16, b16, n, n[2], strides);
  SCENARIO("leading") Sub(dst16, a16, b16, n[0], n[2], strides);
  SCENARIO("outside") {
    SetVectorMask<int16_t>(n[1], n[0]);
    Sub<int16_t, false>(dst16, a16, b16, MASK_PLACEHOLDER, n[2], strides);
  }
  SCENARIO("counter") {
    SetMaskCount();
    SetVectorMask<int16_t, MaskMode::COUNTER>(n[0]);
    Sub<int16_t, false>(dst16, a16, b16, MASK_PLACEHOLDER, 1, strides);
  }
  SCENARIO("count resets the mask") {
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(3);
    Abs(blank, a, 1);
    Adds<float, false>(dst, a, 0.0f, MASK_PLACEHOLDER, 1, {});
  }
  SCENARIO("count under a set mask") {
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(4);
    Adds<float, false>(dst, a, 0.0f, 2);
    THEN ReduceSum<float, false>(dst[8], a, blank, 2);
  }
  SCENARIO("repeats accumulate") {
    Duplicate(dst, 0.0f, 2);
    THEN Add(dst, a, dst, 2, 3, {1, 1, 1, 0, 8, 0});
  }
  SCENARIO("widening in place") {
    Cast(As<half>(dst), a, RoundMode::CAST_NONE, 4);
    THEN Cast(dst, As<half>(dst), RoundMode::CAST_NONE, 4);
  }
}

inline void Arithmetic(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  const LocalTensor<int32_t> idst = As<int32_t>(dst), ia = As<int32_t>(a), ib = As<int32_t>(b);
  const int32_t count = request.n[0];
#define UNARY(Name) SCENARIO(#Name) Name(dst, a, count);
#define BINARY(Name) SCENARIO(#Name) Name(dst, a, b, count);
#define WITH_THREE(Name) SCENARIO(#Name) Name(dst, a, 3.0f, count);
#define INTEGERS(Name) SCENARIO("integer " #Name) Name(idst, ia, ib, count);
  // clang-format off
  UNARY(Abs) UNARY(Neg) UNARY(Relu) UNARY(Exp) UNARY(Ln) UNARY(Sqrt) UNARY(Rsqrt) UNARY(Reciprocal)
  UNARY(Sin) UNARY(Cos) UNARY(Tan) UNARY(Asin) UNARY(Acos) UNARY(Atan) UNARY(Sinh) UNARY(Cosh) UNARY(Tanh)
  UNARY(Asinh) UNARY(Acosh) UNARY(Atanh) UNARY(Erf) UNARY(Erfc) UNARY(Lgamma) UNARY(Log) UNARY(Log2) UNARY(Log10)
  UNARY(Floor) UNARY(Ceil) UNARY(Trunc) UNARY(Round) UNARY(Frac) UNARY(Sign) UNARY(Sigmoid) UNARY(Silu) UNARY(Gelu)
  UNARY(FasterGelu) UNARY(IsNan) UNARY(IsInf) UNARY(IsFinite)
  BINARY(Add) BINARY(Sub) BINARY(Mul) BINARY(Div) BINARY(Max) BINARY(Min) BINARY(AddRelu) BINARY(SubRelu)
  BINARY(AbsSub) BINARY(ExpSub) BINARY(Prelu) BINARY(MulAddDst) BINARY(FusedMulAdd) BINARY(MulAddRelu)
  BINARY(Power) BINARY(Fmod) BINARY(Hypot) BINARY(ReGlu) BINARY(GeGLU)
  WITH_THREE(Adds) WITH_THREE(Subs) WITH_THREE(Muls) WITH_THREE(Divs) WITH_THREE(Maxs) WITH_THREE(Mins)
  WITH_THREE(LeakyRelu) WITH_THREE(Axpy) WITH_THREE(ClampMax) WITH_THREE(ClampMin)
  INTEGERS(Add) INTEGERS(Mul) INTEGERS(Div) INTEGERS(And) INTEGERS(Or) INTEGERS(Xor) INTEGERS(ShiftLeft)
  INTEGERS(ShiftRight) INTEGERS(Power)
      // clang-format on
      SCENARIO("Swish") Swish(dst, a, count, 3.0f);
  SCENARIO("Axpy with scratch") Axpy(dst, a, 3.0f, As<uint8_t>(blank), count);
  SCENARIO("SwiGLU") SwiGLU(dst, a, b, 3.0f, count);
  SCENARIO("Clamp") Clamp(dst, a, -1.0f, 3.0f, count);
  SCENARIO("through pointers") {
    using Floats = const LocalTensor<float>&;
    void (*root)(Floats, Floats, const int32_t&) = Sqrt;
    void (*floor)(Floats, Floats, uint32_t) = Floor;
    void (*scale)(Floats, Floats, const float&, const int32_t&) = Muls<float>;
    void (*subtract)(Floats, Floats, Floats, uint64_t, uint8_t, const BinaryRepeatParams&) = Sub<float, false>;
    root(dst, a, 2);
    floor(dst, dst, 2);
    scale(dst, dst, 10, 2);
    SetVectorMask<float>(1);
    THEN subtract(dst, dst, a, 2, 1, {});
  }
  SCENARIO("lowest") NumericLimits<float>::Lowest(dst, 1);
  SCENARIO("reset control") {
    ResetCtrlSpr<48, 48>();
    Muls(As<half>(dst), As<half>(a), half(2), 2);
  }
  SCENARIO("scalar first") Subs(dst, 3.0f, a, count);
  SCENARIO("first element") Subs(dst, a, b[1], count);
  SCENARIO("rounding shift") ShiftRight(idst, ia, 2, 4, 1, {}, true);
  SCENARIO("saturating half") {
    SetSaturationFlag<SaturationMode::FLOAT>(count != 0);
    Muls(As<half>(dst), As<half>(a), half(2), 2);
  }
}

// The whole-tensor operators go by the size of the destination, and comparisons by that of their operands.
inline void Operators(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  LocalTensor<float> out = dst, left = a;
  out.SetSize(request.n[0]);
  left.SetSize(64);
  LocalTensor<int32_t> whole = As<int32_t>(out);
  LocalTensor<uint8_t> bits = As<uint8_t>(dst);
  SCENARIO("+") out = a + b;
  SCENARIO("-") out = a - b;
  SCENARIO("*") out = a * b;
  SCENARIO("/") out = a / b;
  SCENARIO("integer &") whole = As<int32_t>(a) & As<int32_t>(b);
  SCENARIO("integer |") whole = As<int32_t>(a) | As<int32_t>(b);
  SCENARIO("<") bits = left < b;
  SCENARIO(">") bits = left > b;
  SCENARIO("==") bits = left == b;
  SCENARIO("<=") bits = left <= b;
  SCENARIO(">=") bits = left >= b;
  SCENARIO("!=") bits = left != b;
}

inline constexpr ExpConfig kExactExp = {ExpAlgo::PRECISION_1ULP_FTZ_FALSE};
inline constexpr SqrtConfig kFastSqrt = {SqrtAlgo::FAST_INVERSE};
inline constexpr DivConfig kExactDiv = {DivAlgo::PRECISION_0ULP_FTZ_FALSE};

inline void Subnormals(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  SCENARIO("Exp keeps subnormals") Exp<float, kExactExp>(dst, a, 1);
  SCENARIO("Sqrt keeps subnormals") Sqrt<float, true, kFastSqrt>(dst, a, 1, 1, {});
  SCENARIO("Div keeps subnormals") Div<float, kExactDiv>(dst, a, b, 1);
}

inline void Casts(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  SCENARIO("cast to int32") Cast(As<int32_t>(dst), a, static_cast<RoundMode>(request.n[0]), 4);
  SCENARIO("cast to float") Cast(dst, a, static_cast<RoundMode>(request.n[0]), 4);
  SCENARIO("cast to int4") Cast(As<int4b_t>(dst), As<half>(a), RoundMode::CAST_RINT, 8);
  SCENARIO("cast from int4") Cast(As<half>(dst), As<int4b_t>(a), RoundMode::CAST_NONE, 4);
  SCENARIO("cast by repeats") Cast(dst, As<int16_t>(a), RoundMode::CAST_NONE, 2, 2, {1, 1, 1, 4});
  SCENARIO("cast scaled") {
    SetDeqScale(half(0.5));
    Cast(As<half>(dst), As<int32_t>(a), RoundMode::CAST_NONE, 2);
  }
  SCENARIO("add, scale and relu") {
    SetDeqScale(half(0.5));
    AddDeqRelu(As<half>(dst), As<int32_t>(a), As<int32_t>(b), 2);
  }
  SCENARIO("add and relu under a set mask") {
    SetVectorMask<int32_t>(2);
    AddDeqRelu<false>(As<half>(dst), As<int32_t>(a), As<int32_t>(b), MASK_PLACEHOLDER, 1, {});
  }
  SCENARIO("add, relu and cast") AddReluCast(As<half>(dst), a, b, 2);
}

inline void Choices(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  const LocalTensor<uint8_t> bits = As<uint8_t>(blank);
  SCENARIO("compare") Compare(As<uint8_t>(dst), a, b, static_cast<CMPMODE>(request.n[0]), request.n[1]);
  SCENARIO("select") {
    CompareScalar(bits, a, 60.0f, CMPMODE::LT, 128);
    THEN Select(dst, bits, a, b, static_cast<SELMODE>(request.n[0]), 128);
  }
  SCENARIO("select a scalar") {
    Compares(bits, a, 2.0f, CMPMODE::GE, 64);
    THEN Select(dst, bits, a, 7.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 4);
  }
  SCENARIO("select by register") {
    Compare(a, b, CMPMODE::GT, 4, {});
    THEN Select<float, SELMODE::VSEL_CMPMASK_SPR>(dst, a, b, 1, {});
  }
}

inline void Reductions(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  SCENARIO("sum") ReduceSum(dst, a, blank, request.n[0]);
  SCENARIO("sum of halves") ReduceSum(As<half>(dst), As<half>(a), As<half>(blank), request.n[0]);
  SCENARIO("sum by repeats") ReduceSum(dst, a, blank, 2, 3, 8);
  SCENARIO("highest") ReduceMax(dst, a, blank, request.n[0], true);
  SCENARIO("latest maximum") {
    ReduceMax(blank, a, blank[8], 64);
    float highest = 0;
    GetReduceRepeatMaxMinSpr(highest);
    dst.SetValue(0, highest);
  }
  SCENARIO("lowest of repeats") WholeReduceMin(dst, a, 3, 2, 1, 1, 1, static_cast<ReduceOrder>(request.n[0]));
  SCENARIO("sums of blocks") BlockReduceSum(dst, a, 1, 18, 1, 1, 8);
  SCENARIO("sums of pairs") PairReduceSum(dst, a, 1, 64, 1, 1, 8);
}

inline void Moves(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  uint64_t kept = 0;
  SCENARIO("brcb") Brcb(dst, a, 2, {1, 8});
  SCENARIO("indices") CreateVecIndex(dst, 5.0f, 70);
  SCENARIO("copy rows") {
    SetMaskCount();
    Copy(dst, a, 9, 2, {1, 1, 2, 4});
  }
  SCENARIO("gather") Gather(dst, a, As<uint32_t>(b), 4, 3);
  SCENARIO("gather blocks") Gatherb(dst, a, As<uint32_t>(b), 1, {1, 8});
  SCENARIO("scatter") Scatter(dst, a, As<uint32_t>(b), 4, 3);
  SCENARIO("keep odd") GatherMask(dst, a, 2, false, 0, {1, 2, 8, 0}, kept);
  SCENARIO("keep by pattern") {
    GatherMask(dst[8], a, As<uint32_t>(b), true, 5, {1, 2, 1, 0}, kept);
    THEN dst.SetValue(0, kept);
  }
  SCENARIO("interleave") Interleave(dst, dst[8], a, b, 8);
  SCENARIO("deinterleave") DeInterleave(dst, dst[8], a, 16);
  SCENARIO("transpose") Transpose(As<int16_t>(dst), As<int16_t>(a));
  SCENARIO("channels last") Transpose(dst, a, As<uint8_t>(blank), {1, 2, 1, 8, TransposeType::TRANSPOSE_NCHW2NHWC});
  SCENARIO("transpose blocks") {
    LocalTensor<float> to[16], from[16];
    for (int i = 0; i < 16; i++) to[i] = dst[8 * i], from[i] = a[16 * i];
    TransDataTo5HD(to, from, {false, false, 2, 16, 1});
  }
  SCENARIO("sort groups") Sort32(dst, a, As<uint32_t>(b), 2);
  SCENARIO("merge") {
    const uint16_t lengths[] = {2, 3, 0, 0};
    MrgSort(dst[8], MrgSortSrcList<float>(a, b, a, a), MrgSort4Info(lengths, request.n[0] != 0, 0b11, 1));
    uint16_t taken[4];
    GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
    THEN dst.SetValue(0, taken[0] * 10 + taken[1]);
  }
}

static_assert(GetBitCount<1>(0b1011) == 3 && GetBitCount<0>(0b1011) == 61 && GetSFFValue<0>(0b1011) == 2);
static_assert(GetSFFValue<1>(0) == -1 && CountLeadingZero(1) == 63 && CountBitsCntSameAsSignBit(-256) == 55);
static_assert(CeilDivision(7, 2) == 4 && CeilDivision(7, 0) == 0 && AlignUp(33, 32) == 64);
static_assert(Cast<float, int32_t, RoundMode::CAST_ROUND>(-2.5f) == -3 && Cast(bfloat16_t(1.5)) == 1.5f);
static_assert(NumericLimits<half>::Max() == 65504 && NumericLimits<half>::Min() == 0x1p-14f);
static_assert(NumericLimits<half>::QuietNaN().val == 0x7e00 && NumericLimits<int8_t>::Lowest() == -128);
static_assert(NumericLimits<float>::NegativeInfinity() == -__builtin_inff());
static_assert(Std::get<1>(Std::make_tuple(1, 'b', 3.0)) == 'b' && Std::tuple_size_v<Std::tuple<int, int>> == 2);

constexpr uint32_t DivideByMagic(uint32_t dividend, uint32_t divisor) {
  uint32_t magic = 0, shift = 0;
  GetUintDivMagicAndShift(magic, shift, divisor);
  return ((uint64_t{dividend} * magic >> 32) + dividend) >> shift;
}
static_assert(DivideByMagic(2147483647, 7) == 2147483647 / 7 && DivideByMagic(9, 1) == 9 && DivideByMagic(63, 64) == 0);

inline void Basic(Scene& scene) {
  for (auto* group : {Forms, Arithmetic, Operators, Subnormals, Casts, Choices, Reductions, Moves}) group(scene);
}
