// Turns a crash or a timeout into a record with a call stack, from which Go finds the user's line.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#if __has_include(<execinfo.h>)
#include <execinfo.h>
#define OWNERS_HAS_BACKTRACE 1
#endif

#include "cores.h"
#include "threads.h"

// Go finds this symbol in the executable, and so learns where the executable was loaded.
extern "C" __attribute__((used)) void owners_anchor() {}

namespace owners {
namespace {

constexpr int kMaxFrames = 64;
constexpr size_t kMaxMessage = 512;

__attribute__((always_inline)) inline int CallStack([[maybe_unused]] void** frames) {
#ifdef OWNERS_HAS_BACKTRACE
  return backtrace(frames, kMaxFrames);
#else
  return 0;
#endif
}

const char* Cause(int signal) {
  switch (signal) {
    case SIGALRM:
      return "it was still running here at its time limit";
    case SIGFPE:
      return "it divides an integer by zero";
    case SIGABRT:
      return "it aborts";
    case SIGILL:
    case SIGTRAP:
      return "it reaches code that must never run, such as the end of a function that owes a value";
    default:
      return "it uses a pointer to no memory, or overflows its stack";
  }
}

// The stack starts with the handler, the system's return from it, and the instruction that was hit.
// Later frames are return addresses, which lie just after their calls.
constexpr int kFirstCaller = 3;

void Handle(int signal, siginfo_t* info, void*) {
  const bool badAccess = signal == SIGSEGV || signal == SIGBUS;
  if (badAccess && AllowRawWrite(info->si_addr)) return;
  void* frames[kMaxFrames];
  const int count = CallStack(frames);
  if (badAccess && simt::IsBuiltInIndex(info->si_addr)) {
    Unsupported("a thread's index outside asc_vf_call",
                count >= kFirstCaller ? raw::CodeSite(frames[kFirstCaller - 1]) : Site::Nowhere());
  }
  char text[kMaxMessage + kMaxFrames * sizeof(int64_t)];
  trace::Stop stop = signal == SIGALRM ? trace::Stop::kTimeout : trace::Stop::kCrash;
  Region region;
  if (badAccess && FindRegion(info->si_addr, region)) {
    stop = trace::Stop::kOutOfBounds;
    snprintf(text, kMaxMessage, "a raw pointer reaches byte %lld of %s, which has %llu bytes",
             static_cast<long long>(region.at - region.start), region.name,
             static_cast<unsigned long long>(region.size));
  } else {
    snprintf(text, kMaxMessage, "%s", Cause(signal));
  }
  size_t size = strlen(text) + 1;
  for (int i = 0; i < count; i++, size += sizeof(int64_t)) {
    int64_t offset =
        reinterpret_cast<intptr_t>(frames[i]) - reinterpret_cast<intptr_t>(owners_anchor) - (i >= kFirstCaller);
    memcpy(text + size, &offset, sizeof offset);
  }
  trace::EmitText({trace::Kind::kSignal, static_cast<uint8_t>(stop)}, text, size);
  trace::Flush();
  // An abort or an alarm may come while the C library holds a lock, so the process cannot go on.
  if (signal == SIGALRM) _exit(EXIT_FAILURE);
  if (OnCore() && signal != SIGABRT) AbandonLaunch();
  ::signal(signal, SIG_DFL);
  raise(signal);
}

}  // namespace

void UseSignalStack(void* stack, size_t size) {
  stack_t description = {};
  description.ss_sp = stack;
  description.ss_size = size;
  sigaltstack(&description, nullptr);
}

__attribute__((constructor)) void InstallSignalHandlers() {
  // The first call loads the unwinder, which a handler must not do.
  void* frames[kMaxFrames];
  CallStack(frames);
  struct sigaction action = {};
  action.sa_sigaction = Handle;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  constexpr int kSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
  for (int signal : kSignals) sigaction(signal, &action, nullptr);
}

}  // namespace owners
