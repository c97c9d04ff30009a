// The precompiled start of every translation unit of an operator's tests.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <functional>
#include <iomanip>
#include <numeric>
#include <sstream>

#include "tikicpulib.h"
// Before any test can give DT_FLOAT and its kin a meaning of its own.
#include "tiling/template_argument.h"

// A test that includes a mixed kernel is compiled for cube cores too, and must not run twice.
#ifdef __DAV_CUBE__
namespace testing::internal {
template <typename... Arguments>
TestInfo* SkipRegistration(Arguments&&...) {
  return nullptr;
}
}  // namespace testing::internal
#define MakeAndRegisterTestInfo SkipRegistration
#undef TEST_P
#define TEST_P TEST_F
// The parameters may name kernels, which cube cores need too.
#undef INSTANTIATE_TEST_SUITE_P
#define INSTANTIATE_TEST_SUITE_P(prefix, suite, ...) \
  __attribute__((used)) static void ownersParameters##prefix##suite() { std::make_tuple(__VA_ARGS__); }
#endif

// An operator's hand-written tiling header goes first; tiling_macros.h then restores the rest.
#undef REGISTER_TILING_DEFAULT
#undef GET_TILING_DATA
#undef GET_TILING_DATA_WITH_STRUCT
#undef GET_TILING_DATA_PTR_WITH_STRUCT
#undef GET_TILING_DATA_MEMBER
#undef GET_TILING_DATA_MEMBER_ADDR
#undef COPY_TILING_WITH_STRUCT
