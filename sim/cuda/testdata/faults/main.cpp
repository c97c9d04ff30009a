#include <string.h>

#include "scenario.h"

int main(int, char** argv) {
  for (Scenario* s = Scenario::first; s != nullptr; s = s->next) {
    if (strcmp(s->name, argv[1]) == 0) {
      s->run(strcmp(argv[2], "faulty") == 0);
      return 0;
    }
  }
  return 1;
}
