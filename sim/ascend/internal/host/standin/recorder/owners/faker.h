// The helpers of tests that build a context with a chain of setters, and take the tiling function from the registry.
#pragma once

#include "owners/case.h"

namespace owners::host {

// Draft is a call as a test describes it.
struct Draft;

// NoteChip remembers the socVersion of a compile info, which is JSON.
void NoteChip(const char* compileInfo);

// AnyShape takes each kind of pointer by which a test gives a shape. Null is an absent tensor.
struct AnyShape {
  AnyShape(std::nullptr_t) {}
  AnyShape(const gert::StorageShape* given);
  AnyShape(const gert::Shape* given);
  AnyShape(const void* given) : AnyShape(static_cast<const gert::StorageShape*>(given)) {}

  bool present = false;
  gert::StorageShape shape;
};

}  // namespace owners::host

namespace gert {

class KernelRunContextHolder {
 public:
  KernelRunContextHolder();
  template <typename Context = TilingContext>
  Context* GetContext() const {
    return static_cast<Context*>(context_);
  }

 protected:
  owners::host::Draft* draft_;

 private:
  ExtendedKernelContext* context_;
};

class TilingContextFaker : public KernelRunContextHolder {
 public:
  using Counts = const std::vector<uint32_t>&;
  using Shapes = std::initializer_list<owners::host::AnyShape>;

  TilingContextFaker& SetOpType(const std::string& type);
  TilingContextFaker& NodeIoNum(size_t inputs, size_t outputs);
  TilingContextFaker& IrInstanceNum(Counts inputs);
  TilingContextFaker& IrInstanceNum(Counts inputs, Counts outputs);
  TilingContextFaker& NodeInputTd(int32_t index, ge::DataType type, ge::Format origin, ge::Format storage);
  TilingContextFaker& NodeOutputTd(int32_t index, ge::DataType type, ge::Format origin, ge::Format storage);
  TilingContextFaker& InputShapes(Shapes shapes) { return SetShapes(true, shapes.begin(), shapes.size()); }
  TilingContextFaker& OutputShapes(Shapes shapes) { return SetShapes(false, shapes.begin(), shapes.size()); }
  template <typename T>
  TilingContextFaker& InputShapes(const std::vector<T*>& shapes) {
    return SetShapes(true, std::vector<owners::host::AnyShape>(shapes.begin(), shapes.end()).data(), shapes.size());
  }
  template <typename T>
  TilingContextFaker& OutputShapes(const std::vector<T*>& shapes) {
    return SetShapes(false, std::vector<owners::host::AnyShape>(shapes.begin(), shapes.end()).data(), shapes.size());
  }
  TilingContextFaker& InputTensors(const std::vector<Tensor*>& tensors);
  TilingContextFaker& OutputTensors(const std::vector<Tensor*>& tensors);
  // Each of these buffers holds a Tensor, and its index counts the tensors that are present.
  TilingContextFaker& ConstInput(const std::vector<std::pair<size_t, std::unique_ptr<uint8_t[]>>>& tensors);
  TilingContextFaker& NodeAttrs(const std::vector<std::pair<std::string, owners::host::AnyValue>>& attributes);
  TilingContextFaker& Attr(const std::string& name, const owners::host::Attribute& value);
  TilingContextFaker& Attr(const std::string& name, const ge::AscendString& value) {
    return Attr(name, owners::host::Attribute(value.GetString()));
  }
  OWNERS_IGNORED(TilingContextFaker, CompileInfo)
  OWNERS_IGNORED(TilingContextFaker, PlatformInfo)
  OWNERS_IGNORED(TilingContextFaker, DeterministicInfo)
  OWNERS_IGNORED(TilingContextFaker, DeterministicLevelInfo)
  OWNERS_IGNORED(TilingContextFaker, TilingData)
  OWNERS_IGNORED(TilingContextFaker, Workspace)
  KernelRunContextHolder Build() { return *this; }

 private:
  TilingContextFaker& SetShapes(bool inputs, const owners::host::AnyShape* shapes, size_t count);
};

struct KernelRunContextFaker : KernelRunContextHolder {
  KernelRunContextFaker& Inputs(const std::vector<void*>&) { return *this; }
  KernelRunContextFaker& Outputs(const std::vector<void*>&) { return *this; }
  OWNERS_IGNORED(KernelRunContextFaker, SetOpType)
  OWNERS_IGNORED(KernelRunContextFaker, KernelIONum)
  KernelRunContextHolder Build() { return *this; }
};
using TilingParseContextFaker = KernelRunContextFaker;

struct OpTilingParseContextBuilder : KernelRunContextHolder {
  OpTilingParseContextBuilder& IOInstanceNum(const std::vector<uint32_t>&, const std::vector<uint32_t>&) {
    return *this;
  }
  OWNERS_IGNORED(OpTilingParseContextBuilder, OpType)
  OWNERS_IGNORED(OpTilingParseContextBuilder, OpName)
  OWNERS_IGNORED(OpTilingParseContextBuilder, IONum)
  OWNERS_IGNORED(OpTilingParseContextBuilder, InputTensorDesc)
  OWNERS_IGNORED(OpTilingParseContextBuilder, OutputTensorDesc)
  OWNERS_IGNORED(OpTilingParseContextBuilder, CompiledJson)
  OWNERS_IGNORED(OpTilingParseContextBuilder, CompiledInfo)
  OWNERS_IGNORED(OpTilingParseContextBuilder, PlatformInfo)
  KernelRunContextHolder Build() { return *this; }
};

// OpImplRegistry gives every operator a tiling function that records its context.
struct OpImplRegistry {
  struct Functions {
    OpImplKernelRegistry::TilingKernelFunc tiling;
    OpImplKernelRegistry::KernelFunc tiling_parse;
    ge::graphStatus (*gen_simplifiedkey)(TilingContext*, char*);
  };

  static OpImplRegistry& GetInstance();
  OpImplRegistry* GetSpaceRegistry() { return this; }
  const Functions* GetOpImpl(const std::string& type);
};
using DefaultOpImplSpaceRegistryV2 = OpImplRegistry;

}  // namespace gert

template <typename... Sections>
void GetPlatFormInfos(const char* compileInfo, Sections&...) {
  owners::host::NoteChip(compileInfo);
}

namespace ut_util {}
