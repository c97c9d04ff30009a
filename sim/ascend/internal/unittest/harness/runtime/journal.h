// The journal tells the Go side what a test did. The trace tells it what the kernel did.
#pragma once

#include <initializer_list>
#include <string_view>

namespace owners::unittest {

// Journal appends one entry to the file that $OWNERS_JOURNAL names: the number of fields, then each
// one's length and bytes. The first field is the entry's kind; journal.go lists the kinds.
void Journal(std::initializer_list<std::string_view> fields);

}  // namespace owners::unittest
