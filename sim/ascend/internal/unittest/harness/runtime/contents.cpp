#include "contents.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "owners/numbers/types.h"

namespace owners::unittest {
namespace {

// Longer buffers repeat their start. The count is prime, so that no tile size divides it.
constexpr uint64_t kDistinctElements = 65521;

// So few elements are parameters, such as a learning rate or a step, which must be positive.
constexpr uint64_t kFewElements = 8;

float InventFloat(uint64_t random, bool parameter) {
  float fraction = static_cast<float>(random % 65536) / 65536;
  if (parameter) return 0.125f + 0.75f * fraction;
  // Mostly positive, so that roots and logarithms leave more numbers than NaNs.
  float magnitude = 0.125f + 1.875f * fraction;
  return (random >> 16) % 4 == 0 ? -magnitude : magnitude;
}

template <typename T>
void Put(uint8_t* to, T value) {
  std::memcpy(to, &value, sizeof(value));
}

void InventElement(uint8_t* to, Element element, uint64_t random, uint64_t count, Integers integers) {
  float real = InventFloat(random, count <= kFewElements);
  switch (element.kind) {
    case Element::kFloat:
      return element.size == 2 ? Put(to, half(real)) : element.size == 4 ? Put(to, real) : Put<double>(to, real);
    case Element::kBFloat:
      return Put(to, bfloat16_t(real));
    case Element::kBool:
      return Put<uint8_t>(to, random % 2);
    case Element::kOther:
      // With the exponent's top bit clear, every small float format is finite.
      for (int i = 0; i < element.size; i++) to[i] = (random >> 8 * i) & 0xBF;
      return;
    default:
      // Bytes are data. Wider integers may be indices or counts, and stay small.
      if (element.kind == Element::kSigned && element.size == 1) return Put<int8_t>(to, random % 16 - 8);
      return Put<uint8_t>(to, count == 1 || integers == Integers::kOnes ? 1 : random % 4);
  }
}

// TouchedPages calls `visit` with the offset and size of the buffer's part in each page that anyone
// has used. Tests allocate far more than they use, and the other pages hold zeros.
template <typename Visit>
void TouchedPages(const Allocation& buffer, Visit visit) {
  const uint64_t page = getpagesize();
  const uint64_t lead = reinterpret_cast<uintptr_t>(buffer.data) % page;
#ifdef __linux__
  using State = unsigned char;
#else
  using State = char;
#endif
  // If the system does not say, every page counts as used.
  std::vector<State> resident((lead + buffer.size + page - 1) / page, 1);
  mincore(buffer.data - lead, lead + buffer.size, resident.data());
  for (uint64_t i = 0; i < resident.size(); i++) {
    const uint64_t start = std::max(i * page, lead) - lead;
    if (resident[i] & 1) visit(start, std::min((i + 1) * page - lead, buffer.size) - start);
  }
}

}  // namespace

bool Untouched(const Allocation& buffer) {
  bool untouched = true;
  TouchedPages(buffer, [&](uint64_t, uint64_t) { untouched = false; });
  return untouched;
}

uint64_t Digest(const Allocation& buffer) {
  std::string_view bytes(reinterpret_cast<const char*>(buffer.data), buffer.size);
  std::string list;
  Members(buffer, [&](uint64_t offset, Allocation*) {
    if (list.empty()) list = bytes;
    list.replace(offset, sizeof(void*), sizeof(void*), '*');
  });
  if (!list.empty()) bytes = list;
  uint64_t digest = kDigestOfZeros;
  TouchedPages(buffer, [&](uint64_t start, uint64_t size) {
    std::string_view part = bytes.substr(start, size);
    if (part.find_first_not_of('\0') != part.npos) digest += (2 * start + 1) * std::hash<std::string_view>()(part);
  });
  return digest;
}

uint64_t UsedSize(const Allocation& buffer) {
  constexpr uint64_t kStep = 1024 * 1024;
  const std::string_view bytes(reinterpret_cast<const char*>(buffer.data), buffer.size);
  uint64_t end = 0;
  TouchedPages(buffer, [&](uint64_t start, uint64_t size) {
    const size_t last = bytes.substr(start, size).find_last_not_of('\0');
    if (last != bytes.npos) end = start + last;
  });
  return std::min((end / kStep + 1) * kStep, buffer.size);
}

void Invent(Allocation& buffer, std::string_view name, Integers integers) {
  std::seed_seq seed(name.begin(), name.end());
  std::mt19937_64 random(seed);
  const uint64_t size = std::max<uint64_t>(buffer.element.size, 1);
  const uint64_t count = buffer.size / size;
  const uint64_t distinct = std::min(count, kDistinctElements) * size;
  for (uint64_t at = 0; at < distinct; at += size) {
    InventElement(buffer.data + at, buffer.element, random(), count, integers);
  }
  for (uint64_t at = distinct; at < count * size; at += distinct) {
    std::memcpy(buffer.data + at, buffer.data, std::min(distinct, count * size - at));
  }
}

}  // namespace owners::unittest
