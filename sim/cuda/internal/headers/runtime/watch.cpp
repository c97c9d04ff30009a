// Catches the host when it touches pinned or managed memory that a stream is still using.
#include <signal.h>
#include <sys/mman.h>
#include <unwind.h>
#ifdef __linux__
#include <link.h>
#endif

#include "channel.h"

namespace owners {
namespace {

// These are the signals for a protected page on Linux and on macOS.
struct sigaction program_segv, program_bus;

void HandleFault(int signal, siginfo_t* info, void*) {
  // The access is repeated on return, by when the simulator has had its page opened.
  if (info->si_code > 0 && Ask(kHostFault, info->si_addr).values[0] != 0) return;
  sigaction(signal, signal == SIGSEGV ? &program_segv : &program_bus, nullptr);
  if (info->si_code <= 0) raise(signal);
}

void CatchFaults(int signal, struct sigaction* programs) {
  struct sigaction ours = {}, old;
  ours.sa_sigaction = HandleFault;
  ours.sa_flags = SA_SIGINFO;
  if (sigaction(signal, &ours, &old) == 0 && old.sa_sigaction != HandleFault) *programs = old;
}

uintptr_t LoadAddress() {
  uintptr_t address = 0;
#ifdef __linux__
  // The executable comes first.
  dl_iterate_phdr([](dl_phdr_info* file, size_t, void* out) { return *static_cast<uintptr_t*>(out) = file->dlpi_addr, 1; },
                  &address);
#endif
  return address;
}

}  // namespace

void Protect(uint64_t address, uint64_t size, uint64_t protection) {
  // The order is that of package stream's protections.
  const int allowed[] = {PROT_READ | PROT_WRITE, PROT_READ, PROT_NONE};
  CatchFaults(SIGSEGV, &program_segv);
  CatchFaults(SIGBUS, &program_bus);
  mprotect(reinterpret_cast<void*>(address), size, allowed[protection]);
}

void ReadStack(uint64_t* addresses) {
  static const uintptr_t loaded_at = LoadAddress();
  struct Rest {
    uint64_t *next, *end;
  } rest = {addresses, addresses + kStackDepth};
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        Rest& rest = *static_cast<Rest*>(data);
        int interrupted;
        const uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
        // A return address is that of the instruction after the call, which may be of the next line.
        *rest.next++ = address - loaded_at - !interrupted;
        return rest.next < rest.end ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      &rest);
}

}  // namespace owners
