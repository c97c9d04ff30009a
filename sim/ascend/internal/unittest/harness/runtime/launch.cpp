// tikicpulib.h's calls. Around each launch they record what went in and what came out.
#include <set>
#include <utility>

#include "arguments.h"
#include "contents.h"
#include "journal.h"
#include "tikicpulib.h"

namespace owners::unittest {
namespace {

// Tests allocate far more than they use, so a larger output is recorded without the zeros at its end.
constexpr uint64_t kLargestWholeOutput = 16 * 1024 * 1024;
// Past this it is recorded as its digest, which still shows any change.
constexpr uint64_t kLargestOutput = 128 * 1024 * 1024;

struct Buffer {
  std::string name;
  bool tiling = false;
  // Whether nobody had filled the buffer when the latest launch began.
  bool blank = false;
  // The digest after the latest launch, or after the buffer was last filled.
  uint64_t digest = 0;
  bool seenBefore = false;
};

// State is kept out of static constructors' way, since a test's own may allocate.
struct State {
  std::map<const Allocation*, Buffer> buffers;
  uint64_t tilingKey = 0;
  KernelMetaType type = KERNEL_TYPE_MAX;
  int launches = 0;
};

State& state() {
  static State* const state = new State;
  return *state;
}

std::string_view BytesOf(const void* data, size_t size) { return {static_cast<const char*>(data), size}; }

// TypeName is a tensor.DType. Types that Go does not know are compared as bytes.
std::string TypeName(const Allocation& buffer) {
  const Element element = buffer.element;
  if (element.size == 0 || buffer.size % element.size != 0) return "uint8";
  const std::string bits = std::to_string(8 * element.size);
  switch (element.kind) {
    case Element::kFloat:
      return "float" + bits;
    case Element::kBFloat:
      return "bfloat16";
    case Element::kSigned:
      return "int" + bits;
    case Element::kUnsigned:
      return "uint" + bits;
    default:
      return "uint8";
  }
}

// NameBuffers gives every live buffer a name of its own: an argument's, or a place in a list that is one.
void NameBuffers(const std::vector<std::string>& names, const Argument* arguments) {
  std::set<const Allocation*> named;
  std::set<std::string> taken;
  auto name = [&](Allocation* buffer, std::string name) {
    if (!named.insert(buffer).second) return;
    while (!taken.insert(name).second) name += '\'';
    NameGlobal(buffer, name.c_str());
    state().buffers[buffer].name = name;
  };
  for (size_t i = 0; i < names.size(); i++) {
    Allocation* buffer = FindGlobal(arguments[i].address);
    if (buffer == nullptr) continue;
    name(buffer, names[i]);
    buffer->scratch |= NamesWorkspace(names[i]);
    // An operator's entry ends with its workspace and its tiling data.
    state().buffers[buffer].tiling |=
        NamesTiling(names[i]) || (i > 0 && i + 1 == names.size() && NamesWorkspace(names[i - 1]));
    int index = 0;
    Members(*buffer,
            [&](uint64_t, Allocation* member) { name(member, names[i] + "[" + std::to_string(index++) + "]"); });
  }
  int others = 0;
  for (Allocation* buffer = NextGlobal(nullptr); buffer != nullptr; buffer = NextGlobal(buffer)) {
    if (named.count(buffer) == 0) name(buffer, "buffer " + std::to_string(++others));
  }
}

// RecordInputs leaves out what an earlier launch wrote, which is no input of the test's. It leaves out
// the tiling data too, so that a kernel whose tiling struct gains a field is still compared.
void RecordInputs(const std::vector<std::string>& names, const Argument* arguments) {
  for (size_t i = 0; i < names.size(); i++) {
    if (arguments[i].valueSize > 0) Journal({"input", names[i], BytesOf(arguments[i].address, arguments[i].valueSize)});
  }
  for (Allocation* allocation = NextGlobal(nullptr); allocation != nullptr; allocation = NextGlobal(allocation)) {
    if (allocation->scratch) continue;
    Buffer& buffer = state().buffers[allocation];
    const bool untouched = buffer.seenBefore ? buffer.blank : Untouched(*allocation);
    const uint64_t digest = Digest(*allocation);
    buffer.blank = untouched && digest == kDigestOfZeros;
    if (buffer.tiling) {
      if (buffer.blank) Journal({"blank-tiling"});
    } else if (!buffer.seenBefore || digest != buffer.digest) {
      const std::string size = std::to_string(allocation->size);
      Journal({"input", buffer.name, size + (buffer.blank ? "" : " " + std::to_string(digest)), size});
    }
    buffer.digest = digest;
    buffer.seenBefore = true;
  }
}

void RecordOutputs() {
  const std::string launch = state().launches > 1 ? " after launch " + std::to_string(state().launches) : "";
  for (Allocation* allocation = NextGlobal(nullptr); allocation != nullptr; allocation = NextGlobal(allocation)) {
    if (allocation->scratch) continue;
    Buffer& buffer = state().buffers[allocation];
    // A store through a raw pointer is no instruction, and shows only in the contents.
    const uint64_t before = std::exchange(buffer.digest, Digest(*allocation));
    if (!allocation->written && buffer.digest == before) continue;
    buffer.blank = false;
    const uint64_t size = allocation->size > kLargestWholeOutput ? UsedSize(*allocation) : allocation->size;
    if (size > kLargestOutput) {
      Journal({"output", "the digest of " + buffer.name + launch, "uint64", BytesOf(&buffer.digest, sizeof(uint64_t))});
    } else {
      Journal({"output", buffer.name + launch, TypeName(*allocation), BytesOf(allocation->data, size)});
    }
  }
}

// FillIfBlank runs at a buffer's first read, which is when its element type is known.
void FillIfBlank(Allocation* allocation) {
  Buffer& buffer = state().buffers[allocation];
  if (allocation->scratch || allocation->written || buffer.tiling || !buffer.blank) return;
  if (Digest(*allocation) != kDigestOfZeros) return;  // A raw pointer has written it since.
  Invent(*allocation, buffer.name, std::getenv("OWNERS_FILL_ONES") ? Integers::kOnes : Integers::kSeeded);
  buffer.digest = Digest(*allocation);
  Journal({"invented", buffer.name, TypeName(*allocation)});
}

void BeforeFirstRead(Allocation* allocation) {
  if (std::getenv("OWNERS_LEAVE_BLANK") == nullptr) FillIfBlank(allocation);
  if (std::getenv("OWNERS_KEEP_INPUTS") == nullptr || allocation->scratch || allocation->written) return;
  const uint64_t size = allocation->size > kLargestWholeOutput ? UsedSize(*allocation) : allocation->size;
  Journal({"read", state().buffers[allocation].name, TypeName(*allocation), BytesOf(allocation->data, size)});
}

}  // namespace

void SetTilingKey(uint64_t key) { state().tilingKey = key; }

void RunKernel(void (*body)(void*), void* context, uint32_t blocks, const char* spelling, const Argument* arguments,
               size_t count, Site site) {
  const std::string key = std::to_string(state().tilingKey);
  if (const char* only = std::getenv("OWNERS_ONLY_KEY"); only != nullptr && only != key) {
    Journal({"wants-key", key});
    std::exit(0);
  }
  std::vector<std::string> names = ArgumentNames(spelling);
  // A macro or a pack may stand for several arguments.
  if (names.size() != count) {
    names.resize(count);
    for (size_t i = 0; i < count; i++) names[i] = "argument " + std::to_string(i + 1);
  }
  NameBuffers(names, arguments);
  Journal({"launch", site.File(), std::to_string(site.Line()), key});
  RecordInputs(names, arguments);
  state().launches++;

  OnFirstRead(BeforeFirstRead);
  LaunchConfig config;
  config.blocks = blocks;
  config.tilingKey = state().tilingKey;
  config.type = state().type;
  config.followKernelType = config.type == KERNEL_TYPE_MAX;
  if (!Launch(config, body, context, site)) {
    // The trace has the reason. What the test would go on to assert only follows from it.
    Journal({"abandoned"});
    std::exit(0);
  }
  RecordOutputs();
}

}  // namespace owners::unittest

namespace AscendC {

void* GmAlloc(size_t size, owners::Site site) { return owners::AllocateGlobal(size, "GmAlloc", site)->data; }

void GmFree(void* data, owners::Site site) {
  owners::unittest::state().buffers.erase(owners::FindGlobal(data));
  if (data != nullptr && !owners::FreeGlobal(data)) {
    owners::Warning(owners::Rule::kLeak, site,
                    "GmFree is given an address that GmAlloc did not return, or that is free already");
  }
}

void SetKernelMode(KernelMode mode) {
  constexpr KernelMetaType kTypes[] = {KERNEL_TYPE_MIX_AIC_1_2, KERNEL_TYPE_AIC_ONLY, KERNEL_TYPE_AIV_ONLY,
                                       KERNEL_TYPE_MIX_AIC_1_1};
  owners::unittest::state().type = kTypes[static_cast<int>(mode)];
}

}  // namespace AscendC
