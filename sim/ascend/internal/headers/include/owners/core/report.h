// How the simulator tells the Go side what it saw.
#pragma once

#include "owners/core/language.h"

namespace owners {

// A line of the user's source. Every API function takes OWNERS_SITE last and hands it on, so
// that findings point at the caller.
class Site {
 public:
  static constexpr Site Here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return Site(file, line);
  }
  static constexpr Site Nowhere() { return Site(nullptr, 0); }

  constexpr bool Known() const { return file_ != nullptr; }
  constexpr const char* File() const { return Known() ? file_ : ""; }
  constexpr int Line() const { return line_; }
  constexpr bool operator==(Site other) const { return line_ == other.line_ && file_ == other.file_; }

 private:
  // Private, so that no braced argument of a vendor call can convert to a Site.
  constexpr explicit Site(const char* file, int line) : file_(file), line_(line) {}
  const char* file_;
  int line_;
};

#define OWNERS_SITE ::owners::Site site = ::owners::Site::Here()

// Error and Warning report a fault and carry on. A line keeps its first message for each rule and
// level, and counts the rest.
__attribute__((format(printf, 3, 4))) void Error(Rule rule, Site site, const char* format, ...);
__attribute__((format(printf, 3, 4))) void Warning(Rule rule, Site site, const char* format, ...);

// Fatal reports an error after which the kernel cannot go on. It ends the launch, as unfinished.
[[noreturn]] __attribute__((format(printf, 3, 4))) void Fatal(Rule rule, Site site, const char* format, ...);

// Unsupported ends the launch because it reached a vendor call, or a mode of one, that is not simulated.
[[noreturn]] void Unsupported(const char* name, Site site);

// Note records something that limits the meaning of the result.
__attribute__((format(printf, 1, 2))) void Note(const char* format, ...);

}  // namespace owners
