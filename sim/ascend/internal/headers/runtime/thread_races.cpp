// Finds races between the threads of one block. Between two barriers, each byte remembers who read and wrote it. Only
// the merged runs go to the trace, where Go checks them against other pipes and cores.
#include <stdlib.h>
#include <string.h>

#include "threads.h"
#include "tokens.h"

namespace owners::simt {
namespace {

using trace::Access;

// Cell shadows one byte. A place of 0 means no access. Threads run in order, so the first reader is enough: a later
// writer is never that thread, unless it is the only one.
struct Cell {
  uint16_t readPlace, reader;
  uint16_t writePlace, writer : 14, changed : 1, atomic : 1;
};

constexpr uint32_t kLineBytes = 64;
struct Line {
  const uint8_t* start;
  Cell cells[kLineBytes];
};

template <typename T>
struct List {
  T* items = nullptr;
  size_t count = 0, capacity = 0;

  T& Append() {
    if (count == capacity) items = static_cast<T*>(realloc(items, (capacity = capacity * 2 + 64) * sizeof(T)));
    return items[count++];
  }
};

List<Line> lines;
// A hash table of indexes into lines, counted from 1.
uint32_t* slots = nullptr;
size_t slotCount = 0;

// Threads that both use fences or locks may order their accesses in ways that the check cannot follow.
bool synchronises[kMaxThreads], anySynchronises = false;
bool inStep[kMaxThreads / warpSize];

uint32_t& SlotOf(const uint8_t* start) {
  size_t slot = (reinterpret_cast<uintptr_t>(start) / kLineBytes * 0x9E3779B97F4A7C15) >> 32;
  for (;; slot++) {
    uint32_t& index = slots[slot & (slotCount - 1)];
    if (index == 0 || lines.items[index - 1].start == start) return index;
  }
}

Line& LineAt(const uint8_t* start) {
  if (lines.count * 2 >= slotCount) {
    free(slots);
    slots = static_cast<uint32_t*>(calloc(slotCount = Max(slotCount * 4, 256), sizeof *slots));
    for (size_t i = 0; i < lines.count; i++) SlotOf(lines.items[i].start) = i + 1;
  }
  uint32_t& index = SlotOf(start);
  if (index == 0) {
    lines.Append() = {start, {}};
    index = lines.count;
  }
  return lines.items[index - 1];
}

bool Unordered(uint32_t a, uint32_t b) {
  return a != b && !(synchronises[a] && synchronises[b]) && !(a / warpSize == b / warpSize && inStep[a / warpSize]);
}

struct Party {
  uint32_t thread;
  uint16_t place;
  const char* verb;
};

void Report(const uint8_t* byte, Party later, Party earlier) {
  Region region;
  if (!FindRegion(byte, region)) return;
  trace::ErrorIn(Rule::kRace, region.global ? region.name : "", raw::PlaceAt(later.place).site,
                 trace::Label("the other thread's access is here", raw::PlaceAt(earlier.place).site),
                 "thread %u %s byte %lld of %s, which thread %u %s, with no asc_syncthreads between them", later.thread,
                 later.verb, static_cast<long long>(region.at - region.start), region.name, earlier.thread,
                 earlier.verb);
}

// PutsBack is true of a store that only undoes an earlier one of the same thread, from `first` on.
bool PutsBack(const raw::Access* first, const raw::Access& store) {
  while (first->kind != raw::Kind::kStore || first->pointer != store.pointer) first++;
  return first->size == store.size && !first->Changed();
}

// Visit returns whether it reported a race. A store that leaves the bytes as they were cannot change a result.
bool Visit(Cell& cell, const uint8_t* byte, const raw::Access* first, const raw::Access& access, bool changes,
           bool quiet) {
  const uint32_t thread = runningThread;
  const bool otherWrote = cell.writePlace != 0 && Unordered(cell.writer, thread);
  Party other = {0, 0, nullptr};
  if (access.kind == raw::Kind::kLoad) {
    if (otherWrote && cell.changed && !cell.atomic) other = {cell.writer, cell.writePlace, "writes"};
    if (cell.readPlace == 0 || (cell.atomic && raw::PlaceAt(cell.readPlace).precedesAtomic)) {
      cell.readPlace = access.place;
      cell.reader = thread;
    }
  } else {
    const bool atomic = access.kind == raw::Kind::kAtomic;
    if (atomic && cell.readPlace != 0 && cell.reader == thread) raw::PlaceAt(cell.readPlace).precedesAtomic = true;
    if (otherWrote && atomic && !cell.atomic) other = {cell.writer, cell.writePlace, "writes"};
    if (otherWrote && !atomic && changes && !quiet && !PutsBack(first, access))
      other = {cell.writer, cell.writePlace, "writes"};
    if (!atomic && changes && cell.readPlace != 0 && Unordered(cell.reader, thread)) {
      other = {cell.reader, cell.readPlace, "reads"};
    }
    if (atomic || changes || cell.writePlace == 0) {
      cell.writePlace = access.place;
      cell.writer = thread;
      cell.atomic = atomic;
    }
    cell.changed |= changes;
  }
  if (other.verb == nullptr || quiet) return quiet;
  Report(byte, {thread, access.place, access.kind == raw::Kind::kLoad ? "reads" : "writes"}, other);
  return true;
}

struct ByteRun {
  uint16_t place;
  Access mode;
  const uint8_t *low, *high;
};

int CompareRuns(const void* left, const void* right) {
  const ByteRun &a = *static_cast<const ByteRun*>(left), &b = *static_cast<const ByteRun*>(right);
  if (a.place != b.place) return a.place - b.place;
  return a.mode != b.mode ? static_cast<int>(a.mode) - static_cast<int>(b.mode) : (a.low > b.low) - (a.low < b.low);
}

// Runs collects bytes that follow each other.
struct Runs {
  List<ByteRun>& all;
  size_t open = SIZE_MAX;

  void Add(uint16_t place, Access mode, const uint8_t* byte) {
    if (open != SIZE_MAX && all.items[open].high == byte && all.items[open].place == place &&
        all.items[open].mode == mode) {
      all.items[open].high++;
      return;
    }
    open = all.count;
    all.Append() = {place, mode, byte, byte + 1};
  }
};

void Collect(const Line& line, List<ByteRun>& all) {
  Runs reads = {all}, writes = {all}, changes = {all};
  const bool local = IsLocal(line.start);
  for (uint32_t i = 0; i < kLineBytes; i++) {
    const Cell& cell = line.cells[i];
    const uint8_t* byte = line.start + i;
    if (cell.readPlace != 0 && !raw::PlaceAt(cell.readPlace).precedesAtomic) {
      // Only now is it known whether the load just prepares an atomic update.
      if (cell.atomic && cell.changed && Unordered(cell.reader, cell.writer)) {
        Report(byte, {cell.reader, cell.readPlace, "reads"}, {cell.writer, cell.writePlace, "updates atomically"});
      }
      reads.Add(cell.readPlace, Access::kRead, byte);
    }
    if (cell.writePlace == 0) continue;
    writes.Add(cell.writePlace, cell.atomic ? Access::kAccumulate : local ? Access::kWrite : Access::kStore, byte);
    if (cell.changed && !cell.atomic && !local) changes.Add(cell.writePlace, Access::kChange, byte);
  }
}

}  // namespace

void CheckAccesses(const raw::Access* first, const raw::Access* end) {
  for (const raw::Access* access = first; access < end; access++) {
    const bool changes = access->kind != raw::Kind::kLoad && access->Changed();
    bool reported = false;
    Line* line = nullptr;
    for (const uint8_t* byte = access->pointer; byte < access->pointer + access->size; byte++) {
      const uint32_t at = reinterpret_cast<uintptr_t>(byte) % kLineBytes;
      if (line == nullptr || at == 0) line = &LineAt(byte - at);
      reported = Visit(line->cells[at], byte, first, *access, changes, reported);
    }
  }
}

void NoteWarpCall(uint32_t warp) { inStep[warp] = true; }

void Fence() {
  if (InThread()) anySynchronises = synchronises[runningThread] = true;
}

void EndPhase() {
  static List<ByteRun> runs;
  runs.count = 0;
  for (size_t i = 0; i < lines.count; i++) Collect(lines.items[i], runs);
  if (runs.count > 0) qsort(runs.items, runs.count, sizeof(ByteRun), CompareRuns);
  if (anySynchronises) trace::Emit({trace::Kind::kAcquire, PIPE_V, true, 0, kPollToken});
  uint16_t announced = 0;
  for (const ByteRun* run = runs.items; run < runs.items + runs.count; run++) {
    Region region;
    if (!FindRegion(run->low, region)) continue;
    raw::Trace(run->place, PIPE_V, run->mode, region, run->high - run->low, run->place != announced);
    announced = run->place;
  }
  if (anySynchronises) trace::Emit({trace::Kind::kRelease, PIPE_V, true, 0, kPollToken});
  lines.count = slotCount = 0;
  anySynchronises = false;
  memset(synchronises, 0, sizeof synchronises);
  memset(inStep, 0, sizeof inStep);
}

}  // namespace owners::simt
