// The main of an operator's tests. Without arguments it lists them in the journal.
#include <gtest/gtest.h>

#include <string>

#include "journal.h"
#include "repeatable.h"

namespace {

using owners::unittest::Journal;

class Reporter : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& result) override {
    if (result.passed()) return;
    Journal({result.skipped() ? "skipped" : "failure", result.file_name() ? result.file_name() : "",
             std::to_string(result.line_number()), result.message()});
  }
};

void ListTests() {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); i++) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); j++) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      Journal({"test", test.file(), std::to_string(test.line()), std::string(suite.name()) + "." + test.name()});
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  owners::unittest::BeginTests();
  bool listing = argc == 1;
  testing::InitGoogleTest(&argc, argv);
  if (listing) {
    ListTests();
  } else {
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    // GoogleTest's progress lines hold times, and would bury what the kernel prints.
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Reporter);
    // The journal has each failure already, so the exit status is left to mean a death.
    [[maybe_unused]] int failed = RUN_ALL_TESTS();
  }
  Journal({"ended"});
  return 0;
}
