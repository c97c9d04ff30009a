#include "../../../../../tests/ut/op_kernel/files.h"
#include "../../../op_host/scale_tiling.h"
#include "gtest/gtest.h"
#include "tikicpulib.h"

extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling);

constexpr size_t kCount = 64, kBytes = kCount * sizeof(float);

class Scale : public testing::Test {
 protected:
  void Launch(uint64_t key, float factor = 2, uint32_t blocks = 2) {
    const uint64_t starts[] = {0, kCount / 2};
    optiling::ScaleTiling host;
    host.set_factor(factor);
    host.set_starts(starts);
    host.SaveToBuffer(plan, host.GetDataSize());
    ICPU_SET_TILING_KEY(key);
    ICPU_RUN_KF(scale, blocks, reinterpret_cast<uint8_t*>(x), (uint8_t*)y, workspace, (uint8_t*)plan);  // launch
  }
  void LaunchOnScriptData(const std::string& script, float factor) {
    Prepare("math/scale/tests/ut/op_kernel/data");
    ASSERT_EQ(system(("cd data && python3 " + script).c_str()), 0);
    Load("data/x.bin", x, kBytes);
    Launch(1, factor);
    Save("data/y.bin", y, kBytes);
  }
  int Compare() { return system("cd data && python3 compare.py"); }

  float* x = (float*)AscendC::GmAlloc(kBytes);
  float* y = (float*)AscendC::GmAlloc(kBytes);
  uint8_t* workspace = (uint8_t*)AscendC::GmAlloc(1 << 20);
  ScaleTiling* plan = (ScaleTiling*)AscendC::GmAlloc(sizeof(ScaleTiling));
};

TEST_F(Scale, Crashes) { abort(); }  // abort

TEST_F(Scale, DISABLED_Hangs) { Launch(3); }

TEST_F(Scale, Filled) {
  for (size_t i = 0; i < kCount; i++) x[i] = i;
  Launch(1);
  EXPECT_EQ(access("../../../../math/scale/op_kernel/scale.cpp", R_OK), 0);
  EXPECT_STREQ(UT_SOC_VERSION, "Ascend910B1");
}

TEST_F(Scale, FilledWithZeros) {
  memset(x, 0, kBytes);
  Launch(1);
}

TEST_F(Scale, Unfilled) { Launch(1); }

TEST_F(Scale, UnfilledAndScaledOtherwise) { Launch(1, 4); }

TEST_F(Scale, UnfilledAndReadByPointer) { Launch(10, 2, 1); }

TEST_F(Scale, ExpectsTheResultForZeros) {
  Launch(1);
  EXPECT_EQ(y[0], 0);
}

TEST_F(Scale, Asserts) {
  Launch(1);
  for (size_t i = 0; i < kCount; i++) EXPECT_EQ(y[i], -100);  // assertion
}

TEST_F(Scale, AssertsAndNeedsInputs) {
  Launch(8, 2, 1);
  EXPECT_EQ(y[0], -100);  // unconfirmed
}

TEST_F(Scale, Overruns) { Launch(2, 2, 1); }

TEST_F(Scale, UnfilledIndices) { Launch(4, 2, 1); }

TEST_F(Scale, TensorList) {
  *reinterpret_cast<void**>(x) = AscendC::GmAlloc(kBytes);
  Launch(5, 2, 1);
}

TEST_F(Scale, UnknownKey) { Launch(99); }

TEST_F(Scale, LaunchesNothing) {}  // idle

TEST_F(Scale, Script) {
  LaunchOnScriptData("make.py", 2);
  EXPECT_EQ(Compare(), 0);
}

TEST_F(Scale, ScriptDisagrees) {
  LaunchOnScriptData("make.py", 3);
  EXPECT_EQ(Compare(), 0);  // comparison
}

TEST_F(Scale, ScriptIsIgnored) {  // ignored
  LaunchOnScriptData("make.py", 3);
  Compare();
}

TEST_F(Scale, ScriptCannotRun) {
  LaunchOnScriptData("exotic.py", 2);
  EXPECT_EQ(Compare(), 0);
}

TEST_F(Scale, TilingScriptCannotRun) {  // no tiling
  Prepare("math/scale/tests/ut/op_kernel/data");
  system("cd data && python3 exotic.py");
  uint8_t* tiling = (uint8_t*)plan;
  ICPU_RUN_KF(scale, 1, (uint8_t*)x, (uint8_t*)y, workspace, tiling);
}

TEST_F(Scale, ForgetsItsTiling) {
  ICPU_SET_TILING_KEY(6);
  ICPU_RUN_KF(scale, 1, (uint8_t*)x, (uint8_t*)y, workspace, (uint8_t*)plan);  // blank
}

TEST_F(Scale, CountsScriptCannotRun) {  // no counts
  Prepare("math/scale/tests/ut/op_kernel/data");
  system("cd data && python3 exotic.py");
  Launch(7);
}

TEST_F(Scale, RanksScriptCannotRun) {
  Prepare("math/scale/tests/ut/op_kernel/data");
  system("cd data && python3 exotic.py");
  Launch(9, 2, 1);
}

TEST_F(Scale, OversizedOutput) {
  AscendC::GmFree(y);
  y = (float*)AscendC::GmAlloc(1 << 28);
  for (size_t i = 0; i < kCount; i++) x[i] = i;
  Launch(1);
}
