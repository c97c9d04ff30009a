// The contexts through which infershape and tiling see one call.
//
// GetInputX(i) counts the tensors that are present. The Optional, Required and Dynamic getters count
// the inputs of the definition. Every getter gives null for a tensor that is not there.
#pragma once

#include "owners/host/buffers.h"
#include "owners/host/gap.h"
#include "owners/host/platform.h"
#include "owners/host/tensor.h"

namespace owners::host {
struct Node;
}

namespace gert {

// AnchorInstanceInfo says which tensors belong to one input or output of the definition.
struct AnchorInstanceInfo {
  size_t GetInstanceStart() const { return start; }
  size_t GetInstanceNum() const { return count; }

  size_t start, count;
};

class ComputeNodeInfo {
 public:
  explicit ComputeNodeInfo(owners::host::Node* node) : node_(node) {}
  const char* GetNodeType() const;
  const char* GetNodeName() const { return GetNodeType(); }
  size_t GetInputsNum() const;
  size_t GetOutputsNum() const;
  size_t GetIrInputsNum() const;
  size_t GetIrOutputsNum() const;
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t port) const;
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t port) const;
  const CompileTimeTensorDesc* GetInputTdInfo(size_t i) const { return Input(i); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t i) const { return Output(i); }
  CompileTimeTensorDesc* MutableOutputTdInfo(size_t i) const { return Output(i); }
  const RuntimeAttrs* GetAttrs() const;

  owners::host::Node& Node() const { return *node_; }

 protected:
  Tensor* Input(size_t i) const;
  Tensor* Input(size_t port, size_t i) const;
  Tensor* Output(size_t i) const;

 private:
  owners::host::Node* node_;
};

class ExtendedKernelContext : public ComputeNodeInfo {
 public:
  using ComputeNodeInfo::ComputeNodeInfo;
  const ComputeNodeInfo* GetComputeNodeInfo() const { return this; }
  size_t GetComputeNodeInputNum() const { return GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return GetOutputsNum(); }
  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t port) const { return GetInputInstanceInfo(port); }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t port) const { return GetOutputInstanceInfo(port); }
  const CompileTimeTensorDesc* GetInputDesc(size_t i) const { return Input(i); }
  const CompileTimeTensorDesc* GetOutputDesc(size_t i) const { return Output(i); }
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t port) const { return Input(port, 0); }
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t port) const { return Input(port, 0); }
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t port, size_t i) const { return Input(port, i); }
  const Tensor* GetInputTensor(size_t i) const { return Input(i); }
  const Tensor* GetOptionalInputTensor(size_t port) const { return Input(port, 0); }
  const Tensor* GetRequiredInputTensor(size_t port) const { return Input(port, 0); }
  const Tensor* GetDynamicInputTensor(size_t port, size_t i) const { return Input(port, i); }

  // The graph engine passes these to operators of its own, such as the one that clears outputs.
  template <typename T>
  const T* GetInputPointer(size_t) const {
    owners::host::Lacks("GetInputPointer");
  }
  template <typename T>
  T GetInputValue(size_t) const {
    owners::host::Lacks("GetInputValue");
  }
};

using KernelContext = ExtendedKernelContext;

class InferShapeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;
  const Shape* GetInputShape(size_t i) const { return ShapeOf(Input(i)); }
  const Shape* GetOptionalInputShape(size_t port) const { return ShapeOf(Input(port, 0)); }
  const Shape* GetRequiredInputShape(size_t port) const { return ShapeOf(Input(port, 0)); }
  const Shape* GetDynamicInputShape(size_t port, size_t i) const { return ShapeOf(Input(port, i)); }
  Shape* GetOutputShape(size_t i) { return ShapeOf(Output(i)); }

 private:
  static Shape* ShapeOf(Tensor* tensor) { return tensor == nullptr ? nullptr : &tensor->MutableOriginShape(); }
};

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;
  ge::DataType GetInputDataType(size_t i) const { return TypeOf(Input(i)); }
  ge::DataType GetOptionalInputDataType(size_t port) const { return TypeOf(Input(port, 0)); }
  ge::DataType GetRequiredInputDataType(size_t port) const { return TypeOf(Input(port, 0)); }
  ge::DataType GetDynamicInputDataType(size_t port, size_t i) const { return TypeOf(Input(port, i)); }
  ge::DataType GetOutputDataType(size_t i) const { return TypeOf(Output(i)); }
  ge::graphStatus SetOutputDataType(size_t i, ge::DataType type);

 private:
  static ge::DataType TypeOf(const Tensor* tensor) {
    return tensor == nullptr ? ge::DT_UNDEFINED : tensor->GetDataType();
  }
};

// Ranges concern graphs with unknown shapes. Such a function is compiled, and never called.
class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  const Range<Shape>* GetInputShapeRange(size_t) const { return nullptr; }
  const Range<Shape>* GetOptionalInputShapeRange(size_t) const { return nullptr; }
  const Range<Shape>* GetRequiredInputShapeRange(size_t) const { return nullptr; }
  const Range<Shape>* GetDynamicInputShapeRange(size_t, size_t) const { return nullptr; }
  const TensorRange* GetInputTensorRange(size_t) const { return nullptr; }
  const TensorRange* GetOptionalInputTensorRange(size_t) const { return nullptr; }
  Range<Shape>* GetOutputShapeRange(size_t) { return nullptr; }
};

class TilingParseContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;
  fe::PlatFormInfos* GetPlatformInfo() const { return &owners::host::Platform(); }
  // An Ascend C kernel's build leaves no facts for the tiling.
  const char* GetCompiledJson() const { return "{}"; }
  template <typename T>
  T* GetCompiledInfo() const {
    return static_cast<T*>(CompileInfo());
  }

 private:
  void* CompileInfo() const;
};

class TilingContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;
  const StorageShape* GetInputShape(size_t i) const { return ShapeOf(Input(i)); }
  const StorageShape* GetOptionalInputShape(size_t port) const { return ShapeOf(Input(port, 0)); }
  const StorageShape* GetRequiredInputShape(size_t port) const { return ShapeOf(Input(port, 0)); }
  const StorageShape* GetDynamicInputShape(size_t port, size_t i) const { return ShapeOf(Input(port, i)); }
  const StorageShape* GetOutputShape(size_t i) const { return ShapeOf(Output(i)); }

  // A call's tensors are contiguous, so none is a view with strides or an offset of its own.
  bool InputIsView(size_t) const { return false; }
  bool OptionalInputIsView(size_t) const { return false; }
  bool RequiredInputIsView(size_t) const { return false; }
  bool DynamicInputIsView(size_t, size_t) const { return false; }
  bool OutputIsView(size_t) const { return false; }
  int64_t GetInputOffset(size_t) const { return -1; }
  const Stride* GetInputStride(size_t) const { return nullptr; }
  const Stride* GetOptionalInputStride(size_t) const { return nullptr; }
  const Stride* GetRequiredInputStride(size_t) const { return nullptr; }
  const Stride* GetDynamicInputStride(size_t, size_t) const { return nullptr; }
  const Stride* GetOutputStride(size_t) const { return nullptr; }

  fe::PlatFormInfos* GetPlatformInfo() const { return &owners::host::Platform(); }
  const void* GetCompileInfo() const;
  template <typename T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(GetCompileInfo());
  }
  int32_t GetDeterministic() const { return 0; }
  int32_t GetDeterministicLevel() const { return 0; }

  ge::graphStatus SetTilingKey(uint64_t key);
  uint64_t GetTilingKey() const;
  ge::graphStatus SetBlockDim(uint32_t blocks);
  uint32_t GetBlockDim() const;
  ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
  uint32_t GetSimdNumBlocks() const { return GetBlockDim(); }
  ge::graphStatus SetLocalMemorySize(uint32_t bytes);
  uint32_t GetLocalMemorySize() const;
  ge::graphStatus SetDynUBufSize(uint32_t bytes) { return SetLocalMemorySize(bytes); }
  // Output 0 is the key, and output 1 the number of blocks.
  template <typename T>
  T* GetOutputPointer(size_t i) {
    return static_cast<T*>(Result(i));
  }
  size_t* GetWorkspaceSizes(size_t count);
  size_t GetWorkspaceNum() const;
  TilingData* GetRawTilingData() const;
  template <typename T>
  T* GetTilingData() {
    GetRawTilingData()->SetDataSize(0);
    return static_cast<T*>(GetRawTilingData()->Expand(sizeof(T)));
  }

  // These tell the device's scheduler how to start the cores, and do not change what a kernel computes.
  ge::graphStatus SetScheduleMode(uint32_t) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetAicpuBlockDim(uint32_t) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetTilingCond(int32_t) { return ge::GRAPH_SUCCESS; }
  ge::graphStatus SetNeedAtomic(bool clear);
  bool NeedAtomic() const;

 private:
  static const StorageShape* ShapeOf(const Tensor* tensor) { return tensor == nullptr ? nullptr : &tensor->GetShape(); }
  void* Result(size_t i) const;
};

}  // namespace gert
