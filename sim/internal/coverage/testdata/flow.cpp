#include <stdexcept>  // Ran

#include "shapes.h"  // Ran

namespace shapes {  // Ran

static int Seven() { return 7; }  // Ran
int seven = Seven();              // Ran

int Idly(int x) {  // NotReached
  return x;        // NotReached
}                  // NotReached

static void Refuse() { throw std::runtime_error("no"); }  // Ran

// It is called in two runs, with 1 and with -1.
int Validate(int size) {  // Ran
  CHECK(size > 9,         // Ran
        size = 0,         // NotReached
        return 1);        // NotReached
  CHECK(size < 0,         // Ran
        size = 0,         // Ran
        return 2);        // Ran
  if (size == 1) {        // Ran
    CHECK(size > 5,       // Ran
          size = 0,       // Unknown
          return 3);      // Unknown
  }                       // Ran
  return 0;               // Ran
}                         // Ran

// It is called with mode 1.
int Flow(int mode,                   // Ran
         const std::string& name) {  // Ran
  constexpr int kStep = 2;           // Ran
  int sum;                           // Ran
  sum = Shared(mode) +               // Ran
        TWICE(kStep) +               // Ran
        Either(1);                   // Ran
  NOTHING("sum", sum);               // Ran
  BUMP(sum);                         // Ran
  sum += mode == 1                   // Ran
             ? Seven()               // Ran
             : Idly(sum);            // NotReached
  std::string label = name +         // Ran
                      std::string("a rather long suffix") +  // Ran
                      name;          // Ran
  if (mode == 2) {                   // Ran
    int unused;                      // NotReached
    sum = 0;                         // NotReached
  } else if (mode == 1) {            // Ran
    sum++;                           // Ran
  } else {                           // NotReached
    sum--;                           // NotReached
  }                                  // NotReached
  if (mode == 3) sum *= 2;           // NotReached
  if (mode == 1) sum += 1;           // Ran
  if (mode == 3)                     // Ran
    sum *= 2;                        // NotReached
  else                               // Ran
    sum += 1;                        // Ran
  for (int i = 0; i < 3; i++)        // Ran
    if (i == 7)                      // Ran
      sum = 0;                       // NotReached
  for (int i = 0; i < 3; i++) if (i == 7) sum = 0;  // NotReached
  if (mode == 1)                     // Ran
    if (sum < 0)                     // Ran
      sum = 0;                       // NotReached
  while (sum < 0)                    // Ran
    sum++;                           // NotReached
  for (int i = 0; i < 3; i++) {      // Ran
    if (i == 1) {                    // Ran
      continue;                      // Ran
    }                                // Ran
    if (i == 9) {                    // Ran
      break;                         // NotReached
    }                                // NotReached
  }                                  // Ran
  switch (mode) {                    // Ran
    case 0:                          // NotReached
      sum = 0;                       // NotReached
      break;                         // NotReached
    case 1: {                        // Ran
      sum++;                         // Ran
      break;                         // Ran
    }                                // Ran
    default:                         // NotReached
      sum = 1;                       // NotReached
  }                                  // Ran
  switch (mode) {                    // Ran
    case 1:                          // Unknown
    case 2:                          // Unknown
      sum++;                         // Ran
  }                                  // Ran
  auto called = [&](int x) {         // Ran
    return x + sum;                  // Ran
  };                                 // Ran
  auto generic = [&](auto x) {       // Ran
    return x + sum;                  // NoCode
  };                                 // Ran
#ifdef DEBUG                         // Skipped
  sum = 0;                           // Skipped
#endif                               // Skipped
  try {                              // Ran
    Refuse();                        // Ran
    sum = 0;                         // NotReached
  } catch (const std::exception&) {  // Ran
    sum++;                           // Ran
  }                                  // Ran
  if (mode == 1) {                   // Ran
    return called(sum);              // Ran
  }                                  // Ran
  constexpr int kLate = 3;           // NotReached
  return kLate;                      // NotReached
}                                    // Ran

}  // Ran
