// Stands in for the clocks and random devices, so that a test makes the same inputs at both revisions.
// The program's own definitions take the place of those in the shared libraries.
#undef _FORTIFY_SOURCE
#include "repeatable.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <random>

namespace {

// Time starts on 1 January 2025, and each reading is a millisecond later, so that waiting for it ends.
constexpr int64_t kStartSeconds = 1735689600;
std::atomic<int64_t> readings, draws;
bool testsBegan = false;

std::chrono::milliseconds Now() { return std::chrono::milliseconds(kStartSeconds * 1000 + readings++); }

// Draw scrambles a counter, with the constants of SplitMix64.
uint64_t Draw() {
  uint64_t bits = ++draws * 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
  return bits ^ bits >> 31;
}

void Fill(void* data, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    const uint64_t bits = Draw();
    std::memcpy(static_cast<char*>(data) + at, &bits, size - at < sizeof bits ? size - at : sizeof bits);
  }
}

template <typename Function>
Function* Original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool IsRandomDevice(const char* path) {
  return std::strcmp(path, "/dev/urandom") == 0 || std::strcmp(path, "/dev/random") == 0;
}

// OpenRandomFile returns a descriptor of a nameless file of seeded bytes, beside the journal.
int OpenRandomFile() {
  constexpr int kBlocks = 256;
  char name[4096], block[64 * 1024];
  std::snprintf(name, sizeof name, "%s.XXXXXX", std::getenv("OWNERS_JOURNAL"));
  const int file = mkstemp(name);
  if (file < 0) return file;
  unlink(name);
  for (int i = 0; i < kBlocks; i++) {
    Fill(block, sizeof block);
    if (pwrite(file, block, sizeof block, i * sizeof block) < 0) break;
  }
  return file;
}

FILE* OpenStream(const char* original, const char* path, const char* mode) {
  return IsRandomDevice(path) ? fdopen(OpenRandomFile(), "r")
                              : Original<FILE*(const char*, const char*)>(original)(path, mode);
}

}  // namespace

void owners::unittest::BeginTests() { testsBegan = true; }

#ifdef __GLIBCXX__
std::random_device::result_type std::random_device::_M_getval() { return Draw(); }
#else
unsigned std::random_device::operator()() { return Draw(); }
#endif

std::chrono::system_clock::time_point std::chrono::system_clock::now() noexcept { return time_point(Now()); }
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept { return time_point(Now()); }

extern "C" {

time_t time(time_t* result) {
  const time_t seconds = Now().count() / 1000;
  return result ? *result = seconds : seconds;
}

clock_t clock() { return (Now().count() - kStartSeconds * 1000) * (CLOCKS_PER_SEC / 1000); }

int gettimeofday(timeval* result, void*) {
  const int64_t now = Now().count();
  result->tv_sec = now / 1000;
  result->tv_usec = now % 1000 * 1000;
  return 0;
}

int clock_gettime(clockid_t id, timespec* result) {
  if (!testsBegan) return Original<int(clockid_t, timespec*)>("clock_gettime")(id, result);
  const int64_t now = Now().count();
  result->tv_sec = now / 1000;
  result->tv_nsec = now % 1000 * 1000000;
  return 0;
}

ssize_t getrandom(void* data, size_t size, unsigned) { return Fill(data, size), size; }
int getentropy(void* data, size_t size) { return Fill(data, size), 0; }
uint32_t arc4random() { return Draw(); }

FILE* fopen(const char* path, const char* mode) { return OpenStream("fopen", path, mode); }
#ifdef __GLIBC__
FILE* fopen64(const char* path, const char* mode) { return OpenStream("fopen64", path, mode); }
#endif

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int mode = va_arg(rest, int);
  va_end(rest);
  return IsRandomDevice(path) ? OpenRandomFile() : openat(AT_FDCWD, path, flags, mode);
}

}  // extern "C"
