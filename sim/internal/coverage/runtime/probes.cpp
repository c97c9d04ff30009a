// Puts a breakpoint on each address that Go lists, and records the first hit of each in a shared file.
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))

#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

extern "C" {
int __real_sigaction(int, const struct sigaction*, struct sigaction*);
sighandler_t __real_signal(int, sighandler_t);
int __real_sigprocmask(int, const sigset_t*, sigset_t*);
int __real_pthread_sigmask(int, const sigset_t*, sigset_t*);
}

namespace {

#ifdef __x86_64__
using Code = uint8_t;
constexpr Code kBreakpoint = 0xcc;  // int3, which traps after itself.
constexpr int kTrapsAfter = 1;
auto& ProgramCounter(void* context) { return static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]; }
#else
using Code = uint32_t;
constexpr Code kBreakpoint = 0xd4200000;  // brk #0
constexpr int kTrapsAfter = 0;
auto& ProgramCounter(void* context) { return static_cast<ucontext_t*>(context)->uc_mcontext.pc; }
#endif

// The addresses are sorted, and are those of the executable's file.
const uint64_t* addresses;
size_t count;
uintptr_t loadedAt;
Code* originals;
uint8_t* hits;
bool armed;
// What the program wants done with a SIGTRAP that is none of ours.
struct sigaction programAction;

void Write(size_t probe, Code code) {
  Code* at = reinterpret_cast<Code*>(loadedAt + addresses[probe]);
  *at = code;
  __builtin___clear_cache(reinterpret_cast<char*>(at), reinterpret_cast<char*>(at + 1));
}

int CompareAddresses(const void* a, const void* b) {
  uint64_t left = *static_cast<const uint64_t*>(a), right = *static_cast<const uint64_t*>(b);
  return (left > right) - (left < right);
}

void HandleTrap(int, siginfo_t* info, void* context) {
  uint64_t address = ProgramCounter(context) - kTrapsAfter - loadedAt;
  auto* found = static_cast<const uint64_t*>(bsearch(&address, addresses, count, sizeof address, CompareAddresses));
  if (found && info->si_code > 0 && originals[found - addresses] != kBreakpoint) {
    hits[found - addresses] = 1;
    Write(found - addresses, originals[found - addresses]);
    ProgramCounter(context) -= kTrapsAfter;
    return;
  }
  // The signal is the program's own, so it gets SIGTRAP back, and the record ends here.
  armed = false;
  for (size_t probe = 0; probe < count; probe++) Write(probe, originals[probe]);
  __real_sigaction(SIGTRAP, &programAction, nullptr);
  raise(SIGTRAP);
}

// Returns a new file of count bytes as memory, or null.
uint8_t* MapRecord(const char* path) {
  int file = open(path, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (file < 0) return nullptr;
  void* record = MAP_FAILED;
  if (posix_fallocate(file, 0, count) == 0) record = mmap(nullptr, count, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return record == MAP_FAILED ? nullptr : static_cast<uint8_t*>(record);
}

bool MapAddresses(const char* path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  size_t size = lseek(file, 0, SEEK_END);
  void* list = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  addresses = static_cast<const uint64_t*>(list);
  count = size / sizeof *addresses;
  return list != MAP_FAILED;
}

bool MakeCodeWritable() {
  dl_iterate_phdr([](dl_phdr_info* executable, size_t, void*) { return loadedAt = executable->dlpi_addr, 1; }, nullptr);
  uintptr_t start = (loadedAt + addresses[0]) & -sysconf(_SC_PAGESIZE);
  uintptr_t end = loadedAt + addresses[count - 1] + sizeof(Code);
  return mprotect(reinterpret_cast<void*>(start), end - start, PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
}

// It runs before the program's own constructors, which have lines too. If it fails there is no record.
__attribute__((constructor(101))) void Arm() {
  const char *list = getenv("OWNERS_PROBES"), *record = getenv("OWNERS_PROBE_RECORD");
  if (!list || !record || !MapAddresses(list) || !MakeCodeWritable()) return;
  originals = static_cast<Code*>(calloc(count, sizeof(Code)));
  if (!originals || !(hits = MapRecord(record))) return;
  // A program that starts itself again must not empty the record.
  unsetenv("OWNERS_PROBES");
  struct sigaction action = {};
  action.sa_sigaction = HandleTrap;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;  // A fiber's stack may have no room for a signal.
  sigfillset(&action.sa_mask);
  __real_sigaction(SIGTRAP, &action, &programAction);
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGTRAP);
  __real_sigprocmask(SIG_UNBLOCK, &trap, nullptr);
  for (size_t probe = 0; probe < count; probe++) {
    originals[probe] = *reinterpret_cast<Code*>(loadedAt + addresses[probe]);
    Write(probe, kBreakpoint);
  }
  armed = true;
}

// A breakpoint kills a thread that blocks SIGTRAP.
const sigset_t* WithoutTrap(const sigset_t* mask, sigset_t& copy) {
  if (!mask || !armed) return mask;
  copy = *mask;
  sigdelset(&copy, SIGTRAP);
  return &copy;
}

}  // namespace

extern "C" {

void owners_coverage_record(const char* path) {
  if (!armed) return;
  uint8_t* record = MapRecord(path);
  // With no file of its own, a child must still leave its parent's alone.
  if (!record) record = static_cast<uint8_t*>(malloc(count));
  hits = static_cast<uint8_t*>(memcpy(record, hits, count));
}

int __wrap_sigaction(int signal, const struct sigaction* action, struct sigaction* old) {
  if (!armed || (!action && signal != SIGTRAP)) return __real_sigaction(signal, action, old);
  struct sigaction wanted = action ? *action : programAction;
  if (signal != SIGTRAP) {
    sigdelset(&wanted.sa_mask, SIGTRAP);
    return __real_sigaction(signal, &wanted, old);
  }
  if (old) *old = programAction;
  programAction = wanted;
  return 0;
}

sighandler_t __wrap_signal(int signal, sighandler_t handler) {
  if (!armed || signal != SIGTRAP) return __real_signal(signal, handler);
  sighandler_t old = programAction.sa_handler;
  programAction = {};
  programAction.sa_handler = handler;
  return old;
}

int __wrap_sigprocmask(int how, const sigset_t* mask, sigset_t* old) {
  sigset_t copy;
  return __real_sigprocmask(how, WithoutTrap(mask, copy), old);
}

int __wrap_pthread_sigmask(int how, const sigset_t* mask, sigset_t* old) {
  sigset_t copy;
  return __real_pthread_sigmask(how, WithoutTrap(mask, copy), old);
}

}  // extern "C"

#else

extern "C" void owners_coverage_record(const char*) {}

#endif
