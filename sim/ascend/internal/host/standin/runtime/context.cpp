#include "node.h"

namespace owners::host {

// The vendor's build sizes the buffer for the operator's largest struct. None comes near this.
constexpr size_t kTilingCapacity = 128 << 10;

Node::Node() : tiling(reinterpret_cast<gert::TilingData*>(gert::TilingData::CreateCap(kTilingCapacity).release())) {}

Implementation& ImplementationOf(const std::string& type) {
  static std::map<std::string, Implementation> all;
  return all[type];
}

}  // namespace owners::host

namespace gert {

using owners::host::ImplementationOf;

const char* ComputeNodeInfo::GetNodeType() const { return node_->type.c_str(); }
size_t ComputeNodeInfo::GetInputsNum() const { return node_->inputs.tensors.size(); }
size_t ComputeNodeInfo::GetOutputsNum() const { return node_->outputs.tensors.size(); }
size_t ComputeNodeInfo::GetIrInputsNum() const { return node_->inputs.ports.size(); }
size_t ComputeNodeInfo::GetIrOutputsNum() const { return node_->outputs.ports.size(); }
const RuntimeAttrs* ComputeNodeInfo::GetAttrs() const { return &node_->attributes; }

const AnchorInstanceInfo* ComputeNodeInfo::GetInputInstanceInfo(size_t port) const {
  return port < GetIrInputsNum() ? &node_->inputs.ports[port] : nullptr;
}

const AnchorInstanceInfo* ComputeNodeInfo::GetOutputInstanceInfo(size_t port) const {
  return port < GetIrOutputsNum() ? &node_->outputs.ports[port] : nullptr;
}

Tensor* ComputeNodeInfo::Input(size_t i) const { return i < GetInputsNum() ? node_->inputs.tensors[i] : nullptr; }
Tensor* ComputeNodeInfo::Output(size_t i) const { return i < GetOutputsNum() ? node_->outputs.tensors[i] : nullptr; }

Tensor* ComputeNodeInfo::Input(size_t port, size_t i) const {
  const AnchorInstanceInfo* instances = GetInputInstanceInfo(port);
  return instances != nullptr && i < instances->count ? Input(instances->start + i) : nullptr;
}

ge::graphStatus InferDataTypeContext::SetOutputDataType(size_t i, ge::DataType type) {
  return Output(i) == nullptr ? ge::GRAPH_FAILED : (Output(i)->SetDataType(type), ge::GRAPH_SUCCESS);
}

void* TilingParseContext::CompileInfo() const { return Node().compileInfo; }

const void* TilingContext::GetCompileInfo() const { return Node().compileInfo; }
uint64_t TilingContext::GetTilingKey() const { return Node().key; }
uint32_t TilingContext::GetBlockDim() const { return Node().blocks; }
uint32_t TilingContext::GetLocalMemorySize() const { return Node().localMemory; }
size_t TilingContext::GetWorkspaceNum() const { return Node().workspaceCount; }
TilingData* TilingContext::GetRawTilingData() const { return Node().tiling; }
bool TilingContext::NeedAtomic() const { return Node().clearsOutputs; }
ge::graphStatus TilingContext::SetNeedAtomic(bool clear) { return Node().clearsOutputs = clear, ge::GRAPH_SUCCESS; }
ge::graphStatus TilingContext::SetLocalMemorySize(uint32_t bytes) {
  return Node().localMemory = bytes, ge::GRAPH_SUCCESS;
}

ge::graphStatus TilingContext::SetTilingKey(uint64_t key) {
  Node().key = key;
  Node().keyStack = owners::host::Stack();
  return ge::GRAPH_SUCCESS;
}

void* TilingContext::Result(size_t i) const {
  if (i > 1) owners::host::Lacks("GetOutputPointer beyond the key and the blocks");
  return i == 0 ? static_cast<void*>(&Node().key) : &Node().blocks;
}

ge::graphStatus TilingContext::SetBlockDim(uint32_t blocks) {
  Node().blocks = blocks;
  Node().blocksStack = owners::host::Stack();
  return ge::GRAPH_SUCCESS;
}

size_t* TilingContext::GetWorkspaceSizes(size_t count) {
  if (count > std::size(Node().workspaces)) return nullptr;
  Node().workspaceCount = count;
  return Node().workspaces;
}

OpImplRegisterV2& OpImplRegisterV2::InferShape(InferShapeKernelFunc function) {
  return ImplementationOf(type_).inferShape = function, *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferDataType(InferDataTypeKernelFunc function) {
  return ImplementationOf(type_).inferDataType = function, *this;
}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc function, size_t) {
  return ImplementationOf(type_).tiling = function, *this;
}

OpImplRegisterV2& OpImplRegisterV2::Parse(TilingParseFunc function, void* (*create)()) {
  ImplementationOf(type_).parse = function;
  ImplementationOf(type_).createCompileInfo = create;
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InputsDataDependency(std::initializer_list<int32_t> ports) {
  for (const int32_t port : ports) ImplementationOf(type_).valueDependent.push_back(port);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const char*, const owners::host::Attribute& value) {
  return ImplementationOf(type_).privateAttributes.push_back(value), *this;
}

}  // namespace gert
