// A comment after a line gives the state that follows from reading main.cpp.
#ifndef SHAPES_H  // Ran
#define SHAPES_H  // Ran

#include <string>  // Ran

#define TILE 64                 // Ran
#define TWICE(x) ((x) * 2)      // Ran
#define THRICE(x) ((x) * 3)     // Unused
#define ONLY_IN_DEAD(x) ((x)+1) // Unused
#define NOTHING(...)            // Ran
#define CHECK(failed, log, leave) if (failed) { log; leave; }  // Unknown
#define BUMP(x) /* Ran */ \
  do {          /* Ran */ \
    x += 1;     /* Ran */ \
    if (x < 0)  /* Ran */ \
      x = 0;    /* Unknown */ \
  } while (0)   // Ran

namespace shapes {  // Ran

constexpr int kRows = 8;  // Ran

struct Tiling {  // Ran
  int rows;      // Ran
};               // Ran

template <typename T>  // Ran
struct Traits {        // Ran
  using Wide = T;      // Ran
};                     // Ran

template <typename T>  // Unused
struct Forgotten {     // Unused
  T member;            // Unused
};                     // Unused

template <typename T>  // Unused
struct Aliased {       // Unused
  T member;            // Unused
};                     // Unused
using Idle = Aliased<int>;  // Ran

template <typename T, bool kFast = (sizeof(T) > 2)>  // Ran
class Kernel {                                       // Ran
 public:                                             // Ran
  explicit Kernel(T scale)                           // Ran
      : scale_{scale}, calls_(0) {}                  // Ran
  T Apply(T x);                                      // Ran
  T Never(T x) {                                     // Unused
    return x - scale_;                               // Unused
  }                                                  // Unused
  bool operator<(const Kernel& other) const {        // Unused
    return scale_ < other.scale_;                    // Unused
  }                                                  // Unused

 private:      // Ran
  T scale_;    // Ran
  int calls_;  // Ran
};             // Ran

template <typename T, bool kFast>         // Ran
T Kernel<T, kFast>::Apply(T x) {          // Ran
  using Wide = typename Traits<T>::Wide;  // Ran
  if constexpr (!kFast) {                 // Ran
    x = x / scale_;                       // NoCode
  } else {                                // Ran
    x = Wide(x) * scale_;                 // Ran
  }                                       // Ran
  if constexpr (kFast) x += 0; else x -= 1;  // Unknown
  return x;                               // Ran
}                                         // Ran

inline int Uncalled(int x) {  // Unused
  return ONLY_IN_DEAD(x);     // Unused
}                             // Unused

// Both units have a copy, and the linker keeps one.
inline int Shared(int x) {  // Ran
  if (x > 100) {            // Ran
    return 0;               // NotReached
  }                         // NotReached
  return x + 1;             // Ran
}                           // Ran

#if TILE > 100                // Skipped
constexpr int kDepth = 1;     // Skipped
#define DEEP 0                // Skipped
#elif TILE > 10               // Ran
#define DEEP 1                // Ran
#else                         // Skipped
#include <no_such_header.h>   // Skipped
#endif                        // Ran

#ifdef WIDE                     // Skipped
inline long Either(long x) {    // Skipped
#else                           // Ran
inline int Either(int x) {      // Ran
#endif                          // Ran
  return x;                     // Ran
}                               // Ran

int Validate(int size);                       // Ran
int Flow(int mode, const std::string& name);  // Ran

}  // Ran
#endif  // Ran
