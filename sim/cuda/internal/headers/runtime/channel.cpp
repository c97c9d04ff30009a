// The pipe to the simulator.
#include "channel.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

namespace owners {
namespace {

constexpr int kToSimulator = 3, kFromSimulator = 4;

// The simulator reads and writes our memory, and prints through our streams, before it replies.
enum Command : uint64_t { kReply, kRead, kWrite, kPrint, kProtect };

pthread_mutex_t channel_mutex = PTHREAD_MUTEX_INITIALIZER;

template <class Function>
void Transfer(Function move, int descriptor, uint64_t address, uint64_t size) {
  while (size > 0) {
    const ssize_t moved = move(descriptor, reinterpret_cast<char*>(address), size < 1 << 30 ? size : 1 << 30);
    if (moved > 0) {
      address += moved, size -= moved;
    } else if (moved == 0 || errno != EINTR) {
      const bool bad_pointer = moved < 0 && errno == EFAULT;
      fflush(stdout);
      if (!bad_pointer) _exit(EXIT_FAILURE);  // The simulator has ended the run, and says why.
      fputs("a CUDA call was given host memory that the program does not have\n", stderr);
      abort();
    }
  }
}

void Print(FILE* stream, uint64_t size) {
  char buffer[4096];
  for (uint64_t part; size > 0; size -= part) {
    part = size < sizeof buffer ? size : sizeof buffer;
    Transfer(read, kFromSimulator, reinterpret_cast<uint64_t>(buffer), part);
    fwrite(buffer, 1, part, stream);
  }
}

}  // namespace

Reply Exchange(Request request, const uint64_t (&arguments)[kMaxArguments]) {
  struct {
    uint64_t request, arguments[kMaxArguments], stream, async, stack[kStackDepth];
  } sent = {};
  uint64_t got[9];
  sent.request = request;
  for (int i = 0; i < kMaxArguments; ++i) sent.arguments[i] = arguments[i];
  if (InStream::current != nullptr) sent.stream = reinterpret_cast<uint64_t>(InStream::current->handle), sent.async = 1;
  ReadStack(sent.stack);
  pthread_mutex_lock(&channel_mutex);
  Transfer(write, kToSimulator, reinterpret_cast<uint64_t>(&sent), sizeof sent);
  do {
    Transfer(read, kFromSimulator, reinterpret_cast<uint64_t>(got), sizeof got);
    if (got[0] == kRead) Transfer(write, kToSimulator, got[1], got[2]);
    if (got[0] == kWrite) Transfer(read, kFromSimulator, got[1], got[2]);
    if (got[0] == kPrint) Print(got[1] == STDOUT_FILENO ? stdout : stderr, got[2]);
    if (got[0] == kProtect) Protect(got[1], got[2], got[3]);
  } while (got[0] != kReply);
  pthread_mutex_unlock(&channel_mutex);
  return {Record(cudaError_t(got[1])), {got[2], got[3], got[4], got[5], got[6], got[7], got[8]}};
}

}  // namespace owners
