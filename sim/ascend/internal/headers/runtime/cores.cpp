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

struct Core {
  enum State { kNew, kWaiting, kDone } state;
  uint32_t index;
  pthread_t thread;
  pthread_cond_t turn;
  bool (*ready)(const void*);
  const void* context;
  sigjmp_buf* exit;
  void* savedUB;
};

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t schedulerTurn = PTHREAD_COND_INITIALIZER;
Core* running = nullptr;
__thread Core* self = nullptr;

LaunchConfig launch;
void (*body)(void*);
void* bodyContext;
bool abandoned, deadlocked, hasCubeCores;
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
    block_idx = self->index / launch.vectorCoresPerBlock;
    block_num = launch.blocks;
    body(bodyContext);
    EndQueues();
    EndFlags();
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
    fprintf(stderr, "cannot start simulated core %u: %s\n", core.index, strerror(error));
    abort();
  }
  pthread_attr_destroy(&attributes);
}

// Run gives a core its turn, which lasts until it ends or waits.
void Run(Core& core) {
  trace::Emit({trace::Kind::kCore, 0, 0, 0, core.index});
  pthread_mutex_lock(&mutex);
  running = &core;
  if (core.state == Core::kNew) {
    FreshUB();
    Start(core);
  } else {
    RestoreUB(core.savedUB);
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
  if (core.state == Core::kWaiting) {
    core.savedUB = SaveUB();
    return;
  }
  pthread_join(core.thread, nullptr);
  pthread_cond_destroy(&core.turn);
}

void Schedule(Core* cores) {
  for (bool progress = true; progress && !abandoned;) {
    progress = false;
    for (uint32_t i = 0; i < VectorCores() && !abandoned; i++) {
      Core& core = cores[i];
      core.index = i;
      if (core.state == Core::kDone || (core.state == Core::kWaiting && !core.ready(core.context))) continue;
      Run(core);
      progress = true;
    }
  }
  // A core that still waits is woken to give up.
  deadlocked = !abandoned;
  for (uint32_t i = 0; i < VectorCores(); i++) {
    if (cores[i].state != Core::kWaiting) continue;
    abandoned = true;
    Run(cores[i]);
  }
}

}  // namespace

Chip CurrentChip() {
  static const char* name = getenv("OWNERS_CHIP");
  static const Chip chip = name && strcmp(name, "ascend910b") == 0 ? Chip::kAscend910B : Chip::kAscend950;
  return chip;
}

const LaunchConfig& CurrentLaunch() { return launch; }
uint32_t CurrentCore() { return self ? self->index : 0; }
uint32_t VectorCores() { return launch.blocks * launch.vectorCoresPerBlock; }
bool HasCubeCores() { return hasCubeCores; }
bool OnCore() { return self != nullptr; }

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
    Fatal(Rule::kDeadlock, site, "%s waits for ever on core %u: every other core has ended or is waiting too", what,
          self->index);
  }
  AbandonLaunch();
}

bool Launch(const LaunchConfig& config, void (*function)(void*), void* context, Site site) {
  InstallSignalHandlers();
  launch = config;
  body = function;
  bodyContext = context;
  abandoned = false;
  // Unit tests run vector kernels in the mixed mode too, which is their default.
  hasCubeCores = config.followKernelType && config.vectorCoresPerBlock > 1;
  systemWorkspace = nullptr;
  trace::Emit({trace::Kind::kLaunch, 0, 0, 0, trace::Label("", site)});
  trace::Flush();
  if (config.blocks == 0 || config.blocks > kMaxBlocks) {
    Error(Rule::kCrash, site, "a launch takes from 1 to %u blocks, not %u", kMaxBlocks, config.blocks);
    abandoned = true;
  } else {
    BeginLocalMemory();
    BeginGlobalMemory();
    BeginCrossCore();
    BeginPolls();
    simt::BeginThreads();
    // The kernel may yet ask for two cores to a block.
    Core* cores = static_cast<Core*>(calloc(VectorCores() * 2, sizeof(Core)));
    Schedule(cores);
    free(cores);
    const bool allDefined = EndGlobalMemory(!abandoned);
    if (!allDefined && hasCubeCores && config.hasAllAllocations) {
      trace::Emit({trace::Kind::kUnsupported, 0, 0, 0, trace::Label("the cube cores' share of its outputs", site)});
      abandoned = true;
    }
  }
  trace::Emit({trace::Kind::kLaunchEnd, !abandoned});
  trace::Flush();
  return !abandoned;
}

void DeclareKernelType(KernelMetaType type, Site site) {
  if (!launch.followKernelType || CurrentCore() != 0) return;
  if (type == KERNEL_TYPE_AIC_ONLY || type == KERNEL_TYPE_MIX_AIC_1_0)
    Unsupported("a kernel for cube cores alone", site);
  launch.vectorCoresPerBlock = type == KERNEL_TYPE_MIX_AIC_1_2 ? 2 : 1;
  if (type == KERNEL_TYPE_MIX_AIC_1_1 || type == KERNEL_TYPE_MIX_AIC_1_2) {
    hasCubeCores = true;
    Note("the kernel asks for cube cores too; only its vector cores ran");
  }
}

void SetSystemWorkspace(uint8_t* workspace) { systemWorkspace = MarkScratch(workspace); }

uint8_t* SystemWorkspace(Site site) {
  if (!systemWorkspace)
    SetSystemWorkspace(AllocateGlobal(AscendC::RESERVED_WORKSPACE, "the system workspace", site)->data);
  return systemWorkspace;
}

}  // namespace owners
