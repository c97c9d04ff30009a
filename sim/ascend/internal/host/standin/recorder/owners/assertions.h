// GoogleTest's assertions, changed to check nothing. They only tell whether a test expects a refusal.
#pragma once

#include <gtest/gtest.h>

namespace owners::host {

// kRecorded is the status that the tiling gives a test, by which it is known in an assertion.
constexpr uint32_t kRecorded = 0x7ec07ded;

struct Observed {
  Observed(uint32_t value) : status(value) {}
  Observed(int value) : status(value) {}
  template <typename T>
  Observed(const T&) {}

  uint32_t status = 0;
};

struct Remark {
  template <typename T>
  const Remark& operator<<(const T&) const {
    return *this;
  }
  const Remark& operator<<(std::ostream& (*)(std::ostream&)) const { return *this; }
};

Remark ExpectEqual(bool equal, Observed a, Observed b);
Remark ExpectTruth(bool expected, bool value);
inline Remark Ignore(Observed, Observed, Observed = 0) { return {}; }

}  // namespace owners::host

#undef EXPECT_EQ
#undef EXPECT_NE
#undef EXPECT_TRUE
#undef EXPECT_FALSE
#undef EXPECT_LT
#undef EXPECT_LE
#undef EXPECT_GT
#undef EXPECT_GE
#undef ASSERT_EQ
#undef ASSERT_NE
#undef ASSERT_TRUE
#undef ASSERT_FALSE
#undef ASSERT_LT
#undef ASSERT_LE
#undef ASSERT_GT
#undef ASSERT_GE

#define EXPECT_EQ(...) ::owners::host::ExpectEqual(true, __VA_ARGS__)
#define EXPECT_NE(...) ::owners::host::ExpectEqual(false, __VA_ARGS__)
#define EXPECT_TRUE(...) ::owners::host::ExpectTruth(true, static_cast<bool>(__VA_ARGS__))
#define EXPECT_FALSE(...) ::owners::host::ExpectTruth(false, static_cast<bool>(__VA_ARGS__))
#define EXPECT_LT ::owners::host::Ignore
#define EXPECT_LE ::owners::host::Ignore
#define EXPECT_GT ::owners::host::Ignore
#define EXPECT_GE ::owners::host::Ignore
#define ASSERT_EQ EXPECT_EQ
#define ASSERT_NE EXPECT_NE
#define ASSERT_TRUE EXPECT_TRUE
#define ASSERT_FALSE EXPECT_FALSE
#define ASSERT_LT EXPECT_LT
#define ASSERT_LE EXPECT_LE
#define ASSERT_GT EXPECT_GT
#define ASSERT_GE EXPECT_GE
