// Each scenario is sound when `over` is 0, and has one fault when it is 1.

inline void Faults(Scene& scene) {
  auto& [request, dst, a, b, blank, small] = scene;
  const uint32_t over = request.n[0];
  const LocalTensor<uint8_t> bits = As<uint8_t>(b);
  SCENARIO("count past the end") Add(dst, a, small, 64 + over);
  SCENARIO("stride past the end") Duplicate(small, 1.0f, 8 + over, 2, 1, 7);
  SCENARIO("bit past the end") {
    const uint64_t mask[] = {uint64_t{1} << (31 + over) | 1, 0};
    Abs(dst, small, mask, 1, {1, 2, 8, 8});
  }
  SCENARIO("narrow result past the end") Cast(As<half>(small), a, RoundMode::CAST_NONE, 128 + over);
  SCENARIO("negative count") Exp(dst, a, -static_cast<int32_t>(over));
  SCENARIO("scratch too small") ReduceMax(dst, a, small[56], 64 * (4 + over));
  SCENARIO("gather past the end") {
    CreateVecIndex(As<int32_t>(b), 0, 128);
    THEN Muls(As<int32_t>(b), As<int32_t>(b), 4, 128);
    THEN Gather(blank, small, As<uint32_t>(b), 0, 128);
    THEN Adds(dst, blank, 0.0f, 64 + over);
  }
  SCENARIO("compare past the end") {
    Compare(bits, a, small[56], CMPMODE::EQ, 64);
    THEN Select(dst, bits, a, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 8 + over);
  }
  SCENARIO("transpose past the end") {
    LocalTensor<float> to[16], from[16];
    for (int i = 0; i < 16; i++) to[i] = blank[8 * i], from[i] = small[8 * i];
    TransDataTo5HD(to, from, {});
    THEN Copy(dst, blank, 8 + over, 1, {1, 1, 8, 8});
  }
  SCENARIO("unaligned comparison") Compare(bits, a[8 + over], a, CMPMODE::EQ, 64);
  SCENARIO("unaligned operand") Add(dst, a, b[8 + over], 8);
  SCENARIO("padding in a result") {
    Duplicate(blank, 1.0f, 5);
    THEN Exp(blank, blank, 64);
    THEN Cast(As<half>(dst), blank, RoundMode::CAST_NONE, 5 + over);
  }
  SCENARIO("padding shifted out") {
    const LocalTensor<uint16_t> pair = As<uint16_t>(blank);
    As<uint8_t>(blank).SetValue(0, 3);
    THEN Mul(As<int16_t>(blank), As<int16_t>(blank), As<int16_t>(blank), 1);
    THEN ShiftLeft(As<uint16_t>(dst), pair, 8 - over, 1);
  }
  SCENARIO("padding masked out") {
    Duplicate(As<uint16_t>(b), over, 1);
    THEN And(As<uint16_t>(dst), As<uint16_t>(blank), As<uint16_t>(b), 1);
  }
  SCENARIO("padding in a sum") {
    Duplicate(blank, 1.0f, 5);
    THEN ReduceSum(dst, blank, b, 5 + over);
  }
  SCENARIO("padding selected") {
    Duplicate(blank, 1.0f, 5);
    THEN Compares(bits, blank, 0.0f, CMPMODE::GT, 64);
    THEN Select(dst, bits, a, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 8 + over);
  }
  SCENARIO("undefined alternative") {
    Duplicate(As<uint32_t>(b), 0xffu - over, 1);
    THEN Select(dst, bits, a, blank, SELMODE::VSEL_TENSOR_TENSOR_MODE, 8);
  }
  SCENARIO("undefined accumulator") {
    Duplicate(blank, 0.0f, 8 - over);
    THEN Axpy(blank, a, 2.0f, 8);
    THEN Copy(dst, blank, 8, 1, {1, 1, 8, 8});
  }
  SCENARIO("padding sorted") {
    Duplicate(blank, 1.0f, 32 - over);
    THEN Sort32(dst, blank, As<uint32_t>(b), 1);
  }
}
