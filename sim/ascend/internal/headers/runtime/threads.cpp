// Runs the threads of a SIMT block one at a time, in order, each until it ends or waits. A thread keeps a stack to
// itself only while it waits.

// The checked longjmp refuses to go from one stack to another, and macOS hides ucontext.
#undef _FORTIFY_SOURCE
#ifdef __APPLE__
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#endif

#include "threads.h"

#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "cores.h"
#include "owners/core/system.h"

namespace owners::simt {
namespace {

constexpr size_t kStackBytes = 256 << 10, kPageBytes = 64 << 10;

struct Indices {
  dim3 thread, threads, block, blocks;
};
Indices& indices = *reinterpret_cast<Indices*>(MapMemory(kPageBytes, false));
bool indicesReadable = false;

struct Fiber {
  uint8_t* stack;
  jmp_buf resume;
  bool started;
};
Fiber fibers[kMaxThreads];
// A stack of the fibers that no thread holds, and how many have been used at all.
Fiber* idle[kMaxThreads];
uint32_t idleCount = 0, fiberCount = 0;

struct Thread {
  enum State : uint8_t { kReady, kAtWarpCall, kAtBarrier, kEnded } state = kReady;
  Fiber* fiber = nullptr;
  Site site = Site::Nowhere();
  uint64_t value = 0;
};
Thread threads[kMaxThreads];
uint32_t threadCount = 0;
WarpValues exchanged;

void (*body)(void*);
void* bodyContext;
jmp_buf scheduler;

void Suspend(Thread::State state) {
  raw::SwitchThread();
  Thread& thread = threads[runningThread];
  thread.state = state;
  if (_setjmp(thread.fiber->resume) == 0) _longjmp(scheduler, 1);
}

void RunFiber() {
  for (;;) {
    body(bodyContext);
    Suspend(Thread::kEnded);
  }
}

[[noreturn]] void Enter(Fiber& fiber) {
  if (fiber.started) _longjmp(fiber.resume, 1);
  if (fiber.stack == nullptr) {
    fiber.stack = MapMemory(kPageBytes + kStackBytes, false) + kPageBytes;
    mprotect(fiber.stack, kStackBytes, PROT_READ | PROT_WRITE);
  }
  fiber.started = true;
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = fiber.stack;
  context.uc_stack.ss_size = kStackBytes;
  context.uc_link = nullptr;
  makecontext(&context, RunFiber, 0);
  setcontext(&context);
  __builtin_trap();
}

dim3 Coordinates(uint32_t index, dim3 size) {
  return {index % size.x, index / size.x % size.y, index / size.x / size.y};
}

__attribute__((noinline)) void SwitchTo(Fiber& fiber) {
  if (_setjmp(scheduler) == 0) Enter(fiber);
}

void Resume(uint32_t index) {
  Thread& thread = threads[index];
  if (thread.fiber == nullptr) thread.fiber = idleCount > 0 ? idle[--idleCount] : &fibers[fiberCount++];
  indices.thread = Coordinates(index, indices.threads);
  runningThread = index;
  SwitchTo(*thread.fiber);
  runningThread = -1;
  if (thread.state == Thread::kEnded) idle[idleCount++] = thread.fiber;
}

// RunWarp goes on until each lane has ended or is at a barrier. Lanes that wait at different calls have taken different
// branches. Those on the earliest line go first, so that they can catch up with the others.
void RunWarp(uint32_t first, uint32_t count) {
  for (Thread* const lanes = threads + first;;) {
    const Thread* earliest = nullptr;
    for (uint32_t lane = 0; lane < count; lane++) {
      if (lanes[lane].state == Thread::kReady) Resume(first + lane);
      if (lanes[lane].state != Thread::kAtWarpCall) continue;
      if (earliest == nullptr || lanes[lane].site.Line() < earliest->site.Line()) earliest = &lanes[lane];
    }
    if (earliest == nullptr) return;
    NoteWarpCall(first / warpSize);
    exchanged.active = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
      if (lanes[lane].state != Thread::kAtWarpCall || !(lanes[lane].site == earliest->site)) continue;
      exchanged.active |= 1u << lane;
      exchanged.values[lane] = lanes[lane].value;
      lanes[lane].state = Thread::kReady;
    }
  }
}

// LiftBarrier returns false once every thread has ended.
bool LiftBarrier() {
  const Thread *waiting = nullptr, *ended = nullptr;
  for (Thread* thread = threads; thread < threads + threadCount; thread++) {
    const Thread*& first = thread->state == Thread::kEnded ? ended : waiting;
    if (first == nullptr) first = thread;
    if (thread->state == Thread::kAtBarrier) thread->state = Thread::kReady;
  }
  if (waiting != nullptr && ended != nullptr) {
    Error(Rule::kBarrierDivergence, waiting->site,
          "thread %u waits at this barrier, but thread %u has ended without it",
          static_cast<uint32_t>(waiting - threads), static_cast<uint32_t>(ended - threads));
  }
  return waiting != nullptr;
}

Thread& Caller(const char* name, Site site) {
  if (!InThread()) Unsupported(name, site);
  threads[runningThread].site = site;
  return threads[runningThread];
}

}  // namespace

int32_t runningThread = -1;

void EndThreads() {
  if (!InThread()) return;
  runningThread = -1;
  EndPhase();
  for (idleCount = 0; fiberCount > 0;) fibers[--fiberCount].started = false;
}

void BeginThreads() {
  if (indicesReadable) mprotect(&indices, kPageBytes, PROT_NONE);
  indicesReadable = false;
}

bool IsBuiltInIndex(const void* pointer) { return pointer >= &indices && pointer < &indices + 1; }

void RunThreads(dim3 size, dim3 grid, void (*function)(void*), void* context, Site site) {
  if (!OnAscend950()) Fatal(Rule::kBuild, site, "SIMT threads need ascend950");
  if (InThread()) Fatal(Rule::kBuild, site, "a SIMT thread cannot start more threads");
  const __uint128_t count = __uint128_t{size.x} * size.y * size.z;
  if (count > kMaxThreads) {
    Fatal(Rule::kCrash, site, "a thread block has at most %u threads, not %u x %u x %u", kMaxThreads, size.x, size.y,
          size.z);
  }
  raw::Settle();
  ReportLoadedScalars();
  if (!indicesReadable) indicesReadable = mprotect(&indices, kPageBytes, PROT_READ | PROT_WRITE) == 0;
  if (grid.x == 0) grid = VectorCores();
  indices = {{}, size, Coordinates(CurrentCore(), grid), grid};
  body = function;
  bodyContext = context;
  threadCount = count;
  for (uint32_t i = 0; i < threadCount; i++) threads[i] = {};
  do {
    for (uint32_t first = 0; first < threadCount; first += warpSize) RunWarp(first, Min(warpSize, threadCount - first));
    EndPhase();
  } while (LiftBarrier());
}

void SyncThreads(Site site) {
  Caller("a thread barrier outside asc_vf_call", site);
  Suspend(Thread::kAtBarrier);
}

const WarpValues& Exchange(uint64_t value, Site site) {
  Caller("a warp call outside asc_vf_call", site).value = value;
  Suspend(Thread::kAtWarpCall);
  return exchanged;
}

uint32_t Lane() { return static_cast<uint32_t>(runningThread) % warpSize; }

bool BeginAtomic(const char* name, const void* pointer, uint32_t size, Site site) {
  return raw::Record(raw::Kind::kAtomic, pointer, size, name, site);
}

}  // namespace owners::simt

const dim3 &threadIdx = owners::simt::indices.thread, &blockDim = owners::simt::indices.threads,
           &blockIdx = owners::simt::indices.block, &gridDim = owners::simt::indices.blocks;
