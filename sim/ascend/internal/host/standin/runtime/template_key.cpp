#include "node.h"

namespace owners::host {

namespace {
// Each unit that includes a declaration has a copy of its own.
struct KeyDeclaration {
  const KeyFields* declared;
  const char *file, *source;
  const char* selections = "";
};

std::vector<KeyDeclaration>& KeyDeclarations() {
  static std::vector<KeyDeclaration> all;
  return all;
}

std::map<uint64_t, EncodedKey>& EncodedKeys() {
  static std::map<uint64_t, EncodedKey> all;
  return all;
}

// ValuesOf spells out the ranges of a UINT.
std::vector<uint64_t> ValuesOf(const KeyField& field) {
  const uint64_t *next = field.values.begin(), *end = field.values.end();
  std::vector<uint64_t> values;
  if (field.kind == KeyField::kIndexed && next != end && *next++ != ASCENDC_TPL_UI_LIST && next != end) {
    for (uint64_t ranges = *next++; ranges > 0 && end - next >= 2; ranges--, next += 2) {
      for (uint64_t value = next[0]; value <= next[1]; value++) values.push_back(value);
    }
    if (*field.values.begin() == ASCENDC_TPL_UI_RANGE) return values;
  }
  values.insert(values.end(), next, end);
  return values;
}

Json DescribeFields(const KeyFields& fields) {
  std::vector<Json> described;
  for (const KeyField& field : fields.fields) {
    described.push_back(
        Object({{"Kind", field.kind}, {"Name", field.name}, {"Bits", field.bits}, {"Values", ValuesOf(field)}}));
  }
  return described;
}

// A unit's initialisers run one after another, so only the latest key or selections can lack its partner.
const void *keyWaitsIn, *selectionsWaitIn;
const char* waitingSelections;
}  // namespace

bool DeclareKey(const KeyFields& declared, const char* file, const char* source, const void* unit) {
  KeyDeclarations().push_back({&declared, file, source});
  keyWaitsIn = unit;
  return selectionsWaitIn != unit || SelectKeys(waitingSelections, unit);
}

bool SelectKeys(const char* selections, const void* unit) {
  if (keyWaitsIn == unit) {
    KeyDeclarations().back().selections = selections;
    keyWaitsIn = selectionsWaitIn = nullptr;
  } else {
    waitingSelections = selections;
    selectionsWaitIn = unit;
  }
  return true;
}

uint64_t EncodeKey(const KeyFields& declared, std::initializer_list<uint64_t> values) {
  const auto pack = [&] {
    uint64_t key = 0;
    int shift = 0;
    const uint64_t* value = values.begin();
    for (const KeyField& field : declared.fields) {
      // As in the vendor's release build, spare values are dropped and missing ones leave their bits 0.
      if (value == values.end()) break;
      const std::vector<uint64_t> listed = ValuesOf(field);
      const size_t index = std::find(listed.begin(), listed.end(), *value) - listed.begin();
      // Only a UINT needs its list, to find the index. Any other value is judged against the selections.
      if ((field.kind == KeyField::kIndexed && index == listed.size()) || shift >= 64) return INVALID_TILING_KEY;
      key |= (field.kind == KeyField::kIndexed ? index : *value) << shift;
      shift += field.bits;
      value++;
    }
    return key;
  };
  const uint64_t key = pack();
  int index = 0;
  while (KeyDeclarations()[index].declared != &declared) index++;
  EncodedKeys()[key] = {index, Stack()};
  return key;
}

EncodedKey EncodingOf(uint64_t key) {
  if (EncodedKeys().count(key) > 0) return EncodedKeys()[key];
  return {EncodedKeys().empty() ? -1 : EncodedKeys().begin()->second.declaration};
}

Json DescribeKeys() {
  std::vector<Json> described;
  for (const KeyDeclaration& declaration : KeyDeclarations()) {
    described.push_back(Object({{"File", declaration.file},
                                {"Source", declaration.source},
                                {"Fields", DescribeFields(*declaration.declared)},
                                {"Selected", declaration.selections}}));
  }
  return described;
}

}  // namespace owners::host
