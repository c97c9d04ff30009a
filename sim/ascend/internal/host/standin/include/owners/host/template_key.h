// Template keys: tiling keys that pack the template arguments of a kernel's entry.
//
// A declaration becomes a constant table. The selections become text for selection.go, which costs
// little even where there are thousands.
#pragma once

#include "owners/host/op_impl.h"

namespace owners::host {

// KeyField declares one argument.
struct KeyField {
  // The numbers are shared with key.go.
  enum Kind { kNumber, kBool, kIndexed, kType, kKernelType };

  Kind kind;
  const char* name;
  int bits;
  std::initializer_list<uint64_t> values;
};

struct KeyFields {
  std::initializer_list<KeyField> fields;
};

// The address of unitMark tells translation units apart. In one, the selections may come before the key.
[[maybe_unused]] static char unitMark;
bool DeclareKey(const KeyFields& declared, const char* file, const char* source, const void* unit);
bool SelectKeys(const char* selections, const void* unit);
// EncodeKey gives all ones if a value is not declared.
uint64_t EncodeKey(const KeyFields& declared, std::initializer_list<uint64_t> values);

}  // namespace owners::host

// Operators may leave out the semicolon after these two.
#define ASCENDC_TPL_ARGS_DECL(type, ...)                              \
  static const ::owners::host::KeyFields ownersKey = {{__VA_ARGS__}}; \
  static const bool ownersKeyDeclared =                               \
      ::owners::host::DeclareKey(ownersKey, __FILE__, __BASE_FILE__, &::owners::host::unitMark);
#define OWNERS_TEXT(...) #__VA_ARGS__
#define ASCENDC_TPL_SEL(...) \
  static const bool ownersKeySelected = ::owners::host::SelectKeys(OWNERS_TEXT(__VA_ARGS__), &::owners::host::unitMark);
#define GET_TPL_TILING_KEY(...) ::owners::host::EncodeKey(ownersKey, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#define OWNERS_KEY_FIELD(kind, name, bits, ...)                 \
  ::owners::host::KeyField {                                    \
    ::owners::host::KeyField::kind, name, bits, { __VA_ARGS__ } \
  }
#define ASCENDC_TPL_BOOL_DECL(name, ...) OWNERS_KEY_FIELD(kBool, #name, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) OWNERS_KEY_FIELD(kIndexed, #name, bits, __VA_ARGS__)
#define ASCENDC_TPL_DTYPE_DECL(name, ...) OWNERS_KEY_FIELD(kNumber, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) OWNERS_KEY_FIELD(kNumber, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) OWNERS_KEY_FIELD(kType, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) OWNERS_KEY_FIELD(kKernelType, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_DECL(name, ...) OWNERS_KEY_FIELD(kKernelType, #name, 8, __VA_ARGS__)

// clang-format off
#define ASCENDC_TPL_ARGS_SEL(...) @ __VA_ARGS__
#define ASCENDC_TPL_DTYPE_SEL(name, ...) {0 #name __VA_ARGS__}
#define ASCENDC_TPL_FORMAT_SEL(name, ...) {0 #name __VA_ARGS__}
#define ASCENDC_TPL_BOOL_SEL(name, ...) {1 #name __VA_ARGS__}
#define ASCENDC_TPL_UINT_SEL(name, ...) {2 #name __VA_ARGS__}
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) {3 #name __VA_ARGS__}
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) {4 #name __VA_ARGS__}
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) {4 "" __VA_ARGS__}
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) {5 #__VA_ARGS__}
#define ASCENDC_TPL_DETERMINISTIC_SEL(...)
// clang-format on

// These stand for whatever type or format a tensor of the call has.
#define OWNERS_KEY_ANY 100000000
#define ASCENDC_TPL_INPUT(index) (OWNERS_KEY_ANY + (index))
#define ASCENDC_TPL_OUTPUT(index) (2 * OWNERS_KEY_ANY + (index))

// How a UINT lists its values: as a count and that many inclusive pairs, one by one, or both.
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

constexpr uint64_t INVALID_TILING_KEY = UINT64_MAX;
