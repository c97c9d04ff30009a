// One call of an operator, which every context shows a side of.
#pragma once

#include "wire.h"

namespace owners::host {

// Operands are a call's inputs or its outputs.
struct Operands {
  // Add starts the next port, which has the next count tensors.
  void Add(size_t count) { ports.push_back({ports.empty() ? 0 : ports.back().start + ports.back().count, count}); }

  std::vector<gert::AnchorInstanceInfo> ports;
  // An absent output keeps its place, as null.
  std::vector<gert::Tensor*> tensors;
};

struct Node {
  Node();

  std::string type;
  Operands inputs, outputs;
  gert::RuntimeAttrs attributes;
  void* compileInfo = nullptr;

  uint64_t key = 0;
  uint32_t blocks = 0, localMemory = 0;
  // The stacks of the calls that set them.
  std::vector<uint64_t> keyStack, blocksStack;
  bool clearsOutputs = false;
  size_t workspaces[16] = {}, workspaceCount = 0;
  gert::TilingData* tiling;
};

// Implementation is what IMPL_OP registers for one operator.
struct Implementation {
  gert::OpImplKernelRegistry::InferShapeKernelFunc inferShape = nullptr;
  gert::OpImplKernelRegistry::InferDataTypeKernelFunc inferDataType = nullptr;
  gert::OpImplKernelRegistry::TilingKernelFunc tiling = nullptr;
  gert::OpImplKernelRegistry::TilingParseFunc parse = nullptr;
  void* (*createCompileInfo)() = nullptr;
  std::vector<int32_t> valueDependent;
  std::vector<Attribute> privateAttributes;
};

Implementation& ImplementationOf(const std::string& type);

// These give the JSON that definition.go, key.go and structs.go read.
Json DescribeDefinitions();
Json DescribeKeys();
Json DescribeTilingStructs();

// EncodedKey says how GET_TPL_TILING_KEY made a key.
struct EncodedKey {
  // The index in DescribeKeys, or -1 if no key was encoded.
  int declaration;
  // This is empty if the key was changed afterwards.
  std::vector<uint64_t> stack;
};
EncodedKey EncodingOf(uint64_t key);

// SavedTilingStruct names the struct that was last written to the node's tiling data, if one was.
const char* SavedTilingStruct();

// ContentsMissed says whether host code has asked for contents that the call does not give.
bool& ContentsMissed();

}  // namespace owners::host
