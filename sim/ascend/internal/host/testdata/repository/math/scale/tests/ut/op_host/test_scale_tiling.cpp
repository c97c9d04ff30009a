#include <gtest/gtest.h>

#include "kernel_run_context_facker.h"
#include "some_toolkit_header.h"
#include "tiling_case_executor.h"

using Ops::NN::AnyValue;

static gert::TilingContextPara Rows(int64_t rows, int32_t* times) {
  const gert::TilingContextPara::TensorDescription x = {{{rows, 5}, {rows, 5}}, ge::DT_FLOAT16, ge::FORMAT_ND};
  const gert::TilingContextPara::TensorDescription state = {{{2}, {2}}, ge::DT_FLOAT, ge::FORMAT_ND};
  return {
      "Scale",
      {x, {{}, ge::DT_FLOAT16, ge::FORMAT_ND}, {{{1}, {1}}, ge::DT_INT32, ge::FORMAT_ND, true, times}, state, state},
      {x, state, state},
      {{"misnamed", AnyValue::CreateFrom<float>(0.1f)}}};
}

TEST(Scale, Loop) {  // loop
  int32_t times = 2;
  for (int64_t rows = 3; rows < 5; rows++) ExecuteTestCase(Rows(rows, &times), ge::GRAPH_SUCCESS);
}

TEST(Scale, Negative) {
  int32_t times = -1;
  ExecuteTestCase(Rows(1, &times), ge::GRAPH_FAILED);
}

TEST(Scale, Crashes) { abort(); }

TEST(Scale, DoesNotBuild) { SomeToolkitCall(); }

TEST(Scale, Chain) {  // chain
  gert::StorageShape x = {{6}, {6}}, one = {{1}, {1}};
  size_t bytes = 0;
  std::vector<std::pair<size_t, std::unique_ptr<uint8_t[]>>> constants;
  constants.emplace_back(1, gert::Tensor::CreateFollowing(1, ge::DT_INT64, bytes));
  *reinterpret_cast<gert::Tensor*>(constants[0].second.get())->GetData<int64_t>() = 4;
  auto holder = gert::TilingContextFaker()
                    .NodeIoNum(4, 2)
                    .IrInstanceNum({1, 0, 1, 1})
                    .InputShapes({&x, &one, &one})
                    .OutputShapes({&x, &one})
                    .NodeInputTd(0, ge::DT_FLOAT, ge::FORMAT_ND, ge::FORMAT_ND)
                    .NodeInputTd(1, ge::DT_INT64, ge::FORMAT_ND, ge::FORMAT_ND)
                    .NodeInputTd(2, ge::DT_FLOAT, ge::FORMAT_ND, ge::FORMAT_ND)
                    .ConstInput(constants)
                    .Build();
  const auto tiling = gert::OpImplRegistry::GetInstance().GetOpImpl("Scale")->tiling;
  ASSERT_EQ(tiling(holder.GetContext<gert::TilingContext>()), ge::GRAPH_SUCCESS);
  EXPECT_NE(tiling(holder.GetContext<gert::TilingContext>()), ge::GRAPH_SUCCESS);
}
