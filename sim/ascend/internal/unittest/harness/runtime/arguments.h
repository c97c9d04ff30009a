// Names and roles for a launch's arguments, from the way that the test spells them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace owners::unittest {

// ArgumentNames splits the text of an argument list, and leaves the casts out of each part.
std::vector<std::string> ArgumentNames(std::string_view spelling);

bool NamesWorkspace(std::string_view name);
bool NamesTiling(std::string_view name);

}  // namespace owners::unittest
