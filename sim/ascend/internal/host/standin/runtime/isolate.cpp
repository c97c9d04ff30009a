#include "isolate.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

// New memory is zero, so that padding and unset fields of the tiling data are the same on every run.
void* operator new(size_t size) {
  if (void* memory = calloc(1, std::max<size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { free(memory); }
void operator delete(void* memory, size_t) noexcept { free(memory); }

namespace owners::host {

namespace {
// Tiling takes microseconds. Once some call has hung, the rest get less time, so that a hundred
// that hang alike still take only seconds.
constexpr long kFirstLimitMicroseconds = 2000000, kLaterLimitMicroseconds = 100000;
// This is for code that waits, and so uses no CPU time.
constexpr unsigned kWaitLimitSeconds = 20, kLaterWaitLimitSeconds = 2;
constexpr int kHangSamples = 16, kHangStatus = 124;
constexpr rlim_t kMemoryLimit = rlim_t{1} << 30;

void OnFault(int signal) {
  SendStack("Crash");
  raise(signal);
}

// OnLimit takes several samples of the stack, from which the loop can be told from what it calls.
void OnLimit(int signal) {
  static int samples = 0;
  SendStack("Hang");
  if (signal == SIGALRM || ++samples == kHangSamples) _exit(kHangStatus);
}

void Handle(int signal, void (*handler)(int), int flags) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK | flags;
  sigaction(signal, &action, nullptr);
}

// LimitCpuTime takes 0 for no limit.
void LimitCpuTime(long microseconds) {
  const itimerval timer = {{0, 1000}, {microseconds / 1000000, microseconds % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void OnException() {
  try {
    if (const auto thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::exception& exception) {
    Send({{"Exception", exception.what()}});
  } catch (...) {
    Send({{"Exception", "of an unknown type"}});
  }
  abort();
}
}  // namespace

void ReportFaults() {
  static char handlerStack[1 << 16];
  const stack_t stack = {handlerStack, 0, sizeof(handlerStack)};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) Handle(signal, OnFault, SA_RESETHAND);
  Handle(SIGPROF, OnLimit, 0);
  Handle(SIGALRM, OnLimit, 0);
  std::set_terminate(OnException);
  // The first backtrace loads a library, which a signal handler must not do.
  Stack();
  LimitCpuTime(kFirstLimitMicroseconds);
}

void Isolate(const std::function<void()>& work) {
  static bool hung = false;
  LimitCpuTime(0);
  const pid_t child = fork();
  if (child == 0) {
    const rlimit memory = {kMemoryLimit, kMemoryLimit};
    LimitCpuTime(hung ? kLaterLimitMicroseconds : kFirstLimitMicroseconds);
    setrlimit(RLIMIT_DATA, &memory);
    alarm(hung ? kLaterWaitLimitSeconds : kWaitLimitSeconds);
    work();
    _exit(EXIT_SUCCESS);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) {
    perror("cannot start a process");
    _exit(EXIT_FAILURE);
  }
  const bool timedOut = WIFEXITED(status) && WEXITSTATUS(status) == kHangStatus;
  hung = hung || timedOut;
  Send({{"End", true}, {"TimedOut", timedOut}, {"Signal", WIFSIGNALED(status) ? WTERMSIG(status) : 0}});
}

}  // namespace owners::host
