#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shapes.h"

extern "C" void owners_coverage_record(const char* file);

static void Leave(int) { _exit(42); }

int main(int argc, char** argv) {
  const std::string how = argv[1];
  if (how == "fork") {
    for (int child = 2; child < argc; child++) {
      if (fork() == 0) {
        owners_coverage_record(argv[child]);
        if (child == 2)
          _exit(shapes::Shared(1));  // first child
        _exit(shapes::Shared(2));    // second child
      }
      wait(nullptr);
    }
    return 0;
  }
  if (how == "signals") {
    sigset_t all;
    sigfillset(&all);
    signal(SIGTRAP, Leave);
    sigprocmask(SIG_BLOCK, &all, nullptr);
    sigprocmask(SIG_UNBLOCK, &all, nullptr);  // while blocked
    raise(SIGTRAP);
    return 1;
  }
  if (shapes::Validate(how == "refused" ? -1 : 1) != 0) return 2;
  shapes::Kernel<float>(2).Apply(shapes::Shared(shapes::Flow(1, how) % 2));
  _exit(0);
}
