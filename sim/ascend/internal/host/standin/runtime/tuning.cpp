// The bank of tilings that users tune on their own devices. Ours is empty, so host code computes every tiling.
// Repositories bring the declarations, and the vendor's library the definitions.
#include "owners_host.h"

namespace tuningtiling {

using MakeKey = std::function<bool(const gert::TilingContext*, std::shared_ptr<void>&, size_t&)>;
using WriteKey = std::function<bool(const std::shared_ptr<void>&, size_t, ge::AscendString&)>;
using ReadKey = std::function<bool(std::shared_ptr<void>&, size_t&, const ge::AscendString&)>;

#define OWNERS_KEY_REGISTRY(Registry)                                   \
  struct Registry {                                                     \
    Registry(const ge::AscendString&, const MakeKey&);                  \
    Registry(const ge::AscendString&, const WriteKey&, const ReadKey&); \
  };                                                                    \
  Registry::Registry(const ge::AscendString&, const MakeKey&) {}        \
  Registry::Registry(const ge::AscendString&, const WriteKey&, const ReadKey&) {}
OWNERS_KEY_REGISTRY(OpBankKeyFuncRegistry)
OWNERS_KEY_REGISTRY(OpBankKeyFuncRegistryV2)

class TuningTilingDef;
struct TuningTilingClassFactory {
  static void RegisterTilingData(const ge::AscendString&, std::shared_ptr<TuningTilingDef> (*)());
};
void TuningTilingClassFactory::RegisterTilingData(const ge::AscendString&, std::shared_ptr<TuningTilingDef> (*)()) {}

}  // namespace tuningtiling

namespace RuntimeKb {

uint32_t QueryBank(const void*, size_t, const std::string&, const std::string&, uint32_t,
                   std::shared_ptr<tuningtiling::TuningTilingDef>&) {
  constexpr uint32_t kNoSuchKey = 1;
  return kNoSuchKey;
}

}  // namespace RuntimeKb

// These prepare the toolkit's own tilings of products. A case that goes on to ask for one is unsupported.
namespace optiling {

bool TilingPrepareForOpCache(gert::TilingContext*) { return true; }
bool TilingPrepareForOpCache(gert::TilingParseContext*) { return true; }

}  // namespace optiling
