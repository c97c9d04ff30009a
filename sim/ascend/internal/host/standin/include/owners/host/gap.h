// The parts of the vendor's API that are declared, so that host code builds, but not simulated.
#pragma once

namespace owners::host {

// Lacks ends the call that is being planned as unsupported.
[[noreturn]] void Lacks(const char* name);
// Note says what limits the meaning of the plan.
void Note(const char* text);

}  // namespace owners::host

// OWNERS_LACKS declares a function that takes any arguments. An invented answer would test a tiling
// that no device sees.
#define OWNERS_LACKS_AS(Result, name, qualifier) \
  template <typename... Arguments>               \
  Result name(Arguments&&...) qualifier {        \
    ::owners::host::Lacks(#name);                \
  }
#define OWNERS_LACKS(Result, name) OWNERS_LACKS_AS(Result, name, )
#define OWNERS_LACKS_METHOD(Result, name) OWNERS_LACKS_AS(Result, name, const)
