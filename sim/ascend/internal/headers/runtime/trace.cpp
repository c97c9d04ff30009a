// Writes the trace to descriptor 3.
#include "trace.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cores.h"
#include "raw.h"

namespace owners::trace {
namespace {

constexpr int kDescriptor = 3;

char buffer[1 << 16];
size_t used = 0;
// The latest record, if it is an access of one run that the next may extend.
Record openRun;
bool hasOpenRun = false;

void WriteOut() {
  for (size_t done = 0; done < used;) {
    ssize_t written = write(kDescriptor, buffer + done, used - done);
    // With nobody to judge the trace, going on would look like a clean run.
    if (written < 0 && errno != EINTR) _exit(EXIT_FAILURE);
    if (written > 0) done += written;
  }
  used = 0;
}

void Append(const void* bytes, size_t size) {
  if (used + size > sizeof buffer) WriteOut();
  memcpy(buffer + used, bytes, size);
  used += size;
}

void CloseRun() {
  if (hasOpenRun) Append(&openRun, sizeof openRun);
  hasOpenRun = false;
}

struct Entry {
  const char* name;
  Site site;
  uint32_t id;
  // One bit for each rule and level that has had its message.
  uint32_t reported;
  Entry* next;
};

Entry* labels[1 << 12];
uint32_t labelCount = 0;

Entry& Find(const char* name, Site site) {
  Entry*& bucket =
      labels[(site.Line() * 31u + (reinterpret_cast<uintptr_t>(name) >> 2)) % (sizeof labels / sizeof *labels)];
  for (Entry* entry = bucket; entry; entry = entry->next) {
    if (entry->name == name && entry->site == site) return *entry;
  }
  Entry* entry = bucket = new Entry{name, site, ++labelCount, 0, bucket};
  char text[kMaxText];
  size_t size = snprintf(text, sizeof text, "%s%c%s", name, 0, site.File());
  EmitText({Kind::kLabel, 0, 0, 0, entry->id, site.Line()}, text, size);
  return *entry;
}

void Report(Rule rule, bool warning, const char* subject, Site site, uint32_t related, const char* format,
            va_list arguments) {
  Entry& entry = Find(subject, site);
  Record record = {Kind::kFault, static_cast<uint8_t>(rule), warning, 0, entry.id, 0, 0, related};
  uint32_t bit = 1u << (static_cast<int>(rule) * 2 + warning);
  if (entry.reported & bit) return Emit(record);
  entry.reported |= bit;
  char text[kMaxText];
  EmitText(record, text, vsnprintf(text, sizeof text, format, arguments));
  Flush();
}

}  // namespace

void Emit(const Record& record) {
  // What the kernel's own C++ has done so far comes before whatever orders it.
  if (record.kind == Kind::kRelease || record.kind == Kind::kAcquire || record.kind == Kind::kBarrier) raw::Settle();
  bool run = record.kind == Kind::kAccess && record.blocks == 1 && record.repeats == 1;
  if (run && hasOpenRun && record.id == openRun.id && record.a == openRun.a && record.b == openRun.b &&
      record.c == openRun.c && record.offset == openRun.offset + static_cast<int64_t>(openRun.size)) {
    openRun.size += record.size;
    return;
  }
  CloseRun();
  if (!run) return Append(&record, sizeof record);
  openRun = record;
  hasOpenRun = true;
}

void EmitText(Record record, const char* text, size_t size) {
  record.size = size < kMaxText ? size : kMaxText - 1;
  Emit(record);
  Append(text, record.size);
}

void Flush() {
  CloseRun();
  WriteOut();
}

uint32_t Label(const char* name, Site site) { return Find(name, site).id; }

#define OWNERS_REPORT(rule, warning, subject, related)                     \
  va_list arguments;                                                       \
  va_start(arguments, format);                                             \
  trace::Report(rule, warning, subject, site, related, format, arguments); \
  va_end(arguments)

void Fault(Rule rule, bool warning, Site site, uint32_t related, const char* format, ...) {
  OWNERS_REPORT(rule, warning, "", related);
}

void ErrorIn(Rule rule, const char* subject, Site site, uint32_t related, const char* format, ...) {
  OWNERS_REPORT(rule, false, subject, related);
}

}  // namespace owners::trace

namespace owners {

void Error(Rule rule, Site site, const char* format, ...) { OWNERS_REPORT(rule, false, "", 0); }
void Warning(Rule rule, Site site, const char* format, ...) { OWNERS_REPORT(rule, true, "", 0); }

void Fatal(Rule rule, Site site, const char* format, ...) {
  OWNERS_REPORT(rule, false, "", 0);
  AbandonLaunch();
}

void Unsupported(const char* name, Site site) {
  trace::Emit({trace::Kind::kUnsupported, 0, 0, 0, trace::Label(strdup(name), site)});
  AbandonLaunch();
}

void Note(const char* format, ...) {
  char text[trace::kMaxText];
  va_list arguments;
  va_start(arguments, format);
  trace::EmitText({trace::Kind::kNote}, text, vsnprintf(text, sizeof text, format, arguments));
  va_end(arguments);
  trace::Flush();
}

// What a kernel printed must not be lost in a buffer when it aborts or hangs.
__attribute__((constructor)) static void PrintByLine() { setvbuf(stdout, nullptr, _IOLBF, 0); }

void Print(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
}

}  // namespace owners
