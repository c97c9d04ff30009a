// Runs the cores of a launch one at a time, always in the same order.
#include "cores.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "owners/core/system.h"
#include "threads.h"

__thread int64_t block_idx, block_num;

namespace owners {
namespace {

constexpr size_t kStackBytes = 64 << 20;
constexpr uint32_t kMaxBlocks = 65535;

// Each block has room for this many cores, which take their turns in the order vector, cube, vector.
constexpr uint32_t kCoresOfABlock = 3;

struct Core {
  enum State { kNew, kWaiting, kDone } state;
  uint32_t block, subBlock;
  bool cube;
  pthread_t thread;
  pthread_cond_t turn;
  bool (*ready)(const void*);
  const void* context;
  sigjmp_buf* exit;
};

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t schedulerTurn = PTHREAD_COND_INITIALIZER;
Core* running = nullptr;
// The core that has, or last had, the turn.
const Core* latest = nullptr;
__thread Core* self = nullptr;

LaunchConfig launch;
void (*body)(void*);
void* bodyContext;
bool abandoned, deadlocked;
uint8_t* systemWorkspace = nullptr;

// The run stops itself a little before Go would kill it, so that it can say where it was.
timespec deadline;

__attribute__((constructor)) void SetDeadline() {
  const char* limit = getenv("OWNERS_TIME_LIMIT_MS");
  if (!limit) return;
  clock_gettime(CLOCK_REALTIME, &deadline);
  long long nanoseconds = deadline.tv_nsec + atoll(limit) * 1000000;
  deadline.tv_sec += nanoseconds / 1000000000;
  deadline.tv_nsec = nanoseconds % 1000000000;
}

bool Exists(const Core& core) { return core.cube ? HasCubeCores() : core.subBlock < VectorCoresPerBlock(); }

// The kernel declares its type as it runs, so the first core may be of a kind that the launch turns out not to have.
void SetKernelType(KernelMetaType type) {
  if (!launch.followKernelType || !self || self->block != 0 || self->subBlock != 0) return;
  launch.type = type;
  if (!Exists(*self)) siglongjmp(*self->exit, 1);
}

void HandBack() {
  pthread_mutex_lock(&mutex);
  running = nullptr;
  pthread_cond_signal(&schedulerTurn);
  while (self->state == Core::kWaiting && running != self) pthread_cond_wait(&self->turn, &mutex);
  pthread_mutex_unlock(&mutex);
}

void* RunCore(void* core) {
  char signalStack[1 << 17];
  UseSignalStack(signalStack, sizeof signalStack);
  sigjmp_buf exit;
  if (sigsetjmp(exit, 1) == 0) {
    self = static_cast<Core*>(core);
    self->exit = &exit;
    block_idx = self->block;
    block_num = launch.blocks;
    ForThisCore(body)(bodyContext);
    EndQueues();
    EndFlags();
    if (self->cube) EndCubeCore();
  }
  raw::Settle();
  simt::EndThreads();
  ReportLoadedScalars();
  self->state = Core::kDone;
  HandBack();
  return nullptr;
}

void Start(Core& core) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_cond_init(&core.turn, nullptr);
  if (int error = pthread_create(&core.thread, &attributes, RunCore, &core)) {
    fprintf(stderr, "cannot start simulated core %u: %s\n", CurrentCore(), strerror(error));
    abort();
  }
  pthread_attr_destroy(&attributes);
}

// Run gives a core its turn, which lasts until it ends or waits.
void Run(Core& core) {
  pthread_mutex_lock(&mutex);
  latest = running = &core;
  TraceCore(core.cube, CurrentCore());
  EnterLocalMemory();
  if (core.state == Core::kNew) {
    Start(core);
  } else {
    pthread_cond_signal(&core.turn);
  }
  for (bool timed = deadline.tv_sec != 0; running;) {
    if (!timed) {
      pthread_cond_wait(&schedulerTurn, &mutex);
    } else if (pthread_cond_timedwait(&schedulerTurn, &mutex, &deadline) == ETIMEDOUT && running) {
      pthread_kill(core.thread, SIGALRM);
      timed = false;
    }
  }
  pthread_mutex_unlock(&mutex);
  if (core.state == Core::kWaiting) return LeaveLocalMemory();
  pthread_join(core.thread, nullptr);
  pthread_cond_destroy(&core.turn);
}

// RunBlock gives a turn to each core of a block that can go on, and returns whether there was one.
bool RunBlock(uint32_t block, Core* cores) {
  bool ran = false, ended = true;
  for (uint32_t i = 0; i < kCoresOfABlock && !abandoned; i++) {
    Core& core = cores[i];
    core.block = block;
    core.subBlock = i / 2;
    core.cube = i == 1;
    if (core.state == Core::kWaiting ? core.ready(core.context) : core.state == Core::kNew && Exists(core)) {
      Run(core);
      ran = true;
    }
    ended &= core.state != Core::kWaiting;
  }
  if (ran && ended) FreeLocalMemory(block);
  return ran;
}

void Schedule() {
  const uint32_t count = launch.blocks * kCoresOfABlock;
  Core* cores = static_cast<Core*>(calloc(count, sizeof(Core)));
  for (bool progress = true; progress && !abandoned;) {
    progress = false;
    for (uint32_t block = 0; block < launch.blocks; block++) {
      progress |= RunBlock(block, cores + block * kCoresOfABlock);
    }
  }
  // A core that still waits is woken to give up.
  deadlocked = !abandoned;
  for (Core* core = cores; core < cores + count; core++) {
    if (core->state != Core::kWaiting) continue;
    abandoned = true;
    Run(*core);
  }
  for (uint32_t block = 0; block < launch.blocks; block++) FreeLocalMemory(block);
  FreeScalarBuffers();
  latest = nullptr;
  free(cores);
}

}  // namespace

Chip CurrentChip() {
  static const char* name = getenv("OWNERS_CHIP");
  static const Chip chip = name && strcmp(name, "ascend910b") == 0 ? Chip::kAscend910B : Chip::kAscend950;
  return chip;
}

const LaunchConfig& CurrentLaunch() { return launch; }
void KeepKernelType() { launch.followKernelType = false; }
// Unit tests launch vector kernels in the mixed mode too. Those have no build for cube cores.
bool HasCubeCores() { return HasCube(launch.type) && HasCubeBuild(); }
uint32_t VectorCoresPerBlock() {
  return launch.type == KERNEL_TYPE_MIX_AIC_1_2 ? 2 : launch.type == KERNEL_TYPE_MIX_AIC_1_1 || !HasCube(launch.type);
}
uint32_t VectorCores() { return launch.blocks * VectorCoresPerBlock(); }
uint32_t CurrentBlock() { return latest ? latest->block : 0; }
uint32_t CurrentSubBlock() { return latest ? latest->subBlock : 0; }
uint32_t CurrentCore() {
  return OnCubeCore() ? CurrentBlock() : CurrentBlock() * VectorCoresPerBlock() + CurrentSubBlock();
}
bool OnCubeCore() { return latest && latest->cube; }
AsCubeCore::AsCubeCore() : was_(self->cube) { self->cube = true; }
AsCubeCore::~AsCubeCore() { self->cube = was_; }
bool OnCore() { return self != nullptr; }

void TraceCore(bool cube, uint32_t number) {
  const uint32_t block = cube || number == 0 ? number : number / VectorCoresPerBlock();
  trace::Emit({trace::Kind::kCore, cube, 0, 0, cube ? 2 * launch.blocks + number : number, 0, 0, block});
}

void AbandonLaunch() {
  trace::Flush();
  if (!self) exit(EXIT_FAILURE);
  abandoned = true;
  siglongjmp(*self->exit, 1);
}

void Await(bool (*ready)(const void*), const void* context, const char* what, Site site) {
  if (ready(context)) return;
  raw::Settle();
  self->state = Core::kWaiting;
  self->ready = ready;
  self->context = context;
  HandBack();
  if (!abandoned) return;
  if (deadlocked) {
    Fatal(Rule::kDeadlock, site, "%s waits for ever on %score %u: every other core has ended or is waiting too", what,
          self->cube ? "cube " : "", CurrentCore());
  }
  AbandonLaunch();
}

bool Launch(const LaunchConfig& config, void (*function)(void*), void* context, Site site) {
  InstallSignalHandlers();
  launch = config;
  body = function;
  bodyContext = context;
  abandoned = false;
  if (launch.type == KERNEL_TYPE_MAX) launch.type = UsesCubeUnit() ? KERNEL_TYPE_MIX_AIC_1_2 : KERNEL_TYPE_AIV_ONLY;
  systemWorkspace = nullptr;
  trace::Emit({trace::Kind::kLaunch, 0, 0, 0, trace::Label("", site)});
  trace::Flush();
  if (config.blocks == 0 || config.blocks > kMaxBlocks) {
    Error(Rule::kCrash, site, "a launch takes from 1 to %u blocks, not %u", kMaxBlocks, config.blocks);
    abandoned = true;
  } else {
    if (VectorCores() == 0 && !HasCubeCores()) launch.type = KERNEL_TYPE_AIV_ONLY;
    BeginLocalMemory();
    BeginGlobalMemory();
    BeginCrossCore();
    BeginCrossCoreFlags();
    BeginPolls();
    simt::BeginThreads();
    Schedule();
    EndCrossCoreFlags(!abandoned);
    EndGlobalMemory(!abandoned);
  }
  trace::Emit({trace::Kind::kLaunchEnd, !abandoned});
  trace::Flush();
  return !abandoned;
}

void SetSystemWorkspace(uint8_t* workspace) { systemWorkspace = MarkScratch(workspace); }

uint8_t* SystemWorkspace(Site site) {
  if (!systemWorkspace)
    SetSystemWorkspace(AllocateGlobal(AscendC::RESERVED_WORKSPACE, "the system workspace", site)->data);
  return systemWorkspace;
}

}  // namespace owners

void owners_declare_cube_kernel(KernelMetaType type) { owners::SetKernelType(type); }
void owners_declare_vector_kernel(KernelMetaType type) { owners::SetKernelType(type); }
void owners_mark_vector_kernel() { owners::SetKernelType(KERNEL_TYPE_AIV_ONLY); }
